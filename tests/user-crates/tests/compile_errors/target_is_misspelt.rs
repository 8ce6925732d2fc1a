static_gemm::config!(struct Layer { input: f32, m: 8, n: 8, k: 8, targets: [gxf1030, gfx924] });

fn main() {}
