//! A model of LDS bank conflicts.
//!
//! LDS has 32 banks of 4 bytes. An access is served 128 bytes' worth of neighbouring lanes at a time (32 lanes at the
//! most), and such a pass takes as many cycles as its busiest bank has distinct words. In reads of 16 bytes, CDNA 3
//! serves lanes 0 to 3 with 20 to 23, 4 to 7 with 16 to 19, and so on: for those the worse of the two orders counts.

const BANKS: usize = 32;

/// The passes of one access, and the cycles that they take. `addresses` has `None` for a lane that is off.
pub fn passes_and_cycles(addresses: &[Option<u64>], bytes: usize, store: bool) -> (u64, u64) {
    let crossed: Vec<_> = (0..addresses.len()).map(|lane| addresses[lane ^ (lane & 4) << 2]).collect();
    let orders = [addresses, if bytes == 16 && !store { &crossed } else { addresses }];
    orders
        .map(|order| in_order(order, bytes))
        .into_iter()
        .fold((0, 0), |worst, next| if next.1 > worst.1 { next } else { worst })
}

fn in_order(addresses: &[Option<u64>], bytes: usize) -> (u64, u64) {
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
        let strided = |stride: u64, bytes| {
            passes_and_cycles(&(0..32).map(|lane| Some(lane * stride)).collect::<Vec<_>>(), bytes, true)
        };
        assert_eq!(strided(0, 4), (1, 1));
        assert_eq!(strided(4, 4), (1, 1));
        assert_eq!(strided(128, 4), (1, 32));
        assert_eq!(strided(64, 16), (4, 16));
        assert_eq!(strided(80, 16), (4, 4));
    }
}
