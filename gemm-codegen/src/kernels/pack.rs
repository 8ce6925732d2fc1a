//! Copies operands into the form that TMA can load: realigned, transposed or, for f32, split into planes of bf16.

use static_gemm_core::kernel::args::{PackArgs, PackJob, flag};
use static_gemm_core::kernel::{Block, Layout, Step};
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
    let transposes = config.layout == Layout::Tn;
    let (splits, doubted) = (config.input != Type::I8 && !transposes, k.var(k.bool(false)));
    let threads = Block::HELPER_THREADS;
    for (side, job) in [args.a, args.b].iter().enumerate() {
        k.count(k.block() * threads + k.thread(), job.pieces, args.blocks * threads, |piece| {
            let (rest, index) = divide(piece, &job.column_pieces);
            let (batch, column) = divide(rest, &job.padded_columns);
            let [source, copy] = [&job.from, &job.to].map(|matrices| matrix(matrices, batch, k.bool(false)));
            let piece = Piece { source: source + column.wide() * job.from.column_bytes, copy, column, index };
            if splits {
                doubted.set(doubted.get() | split(config, args.flags, side, job, &piece));
            } else if transposes {
                let along_k = args.flags.has(flag::TRANSPOSED << side).equals(k.bool(side == 0));
                k.either(along_k, || realign(job, &piece), || transpose(config.input.bytes(), job, source, &piece));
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

/// Moves one word of each of 32 bytes' worth of columns. Here a piece's column is a group of four such sets, and a warp
/// takes eight words of all four, so that it reads whole sectors and writes whole lines.
fn transpose<'k>(size: u32, job: &PackJob<Val<'k>>, source: Val<'k>, piece: &Piece<'k>) {
    let (k, columns) = (source.k, 32 / size);
    let offset = (piece.index / 32 * 8 + piece.index % 8).wide() * 4;
    let first_column = (piece.column * 4 + piece.index / 8 % 4) * columns;
    k.when(offset.below(job.length_bytes), || {
        let live = (job.length_bytes - offset).min(4).narrow() / size;
        // TMA reads nothing past k, so the last column may stand in for those after it.
        let addresses: Vec<_> = (0..columns)
            .map(|i| source + (first_column + i).min(job.columns - 1).wide() * job.from.column_bytes + offset)
            .collect();
        let is_whole = live.equals(4 / size) & ((source.wide() | job.from.column_bytes) % 4).equals(0);
        let words = k.choose(
            if size == 4 { k.bool(true) } else { is_whole },
            || addresses.iter().map(|&at| k.load(Space::Global, at, Scalar::U32, 4)).collect(),
            || addresses.iter().flat_map(|&at| Bytes::load_some(at, size, 4 / size, live).words()).collect(),
        );
        for row in 0..4 / size {
            let line: Bytes = Bytes::from_words(&words).chunks(4).map(|word| word.slice(row * size, size)).collect();
            let to = piece.copy + (offset / size + row) * job.to.column_bytes + first_column.wide() * size;
            k.when(live.above(row), || line.store(Space::Global, to));
        }
    });
}

/// Splits eight elements, and says whether any is beyond emulation.
///
/// A complex product is done as a real one. Along m and k, eight real parts alternate with eight imaginary ones, and
/// each element of A becomes the block `[[re, -im], [im, re]]`.
fn split<'k>(config: &KernelConfig, flags: Val<'k>, side: usize, job: &PackJob<Val<'k>>, piece: &Piece<'k>) -> Val<'k> {
    let (ty, count) = (config.input, if config.step == Step::Bf16x3 { 2 } else { 3 });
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
    let re = planes(count, numbers.iter().map(|x| x.re).collect());
    if ty.is_complex() {
        let im = planes(count, numbers.iter().filter_map(|x| x.im).collect());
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

/// Lists of bf16, largest first. The sums of three are exactly these values.
fn planes(count: u32, mut values: Vec<Val>) -> Vec<Bytes> {
    let next_plane = |_| {
        let plane = encode(Type::Bf16, &values.iter().copied().map(Number::from).collect::<Vec<_>>());
        values.iter_mut().zip(decode(Type::Bf16, &plane)).for_each(|(value, taken)| *value = *value - taken.re);
        plane
    };
    (0..count).map(next_plane).collect()
}
