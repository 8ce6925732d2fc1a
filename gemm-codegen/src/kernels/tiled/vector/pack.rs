//! Brings one step's A and B into the form that the panels multiply.
//!
//! Where a panel reaches outside the matrix, the last row stands in, which spoils only sums that are dropped. B is never
//! conjugated: A and the finished sums are instead.

use super::{Step, WorkItem};
use crate::builder::{Space, Val};
use crate::number::Number;

/// Where the panels find B, in the accumulator's type.
pub struct PlacedB<'k> {
    pub space: Space,
    pub k_bytes: Val<'k>,
    start: Val<'k>,
    column_bytes: Val<'k>,
    /// The last column that may be read, unless every panel is whole.
    last: Option<Val<'k>>,
}

impl<'k> PlacedB<'k> {
    /// The address of a panel's column.
    pub fn column(&self, first: Val<'k>, index: u32) -> Val<'k> {
        self.start + self.last.map_or(first + index, |last| last.min(first + index)) * self.column_bytes
    }
}

impl<'k> WorkItem<'k> {
    /// Where the panel of A that starts at this row is. It holds its rows for one k after another.
    pub(super) fn a_panel(&self, row: Val<'k>) -> Val<'k> {
        row * (self.size[2] * self.sum.bytes()) + self.shape.operand_at[0]
    }

    /// The extent, rounded up to whole panels.
    fn padded(&self, side: usize) -> Val<'k> {
        let panel = self.shape.panel[side];
        (self.extent[side] + (panel - 1)) / panel * panel
    }

    pub(super) fn pack_a(&self, step: &Step<'k>) {
        let (k, input, lanes, panel) = (self.k, &self.inputs[0], self.shape.lanes, self.shape.panel[0]);
        let (size, rows, conjugated) = (self.sum.bytes(), self.extent[0], input.conjugated ^ self.inputs[1].conjugated);
        let write = |at: Val<'k>, depth: Val<'k>, vector| {
            self.write(at + depth * (panel * size), self.conjugated_if(vector, conjugated));
        };
        // Whole panels of stored columns are copied, in the order that they lie.
        let whole = input.along_k.pick(self.zero(), rows - rows % panel);
        k.count(self.zero(), whole.above(0).pick(step.depth, 0), 1, |depth| {
            let column = step.starts[0] + depth * input.column_bytes;
            k.count(self.zero(), whole, panel, |row| {
                for i in (0..panel).step_by(lanes as usize) {
                    let vector = self.load(Space::Global, column + (row + i) * self.input.bytes(), self.input, lanes);
                    write(self.a_panel(row) + i * size, depth, vector);
                }
            });
        });
        // Of the rest, real rows that run along k are turned round a square at a time, and all others are gathered.
        k.count(whole, self.padded(0), lanes, |row| {
            let sources: Vec<_> =
                (0..lanes).map(|lane| step.starts[0] + (rows - 1).min(row + lane) * input.row_bytes).collect();
            let at = self.a_panel(row - row % panel) + row % panel * size;
            let mut turned = self.zero();
            if self.input == self.sum && !self.sum.is_complex() {
                turned = input.along_k.pick(step.depth - step.depth % lanes, 0);
                k.count(self.zero(), turned, lanes, |depth| {
                    let row = |&source: &Val<'k>| self.load(Space::Global, source + depth * size, self.sum, lanes);
                    let columns = self.transposed(sources.iter().map(row).collect());
                    columns.into_iter().zip(0u32..).for_each(|(column, i)| write(at, depth + i, column));
                });
            }
            k.count(turned, step.depth, 1, |depth| {
                let element =
                    |&source: &Val<'k>| self.load(Space::Global, source + depth * input.k_bytes, self.input, 1);
                write(at, depth, self.joined(&sources.iter().map(element).collect::<Vec<_>>()));
            });
        });
    }

    /// Exchanges the blocks off the diagonal, from the largest to the smallest. Each new vector has only two sources,
    /// which a compiler makes one shuffle of.
    fn transposed(&self, mut square: Vec<Number<'k>>) -> Vec<Number<'k>> {
        let side = square.len();
        for block in (0..side.ilog2()).rev().map(|power| 1 << power) {
            for upper in (0..side).filter(|row| row & block == 0) {
                let [mut above, mut below] = [upper, upper + block].map(|row| self.apart(square[row]));
                for left in (0..side).filter(|column| column & block == 0) {
                    std::mem::swap(&mut above[left + block], &mut below[left]);
                }
                (square[upper], square[upper + block]) = (self.joined(&above), self.joined(&below));
            }
        }
        square
    }

    /// Columns that run along k are read where they lie, unless they must be widened. Otherwise a large leading
    /// dimension would crowd a panel into a few of the cache's sets, so B is copied as it lies.
    pub(super) fn place_b(&self, step: &Step<'k>, along_k: bool) -> PlacedB<'k> {
        let (k, input, lanes, size) = (self.k, &self.inputs[1], self.shape.lanes, self.sum.bytes());
        let (element, last) = (self.zero().like(size), self.extent[1] - 1);
        if along_k && self.input == self.sum {
            let (start, column_bytes) = (step.starts[1], input.column_bytes);
            return PlacedB { space: Space::Global, k_bytes: element, start, column_bytes, last: Some(last) };
        }
        let start = element.like(self.shape.operand_at[1]);
        let pitch = element.like(self.shape.b_column_bytes[usize::from(!along_k)]);
        let [length, padded_length, columns] = if along_k {
            [step.depth, step.depth, self.extent[1]]
        } else {
            [self.extent[1], self.padded(1), step.depth]
        };
        k.count(self.zero(), columns, 1, |column| {
            let (from, to) = (step.starts[1] + column * input.column_bytes, start + column * pitch);
            let copy = |source: Val<'k>, index: Val<'k>, lanes| {
                let vector = self.load(Space::Global, from + source * self.input.bytes(), self.input, lanes);
                self.store(Space::Private, to + index * size, vector);
            };
            let whole = length - length % lanes;
            k.count(self.zero(), whole, lanes, |index| copy(index, index, lanes));
            k.count(whole, padded_length, 1, |index| copy((length - 1).min(index), index, 1));
        });
        let [k_bytes, column_bytes] = if along_k { [element, pitch] } else { [pitch, element] };
        PlacedB { space: Space::Private, k_bytes, start, column_bytes, last: along_k.then_some(last) }
    }
}
