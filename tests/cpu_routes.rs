//! The CPU has many ways through a product, chosen by its shape. Seeded shapes of every build go through all of them.
#![cfg(feature = "cpu")]

use fastrand::Rng;
use static_gemm::{Activation, Complex, Device, Element, Gemm, Input, Library, Mat, MatMut, Output, Target, bf16, f16};

/// The most m, n, k and batch. Each is drawn evenly in its logarithm.
const BUILDS: [[usize; 4]; 15] = [
    [12, 150, 900, 2],
    [200, 40, 60, 1],
    [5, 5, 700, 1],
    [20, 20, 20, 1],
    [9, 9, 9, 12],
    [70, 30, 150, 1],
    [700, 1, 150, 1],
    [1, 700, 150, 1],
    [90, 1, 40, 3],
    [1, 90, 40, 3],
    [300, 60, 2, 1],
    [9, 1, 5000, 2],
    [1, 4, 5000, 1],
    [5000, 2, 9, 1],
    [3, 5000, 9, 1],
];

/// One operand's order, leading dimension and elements.
struct Stored<T> {
    size: [usize; 2],
    by_rows: bool,
    ld: usize,
    values: Vec<T>,
}

impl<T: Element> Stored<T> {
    fn new(random: &mut Rng, size: [usize; 2], batch: usize, by_rows: bool, part: impl Fn(&mut Rng) -> f64) -> Self {
        let ld = size[usize::from(by_rows)] + [0, 0, 3][random.usize(..3)];
        let len = ld * size[usize::from(!by_rows)] * batch;
        Self {
            size,
            by_rows,
            ld,
            values: (0..len).map(|_| T::from_c64(Complex::new(part(random), part(random)))).collect(),
        }
    }

    fn stride(&self) -> usize {
        self.ld * self.size[usize::from(!self.by_rows)]
    }

    fn index(&self, matrix: usize, row: usize, column: usize) -> usize {
        matrix * self.stride() + if self.by_rows { row * self.ld + column } else { row + column * self.ld }
    }

    fn view(&self, batch: usize, conjugated: bool) -> Mat<'_, T> {
        let view = if self.by_rows { Mat::row_major } else { Mat::col_major }(&self.values, self.size[0], self.size[1]);
        if conjugated { view.conj() } else { view }.ld(self.ld).batch(batch, self.stride())
    }
}

struct Case<I: Input, O> {
    batch: usize,
    a: Stored<I>,
    b: Stored<I>,
    c: Stored<O>,
    conjugated: [bool; 2],
    factors: [I::Accumulator; 2],
    /// A bias for each row, and ReLU where the type has it.
    bias: Option<Vec<O>>,
}

impl<I: Input, O: Output<I>> Case<I, O> {
    fn new(random: &mut Rng, [m, n, k, batch]: [usize; 4], part: impl Fn(&mut Rng) -> f64 + Copy) -> Self {
        let [turn_a, turn_b, turn_c, conjugate_a, conjugate_b] = std::array::from_fn(|_| random.bool());
        let [alpha, beta] = [[(1.0, 0.0), (1.0, 0.0), (2.0, -1.0)], [(0.0, 0.0), (1.0, 0.0), (-3.0, 1.0)]]
            .map(|choices| choices[random.usize(..3)]);
        Self {
            batch,
            a: Stored::new(random, [m, k], batch, turn_a, part),
            b: Stored::new(random, [k, n], batch, turn_b, part),
            c: Stored::new(random, [m, n], batch, turn_c, part),
            conjugated: [conjugate_a, conjugate_b],
            factors: [alpha, beta].map(|(re, im)| Element::from_c64(Complex::new(re, im))),
            bias: (random.u8(..3) == 0).then(|| (0..m).map(|_| O::from_c64(part(random).into())).collect()),
        }
    }

    fn activation(&self) -> Activation {
        if self.bias.is_some() && !O::TYPE.is_complex() { Activation::Relu } else { Activation::None }
    }

    /// What `run` makes of C, gaps and all.
    fn result(&self, run: impl FnOnce(Gemm<'_, I, O>)) -> Vec<O> {
        let (Self { batch, c, .. }, mut values) = (self, self.c.values.clone());
        let d = if c.by_rows { MatMut::row_major } else { MatMut::col_major }(&mut values, c.size[0], c.size[1]);
        let (a, b) = (self.a.view(*batch, self.conjugated[0]), self.b.view(*batch, self.conjugated[1]));
        let gemm = Gemm::new(a, b, d.ld(c.ld).batch(*batch, c.stride())).alpha(self.factors[0]).beta(self.factors[1]);
        run(self.bias.iter().fold(gemm, Gemm::bias_per_row).activation(self.activation()));
        values
    }

    fn wanted(&self) -> Vec<O> {
        let (Self { a, b, c, .. }, [alpha, beta]) = (self, self.factors.map(Element::to_c64));
        let read = |value: I, side: usize| if self.conjugated[side] { value.to_c64().conj() } else { value.to_c64() };
        let mut values = c.values.clone();
        for at in 0..self.batch * c.size[0] * c.size[1] {
            let (matrix, row, column) = (at / c.size[0] / c.size[1], at % c.size[0], at / c.size[0] % c.size[1]);
            let term = |depth| {
                read(a.values[a.index(matrix, row, depth)], 0) * read(b.values[b.index(matrix, depth, column)], 1)
            };
            let value = &mut values[c.index(matrix, row, column)];
            let bias = self.bias.as_ref().map_or(0.0.into(), |bias| bias[row].to_c64());
            let sum = alpha * (0..a.size[1]).map(term).sum::<Complex<f64>>() + beta * value.to_c64() + bias;
            *value = O::from_c64(if self.activation() == Activation::Relu { sum.re.max(0.0).into() } else { sum });
        }
        values
    }
}

fn every_way_is_exact<I: Input, O: Output<I>>() {
    let (mut random, cpu) = (Rng::with_seed(I::TYPE as u64), Device::cpu());
    for build in BUILDS.repeat(8) {
        let size = build.map(|most| (most as f64).powf(random.f64().sqrt()).round() as usize);
        let case = Case::<I, O>::new(&mut random, size, |random| random.i8(-2..=2).into());
        let wanted = case.wanted();
        assert!(case.result(|gemm| gemm.run(&cpu).unwrap()) == wanted, "{} {size:?}", I::TYPE);
        for kernel in Library::builtin().kernels(Target::Cpu).filter(|kernel| kernel.config().input == I::TYPE) {
            let result = case.result(|gemm| gemm.plan_with(&cpu, kernel, 1).unwrap().run(gemm, &cpu).unwrap());
            assert!(result == wanted, "{kernel} {size:?}");
        }
    }
}

#[test]
fn every_way_is_exact_for_real_types() {
    every_way_is_exact::<f32, f32>();
    every_way_is_exact::<f64, f64>();
}

#[test]
fn every_way_is_exact_for_complex_types() {
    every_way_is_exact::<Complex<f32>, Complex<f32>>();
    every_way_is_exact::<Complex<f64>, Complex<f64>>();
}

#[test]
fn every_way_is_exact_for_widened_types() {
    every_way_is_exact::<f16, f16>();
    every_way_is_exact::<bf16, bf16>();
    every_way_is_exact::<bf16, f32>();
    every_way_is_exact::<i8, i32>();
}

/// The inlined way, the selector's, a plan's, and any count of threads round alike, whichever other GEMMs are running.
#[test]
fn the_way_that_is_taken_changes_no_bit() {
    fn of<I: Input, O: Output<I>>(seed: u64) {
        let (mut random, one, many) =
            (Rng::with_seed(seed), Device::cpu().with_threads(1), Device::cpu().with_threads(5));
        let shared =
            [[231, 227, 230, 1], [2053, 1, 1100, 1], [1, 2053, 1100, 1], [2029, 2100, 1, 1], [13, 7, 11, 4700]];
        for size in BUILDS.into_iter().chain(shared) {
            let case = Case::<I, O>::new(&mut random, size, |random| random.f64() - 0.5);
            let first = case.result(|gemm| gemm.run(&one).unwrap());
            assert!(case.result(|gemm| gemm.library(Library::builtin()).run(&one).unwrap()) == first, "{size:?}");
            assert!(case.result(|gemm| gemm.plan(&many).unwrap().run(gemm, &many).unwrap()) == first, "{size:?}");
        }
    }
    std::thread::scope(|scope| {
        scope.spawn(|| of::<f32, f32>(1));
        scope.spawn(|| of::<Complex<f32>, Complex<f32>>(2));
        scope.spawn(|| of::<f16, f32>(3));
    });
}
