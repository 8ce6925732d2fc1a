static_gemm::config!(struct Layer { input: f32, m: 8, n: 8, k: 8, targets: [cpu, gfx1030] });

fn main() {}
