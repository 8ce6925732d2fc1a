static LOGIC: static_gemm::Logic = static_gemm::include_logic!("logic/cut_short.yaml");

fn main() {}
