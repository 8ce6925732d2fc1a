//! A model of LDS bank conflicts.
//!
//! LDS has 32 banks of 4 bytes. An access is served 128 bytes' worth of neighbouring lanes at a time (32 lanes at the
//! most), and such a pass takes as many cycles as its busiest bank has distinct words.

const BANKS: usize = 32;

/// The passes of one access, and the cycles that they take. `addresses` has `None` for a lane that is off.
pub fn passes_and_cycles(addresses: &[Option<u64>], bytes: usize) -> (u64, u64) {
    let words = bytes.div_ceil(4);
    let cycles = addresses.chunks(BANKS / words.next_power_of_two()).map(|pass| {
        let mut touched: Vec<u64> = pass.iter().flatten().flat_map(|address| (address / 4..).take(words)).collect();
        touched.sort_unstable();
        touched.dedup();
        let mut load = [0; BANKS];
        touched.iter().for_each(|&word| load[word as usize % BANKS] += 1);
        load.into_iter().fold(0, u64::max)
    });
    cycles.fold((0, 0), |(passes, total), cycles| (passes + cycles.min(1), total + cycles))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_distinct_words_of_one_bank_conflict() {
        let strided =
            |stride: u64, bytes| passes_and_cycles(&(0..32).map(|lane| Some(lane * stride)).collect::<Vec<_>>(), bytes);
        assert_eq!(strided(0, 4), (1, 1));
        assert_eq!(strided(4, 4), (1, 1));
        assert_eq!(strided(128, 4), (1, 32));
        assert_eq!(strided(64, 16), (4, 16));
        assert_eq!(strided(80, 16), (4, 4));
    }
}
