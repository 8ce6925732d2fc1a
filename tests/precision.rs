//! A precision reaches selection from every way of describing a GEMM, and only a GEMM that has it meets its kernels.

use static_gemm::__private::{Shelf, kernel, library};
use static_gemm::targets::cpu::LIBRARY as CPU;
use static_gemm::{
    Device, Error, Gemm, Kernel, KernelRefusal, Library, Logic, Mat, MatMut, Op, Precision, Problem, SGemm, SMat,
    SMatMut, Target, Type, config, include_logic,
};

const H100: Target = Target::Sm(90);
static LOGIC: Logic = include_logic!("tests/precision.yaml");

/// Nothing here runs it, so it needs no code object.
const fn without_code(id: u32) -> Kernel {
    let (name, config) = LOGIC.solution(id).kernel.unwrap();
    kernel(name, H100, config, &[], None)
}

static EXACT: Kernel = without_code(0);
static THREE: Kernel = without_code(1);
static BOTH: [&Kernel; 2] = [&EXACT, &THREE];
static SHELF: Shelf = Shelf { target: H100, logic: LOGIC, solutions: &BOTH, kernels: &BOTH };
static GPU: Library = library(&[&SHELF]);

#[test]
fn a_declared_gemm_holds_a_less_exact_kernel_only_if_it_allows_one() {
    config! {
        struct Constant { input: f32, m: 4096, n: 4096, k: 4096, library: GPU }
        struct Searched { input: f32, m: _, n: _, k: _, library: GPU }
        struct FastConstant { input: f32, m: 4096, n: 4096, k: 4096, library: GPU, precision: tf32 }
        struct FastSearched { input: f32, m: _, n: _, k: _, library: GPU, precision: bf16x3 }
    }
    assert!(Constant::kernels(H100).chain(Searched::kernels(H100)).all(|kernel| kernel.name() == "exact"));
    assert_eq!(FastConstant::kernels(H100).map(Kernel::name).collect::<Vec<_>>(), ["three", "exact"]);
    assert_eq!(FastSearched::kernels(H100).map(Kernel::name).collect::<Vec<_>>(), ["exact", "three"]);
}

#[test]
fn a_less_exact_kernel_refuses_a_problem_that_does_not_allow_it() {
    let full = Problem::tight(Type::F32, Type::F32, [Op::N; 2], [64, 64, 1], 1);
    let accepts = Precision::ALL.iter().map(|&precision| THREE.accepts(&Problem { precision, ..full }, 1));
    assert!(accepts.eq([Err(KernelRefusal::Precision(Precision::Bf16x3)), Ok(()), Ok(())]));
}

#[test]
fn the_cpu_takes_every_precision_and_stays_exact() -> Result<(), Error> {
    config!(struct Declared { input: f32, m: 1, n: 1, k: 1, library: CPU, precision: tf32 });
    let (cpu, x, one) = (Device::cpu(), [std::f32::consts::PI], [1.0]);
    let mut results = [[0.0]; 3];
    let [plain, typed, declared] = &mut results;

    let plain = Gemm::new(Mat::col_major(&x, 1, 1), Mat::col_major(&one, 1, 1), MatMut::col_major(plain, 1, 1));
    assert_eq!(plain.plan(&cpu)?.problem().precision, Precision::Full);
    let (plain, a, b) = (plain.precision(Precision::Tf32), SMat::<_, 1, 1>::col_major(&x), SMat::col_major(&one));
    let typed = SGemm::new(a, b, SMatMut::<_, 1, 1>::col_major(typed)).precision(Precision::Tf32);
    let declared = Declared::gemm(a, b, SMatMut::col_major(declared));
    for plan in [plain.plan(&cpu)?, typed.plan(&cpu)?, declared.plan(&cpu)?] {
        assert_eq!(plan.problem().precision, Precision::Tf32);
    }
    plain.run(&cpu).and(typed.run(&cpu)).and(declared.run(&cpu))?;
    assert_eq!(results, [x; 3]);
    Ok(())
}
