use static_gemm::{Device, SMat, SMatMut};

static_gemm::config!(struct Layer { input: f32, m: 2, n: 4, k: 3, bias: per_row });

fn main() {
    let (a, b, mut d) = ([[0f32; 2]; 3], [[0f32; 3]; 4], [[0f32; 2]; 4]);
    let (a, b, cpu) = (SMat::from_columns(&a), SMat::from_columns(&b), Device::cpu());
    let _ = Layer::run(a, a, SMatMut::from_columns(&mut d), &[0.0; 2], &cpu);
    let _ = Layer::run(a, b, SMatMut::from_columns(&mut [[0f64; 2]; 4]), &[0.0; 2], &cpu);
    let _ = Layer::run(a, b, SMatMut::from_columns(&mut d), &[0.0; 4], &cpu);
}
