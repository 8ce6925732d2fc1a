//! Runs a kernel of your own, with Tensile's arguments, chosen by logic in Tensile's format.
//!
//! `kernels/` comes from `static-gemm build --assembly examples/own_kernels --out examples/own_kernels/kernels`.

use static_gemm::{Device, Error, Gemm, Library, Op, Problem, Target, Type, f16, include_library};

static OWN: Library =
    include_library!(logic = "examples/own_kernels/logic.yaml", kernels = "examples/own_kernels/kernels");

/// The built-in kernels serve whatever ours does not.
static LIBRARY: Library = Library::layered(&[&OWN, Library::builtin()]);

fn main() -> Result<(), Error> {
    let card = Target::Gfx(0x1031).chip().expect("gfx1031 is described").hardware();
    let choice = LIBRARY.select(&card, &Problem::tight(Type::F16, Type::F16, [Op::T, Op::N], [768, 77, 768], 1))?;
    println!("f16 TN 768x77x768 on gfx1031: {} ({})", choice.kernel.name(), choice.reason);

    let device = Device::best()?;
    let (m, n, k) = (20, 7, 33);
    let numbers = |count: usize| (0..count).map(|at| f16::from_f32((at % 5) as f32 - 2.0)).collect::<Vec<_>>();
    let (a, b) = (numbers(k * m), numbers(k * n));
    let (on_device, mut d) = ([device.upload(&a)?, device.upload(&b)?], device.zeros::<f16>(m * n)?);
    let gemm = Gemm::new(on_device[0].col_major(k, m).t(), on_device[1].col_major(k, n), d.col_major_mut(m, n))
        .library(&LIBRARY);
    let plan = gemm.plan(&device)?;
    plan.run(gemm, &device)?;

    let dot = |at: usize| (0..k).map(|l| a[at % m * k + l].to_f32() * b[at / m * k + l].to_f32()).sum();
    assert_eq!(d.to_vec()?, (0..m * n).map(|at| f16::from_f32(dot(at))).collect::<Vec<_>>());
    println!("{m}x{n}x{k} is right with {plan}");
    Ok(())
}
