static LOGIC: static_gemm::Logic = static_gemm::include_logic!("logic/newer.yaml");

fn main() {}
