//! GEMMs that are declared, checked and given their kernels at compile time.

use static_gemm::{Device, Error, Library, Mat, MatMut, SMat, SMatMut, Target, config, f16, include_library};

const HIDDEN: usize = 768;

static MINE: Library = include_library!(logic = "examples/logic/tuned");
static LIBRARY: Library = Library::layered(&[&MINE, Library::builtin()]);

config! {
    /// Every size is a constant, so no table is searched when it runs.
    struct Square { input: f64, m: 16, n: 16, k: 16 }

    /// A dense layer for any number of tokens. It does not compile unless it can run on the CPU.
    struct Dense {
        input: f16, output: f32, order: row_major, op: NT,
        m: _, n: 4 * HIDDEN, k: HIDDEN,
        bias: per_column, activation: gelu,
        targets: [cpu],
    }

    /// It does not compile unless our own library lists this very size.
    struct Tuned { input: f32, op: TN, m: HIDDEN, n: 77, k: HIDDEN, library: LIBRARY, targets: [cpu], tuned: true }

    /// It always takes this kernel, and the program needs no other for it.
    struct Pinned { input: f32, m: _, n: _, k: _, batch: _, library: LIBRARY, kernel: deep_blocks }
}

fn main() -> Result<(), Error> {
    let cpu = Device::cpu();

    let (ones, mut d) = ([[1.0; 16]; 16], [[1.0; 16]; 16]);
    let square = Square::gemm(SMat::from_columns(&ones), SMat::from_columns(&ones), SMatMut::from_columns(&mut d));
    square.alpha(2.0).beta(1.0).run(&cpu)?;
    assert_eq!(d, [[33.0; 16]; 16]);
    println!("Square has the shortlist {:?}", Square::kernels(Target::Cpu).collect::<Vec<_>>());

    let tokens = 5;
    let (x, weights) =
        (cpu.upload(&vec![f16::ONE; tokens * HIDDEN])?, cpu.upload(&vec![f16::ONE; Dense::N * Dense::K])?);
    let (bias, mut y) = (cpu.upload(&[2.0; Dense::N])?, cpu.zeros(tokens * Dense::N)?);
    let (x, out) = (x.row_major(tokens, HIDDEN).typed()?, y.row_major_mut(tokens, Dense::N).typed()?);
    Dense::run(x, SMat::row_major(&weights), out, &bias, &cpu)?;
    assert_eq!(y.to_vec()?, vec![770.0; tokens * Dense::N]);

    let (a, b, mut d) = (vec![1.0; HIDDEN * HIDDEN], vec![1.0; HIDDEN * 77], vec![0.0; HIDDEN * 77]);
    println!(
        "Tuned runs {}",
        Tuned::gemm(SMat::col_major(&a), SMat::col_major(&b), SMatMut::col_major(&mut d)).plan(&cpu)?
    );

    let (a, b) = (Mat::col_major(&a, 30, 20).typed()?, Mat::col_major(&b, 20, 10).typed()?);
    println!("Pinned runs {}", Pinned::gemm(a, b, MatMut::col_major(&mut d, 30, 10).typed()?).plan(&cpu)?);
    Ok(())
}
