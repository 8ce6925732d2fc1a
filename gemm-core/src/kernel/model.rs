//! The cost model of GPU kernels: waves of tiles, bytes moved, and the helpers that run before and after.
//!
//! It is in `f32`, which cannot overflow here and gives the same bits in a `const` as at run time. Tables hold each
//! kernel's constants in the form that the formula takes, and four kernels are weighed at a time, with no branch.
//! Selection weighs only the kernels that their floors, in `floor.rs` and in `split_floor_ns`, do not rule out.

use super::{Block, Family, HopperShape, KernelConfig, KernelRates, MachineRates, Step};
use crate::lanes::{Four, fours, lanes, smaller};
use crate::{Activation, Factor, Problem, Type};

/// About how much of the copies is still in Hopper's cache when they are read.
const CACHED_BYTES: f32 = 16e6;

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
    /// What a Hopper kernel that does not emulate copies first.
    pub(super) copies: Copies,
    /// The bytes that one that does copies.
    pub(super) split_bytes: f32,
    /// Whether the epilogue has much more to do than to scale and round.
    is_busy: bool,
    /// No fewer parts than the workspace holds the sums of.
    most_parts: Four,
    /// The matrices for each compute unit.
    pub(super) batch_per_unit: Four,
}

const fn real(value: u64, most: u64) -> f32 {
    (if value < most { value } else { most }) as i64 as f32
}

pub(super) struct Copies {
    /// Their size, or enough to rule out such kernels if they refuse the problem.
    pub bytes: f32,
    /// Whether the lines that the kernel then loads of A, and of B, straddle those of the cache.
    straddles: [bool; 2],
    /// Whether they are shorter, so that TMA must fill them with zeros.
    short: [bool; 2],
}

impl Copies {
    #[inline(always)]
    const fn of(hopper: &KernelConfig, problem: &Problem) -> Self {
        let (mut bytes, mut straddles, mut short, mut side) = (0u64, [false; 2], [false; 2], 0);
        while side < 2 {
            if let Some(packed) = hopper.packed(problem, side) {
                bytes = bytes.saturating_add(packed.bytes);
            } else {
                let column_bytes = [problem.lda, problem.ldb][side].wrapping_mul(problem.input.bytes() as u64);
                straddles[side] = !column_bytes.is_multiple_of(HopperShape::LINE_BYTES as u64);
            }
            let along_k = hopper.needs_lines_along_k() || problem.along_k(side);
            let length = if along_k { problem.k } else { [problem.m, problem.n][side] };
            short[side] = length.saturating_mul(problem.input.bytes() as u64) < HopperShape::LINE_BYTES as u64;
            side += 1;
        }
        let hopeless = bytes > problem.workspace || hopper.serves(problem).is_err();
        Self { bytes: if hopeless { 1e30 } else { real(bytes, 1 << 62) }, straddles, short }
    }
}

impl<'a> Workload<'a> {
    /// What the copies add to the time of four kernels: at all, for each byte, and for each past [`CACHED_BYTES`].
    #[inline(always)]
    pub(super) const fn copying_ns(
        &self,
        emulates: Four,
        pack_ns: Four,
        [byte_ns, uncached_byte_ns]: [Four; 2],
    ) -> Four {
        if self.copies.bytes + self.split_bytes == 0.0 {
            return Four::ZERO;
        }
        let bytes = Four::ZERO.pick_below(emulates, Four::all(self.split_bytes), Four::all(self.copies.bytes));
        let uncached = bytes.minus(Four::all(CACHED_BYTES)).at_least(Four::ZERO);
        pack_ns.times(bytes.at_most(Four::ONE)).plus(bytes.times(byte_ns)).plus(uncached.times(uncached_byte_ns))
    }

    #[inline]
    pub const fn new(problem: &'a Problem, compute_units: u32) -> Self {
        let [m, n, k, batch] = lanes!(at => real([problem.m, problem.n, problem.k, problem.batch][at], 1 << 26));
        let (input, output) = (problem.input.bytes() as f32, problem.output.bytes() as f32);
        let passes = if problem.beta.is(Factor::Zero) { 1.0 } else { 2.0 };
        let units = if compute_units == 0 { 1 } else { compute_units };
        let hopper = KernelConfig::any_hopper(problem.input, problem.precision);
        let split_bytes = if hopper.emulates() { Copies::of(&hopper, problem).bytes } else { 0.0 };
        let hopper = if hopper.emulates() { KernelConfig { step: Step::F64, ..hopper } } else { hopper };
        let sums_bytes = m * n * batch * problem.input.accumulator().bytes() as f32;
        Self {
            problem,
            units: Four::all(units as f32),
            units_in_clusters: Four::all(HopperShape::usable_units(units, 4) as f32),
            units_in_odd_clusters: Four::all(HopperShape::usable_units(units, 3) as f32),
            size: lanes!(at => Four::all([m, n, k, batch][at])),
            bytes: [
                Four::all(m * k * batch * input),
                Four::all(n * k * batch * input),
                Four::all(m * n * batch * output * passes),
            ],
            sums_bytes: Four::all(sums_bytes),
            copies: Copies::of(&hopper, problem),
            split_bytes,
            is_busy: matches!(problem.activation, Activation::Gelu | Activation::Silu)
                || problem.scaled
                || problem.input.bytes() < 4 && problem.output.is(Type::F32),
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

const fn unless_emulating(config: &KernelConfig, percent: u32) -> f32 {
    1.0 + if config.emulates() { 0.0 } else { only(Family::Hopper, config, share(percent)) }
}

const fn narrowest(config: &KernelConfig) -> f32 {
    config.tile[1] as f32 - (config.widths as f32 - 1.0) * config.width_step() as f32
}

/// The share of a tile's time that is in proportion to its width.
const fn elastic(config: &KernelConfig, rates: &KernelRates) -> f32 {
    if config.widths > 1 { smaller(share(rates.width_percent), 1.0) } else { 0.0 }
}

const fn ns_per_byte(machine: &MachineRates) -> f32 {
    1.0 / if machine.bytes_per_ns == 0 { 1.0 } else { machine.bytes_per_ns as f32 }
}

quartet! {
    |config, rates, machine|
    tile_m = config.tile[0] as f32,
    tile_n = config.tile[1] as f32,
    /// With several widths it is those that make a narrow product cheaper, so all columns count as inside.
    least_live_n = if config.widths > 1 { config.tile[1] as f32 } else { 0.0 },
    narrowest = narrowest(config),
    width_step = config.width_step() as f32,
    per_width_step = 1.0 / (config.width_step() as f32 * config.cluster[1] as f32),
    /// A tile's time at some width is its time at the widest, times the first of these plus the second for each column.
    rigid = 1.0 - elastic(config, rates),
    per_column = elastic(config, rates) / config.tile[1] as f32,
    per_square = config.input.bytes() as f32 / HopperShape::LINE_BYTES as f32,
    hidden = if config.widths > 1 && config.waves[0] == 1 { smaller(share(rates.hidden_tile_percent), 1.0) } else { 0.0 },
    a_straddles = unless_emulating(config, rates.a_straddles_percent),
    b_straddles = unless_emulating(config, rates.b_straddles_percent),
    /// The same where B runs across k, and it is a width that is no whole number of squares that makes it straddle.
    width_straddles = if config.widths > 1 && !config.needs_lines_along_k() { unless_emulating(config, rates.b_straddles_percent) } else { 1.0 },
    a_short = unless_emulating(config, rates.a_short_percent),
    b_short = unless_emulating(config, rates.b_short_percent),
    reload_ns = share(rates.reload_percent) * ns_per_byte(machine),
    straddled_reload = unless_emulating(config, rates.straddled_reload_percent),
    /// The share of its A that a block loads itself.
    a_share = 1.0 / config.cluster[1] as f32,
    busy_tile = 1.0 + share(rates.busy_tile_percent),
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
    clustered = if config.sums_in_cluster() { HopperShape::MAX_CLUSTER as f32 } else { 1.0 },
    emulates = config.emulates() as u8 as f32,
    /// Rows and columns that are outside the matrix are neither loaded nor stored.
    empty_step_ns = rates.step_ps as f32 * 0.001 * share(rates.empty_step_percent),
    line_step_ns = rates.step_ps as f32 * 0.001 * (1.0 - share(rates.empty_step_percent)) / (config.tile[0] as f32 + config.tile[1] as f32),
    empty_tile_ns = rates.tile_ns as f32 * share(rates.empty_tile_percent),
    element_ns = rates.tile_ns as f32 * (1.0 - share(rates.empty_tile_percent)) / (config.tile[0] as f32 * config.tile[1] as f32),
    latency_ns = rates.latency_ps as f32 * 0.001,
    wave_latency = share(rates.wave_latency_percent),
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
    uncached_byte_ns = only(Family::Hopper, config, 2.0 * share(machine.uncached_pack_percent) * ns_per_byte(machine)),
    cluster_ns = machine.cluster_ns as f32 * share(rates.cluster_percent),
    cluster_part = share(rates.cluster_part_percent),
    reduce_ns = machine.helper_ns as f32,
    part_ns = machine.part_ps as f32 * 0.001,
    summed_byte_ns = 2.0 * share(machine.helper_percent) * ns_per_byte(machine),
}

impl Quartet {
    /// A tile's time at this width, as a share of its time at the widest.
    #[inline(always)]
    pub(super) const fn scale_at(&self, width: Four) -> Four {
        self.rigid.plus(self.per_column.times(width))
    }
}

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
