//! The integer cost model that chooses a kernel for sizes that were not tuned.

use super::{Block, Family, HopperShape, KernelConfig, KernelRefusal, Split, Workspace, cpu};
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
        /// `tile_ns` when D is unaligned, in percent of the usual.
        unaligned_tile_percent = 200,
    }
}

rates! {
    /// The cost model's constants for a device.
    pub struct MachineRates {
        /// Memory bandwidth in bytes per nanosecond, which is GB/s.
        bytes_per_ns = 500,
        /// Nanoseconds that the launch of a helper kernel adds.
        helper_ns = 3000,
        /// Nanoseconds that summing the parts of k within a cluster adds to each wave of blocks.
        cluster_ns = 600,
        /// The time of the helpers' memory traffic, in percent of what the device's bandwidth allows.
        helper_percent = 110,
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

const fn larger(a: u64, b: u64) -> u64 {
    if a > b { a } else { b }
}

const fn smaller(a: u64, b: u64) -> u64 {
    if a < b { a } else { b }
}

const fn percent(of: u64, percent: u32) -> u64 {
    of.saturating_mul(percent as u64) / 100
}

/// The parts of a GPU kernel's cost that do not depend on how k is cut.
struct Model<'a> {
    config: &'a KernelConfig,
    rates: &'a KernelRates,
    machine: &'a MachineRates,
    compute_units: u64,
    tiles: u64,
    memory_ns: u64,
    step_percent: u32,
    tile_ns: u64,
}

impl<'a> Model<'a> {
    const fn new(
        config: &'a KernelConfig,
        problem: &Problem,
        rates: &'a KernelRates,
        machine: &'a MachineRates,
        compute_units: u32,
    ) -> Self {
        let Problem { m, n, k, batch, .. } = *problem;
        let inputs = m.saturating_add(n).saturating_mul(k).saturating_mul(problem.input.bytes() as u64);
        let passes = if problem.beta.is(Factor::Zero) { 1 } else { 2 };
        let outputs = m.saturating_mul(n).saturating_mul(passes * problem.output.bytes() as u64);
        let bytes = inputs.saturating_add(outputs).saturating_mul(batch);
        let aligned = problem.aligned_a && problem.aligned_b || config.family.is(Family::Hopper);
        Self {
            config,
            rates,
            machine,
            compute_units: larger(compute_units as u64, 1),
            tiles: config.all_tiles(problem),
            memory_ns: percent(bytes, rates.traffic_percent) / larger(machine.bytes_per_ns as u64, 1),
            step_percent: if aligned { 100 } else { rates.unaligned_step_percent },
            tile_ns: percent(rates.tile_ns as u64, if problem.aligned_d { 100 } else { rates.unaligned_tile_percent }),
        }
    }

    const fn ns(&self, split: &Split, workspace: &Workspace) -> u64 {
        let (config, machine) = (self.config, self.machine);
        let blocks = config.blocks(self.tiles.saturating_mul(split.parts));
        // Clusters of more than two leave some compute units of each group idle.
        let cluster = if split.in_cluster { split.parts } else { config.cluster_size() as u64 };
        let usable = if cluster > 2 { self.compute_units - self.compute_units / 11 } else { self.compute_units };
        let waves = blocks.div_ceil(usable);
        let steps = split.part_k.div_ceil(config.step_k());
        let step_ps = larger(waves.saturating_mul(self.rates.step_ps as u64), self.rates.latency_ps as u64);
        let tile_ns = self.tile_ns + if split.in_cluster { machine.cluster_ns as u64 } else { 0 };
        let loops_ns = percent(steps.saturating_mul(step_ps) / 1000, self.step_percent);
        let compute_ns = loops_ns.saturating_add(waves.saturating_mul(tile_ns));
        // Arithmetic and traffic overlap, but not perfectly.
        let main_ns = larger(compute_ns, self.memory_ns).saturating_add(smaller(compute_ns, self.memory_ns) / 8);
        let mut ns = main_ns.saturating_add(self.rates.launch_ns as u64);
        if workspace.bytes > 0 {
            let helpers = (workspace.sums_bytes > 0) as u64 + (workspace.doubts_at > workspace.packed_at[0]) as u64;
            let traffic = percent(workspace.bytes, machine.helper_percent).saturating_mul(2);
            let traffic_ns = traffic / larger(machine.bytes_per_ns as u64, 1);
            ns = ns.saturating_add(traffic_ns).saturating_add(helpers * machine.helper_ns as u64);
        }
        ns
    }
}

impl KernelConfig {
    /// The blocks that take this many units of work, one to a block or thread team.
    pub const fn blocks(&self, units: u64) -> u64 {
        match self.family {
            Family::Streamed => units.saturating_mul(self.lanes as u64).div_ceil(Block::PLAIN_THREADS as u64),
            _ => units.saturating_mul(self.cluster_size() as u64),
        }
    }

    /// The values of `split_k` that the model weighs, ascending, with 0 in the places that are not needed.
    const fn split_choices(&self, problem: &Problem, tiles: u64, compute_units: u64) -> [u32; 4] {
        let resident = match self.family {
            Family::Hopper => 1,
            Family::Tiled => 2,
            Family::Streamed => 4,
            _ => return [1, 0, 0, 0],
        };
        let room = compute_units * resident;
        if self.blocks(tiles) >= room || problem.k < 4 * self.step_k() || tiles == 0 {
            return [1, 0, 0, 0];
        }
        let most = smaller(problem.k / (2 * self.step_k()), 1 << 16);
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
        let split = self.split(problem, split_k);
        Model::new(self, problem, rates, machine, compute_units).ns(&split, &self.workspace_layout(problem, &split))
    }

    /// The model's best way to run this kernel, or why it cannot compute the problem.
    pub const fn estimate(
        &self,
        problem: &Problem,
        rates: &KernelRates,
        machine: &MachineRates,
        compute_units: u32,
    ) -> Result<Estimate, KernelRefusal> {
        if let Err(refusal) = self.serves(problem) {
            return Err(refusal);
        }
        if self.family.is_cpu() {
            return Ok(Estimate { ns: cpu::predict(self, problem, rates, machine, compute_units), split_k: 1 });
        }
        let model = Model::new(self, problem, rates, machine, compute_units);
        let choices = self.split_choices(problem, model.tiles, model.compute_units);
        let (mut best, mut at) = (Estimate { ns: 0, split_k: 0 }, 0);
        while at < choices.len() {
            let split_k = choices[at];
            at += 1;
            if split_k == 0 {
                continue;
            }
            let split = self.split(problem, split_k);
            let workspace = self.workspace_layout(problem, &split);
            match self.fits(problem, model.tiles, &split, &workspace) {
                // Splitting only ever needs more.
                Err(refusal) if split_k == 1 => return Err(refusal),
                Err(_) => {}
                Ok(()) => {
                    let ns = model.ns(&split, &workspace);
                    if split_k == 1 || ns < best.ns {
                        best = Estimate { ns, split_k };
                    }
                }
            }
        }
        Ok(best)
    }
}
