static MINE: static_gemm::Library = static_gemm::include_library!(logic = "logic/good.yaml");

static_gemm::config! {
    struct Listed { input: f32, m: 64, n: 64, k: 64, library: MINE, tuned: true }
    struct Unlisted { input: f32, m: 64, n: 65, k: 64, library: MINE, tuned: true }
    struct Open { input: f32, m: 64, n: _, k: 64, library: MINE, tuned: true }
}

fn main() {}
