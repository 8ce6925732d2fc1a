//! The integer cost model that chooses a kernel for sizes that were not tuned.

use super::{KernelConfig, KernelRefusal};
use crate::Problem;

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
    }
}

rates! {
    /// The cost model's constants for a device.
    pub struct MachineRates {
        /// Memory bandwidth in bytes per nanosecond, which is GB/s.
        bytes_per_ns = 500,
        /// Nanoseconds that the launch of a helper kernel adds.
        helper_ns = 3000,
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
    /// The model's prediction for this kernel, or why it cannot compute the problem.
    pub const fn estimate(
        &self,
        problem: &Problem,
        rates: &KernelRates,
        _machine: &MachineRates,
        compute_units: u32,
    ) -> Result<Estimate, KernelRefusal> {
        if let Err(refusal) = self.accepts(problem, 1) {
            return Err(refusal);
        }
        let [tile_m, tile_n, tile_k] = self.tile;
        let tiles = problem.m.div_ceil(tile_m as u64).saturating_mul(problem.n.div_ceil(tile_n as u64));
        let waves =
            tiles.saturating_mul(problem.batch).div_ceil(if compute_units == 0 { 1 } else { compute_units as u64 });
        let tile_ns =
            problem.k.div_ceil(tile_k as u64).saturating_mul(rates.step_ps as u64) / 1000 + rates.tile_ns as u64;
        Ok(Estimate { ns: waves.saturating_mul(tile_ns).saturating_add(rates.launch_ns as u64), split_k: 1 })
    }
}
