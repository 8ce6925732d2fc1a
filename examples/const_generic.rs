//! Ordinary generic code whose dimensions the compiler checks, with no macro.

use static_gemm::{Device, Error, SGemm, SMat, SMatMut};

/// The covariance `F P Fᵀ + Q` that a Kalman filter predicts, for a state of any size.
fn predict<const N: usize>(f: &[[f32; N]; N], p: &[[f32; N]; N], q: &[[f32; N]; N]) -> Result<[[f32; N]; N], Error> {
    let (f, cpu) = (SMat::from_rows(f), Device::cpu());
    let (mut moved, mut predicted) = ([[0.0; N]; N], *q);
    SGemm::new(f, SMat::from_rows(p), SMatMut::from_rows(&mut moved)).run(&cpu)?;
    SGemm::new(SMat::from_rows(&moved), f.t(), SMatMut::from_rows(&mut predicted)).beta(1.0).run(&cpu)?;
    Ok(predicted)
}

fn main() -> Result<(), Error> {
    let predicted = predict(&[[1.0, 1.0], [0.0, 1.0]], &[[4.0, 0.0], [0.0, 1.0]], &[[0.5, 0.0], [0.0, 0.5]])?;
    assert_eq!(predicted, [[5.5, 1.0], [1.0, 1.5]]);
    println!("{predicted:?}");
    Ok(())
}
