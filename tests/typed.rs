//! `config!` and typed views compute what plain GEMMs compute, and choose what the library chooses.

// Each declaration weighs the kernels of every target in its library while it compiles, so most name only the CPU's.
use static_gemm::targets::cpu::LIBRARY as CPU;
use static_gemm::{
    Activation, ColMajor, Complex, DYN, Device, ENABLED_TARGETS, Error, F8E4M3, Gemm, Library, Mat, MatMut, Reason,
    RowMajor, SGemm, SMat, SMatMut, Target, config, include_library,
};

static MINE: Library = include_library!(logic = "examples/logic/tuned");
static LAYERED: Library = Library::layered(&[&MINE, &CPU]);

fn values(len: usize, seed: usize) -> Vec<f32> {
    (0..len).map(|at| ((at * 7 + seed) % 11) as f32 - 5.0).collect()
}

/// `a(i, l)` times `b(l, j)` for 3 x 5 x 4, at `place(i, j)`.
fn product(
    a: impl Fn(usize, usize) -> f32,
    b: impl Fn(usize, usize) -> f32,
    place: fn(usize, usize) -> usize,
) -> Vec<f32> {
    let mut d = vec![0.0; 15];
    (0..15).for_each(|at| d[place(at % 3, at / 3)] = (0..4).map(|l| a(at % 3, l) * b(l, at / 3)).sum());
    d
}

#[test]
fn every_order_and_transposition_multiplies_the_stored_operands() {
    let (a, b) = (values(12, 1), values(20, 2));
    macro_rules! case {
        ($order:ident, $op:ident, $at_a:expr, $at_b:expr, $place:expr) => {{
            config!(struct Case { input: f32, order: $order, op: $op, m: 3, n: 5, k: 4, library: CPU });
            let mut d = vec![f32::NAN; 15];
            Case::run(SMat::$order(&a), SMat::$order(&b), SMatMut::$order(&mut d), Device::cpu()).unwrap();
            let ([a_i, a_l], [b_l, b_j]) = ($at_a, $at_b);
            assert_eq!(d, product(|i, l| a[i * a_i + l * a_l], |l, j| b[l * b_l + j * b_j], $place), stringify!($order $op));
        }};
    }
    case!(col_major, NN, [1, 3], [1, 4], |i, j| i + 3 * j);
    case!(col_major, TN, [4, 1], [1, 4], |i, j| i + 3 * j);
    case!(col_major, NT, [1, 3], [5, 1], |i, j| i + 3 * j);
    case!(col_major, TT, [4, 1], [5, 1], |i, j| i + 3 * j);
    case!(row_major, NN, [4, 1], [5, 1], |i, j| 5 * i + j);
    case!(row_major, TN, [1, 3], [5, 1], |i, j| 5 * i + j);
    case!(row_major, NT, [4, 1], [1, 4], |i, j| 5 * i + j);
    case!(row_major, TT, [1, 3], [1, 4], |i, j| 5 * i + j);
}

#[test]
fn generic_code_takes_mixed_orders_padding_batches_and_an_epilogue() -> Result<(), Error> {
    let (a, b, c, bias, cpu) = (values(60, 1), values(60, 2), values(40, 3), [1.0, -2.0, 3.0], Device::cpu());
    for batch in [1, 2] {
        let (a, b) =
            (SMat::<_, 3, 4>::col_major(&a).ld(5).batch(batch, 20), SMat::row_major(&b).offset(1).batch(batch, 21));
        let (c, mut typed, mut plain) = (SMat::row_major(&c).batch(batch, 15), vec![0.0; 30], vec![0.0; 30]);
        let gemm = SGemm::new(a, b, SMatMut::<_, 3, 5, _>::row_major(&mut typed).batch(batch, 15));
        gemm.alpha(2.0).beta(-1.0).c(c).bias_per_row(&bias).activation(Activation::Relu).run(&cpu)?;
        let gemm = Gemm::new(a.untyped(), b.untyped(), MatMut::row_major(&mut plain, 3, 5).batch(batch, 15));
        gemm.alpha(2.0).beta(-1.0).c(c.untyped()).bias_per_row(&bias).activation(Activation::Relu).run(&cpu)?;
        assert_eq!(typed, plain);
        assert!(typed.iter().any(|&value| value > 0.0));
    }
    Ok(())
}

#[test]
fn conjugation_and_scales_are_applied() -> Result<(), Error> {
    config! {
        struct Adjoint { input: c32, op: CN, m: 1, n: 1, k: 2, library: CPU }
        struct Scaled { input: f8e4m3, output: f32, m: 1, n: 1, k: 2, scaled: true, library: CPU }
    }
    let (z, mut d) = ([[Complex::new(3.0, 4.0), Complex::new(0.0, 1.0)]], [[Complex::default()]]);
    Adjoint::run(SMat::from_columns(&z), SMat::from_columns(&z), SMatMut::from_columns(&mut d), Device::cpu())?;
    assert_eq!(d, [[Complex::new(26.0, 0.0)]]);
    let (twos, mut d) = ([F8E4M3::from_f32(2.0); 2], [0.0]);
    Scaled::run(
        SMat::col_major(&twos),
        SMat::col_major(&twos),
        SMatMut::col_major(&mut d),
        &[0.5],
        &[3.0],
        Device::cpu(),
    )?;
    assert_eq!(d, [12.0]);
    Ok(())
}

#[test]
fn a_declared_gemm_plans_what_its_library_plans() -> Result<(), Error> {
    let (cpu, a, mut d) = (Device::cpu(), vec![0.0; 1 << 20], vec![0.0; 1 << 20]);
    macro_rules! case {
        ($op:ident, [$m:expr, $n:expr, $k:expr], $library:expr, $($declared:tt)*) => {{
            config!(struct Case { input: f32, op: $op, library: $library, $($declared)* });
            let [rows, columns] = if stringify!($op) == "TN" { [$k, $m] } else { [$m, $k] };
            let (left, right) = (Mat::col_major(&a, rows, columns).typed()?, Mat::col_major(&a, $k, $n).typed()?);
            let declared = Case::gemm(left, right, MatMut::col_major(&mut d, $m, $n).typed()?);
            let (ours, theirs) = (declared.plan(&cpu)?, declared.untyped().library(&$library).plan(&cpu)?);
            assert_eq!((ours.kernel(), ours.reason()), (theirs.kernel(), theirs.reason()));
            assert!(Case::kernels(Target::Cpu).any(|kernel| kernel == ours.kernel()));
            ours
        }};
    }
    case!(NN, [8, 8, 8], CPU, m: 8, n: 8, k: 8);
    case!(NN, [1000, 1000, 1000], CPU, m: 1000, n: 1000, k: 1000);
    case!(TN, [1000, 1, 1000], CPU, m: 1000, n: 1, k: 1000);
    case!(NN, [1000, 2, 1000], CPU, m: _, n: _, k: 1000);
    let constant = case!(TN, [768, 77, 768], LAYERED, m: 768, n: 77, k: 768);
    let searched = case!(TN, [768, 77, 768], LAYERED, m: 768, n: _, k: 768);
    assert!([constant, searched].iter().all(|plan| plan.reason().unwrap().is_exact()));
    Ok(())
}

#[test]
fn every_enabled_target_has_a_shortlist_that_ends_in_a_kernel_for_any_operands() {
    use static_gemm::{Batching, Op, Problem, Type};
    config!(struct Projection { input: f16, op: TN, m: 768, n: 77, k: 768 });
    let tight = Problem::tight(Type::F16, Type::F16, [Op::T, Op::N], [768, 77, 768], 1);
    let worst = Problem { aligned_a: false, aligned_b: false, batching: Batching::Pointers, workspace: 0, ..tight };
    for &target in ENABLED_TARGETS.iter().filter(|&&target| Library::builtin().kernels(target).next().is_some()) {
        let shortlist: Vec<_> = Projection::kernels(target).filter(|kernel| kernel.target() == target).collect();
        assert!(shortlist.len() <= 9, "{shortlist:?}");
        assert_eq!(shortlist.last().unwrap().config().accepts(&worst, 1), Ok(()), "{target}");
    }
}

#[test]
fn a_pinned_kernel_is_the_only_one() -> Result<(), Error> {
    config!(struct Pinned { input: f32, m: 2, n: 2, k: 2, library: LAYERED, kernel: "deep_blocks" });
    assert_eq!(Pinned::kernels(Target::Cpu).map(|kernel| kernel.name()).collect::<Vec<_>>(), ["deep_blocks"]);
    let (a, mut d) = ([[1.0; 2]; 2], [[0.0; 2]; 2]);
    let gemm = Pinned::gemm(SMat::from_columns(&a), SMat::from_columns(&a), SMatMut::from_columns(&mut d));
    assert_eq!(gemm.plan(Device::cpu())?.reason(), Some(Reason::Pinned));
    gemm.run(Device::cpu())?;
    assert_eq!(d, [[2.0; 2]; 2]);
    Ok(())
}

#[test]
fn what_only_run_time_can_see_is_an_error_and_leaves_d_alone() {
    config!(struct Four { input: f32, m: 2, n: 2, k: 2, batch: 4, library: CPU });
    let (a, mut d) = ([1.0; 16], [7.0; 16]);
    let unbatched = Four::run(SMat::col_major(&a), SMat::col_major(&a), SMatMut::col_major(&mut d), Device::cpu());
    assert!(unbatched.unwrap_err().to_string().contains("declared with a batch of 4 and is given 1"));
    let (short, whole) = (SMat::<_, 4, 4>::col_major(&a[1..]), SMat::<_, 4, 4>::col_major(&a));
    assert!(SGemm::new(short, whole, SMatMut::col_major(&mut d)).run(Device::cpu()).is_err());
    assert_eq!(d, [7.0; 16]);
    let view = Mat::col_major(&a, 2, 8);
    let message = view.typed::<DYN, 4, ColMajor>().unwrap_err().to_string();
    assert_eq!(message, "the view is 2 x 8, column-major, but here it must be any x 4, column-major");
    assert!(view.typed::<2, 8, RowMajor>().is_err());
}
