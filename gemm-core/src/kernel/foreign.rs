//! How to launch a kernel that Tensile built.

/// One of a GEMM's matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matrix {
    /// The left factor.
    A,
    /// The right factor.
    B,
    /// The matrix that is added.
    C,
    /// The result.
    D,
}

/// What a Tensile kernel wants in one place of its arguments. Sizes, offsets and strides count elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The distance from a matrix's first element to just past its last, which bounds the loads.
    Extent(Matrix),
    /// The first element or, in a pointer batch, the array of addresses.
    Address(Matrix),
    /// What to add to that address, or to each address in the array.
    Offset(Matrix),
    /// The leading dimension.
    Leading(Matrix),
    /// The distance between the matrices of a batch.
    Stride(Matrix),
    /// The factor of the product.
    Alpha,
    /// The factor of C.
    Beta,
    /// Rows of D.
    M,
    /// Columns of D.
    N,
    /// The number of products.
    Batch,
    /// The length of each sum.
    K,
    /// The mask that picks where along k a block starts.
    Stagger,
    /// The tiles along m.
    TilesM,
    /// The tiles along n.
    TilesN,
    /// The number of whole bands of `WorkGroupMapping` tiles.
    WholeBands,
    /// The width of the band after them.
    LastBand,
    /// 2³¹ over that width, plus 1.
    LastBandMagic,
    /// Zero.
    Padding,
}

/// An argument and its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// What goes there.
    pub argument: Argument,
    /// Its first byte.
    pub offset: u16,
    /// Its size.
    pub bytes: u8,
}

/// What a launch needs of a Tensile solution, beyond its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The threads of a block.
    pub threads: u32,
    /// `WorkGroupMapping`: the width of the bands in which tiles are visited, along n or, if negative, along m.
    pub mapping: i32,
    /// `StaggerU`: the most places along k that blocks start at.
    pub stagger: u32,
    /// The steps along k between two such places.
    pub stagger_steps: u32,
}

impl Schedule {
    /// The most bytes of arguments.
    pub const MAX_ARGUMENT_BYTES: usize = 512;

    /// [`Argument::Stagger`] for a loop of this many steps.
    pub const fn stagger_mask(&self, steps: u64) -> u64 {
        let mut places = self.stagger as u64;
        while places > 1 && steps < places * self.stagger_steps as u64 {
            places /= 2;
        }
        places.saturating_sub(1)
    }

    /// [`Argument::WholeBands`] and [`Argument::LastBand`] for these tiles along m and n.
    pub const fn bands(&self, tiles: [u64; 2]) -> [u64; 2] {
        let width = if self.mapping == 0 { 1 } else { self.mapping.unsigned_abs() as u64 };
        let tiles = tiles[(self.mapping >= 0) as usize];
        [tiles / width, if tiles.is_multiple_of(width) { width } else { tiles % width }]
    }
}
