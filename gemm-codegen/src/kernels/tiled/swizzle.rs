//! Where a tile's bytes lie in shared memory.
//!
//! Padded lines hold their cells in order. Lines with no padding trade cells within each run of eight, which spans
//! the banks once. How depends on the line and on the run, so that no two lanes that are served together meet in a
//! bank, whether they take neighbouring rows, neighbouring lines, or rows one load apart.

use std::ops::{BitXor, Div, Mul, Rem};

use static_gemm_core::kernel::TiledShape;

use crate::builder::Val;

const CELL_BYTES: u32 = 16;
pub const RUN: u32 = 8;

#[derive(Clone, Copy)]
pub struct Swizzle {
    enabled: bool,
    line_bytes: u32,
    /// The rows, and the lines, that trade alike.
    alike: [u32; 2],
    /// Spreads the lines evenly over the eight ways to trade.
    line_factor: u32,
}

impl Swizzle {
    /// For one operand, which is loaded `width` elements at a time.
    pub fn new(shape: &TiledShape, side: usize, width: u32) -> Self {
        let (line_bytes, load_lines) = (shape.line_bytes[side], width.div_ceil(shape.atom.cell));
        let line_factor = (RUN * load_lines * line_bytes).div_ceil(shape.tile_bytes[side]);
        Self { enabled: shape.atom.is_swizzled(), line_bytes, alike: [width.max(RUN), load_lines], line_factor }
    }

    /// Gives the address of the byte that would lie `ours + offset` into the tile if no cells were traded.
    /// The two must have no bit in common, which lets each be traded by itself.
    pub fn addresses<'k>(self, tile: Val<'k>, ours: Val<'k>) -> impl Fn(u32) -> Val<'k> {
        let first = tile + if self.enabled { self.traded(ours) } else { ours };
        move |offset| {
            if !self.enabled {
                return first + offset;
            }
            let (traded, in_run) = (self.traded(offset), (RUN - 1) * CELL_BYTES);
            (first ^ (traded & in_run)) + (traded & !in_run)
        }
    }

    fn traded<T>(self, offset: T) -> T
    where
        T: Copy + BitXor<Output = T> + Div<u32, Output = T> + Mul<u32, Output = T> + Rem<u32, Output = T>,
    {
        let (row, line) = (offset % self.line_bytes / CELL_BYTES, offset / self.line_bytes);
        offset ^ (((row / self.alike[0]) ^ (line / self.alike[1] * self.line_factor)) % RUN * CELL_BYTES)
    }
}
