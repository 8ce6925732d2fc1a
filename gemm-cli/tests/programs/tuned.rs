//! A user's program, before and after it is given tuned logic.

use static_gemm::{Device, Error, Gemm, Library};

#[cfg(feature = "tuned")]
static TUNED: Library = static_gemm::include_library!(logic = "out");
#[cfg(not(feature = "tuned"))]
static TUNED: Library = Library::layered(&[]);
static LIBRARY: Library = Library::layered(&[&TUNED, Library::builtin()]);

fn main() -> Result<(), Error> {
    let device = Device::cpu().with_threads(1);
    let (a, mut d) = (device.upload(&[1.0f32; 600])?, device.zeros::<f32>(19 * 3)?);
    for round in 0..3 {
        let gemm = Gemm::new(a.row_major(19, 23), a.col_major(23, 3), d.row_major_mut(19, 3)).library(&LIBRARY);
        if round == 0 {
            println!("{}", gemm.plan(&device)?);
        }
        gemm.run(&device)?;
    }
    assert_eq!(d.to_vec()?, [23.0; 19 * 3]);
    Ok(())
}
