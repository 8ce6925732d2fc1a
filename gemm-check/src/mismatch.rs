//! Compares D with what is wanted, and says where they differ.

use std::fmt;

use crate::data::{PERIODS, VARIANTS};
use crate::placement::{Placement, Window};
use crate::types::{decode, poison};
use crate::wanted::{Number, Wanted};

/// What surrounds D. It is finite, so that a stray result that was computed from it differs from it.
pub const OUTPUT_GUARD: u8 = 0x5a;

/// How many wrong elements are described.
const SHOWN: usize = 6;

/// How a result is wrong. It displays the first few elements, one to a line.
#[derive(Clone, Debug, Default)]
pub struct Mismatch {
    /// The elements of D that are wrong.
    pub wrong: u64,
    /// The elements outside D that were written.
    pub strays: u64,
    lines: Vec<String>,
    /// The least and the greatest matrix, row and column of a wrong element.
    bounds: Option<[[usize; 2]; 3]>,
}

impl Mismatch {
    pub(crate) fn found(self) -> Option<Self> {
        (self.wrong + self.strays > 0).then_some(self)
    }

    /// Checks the bytes of one window of D, and spoils them.
    pub(crate) fn compare(&mut self, bytes: &mut [u8], window: &Window, placement: &Placement, wanted: &Wanted) {
        let (of, size) = (placement.of, placement.of.bytes() as usize);
        let within = |run| {
            let (elements, start) = (placement.elements_of(run), window.elements.start);
            placement.bytes(elements.start - start..elements.end - start)
        };
        // Bytes that equal ones already found right, where the same values are wanted, need no decoding.
        let mut right = vec![None; VARIANTS * PERIODS[1]];
        for run in window.runs.clone() {
            let (matrix, column) = placement.place_of(run);
            let (allowed, known) =
                (wanted.column(matrix, column), &mut right[matrix % VARIANTS * PERIODS[1] + column % PERIODS[1]]);
            let start = within(run).start;
            for (period, got) in bytes[within(run)].chunks(PERIODS[0] * size).enumerate() {
                if known.is_some_and(|known: usize| bytes[known..].starts_with(got)) {
                    continue;
                }
                let before = self.wrong;
                for (row, (got, allowed)) in (period * PERIODS[0]..).zip(got.chunks(size).zip(allowed)) {
                    if !allowed.admits(decode(got, of), of) {
                        self.add_wrong([matrix, row, column], || {
                            let untouched =
                                if got.iter().all(|&byte| byte == poison(of)) { " (the poison)" } else { "" };
                            let within = if allowed.error > 0.0 {
                                format!(" within {:.2e}", allowed.error)
                            } else {
                                String::new()
                            };
                            format!(
                                "got {}{untouched}, wanted {}{within}",
                                Number(decode(got, of), of),
                                Number(allowed.value, of)
                            )
                        });
                    }
                }
                if self.wrong == before && period == 0 {
                    *known = Some(start);
                }
            }
        }
        window.runs.clone().for_each(|run| bytes[within(run)].fill(OUTPUT_GUARD));
        self.check_guard(bytes, size, |at, got| {
            let from_first = (window.elements.start + at) as i64 - (placement.guard + placement.offset) as i64;
            format!(
                "element {from_first} from D's first is outside D, and was overwritten with {}",
                Number(decode(got, of), of)
            )
        });
    }

    /// Counts the elements of this size that no longer hold the guard.
    pub(crate) fn check_guard(&mut self, bytes: &[u8], size: usize, describe: impl Fn(usize, &[u8]) -> String) {
        static INTACT: [u8; 4096] = [OUTPUT_GUARD; 4096];
        if bytes.chunks(INTACT.len()).all(|chunk| INTACT.starts_with(chunk)) {
            return;
        }
        for (at, got) in bytes.chunks(size).enumerate().filter(|(_, got)| !INTACT.starts_with(got)) {
            self.strays += 1;
            if self.strays <= SHOWN as u64 / 2 {
                self.lines.push(describe(at, got));
            }
        }
    }

    fn add_wrong(&mut self, place: [usize; 3], describe: impl FnOnce() -> String) {
        self.wrong += 1;
        let bounds = self.bounds.get_or_insert(place.map(|index| [index; 2]));
        *bounds = [0, 1, 2].map(|axis| [bounds[axis][0].min(place[axis]), bounds[axis][1].max(place[axis])]);
        if self.wrong <= SHOWN as u64 {
            let [matrix, row, column] = place;
            self.lines.push(format!("matrix {matrix} row {row} column {column}: {}", describe()));
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} wrong elements", self.wrong)?;
        if let Some([[m0, m1], [r0, r1], [c0, c1]]) = self.bounds {
            write!(f, " in matrices {m0}..={m1}, rows {r0}..={r1}, columns {c0}..={c1}")?;
        }
        if self.strays > 0 {
            write!(f, ", and {} stray stores", self.strays)?;
        }
        self.lines.iter().try_for_each(|line| write!(f, "\n{line}"))
    }
}

impl std::error::Error for Mismatch {}
