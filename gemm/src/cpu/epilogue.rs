//! Turns sums into elements of D: scale factors, C, bias, activation, and the one rounding.

use std::hint::select_unpredictable;

use num_complex::Complex;
use static_gemm_core::{Activation, Factor, Type};

use super::convert::{Narrow, QUAD, with_conversions};
use super::isa::Isa;
use super::product::Strided;
use super::simd::{Real, Sum, keep_as_written, load, repeated, store, width};
use super::source::Source;
use crate::Element;
use crate::call::{Call, Scalar};

/// What is left to do for one block of D. The operands start at the block, and their steps count elements.
pub struct Epilogue {
    pub size: [usize; 2],
    /// Column-major, and overwritten.
    pub sums: Strided<u8>,
    pub scales: [Option<Strided<u8>>; 2],
    /// Only integer sums still lack this factor.
    pub alpha: Scalar,
    pub beta: Scalar,
    /// Nothing if beta is 0.
    pub c: Option<Strided<u8>>,
    pub bias: Option<Strided<u8>>,
    pub activation: Activation,
    pub d: Strided<u8>,
}

impl Epilogue {
    /// For the whole sums of a block that starts at `[matrix, row, column]`. If the call is `transposed`, so are the
    /// block and these sources of C and D.
    ///
    /// # Safety
    /// The block must be in the call.
    #[inline(always)]
    pub unsafe fn new(
        call: &Call,
        [c, d]: [&Source; 2],
        transposed: bool,
        [matrix, row, column]: [usize; 3],
        size: [usize; 2],
        sums: Strided<u8>,
    ) -> Self {
        // SAFETY: the caller's promise.
        let part = |source: &Source| unsafe { source.from(matrix, row, column) };
        let spread = |values, of| part(&Source::spread(values, of).transposed_if(transposed));
        let scale = |scale: Option<_>| Some(spread(scale.filter(|_| call.problem.k > 0)?, Type::F32));
        Self {
            size,
            sums,
            scales: [scale(call.scale_a), scale(call.scale_b)],
            alpha: call.alpha,
            beta: call.beta,
            c: (call.problem.beta != Factor::Zero).then(|| part(c)),
            bias: call.bias.map(|bias| spread(bias, call.problem.output)),
            activation: call.problem.activation,
            d: part(d),
        }
    }
}

/// [`finish`] with its types erased.
pub type Finish = unsafe fn(&Epilogue);

/// The type in which the epilogue computes.
pub trait Accumulator: Element + Narrow<Self> {
    /// From what the kernel left in the same bytes.
    #[inline(always)]
    fn resume(self, _alpha: Self) -> Self {
        self
    }

    fn plus(self, other: Self) -> Self;

    fn times(self, factor: Self) -> Self;

    /// Validation lets only the functions that apply to the type come here.
    fn activate(_values: &mut [Self], _function: Activation) {}

    /// The same, compiled once.
    #[inline(never)]
    fn activate_apart(values: &mut [Self], function: Activation) {
        with_conversions!(_WIDE => Self::activate(values, function))
    }
}

macro_rules! complex {
    ($($complex:ty),*) => {$(
        impl Accumulator for $complex {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn times(self, factor: Self) -> Self {
                super::simd::Sum::scaled(self, factor)
            }
        }
    )*};
}

macro_rules! real {
    ($($real:ident with $exp:path),*) => {$(
        impl Accumulator for $real {
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self + other
            }

            #[inline(always)]
            fn times(self, factor: Self) -> Self {
                self * factor
            }

            #[inline(always)]
            fn activate(values: &mut [Self], function: Activation) {
                const SQRT_8_BY_PI: $real = std::$real::consts::SQRT_2 * std::$real::consts::FRAC_2_SQRT_PI;
                let [linear, cubic] = match function {
                    Activation::None => return,
                    Activation::Relu => return values.iter_mut().for_each(|x| *x = select_unpredictable(*x < 0.0, 0.0, *x)),
                    Activation::Gelu => [SQRT_8_BY_PI, SQRT_8_BY_PI * 0.044715],
                    Activation::Silu => [1.0, 0.0],
                };
                for x in values {
                    let slope = if cubic == 0.0 { linear } else { linear + cubic * *x * *x };
                    *x /= 1.0 + $exp(-*x * slope);
                }
            }
        }
    )*};
}

complex!(Complex<f32>, Complex<f64>);
real!(f32 with exp_f32, f64 with exp_f64);

impl Accumulator for i32 {
    #[inline(always)]
    fn resume(self, alpha: Self) -> Self {
        // SAFETY: the kernel left a whole `f32` of at most 2^24 in size.
        unsafe { f32::from_bits(self as u32).to_int_unchecked::<Self>() }.wrapping_mul(alpha)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn times(self, factor: Self) -> Self {
        self.wrapping_mul(factor)
    }

    #[inline(always)]
    fn activate(values: &mut [Self], function: Activation) {
        if function == Activation::Relu {
            values.iter_mut().for_each(|x| *x = (*x).max(0));
        }
    }
}

/// Defines `e^x` with no branch or call, so that a loop over it is vectorised. It is meant to be added to 1: it stops
/// falling at the start of its range, and is infinite a little before the end.
macro_rules! exp {
    ($name:ident, $real:ident, $range:expr, $ln_2:expr, $degree:literal) => {
        #[inline(always)]
        fn $name(x: $real) -> $real {
            const FRACTION: u32 = $real::MANTISSA_DIGITS - 1;
            // Adding this rounds to a whole number, which lands in the low bits with the exponent's bias added.
            const ROUND: $real = (3u64 << (FRACTION - 1)) as $real + ($real::MAX_EXP - 1) as $real;
            const TERMS: [$real; $degree + 1] = {
                let (mut terms, mut at) = ([1.0; _], 2);
                while at <= $degree {
                    (terms[at], at) = (terms[at - 1] / at as $real, at + 1);
                }
                terms
            };
            let x = x.clamp($range.start, $range.end);
            let rounded = x * std::$real::consts::LOG2_E + ROUND;
            let (power, [high, low]): ($real, [$real; 2]) = (rounded - ROUND, $ln_2);
            let rest = x - power * high - power * low;
            // The even and the odd terms after the first two do not wait on each other.
            let (square, pairs) = (rest * rest, TERMS[2..].as_chunks::<2>().0);
            let [even, odd] = pairs[..pairs.len() - 1]
                .iter()
                .rfold(pairs[pairs.len() - 1], |[even, odd], pair| [even * square + pair[0], odd * square + pair[1]]);
            let series = 1.0 + (rest + square * (even + rest * odd));
            series * $real::from_bits(rounded.to_bits() << FRACTION)
        }
    };
}

// ln 2 is in two parts, of which the first has so few bits that its multiples are exact.
exp!(exp_f32, f32, -80.0..89.0, [355.0 / 512.0, (std::f64::consts::LN_2 - 355.0 / 512.0) as f32], 7);
exp!(exp_f64, f64, -700.0..710.0, [355.0 / 512.0, -2.121_944_400_546_905_8e-4], 13);

/// Applies an epilogue whose sums are `A` and whose C, D and bias are `O`.
///
/// # Safety
/// The block must lie in every operand, the sums must be nobody else's, and only `f32` sums may have scales.
pub unsafe fn finish<A: Accumulator, O: Narrow<A>>(epilogue: &Epilogue) {
    let Epilogue { size: [rows, columns], sums, scales, c, bias, activation, d, .. } = epilogue;
    // Columns that follow each other without gaps are one long column.
    let tight = |operand: &Strided<u8>| operand.steps[0] == 1 && operand.steps[1] == *rows;
    let joined = bias.is_none() && scales.iter().all(Option::is_none) && tight(sums) && tight(d);
    // SAFETY: the caller's promises, and `WIDE` is set only with F16C.
    unsafe {
        if joined && c.is_none() && *activation == Activation::None {
            let (sums, d, count, alpha) = (sums.first.cast(), d.first.cast(), rows * columns, epilogue.alpha.get());
            with_conversions!(WIDE => {
                let sums = std::slice::from_raw_parts_mut(sums, count);
                sums.iter_mut().for_each(|sum: &mut A| *sum = sum.resume(alpha));
                write::<A, O, WIDE>(sums, (d, 1))
            })
        } else {
            let joined = joined && *rows < 64 && c.as_ref().is_none_or(tight);
            let (rows, columns) = if joined { (rows * columns, 1) } else { (*rows, *columns) };
            with_conversions!(WIDE => finish_columns::<A, O, WIDE>(epilogue, rows, columns))
        }
    }
}

#[inline(always)]
unsafe fn finish_columns<A: Accumulator, O: Narrow<A>, const WIDE: bool>(
    epilogue: &Epilogue,
    rows: usize,
    columns: usize,
) {
    let (alpha, beta) = (epilogue.alpha.get::<A>(), epilogue.beta.get::<A>());
    for column in 0..columns {
        // SAFETY: this column of each operand has `rows` elements of the type that it is read as.
        unsafe {
            let sums = std::slice::from_raw_parts_mut(run::<A>(&epilogue.sums, column).0, rows);
            sums.iter_mut().for_each(|sum| *sum = sum.resume(alpha));
            for scale in epilogue.scales.iter().flatten() {
                merge::<A, A, WIDE>(sums, run(scale, column), A::times);
            }
            if let Some(c) = &epilogue.c {
                merge::<A, O, WIDE>(sums, run(c, column), |sum, c| sum.plus(c.times(beta)));
            }
            if let Some(bias) = &epilogue.bias {
                merge::<A, O, WIDE>(sums, run(bias, column), A::plus);
            }
            A::activate(sums, epilogue.activation);
            write::<A, O, WIDE>(sums, run(&epilogue.d, column));
        }
    }
}

/// Rounds each sum into its element of a run.
#[inline(always)]
unsafe fn write<A: Copy, O: Narrow<A>, const WIDE: bool>(sums: &[A], (first, step): (*mut O, usize)) {
    let quads = if step == 1 { sums.as_chunks::<QUAD>().0 } else { &[] };
    // SAFETY: the run has an element for each sum.
    unsafe {
        let (pairs, _) = quads[..if size_of::<O>() < size_of::<A>() { quads.len() } else { 0 }].as_chunks::<2>();
        for (at, pair) in pairs.iter().enumerate() {
            first.cast::<[[O; QUAD]; 2]>().add(at).write(O::narrow_quads::<WIDE>(*pair));
        }
        for (at, quad) in quads.iter().enumerate().skip(2 * pairs.len()) {
            first.cast::<[O; QUAD]>().add(at).write(O::narrow_quad::<WIDE>(*quad));
        }
        for (at, sum) in sums.iter().enumerate().skip(quads.len() * QUAD) {
            first.add(at * step).write(O::narrow_one::<WIDE>(*sum));
            keep_as_written();
        }
    }
}

/// The epilogue of a D that already holds `alpha A B + beta C` in the type of its sums. The bias may be null.
///
/// # Safety
/// D must have these rows and columns, and the bias an element for each row or else for each column.
#[inline(always)]
pub unsafe fn bias_and_activate<S: Isa, T: Accumulator + Sum>(
    isa: S,
    d: *mut T,
    (m, n): (usize, usize),
    ldd: usize,
    bias: *const T,
    (per_row, activation): (bool, Activation),
) {
    let (width, rectifies) = (width::<S, T>(), activation == Activation::Relu);
    isa.vectorize(
        #[inline(always)]
        // SAFETY: the caller's promises.
        move || unsafe {
            let columns = if bias.is_null() && !rectifies { 0 } else { n };
            let (by_rows, by_columns) = (per_row && !bias.is_null(), !per_row && !bias.is_null());
            // Adding -0 changes nothing.
            let nothing = repeated(isa, T::from_parts([-T::Real::ZERO; 2]));
            macro_rules! finished {
                ($d:expr, $added:expr, $partial:literal) => {{
                    let sum = T::Real::plus(isa, load(isa, $d, $partial, m), $added);
                    if rectifies { T::Real::rectified(isa, sum) } else { sum }
                }};
            }
            if m < width {
                macro_rules! short_columns {
                    () => {{
                        let of_rows = if by_rows { load(isa, bias, true, m) } else { nothing };
                        for column in 0..columns {
                            let (d, added) = (
                                d.add(column * ldd),
                                if by_columns { repeated(isa, *bias.add(column)) } else { of_rows },
                            );
                            store(isa, d, finished!(d, added, true), true, m);
                            keep_as_written();
                        }
                    }};
                }
                // Each way of loading part of a vector gets a loop that need not choose among them.
                return match m * size_of::<T>() / 4 {
                    4.. => short_columns!(),
                    2.. => short_columns!(),
                    _ => short_columns!(),
                };
            }
            for column in 0..columns {
                let (same, d) =
                    (if by_columns { repeated(isa, *bias.add(column)) } else { nothing }, d.add(column * ldd));
                macro_rules! result {
                    ($row:expr) => {
                        finished!(d.add($row), if by_rows { load(isa, bias.add($row), false, 0) } else { same }, false)
                    };
                }
                // The last vector may overlap the one before, so it is read first.
                let last = result!(m - width);
                for vector in 0..(m - 1) / width {
                    store(isa, d.add(vector * width), result!(vector * width), false, 0);
                    keep_as_written();
                }
                store(isa, d.add(m - width), last, false, 0);
            }
        },
    );
    if !rectifies && activation != Activation::None {
        let (rows, columns) = if ldd == m { (m * n, 1) } else { (m, n) };
        for column in 0..columns {
            // SAFETY: the caller's promises.
            T::activate_apart(unsafe { std::slice::from_raw_parts_mut(d.add(column * ldd), rows) }, activation);
        }
    }
}

/// The first element of a column, and the distance to the next.
#[inline(always)]
fn run<E>(operand: &Strided<u8>, column: usize) -> (*mut E, usize) {
    (operand.first.cast::<E>().wrapping_add(column * operand.steps[1]), operand.steps[0])
}

/// Combines each sum with its element of a run.
#[inline(always)]
unsafe fn merge<A: Copy, E: Narrow<A>, const WIDE: bool>(
    sums: &mut [A],
    (first, step): (*mut E, usize),
    combine: impl Fn(A, A) -> A,
) {
    // SAFETY: the run has an element for each sum.
    unsafe {
        if step == 0 {
            let value = E::widen_one::<WIDE>(first.read());
            return sums.iter_mut().for_each(|sum| *sum = combine(*sum, value));
        }
        let whole = if step == 1 { sums.len() / QUAD } else { 0 };
        for (at, quad) in sums.as_chunks_mut::<QUAD>().0[..whole].iter_mut().enumerate() {
            let values = E::widen_quad::<WIDE>(first.cast::<[E; QUAD]>().add(at).read());
            quad.iter_mut().zip(values).for_each(|(sum, value)| *sum = combine(*sum, value));
        }
        for (at, sum) in sums.iter_mut().enumerate().skip(whole * QUAD) {
            *sum = combine(*sum, E::widen_one::<WIDE>(first.add(at * step).read()));
            keep_as_written();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{exp_f32, exp_f64};

    #[test]
    fn exp_is_within_a_few_units_in_the_last_place() {
        for x in (-80_000..88_000).map(|step| step as f32 / 1000.0) {
            let error = f64::from(exp_f32(x)) / f64::from(x).exp() - 1.0;
            assert!(error.abs() < 3.0 * f64::from(f32::EPSILON), "{x}: {error:e}");
        }
        for x in (-70_000..70_900).map(|step| f64::from(step) / 100.0) {
            let error = exp_f64(x) / x.exp() - 1.0;
            assert!(error.abs() < 3.0 * f64::EPSILON, "{x}: {error:e}");
        }
        assert_eq!([exp_f32(89.0), exp_f32(f32::INFINITY)], [f32::INFINITY; 2]);
        assert_eq!([exp_f64(710.0), exp_f64(f64::INFINITY)], [f64::INFINITY; 2]);
    }
}
