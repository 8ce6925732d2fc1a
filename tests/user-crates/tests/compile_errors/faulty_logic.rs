static LOGIC: static_gemm::Logic = static_gemm::include_logic!("logic/faulty.yaml");

fn main() {}
