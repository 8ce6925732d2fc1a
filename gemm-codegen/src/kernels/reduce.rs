//! Finishes a split k: adds the parts of each element in a fixed order, then applies the epilogue.

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::Block;

use super::Args;
use super::epilogue::{Epilogue, Runs};
use super::tile::{Neighbours, Tile, matrix};
use crate::builder::{Builder, Space};
use crate::bytes::Bytes;
use crate::number::{Sums, decode, encode};

/// The loads that a thread has in flight.
const DEPTH: u32 = 8;

/// A unit of work is an element of D, and `k` is the number of parts.
pub fn kernel(k: &Builder, config: &KernelConfig) {
    let args: Args = k.arguments();
    let (ty, size) = (config.input, config.input.bytes());
    let parts = args.k.narrow();
    let teamed = parts.at_least(Block::REDUCE_TEAM_FROM);
    let team = teamed.pick(k.u32(Block::REDUCE_TEAM), 1);
    let teams = Block::HELPER_THREADS / Block::REDUCE_TEAM;
    let (member, slot) = (teamed.pick(k.thread() / teams, 0), teamed.pick(k.thread() % teams, k.thread()));
    let unit = args.order.first_unit + k.block() * teamed.pick(k.u32(teams), Block::HELPER_THREADS) + slot;
    let tile = Tile::of(&args, config, unit.min(args.order.units - 1), Neighbours::SharePart, [k.u32(0); 2]);
    k.follow_previous_kernel();

    let first =
        matrix(&args.a, tile.batch, k.bool(false)) + tile.origin[1] * args.a.column_bytes + tile.origin[0] * size;
    let sum = Sums::zeros(k, ty, 1);
    let add = |terms: Bytes| sum.set(&[decode(ty, &terms).into_iter().fold(sum.get()[0], |sum, term| sum.plus(term))]);
    k.count(member, parts, team * DEPTH, |start| {
        let load = |i: u32| {
            let part = start + team * i;
            let at = first + part.min(parts - 1).wide() * args.part_bytes;
            Bytes::load(Space::Global, at, size, size).keep_if(part.below(parts))
        };
        add((0..DEPTH).map(load).collect());
    });
    // PoCL lets every work-item take the first one's branches after a barrier that is itself in a branch.
    let meets = if k.is_opencl() { k.bool(true) } else { teamed };
    k.when(meets, || {
        encode(ty, &sum.get()).store(Space::Shared, k.thread() * size);
        k.barrier();
        let load = |member: u32| Bytes::load(Space::Shared, (slot + member * teams) * size, size, size);
        let leads = if k.is_opencl() { teamed & member.equals(0) } else { member.equals(0) };
        k.when(leads, || add((1..Block::REDUCE_TEAM).map(load).collect()));
    });
    k.when(member.equals(0) & unit.below(args.order.units), || {
        let tile = Tile { part: k.u32(0), ..tile };
        Epilogue::new(&args, config, tile).finish(Runs { starts: vec![[k.u32(0); 2]], values: sum.get() });
    });
}
