//! Tensile's Euclidean rule, over a tree of bounding boxes.
//!
//! Tensile sorts the rows and scans up from the query's place, then down. Among the nearest rows that pass, the first
//! one it meets leads, and a faster one replaces it unless that one's n and k are the query's. Here the rows are met in
//! any order, so the two that can win are kept: the first in Tensile's order, and the fastest that may replace it.

use super::accept::Judge;
use super::layout::{Child, Extent, Lanes, Row, Span, Table};
use super::{Logic, Reason, Selection, Source};
use crate::Problem;
use crate::lanes::{lanes, larger, smaller};

/// More than the relative error of a distance in `f32` whose last three bits are replaced.
const MARGIN: f64 = 32.0 * f32::EPSILON as f64;

const NO_ROWS: Span = Span { start: 0, len: 0 };

struct Nearest {
    query: [f64; 3],
    /// The query along each axis of a branch, rounded down and up, in every lane.
    axes: [[[f32; 4]; 2]; 5],
    /// The query in every lane, if it and all the rows are exact as `f32`.
    short: Option<[[f32; 4]; 3]>,
    distance: f64,
    /// The bits of an `f32` above any bound of a box that holds a row at that distance.
    limit: u32,
    /// A leaf with a passing row at that distance, which is yet to be looked at closely, or no rows.
    pending: Span,
    /// Positions of rows. Those of one size are in one leaf, in Tensile's order.
    first: Option<u32>,
    fastest: Option<u32>,
}

pub const fn search(judge: &mut Judge<'_>, table: &Table) -> Option<Selection> {
    if table.index.len == 0 {
        return None;
    }
    let query @ [m, n, k] = [judge.problem.m as f64, judge.problem.n as f64, judge.problem.k as f64];
    let axes = [spread(m), spread(n), spread(k), spread(m + n), spread(m - n)];
    let exact =
        (judge.problem.m | judge.problem.n | judge.problem.k | table.largest as u64) >> f32::MANTISSA_DIGITS == 0;
    let short = if exact { Some([[m as f32; 4], [n as f32; 4], [k as f32; 4]]) } else { None };
    let mut nearest = Nearest {
        query,
        axes,
        short,
        distance: f64::INFINITY,
        limit: u32::MAX,
        pending: NO_ROWS,
        first: None,
        fastest: None,
    };
    nearest.visit(judge, table.index.start);
    nearest.take(judge, nearest.pending);
    let Some(first) = nearest.first else { return None };
    let row = match (judge.logic.row(first), nearest.fastest) {
        (first, Some(fastest)) if judge.logic.row(fastest).speed() > first.speed() => judge.logic.row(fastest),
        (first, _) => first,
    };
    let exact = nearest.distance == 0.0;
    Some(judge.logic.answer(
        row.solution,
        if exact { Reason::Exact(Source::Measured) } else { Reason::Nearest([row.m, row.n, row.k]) },
    ))
}

/// An `f32` that is not above a number, and one that is not below it.
#[inline(always)]
pub const fn outwards(x: f64) -> [f32; 2] {
    let slack = x.abs() * f32::EPSILON as f64;
    [(x - slack) as f32, (x + slack) as f32]
}

#[inline(always)]
const fn spread(x: f64) -> [[f32; 4]; 2] {
    let [down, up] = outwards(x);
    [[down; 4], [up; 4]]
}

/// The square of the distance.
#[inline(always)]
pub const fn distance([m, n, k]: [f64; 3], to: [u32; 3]) -> f64 {
    let [m, n, k] = [m - to[0] as f64, n - to[1] as f64, k - to[2] as f64];
    m * m + n * n + k * k
}

/// The squared distances of four of a leaf's sizes, each ending in the three bits of its position.
#[inline(always)]
const fn rough_distances(
    [m, n, k]: &[[f32; 4]; 3],
    sizes: &[[u8; Row::BYTES]; Child::SIZES],
    first: usize,
) -> [f32; 4] {
    let rows = lanes!(at => Row::from_bytes(&sizes[first + at]));
    let m = lanes!(at => rows[at].m as i32 as f32 - m[at]);
    let n = lanes!(at => rows[at].n as i32 as f32 - n[at]);
    let k = lanes!(at => rows[at].k as i32 as f32 - k[at]);
    lanes!(at => f32::from_bits((m[at] * m[at] + n[at] * n[at] + k[at] * k[at]).to_bits() & !7 | (first + at) as u32))
}

/// The square of the way from the query to each child, along one axis.
#[inline(always)]
const fn gaps([down, up]: &[[f32; 4]; 2], extent: Extent) -> [f32; 4] {
    const fn bits(Lanes { first, second, third, fourth }: Lanes) -> [u32; 4] {
        [first, second, third, fourth]
    }
    let (least, most) = (bits(extent.least), bits(extent.most));
    let gaps =
        lanes!(at => larger(larger(f32::from_bits(least[at]) - up[at], down[at] - f32::from_bits(most[at])), 0.0));
    lanes!(at => gaps[at] * gaps[at])
}

#[inline(always)]
const fn ordered(a: u32, b: u32) -> (u32, u32) {
    if a < b { (a, b) } else { (b, a) }
}

impl Nearest {
    /// For each child, a squared distance that its rows are not below, as bits that end in the child's number.
    #[inline(never)]
    const fn bounds(&self, logic: &Logic<'_>, node: u32) -> [u32; 4] {
        let (branch, [m, n, k, sum, difference]) = (logic.branch(node), &self.axes);
        let (m, n, k) = (gaps(m, branch.m), gaps(n, branch.n), gaps(k, branch.k));
        let (sum, difference) = (gaps(sum, branch.sum), gaps(difference, branch.difference));
        lanes!(at => (larger(m[at] + n[at], 0.5 * (sum[at] + difference[at])) + k[at]).to_bits() & !3 | at as u32)
    }

    const fn visit(&mut self, judge: &mut Judge<'_>, node: u32) {
        let [a, b, c, d] = self.bounds(judge.logic, node);
        let ((a, b), (c, d)) = (ordered(a, b), ordered(c, d));
        let ((a, c), (b, d)) = (ordered(a, c), ordered(b, d));
        let (b, c) = ordered(b, c);
        let (nearest_first, mut at) = ([a, b, c, d], 0);
        while at < 4 && nearest_first[at] <= self.limit {
            let child = judge.logic.child(4 * node + (nearest_first[at] & 3));
            if child.classes & !judge.refused != 0 {
                match child.below.len {
                    0 => self.visit(judge, child.below.start),
                    _ => self.scan(judge, child.below),
                }
            }
            at += 1;
        }
    }

    /// Most leaves have nothing near enough, and of the rest only the last matters, unless there are ties or refusals.
    #[inline(always)]
    const fn scan(&mut self, judge: &mut Judge<'_>, leaf: Span) {
        let rows = judge.logic.rows.split_at(leaf.start as usize).1.split_at(leaf.len as usize).0;
        if let Some(sizes) = rows.first_chunk::<{ Child::SIZES }>()
            && let Some(query) = &self.short
        {
            let (low, high) = (rough_distances(query, sizes, 0), rough_distances(query, sizes, 4));
            let [a, b, c, d] = lanes!(at => smaller(low[at], high[at]));
            let least = smaller(smaller(a, c), smaller(b, d)).to_bits();
            if least > self.limit {
                return;
            }
            let row = Row::from_bytes(&sizes[least as usize & 7]);
            let distance = distance(self.query, [row.m, row.n, row.k]);
            // The pending leaf's nearest row may be nearer than the one that was found, by the rounding.
            if distance < self.distance * (1.0 - MARGIN) && judge.passes(&row) {
                self.come_within(distance);
                self.pending = leaf;
                return;
            }
        }
        self.take(judge, leaf);
    }

    #[inline(always)]
    const fn come_within(&mut self, distance: f64) {
        (self.distance, self.first, self.fastest) = (distance, None, None);
        self.limit = ((distance * (1.0 + MARGIN)) as f32).to_bits() | 7;
    }

    /// Keeps the passing rows of a leaf that are at least as near as any so far.
    #[inline(never)]
    const fn take(&mut self, judge: &mut Judge<'_>, leaf: Span) {
        let mut at = leaf.start;
        while at < leaf.start + leaf.len {
            let row = judge.logic.row(at);
            let distance = distance(self.query, [row.m, row.n, row.k]);
            if distance <= self.distance && judge.passes(&row) {
                if distance < self.distance {
                    self.come_within(distance);
                }
                self.keep(judge, at);
            }
            at += 1;
        }
    }

    const fn keep(&mut self, judge: &Judge<'_>, new: u32) {
        let (logic, problem, row) = (judge.logic, judge.problem, judge.logic.row(new));
        if !matches!(self.first, Some(first) if is_met_before(judge, first, new)) {
            self.first = Some(new);
        }
        let outdone = matches!(self.fastest, Some(old)
            if logic.row(old).speed() > row.speed() || logic.row(old).speed() == row.speed() && is_met_before(judge, old, new));
        if !outdone && (row.n as u64 != problem.n || row.k as u64 != problem.k) {
            self.fastest = Some(new);
        }
    }
}

#[inline(always)]
const fn is_met_before(judge: &Judge<'_>, a: u32, b: u32) -> bool {
    const fn sorted(row: &Row, at: u32) -> u128 {
        (row.m as u128) << 96 | (row.n as u128) << 64 | (row.k as u128) << 32 | at as u128
    }
    const fn is_below(row: &Row, problem: &Problem) -> bool {
        let (m, n, k) = (row.m as u64, row.n as u64, row.k as u64);
        (m < problem.m) | (m == problem.m) & ((n < problem.n) | (n == problem.n) & (k < problem.k))
    }
    let (row_a, row_b) = (judge.logic.row(a), judge.logic.row(b));
    let (a_is_below, b_is_below) = (is_below(&row_a, judge.problem), is_below(&row_b, judge.problem));
    if a_is_below == b_is_below { (sorted(&row_a, a) < sorted(&row_b, b)) != a_is_below } else { b_is_below }
}
