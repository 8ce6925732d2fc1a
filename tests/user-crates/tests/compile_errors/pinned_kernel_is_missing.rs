static MINE: static_gemm::Library = static_gemm::include_library!(logic = "logic/good.yaml");

static_gemm::config!(struct Layer { input: f32, m: 8, n: 8, k: 8, library: MINE, kernel: any_f23 });

fn main() {}
