//! Views and the builder: what they mean, and what they refuse. The conformance suite tests the arithmetic.

use static_gemm::{
    Activation, Complex, Device, Error, F8E4M3, Gemm, Library, Mat, MatMut, Pointers, PointersMut, Target,
};

const A: [f32; 6] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0];

/// A matrix with these rows, stored in either order with a gap after each run.
fn stored<const R: usize, const C: usize>(rows: [[f32; C]; R], row_major: bool) -> (Vec<f32>, usize) {
    let (runs, ld) = if row_major { (R, C + 1) } else { (C, R + 1) };
    let element = |at: usize| if row_major { rows[at / ld].get(at % ld) } else { Some(&rows.get(at % ld)?[at / ld]) };
    ((0..runs * ld).map(|at| element(at).copied().unwrap_or(-99.0)).collect(), ld)
}

fn view((values, ld): &(Vec<f32>, usize), [rows, columns]: [usize; 2], row_major: bool) -> Mat<'_, f32> {
    if row_major { Mat::row_major(values, rows, columns) } else { Mat::col_major(values, rows, columns) }.ld(*ld)
}

#[test]
fn every_mix_of_orders_gives_the_same_matrix() -> Result<(), Error> {
    for orders in 0..8 {
        let [order_a, order_b, order_d] = [1, 2, 4].map(|bit| orders & bit != 0);
        let a = stored([[1.0, 2.0], [3.0, 4.0]], order_a);
        let b = stored([[1.0, 0.0, 2.0], [0.0, 1.0, -1.0]], order_b);
        let (mut d, ld) = stored([[1.0; 3]; 2], order_d);
        let out = if order_d { MatMut::row_major(&mut d, 2, 3) } else { MatMut::col_major(&mut d, 2, 3) }.ld(ld);
        let gemm = Gemm::new(view(&a, [2, 2], order_a), view(&b, [2, 3], order_b), out);
        gemm.alpha(2.0).beta(10.0).bias_per_row(&[100.0, 200.0]).run(Device::cpu())?;
        assert_eq!(d, stored([[112.0, 114.0, 110.0], [216.0, 218.0, 214.0]], order_d).0, "{orders:03b}");
    }
    Ok(())
}

#[test]
fn the_adjoint_of_a_row_major_matrix_is_conjugated() -> Result<(), Error> {
    let (x, mut d) = ([Complex::new(1.0, 2.0), Complex::new(0.0, 1.0)], [Complex::new(0.0, 0.0); 4]);
    let x = Mat::row_major(&x, 1, 2);
    Gemm::new(x.adjoint(), x, MatMut::col_major(&mut d, 2, 2)).run(Device::cpu())?;
    assert_eq!(d.map(|z| (z.re, z.im)), [(5.0, 0.0), (2.0, -1.0), (2.0, 1.0), (1.0, 0.0)]);
    Ok(())
}

#[test]
fn scales_follow_their_operands_when_d_is_row_major() -> Result<(), Error> {
    let (ones, mut d) = ([F8E4M3::from_f32(1.0); 3], [0.0f32; 6]);
    Gemm::new(Mat::row_major(&ones, 2, 1), Mat::row_major(&ones, 1, 3), MatMut::row_major(&mut d, 2, 3))
        .scale_a(&[1.0, 10.0])
        .scale_b(&[1.0, 2.0, 3.0])
        .run(Device::cpu())?;
    assert_eq!(d, [1.0, 2.0, 3.0, 10.0, 20.0, 30.0]);
    Ok(())
}

#[test]
fn the_matrices_of_d_may_lie_side_by_side() -> Result<(), Error> {
    let mut d = [0.0f32; 6];
    let heads = MatMut::row_major(&mut d, 2, 1).ld(3).batch(3, 1);
    let (a, b) = (Mat::row_major(&A, 2, 1).batch(3, 2), Mat::row_major(&[2.0], 1, 1).batch(3, 0));
    Gemm::new(a, b, heads).run(Device::cpu())?;
    assert_eq!(d, [2.0, 6.0, 10.0, 4.0, 8.0, 12.0]);
    Ok(())
}

#[test]
fn arrays_of_pointers_mix_with_strides() -> Result<(), Error> {
    let (device, mut first, mut second) = (Device::cpu(), [0.0f32; 2], [0.0f32; 2]);
    let a = Pointers::new(&device, [&A[4..], &A[..2]])?;
    let mut d = PointersMut::new(&device, [&mut first, &mut second])?;
    let b = Mat::col_major(&A, 2, 1).batch(2, 2);
    Gemm::new(Mat::col_major(&a, 1, 2), b, MatMut::col_major(&mut d, 1, 1).offset(1)).run(&device)?;
    drop(d);
    assert_eq!([first, second], [[0.0, 17.0], [0.0, 11.0]]);
    Ok(())
}

#[test]
fn a_vector_c_may_be_described_in_either_order() -> Result<(), Error> {
    let mut d = [0.0f32; 2];
    let gemm = Gemm::new(Mat::row_major(&A, 2, 1), Mat::row_major(&A, 1, 1), MatMut::row_major(&mut d, 2, 1));
    gemm.c(Mat::col_major(&A, 2, 1).offset(4)).beta(1.0).run(Device::cpu())?;
    assert_eq!(d, [6.0, 8.0]);
    Ok(())
}

#[test]
fn mistakes_are_named_and_leave_d_untouched() {
    type Mistake = for<'a> fn(Mat<'a, f32>, MatMut<'a, f32>) -> Gemm<'a, f32, f32>;
    let mistakes: [(Mistake, &str); 14] = [
        (|a, d| Gemm::new(a, Mat::col_major(&A, 3, 2), d), "A is 2x2, B is 3x2 and D is 2x2"),
        (|a, d| Gemm::new(a.ld(1), a, d), "leading dimension of A is 1, but it must be at least 2"),
        (|a, d| Gemm::new(a, a.ld(5), d), "view of B spans 7 elements, but its memory holds 6"),
        (|a, d| Gemm::new(a, a, d.offset(5)), "view of D spans 9 elements"),
        (|a, d| Gemm::new(a.ld(usize::MAX), a, d), "of A overflow"),
        (|a, d| Gemm::new(a.batch(usize::MAX, usize::MAX).offset(usize::MAX), a, d.batch(usize::MAX, 4)), "overflow"),
        (
            |a, d| Gemm::new(a, a, d.batch(2, 4)),
            "A is a batch of 1 and D of 2; to share one matrix, use `.batch(2, 0)`",
        ),
        (|a, d| Gemm::new(a.batch(2, 0), a.batch(2, 0), d.batch(2, 0)), "matrices of D may overlap"),
        (|a, d| Gemm::new(a.batch(2, 0), a.batch(2, 0), d.ld(3).batch(2, 2)), "a stride of 5 or more"),
        (|a, d| Gemm::new(a, a, d).c(a), "C is given but beta is not"),
        (|a, d| Gemm::new(a, a, d).c(a.t()).beta(1.0), "C must be row-major if D is"),
        (|a, d| Gemm::new(a, a, d).c(Mat::col_major(&A, 2, 3)).beta(1.0), "C is 2x3, but it must be 2x2"),
        (|a, d| Gemm::new(a, a, d).bias_per_row(&A), "the bias has 6 elements, but it must have 2"),
        (|a, d| Gemm::new(a, a, d).library(const { &Library::layered(&[]) }), "no kernels for cpu"),
    ];
    for (mistake, wanted) in mistakes {
        let mut d = [7.0; 8];
        let error = mistake(Mat::col_major(&A, 2, 2), MatMut::col_major(&mut d, 2, 2)).run(Device::cpu()).unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
        assert_eq!(d, [7.0; 8]);
    }
}

#[test]
fn integers_have_no_gelu() {
    let (one, mut d) = (Mat::col_major(&[1i8], 1, 1), [0]);
    let gemm = Gemm::new(one, one, MatMut::col_major(&mut d, 1, 1)).activation(Activation::Gelu);
    assert_eq!(gemm.run(Device::cpu()).unwrap_err().to_string(), "gelu cannot be applied to i32");
}

#[test]
fn plans_refuse_other_problems_and_unfit_kernels() -> Result<(), Error> {
    fn square(size: usize, d: &mut [f32]) -> Gemm<'_, f32, f32> {
        Gemm::new(Mat::col_major(&A, size, size), Mat::col_major(&A, size, size), MatMut::col_major(d, size, size))
    }
    let (device, mut d) = (Device::cpu(), [1.0; 4]);
    let plan = square(2, &mut d).plan(&device)?;
    let error = plan.run(square(1, &mut d), &device).unwrap_err().to_string();
    assert!(error.contains("is for f32 to f32 NN 2x2x2, and this GEMM is f32 to f32 NN 1x1x1"), "{error}");
    plan.run(square(2, &mut d).alpha(0.0).beta(3.0), &device)?;
    assert_eq!(d, [3.0; 4]);

    let other = Library::builtin().kernels(Target::Cpu).find(|kernel| kernel.config().input != plan.problem().input);
    let error = square(2, &mut d).plan_with(&device, other.unwrap(), 1).unwrap_err().to_string();
    assert!(error.contains("it takes another input type"), "{error}");
    let forced = square(2, &mut d).plan_with(&device, plan.kernel(), 1)?;
    assert_eq!(forced.to_string(), format!("{} on cpu (forced)", plan.kernel().name()));
    Ok(())
}
