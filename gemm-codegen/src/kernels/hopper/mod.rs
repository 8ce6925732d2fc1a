//! Hopper's kernel. Blocks stay resident and take one tile after another. In each, one thread keeps TMA filling a
//! ring of stages while warpgroups multiply with `wgmma`, so the next tile loads while this one is stored.

mod doubles;
mod load;
mod multiply;
mod ring;
mod store;

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::HopperShape;

use self::ring::Ring;
use self::store::Writer;
use super::Args;

use super::tile::{Neighbours, Tile};
use crate::builder::{Builder, Scalar, Space, Val};
use crate::isa::hopper::{self as isa, TensorMap};
use crate::isa::nvidia;

const WARPGROUP: u32 = 128;

/// What both roles know.
struct Block<'a, 'k> {
    k: &'k Builder,
    config: &'a KernelConfig,
    shape: &'a HopperShape,
    args: Args<'k>,
    /// Of A, B and D.
    maps: [TensorMap<'k>; 3],
    /// The block's place along m and n in its cluster.
    in_cluster: [Val<'k>; 2],
    warpgroup: Val<'k>,
}

pub fn kernel(k: &Builder, config: &KernelConfig, shape: &HopperShape) {
    let maps = [(); 3].map(|()| TensorMap(k.tensor_map()));
    let [cluster_m, cluster_n] = config.cluster.map(u32::from);
    let in_cluster = [k.block() % cluster_m, k.block() / cluster_m % cluster_n];
    let warp = isa::uniform(k.thread() / 32);
    let warpgroup = if shape.consumers == 1 { k.u32(0) } else { warp / 4 };
    let block = Block { k, config, shape, args: k.arguments(), maps, in_cluster, warpgroup };
    let multicasts = config.cluster_size() > 1;
    if shape.consumers == 1 {
        k.keep_resident((k.chip.shared_bytes / shape.shared_bytes).min(2));
    }

    let as_loader = |work: &dyn Fn()| k.when(warp.equals(4 * shape.consumers), || k.when(isa::elected(k), work));
    as_loader(&|| maps[..2].iter().for_each(|map| map.prefetch()));
    Ring::init(&block, warp);
    if multicasts {
        isa::cluster_barrier(k)
    } else {
        k.barrier()
    }
    k.follow_previous_kernel();
    if config.emulates() {
        block.exit_if_doubted();
    }

    let share_registers = |more, registers| (shape.consumers == 2).then(|| isa::set_registers(k, more, registers));
    k.either(
        (warp / 4).equals(shape.consumers),
        || {
            share_registers(false, 40);
            let ring = Ring::new(&block);
            as_loader(&|| block.for_each_tile(|tile| load::tile(&block, &ring, &tile)));
        },
        || {
            share_registers(true, 232);
            let (ring, writer) = (Ring::new(&block), Writer::new(&block));
            block.for_each_tile(|tile| writer.write(tile, &multiply::tile(&block, &ring, &tile)));
            writer.finish();
            // The other blocks still signal this one's barriers.
            if multicasts {
                isa::cluster_barrier(k);
            }
        },
    );
}

impl<'k> Block<'_, 'k> {
    fn for_each_tile(&self, body: impl FnOnce(Tile<'k>)) {
        let (k, cluster) = (self.k, self.config.cluster_size());
        k.count(k.block() / cluster, self.args.order.units, nvidia::blocks(k) / cluster, |unit| {
            body(Tile::of(&self.args, self.config, unit, Neighbours::ShareTile, self.in_cluster));
        });
    }

    /// The stages that a tile takes.
    fn steps(&self, tile: &Tile<'k>) -> Val<'k> {
        let step_k = u32::from(self.config.tile[2]);
        (tile.k_len.narrow() + (step_k - 1)) / step_k
    }

    /// Leaves the product to the exact kernel if packing met a value that emulation cannot serve.
    fn exit_if_doubted(&self) {
        let (k, args) = (self.k, &self.args);
        let word = |i: u32| {
            let index = (k.thread() + i * self.shape.threads + 1).min(args.doubt_count);
            k.load(Space::Global, args.doubts + index * 4, Scalar::U32, 4)
        };
        let doubts =
            (0..HopperShape::MAX_DOUBTS.div_ceil(self.shape.threads)).map(word).fold(k.u32(0), |any, word| any | word);
        let doubted = nvidia::any_in_block(doubts.differs(0));
        k.when((k.block() | k.thread()).equals(0), || k.store(Space::Global, args.doubts, doubted.narrow(), 4));
        k.exit_if(doubted);
    }
}
