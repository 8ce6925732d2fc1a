//! Kernels' constants in the form that the cost model's formula takes, four kernels at a time.

use super::{Block, Family, HopperShape, KernelConfig, KernelRates, MachineRates};
use crate::lanes::{Four, fours, lanes, smaller};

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

/// One plus a share, for a Hopper kernel that does not load the padded planes of emulation.
const fn hopper_factor(config: &KernelConfig, percent: u32) -> f32 {
    1.0 + if config.emulates() { 0.0 } else { only(Family::Hopper, config, share(percent)) }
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
    narrowest = config.narrowest_of_several() as f32,
    width_step = config.width_step() as f32,
    per_width_step = 1.0 / (config.width_step() as f32 * config.cluster[1] as f32),
    /// A tile's time at some width is its time at the widest, times the first of these plus the second for each column.
    rigid = 1.0 - elastic(config, rates),
    per_column = elastic(config, rates) / config.tile[1] as f32,
    per_square = config.input.bytes() as f32 / HopperShape::LINE_BYTES as f32,
    hidden = match (config.widths, config.waves[0]) {
        (2.., 1) => smaller(share(rates.hidden_tile_percent), 1.0),
        _ => 0.0,
    },
    a_straddles = hopper_factor(config, rates.a_straddles_percent),
    b_straddles = hopper_factor(config, rates.b_straddles_percent),
    /// The same where B runs across k, and it is a width that is no whole number of squares that makes it straddle.
    width_straddles = match (config.widths, config.needs_lines_along_k()) {
        (2.., false) => hopper_factor(config, rates.b_straddles_percent),
        _ => 1.0,
    },
    a_short = hopper_factor(config, rates.a_short_percent),
    b_short = hopper_factor(config, rates.b_short_percent),
    reload_ns = share(rates.reload_percent) * ns_per_byte(machine),
    straddled_reload = hopper_factor(config, rates.straddled_reload_percent),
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
