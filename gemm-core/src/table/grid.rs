//! TensileLite's GridBased rule. A cell is a run of sorted rows with one m and one n.

use super::accept::Judge;
use super::float::{ceil, round, sqrt};
use super::layout::{Row, Table};
use super::{Logic, Reason, Selection, Source};
use crate::Problem;

/// Goes through the cells in the order that they are tried.
pub struct Cells {
    /// With the batch folded in.
    m: u64,
    n: u64,
    /// The rows of the last cell.
    pub start: u32,
    pub end: u32,
    table_end: u32,
}

impl Cells {
    pub const fn new(table: &Table, problem: &Problem) -> Self {
        let ([m, n, ..], start) = (table.key(problem), table.rows.start);
        Self { m, n, start, end: start, table_end: start + table.rows.len }
    }

    /// Moves to the next cell that is at least as large as the query, or as large as any, unless the table has ended.
    #[inline(always)]
    pub const fn advance(&mut self, logic: &Logic<'_>) -> bool {
        if self.end == self.table_end {
            return false;
        }
        let largest_m = logic.row(self.table_end - 1).m as u64;
        let first = self.seek(logic, self.end, (if self.m < largest_m { self.m } else { largest_m }) << 32);
        let m = logic.row(first).m;
        let n = if self.n < u32::MAX as u64 { self.n } else { u32::MAX as u64 };
        self.start = self.seek(logic, first, (m as u64) << 32 | n);
        if self.start == self.table_end || logic.row(self.start).m != m {
            self.start = self.seek(logic, first, corner(&logic.row(self.start - 1)));
        }
        let cell = corner(&logic.row(self.start));
        self.end = self.start + 1;
        while self.end < self.table_end && corner(&logic.row(self.end)) == cell {
            self.end += 1;
        }
        true
    }

    /// The first row from `at` on whose corner is not below this one.
    #[inline(always)]
    const fn seek(&self, logic: &Logic<'_>, mut at: u32, wanted: u64) -> u32 {
        if corner(&logic.row(at)) >= wanted {
            return at;
        }
        let mut len = self.table_end - at;
        while len > 1 {
            let half = len / 2;
            at += (corner(&logic.row(at + half)) < wanted) as u32 * half;
            len -= half;
        }
        at + 1
    }

    /// The part of a score that a whole cell shares. It matters only by absorbing the rest when it is huge.
    const fn base(&self, cell: &Row) -> f64 {
        const LARGE: u64 = 32768;
        let (m, n, cell_m, cell_n) = (self.m as f64, self.n as f64, cell.m as f64, cell.n as f64);
        let along_m = if self.m <= LARGE { ceil(m / cell_m) } else { 1.0 };
        let along_n = if self.n <= LARGE { ceil(n / cell_n) } else { 1.0 };
        if self.m <= LARGE && self.n <= LARGE {
            let filled = m * n / (along_m * cell_m * along_n * cell_n);
            round(100.0 * along_m * along_n / (filled * filled))
        } else {
            round(10000.0 * along_m * along_n * sqrt((m - cell_m) * (m - cell_m) + (n - cell_n) * (n - cell_n)))
        }
    }
}

#[inline(always)]
const fn corner(row: &Row) -> u64 {
    (row.m as u64) << 32 | row.n as u64
}

pub const fn search(judge: &mut Judge<'_>, table: &Table) -> Option<Selection> {
    let mut cells = Cells::new(table, judge.problem);
    while cells.advance(judge.logic) {
        if let Some(row) = best_in_cell(judge, &cells) {
            return Some(answer(judge, table, &row));
        }
        if table.classes & !judge.refused == 0 {
            return None;
        }
    }
    let mut at = cells.start;
    while at > table.rows.start && table.classes & !judge.refused != 0 {
        at -= 1;
        let row = judge.logic.row(at);
        if judge.passes(&row) {
            return Some(answer(judge, table, &row));
        }
    }
    None
}

#[inline(always)]
const fn best_in_cell(judge: &mut Judge<'_>, cells: &Cells) -> Option<Row> {
    let (mut best, mut least, mut base, mut at) = (None, 0.0, 0.0, cells.start);
    while at < cells.end {
        let row = judge.logic.row(at);
        if judge.passes(&row) {
            if best.is_none() {
                base = cells.base(&row);
            }
            let (k, row_k, batch) = (judge.problem.k as f64, row.k as f64, row.batch as f64);
            let score = (base + (row_k - k).abs() / (row_k + 8.0 * k)) + (batch - 1.0).abs() / (batch + 8.0);
            if best.is_none() || score < least {
                (best, least) = (Some(row), score);
            }
        }
        at += 1;
    }
    best
}

const fn answer(judge: &Judge<'_>, table: &Table, row: &Row) -> Selection {
    let [m, n, _, k] = table.key(judge.problem);
    let exact = row.m as u64 == m && row.n as u64 == n && row.k as u64 == k;
    judge.logic.answer(
        row.solution,
        if exact { Reason::Exact(Source::Measured) } else { Reason::Nearest([row.m, row.n, row.k]) },
    )
}
