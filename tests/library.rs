//! The built-in library, and libraries laid over it.

use static_gemm::{ENABLED_TARGETS, Library, SelectError, targets};
use static_gemm_core::{Hardware, Op, Problem, Target, Type};

const CPU: Hardware = Hardware { target: Target::Cpu, compute_units: 2, apu: false, name: "" };
const PROBLEM: Problem = Problem::tight(Type::F32, Type::F32, [Op::N, Op::T], [300, 200, 100], 1);

#[test]
fn a_const_selects_what_run_time_selects() {
    const CHOICE: Result<static_gemm::Choice, SelectError> = Library::builtin().select(&CPU, &PROBLEM);
    assert_eq!(CHOICE.unwrap(), Library::builtin().select(&CPU, std::hint::black_box(&PROBLEM)).unwrap());
    assert_eq!(CHOICE.unwrap().kernel.config().input, Type::F32);
    assert_eq!(targets::cpu::F32.select::<f32>(&CPU, [Op::N, Op::T], [300, 200, 100], 1), CHOICE);
}

#[test]
fn names_resolve_to_every_target_and_kernel() {
    for &target in ENABLED_TARGETS {
        let library = targets::BY_NAME[&target.to_string()];
        assert_eq!(library.targets().collect::<Vec<_>>(), [target]);
        assert!(
            library.kernels(target).eq(Library::builtin().kernels(target).filter(|kernel| kernel.target() == target))
        );
    }
    for kernel in Library::builtin().kernels(Target::Cpu) {
        assert_eq!(targets::cpu::BY_NAME[kernel.name()].kernel(), kernel);
    }
}

#[test]
fn a_missing_target_is_an_error_with_its_cure() {
    static EMPTY: Library = Library::layered(&[]);
    static BOTH: Library = Library::layered(&[&EMPTY, Library::builtin()]);
    assert!(EMPTY.select(&CPU, &PROBLEM).unwrap_err().to_string().contains("Library::layered"));
    assert_eq!(BOTH.select(&CPU, &PROBLEM), Library::builtin().select(&CPU, &PROBLEM));
    let unlisted = BOTH.select(&Hardware { target: Target::Gfx(0x13ff), ..CPU }, &PROBLEM).unwrap_err();
    assert!(unlisted.to_string().contains("gfx13ff; none are built in"), "{unlisted}");
}
