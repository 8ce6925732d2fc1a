//! The shortest whole program.

use static_gemm::{Device, Error, Gemm};

fn main() -> Result<(), Error> {
    let device = Device::best()?;
    let a = device.upload(&[1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0])?;
    let b = device.upload(&[1.0f32, 0.0, 0.0, 1.0, 1.0, 1.0])?;
    let mut d = device.zeros::<f32>(4)?;
    Gemm::new(a.row_major(2, 3), b.row_major(3, 2), d.row_major_mut(2, 2)).run(&device)?;
    assert_eq!(d.to_vec()?, [4.0, 5.0, 10.0, 11.0]);
    Ok(())
}
