//! Moves tiles of one operand from memory to registers, and from there to shared memory.

use static_gemm_core::kernel::{Atom, TiledShape};
use static_gemm_core::{KernelConfig, Type};

use super::swizzle::{RUN, Swizzle};
use crate::builder::{Space, Val, Var};
use crate::bytes::Bytes;
use crate::kernels::tile::Input;
use crate::number::{decode, encode};

/// Which vectors of a tile one thread loads, for one direction of the stored columns.
#[derive(Clone, Copy)]
struct Share<'k> {
    /// Where its vectors start within their stored columns.
    along: Val<'k>,
    /// The stored column of the first.
    across: Val<'k>,
    /// The columns from each to the next.
    pitch: u32,
}

pub struct Stager<'k> {
    input: Input<'k>,
    ty: Type,
    atom: Atom,
    line_bytes: u32,
    pub swizzle: Swizzle,
    /// The tile's rows and its k.
    size: [u32; 2],
    /// The elements in a vector, and the vectors of a thread.
    width: u32,
    count: u32,
    /// If the stored columns run along k, and if they do not.
    shares: [Share<'k>; 2],
    /// `along` and `across` of whichever share applies.
    place: [Val<'k>; 2],
    next: Var<'k>,
    /// The columns from `next` to the last that may be read. With it, rows outside the matrix are read from inside,
    /// which spoils only sums that are dropped, and so a tile on the edge needs no guards until k runs out.
    reach: Option<Val<'k>>,
    /// The words of each vector.
    held: Vec<Var<'k>>,
}

impl<'k> Stager<'k> {
    pub fn new(config: &KernelConfig, shape: &TiledShape, side: usize, input: Input<'k>) -> Self {
        let (k, ty) = (input.start.k, config.input);
        let (rows, depth, thread) = (u32::from(config.tile[side]), u32::from(config.tile[2]), k.thread());
        let elements = rows * depth / shape.threads;
        let width = config.widest_load().min(elements).min(rows).min(depth);
        let count = elements / width;

        let vectors = depth / width;
        let along_k =
            Share { along: thread % vectors * width, across: thread / vectors, pitch: shape.threads / vectors };
        // Here a thread takes neighbouring columns, so that it can fill cells. Where cells hold several elements,
        // nearby threads do too, which spreads their stores over the banks. A swizzle spreads those of `together`
        // threads that share a column, and so lets them read one cache line.
        let vectors = rows / width;
        let (together, groups) = match shape.atom.cell {
            cell if shape.atom.is_swizzled() => (vectors.min(RUN), cell.div_ceil(count)),
            1 => (1, 1),
            _ => (1, (depth / count).min(8)),
        };
        let group = thread / together % groups + thread / (groups * vectors) * groups;
        let vector = thread % together + thread / (together * groups) % (vectors / together) * together;
        let along_rows = Share { along: vector * width, across: group * count, pitch: 1 };

        let (last_row, outside) = (input.rows - 1, along_rows.along.at_least(input.rows));
        // Clamping takes an address for each vector, and NVIDIA's largest tiles have no registers to spare.
        let clamps = !k.is_nvidia() || count < 8;
        let (along, across) = if clamps {
            (outside.pick(k.u32(0), along_rows.along), along_k.across.min(last_row))
        } else {
            (along_rows.along, along_k.across)
        };
        let reach = clamps.then(|| input.along_k.pick(last_row - across, u32::MAX));
        let (along, across) = (input.along_k.pick(along_k.along, along), input.along_k.pick(across, along_rows.across));
        let next = k.var(input.start + across.wide() * input.column_bytes + along * ty.bytes());
        let held = (0..count * (width * ty.bytes()).div_ceil(4)).map(|_| k.var(k.u32(0))).collect();
        let (atom, line_bytes) = (shape.atom, shape.line_bytes[side]);
        Self {
            input,
            ty,
            atom,
            line_bytes,
            swizzle: Swizzle::new(shape, side, width),
            size: [rows, depth],
            width,
            count,
            shares: [along_k, along_rows],
            place: [along, across],
            next,
            reach,
            held,
        }
    }

    pub fn registers(&self) -> u32 {
        self.held.len() as u32
    }

    /// Whether the next tile can be loaded with no guards, when this much of k is left.
    pub fn is_plain(&self, k_left: Val<'k>) -> Val<'k> {
        let (input, [rows, depth]) = (&self.input, self.size);
        let inside = match self.reach {
            // A vector may run past its column's end while enough columns follow.
            Some(_) => input.along_k | (input.rows % self.width).equals(0) | k_left.at_least(depth + self.width),
            None => input.rows.equals(rows),
        };
        input.aligned & inside & k_left.at_least(depth)
    }

    /// Starts loading the next tile. With a `guard`, only that much of k is read, and the rest is zero.
    pub fn fetch(&self, guard: Option<Val<'k>>) {
        let (input, k) = (&self.input, self.input.start.k);
        let pitch = input.along_k.pick(k.u32(self.shares[0].pitch), self.shares[1].pitch);
        let vector_bytes = self.width * self.ty.bytes();
        let column = |i: u32| match self.reach {
            Some(reach) => reach.min(pitch * i),
            None => pitch * i,
        };
        let address = |i: u32| self.next.get() + column(i).wide() * input.column_bytes;
        let load = |i: u32| Bytes::load(Space::Global, address(i), vector_bytes, input.align).words();
        let guarded = |depth: Val<'k>| {
            let [along, across] = self.place.map(Val::anew);
            let live = input.along_k.pick(depth, input.rows).saturating_sub(along);
            let columns = input.along_k.pick(input.rows, depth).saturating_sub(across);
            let load_guarded = |i: u32| {
                let live = (pitch * i).below(columns).pick(live, 0);
                let partly = if self.width > 1 { live.above(0) } else { k.bool(false) };
                let wholly = if self.width > 1 { input.aligned & live.at_least(self.width) } else { live.above(0) };
                k.first_of(&[wholly, partly], |arm| match arm {
                    0 => load(i),
                    1 => Bytes::load_some(address(i), self.ty.bytes(), self.width, live).words(),
                    _ => Bytes::zeros(k, vector_bytes).words(),
                })
            };
            (0..self.count).flat_map(load_guarded).collect()
        };
        let words: Vec<_> = guard.map_or_else(|| (0..self.count).flat_map(load).collect(), guarded);
        self.held.iter().zip(words).for_each(|(held, word)| held.set(word));
    }

    /// Moves on to the tile after.
    pub fn advance(&self) {
        self.next.set(self.next.get() + self.input.k_bytes * self.size[1]);
    }

    /// Writes the fetched tile to shared memory at `tile`, in the form that the multiply step reads.
    pub fn stash(&self, tile: Val<'k>) {
        let (cell, cell_bytes, operand_bytes) = (self.atom.cell, self.atom.cell_bytes(), self.atom.operand.bytes());
        let widen = |words: &[Var<'k>]| {
            let words: Vec<_> = words.iter().map(|word| word.get()).collect();
            self.widened(Bytes::from_words(&words).slice(0, self.width * self.ty.bytes()))
        };
        let vectors: Vec<_> = self.held.chunks(self.held.len() / self.count as usize).map(widen).collect();
        tile.k.first_of(&[self.input.along_k], |direction| {
            let share = self.shares[direction];
            let (row, depth) = if direction == 0 { (share.across, share.along) } else { (share.along, share.across) };
            let first = depth / cell * self.line_bytes + row * cell_bytes + depth % cell * operand_bytes;
            let mut placed = Vec::new();
            for (vector, across) in vectors.iter().zip((0..).step_by(share.pitch as usize)) {
                for (element, along) in vector.chunks(operand_bytes).zip(0..) {
                    let (row, depth): (u32, u32) = if direction == 0 { (across, along) } else { (along, across) };
                    placed.push((
                        depth / cell * self.line_bytes + row * cell_bytes + depth % cell * operand_bytes,
                        element,
                    ));
                }
            }
            scatter(self.swizzle.addresses(tile, first), placed);
            Vec::new()
        });
    }

    fn widened(&self, elements: Bytes<'k>) -> Bytes<'k> {
        if self.ty == self.atom.operand && !self.ty.is_complex() {
            return elements;
        }
        let numbers: Vec<_> =
            decode(self.ty, &elements).iter().map(|x| x.conjugate_if(self.input.conjugated)).collect();
        encode(self.atom.operand, &numbers)
    }
}

/// Stores pieces at the addresses of their offsets in shared memory, joining neighbours into wide stores.
/// Each run of neighbours must be a power of two long, and aligned to that or to 16 bytes.
pub fn scatter<'k>(address: impl Fn(u32) -> Val<'k>, mut placed: Vec<(u32, Bytes<'k>)>) {
    placed.sort_by_key(|(offset, _)| *offset);
    for run in placed.chunk_by(|(offset, piece), (next, _)| offset + piece.len() == *next) {
        let joined: Bytes = run.iter().map(|(_, piece)| piece.clone()).collect();
        joined.chunks(16).zip((run[0].0..).step_by(16)).for_each(|(piece, at)| piece.store(Space::Shared, address(at)));
    }
}
