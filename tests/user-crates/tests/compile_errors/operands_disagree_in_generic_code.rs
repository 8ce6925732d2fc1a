use static_gemm::{SGemm, SMat, SMatMut};

fn square<const R: usize, const C: usize>(x: SMat<f32, R, C>, d: SMatMut<f32, R, C>) {
    let _ = SGemm::new(x, x, d);
}

fn narrow(x: SMat<f64, 2, 2>, d: SMatMut<f32, 2, 2>) {
    let _ = SGemm::new(x, x, d);
}

fn main() {}
