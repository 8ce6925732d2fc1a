//! An account of a selection, from the functions that make it.

use super::accept::Judge;
use super::float::sqrt;
use super::layout::{Row, Search, Signature, Table};
use super::select::Tables;
use super::{Fact, Logic, Options, Reason, Refusal, Selection, grid, nearest, tree};
use crate::kernel::Estimate;
use crate::{Hardware, Problem};

/// One thing that happened in a selection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// A table was searched. The steps up to the next one belong to it.
    Table(TableTried<'a>),
    /// A solution came before the answer, and refused.
    PassedOver(PassedOver),
    /// The cost model's prediction for a solution.
    Estimated(u32, Estimate),
}

/// A table that served the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableTried<'a> {
    /// Its rule.
    pub search: Search,
    /// The first of its files.
    pub file: &'a str,
    /// How many files were merged into it.
    pub files: u32,
    /// How many sizes it lists.
    pub rows: u32,
    /// Whether it is for any AMD GPU, or sm80's on a later card.
    pub fallback: bool,
    /// The compute units that it is restricted to.
    pub compute_units: Option<u32>,
    /// Whether it is restricted to APUs, or to cards.
    pub apu: Option<bool>,
    /// The device that it is restricted to.
    pub device: Option<&'a str>,
    /// Its answer.
    pub answer: Option<Selection>,
    /// How far the answer's row is from the query, where the rule is by nearness.
    pub distance: Option<f64>,
}

/// A solution that refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassedOver {
    /// The solution, for [`Logic::solution`].
    pub id: u32,
    /// The m, n and k of its row, and how far that is from the query, if it came from a row.
    pub row: Option<([u32; 3], f64)>,
    /// What it said.
    pub refusal: Refusal,
}

impl<'a> Logic<'a> {
    /// Selects as [`Logic::select_with`] does, and tells `report` each step. It may visit every row.
    pub fn explain(
        &self,
        hardware: &Hardware<'_>,
        problem: &Problem,
        options: &Options,
        report: &mut dyn FnMut(Step<'a>),
    ) -> Option<Selection> {
        let options = &options.resolved(problem);
        let (mut tables, facts) =
            (Tables::new(self, hardware, Signature::of(problem, options)), Fact::all_of(problem, options));
        while let Some(at) = tables.next(self, hardware) {
            let (table, compute_units) = (self.table(at), hardware.compute_units);
            let (search, answer) = (
                Search::ALL[table.search as usize],
                self.search(at, self.exact(&table, table.key(problem)), problem, options, compute_units),
            );
            let [m, n, _, k] = table.key(problem);
            let query = [m as f64, n as f64, k as f64];
            let distance = answer.and_then(|answer| match answer.reason {
                Reason::Nearest(size) => Some(sqrt(nearest::distance(query, size))),
                reason => reason.is_exact().then_some(0.0),
            });
            report(Step::Table(TableTried {
                search,
                file: self.text(self.file(table.file).path),
                files: table.files,
                rows: table.rows.len,
                fallback: table.group >> 32 != u64::from(hardware.target.code()),
                compute_units: Some(table.compute_units).filter(|&count| count != 0),
                apu: table.apu.checked_sub(1).map(|apu| apu == 1),
                device: Some(self.text(table.device)).filter(|name| !name.is_empty()),
                answer,
                distance,
            }));
            let judge = Judge { logic: self, problem, compute_units, facts, refused: 0, passed: 0 };
            Account { judge, table, query, report }.refusals(search, answer, distance);
            if answer.is_some() {
                return answer;
            }
        }
        None
    }
}

struct Account<'q, 'a> {
    judge: Judge<'q>,
    table: Table,
    query: [f64; 3],
    report: &'q mut dyn FnMut(Step<'a>),
}

impl Account<'_, '_> {
    fn refusals(&mut self, search: Search, answer: Option<Selection>, distance: Option<f64>) {
        let (logic, problem, rows) = (self.judge.logic, self.judge.problem, self.table.rows);
        let exact = logic.exact(&self.table, self.table.key(problem)).map(|at| logic.row(at));
        match search {
            Search::Model if answer.is_some_and(|answer| answer.reason.is_exact()) => {}
            Search::Model => self.model(exact),
            Search::Equality => _ = exact.map(|row| self.passes(row.solution, Some(&row))),
            Search::Euclidean => {
                for row in (rows.start..rows.start + rows.len).map(|at| logic.row(at)) {
                    if distance.is_none_or(|distance| self.place(&row).1 <= distance) {
                        self.passes(row.solution, Some(&row));
                    }
                }
            }
            Search::GridBased => self.grid(),
            Search::DecisionTree => {
                let mut offers = tree::Offers::new(&self.table);
                while offers.next(&self.judge).is_some_and(|(solution, _)| !self.passes(solution, None)) {}
            }
            Search::FreeSize => {}
        }
    }

    fn model(&mut self, exact: Option<Row>) {
        let (logic, problem, index) = (self.judge.logic, self.judge.problem, self.table.index);
        if let Some(row) = exact
            && let Err(refusal) = logic.modelled(row.solution).config.accepts(problem, row.detail)
        {
            let (id, row) = (row.solution, Some(self.place(&row)));
            (self.report)(Step::PassedOver(PassedOver { id, row, refusal: Refusal::Kernel(refusal) }));
        }
        for id in (index.start..index.start + index.len).map(|at| logic.word(at).value) {
            let kernel = logic.modelled(id);
            (self.report)(
                match kernel.config.estimate(problem, &kernel.rates, &kernel.machine, self.judge.compute_units) {
                    Ok(estimate) => Step::Estimated(id, estimate),
                    Err(refusal) => Step::PassedOver(PassedOver { id, row: None, refusal: Refusal::Kernel(refusal) }),
                },
            );
        }
    }

    fn grid(&mut self) {
        let (logic, mut cells) = (self.judge.logic, grid::Cells::new(&self.table, self.judge.problem));
        let first = self.table.rows.start;
        let mut passes = |at| self.passes(logic.row(at).solution, Some(&logic.row(at)));
        while cells.advance(logic) {
            if (cells.start..cells.end).filter(|&at| passes(at)).count() > 0 {
                return;
            }
        }
        (first..cells.start).rev().any(passes);
    }

    fn place(&self, row: &Row) -> ([u32; 3], f64) {
        let size = [row.m, row.n, row.k];
        (size, sqrt(nearest::distance(self.query, size)))
    }

    /// Asks one of Tensile's solutions, and reports a refusal.
    fn passes(&mut self, solution: u32, row: Option<&Row>) -> bool {
        let Err(refusal) = self.judge.accepts(solution) else { return true };
        let (id, row) = (self.judge.logic.modelled.len() as u32 + solution, row.map(|row| self.place(row)));
        (self.report)(Step::PassedOver(PassedOver { id, row, refusal }));
        false
    }
}
