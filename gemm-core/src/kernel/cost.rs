//! The integer cost model that chooses a kernel for sizes that were not tuned.

use super::work::divided_up;
use super::{Family, HopperShape, KernelConfig, KernelRefusal, Split, Workspace, cpu};
use crate::{Factor, Problem};

/// Declares a struct of `u32` constants that logic files name and tables store.
macro_rules! rates {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $field:ident = $default:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
        pub struct $name {
            $($(#[$doc])* pub $field: u32,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            /// The size of these constants in a table.
            pub const BYTES: usize = size_of::<Self>();

            /// The form that tables hold.
            pub fn to_bytes(&self) -> [u8; Self::BYTES] {
                let words = [$(self.$field.to_le_bytes()),*];
                core::array::from_fn(|at| words[at / 4][at % 4])
            }

            /// The inverse of `to_bytes`.
            #[inline(always)]
            pub const fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
                let [$($field),*] = bytes.as_chunks::<4>().0 else { unreachable!() };
                Self { $($field: u32::from_le_bytes(*$field),)* }
            }
        }
    };
}

rates! {
    /// The cost model's constants for one kernel.
    pub struct KernelRates {
        /// Nanoseconds that a launch takes whatever its size.
        launch_ns = 2000,
        /// Nanoseconds that a compute unit spends on starting and storing one tile.
        tile_ns = 1000,
        /// Picoseconds that a compute unit spends on one tile's step along k.
        step_ps = 100_000,
        /// The least picoseconds between steps of one block, however idle its compute unit is.
        latency_ps = 100_000,
        /// The time of the kernel's memory traffic, in percent of what the device's bandwidth allows.
        traffic_percent = 110,
        /// The time of a step when A or B is read unaligned, in percent of the usual.
        unaligned_step_percent = 150,
        /// The same for `latency_ps`.
        unaligned_latency_percent = 150,
        /// `tile_ns` when D is unaligned, in percent of the usual.
        unaligned_tile_percent = 200,
        /// The time of a step when A is stored along k, in percent of the usual.
        a_along_k_percent = 100,
        /// The same for B.
        b_along_k_percent = 100,
        /// `tile_ns` when C is read, in percent of the usual.
        beta_tile_percent = 150,
    }
}

rates! {
    /// The cost model's constants for a device.
    pub struct MachineRates {
        /// Memory bandwidth in bytes per nanosecond, which is GB/s.
        bytes_per_ns = 500,
        /// Nanoseconds that summing the parts of k in the workspace adds, whatever their size.
        helper_ns = 3000,
        /// Picoseconds more for each of those parts.
        part_ps = 3000,
        /// Nanoseconds that copying the operands for TMA adds, whatever their size.
        pack_ns = 3000,
        /// Nanoseconds that summing the parts of k within a cluster adds to each wave of blocks.
        cluster_ns = 600,
        /// The time of the partial sums' memory traffic, in percent of what the device's bandwidth allows.
        helper_percent = 110,
        /// The same for the copies.
        pack_percent = 110,
    }
}

/// The best way to run one kernel on one problem, by the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    /// The predicted time.
    pub ns: u64,
    /// The number of parts to cut k into.
    pub split_k: u32,
}

#[inline(always)]
const fn larger(a: u64, b: u64) -> u64 {
    if a > b { a } else { b }
}

#[inline(always)]
const fn smaller(a: u64, b: u64) -> u64 {
    if a < b { a } else { b }
}

#[inline(always)]
const fn percent(of: u64, percent: u32) -> u64 {
    of.saturating_mul(percent as u64) / 100
}

/// Division by a number that is the same for every kernel weighed, as a multiplication. Exact multiples come out one short.
#[derive(Clone, Copy, Debug)]
struct Reciprocal(u64);

impl Reciprocal {
    #[inline(always)]
    const fn of(divisor: u32) -> Self {
        Self(u64::MAX / larger(divisor as u64, 1))
    }

    #[inline(always)]
    const fn times(self, x: u64) -> u64 {
        ((x as u128 * self.0 as u128) >> 64) as u64
    }

    /// The quotient of a number above 0, rounded up.
    #[inline(always)]
    const fn rounding_up(self, x: u64) -> u64 {
        self.times(x) + 1
    }
}

/// A problem on a device: the part of the model that all kernels share.
#[derive(Clone, Copy, Debug)]
pub struct Weighing<'a> {
    problem: &'a Problem,
    machine: MachineRates,
    compute_units: u32,
    per_unit: Reciprocal,
    per_byte: Reciprocal,
    /// The time that reading and writing each operand once takes.
    memory_ns: u64,
}

/// The part that one GPU kernel adds, before k is cut.
struct Candidate<'a> {
    config: &'a KernelConfig,
    rates: &'a KernelRates,
    tiles: u64,
    memory_ns: u64,
    step_ps: u64,
    latency_ps: u64,
    tile_ns: u64,
}

impl<'a> Weighing<'a> {
    /// Prepares to weigh kernels.
    #[inline]
    pub const fn new(problem: &'a Problem, machine: &MachineRates, compute_units: u32) -> Self {
        let Problem { m, n, k, batch, .. } = *problem;
        let inputs = m.saturating_add(n).saturating_mul(k).saturating_mul(problem.input.bytes() as u64);
        let passes = if problem.beta.is(Factor::Zero) { 1 } else { 2 };
        let outputs = m.saturating_mul(n).saturating_mul(passes * problem.output.bytes() as u64);
        let (per_unit, per_byte) = (Reciprocal::of(compute_units), Reciprocal::of(machine.bytes_per_ns));
        let memory_ns = per_byte.times(inputs.saturating_add(outputs).saturating_mul(batch));
        Self { problem, machine: *machine, compute_units, per_unit, per_byte, memory_ns }
    }

    /// The best way to run a kernel, if it accepts the problem and would take less than `bound_ns`.
    #[inline(always)]
    pub const fn estimate(&self, config: &KernelConfig, rates: &KernelRates, bound_ns: u64) -> Option<Estimate> {
        let (problem, launch_ns) = (self.problem, rates.launch_ns as u64);
        if config.family.is_cpu() {
            let ns = cpu::predict(config, problem, rates, &self.machine, self.compute_units);
            return if ns < bound_ns && config.serves(problem).is_ok() {
                Some(Estimate { ns, split_k: 1 })
            } else {
                None
            };
        }
        // Most kernels lose even if their steps are shared out perfectly and nothing else takes time.
        let candidate = self.candidate(config, rates);
        let all_steps = config.blocks(candidate.tiles).saturating_mul(divided_up(problem.k, config.step_k()));
        let shared_ns = self.per_unit.times(all_steps.saturating_mul(candidate.step_ps) / 1000);
        let least_ns =
            launch_ns.saturating_add(overlapped(shared_ns.saturating_add(candidate.tile_ns), candidate.memory_ns));
        if least_ns >= bound_ns || config.serves(problem).is_err() {
            return None;
        }
        let whole = config.split(problem, 1);
        let workspace = config.workspace_layout(problem, &whole);
        // Splitting only ever needs more.
        if config.fits(problem, candidate.tiles, &whole, &workspace).is_err() {
            return None;
        }
        let mut best = Estimate { ns: self.ns(&candidate, &whole, &workspace), split_k: 1 };
        let summing_ns = smaller(self.machine.helper_ns as u64, self.machine.cluster_ns as u64);
        if least_ns.saturating_add(summing_ns) < smaller(best.ns, bound_ns) {
            let (choices, mut at) = (config.split_choices(problem, candidate.tiles, self.compute_units as u64), 1);
            while at < choices.len() {
                let split = config.split(problem, choices[at]);
                if split.parts > 1 {
                    let workspace = config.workspace_layout(problem, &split);
                    let ns = self.ns(&candidate, &split, &workspace);
                    if ns < best.ns && config.fits(problem, candidate.tiles, &split, &workspace).is_ok() {
                        best = Estimate { ns, split_k: choices[at] };
                    }
                }
                at += 1;
            }
        }
        if best.ns < bound_ns { Some(best) } else { None }
    }

    #[inline(always)]
    const fn candidate<'b>(&self, config: &'b KernelConfig, rates: &'b KernelRates) -> Candidate<'b> {
        let problem = self.problem;
        let [a_along_k, b_along_k] = [problem.op_a.transposes(), !problem.op_b.transposes()];
        let wide_loads = match config.family {
            Family::Hopper => true,
            // Its threads load singly where the tile or the step is not whole, and one such thread holds up its wave.
            Family::Streamed => {
                let whole_m = a_along_k | (problem.m & (config.tile[0] as u64 - 1) == 0) | (problem.m > 256);
                let whole_n = b_along_k | (problem.n & (config.tile[1] as u64 - 1) == 0) | (problem.n > 256);
                problem.aligned_a & problem.aligned_b & whole_m & whole_n & (problem.k >= config.step_k())
            }
            _ => problem.aligned_a & problem.aligned_b,
        };
        let step_percent = percent_if(a_along_k, rates.a_along_k_percent)
            * percent_if(b_along_k, rates.b_along_k_percent)
            * percent_if(!wide_loads, rates.unaligned_step_percent);
        let tile_percent = percent_if(!problem.aligned_d, rates.unaligned_tile_percent)
            * percent_if(!problem.beta.is(Factor::Zero), rates.beta_tile_percent);
        Candidate {
            config,
            rates,
            tiles: config.all_tiles(problem),
            memory_ns: percent(self.memory_ns, rates.traffic_percent),
            step_ps: step_percent.saturating_mul(rates.step_ps as u64) / 1_000_000,
            latency_ps: percent_if(!wide_loads, rates.unaligned_latency_percent) * rates.latency_ps as u64 / 100,
            tile_ns: tile_percent.saturating_mul(rates.tile_ns as u64) / 10_000,
        }
    }

    #[inline(always)]
    const fn ns(&self, candidate: &Candidate, split: &Split, workspace: &Workspace) -> u64 {
        let (&Candidate { config, rates, .. }, machine) = (candidate, &self.machine);
        let mut blocks = config.blocks(candidate.tiles.saturating_mul(split.parts));
        // Clusters of more than two leave some compute units of each group idle.
        if split.in_cluster && split.parts > 2 {
            blocks = blocks.saturating_add(if split.parts.is_power_of_two() { blocks / 10 } else { blocks / 4 });
        }
        let waves = self.per_unit.rounding_up(blocks);
        let step_ps = overlapped(waves.saturating_mul(candidate.step_ps), candidate.latency_ps);
        let loops_ns = divided_up(split.part_k, config.step_k()).saturating_mul(step_ps) / 1000;
        let mut ns = overlapped(loops_ns.saturating_add(waves.saturating_mul(candidate.tile_ns)), candidate.memory_ns);
        ns = ns.saturating_add(rates.launch_ns as u64);
        if split.in_cluster {
            ns = ns.saturating_add(waves.saturating_mul(machine.cluster_ns as u64));
        } else if split.parts > 1 {
            let fixed_ns = machine.helper_ns as u64 + split.parts * machine.part_ps as u64 / 1000;
            ns = ns
                .saturating_add(fixed_ns)
                .saturating_add(self.round_trip_ns(workspace.sums_bytes, machine.helper_percent));
        }
        let packed_bytes = workspace.doubts_at - workspace.packed_at[0];
        if packed_bytes > 0 {
            ns = ns
                .saturating_add(machine.pack_ns as u64)
                .saturating_add(self.round_trip_ns(packed_bytes, machine.pack_percent));
        }
        ns
    }

    #[inline(always)]
    const fn round_trip_ns(&self, bytes: u64, of_usual: u32) -> u64 {
        self.per_byte.times(percent(bytes, of_usual).saturating_mul(2))
    }
}

/// Three of these multiply within 64 bits.
#[inline(always)]
const fn percent_if(applies: bool, percent: u32) -> u64 {
    if applies { smaller(percent as u64, 1 << 20) } else { 100 }
}

/// The time of two things that overlap, but not perfectly.
#[inline(always)]
const fn overlapped(one: u64, other: u64) -> u64 {
    larger(one, other).saturating_add(smaller(one, other) / 4)
}

impl KernelConfig {
    /// The values of `split_k` that the model weighs, ascending, with 0 in the places that are not needed.
    #[inline(always)]
    const fn split_choices(&self, problem: &Problem, tiles: u64, compute_units: u64) -> [u32; 4] {
        let resident = match self.family {
            Family::Hopper => 1,
            Family::Tiled => 2,
            Family::Streamed => 4,
            _ => return [1, 0, 0, 0],
        };
        let (room, steps) = (compute_units * resident, divided_up(problem.k, self.step_k()));
        if self.blocks(tiles) >= room || steps < 4 || tiles == 0 {
            return [1, 0, 0, 0];
        }
        let most = smaller(steps / 2, 1 << 16);
        let filling = larger(room * 128 / self.blocks(tiles * 128), 2);
        let clustered = self.family.is(Family::Hopper) && filling > 2;
        let modest =
            if clustered { smaller(1 << filling.ilog2(), HopperShape::MAX_CLUSTER as u64) } else { filling / 2 };
        let mut choices =
            [1, smaller(modest, most) as u32, smaller(filling, most) as u32, smaller(2 * filling, most) as u32];
        let mut at = 3;
        while at > 0 {
            if choices[at] <= choices[at - 1] {
                choices[at] = 0;
            }
            at -= 1;
        }
        choices
    }

    /// The values of `split_k` that are worth timing, among those that the kernel accepts.
    pub fn splits(&self, problem: &Problem, compute_units: u32) -> impl Iterator<Item = u32> + use<> {
        let choices = self.split_choices(problem, self.all_tiles(problem), compute_units.into());
        choices.map(|split_k| self.accepts(problem, split_k).is_ok().then_some(split_k)).into_iter().flatten()
    }

    /// The model's time, in nanoseconds, for a run that the kernel accepts.
    pub const fn predict(
        &self,
        problem: &Problem,
        split_k: u32,
        rates: &KernelRates,
        machine: &MachineRates,
        compute_units: u32,
    ) -> u64 {
        if self.family.is_cpu() {
            return cpu::predict(self, problem, rates, machine, compute_units);
        }
        let (weighing, split) = (Weighing::new(problem, machine, compute_units), self.split(problem, split_k));
        weighing.ns(&weighing.candidate(self, rates), &split, &self.workspace_layout(problem, &split))
    }

    /// The model's best way to run this kernel, or why it cannot compute the problem.
    pub const fn estimate(
        &self,
        problem: &Problem,
        rates: &KernelRates,
        machine: &MachineRates,
        compute_units: u32,
    ) -> Result<Estimate, KernelRefusal> {
        match (self.accepts(problem, 1), Weighing::new(problem, machine, compute_units).estimate(self, rates, u64::MAX))
        {
            (Err(refusal), _) => Err(refusal),
            (Ok(()), Some(estimate)) => Ok(estimate),
            (Ok(()), None) => Ok(Estimate { ns: u64::MAX, split_k: 1 }),
        }
    }
}
