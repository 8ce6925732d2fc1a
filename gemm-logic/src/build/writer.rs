//! Appends records to the sections of a `Logic`.

use std::cmp::Reverse;
use std::collections::HashMap;

use static_gemm_core::kernel::{Family, Floors, Quartet};
use static_gemm_core::table::layout::{Bucket, File, Heat, Lanes, Modelled, Row, Sections, Span, Table, Word};
use static_gemm_core::table::{Hashed, Size};

use super::hash;

#[derive(Default)]
pub struct Writer {
    pub sections: Sections<Vec<u8>>,
    /// In order of rank within each group.
    pub tables: Vec<Table>,
    stored_quartets: HashMap<[u32; 4], u32>,
    stored_heats: HashMap<Vec<[u8; Heat::BYTES]>, Span>,
}

/// Appends records of `N` bytes to a section.
pub fn append<const N: usize>(section: &mut Vec<u8>, records: impl IntoIterator<Item = [u8; N]>) -> Span {
    let start = section.len() / N;
    records.into_iter().for_each(|record| section.extend_from_slice(&record));
    Span { start: start as u32, len: (section.len() / N - start) as u32 }
}

impl Writer {
    pub fn text(&mut self, text: &str) -> Span {
        append(&mut self.sections.text, text.bytes().map(|byte| [byte]))
    }

    pub fn words(&mut self, words: impl IntoIterator<Item = u32>) -> Span {
        append(&mut self.sections.words, words.into_iter().map(|value| Word { value }.to_bytes()))
    }

    /// The cost model's form of some of our solutions. Tables for other transpositions share much of it.
    pub fn heats(&mut self, solutions: &[u32], transposes: [bool; 2]) -> Span {
        let record = |id: u32| (id, Modelled::from_bytes(&self.sections.modelled.as_chunks().0[id as usize]));
        let mut kernels: Vec<_> = solutions.iter().copied().map(record).collect();
        // Kernels that suit the same problems share a heat, so that few heats have a chance in any one.
        kernels.sort_by_key(|(_, Modelled { config, .. })| {
            let area = u64::from(config.tile[0]) * u64::from(config.tile[1]) * u64::from(config.cluster_size());
            (config.family != Family::Hopper, Reverse(area))
        });
        let mut heats = Vec::new();
        for four in kernels.chunks_mut(4) {
            four.sort_by_key(|(id, _)| *id);
            let four = [0, 1, 2, 3].map(|lane| &four[lane.min(four.len() - 1)]);
            let ids @ [first, second, third, fourth] = four.map(|(id, _)| *id);
            let constants = Quartet::of(four.map(|(_, kernel)| (&kernel.config, &kernel.rates, &kernel.machine)));
            let store = || append(&mut self.sections.quartets, [constants.to_bytes()]).start;
            let quartet = *self.stored_quartets.entry(ids).or_insert_with(store);
            let (floors, ids) = (Floors::of(&constants, transposes), Lanes { first, second, third, fourth });
            heats.push(Heat { floors, quartet, ids }.to_bytes());
        }
        *self.stored_heats.entry(heats).or_insert_with_key(|heats| append(&mut self.sections.heats, heats.clone()))
    }

    pub fn file(&mut self, name: &str) -> u32 {
        let path = self.text(name);
        append(&mut self.sections.files, [File { path }.to_bytes()]).start
    }

    /// A table with a perfect hash from each size to its first row.
    pub fn rows(&mut self, rows: &[Row]) -> Table {
        let span = append(&mut self.sections.rows, rows.iter().map(Row::to_bytes));
        let mut sizes: Vec<(Size, u32)> = rows.iter().map(Row::size).zip(span.start..).collect();
        sizes.sort_by_key(|&([m, n, batch, k], _)| {
            (m as u128) << 96 | (n as u128) << 64 | (batch as u128) << 32 | k as u128
        });
        sizes.dedup_by_key(|(size, _)| *size);
        let hash = hash::build(&sizes, (self.sections.words.len() / Word::BYTES) as u32);
        self.words(hash.slots);
        let buckets = append(&mut self.sections.buckets, hash.buckets.iter().map(Bucket::to_bytes));
        let largest = rows.iter().map(|row| row.m.max(row.n).max(row.batch).max(row.k)).max().unwrap_or(0);
        Table { rows: span, largest, buckets, seed: hash.seed, ..Table::default() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.tables.sort_by_key(|table| table.group);
        append(&mut self.sections.tables, self.tables.iter().map(Table::to_bytes));
        append(
            &mut self.sections.groups,
            first_tables(&self.tables).into_iter().map(|value| Word { value }.to_bytes()),
        );
        let mut bytes = Vec::new();
        self.sections.write(|part| bytes.extend_from_slice(part));
        bytes
    }
}

/// The section `groups`, for sorted tables. Three slots in four stay empty, so that nearly every look-up takes one.
fn first_tables(tables: &[Table]) -> Vec<u32> {
    let groups: Vec<_> = tables.chunk_by(|a, b| a.group == b.group).collect();
    if groups.len() <= 1 {
        return Vec::new();
    }
    let (mut slots, mut first) = (vec![u32::MAX; 4 * groups.len()], 0);
    for tables in groups {
        let mut slot = Hashed::of_group(tables[0].group).bucket(slots.len() as u32) as usize;
        while slots[slot] != u32::MAX {
            slot = (slot + 1) % slots.len();
        }
        (slots[slot], first) = (first, first + tables.len() as u32);
    }
    slots
}
