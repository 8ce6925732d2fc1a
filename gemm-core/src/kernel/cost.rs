//! The constants of the cost model, and the choice of how to cut k, for sizes that were not tuned.

use super::model::Runs;
use super::{KernelConfig, KernelRefusal, Quartet, Workload, cpu};
use crate::Problem;
use crate::lanes::Four;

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
        /// `tile_ns` when D is unaligned, in percent of the usual.
        unaligned_tile_percent = 200,
        /// `latency_ps` when A or B is read unaligned, in percent of the usual.
        unaligned_latency_percent = 150,
        /// The same for the memory traffic.
        unaligned_traffic_percent = 120,
        /// The time of a step when A is stored along k, in percent.
        a_along_k_percent = 100,
        /// The same for B.
        b_along_k_percent = 100,
        /// The weight of such an operand's bytes, in percent.
        along_k_traffic_percent = 100,
        /// The weight of C's and D's bytes, in percent.
        store_percent = 100,
        /// `tile_ns` when C is read, in percent of the usual.
        beta_tile_percent = 150,
        /// The time of a step for a tile that is all outside the matrix, in percent of a full one's.
        empty_step_percent = 100,
        /// The same for `tile_ns`.
        empty_tile_percent = 100,
        /// How much of the shorter of a step's work and its latency adds to the longer, in percent.
        latency_overlap_percent = 20,
        /// The same for all the arithmetic and all the memory traffic.
        traffic_overlap_percent = 20,
        /// With several widths, how much of a tile's time shrinks with its width, in percent.
        width_percent = 70,
        /// With warpgroups that take turns, how much of `tile_ns` the next tile's steps can hide, in percent.
        hidden_tile_percent = 80,
        /// What it adds to a Hopper kernel's step that the lines it loads of A straddle those of the cache, in percent.
        a_straddles_percent = 15,
        /// The same for B.
        b_straddles_percent = 15,
        /// What it adds to such a step that A's lines are shorter than those of the cache, in percent.
        a_short_percent = 20,
        /// The same for B.
        b_short_percent = 20,
        /// The kernel's time to sum the parts of k in a cluster, in percent of `cluster_ns`.
        cluster_percent = 100,
        /// What each part past the second adds to that, in percent.
        cluster_part_percent = 10,
        /// The time of all that the blocks load from the cache, in percent of what as much memory traffic would take.
        reload_percent = 0,
        /// What it adds to that for an operand whose lines straddle, in percent.
        straddled_reload_percent = 50,
        /// What GELU, SiLU, scales or an output wider than the usual add to `tile_ns`, in percent.
        busy_tile_percent = 100,
        /// What each further wave of blocks adds to `latency_ps`, in percent. It is 100 where a compute unit holds one block.
        wave_latency_percent = 0,
    }
}

rates! {
    /// The cost model's constants for a device.
    pub struct MachineRates {
        /// Memory bandwidth in bytes per nanosecond, which is GB/s.
        bytes_per_ns = 500,
        /// Nanoseconds that the launch of the helper that sums the parts of k adds.
        helper_ns = 3000,
        /// Picoseconds that it spends on each part, however small.
        part_ps = 3000,
        /// Nanoseconds that the launch of the helper that copies A and B adds.
        pack_ns = 3000,
        /// Nanoseconds that summing the parts of k within a cluster adds to each wave of blocks.
        cluster_ns = 600,
        /// The time of the partial sums' memory traffic, in percent of what the device's bandwidth allows.
        helper_percent = 110,
        /// The same for the copies of A and B.
        pack_percent = 110,
        /// What that gains for the bytes of the copies that the cache cannot keep, in percent.
        uncached_pack_percent = 30,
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

impl KernelConfig {
    /// This kernel in every lane. Once inlined, only the first is worked out.
    #[inline(always)]
    const fn alone(&self, rates: &KernelRates, machine: &MachineRates) -> Quartet {
        Quartet::of([(self, rates, machine); 4])
    }

    /// The problem as a [`Workload`] must have it for this kernel.
    #[inline(always)]
    const fn at_own_precision(&self, problem: &Problem) -> Problem {
        Problem { precision: self.precision(), ..*problem }
    }

    /// The values of `split_k` that are worth timing, among those that the kernel accepts.
    pub fn splits(&self, problem: &Problem, compute_units: u32) -> impl Iterator<Item = u32> + use<> {
        let own = self.at_own_precision(problem);
        let (work, alone) = (Workload::new(&own, compute_units), self.alone(&Default::default(), &Default::default()));
        let [a, b, c] = Runs::new(&work, &alone).splits().map(|split_k| split_k.0[0] as u32);
        let is_due = |before, split_k| (split_k > before && self.accepts(problem, split_k).is_ok()).then_some(split_k);
        [is_due(0, 1), is_due(1, a), is_due(a, b), is_due(b, c)].into_iter().flatten()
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
        let own = self.at_own_precision(problem);
        let (work, alone) = (Workload::new(&own, compute_units), self.alone(rates, machine));
        Runs::new(&work, &alone).split_ns(Four::all(split_k as f32)).0.0[0] as u64
    }

    /// The model's best way to run this kernel, or why it cannot compute the problem.
    pub const fn estimate(
        &self,
        problem: &Problem,
        rates: &KernelRates,
        machine: &MachineRates,
        compute_units: u32,
    ) -> Result<Estimate, KernelRefusal> {
        // Splitting only ever needs more.
        if let Err(refusal) = self.accepts(problem, 1) {
            return Err(refusal);
        }
        if self.family.is_cpu() {
            return Ok(Estimate { ns: cpu::predict(self, problem, rates, machine, compute_units), split_k: 1 });
        }
        let own = self.at_own_precision(problem);
        let (work, alone) = (Workload::new(&own, compute_units), self.alone(rates, machine));
        let runs = Runs::new(&work, &alone);
        let (mut least, mut split_k, splits, mut at) = (runs.whole_ns().0[0], 1, runs.splits(), 0);
        while at < splits.len() && runs.may_split().0[0] > 0.0 {
            let (ns, parts) = (runs.split_ns(splits[at]).0.0[0], splits[at].0[0] as u32);
            if ns < least && self.accepts(problem, parts).is_ok() {
                (least, split_k) = (ns, parts);
            }
            at += 1;
        }
        Ok(Estimate { ns: least as u64, split_k })
    }
}
