//! Times that the cost model never goes below, which take a fraction of its work and so rule most kernels out.
//!
//! A floor leaves out the rounding to whole steps and waves, and takes each factor at its smallest. It stays valid
//! when the model gains a cost, and must follow when the model gains a saving: `gemm-logic`'s tests compare the two.

use super::model::overlapped;
use super::{Quartet, Workload};
use crate::Factor;
use crate::lanes::{Four, fours};

fours! {
    /// The constants of the floors of four kernels, for one pair of transpositions.
    pub struct Floors {
        per_m,
        per_n,
        blocks_per_tile,
        rigid,
        /// The share of a tile's time that is left at the narrowest width.
        least_scale,
        /// The share of `tile_ns` that the next tile cannot hide.
        exposed,
        /// A compute unit's time for one block and each element along k.
        empty_work_ns,
        line_work_ns,
        tile_m,
        tile_n,
        least_live_n,
        /// The same for a block that has the unit to itself.
        serial_ns,
        /// What cutting k adds.
        split_ns,
        empty_tile_ns,
        element_ns,
        a_byte_ns,
        b_byte_ns,
        d_byte_ns,
        traffic_overlap,
        launch_ns,
        unaligned_tile,
        beta_tile,
        emulates,
        pack_ns,
        packed_byte_ns,
        uncached_byte_ns,
    }
}

impl Floors {
    /// Works out the constants, given whether A and B are transposed.
    pub fn of(kernels: &Quartet, [a_transposed, b_transposed]: [bool; 2]) -> Self {
        let along_k = |is_along_k, factor| if is_along_k { factor } else { Four::ONE };
        // A Hopper kernel reads only aligned copies.
        let if_singly = |factor: Four| factor.at_most(Four::ONE).at_least(kernels.hopper);
        let full_step_ns = kernels.empty_step_ns.plus(kernels.line_step_ns.times(kernels.tile_m.plus(kernels.tile_n)));
        let step = if_singly(kernels.unaligned_step)
            .times(along_k(a_transposed, kernels.a_along_k))
            .times(along_k(!b_transposed, kernels.b_along_k));
        let least_scale = kernels.scale_at(kernels.narrowest);
        let step_ns = full_step_ns.at_most(kernels.empty_step_ns).times(step).times(least_scale);
        let latency_ns = kernels.latency_ns.times(if_singly(kernels.unaligned_latency)).times(least_scale);
        let byte_ns = kernels.byte_ns.times(if_singly(kernels.unaligned_traffic));
        // The helper's time is outside the overlap, which may weigh the arithmetic more than once.
        let reduce_ns = kernels.reduce_ns.over(kernels.traffic_overlap.at_least(Four::ONE));
        Self {
            per_m: kernels.per_m,
            per_n: kernels.per_n,
            blocks_per_tile: kernels.blocks_per_tile,
            rigid: kernels.rigid,
            least_scale,
            exposed: Four::ONE.minus(kernels.hidden),
            empty_work_ns: kernels.empty_step_ns.times(step).times(kernels.per_k),
            line_work_ns: kernels.line_step_ns.times(step).times(kernels.per_k),
            tile_m: kernels.tile_m,
            tile_n: kernels.tile_n,
            least_live_n: kernels.least_live_n,
            serial_ns: overlapped(step_ns, latency_ns, kernels.latency_overlap).times(kernels.per_k),
            split_ns: reduce_ns.at_most(Four::ONE.pick_below(
                kernels.clustered,
                kernels.cluster_ns.times(least_scale),
                reduce_ns,
            )),
            empty_tile_ns: kernels.empty_tile_ns,
            element_ns: kernels.element_ns,
            a_byte_ns: byte_ns.times(along_k(a_transposed, kernels.along_k_traffic)),
            b_byte_ns: byte_ns.times(along_k(!b_transposed, kernels.along_k_traffic)),
            d_byte_ns: byte_ns.times(kernels.store_traffic),
            traffic_overlap: kernels.traffic_overlap,
            launch_ns: kernels.launch_ns,
            unaligned_tile: kernels.unaligned_tile,
            beta_tile: kernels.beta_tile,
            emulates: kernels.emulates,
            pack_ns: kernels.pack_ns,
            packed_byte_ns: kernels.packed_byte_ns,
            uncached_byte_ns: kernels.uncached_byte_ns,
        }
    }

    /// However k is cut, each kernel's time is no less than this, but for the rounding of `f32`.
    #[inline(always)]
    pub(crate) const fn ns(&self, work: &Workload) -> Four {
        let ([m, n, k, _], [a_bytes, b_bytes, d_bytes]) = (work.size, work.bytes);
        let columns = n.times(self.per_n);
        let tiles = m.times(self.per_m).up().times(columns.towards(columns.up(), self.rigid));
        let waves = tiles.times(self.blocks_per_tile.times(work.batch_per_unit));
        let (live_m, live_n) = (m.at_most(self.tile_m), n.at_most(self.tile_n).at_least(self.least_live_n));
        let work_ns = self.empty_work_ns.plus(self.line_work_ns.times(live_m.plus(live_n)));
        let mut tile_ns = self.empty_tile_ns.plus(self.element_ns.times(live_m.times(live_n)));
        if !work.problem.aligned_d {
            tile_ns = tile_ns.times(self.unaligned_tile);
        }
        if !work.problem.beta.is(Factor::Zero) {
            tile_ns = tile_ns.times(self.beta_tile);
        }
        let fixed_ns = self.launch_ns.plus(work.copying_ns(
            self.emulates,
            self.pack_ns,
            [self.packed_byte_ns, self.uncached_byte_ns],
        ));
        let shared_ns = waves.times(k.times(work_ns));
        let steps_ns = shared_ns.at_least(k.times(self.serial_ns)).at_most(shared_ns.plus(self.split_ns));
        let compute_ns = steps_ns.plus(waves.times(self.exposed).at_least(self.least_scale).times(tile_ns));
        let memory_ns =
            a_bytes.times(self.a_byte_ns).plus(b_bytes.times(self.b_byte_ns)).plus(d_bytes.times(self.d_byte_ns));
        fixed_ns.plus(overlapped(compute_ns, memory_ns, self.traffic_overlap))
    }
}
