//! The chunks of 64 rows and a few columns in which a warpgroup reads C and writes D. They are numbered down the
//! warpgroup's slabs, then across, so those of a narrow tile come first.

use static_gemm_core::kernel::HopperShape;

use super::Block;
use crate::builder::Val;
use crate::kernels::tile::Tile;

impl<'k> Block<'_, 'k> {
    /// A thread's sums for each chunk.
    pub fn chunks<'s, T>(&self, sums: &'s [T]) -> Vec<&'s [T]> {
        let (length, slab_length) = (self.shape.chunk_columns as usize / 2, self.shape.tile[1] as usize / 2);
        let down = |first| sums.chunks(slab_length).map(move |slab| &slab[first..][..length]);
        (0..slab_length).step_by(length).flat_map(down).collect()
    }

    /// How many chunks a warpgroup has in this many columns.
    pub fn chunks_in(&self, columns: Val<'k>) -> Val<'k> {
        (columns + (self.shape.chunk_columns - 1)) / self.shape.chunk_columns * self.shape.slabs
    }

    /// Gives `body` the row and column in the tile at which a warpgroup's chunk starts, unless that is outside D.
    pub fn if_inside(&self, tile: &Tile<'k>, share: Val<'k>, chunk: Val<'k>, body: impl FnOnce([Val<'k>; 2])) {
        let HopperShape { slabs, sum_rows, chunk_columns, .. } = *self.shape;
        let row = (share * slabs + chunk % slabs) * (HopperShape::ROWS / (sum_rows / u32::from(self.config.tile[0])));
        let column = chunk / slabs * chunk_columns;
        self.k.when(row.below(tile.extent[0]) & column.below(tile.extent[1]), || body([row, column]));
    }

    /// Visits the boxes in which TMA moves a chunk: the offset of each in a buffer, and its row and column in D.
    pub fn for_each_box(&self, tile: &Tile<'k>, [row, column]: [Val<'k>; 2], body: impl FnOnce(Val<'k>, [Val<'k>; 2])) {
        let columns = (tile.extent[1] - column).min(self.shape.chunk_columns);
        self.k.count(self.k.u32(0), columns, self.geometry.box_columns, |first| {
            let at = [tile.origin[0].narrow() + row, tile.origin[1].narrow() + column + first];
            body(first * HopperShape::LINE_BYTES, at);
        });
    }

    /// Where a warpgroup's chunk of C lies in its stage.
    pub fn addend_offset(&self, share: Val<'k>, chunk: Val<'k>) -> Val<'k> {
        let each = self.shape.addends_per_stage;
        (share * each + chunk % each) * self.shape.buffer_bytes
    }
}
