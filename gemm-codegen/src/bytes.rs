//! Untyped data in registers. Cutting and joining it costs nothing until it is needed as words.

use crate::builder::{Builder, Scalar, Space, Val};
use crate::isa::nvidia;

/// For each byte, the word that holds it and its place there.
#[derive(Clone, Default)]
pub struct Bytes<'k>(Vec<(Val<'k>, u32)>);

impl<'k> Bytes<'k> {
    pub fn from_words(words: &[Val<'k>]) -> Self {
        Self(words.iter().flat_map(|&word| (0..4).map(move |place| (word, place))).collect())
    }

    pub fn zeros(k: &'k Builder, len: u32) -> Self {
        Self((0..len).map(|at| (k.u32(0), at % 4)).collect())
    }

    /// Loads a power of two of bytes.
    pub fn load(space: Space, address: Val<'k>, len: u32, align: u32) -> Self {
        let (k, piece) = (address.k, len.min(16));
        let words = (0..len / piece).flat_map(|i| {
            let (address, align) = (address + i * piece, align.min(piece));
            match piece {
                1 => vec![k.load(space, address, Scalar::U8, align).narrow()],
                2 => vec![k.load(space, address, Scalar::U16, align).narrow()],
                _ => k.load(space, address, Scalar::U32.times(piece / 4), align).lanes(),
            }
        });
        Self::from_words(&words.collect::<Vec<_>>()).slice(0, len)
    }

    /// Loads `count` elements one at a time. Only the first `live`, at least one, are read; the rest are zero.
    pub fn load_some(address: Val<'k>, element_bytes: u32, count: u32, live: Val<'k>) -> Self {
        let element = |i| {
            let (k, wanted) = (address.k, if i == 0 { address.k.bool(true) } else { live.above(i) });
            let load = |at: Val<'k>| Self::load(Space::Global, at, element_bytes, element_bytes);
            if element_bytes >= 4 {
                // Whole words go to their registers untouched, so nothing waits for them here.
                let zeros = || Self::zeros(k, element_bytes).words();
                return Self::from_words(&k.choose(wanted, || load(address + i * element_bytes).words(), zeros));
            }
            // Reading the first again needs no branch, so all the loads are in flight together.
            load(address + wanted.pick(k.u32(i * element_bytes), 0)).keep_if(wanted)
        };
        (0..count).map(element).collect()
    }

    /// Stores a power of two of bytes, at an address that is a multiple of that or of 16.
    pub fn store(&self, space: Space, address: Val<'k>) {
        let k = address.k;
        for (piece, i) in self.chunks(16).zip(0..) {
            let value = match (piece.len(), piece.words()) {
                (1, words) => words[0].to(Scalar::U8),
                (2, words) => words[0].to(Scalar::U16),
                (_, words) => k.vector(&words),
            };
            k.store(space, address + i * 16, value, piece.len());
        }
    }

    /// Stores up to 16 bytes in global memory where the condition holds.
    pub fn store_if(&self, condition: Val<'k>, address: Val<'k>) {
        if address.k.is_nvidia() {
            nvidia::store_if(condition, address, &self.words(), self.len());
        } else {
            address.k.when(condition, || self.store(Space::Global, address));
        }
    }

    /// These bytes if the condition holds, and zeros if not.
    pub fn keep_if(&self, condition: Val<'k>) -> Self {
        let words: Vec<_> = self.words().into_iter().map(|word| condition.pick(word, 0)).collect();
        Self::from_words(&words).slice(0, self.len())
    }

    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn slice(&self, start: u32, len: u32) -> Self {
        Self(self.0[start as usize..][..len as usize].to_vec())
    }

    pub fn chunks(&self, len: u32) -> impl Iterator<Item = Self> {
        self.0.chunks(len as usize).map(|chunk| Self(chunk.to_vec()))
    }

    /// The bytes four at a time, with zeros after the last.
    pub fn words(&self) -> Vec<Val<'k>> {
        self.0.chunks(4).map(Self::word).collect()
    }

    fn word(bytes: &[(Val<'k>, u32)]) -> Val<'k> {
        let mut filled = 0;
        let runs = bytes.chunk_by(|left, right| left.0.is(right.0) && left.1 + 1 == right.1).map(|run| {
            let ((word, place), len) = (run[0], run.len() as u32);
            filled += len;
            if len == 4 { word } else { ((word >> (8 * place)) & ((1u32 << (8 * len)) - 1)) << (8 * (filled - len)) }
        });
        runs.reduce(|word, run| word | run).expect("a chunk is never empty")
    }
}

impl<'k> FromIterator<Bytes<'k>> for Bytes<'k> {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}
