//! Hopper's kernel. Blocks stay resident and take one tile after another. In each, one thread keeps TMA filling a ring
//! of stages while warpgroups multiply with `wgmma`, so the next tile loads while this one is stored. The warpgroups
//! either share each tile or take tiles in turn.

mod chunks;
mod doubles;
mod load;
mod multiply;
mod ring;
mod store;

use static_gemm_core::kernel::HopperShape;
use static_gemm_core::kernel::args::{HopperArgs, flag};
use static_gemm_core::{Activation, KernelConfig};

use self::load::Cursor;
use self::ring::Ring;
use self::store::Writer;
use super::Args;
use super::tile::{Neighbours, Tile};
use crate::builder::{Builder, Scalar, Space, Val};
use crate::isa::hopper::{self as isa, TensorMap};
use crate::isa::nvidia;

const WARPGROUP: u32 = 128;

/// The numbers of the named barriers. The first two are followed by one for each other warpgroup.
mod barrier {
    pub const BUFFER: u32 = 1;
    pub const TURN: u32 = 4;
    pub const ALL_WARPGROUPS: u32 = 6;
}

/// What both roles know.
struct Block<'a, 'k> {
    k: &'k Builder,
    config: &'a KernelConfig,
    shape: &'a HopperShape,
    args: Args<'k>,
    geometry: HopperArgs<Val<'k>>,
    c_map: Option<TensorMap<'k>>,
    /// Of A, B and D.
    maps: [TensorMap<'k>; 3],

    warpgroup: Val<'k>,
    /// The warpgroup's place among those that share a tile.
    share: Val<'k>,
}

pub fn kernel(k: &Builder, config: &KernelConfig, shape: &HopperShape) {
    let c_map = (shape.addends_per_stage > 0).then(|| TensorMap(k.tensor_map()));
    let maps = [(); 3].map(|()| TensorMap(k.tensor_map()));
    k.when(k.thread().equals(0), || maps[..2].iter().for_each(|map| map.prefetch()));
    let (warp, warpgroups) = (isa::uniform(k.thread() / 32), shape.warpgroups);
    let warpgroup = if warpgroups == 1 { k.u32(0) } else { warp / 4 };
    let share = if config.turns == 1 { warpgroup } else { k.u32(0) };
    let (args, geometry): (Args, HopperArgs<_>) = (k.arguments(), k.arguments());
    let block = Block { k, config, shape, args, geometry, c_map, maps, warpgroup, share };

    if warpgroups == 1 {
        k.keep_resident((k.chip.shared_bytes / shape.shared_bytes).min(2));
    }

    // The first load is what a small product waits for, so its tile is worked out while the barriers are set up.
    let loaded = Cursor::new(k);
    k.when(warp.equals(4 * warpgroups), || loaded.go_to(&block, block.first_unit()));
    Ring::init(&block, warp);
    if config.cluster_size() > 1 {
        isa::cluster_barrier(k)
    } else {
        k.barrier()
    }
    k.follow_previous_kernel();
    if config.emulates() {
        block.exit_if_doubted();
    }

    // With small tiles the tests for each feature are much of the time, so the barest calls get code that has none.
    if shape.slabs * shape.tile[1] <= if shape.buffer_bytes > 0 { 128 } else { 32 } {
        let (is_bare, bare) = block.bare();
        k.either((!is_bare).rarely(), || block.work(warp, &loaded), || bare.work(warp, &loaded));
    } else {
        block.work(warp, &loaded);
    }
}

impl<'k> Block<'_, 'k> {
    /// Does this warp's part in all of the block's tiles.
    fn work(&self, warp: Val<'k>, loaded: &Cursor<'k>) {
        let Block { k, config, shape, warpgroup, .. } = *self;
        let registers = [None, Some([24, 240]), Some([32, 160])][shape.warpgroups as usize - 1];
        let share_registers = |more| registers.map(|each| isa::set_registers(k, more, each[usize::from(more)]));
        let load = || {
            share_registers(false);
            let ring = Ring::new(self);
            let load_tiles = || loaded.for_each_tile(self, |tile| load::tile(self, &ring, &tile));
            k.when(warp.equals(4 * shape.warpgroups), || k.when(isa::elected(k), load_tiles));
        };
        let multiply = || {
            share_registers(true);
            let (ring, turns) = (Ring::new(self), u32::from(config.turns));
            let (writer, first) = (Writer::new(self, &ring), self.first_unit() + warpgroup % turns * self.unit_step());
            k.count(first, self.args.order.units, self.unit_step() * turns, |unit| {
                let tile = self.tile(unit);
                let biases = writer.fetch_biases(&tile);
                writer.write(tile, &multiply::tile(self, &ring, unit, &tile), &biases);
            });
            writer.finish();
            // The other blocks still signal this one's barriers.
            if config.cluster_size() > 1 {
                isa::cluster_barrier(k);
            }
        };
        k.either((warp / 4).equals(shape.warpgroups), load, multiply);
    }

    /// Whether the call is `D = alpha A B` in one part, to a D of the usual type, and the block that knows it.
    fn bare(&self) -> (Val<'k>, Self) {
        let (k, Args { flags, output, activation, .. }) = (self.k, self.args);
        let (usual, none) = (self.config.input.outputs()[0] as u32, Activation::None as u32);
        let tested = flag::TERMS | flag::CLUSTER_SPLIT;
        let is_bare = !flags.has(tested) & output.equals(usual) & activation.equals(none);
        let args = Args { flags: flags & !tested, output: k.u32(usual), activation: k.u32(none), ..self.args };
        (is_bare, Self { args, c_map: None, ..*self })
    }
    /// The difference between one of a block's units and its next.
    fn unit_step(&self) -> Val<'k> {
        nvidia::blocks(self.k) / self.config.cluster_size()
    }

    fn first_unit(&self) -> Val<'k> {
        isa::block_anew(self.k) / self.config.cluster_size()
    }

    /// The block's place along m and n in its cluster.
    fn in_cluster(&self) -> [Val<'k>; 2] {
        let ([cluster_m, cluster_n], block) = (self.config.cluster.map(u32::from), isa::block_anew(self.k));
        [block % cluster_m, block / cluster_m % cluster_n]
    }

    fn tile(&self, unit: Val<'k>) -> Tile<'k> {
        let size = [self.k.u32(self.config.tile[0].into()), self.geometry.width].map(Val::wide);
        let tile = Tile::of_size(&self.args, self.config, unit, Neighbours::ShareTile, self.in_cluster(), size);
        Tile { extent: tile.extent.map(Val::anew), ..tile }
    }

    /// The stages that a tile's operands take.
    fn steps(&self, tile: &Tile<'k>) -> Val<'k> {
        let step_k = u32::from(self.config.tile[2]);
        ((tile.k_len.narrow() + (step_k - 1)) / step_k).anew()
    }

    /// Whether the ring brings each tile of C.
    fn has_addends(&self) -> Val<'k> {
        if self.c_map.is_some() { self.geometry.addend_stages.above(0) } else { self.k.bool(false) }
    }

    /// The lines that a stage loads of an operand that runs along k.
    fn lines(&self, side: usize) -> Val<'k> {
        [self.geometry.a_lines, self.geometry.b_lines][side]
    }

    /// How many of those come before the tile's first. TMA fills lines outside a matrix more slowly than it loads them,
    /// so a tile at the edge starts its box early. Its last rows then read what follows, and are never stored.
    fn lead(&self, tile: &Tile<'k>, side: usize) -> Val<'k> {
        let shape = self.shape;
        if shape.planes > 1 || !self.config.uses_wgmma() {
            return self.k.u32(0);
        }
        let multiple = [8, shape.width_step][side];
        let spare = self.lines(side).saturating_sub((tile.extent[side] + (multiple - 1)) / multiple * multiple);
        // No read may leave the block's shared memory.
        let most = match side {
            0 => self.k.u32(shape.narrowest + 2 * shape.warpgroups * shape.buffer_bytes / HopperShape::LINE_BYTES),
            _ => self.geometry.width - shape.narrowest,
        };
        spare.min(most).min(tile.origin[side].narrow())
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
