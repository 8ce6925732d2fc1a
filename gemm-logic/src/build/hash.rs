//! Builds the perfect hash of a table's sizes.

use std::cell::Cell;

use static_gemm_core::table::layout::Bucket;
use static_gemm_core::table::{Hashed, Size, halves};

const SIZES_PER_BUCKET: usize = 4;
/// The most that a bucket's 8-bit mask can reach.
const MAX_SLOTS: usize = 256;
/// How often the generator may start a run of buckets again before the whole table takes another seed.
const ATTEMPTS: usize = 40;

pub struct PerfectHash {
    pub seed: u64,
    pub buckets: Vec<Bucket>,
    /// The position of a row for each slot.
    pub slots: Vec<u32>,
}

/// A size's bucket, its hash and the position of its row.
type Entry = (u32, Hashed, u32);

/// No two sizes may be equal. The first slot will be stored at `first_slot`.
pub fn build(sizes: &[(Size, u32)], first_slot: u32) -> PerfectHash {
    let seeds = (1..).map(|attempt: u64| attempt.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    seeds.into_iter().find_map(|seed| attempt(sizes, seed, first_slot)).expect("there is no end of seeds")
}

fn attempt(sizes: &[(Size, u32)], seed: u64, first_slot: u32) -> Option<PerfectHash> {
    let mut members = vec![Vec::<Entry>::new(); sizes.len().div_ceil(SIZES_PER_BUCKET)];
    for &(size, row) in sizes {
        let hashed = Hashed::new(halves(size), seed);
        let bucket = hashed.bucket(members.len() as u32);
        members[bucket as usize].push((bucket, hashed, row));
    }
    let mut hash = PerfectHash { seed, buckets: Vec::with_capacity(members.len()), slots: Vec::new() };
    let mut run = Vec::new();
    for (at, bucket) in members.iter().enumerate() {
        if run.len() + bucket.len() > MAX_SLOTS {
            hash.solve(&std::mem::take(&mut run), at, first_slot)?;
        }
        run.extend_from_slice(bucket);
    }
    if !members.is_empty() {
        hash.solve(&run, members.len(), first_slot)?;
    }
    Some(hash)
}

impl PerfectHash {
    /// Adds the buckets up to `end`, which hold these entries.
    fn solve(&mut self, entries: &[Entry], end: usize, first_slot: u32) -> Option<()> {
        let (len, first) = (entries.len().next_power_of_two(), self.buckets.len() as u32);
        let any_row = entries.first().filter(|_| len <= MAX_SLOTS)?.2;
        // The generator has a slot for each key, so spare ones fill the run up to a power of two.
        let (keys, calls): (Vec<usize>, _) = ((0..len).collect(), Cell::new(0));
        let state = phf_generator::generate_hash_with_hash_fn(&keys, |&key, seed| {
            calls.set(calls.get() + 1);
            let mut hashes = phf_shared::hash(&(key as u8), seed);
            if calls.get() > ATTEMPTS * len {
                // Its search has no bound, so in the end it is given keys that cannot collide.
                (hashes.f1, hashes.f2) = (0, key as u32);
            } else if let Some((bucket, hashed, _)) = entries.get(key) {
                (hashes.g, [hashes.f1, hashes.f2]) = (bucket - first, hashed.parts(*seed as u8));
            }
            hashes
        });
        if calls.get() > ATTEMPTS * len {
            return None;
        }
        let (slots, mask, rotation) = (first_slot + self.slots.len() as u32, (len - 1) as u8, state.key as u8);
        let displacements = state.disps.iter().cycle().take(end - self.buckets.len());
        self.buckets.extend(displacements.map(|&(factor, offset)| Bucket {
            slots,
            mask,
            rotation,
            factor: factor as u8,
            offset: offset as u8,
        }));
        self.slots.extend(state.map.iter().map(|&key| entries.get(key).map_or(any_row, |entry| entry.2)));
        Some(())
    }
}
