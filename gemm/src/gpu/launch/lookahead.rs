//! What a streamed kernel asks Hopper's cache for ahead of time: the operands that its blocks go through from end to end.

use static_gemm_core::Problem;
use static_gemm_core::kernel::Block;
use static_gemm_core::kernel::args::{GemmArgs, Lookahead, Sweep, flag};

/// Enough to keep memory busy, and little enough to stay in the cache.
const AHEAD_BYTES: u64 = 3 << 20;
/// A slice that is shorter than a line of the cache is not worth an instruction, and a long one would hold up its block.
const SLICE_BYTES: std::ops::RangeInclusive<u64> = 128..=1 << 16;

pub(super) fn plan(problem: &Problem, arguments: &GemmArgs) -> Lookahead {
    let blocks = arguments.order.units.div_ceil(Block::PLAIN_THREADS.into());
    let has = |bit: u32| arguments.flags & u64::from(bit) != 0;
    let tall = problem.m >= problem.n;
    // `advances` says whether the blocks go down the operand's stored columns, or across them, or share all of it.
    let sweep = |[rows, columns]: [u64; 2], ld: u64, stride: u64, size: u32, advances: Option<bool>| {
        let (length, columns) = match advances {
            _ if problem.batch > 1 && stride <= 2 * rows * columns => (stride * (problem.batch - 1), 1),
            _ if problem.batch > 1 => return None,
            Some(true) if columns <= Block::PLAIN_THREADS.into() => (rows, columns),
            Some(false) if ld <= 2 * rows => (ld * (columns - 1), 1),
            _ => return None,
        };
        let bytes = (length * u64::from(size)).saturating_sub(16) / 16 * 16;
        let scaled_slice = (bytes << Sweep::FRACTION_BITS) / blocks;
        SLICE_BYTES.contains(&(scaled_slice >> Sweep::FRACTION_BITS)).then_some(Sweep { bytes, scaled_slice, columns })
    };
    if problem.k == 0 || arguments.order.splits.value > 1 || has(0b1111 * flag::INDIRECT) {
        return Lookahead::default();
    }
    let (input, output) = (problem.input.bytes(), problem.output.bytes());
    let a = sweep(problem.stored_a(), problem.lda, problem.stride_a, input, tall.then_some(!problem.along_k(0)));
    let b = sweep(problem.stored_b(), problem.ldb, problem.stride_b, input, (!tall).then_some(!problem.along_k(1)));
    let c = || sweep([problem.m, problem.n], problem.ldc, problem.stride_c, output, Some(tall));
    let [a, b, c] = [a, b, has(flag::READ_C).then(c).flatten()].map(Option::unwrap_or_default);
    let block_bytes =
        [a, b, c].iter().map(|sweep| sweep.scaled_slice * sweep.columns).sum::<u64>() >> Sweep::FRACTION_BITS;
    Lookahead { a, b, c, blocks: AHEAD_BYTES.checked_div(block_bytes).unwrap_or(0) }
}
