//! Where an operand's columns lie in its buffer, and the windows through which the host sees them.

use std::ops::Range;

use static_gemm::Type;

use crate::Case;

/// The guard before and after an operand, and around a column that lies far from the others.
pub const GUARD_BYTES: usize = 4096;

/// A window grows to about this size, which bounds the host's memory.
const WINDOW_BYTES: usize = 32 << 20;

/// A gap of more than this is not copied or checked beyond its guards.
const WIDE_GAP_BYTES: usize = 1 << 20;

/// Distances count elements. A run is a stored column, and a slot holds one matrix.
#[derive(Clone, Copy)]
pub struct Placement {
    pub of: Type,
    pub guard: usize,
    pub offset: usize,
    pub run: usize,
    pub runs: usize,
    pub ld: usize,
    pub slots: usize,
    pub stride: usize,
    /// With an array of pointers the matrices lie in reverse order, so that a stride cannot find them.
    pub pointers: bool,
}

/// Some elements of the buffer, with the runs among them, counted through all the slots.
pub struct Window {
    pub elements: Range<usize>,
    pub runs: Range<usize>,
}

impl Placement {
    /// Of A, B, C or D, or nothing if its size overflows.
    pub fn of(case: &Case, operand: usize) -> Option<Self> {
        let ([run, runs], [ld, stride], of) = (case.stored(operand), case.distances(operand), case.type_of(operand));
        let slots = if stride == 0 { case.problem.batch.min(1) } else { case.problem.batch };
        let span = ld.checked_mul(runs)?.checked_add(stride.checked_mul(slots)?)?.checked_add(1 << 16)?;
        isize::try_from(span.checked_mul(of.bytes().into())?).ok()?;
        let [run, runs, ld, slots, stride] = [run, runs, ld, slots, stride].map(|size| size as usize);
        let (offset, pointers) = (case.offsets[operand], case.pointers[operand]);
        Some(Self { offset, run, runs, ld, slots, stride, pointers, ..Self::vector(case, of, 0) })
    }

    pub fn vector(case: &Case, of: Type, len: usize) -> Self {
        let guard = if case.guarded { GUARD_BYTES / of.bytes() as usize } else { 0 };
        Self { of, guard, offset: case.offsets[3], run: len, runs: 1, ld: len, slots: 1, stride: 0, pointers: false }
    }

    pub fn bytes(&self, elements: Range<usize>) -> Range<usize> {
        elements.start * self.of.bytes() as usize..elements.end * self.of.bytes() as usize
    }

    fn all_runs(&self) -> usize {
        if self.run == 0 { 0 } else { self.runs * self.slots }
    }

    pub fn elements_of(&self, run: usize) -> Range<usize> {
        let start = self.guard + self.offset + run / self.runs * self.stride + run % self.runs * self.ld;
        start..start + self.run
    }

    /// The matrix of the batch that a run is in, and its column there.
    pub fn place_of(&self, run: usize) -> (usize, usize) {
        let slot = run / self.runs;
        (if self.pointers { self.slots - 1 - slot } else { slot }, run % self.runs)
    }

    /// The elements of the whole buffer.
    pub fn len(&self) -> usize {
        let last = self.all_runs().checked_sub(1);
        let end = last.map_or(self.guard + self.offset, |last| self.elements_of(last).end);
        (if self.pointers { end.max(self.guard + self.slots * self.stride) } else { end }) + self.guard
    }

    /// The bytes that the windows cover, or a little more.
    pub fn touched_bytes(&self) -> usize {
        self.bytes(0..self.len()).end.min(self.all_runs().saturating_mul(self.bytes(0..self.run).end + WIDE_GAP_BYTES))
    }

    pub fn windows(&self) -> Vec<Window> {
        let (all, element_bytes) = (self.all_runs(), self.of.bytes() as usize);
        let interleaved = self.slots > 1 && self.stride < self.runs.saturating_sub(1) * self.ld + self.run;
        if all == 0 || interleaved || self.len() * element_bytes <= WIDE_GAP_BYTES {
            return vec![Window { elements: 0..self.len(), runs: 0..all }];
        }
        let mut windows = vec![Window { elements: 0..self.elements_of(0).end, runs: 0..1 }];
        for run in 1..all {
            let (elements, window) = (self.elements_of(run), windows.last_mut().expect("there is a first window"));
            let gap = elements.start - window.elements.end;
            if gap * element_bytes > WIDE_GAP_BYTES {
                window.elements.end += self.guard;
                windows.push(Window { elements: elements.start - self.guard..elements.end, runs: run..run + 1 });
            } else if window.elements.len() * element_bytes > WINDOW_BYTES {
                window.elements.end = elements.start;
                windows.push(Window { elements, runs: run..run + 1 });
            } else {
                (window.elements.end, window.runs.end) = (elements.end, run + 1);
            }
        }
        windows.last_mut().expect("there is a first window").elements.end = self.len();
        windows
    }
}
