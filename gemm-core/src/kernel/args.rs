//! The arguments of our GPU kernels, declared once for the generator and the launcher.
//!
//! Each struct is generic over what a field holds: a number in the launcher, a staged value in the generator.
//! Stored kernels depend on the order of the fields and on the flags, so add only at the end.

/// The machine type of an argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An address in device memory.
    Pointer,
    /// A 64-bit number.
    U64,
    /// A 32-bit number.
    U32,
}

impl Kind {
    /// The size of such an argument, which is also its alignment.
    pub const fn bytes(self) -> usize {
        if matches!(self, Self::U32) { 4 } else { 8 }
    }
}

/// A struct of arguments.
pub trait Fields<V> {
    /// Builds it by asking for each field in order.
    fn declare(field: &mut impl FnMut(Kind) -> V) -> Self;

    /// Shows each field in order.
    fn visit(&self, field: &mut impl FnMut(Kind, &V));
}

/// The size that an OpenCL kernel's struct of arguments is padded to, so that it stays the same as fields are added.
///
/// There a pointer is an offset. After the struct come two buffers for each: the one that it is an offset in and, if
/// that holds an array of offsets, the one that those are in.
pub const OPENCL_STRUCT_BYTES: usize = 512;

/// Writes `fields` as a C struct at the start of `bytes` and returns that struct's size.
///
/// # Panics
/// If `bytes` is too short.
#[inline]
pub fn pack(fields: &impl Fields<u64>, bytes: &mut [u8]) -> usize {
    let mut end = 0usize;
    fields.visit(&mut |kind, value| {
        let at = end.next_multiple_of(kind.bytes());
        end = at + kind.bytes();
        bytes[at..end].copy_from_slice(&value.to_le_bytes()[..kind.bytes()]);
    });
    end.next_multiple_of(8)
}

/// The inverse of [`pack`], with each field passed through `change`. Fields past the end of `bytes` are 0.
pub fn unpack<F: Fields<u64>>(bytes: &[u8], mut change: impl FnMut(Kind, u64) -> u64) -> F {
    let mut end = 0usize;
    F::declare(&mut |kind| {
        let (at, mut value) = (end.next_multiple_of(kind.bytes()), [0; 8]);
        end = at + kind.bytes();
        if let Some(field) = bytes.get(at..end) {
            value[..field.len()].copy_from_slice(field);
        }
        change(kind, u64::from_le_bytes(value))
    })
}

type Pointer<V> = V;
type U64<V> = V;
type U32<V> = V;

macro_rules! fields {
    (@declare $f:ident Pointer) => { $f(Kind::Pointer) };
    (@declare $f:ident U64) => { $f(Kind::U64) };
    (@declare $f:ident U32) => { $f(Kind::U32) };
    (@declare $f:ident $group:ident) => { $group::declare($f) };
    (@visit $f:ident $value:expr, Pointer) => { $f(Kind::Pointer, &$value) };
    (@visit $f:ident $value:expr, U64) => { $f(Kind::U64, &$value) };
    (@visit $f:ident $value:expr, U32) => { $f(Kind::U32, &$value) };
    (@visit $f:ident $value:expr, $group:ident) => { $value.visit($f) };
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name<V = u64> {
            $($(#[$doc])* pub $field: $kind<V>,)*
        }

        impl<V> Fields<V> for $name<V> {
            fn declare(field: &mut impl FnMut(Kind) -> V) -> Self {
                Self { $($field: fields!(@declare field $kind),)* }
            }

            #[inline(always)]
            fn visit(&self, field: &mut impl FnMut(Kind, &V)) {
                $(fields!(@visit field self.$field, $kind);)*
            }
        }
    )*};
}

fields! {
    /// Division of numbers below 2³¹ by a constant: `(high_word(x * magic) + x) >> shift`.
    pub struct Divisor {
        /// The constant.
        value: U32,
        /// The low word of its scaled reciprocal.
        magic: U32,
        /// Its logarithm, rounded up.
        shift: U32,
    }

    /// Where an operand's matrices are.
    pub struct Matrices {
        /// The first element or, if the operand is indirect, an array of addresses.
        base: Pointer,
        /// Bytes between stored columns.
        column_bytes: U64,
        /// Bytes between matrices or, if the operand is indirect, from each address to the first element.
        batch_bytes: U64,
    }

    /// Alpha or beta, in the accumulator's type.
    pub struct Factor {
        /// Its first eight bytes.
        low: U64,
        /// The imaginary part of a c64.
        high: U64,
    }

    /// How units of work map to tiles. A unit is one part of k of one tile of one matrix.
    ///
    /// Tiles are visited in bands of a few rows of tiles, so that blocks which run together share their operands.
    pub struct Order {
        /// The unit that this launch starts at.
        first_unit: U32,
        /// The number of units in all.
        units: U32,
        /// The parts that k is cut into.
        splits: Divisor,
        /// The tiles of one matrix.
        tiles: Divisor,
        /// The tiles of a whole band.
        band_tiles: Divisor,
        /// The rows of tiles in a whole band.
        band_rows: Divisor,
        /// The rows of tiles in the band after the last whole one.
        last_band_rows: Divisor,
        /// The number of whole bands.
        whole_bands: U32,
    }

    /// The arguments of every kernel that writes D. The reduce kernel finds the partial sums in `a`.
    pub struct GemmArgs {
        /// The bits of [`flag`].
        flags: U32,
        /// The output's [`Type`](crate::Type).
        output: U32,
        /// The order of work.
        order: Order,
        /// Rows of D.
        m: U64,
        /// Columns of D.
        n: U64,
        /// The length of each sum.
        k: U64,
        /// The length of each part of k but the last.
        part_k: U64,
        /// The left operand.
        a: Matrices,
        /// The right operand.
        b: Matrices,
        /// The output.
        d: Matrices,
        /// Bytes between the partial sums of one part of k and the next.
        part_bytes: U64,
        /// The factor of the product.
        alpha: Factor,
        /// The [`Activation`](crate::Activation).
        activation: U32,
        /// The number of words in `doubts` after the first.
        doubt_count: U32,
        /// The factor of C.
        beta: Factor,
        /// The addend.
        c: Matrices,
        /// The bias, of the output's type.
        bias: Pointer,
        /// The `f32` factors of A.
        scale_a: Pointer,
        /// The `f32` factors of B.
        scale_b: Pointer,
        /// Words that are not 0 if emulation cannot serve the inputs: the verdict, then one from each packing block.
        doubts: Pointer,
    }

    /// What a Hopper kernel takes after its [`GemmArgs`]: the geometry that is chosen at launch.
    pub struct HopperArgs {
        /// The columns of a tile.
        width: U32,
        /// The lines that a stage loads of A, if they run along k.
        a_lines: U32,
        /// The same for B.
        b_lines: U32,
        /// The stages in the ring.
        stages: U32,
        /// Bytes between them.
        stage_bytes: U32,
        /// The columns in a box of the maps of C and D.
        box_columns: U32,
        /// The stages that hold a tile of C, after those of A and B. With none, C is read from memory or not at all.
        addend_stages: U32,
    }

    /// How the blocks of a launch share out asking the cache for one operand, each a slice of some of its columns.
    pub struct Sweep {
        /// The bytes that are swept in each column, from the first multiple of 16. They may span many matrices.
        bytes: U64,
        /// Each block's share of those, with [`Sweep::FRACTION_BITS`] after the point.
        scaled_slice: U32,
        /// The columns: no more than a block has threads.
        columns: U32,
    }

    /// What a streamed kernel takes after its [`GemmArgs`] on Hopper.
    pub struct Lookahead {
        /// Of A.
        a: Sweep,
        /// Of B.
        b: Sweep,
        /// Of C.
        c: Sweep,
        /// Each block asks for the slices of the one that is this many after it.
        blocks: U32,
    }

    /// One operand's copy. A piece is what one thread takes at a time, from one stored column.
    pub struct PackJob {
        /// The original.
        from: Matrices,
        /// The copy.
        to: Matrices,
        /// The bytes in a stored column of the original.
        length_bytes: U64,
        /// Bytes between the three parts of an emulated operand.
        plane_bytes: U64,
        /// The pieces in a column.
        column_pieces: Divisor,
        /// The columns written for each matrix. Those past `columns` are zero.
        padded_columns: Divisor,
        /// The stored columns of the original.
        columns: U32,
        /// The pieces in all.
        pieces: U32,
    }

    /// The arguments of the pack kernel.
    pub struct PackArgs {
        /// The bits of [`flag`].
        flags: U32,
        /// The number of blocks launched.
        blocks: U32,
        /// As in [`GemmArgs::doubts`].
        doubts: Pointer,
        /// The copy of A.
        a: PackJob,
        /// The copy of B.
        b: PackJob,
    }
}

impl Sweep {
    /// The bits of a fraction of a byte in `scaled_slice`.
    pub const FRACTION_BITS: u32 = 8;
}

impl Divisor {
    /// Division by `value`, which lies in 1..2³¹.
    #[inline]
    pub const fn new(value: u64) -> Self {
        let shift = value.next_power_of_two().trailing_zeros();
        let magic = if value.is_power_of_two() { 0 } else { (((1 << shift) - value) << 32) / value + 1 };
        Self { value, magic, shift: shift as u64 }
    }
}

/// The bits of `flags`.
pub mod flag {
    /// A bit for A; the next one up says the same of B.
    pub const TRANSPOSED: u32 = 1;
    /// A bit for A; the next one up says the same of B.
    pub const CONJUGATED: u32 = 1 << 2;
    /// Columns start at multiples of 16 bytes. A bit for A, then one for B, then one for both C and D.
    pub const ALIGNED: u32 = 1 << 4;
    /// The base is an array of addresses. A bit each for A, B, D and C.
    pub const INDIRECT: u32 = 1 << 7;
    /// There are scale factors. A bit for A, then one for B.
    pub const SCALED: u32 = 1 << 11;
    /// A has a factor for each row; the next bit up, B has one for each column.
    pub const SCALED_EACH: u32 = 1 << 13;
    /// Beta is not 0.
    pub const READ_C: u32 = 1 << 15;
    /// There is a bias for each row.
    pub const BIAS_ROWS: u32 = 1 << 16;
    /// There is a bias for each column.
    pub const BIAS_COLUMNS: u32 = 1 << 17;
    /// Every bit that adds to the epilogue.
    pub const TERMS: u32 = READ_C | BIAS_ROWS | BIAS_COLUMNS | SCALED | SCALED << 1;
    /// Do nothing unless the verdict in `doubts` is against emulation.
    pub const ONLY_IF_DOUBTED: u32 = 1 << 18;
    /// The blocks of a cluster hold the parts of k, and sum them through shared memory.
    pub const CLUSTER_SPLIT: u32 = 1 << 19;
    /// D has a tensor map.
    pub const MAPPED_D: u32 = 1 << 20;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_are_exact_up_to_their_limit() {
        const LIMIT: u64 = (1 << 31) - 1;
        for value in (1..300).chain([65_535, 65_537, 1_000_000, (1 << 30) + 1, LIMIT]) {
            let Divisor { magic, shift, .. } = Divisor::new(value);
            let last_multiple = LIMIT / value * value;
            for x in [0, 1, value - 1, value, last_multiple - 1, last_multiple, LIMIT] {
                assert_eq!((((x * magic) >> 32) + x) >> shift, x / value, "{x} / {value}");
            }
        }
    }
}
