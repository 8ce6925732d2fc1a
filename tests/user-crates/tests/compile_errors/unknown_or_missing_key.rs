static_gemm::config!(struct Misspelt { input: f32, m: 8, n: 8, k: 8, activaton: relu });
static_gemm::config!(struct Incomplete { input: f32, op: NX, m: 8, n: 8 });

fn main() {}
