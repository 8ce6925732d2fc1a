//! Multiplies two matrices on the best device, verifies every element, and prints the kernel and its speed.
//!
//! Add your card's feature to use it: `cargo run --release --example gemm --features gfx1030`.

use std::error::Error;
use std::time::Duration;

use static_gemm::{Device, DeviceId, Gemm, f16};

fn main() -> Result<(), Box<dyn Error>> {
    let device = Device::best()?;
    let size = match device.id() {
        DeviceId::Cpu if cfg!(debug_assertions) => 128,
        DeviceId::Cpu => 1024,
        _ => 4096,
    };
    // Small whole numbers make every sum exact. As B's columns repeat after 13, so do D's, which keeps the check quick.
    let of_a = |row: usize, k: usize| ((row * 7 + k * 3 + row * k % 11) % 9) as f32 - 4.0;
    let of_b = |k: usize, column: usize| ((k * 5 + column) % 13) as f32 - 6.0;
    let matrix = |element: &dyn Fn(usize, usize) -> f32| {
        device.upload(&(0..size * size).map(|at| f16::from_f32(element(at / size, at % size))).collect::<Vec<_>>())
    };
    let (a, b, mut d) = (matrix(&of_a)?, matrix(&of_b)?, device.zeros::<f32>(size * size)?);
    let (a, b) = (a.row_major(size, size), b.row_major(size, size));

    let plan = Gemm::new(a, b, d.row_major_mut(size, size)).plan(&device)?;
    let mut best = Duration::MAX;
    for _ in 0..10 {
        best = best.min(device.stream().time(|| plan.run(Gemm::new(a, b, d.row_major_mut(size, size)), &device))?);
    }

    for (row, results) in d.to_vec()?.chunks(size).enumerate() {
        let wanted: [f32; 13] = std::array::from_fn(|column| (0..size).map(|k| of_a(row, k) * of_b(k, column)).sum());
        if let Some(column) = (0..size).find(|&column| results[column] != wanted[column % 13]) {
            return Err(format!("D[{row}, {column}] is {}, not {}", results[column], wanted[column % 13]).into());
        }
    }
    println!("device: {device}");
    println!("kernel: {plan}");
    let speed = 2.0 * (size as f64).powi(3) / best.as_secs_f64() / 1e9;
    println!("speed:  {speed:.1} GFLOP/s for f16 to f32 at {size} cubed, in {best:.2?}; every element is right");
    Ok(())
}
