//! A problem on a device, in the terms of the cost model.

use super::{HopperShape, KernelConfig, Step};
use crate::lanes::{Four, lanes};
use crate::{Activation, Factor, Problem, Type};

/// About how much of the copies is still in Hopper's cache when they are read.
const CACHED_BYTES: f32 = 16e6;

/// A problem on a device, as the model sees it for kernels of the problem's very precision.
pub(crate) struct Workload<'a> {
    pub(super) problem: &'a Problem,
    pub(super) units: Four,
    /// Clusters of more than two leave some compute units of each group idle.
    pub(super) units_in_clusters: Four,
    /// Those whose size is not a power of two leave more.
    pub(super) units_in_odd_clusters: Four,
    /// m, n, k and batch.
    pub(super) size: [Four; 4],
    /// The bytes of A, of B, and of C and D.
    pub(super) bytes: [Four; 3],
    /// The bytes of one part's sums.
    pub(super) sums_bytes: Four,
    /// What a Hopper kernel that does not emulate copies first.
    pub(super) copies: Copies,
    /// The bytes that one that does copies.
    split_bytes: f32,
    /// Whether the epilogue has much more to do than to scale and round.
    pub(super) is_busy: bool,
    /// No fewer parts than the workspace holds the sums of.
    pub(super) most_parts: Four,
    /// The matrices for each compute unit.
    pub(super) batch_per_unit: Four,
}

const fn real(value: u64, most: u64) -> f32 {
    (if value < most { value } else { most }) as i64 as f32
}

pub(super) struct Copies {
    /// Their size, or enough to rule out such kernels if they refuse the problem.
    pub bytes: f32,
    /// Whether the lines that the kernel then loads of A, and of B, straddle those of the cache.
    pub straddles: [bool; 2],
    /// Whether they are shorter, so that TMA must fill them with zeros.
    pub short: [bool; 2],
}

impl Copies {
    #[inline(always)]
    const fn of(hopper: &KernelConfig, problem: &Problem) -> Self {
        let (mut bytes, mut straddles, mut short, mut side) = (0u64, [false; 2], [false; 2], 0);
        while side < 2 {
            if let Some(packed) = hopper.packed(problem, side) {
                bytes = bytes.saturating_add(packed.bytes);
            } else {
                let column_bytes = [problem.lda, problem.ldb][side].wrapping_mul(problem.input.bytes() as u64);
                straddles[side] = !column_bytes.is_multiple_of(HopperShape::LINE_BYTES as u64);
            }
            let along_k = hopper.loads_along_k(problem, side);
            let length = if along_k { problem.k } else { [problem.m, problem.n][side] };
            short[side] = length.saturating_mul(problem.input.bytes() as u64) < HopperShape::LINE_BYTES as u64;
            side += 1;
        }
        let hopeless = bytes > problem.workspace || hopper.serves(problem).is_err();
        Self { bytes: if hopeless { 1e30 } else { real(bytes, 1 << 62) }, straddles, short }
    }
}

impl<'a> Workload<'a> {
    /// What the copies add to the time of four kernels: at all, for each byte, and for each past [`CACHED_BYTES`].
    #[inline(always)]
    pub(super) const fn copying_ns(
        &self,
        emulates: Four,
        pack_ns: Four,
        [byte_ns, uncached_byte_ns]: [Four; 2],
    ) -> Four {
        if self.copies.bytes + self.split_bytes == 0.0 {
            return Four::ZERO;
        }
        let bytes = Four::ZERO.pick_below(emulates, Four::all(self.split_bytes), Four::all(self.copies.bytes));
        let uncached = bytes.minus(Four::all(CACHED_BYTES)).at_least(Four::ZERO);
        pack_ns.times(bytes.at_most(Four::ONE)).plus(bytes.times(byte_ns)).plus(uncached.times(uncached_byte_ns))
    }

    #[inline]
    pub const fn new(problem: &'a Problem, compute_units: u32) -> Self {
        let [m, n, k, batch] = lanes!(at => real([problem.m, problem.n, problem.k, problem.batch][at], 1 << 26));
        let (input, output) = (problem.input.bytes() as f32, problem.output.bytes() as f32);
        let passes = if problem.beta.is(Factor::Zero) { 1.0 } else { 2.0 };
        let units = if compute_units == 0 { 1 } else { compute_units };
        let hopper = KernelConfig::any_hopper(problem.input, problem.precision);
        let split_bytes = if hopper.emulates() { Copies::of(&hopper, problem).bytes } else { 0.0 };
        let hopper = if hopper.emulates() { KernelConfig { step: Step::F64, ..hopper } } else { hopper };
        let sums_bytes = m * n * batch * problem.input.accumulator().bytes() as f32;
        Self {
            problem,
            units: Four::all(units as f32),
            units_in_clusters: Four::all(HopperShape::usable_units(units, 4) as f32),
            units_in_odd_clusters: Four::all(HopperShape::usable_units(units, 3) as f32),
            size: lanes!(at => Four::all([m, n, k, batch][at])),
            bytes: [
                Four::all(m * k * batch * input),
                Four::all(n * k * batch * input),
                Four::all(m * n * batch * output * passes),
            ],
            sums_bytes: Four::all(sums_bytes),
            copies: Copies::of(&hopper, problem),
            split_bytes,
            is_busy: matches!(problem.activation, Activation::Gelu | Activation::Silu)
                || problem.scaled
                || problem.input.bytes() < 4 && problem.output.is(Type::F32),
            most_parts: Four::all(1.01 * real(problem.workspace, 1 << 62) / (sums_bytes + 1.0)),
            batch_per_unit: Four::all(batch / units as f32),
        }
    }
}
