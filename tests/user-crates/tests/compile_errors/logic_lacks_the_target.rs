static LOGIC: static_gemm::Logic = static_gemm::include_logic!("logic/unbuilt.yaml", targets = [gfx1031]);

fn main() {}
