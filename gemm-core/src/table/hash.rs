//! The perfect hash of a table's sizes, defined once for its builder and for the look-up.
//!
//! A size's hash picks a [`Bucket`], which says where among its slots the size is. A run of buckets shares a power of
//! two of slots, at most 256, and is solved by itself: so building takes linear time, and looking up never divides.

use super::layout::Bucket;

/// The m, n, batch and k of a row, in the order that rows are sorted by.
pub type Size = [u32; 4];

/// A size as two words: m and n, then batch and k.
#[inline(always)]
pub const fn halves([m, n, batch, k]: Size) -> [u64; 2] {
    [m as u64 | (n as u64) << 32, batch as u64 | (k as u64) << 32]
}

/// The hash of one size, or of a group of tables.
#[derive(Clone, Copy, Debug)]
pub struct Hashed(u64);

impl Hashed {
    /// Folds the product of the two halves.
    #[inline(always)]
    pub const fn new([low, high]: [u64; 2], seed: u64) -> Self {
        let product = ((low ^ seed) as u128).wrapping_mul((high ^ 0xd6e8_feb8_6659_fd93) as u128);
        Self(product as u64 ^ (product >> 64) as u64)
    }

    /// That of the key of a group of tables.
    #[inline(always)]
    pub const fn of_group(group: u64) -> Self {
        Self((group ^ group >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// Its bucket, of so many.
    #[inline(always)]
    pub const fn bucket(self, buckets: u32) -> u32 {
        (((self.0 >> 32) * buckets as u64) >> 32) as u32
    }

    /// What a displacement multiplies, and what it is added to.
    #[inline(always)]
    pub const fn parts(self, rotation: u8) -> [u32; 2] {
        let bits = (self.0 as u32).rotate_right(rotation as u32);
        [bits, bits >> 8]
    }

    /// Its slot, in `words`.
    #[inline(always)]
    pub const fn slot(self, bucket: &Bucket) -> u32 {
        let [scaled, added] = self.parts(bucket.rotation);
        let displaced =
            scaled.wrapping_mul(bucket.factor as u32).wrapping_add(added).wrapping_add(bucket.offset as u32);
        bucket.slots + (displaced & bucket.mask as u32)
    }
}
