//! Appends records to the sections of a `Logic`, and builds the perfect hash.

use static_gemm_core::table::layout::{File, Row, Sections, Shard, Span, Table, Word};
use static_gemm_core::table::{Size, hash, shard_of};

/// Small enough for 16-bit displacements, and for the generator's search to stay short.
const SIZES_PER_SHARD: usize = 256;

#[derive(Default)]
pub struct Writer {
    pub sections: Sections<Vec<u8>>,
    /// In order of rank within each group.
    pub tables: Vec<Table>,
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

    pub fn file(&mut self, name: &str) -> u32 {
        let path = self.text(name);
        append(&mut self.sections.files, [File { path }.to_bytes()]).start
    }

    /// A table with a perfect hash from each size to its first row. Rows of one size must lie together.
    pub fn rows(&mut self, rows: &[Row]) -> Table {
        let span = append(&mut self.sections.rows, rows.iter().map(Row::to_bytes));
        let mut sizes: Vec<(Size, u32)> = rows.iter().map(Row::size).zip(span.start..).collect();
        sizes.dedup_by_key(|(size, _)| *size);
        let mut shards = vec![Vec::new(); sizes.len().div_ceil(SIZES_PER_SHARD)];
        let count = shards.len() as u32;
        sizes.into_iter().for_each(|entry| shards[shard_of(entry.0, count) as usize].push(entry));
        let shards: Vec<_> = shards.iter().map(|sizes| self.shard(sizes).to_bytes()).collect();
        Table { rows: span, shards: append(&mut self.sections.shards, shards), ..Table::default() }
    }

    /// The generator never ends if two sizes are equal.
    fn shard(&mut self, sizes: &[(Size, u32)]) -> Shard {
        let state = phf_generator::generate_hash_with_hash_fn(sizes, |(size, _), seed| {
            // `Hashes` has no constructor, so one is made and overwritten.
            let (ours, mut theirs) = (hash(*size, *seed), phf_shared::hash(&0u8, &0));
            (theirs.g, theirs.f1, theirs.f2) = (ours.bucket, ours.factor, ours.offset);
            theirs
        });
        let displacements = self.words(state.disps.iter().map(|&(factor, offset)| factor << 16 | offset));
        Shard { seed: state.key, displacements, slots: self.words(state.map.iter().map(|&at| sizes[at].1)) }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.tables.sort_by_key(|table| table.group);
        append(&mut self.sections.tables, self.tables.iter().map(Table::to_bytes));
        let mut bytes = Vec::new();
        self.sections.write(|part| bytes.extend_from_slice(part));
        bytes
    }
}
