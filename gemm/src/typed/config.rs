//! The `config!` macro.

/// Declares a GEMM that is checked, and whose kernels are chosen, at compile time.
///
/// ```
/// use static_gemm::{Device, SMat, SMatMut, config};
///
/// config! {
///     /// A dense layer: `relu(x wᵀ + bias)`.
///     pub struct Dense {
///         input: f32,
///         order: row_major,
///         op: NT,
///         m: 2, n: 2, k: 3,
///         bias: per_column,
///         activation: relu,
///         targets: [cpu],
///     }
/// }
///
/// let (x, w) = ([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [[1.0, 1.0, 1.0], [1.0, 0.0, -1.0]]);
/// let mut y = [[0.0; 2]; 2];
/// Dense::run(SMat::from_rows(&x), SMat::from_rows(&w), SMatMut::from_rows(&mut y), &[10.0, 0.0], Device::cpu())?;
/// assert_eq!(y, [[16.0, 0.0], [25.0, 0.0]]);
/// # Ok::<(), static_gemm::Error>(())
/// ```
///
/// | key | value | if left out |
/// |---|---|---|
/// | `input` | The type of A and B: `f32`, `f64`, `c32`, `c64`, `f16`, `bf16`, `i8`, `f8e4m3`, ... | |
/// | `m`, `n`, `k` | A constant expression, or `_` for a size that is given at run time. | |
/// | `batch` | The same. | 1 |
/// | `output` | The type of C, D and the bias. | the usual one |
/// | `op` | `N`, `T` or `C` for A and then for B. `run` takes them as they are stored. | `NN` |
/// | `order` | `col_major` or `row_major`: how all the operands are stored. | `col_major` |
/// | `bias` | `per_row` or `per_column`. `run` takes it after D. | none |
/// | `activation` | `relu`, `gelu` or `silu`. | none |
/// | `scaled` | With `true`, `run` takes the scale factors of an 8-bit A and B. | `false` |
/// | `precision` | `bf16x3` or `tf32`: see [`Precision`](crate::Precision). | `full` |
/// | `targets` | Targets that it must run on. It runs on other enabled ones too. | |
/// | `kernel` | The kernel to use on each of `targets` or, without those, wherever one has that name. | |
/// | `library` | A `static` [`Library`](crate::Library) to select from. | the built-in one |
/// | `tuned` | With `true`, the logic of each of `targets`, or else of every target, must list this size. | `false` |
///
/// The type has `run`; `gemm`, which gives an [`SGemm`](crate::SGemm) for setting alpha, beta or C, or for planning;
/// and `kernels`, which lists what it can select on a target. A program embeds only those.
#[macro_export]
macro_rules! config {
    ($($declarations:tt)*) => { $crate::__private::config!($crate; $($declarations)*); };
}
