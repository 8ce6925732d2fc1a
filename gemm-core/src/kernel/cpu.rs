//! The rules of the CPU's kernel families.

use super::{ConfigError, KernelConfig, KernelRates, KernelRefusal, MachineRates};
use crate::Problem;

/// What a CPU kernel asks of a problem besides its type and layout.
pub(super) const fn accepts(_config: &KernelConfig, _problem: &Problem) -> Result<(), KernelRefusal> {
    Ok(())
}

pub(super) fn validate(_config: &KernelConfig) -> Result<(), ConfigError> {
    Ok(())
}

/// The predicted time in nanoseconds.
pub(super) const fn predict(
    config: &KernelConfig,
    problem: &Problem,
    rates: &KernelRates,
    _machine: &MachineRates,
    _threads: u32,
) -> u64 {
    let [tile_m, tile_n, tile_k] = config.tile;
    let tiles = problem.m.div_ceil(tile_m as u64).saturating_mul(problem.n.div_ceil(tile_n as u64));
    let tile_ns = problem.k.div_ceil(tile_k as u64).saturating_mul(rates.step_ps as u64) / 1000 + rates.tile_ns as u64;
    tiles.saturating_mul(problem.batch).saturating_mul(tile_ns).saturating_add(rates.launch_ns as u64)
}
