//! The geometry of the portable kernel.

use super::{ConfigError, KernelConfig, Layout, Step, amd};
use crate::{Chip, MatrixUnit, Target, Type};

/// The product that a wave makes from one fragment of A and one of B.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Atom {
    /// Its m, n and k.
    pub size: [u32; 3],
    /// The type that the inputs are widened to in shared memory.
    pub operand: Type,
    /// How many elements along k lie side by side in shared memory, as one cell.
    pub cell: u32,
    /// Bytes left after each line of cells, which spread the lines over the banks. With none, they are swizzled.
    pub pad_bytes: u32,
}

impl Atom {
    /// The lanes of a wave that lie along m when each multiplies on its own.
    pub const LANES_M: u32 = 8;

    /// The atom of a step, if the chip has such an instruction for the type.
    pub const fn of(step: Step, input: Type, chip: &Chip) -> Option<Self> {
        match (step, chip.target) {
            (Step::Fma, _) => Some(Self::per_lane(input.accumulator(), 1, chip)),
            (_, Target::Gfx(_)) => amd::atom(step, input, chip),
            (Step::Matrix, _) if matches!(chip.matrix, MatrixUnit::Ampere | MatrixUnit::Hopper) => {
                let operand = match input {
                    Type::F32 | Type::C32 | Type::I32 => return None,
                    _ if input.is_f8() => Type::F16,
                    _ => input,
                };
                let cell = 16 / operand.bytes();
                let (size, pad_bytes) =
                    if operand.bytes() < 8 { ([16, 16, 2 * cell], 0) } else { ([16, 8, 4 * cell], 32) };
                Some(Self { size, operand, cell, pad_bytes })
            }
            _ => None,
        }
    }

    /// An atom in which each lane multiplies 16 bytes of cells from A by as many from B.
    pub(super) const fn per_lane(operand: Type, cell: u32, chip: &Chip) -> Self {
        let run = 16 / (cell * operand.bytes());
        Self { size: [Self::LANES_M * run, chip.wave / Self::LANES_M * run, cell], operand, cell, pad_bytes: 16 }
    }

    /// Whether a warp reads its fragments together, with NVIDIA's `ldmatrix`.
    pub const fn is_collective(&self, chip: &Chip) -> bool {
        matches!(chip.target, Target::Sm(_)) && self.cell > 2
    }

    /// Whether cells trade places within their lines to avoid bank conflicts, which takes no room.
    pub const fn is_swizzled(&self) -> bool {
        self.pad_bytes == 0
    }

    /// The size of a cell.
    pub const fn cell_bytes(&self) -> u32 {
        self.cell * self.operand.bytes()
    }
}

/// What follows from a tiled config on a chip. Arrays of two are for A (along m), then B (along n).
///
/// A stage of shared memory holds A's tile, then B's. Each is `k / cell` lines of one cell for each row.
#[derive(Clone, Copy, Debug)]
pub struct TiledShape {
    /// The unit of multiplication.
    pub atom: Atom,
    /// The threads of a block.
    pub threads: u32,
    /// Atoms in a wave's share of the tile.
    pub atoms: [u32; 2],
    /// Bytes between lines of cells.
    pub line_bytes: [u32; 2],
    /// The size of each operand's tile.
    pub tile_bytes: [u32; 2],
    /// Bytes between columns of sums while they pass through shared memory on their way out.
    pub sums_column_bytes: u32,
    /// The shared memory of a block.
    pub shared_bytes: u32,
}

impl TiledShape {
    /// Works out the shape, or says which rule the config breaks.
    pub fn new(config: &KernelConfig, chip: &Chip) -> Result<Self, ConfigError> {
        let Some(mut atom) = Atom::of(config.step, config.input, chip) else {
            return Err(ConfigError::Instruction { step: config.step, input: config.input, target: chip.target });
        };
        let (tile, waves) = (config.tile.map(u32::from), config.waves.map(u32::from));
        ConfigError::unless(
            tile.iter().chain(&waves).all(|size| size.is_power_of_two() && *size <= 1024),
            "the sizes in `tile` and `waves` must be powers of two, at most 1024",
        )?;
        ConfigError::unless(matches!(config.stages, 1 | 2), "a tiled kernel has 1 or 2 `stages`")?;
        let least = [atom.size[0] * waves[0], atom.size[1] * waves[1], atom.size[2]];
        if tile.iter().zip(least).any(|(size, least)| *size < least) {
            return Err(ConfigError::TileTooSmall { least });
        }
        let threads = waves[0] * waves[1] * chip.wave;
        let (shortest, longest) = (tile[0].min(tile[1]).min(tile[2]), tile[0].max(tile[1]).max(tile[2]));
        ConfigError::unless(
            tile[0].min(tile[1]) * tile[2] >= threads && longest <= threads * shortest.min(config.widest_load()),
            "the threads cannot share the loads of this tile evenly: change its k or the number of `waves`",
        )?;
        // With nothing to transpose, padding avoids conflicts too, and its addresses take fewer registers.
        if atom.is_collective(chip) && config.layout == Layout::Tn && tile[2] >= 8 * atom.cell {
            atom.pad_bytes = 16;
        }
        Ok(Self::of(config, atom, chip))
    }

    /// The shape of a config that breaks no rule.
    pub(super) const fn of(config: &KernelConfig, atom: Atom, chip: &Chip) -> Self {
        let ([m, n, k], [waves_m, waves_n]) = (config.tile, config.waves);
        let (m, n, lines, waves) = (m as u32, n as u32, k as u32 / atom.cell, [waves_m as u32, waves_n as u32]);
        let least = [atom.size[0] * waves[0], atom.size[1] * waves[1]];
        let line_bytes = [m * atom.cell_bytes() + atom.pad_bytes, n * atom.cell_bytes() + atom.pad_bytes];
        let tile_bytes = [line_bytes[0] * lines, line_bytes[1] * lines];
        // Only a matrix instruction gives neighbouring lanes different columns.
        let sums_pad_bytes = if config.step.is(Step::Matrix) { 16 } else { 0 };
        let sums_column_bytes = m * config.input.accumulator().bytes() + sums_pad_bytes;
        let (stages_bytes, sums_bytes) =
            (config.stages as u32 * (tile_bytes[0] + tile_bytes[1]), sums_column_bytes * least[1]);
        let shared_bytes = if stages_bytes > sums_bytes { stages_bytes } else { sums_bytes };
        let (threads, atoms) = (waves[0] * waves[1] * chip.wave, [m / least[0], n / least[1]]);
        Self { atom, threads, atoms, line_bytes, tile_bytes, sums_column_bytes, shared_bytes }
    }
}

impl KernelConfig {
    /// The input elements in the widest load.
    pub const fn widest_load(&self) -> u32 {
        16 / self.input.bytes()
    }
}
