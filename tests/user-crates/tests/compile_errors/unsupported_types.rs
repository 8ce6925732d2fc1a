static_gemm::config! {
    struct Narrowing { input: f32, output: f16, m: 8, n: 8, k: 8 }
    struct Integers { input: i8, activation: gelu, scaled: true, m: 8, n: 8, k: 8 }
}

fn main() {}
