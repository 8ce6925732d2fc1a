//! Copies operands into the form that TMA can load: realigned or, for f32, split into three planes of bf16.

use static_gemm_core::kernel::Block;
use static_gemm_core::kernel::args::{PackArgs, PackJob, flag};
use static_gemm_core::{KernelConfig, Type};

use super::tile::{divide, matrix};
use crate::builder::{Builder, Scalar, Space, Val};
use crate::bytes::Bytes;
use crate::isa::nvidia;
use crate::number::{Number, decode, encode, parts};

/// Emulation serves zero and magnitudes between 2^-LIMIT and 2^LIMIT. Within that range no part and no product of
/// parts that matters overflows or underflows.
const EXPONENT_LIMIT: u32 = 50;

/// A thread's share of one stored column.
struct Piece<'k> {
    /// The column's first byte in the original.
    source: Val<'k>,
    /// The first byte of the matrix's copy.
    copy: Val<'k>,
    column: Val<'k>,
    index: Val<'k>,
}

pub fn kernel(k: &Builder, config: &KernelConfig) {
    let args: PackArgs<Val> = k.arguments();
    k.follow_previous_kernel();
    let (splits, doubted) = (config.input != Type::I8, k.var(k.bool(false)));
    let threads = Block::HELPER_THREADS;
    for (side, job) in [args.a, args.b].iter().enumerate() {
        k.count(k.block() * threads + k.thread(), job.pieces, args.blocks * threads, |piece| {
            let (rest, index) = divide(piece, &job.column_pieces);
            let (batch, column) = divide(rest, &job.padded_columns);
            let [source, copy] = [&job.from, &job.to].map(|matrices| matrix(matrices, batch, k.bool(false)));
            let piece = Piece { source: source + column.wide() * job.from.column_bytes, copy, column, index };
            if splits {
                doubted.set(doubted.get() | split(config.input, args.flags, side, job, &piece));
            } else {
                realign(job, &piece);
            }
        });
    }
    if splits {
        let doubted = nvidia::any_in_block(doubted.get()).narrow();
        k.when(k.thread().equals(0), || k.store(Space::Global, args.doubts + (k.block() + 1) * 4, doubted, 4));
    }
}

/// Copies 16 bytes.
fn realign<'k>(job: &PackJob<Val<'k>>, piece: &Piece<'k>) {
    let (k, offset) = (piece.index.k, piece.index.wide() * 16);
    let (from, left) = (piece.source + offset, (job.length_bytes - offset).min(20).narrow());
    // Five aligned words cover the piece. At the ends of a column they could reach outside the matrix.
    let shifted = || {
        let skew = from.wide().narrow() % 4;
        let words: Vec<_> = (0..5).map(|i: u32| k.load(Space::Global, from - skew + i * 4, Scalar::U32, 4)).collect();
        words.windows(2).map(|pair| nvidia::funnel_right(pair[0], pair[1], skew * 8)).collect()
    };
    let words =
        k.choose(piece.index.above(0) & left.equals(20), shifted, || Bytes::load_some(from, 1, 16, left).words());
    Bytes::from_words(&words).store(Space::Global, piece.copy + piece.column.wide() * job.to.column_bytes + offset);
}

/// Splits eight elements, and says whether any is beyond emulation.
///
/// A complex product is done as a real one. Along m and k, eight real parts alternate with eight imaginary ones, and
/// each element of A becomes the block `[[re, -im], [im, re]]`.
fn split<'k>(ty: Type, flags: Val<'k>, side: usize, job: &PackJob<Val<'k>>, piece: &Piece<'k>) -> Val<'k> {
    let (k, piece_bytes) = (flags.k, 8 * ty.bytes());
    let offset = piece.index.wide() * piece_bytes;
    let from = piece.source + offset;
    let live =
        piece.column.below(job.columns).pick((job.length_bytes - offset).min(piece_bytes).narrow() / ty.bytes(), 0);
    let words = k.first_of(&[flags.has(flag::ALIGNED << side) & live.equals(8), live.above(0)], |arm| match arm {
        0 => Bytes::load(Space::Global, from, piece_bytes, 16).words(),
        1 => Bytes::load_some(from, ty.bytes(), 8, live).words(),
        _ => Bytes::zeros(k, piece_bytes).words(),
    });
    let conjugated = flags.has(flag::CONJUGATED << side);
    let numbers: Vec<_> = decode(ty, &Bytes::from_words(&words)).iter().map(|x| x.conjugate_if(conjugated)).collect();

    let store = |planes: &[Bytes<'k>], line: Val<'k>, at: Val<'k>| {
        let to = piece.copy + line.wide() * job.to.column_bytes + at.wide() * 16;
        planes.iter().zip(0..).for_each(|(plane, i)| plane.store(Space::Global, to + job.plane_bytes * i));
    };
    let re = planes(numbers.iter().map(|x| x.re).collect());
    if ty.is_complex() {
        let im = planes(numbers.iter().filter_map(|x| x.im).collect());
        let transposed = flags.has(flag::TRANSPOSED << side);
        let (line, at) = (piece.column / 8 * 16 + piece.column % 8, piece.index * 2);
        if side == 0 {
            let negated_if = |condition: Val<'k>| -> Vec<_> {
                let signs = condition.pick(k.u32(0x8000_8000), 0);
                im.iter()
                    .map(|plane| Bytes::from_words(&plane.words().iter().map(|&w| w ^ signs).collect::<Vec<_>>()))
                    .collect()
            };
            store(&re, line, at);
            store(&negated_if(transposed), line, at + 1);
            store(&negated_if(!transposed), line + 8, at);
            store(&re, line + 8, at + 1);
        } else {
            store(&re, transposed.pick(line, piece.column), transposed.pick(piece.index, at));
            store(&im, transposed.pick(line + 8, piece.column), transposed.pick(piece.index, at + 1));
        }
    } else {
        store(&re, piece.column, piece.index);
    }

    let beyond = |part: &Val<'k>| {
        let magnitude = part.bits_as(Scalar::U32) & 0x7fff_ffff;
        magnitude.differs(0) & (magnitude - ((127 - EXPONENT_LIMIT) << 23)).above((2 * EXPONENT_LIMIT) << 23)
    };
    parts(&numbers).iter().map(beyond).fold(k.bool(false), |any, this| any | this)
}

/// Three lists of bf16, largest first, whose sums are exactly these values.
fn planes(mut values: Vec<Val>) -> Vec<Bytes> {
    let next_plane = |_| {
        let plane = encode(Type::Bf16, &values.iter().copied().map(Number::from).collect::<Vec<_>>());
        values.iter_mut().zip(decode(Type::Bf16, &plane)).for_each(|(value, taken)| *value = *value - taken.re);
        plane
    };
    (0..3).map(next_plane).collect()
}
