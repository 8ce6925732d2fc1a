//! Matrix-vector products of 16-bit types in one pass, with no copy of an operand or of the sums. It takes AVX-512,
//! whose masks reach single elements of that size.

// As in the outer-product kernel.
#![allow(clippy::needless_range_loop)]

use std::arch::x86_64::*;
use std::ops::Range;

use half::{bf16, f16};
use pulp::bytemuck::cast;
use pulp::x86::V4;
use static_gemm_core::{Activation, Factor, Problem, Type};

use super::convert::{Narrow, QUAD};
use super::isa::Isa;
use super::simd::keep_as_written;
use super::source::Source;
use crate::call::Call;

const LANES: usize = 16;

/// What the tiles of `d = alpha A x + beta c` share. The elements of c and d are adjacent.
struct Shared {
    k: usize,
    /// The distance between the runs of A, and between the elements of x.
    lda: usize,
    step: usize,
    alpha: f32,
    /// Nothing if c is not read.
    beta: Option<f32>,
    /// Whether c and d hold `f32`, and not the input's type.
    is_wide: bool,
}

/// Takes the first elements of A, x, c and d, and the rows. They are valid as a [`Kernel`](super::product::Kernel)'s are.
type Kernel = unsafe fn(*mut u16, *mut u16, *mut u8, *mut u8, usize, &Shared);

/// Computes these matrices of a call if it is such a product, and says whether it was. It takes all of each D, or
/// else a `part` of its elements. Cuts at multiples of 64 do not change a bit of the result.
///
/// # Safety
/// Its k must be above 0, and its addresses the host's and fit for its problem.
#[inline(always)]
pub unsafe fn each(call: &Call, matrices: Range<usize>, part: Option<Range<usize>>) -> bool {
    let Problem { m, n, k, input, output, beta, activation, .. } = call.problem;
    let [by_columns, by_rows] = match input {
        Type::F16 => &OF_F16,
        Type::Bf16 => &OF_BF16,
        _ => return false,
    };
    let is_plain = call.bias.is_none() && call.scale_a.is_none() && call.scale_b.is_none();
    if m.min(n) != 1 || !is_plain || activation != Activation::None || V4::try_new().is_none() {
        return false;
    }
    let ([a, b, c, d], is_row) = (Source::matrices(call), n > 1);
    let [a, x, c, d] = if is_row { [b, a, c, d].map(|source| source.transposed_if(true)) } else { [a, b, c, d] };
    let (rows, adds, [down, across]) = (m.max(n) as usize, beta != Factor::Zero, a.steps);
    let (kernel, lda) = match () {
        () if d.steps[0] != 1 || adds && c.steps[0] != 1 => return false,
        () if across == 1 && x.steps[0] == 1 && (down != 1 || rows == 1) => (by_rows, down),
        () if down == 1 || rows == 1 => (by_columns, across),
        () => return false,
    };
    let (alpha, beta) = (call.alpha.get(), adds.then(|| call.beta.get()));
    let shared = Shared { k: k as usize, lda, step: x.steps[0], alpha, beta, is_wide: output == Type::F32 };
    let Range { start: top, end } = part.unwrap_or(0..rows);
    for at in matrices {
        // SAFETY: the caller's promises, the processor has AVX-512, and the kernel is for this order of A.
        unsafe {
            let (a, c, d) = (a.from(at, top, 0).first, c.from(at, top, 0).first, d.from(at, top, 0).first);
            kernel(a, x.first(at), c, d, end - top, &shared);
        }
    }
    true
}

// Statics keep the kernels from being compiled again in each crate that `each` is inlined into.
static OF_F16: [Kernel; 2] = [by_columns::<f16>, by_rows::<f16>];
static OF_BF16: [Kernel; 2] = [by_columns::<bf16>, by_rows::<bf16>];

#[inline(always)]
fn mask(count: usize) -> u16 {
    ((1u32 << count) - 1) as u16
}

/// # Safety
/// Here and below, the processor must have AVX-512.
#[inline(always)]
unsafe fn widen<E: Narrow<f32>>(bits: __m256i) -> __m512 {
    // SAFETY: the caller's promise.
    unsafe {
        match E::TYPE {
            Type::F16 => _mm512_cvtph_ps(bits),
            _ => _mm512_castsi512_ps(_mm512_slli_epi32::<16>(_mm512_cvtepu16_epi32(bits))),
        }
    }
}

/// Widens `count` elements, which must be readable, and fills the other lanes with zeros.
#[inline(always)]
unsafe fn load<E: Narrow<f32>>(from: *const u16, count: usize) -> __m512 {
    // SAFETY: the caller's promises.
    unsafe { widen::<E>(_mm256_maskz_loadu_epi16(mask(count), from.cast())) }
}

/// Turns the first `count` sums into the elements of d from `row` on, which must exist.
#[inline(always)]
unsafe fn finish<E: Narrow<f32>>(sums: __m512, [c, d]: [*mut u8; 2], row: usize, count: usize, shared: &Shared) {
    // SAFETY: the caller's promises, and AVX-512 comes with F16C.
    unsafe {
        let mut values = _mm512_mul_ps(sums, _mm512_set1_ps(shared.alpha));
        if let Some(beta) = shared.beta {
            let of_c = match shared.is_wide {
                true => _mm512_maskz_loadu_ps(mask(count), c.cast::<f32>().add(row)),
                false => load::<E>(c.cast::<u16>().add(row), count),
            };
            values = _mm512_add_ps(values, _mm512_mul_ps(of_c, _mm512_set1_ps(beta)));
        }
        if shared.is_wide {
            return _mm512_mask_storeu_ps(d.cast::<f32>().add(row), mask(count), values);
        }
        let [low, high]: [[[f32; QUAD]; 2]; 2] = cast(values);
        let narrow = [E::narrow_quads::<true>(low), E::narrow_quads::<true>(high)];
        _mm256_mask_storeu_epi16(d.cast::<i16>().add(row), mask(count), std::mem::transmute_copy(&narrow));
    }
}

/// The `V` vectors from `row` on, of which the last has `last` elements. So many sets of sums take `TURNS` along k.
#[inline(always)]
unsafe fn column_tile<E: Narrow<f32>, const V: usize, const TURNS: usize>(
    [a, mut x]: [*mut u16; 2],
    outputs: [*mut u8; 2],
    [row, last]: [usize; 2],
    shared: &Shared,
) {
    let count = |v| if v == V - 1 { last } else { LANES };
    // SAFETY: the caller's promise that these rows exist, and each has k elements, as x has.
    unsafe {
        let (mut sums, mut a, mut left) = ([[_mm512_setzero_ps(); V]; TURNS], a.add(row), shared.k);
        'all: loop {
            for turn in 0..TURNS {
                let of_x = widen::<E>(_mm256_set1_epi16(x.read() as i16));
                for v in 0..V {
                    sums[turn][v] = _mm512_fmadd_ps(load::<E>(a.add(v * LANES), count(v)), of_x, sums[turn][v]);
                }
                (a, x, left) = (a.wrapping_add(shared.lda), x.wrapping_add(shared.step), left - 1);
                if left == 0 {
                    break 'all;
                }
            }
            keep_as_written();
        }
        for v in 0..V {
            for turn in 1..TURNS {
                sums[0][v] = _mm512_add_ps(sums[0][v], sums[turn][v]);
            }
            finish::<E>(sums[0][v], outputs, row + v * LANES, count(v), shared);
        }
    }
}

/// The [`Kernel`] for an A whose runs are its columns.
#[target_feature(enable = "bmi2,avx512f,avx512bw,avx512dq,avx512vl")]
unsafe fn by_columns<E: Narrow<f32>>(a: *mut u16, x: *mut u16, c: *mut u8, d: *mut u8, rows: usize, shared: &Shared) {
    let mut row = 0;
    while row < rows {
        let height = (rows - row).min(4 * LANES);
        let place = [row, (height - 1) % LANES + 1];
        // SAFETY: the caller's promises, and the tiles add up to the rows.
        unsafe {
            match height.div_ceil(LANES) {
                1 => column_tile::<E, 1, 4>([a, x], [c, d], place, shared),
                2 => column_tile::<E, 2, 2>([a, x], [c, d], place, shared),
                3 => column_tile::<E, 3, 1>([a, x], [c, d], place, shared),
                _ => column_tile::<E, 4, 1>([a, x], [c, d], place, shared),
            }
        }
        row += height;
    }
}

/// The inner products of `R` rows from `row` on, with so many sets of sums taking `TURNS` along k.
#[inline(always)]
unsafe fn row_tile<E: Narrow<f32>, const R: usize, const TURNS: usize>(
    [a, x]: [*mut u16; 2],
    outputs: [*mut u8; 2],
    row: usize,
    shared: &Shared,
) {
    // SAFETY: the caller's promise that these rows exist, and each has k adjacent elements, as x has.
    unsafe {
        let (mut sums, a, mut at) = ([[_mm512_setzero_ps(); QUAD]; TURNS], a.add(row * shared.lda), 0);
        macro_rules! step {
            ($turn:expr, $count:expr) => {
                let of_x = load::<E>(x.add(at), $count);
                for i in 0..R {
                    let of_a = load::<E>(a.add(i * shared.lda + at), $count);
                    sums[$turn][i] = _mm512_fmadd_ps(of_a, of_x, sums[$turn][i]);
                }
                at += LANES;
                keep_as_written();
            };
        }
        if shared.k >= TURNS * LANES {
            while at + TURNS * LANES <= shared.k {
                for turn in 0..TURNS {
                    step!(turn, LANES);
                }
            }
            for turn in 1..TURNS {
                for i in 0..R {
                    sums[0][i] = _mm512_add_ps(sums[0][i], sums[turn][i]);
                }
            }
        }
        while at < shared.k {
            step!(0, (shared.k - at).min(LANES));
        }
        let totals = V4::new_unchecked().sum_each_f32s(cast(sums[0]));
        finish::<E>(_mm512_zextps128_ps512(cast(totals)), outputs, row, R, shared);
    }
}

/// The [`Kernel`] for an A whose runs are its rows, and an x whose elements are adjacent.
#[target_feature(enable = "bmi2,avx512f,avx512bw,avx512dq,avx512vl")]
unsafe fn by_rows<E: Narrow<f32>>(a: *mut u16, x: *mut u16, c: *mut u8, d: *mut u8, rows: usize, shared: &Shared) {
    // SAFETY: the caller's promises, and the tiles add up to the rows.
    unsafe {
        for tile in 0..rows / QUAD {
            row_tile::<E, QUAD, 1>([a, x], [c, d], tile * QUAD, shared);
        }
        match rows % QUAD {
            0 => {}
            1 => row_tile::<E, 1, 4>([a, x], [c, d], rows - 1, shared),
            2 => row_tile::<E, 2, 2>([a, x], [c, d], rows - 2, shared),
            _ => row_tile::<E, 3, 1>([a, x], [c, d], rows - 3, shared),
        }
    }
}
