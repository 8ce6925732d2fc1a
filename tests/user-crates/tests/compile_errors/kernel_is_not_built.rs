static MINE: static_gemm::Library = static_gemm::include_library!(logic = "logic/unbuilt.yaml");

fn main() {}
