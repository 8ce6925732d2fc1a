//! The hash of a size, for both the builder of the perfect hash and the lookup.

/// The m, n, batch and k of a row, in the order that rows are sorted by.
pub type Size = [u32; 4];

/// The three numbers that hash-and-displace needs.
#[derive(Clone, Copy, Debug)]
pub struct Hashed {
    /// Picks the displacement.
    pub bucket: u32,
    /// Is multiplied by the displacement's first part.
    pub factor: u32,
    /// Is added to the displacement's second part.
    pub offset: u32,
}

#[inline(always)]
const fn fold(a: u64, b: u64) -> u64 {
    let product = (a as u128).wrapping_mul(b as u128);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
const fn mix([m, n, batch, k]: Size, seed: u64) -> u64 {
    let (low, high) = (m as u64 | (n as u64) << 32, batch as u64 | (k as u64) << 32);
    fold(low ^ seed ^ 0x9e37_79b9_7f4a_7c15, high ^ seed.rotate_left(29) ^ 0xd6e8_feb8_6659_fd93)
}

/// Which of a table's shards holds a size. Each shard has a perfect hash of its own, which keeps building linear.
#[inline(always)]
pub const fn shard_of(size: Size, shards: u32) -> u32 {
    let mixed = mix(size, 0);
    ((((mixed >> 32) as u32 ^ mixed as u32) as u64 * shards as u64) >> 32) as u32
}

/// The hash within a shard.
#[inline(always)]
pub const fn hash(size: Size, seed: u64) -> Hashed {
    let mixed = mix(size, seed);
    let again = mixed.wrapping_mul(0xa076_1d64_78bd_642f);
    Hashed { bucket: (mixed >> 32) as u32, factor: (again >> 32) as u32, offset: mixed as u32 }
}
