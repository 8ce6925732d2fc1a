//! Tensile's Euclidean rule, over a k-d tree.
//!
//! Tensile sorts the rows and scans up from the query's place, then down. Among the nearest rows that pass, the first
//! one it meets leads, and a faster one replaces it unless that one's n and k are the query's. Here the rows are met in
//! any order, so the two that can win are kept: the first in Tensile's order, and the fastest that may replace it.

use super::accept::Judge;
use super::layout::{Row, Table};
use super::{Reason, Selection, Source};
use crate::Problem;

/// A row and its position. Rows of one size lie together, in Tensile's order.
type Placed = (Row, u32);

struct Nearest {
    query: [f64; 3],
    distance: f64,
    first: Option<Placed>,
    fastest: Option<Placed>,
}

pub const fn search(judge: &mut Judge<'_>, table: &Table) -> Option<Selection> {
    if table.index.len == 0 {
        return None;
    }
    let mut nearest = Nearest { query: point(judge.problem), distance: f64::INFINITY, first: None, fastest: None };
    nearest.visit(judge, table.index.start);
    let row = match (nearest.first, nearest.fastest) {
        (Some((first, _)), Some((fastest, _))) if fastest.speed() > first.speed() => fastest,
        (Some((first, _)), _) => first,
        (None, _) => return None,
    };
    let exact = nearest.distance == 0.0;
    Some(judge.answer(
        row.solution,
        if exact { Reason::Exact(Source::Measured) } else { Reason::Nearest([row.m, row.n, row.k]) },
    ))
}

pub const fn point(problem: &Problem) -> [f64; 3] {
    [problem.m as f64, problem.n as f64, problem.k as f64]
}

/// The square of the distance.
#[inline(always)]
pub const fn distance([m, n, k]: [f64; 3], to: [u32; 3]) -> f64 {
    squares([m - to[0] as f64, n - to[1] as f64, k - to[2] as f64])
}

#[inline(always)]
const fn squares([m, n, k]: [f64; 3]) -> f64 {
    m * m + n * n + k * k
}

#[inline(always)]
const fn outside(x: f64, min: u32, max: u32) -> f64 {
    let (min, max) = (min as f64, max as f64);
    let raised = if x > min { x } else { min };
    x - if raised < max { raised } else { max }
}

impl Nearest {
    const fn visit(&mut self, judge: &mut Judge<'_>, mut node: u32) {
        loop {
            let bounds = judge.logic.bounds(node);
            if bounds.classes & !judge.refused == 0 {
                return;
            }
            if bounds.below.len != 0 {
                return self.scan(judge, bounds.below.start, bounds.below.start + bounds.below.len);
            }
            let (left, right) = (node + 1, bounds.below.start);
            let (to_left, to_right) = (self.reach(judge, left), self.reach(judge, right));
            let (near, far) = if to_left <= to_right { (left, right) } else { (right, left) };
            let (to_near, to_far) = if to_left <= to_right { (to_left, to_right) } else { (to_right, to_left) };
            if to_near > self.distance {
                return;
            }
            self.visit(judge, near);
            if to_far > self.distance {
                return;
            }
            node = far;
        }
    }

    /// A distance that no row under a node is below. Rounding keeps that true, since the sum has the same form.
    #[inline(always)]
    const fn reach(&self, judge: &Judge<'_>, node: u32) -> f64 {
        let (bounds, [m, n, k]) = (judge.logic.bounds(node), self.query);
        squares([
            outside(m, bounds.min_m, bounds.max_m),
            outside(n, bounds.min_n, bounds.max_n),
            outside(k, bounds.min_k, bounds.max_k),
        ])
    }

    #[inline(always)]
    const fn scan(&mut self, judge: &mut Judge<'_>, mut at: u32, end: u32) {
        while at < end {
            let row = judge.logic.row(at);
            let distance = distance(self.query, [row.m, row.n, row.k]);
            if distance <= self.distance && judge.passes(&row) {
                if distance < self.distance {
                    (self.distance, self.first, self.fastest) = (distance, None, None);
                }
                self.keep(judge.problem, (row, at));
            }
            at += 1;
        }
    }

    #[inline(always)]
    const fn keep(&mut self, problem: &Problem, new: Placed) {
        if !matches!(self.first, Some(first) if is_met_before(problem, first, new)) {
            self.first = Some(new);
        }
        let outdone = matches!(self.fastest, Some(old)
            if old.0.speed() > new.0.speed() || old.0.speed() == new.0.speed() && is_met_before(problem, old, new));
        if !outdone && (new.0.n as u64 != problem.n || new.0.k as u64 != problem.k) {
            self.fastest = Some(new);
        }
    }
}

const fn is_met_before(problem: &Problem, a: Placed, b: Placed) -> bool {
    const fn sorted((row, at): Placed) -> u128 {
        (row.m as u128) << 96 | (row.n as u128) << 64 | (row.k as u128) << 32 | at as u128
    }
    const fn is_below(row: &Row, problem: &Problem) -> bool {
        let (m, n, k) = (row.m as u64, row.n as u64, row.k as u64);
        m < problem.m || m == problem.m && (n < problem.n || n == problem.n && k < problem.k)
    }
    match (is_below(&a.0, problem), is_below(&b.0, problem)) {
        (false, false) => sorted(a) < sorted(b),
        (true, true) => sorted(a) > sorted(b),
        (_, b_is_below) => b_is_below,
    }
}
