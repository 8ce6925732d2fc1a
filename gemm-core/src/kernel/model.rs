//! The cost model of GPU kernels: waves of tiles, bytes moved, and the helpers that run before and after.
//!
//! It is in `f32`, which cannot overflow here and gives the same bits in a `const` as at run time. Tables hold each
//! kernel's constants in the form that the formula takes, and four kernels are weighed at a time, with no branch.
//! Selection weighs only the kernels that their floors, in `floor.rs` and in `split_floor_ns`, do not rule out.

use super::HopperShape;
use super::quartet::Quartet;
use super::workload::Workload;
use crate::Factor;
use crate::lanes::{Four, smaller};

/// The longer of two times that overlap, and a share of the shorter.
#[inline(always)]
pub(super) const fn overlapped(a: Four, b: Four, share: Four) -> Four {
    a.at_least(b).plus(a.at_most(b).times(share))
}

/// The mean time of a step as a share of the usual, when a share of the steps takes `factor` times as long, and a
/// share of them is missing from the last of those.
#[inline(always)]
const fn mean_step(factor: Four, singly: Four, missing: Four) -> Four {
    Four::ONE.minus(singly).plus(factor.times(singly.minus(missing).at_least(Four::ZERO)))
}

/// The parts of four kernels' costs that do not depend on how k is cut.
#[derive(Clone, Copy)]
struct Costs {
    /// For each part of k, before rounding up.
    blocks: Four,
    /// The same for one column of tiles.
    column_blocks: Four,
    steps: Four,
    units: Four,
    step_ns: Four,
    latency_ns: Four,
    tile_ns: Four,
    memory_ns: Four,
    /// The cache's time to serve A to one column of tiles, and B to all rows.
    reload_ns: [Four; 2],
    fixed_ns: Four,
}

/// Four kernels on a [`Workload`].
pub(crate) struct Runs<'a> {
    work: &'a Workload<'a>,
    kernels: &'a Quartet,
    costs: Costs,
}

impl<'a> Runs<'a> {
    #[inline(always)]
    pub const fn new(work: &'a Workload<'a>, kernels: &'a Quartet) -> Self {
        let (problem, [m, n, k, batch], [mut a_bytes, mut b_bytes, d_bytes]) = (work.problem, work.size, work.bytes);
        let rows = m.times(kernels.per_m).up();
        let column_blocks = rows.times(batch).times(kernels.blocks_per_tile);
        let (mut a_reload, mut b_reload) = (a_bytes.times(kernels.a_share), b_bytes.times(rows));
        let (steps, live_m, live_n) = (
            k.times(kernels.per_k),
            m.at_most(kernels.tile_m),
            n.at_most(kernels.tile_n).at_least(kernels.least_live_n),
        );
        let mut step_ns = kernels.empty_step_ns.plus(kernels.line_step_ns.times(live_m.plus(live_n)));
        let mut tile_ns = kernels.empty_tile_ns.plus(kernels.element_ns.times(live_m.times(live_n)));

        // A streamed kernel's threads load singly where their step, or their tile across k, is not whole.
        let whole_steps = steps.up().at_least(Four::ONE);
        let per_step = kernels.streamed.over(whole_steps);
        let missing = whole_steps.minus(steps).at_least(Four::ZERO).times(per_step);
        let mut partial = Four::all(5e-4).below(whole_steps.minus(steps)).times(per_step);
        if problem.op_a.transposes() {
            (step_ns, a_bytes) = (step_ns.times(kernels.a_along_k), a_bytes.times(kernels.along_k_traffic));
        } else {
            partial = partial.at_least(m.below(kernels.tile_m));
        }
        if problem.op_b.transposes() {
            partial = partial.at_least(n.below(kernels.tile_n));
        } else {
            (step_ns, b_bytes) = (step_ns.times(kernels.b_along_k), b_bytes.times(kernels.along_k_traffic));
        }
        let aligned = problem.aligned_a && problem.aligned_b;
        let singly = if aligned { partial.times(kernels.streamed) } else { Four::ONE.minus(kernels.hopper) };
        if !problem.aligned_d {
            tile_ns = tile_ns.times(kernels.unaligned_tile);
        }
        if !problem.beta.is(Factor::Zero) {
            tile_ns = tile_ns.times(kernels.beta_tile);
        }
        if work.is_busy {
            tile_ns = tile_ns.times(kernels.busy_tile);
        }
        if work.copies.straddles[0] {
            (step_ns, a_reload) = (step_ns.times(kernels.a_straddles), a_reload.times(kernels.straddled_reload));
        }
        if work.copies.straddles[1] {
            (step_ns, b_reload) = (step_ns.times(kernels.b_straddles), b_reload.times(kernels.straddled_reload));
        }
        if work.copies.short[0] {
            step_ns = step_ns.times(kernels.a_short);
        }
        if work.copies.short[1] {
            step_ns = step_ns.times(kernels.b_short);
        }
        let fixed_ns = kernels.launch_ns.plus(work.copying_ns(
            kernels.emulates,
            kernels.pack_ns,
            [kernels.packed_byte_ns, kernels.uncached_byte_ns],
        ));
        let bytes = a_bytes.plus(b_bytes).plus(d_bytes.times(kernels.store_traffic));
        let costs = Costs {
            blocks: column_blocks.times(n.times(kernels.per_n).up()),
            column_blocks,
            steps: steps.up().at_most(k),
            units: work.units.towards(work.units_in_clusters, kernels.large_cluster),
            step_ns: step_ns.times(mean_step(kernels.unaligned_step, singly, missing)),
            latency_ns: kernels.latency_ns.times(mean_step(kernels.unaligned_latency, singly, missing)),
            tile_ns,
            memory_ns: bytes.times(kernels.byte_ns).times(Four::ONE.towards(kernels.unaligned_traffic, singly)),
            reload_ns: [a_reload.times(kernels.reload_ns), b_reload.times(kernels.reload_ns)],
            fixed_ns,
        };
        Self { work, kernels, costs }
    }

    /// The times with k in so many parts of so many steps, on so many compute units.
    #[inline(always)]
    const fn ns(&self, parts: Four, steps: Four, units: Four, tile_ns: Four) -> Four {
        let (work, kernels, costs) = (self.work, self.kernels, &self.costs);
        let waves = costs.blocks.times(parts).over(units).up();
        // As in `HopperShape::width`.
        let columns = waves.times(units).over(costs.column_blocks.times(parts)).down().at_least(Four::ONE);
        let width = work.size[1].times(kernels.per_width_step).over(columns).up().times(kernels.width_step);
        let width = width.at_least(kernels.narrowest).at_most(kernels.tile_n);
        let scale = kernels.scale_at(width);
        let (mut step_ns, tile_ns) = (costs.step_ns.times(scale), tile_ns.times(scale));
        if work.problem.op_b.transposes() && !work.copies.straddles[1] {
            let squares = width.times(kernels.per_square);
            step_ns = step_ns.times(squares.down().pick_below(squares, kernels.width_straddles, Four::ONE));
        }
        let hidden_ns = tile_ns.times(kernels.hidden).at_most(steps.times(step_ns)).times(waves.minus(Four::ONE));
        let latency_ns = costs.latency_ns.times(scale).times(Four::ONE.towards(waves, kernels.wave_latency));
        let step_ns = overlapped(waves.times(step_ns), latency_ns, kernels.latency_overlap);
        let compute_ns = steps.times(step_ns).plus(waves.times(tile_ns).minus(hidden_ns));
        let reload_ns = costs.reload_ns[0].times(work.size[1].over(width).up()).plus(costs.reload_ns[1]);
        costs.fixed_ns.plus(overlapped(compute_ns, costs.memory_ns.plus(reload_ns), kernels.traffic_overlap))
    }

    /// The times with k in one part.
    #[inline(always)]
    pub const fn whole_ns(&self) -> Four {
        self.ns(Four::ONE, self.costs.steps, self.costs.units, self.costs.tile_ns)
    }

    /// The times with k in at most so many parts, and 1 where those parts surely cannot be summed.
    #[inline(always)]
    pub const fn split_ns(&self, split_k: Four) -> (Four, Four) {
        let (work, kernels) = (self.work, self.kernels);
        let steps = self.costs.steps.over(split_k).up();
        let (parts, steps) = (self.costs.steps.over(steps).up(), steps.at_most(self.costs.steps));
        let reduced = kernels.clustered.below(parts);
        let in_cluster = Four::ONE.below(parts).minus(reduced);
        let power_of_two = parts.masked(Four::all(f32::INFINITY));
        let in_clusters = power_of_two.pick_below(parts, work.units_in_odd_clusters, work.units_in_clusters);
        let units = Four::all(2.0).pick_below(parts.times(in_cluster), in_clusters, self.costs.units);
        let reduce_ns = reduced.times(kernels.reduce_ns.plus(parts.times(self.part_ns())));
        let cluster_ns =
            kernels.cluster_ns.times(Four::ONE.plus(parts.minus(Four::all(2.0)).times(kernels.cluster_part)));
        let ns = self.ns(parts, steps, units, self.costs.tile_ns.plus(in_cluster.times(cluster_ns))).plus(reduce_ns);
        (ns, reduced.times(work.most_parts.times(Four::ONE.minus(kernels.emulates)).below(parts)))
    }

    /// 1 where the blocks leave room on the device and k is long enough to cut.
    #[inline(always)]
    pub const fn may_split(&self) -> Four {
        let has_room = self.costs.blocks.up().below(self.work.units.times(self.kernels.resident));
        has_room.times(Four::all(3.0).below(self.costs.steps)).times(Four::ZERO.below(self.costs.blocks))
    }

    /// Times that no run with k in several parts is below, but for the rounding of `f32`.
    #[inline(always)]
    const fn split_floor_ns(&self) -> Four {
        const TWO: Four = Four::all(2.0);
        let (kernels, costs) = (self.kernels, &self.costs);
        let (load, scale) = (costs.blocks.over(costs.units), kernels.scale_at(kernels.narrowest));
        // There are at least two parts, of at least two steps.
        let (waves, least_step_ns) = (load.times(TWO).up(), costs.step_ns.times(scale));
        let columns = costs.column_blocks.times(self.work.size[1].times(kernels.per_n)).over(costs.units);
        let shared_ns = columns.towards(load, kernels.rigid).times(costs.steps).times(costs.step_ns);
        let step_ns = overlapped(waves.times(least_step_ns), costs.latency_ns.times(scale), kernels.latency_overlap);
        let tiles = waves.towards(Four::ONE, kernels.hidden).times(scale);
        let reduced = shared_ns.at_least(TWO.times(step_ns)).plus(tiles.times(costs.tile_ns));
        let summed_ns = kernels.clustered.plus(Four::ONE).times(self.part_ns());
        let reduced =
            overlapped(reduced, costs.memory_ns, kernels.traffic_overlap).plus(kernels.reduce_ns.plus(summed_ns));
        let steps = costs.steps.over(kernels.clustered).at_least(TWO);
        let in_cluster =
            shared_ns.at_least(steps.times(step_ns)).plus(tiles.times(costs.tile_ns.plus(kernels.cluster_ns)));
        costs.fixed_ns.plus(reduced.at_most(overlapped(in_cluster, costs.memory_ns, kernels.traffic_overlap)))
    }

    /// What each part adds to the time of the helper that sums them.
    #[inline(always)]
    const fn part_ns(&self) -> Four {
        self.kernels.part_ns.plus(self.work.sums_bytes.times(self.kernels.summed_byte_ns))
    }

    /// The values of `split_k` that are weighed besides 1, ascending but perhaps repeated.
    #[inline(always)]
    pub const fn splits(&self) -> [Four; 3] {
        const TWO: Four = Four::all(2.0);
        let (kernels, may_split) = (self.kernels, self.may_split());
        let most = self.costs.steps.over(TWO).down().at_most(Four::all(65536.0)).times(may_split).at_least(Four::ONE);
        let filling = self
            .work
            .units
            .times(kernels.resident)
            .over(self.costs.blocks.at_least(Four::all(1e-3)))
            .down()
            .at_least(TWO);
        // The bits of infinity are those of the exponent, which leaves a power of two.
        let cluster = filling.masked(Four::all(f32::INFINITY)).at_most(Four::all(HopperShape::MAX_CLUSTER as f32));
        let modest = filling.over(TWO).down().towards(cluster, kernels.hopper.times(TWO.below(filling)));
        [modest.at_most(most), filling.at_most(most), filling.times(TWO).at_most(most)]
    }
}

/// What a floor must be below for its kernel to have a chance against this time. Estimates are whole nanoseconds.
#[inline(always)]
pub(crate) const fn bar(ns: f32) -> f32 {
    ns * 1.001 + 1.0
}

/// A stored [`Quartet`]'s times with k in one part.
///
/// Each stage is a function of its own that ends by storing whole vectors. Inlined into code that picks among the lanes,
/// it is compiled to half-width instructions and takes twice as long.
struct Whole {
    costs: Costs,
    ns: Four,
    /// Infinite where k is not worth cutting.
    split_floor_ns: Four,
}

impl Whole {
    #[inline(never)]
    const fn of(work: &Workload, stored: &[u8; Quartet::BYTES]) -> Self {
        let kernels = Quartet::from_bytes(stored);
        let runs = Runs::new(work, &kernels);
        let split_floor_ns = Four::ZERO.pick_below(runs.may_split(), runs.split_floor_ns(), Four::all(f32::INFINITY));
        Self { costs: runs.costs, ns: runs.whole_ns(), split_floor_ns }
    }

    #[inline(never)]
    const fn or_split(&self, work: &Workload, stored: &[u8; Quartet::BYTES]) -> (Four, Four) {
        let kernels = Quartet::from_bytes(stored);
        let runs = Runs { work, kernels: &kernels, costs: self.costs };
        let ([first, second, third], whole) = (runs.splits(), (self.ns, Four::ONE));
        runs.better(runs.better(runs.better(whole, first), second), third)
    }
}

impl Runs<'_> {
    /// The least times and their splits, once one more split has been weighed.
    #[inline(always)]
    const fn better(&self, (least, split_k): (Four, Four), other: Four) -> (Four, Four) {
        let (ns, impossible) = self.split_ns(other);
        let ns = ns.at_least(least.times(impossible));
        (ns.at_most(least), ns.pick_below(least, other, split_k))
    }
}

impl Workload<'_> {
    /// The least time of each kernel of a stored [`Quartet`] and its split, with no thought of whether it accepts them.
    /// A time that is above `rival_ns`, or above another of the four, may not be that kernel's least.
    #[inline(always)]
    pub const fn best(&self, stored: &[u8; Quartet::BYTES], rival_ns: f32) -> (Four, Four) {
        let whole = Whole::of(self, stored);
        if whole.split_floor_ns.least() < bar(smaller(whole.ns.least(), rival_ns)) {
            whole.or_split(self, stored)
        } else {
            (whole.ns, Four::ONE)
        }
    }
}
