//! The cost model of GPU kernels: waves of tiles, bytes moved, and the helpers that run before and after.
//!
//! It is in `f32`, which cannot overflow here and gives the same bits in a `const` as at run time. Tables hold each
//! kernel's constants in the form that the formula takes, and four kernels are weighed at a time, with no branch.
//! Selection weighs only the kernels that their floors, in `floor.rs` and in `split_floor_ns`, do not rule out.

use super::{Block, Family, HopperShape, KernelConfig, KernelRates, MachineRates};
use crate::lanes::{Four, fours, lanes, smaller};
use crate::{Factor, Problem};

/// A problem on a device, as the model sees it for kernels of the problem's very precision.
pub(crate) struct Workload<'a> {
    pub(super) problem: &'a Problem,
    units: Four,
    /// Clusters of more than two leave some compute units of each group idle.
    units_in_clusters: Four,
    /// Those whose size is not a power of two leave more.
    units_in_odd_clusters: Four,
    /// m, n, k and batch.
    pub(super) size: [Four; 4],
    /// The bytes of A, of B, and of C and D.
    pub(super) bytes: [Four; 3],
    /// The bytes of one part's sums.
    sums_bytes: Four,
    /// The bytes that a Hopper kernel copies first, or enough to rule out those kernels if they all refuse.
    pub(super) packed_bytes: f32,
    /// No fewer parts than the workspace holds the sums of.
    most_parts: Four,
    /// The matrices for each compute unit.
    pub(super) batch_per_unit: Four,
}

impl<'a> Workload<'a> {
    #[inline]
    pub const fn new(problem: &'a Problem, compute_units: u32) -> Self {
        const fn real(value: u64, most: u64) -> f32 {
            (if value < most { value } else { most }) as i64 as f32
        }
        let [m, n, k, batch] = lanes!(at => real([problem.m, problem.n, problem.k, problem.batch][at], 1 << 26));
        let (input, output) = (problem.input.bytes() as f32, problem.output.bytes() as f32);
        let passes = if problem.beta.is(Factor::Zero) { 1.0 } else { 2.0 };
        let units = if compute_units == 0 { 1 } else { compute_units };
        let (hopper, mut packed_bytes, mut side) =
            (KernelConfig::any_hopper(problem.input, problem.precision), 0u64, 0);
        while side < 2 {
            if let Some(packed) = hopper.packed(problem, side) {
                packed_bytes = packed_bytes.saturating_add(packed.bytes);
            }
            side += 1;
        }
        let hopeless = packed_bytes > problem.workspace || hopper.serves(problem).is_err();
        let packed_bytes = if hopeless { 1e30 } else { real(packed_bytes, 1 << 62) };
        let sums_bytes = m * n * batch * problem.input.accumulator().bytes() as f32;
        Self {
            problem,
            units: Four::all(units as f32),
            units_in_clusters: Four::all((units - units / 11) as f32),
            units_in_odd_clusters: Four::all((units - units / 6) as f32),
            size: lanes!(at => Four::all([m, n, k, batch][at])),
            bytes: [
                Four::all(m * k * batch * input),
                Four::all(n * k * batch * input),
                Four::all(m * n * batch * output * passes),
            ],
            sums_bytes: Four::all(sums_bytes),
            packed_bytes,
            most_parts: Four::all(1.01 * real(problem.workspace, 1 << 62) / (sums_bytes + 1.0)),
            batch_per_unit: Four::all(batch / units as f32),
        }
    }
}

macro_rules! quartet {
    (|$config:ident, $rates:ident, $machine:ident| $($(#[$doc:meta])* $field:ident = $value:expr,)*) => {
        fours! {
            /// Four GPU kernels, as tables hold them for the cost model.
            pub struct Quartet {
                $($(#[$doc])* $field,)*
            }
        }

        impl Quartet {
            /// Works out the constants.
            #[inline(always)]
            pub const fn of(kernels: [(&KernelConfig, &KernelRates, &MachineRates); 4]) -> Self {
                Self {$(
                    $field: Four(lanes!(at => {
                        #[allow(unused_variables)]
                        let ($config, $rates, $machine) = kernels[at];
                        $value
                    })),
                )*}
            }
        }
    };
}

const fn share(percent: u32) -> f32 {
    percent as f32 * 0.01
}

const fn only(family: Family, config: &KernelConfig, value: f32) -> f32 {
    if config.family.is(family) { value } else { 0.0 }
}

const fn ns_per_byte(machine: &MachineRates) -> f32 {
    1.0 / if machine.bytes_per_ns == 0 { 1.0 } else { machine.bytes_per_ns as f32 }
}

quartet! {
    |config, rates, machine|
    tile_m = config.tile[0] as f32,
    tile_n = config.tile[1] as f32,
    per_m = 1.0 / (config.tile[0] as f32 * config.cluster[0] as f32),
    per_n = 1.0 / (config.tile[1] as f32 * config.cluster[1] as f32),
    per_k = 1.0 / config.step_k() as f32,
    blocks_per_tile = match config.family {
        Family::Streamed => config.lanes as f32 / Block::PLAIN_THREADS as f32,
        _ => config.cluster_size() as f32,
    },
    /// The blocks for each compute unit below which k is worth cutting.
    resident = only(Family::Hopper, config, 1.0) + only(Family::Tiled, config, 2.0) + only(Family::Streamed, config, 4.0),
    hopper = only(Family::Hopper, config, 1.0),
    streamed = only(Family::Streamed, config, 1.0),
    large_cluster = (config.cluster_size() > 2) as u8 as f32,
    /// The most parts that a cluster sums.
    clustered = if config.family.is(Family::Hopper) && config.cluster_size() == 1 { HopperShape::MAX_CLUSTER as f32 } else { 1.0 },
    reducible = !config.emulates() as u8 as f32,
    /// Rows and columns that are outside the matrix are neither loaded nor stored.
    empty_step_ns = rates.step_ps as f32 * 0.001 * share(rates.empty_step_percent),
    line_step_ns = rates.step_ps as f32 * 0.001 * (1.0 - share(rates.empty_step_percent)) / (config.tile[0] as f32 + config.tile[1] as f32),
    empty_tile_ns = rates.tile_ns as f32 * share(rates.empty_tile_percent),
    element_ns = rates.tile_ns as f32 * (1.0 - share(rates.empty_tile_percent)) / (config.tile[0] as f32 * config.tile[1] as f32),
    latency_ns = rates.latency_ps as f32 * 0.001,
    byte_ns = share(rates.traffic_percent) * ns_per_byte(machine),
    unaligned_step = share(rates.unaligned_step_percent),
    unaligned_latency = share(rates.unaligned_latency_percent),
    unaligned_traffic = share(rates.unaligned_traffic_percent),
    unaligned_tile = share(rates.unaligned_tile_percent),
    beta_tile = share(rates.beta_tile_percent),
    a_along_k = share(rates.a_along_k_percent),
    b_along_k = share(rates.b_along_k_percent),
    along_k_traffic = share(rates.along_k_traffic_percent),
    store_traffic = share(rates.store_percent),
    latency_overlap = share(rates.latency_overlap_percent),
    traffic_overlap = share(rates.traffic_overlap_percent),
    launch_ns = rates.launch_ns as f32,
    pack_ns = only(Family::Hopper, config, machine.pack_ns as f32),
    packed_byte_ns = only(Family::Hopper, config, 2.0 * share(machine.pack_percent) * ns_per_byte(machine)),
    cluster_ns = machine.cluster_ns as f32,
    reduce_ns = machine.helper_ns as f32,
    part_ns = machine.part_ps as f32 * 0.001,
    summed_byte_ns = 2.0 * share(machine.helper_percent) * ns_per_byte(machine),
}

/// The longer of two times that overlap, and a share of the shorter.
#[inline(always)]
pub(super) const fn overlapped(a: Four, b: Four, share: Four) -> Four {
    a.at_least(b).plus(a.at_most(b).times(share))
}

/// The parts of four kernels' costs that do not depend on how k is cut.
#[derive(Clone, Copy)]
struct Costs {
    /// For each part of k, before rounding up.
    blocks: Four,
    steps: Four,
    units: Four,
    step_ns: Four,
    latency_ns: Four,
    tile_ns: Four,
    memory_ns: Four,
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
        let tiles = m.times(kernels.per_m).up().times(n.times(kernels.per_n).up()).times(batch);
        let (steps, live_m, live_n) = (k.times(kernels.per_k), m.at_most(kernels.tile_m), n.at_most(kernels.tile_n));
        let mut step_ns = kernels.empty_step_ns.plus(kernels.line_step_ns.times(live_m.plus(live_n)));
        let mut tile_ns = kernels.empty_tile_ns.plus(kernels.element_ns.times(live_m.times(live_n)));

        // A streamed kernel's threads load singly where their step, or their tile across k, is not whole.
        let mut partial = steps.below(Four::all(0.9995));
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
        let mut fixed_ns = kernels.launch_ns;
        if work.packed_bytes > 0.0 {
            fixed_ns = fixed_ns.plus(kernels.pack_ns).plus(Four::all(work.packed_bytes).times(kernels.packed_byte_ns));
        }
        let bytes = a_bytes.plus(b_bytes).plus(d_bytes.times(kernels.store_traffic));
        let costs = Costs {
            blocks: tiles.times(kernels.blocks_per_tile),
            steps: steps.up().at_most(k),
            units: work.units.towards(work.units_in_clusters, kernels.large_cluster),
            step_ns: step_ns.times(Four::ONE.towards(kernels.unaligned_step, singly)),
            latency_ns: kernels.latency_ns.times(Four::ONE.towards(kernels.unaligned_latency, singly)),
            tile_ns,
            memory_ns: bytes.times(kernels.byte_ns).times(Four::ONE.towards(kernels.unaligned_traffic, singly)),
            fixed_ns,
        };
        Self { work, kernels, costs }
    }

    #[inline(always)]
    const fn ns(&self, waves: Four, steps: Four, wave_ns: Four) -> Four {
        let step_ns = overlapped(waves.times(self.costs.step_ns), self.costs.latency_ns, self.kernels.latency_overlap);
        let compute_ns = steps.times(step_ns).plus(waves.times(wave_ns));
        self.costs.fixed_ns.plus(overlapped(compute_ns, self.costs.memory_ns, self.kernels.traffic_overlap))
    }

    /// The times with k in one part.
    #[inline(always)]
    pub const fn whole_ns(&self) -> Four {
        self.ns(self.costs.blocks.over(self.costs.units).up(), self.costs.steps, self.costs.tile_ns)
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
        let waves = self.costs.blocks.times(parts).over(units).up();
        let reduce_ns = reduced.times(kernels.reduce_ns.plus(parts.times(self.part_ns())));
        let ns = self.ns(waves, steps, self.costs.tile_ns.plus(in_cluster.times(kernels.cluster_ns))).plus(reduce_ns);
        (ns, reduced.times(work.most_parts.times(kernels.reducible).below(parts)))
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
        let (kernels, load) = (self.kernels, self.costs.blocks.over(self.costs.units));
        // There are at least two parts, of at least two steps.
        let (shared_ns, waves) = (load.times(self.costs.steps).times(self.costs.step_ns), load.times(TWO).up());
        let step_ns = overlapped(waves.times(self.costs.step_ns), self.costs.latency_ns, kernels.latency_overlap);
        let reduced = shared_ns.at_least(TWO.times(step_ns)).plus(waves.times(self.costs.tile_ns));
        let summed_ns = kernels.clustered.plus(Four::ONE).times(self.part_ns());
        let reduced =
            overlapped(reduced, self.costs.memory_ns, kernels.traffic_overlap).plus(kernels.reduce_ns.plus(summed_ns));
        let steps = self.costs.steps.over(kernels.clustered).at_least(TWO);
        let in_cluster =
            shared_ns.at_least(steps.times(step_ns)).plus(waves.times(self.costs.tile_ns.plus(kernels.cluster_ns)));
        self.costs.fixed_ns.plus(reduced.at_most(overlapped(in_cluster, self.costs.memory_ns, kernels.traffic_overlap)))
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
