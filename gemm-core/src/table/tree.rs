//! Tensile's DecisionTree rule.

use super::accept::Judge;
use super::float::ceil;
use super::layout::{Feature, Fork, Formula, Table};
use super::{Reason, Selection};
use crate::Problem;

/// Goes through the solutions that the trees offer, in order.
pub struct Offers {
    region: u32,
    end: u32,
    /// The position in the region's `trees`.
    word: u32,
}

impl Offers {
    pub const fn new(table: &Table) -> Self {
        Self { region: table.index.start, end: table.index.start + table.index.len, word: 0 }
    }

    pub const fn next(&mut self, judge: &Judge<'_>) -> Option<(u32, Reason)> {
        while self.region < self.end {
            let region = judge.logic.region(self.region);
            let applies = judge.tests(region.tests, [1, 1]).is_ok();
            while applies && self.word < region.trees.len {
                let at = region.trees.start + self.word;
                self.word += 2;
                if says_yes(judge, judge.logic.word(at + 1).value) {
                    return Some((judge.logic.word(at).value, Reason::Tree));
                }
            }
            (self.region, self.word) = (self.region + 1, 0);
            if applies && region.fallback != Fork::NO {
                return Some((region.fallback, Reason::TreeFallback));
            }
        }
        None
    }
}

pub const fn search(judge: &Judge<'_>, table: &Table) -> Option<Selection> {
    let mut offers = Offers::new(table);
    while let Some((solution, reason)) = offers.next(judge) {
        if judge.accepts(solution).is_ok() {
            return Some(judge.logic.answer(solution, reason));
        }
    }
    None
}

const fn says_yes(judge: &Judge<'_>, mut at: u32) -> bool {
    while at < Fork::YES {
        let fork = judge.logic.fork(at);
        let value = evaluate(&judge.logic.feature(fork.feature), judge.problem);
        at = if value <= f32::from_bits(fork.threshold) { fork.at_most } else { fork.above };
    }
    at == Fork::YES
}

const fn evaluate(feature: &Feature, problem: &Problem) -> f32 {
    const fn whole(x: f32) -> f32 {
        ceil(x as f64) as f32
    }
    const fn granularity(x: f32) -> f32 {
        x / whole(x)
    }
    let (m, n) = (problem.m as f32, problem.n as f32);
    let (tiles_m, tiles_n) = (m * f32::from_bits(feature.per_m), n * f32::from_bits(feature.per_n));
    let per_unit = f32::from_bits(feature.per_unit);
    match Formula::ALL[feature.formula as usize] {
        Formula::M => m,
        Formula::N => n,
        Formula::K => problem.k as f32,
        Formula::TileM => granularity(tiles_m),
        Formula::TileN => granularity(tiles_n),
        Formula::Units => granularity(whole(tiles_m) * whole(tiles_n) * per_unit),
        Formula::Waves => whole(whole(tiles_m) * whole(tiles_n) * per_unit) * f32::from_bits(feature.per_wave),
    }
}
