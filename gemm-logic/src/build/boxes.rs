//! The tree of bounding boxes over a Euclidean table.

use static_gemm_core::table::layout::{Branch, Child, Extent, Lanes, Row, Span};
use static_gemm_core::table::outwards;

/// With this many sizes in a leaf, the tree takes under 10 bytes a size.
const LEAF: usize = Child::SIZES;

pub struct Tree {
    /// In the order of the leaves.
    pub rows: Vec<Row>,
    pub branches: Vec<Branch>,
    pub children: Vec<Child>,
    first_row: u32,
    first_branch: u32,
}

/// A size along each axis of a [`Branch`], and the position of its run of rows.
type Point = ([i64; 5], u32);

/// The least and the most along each axis.
#[derive(Clone, Copy)]
struct Bounds([i64; 5], [i64; 5]);

impl Bounds {
    const EMPTY: Self = Self([i64::MAX; 5], [i64::MIN; 5]);

    // This runs in users' unoptimised builds, where iterators and `min` cost ten times as much.
    fn add(&mut self, least: &[i64; 5], most: &[i64; 5]) {
        let mut axis = 0;
        while axis < 5 {
            self.0[axis] = if least[axis] < self.0[axis] { least[axis] } else { self.0[axis] };
            self.1[axis] = if most[axis] > self.1[axis] { most[axis] } else { self.1[axis] };
            axis += 1;
        }
    }

    /// The sum of the sides of the tighter of its two boxes: how likely a search is to have to enter it.
    fn girth(&self) -> f64 {
        let side = |axis: usize| self.1[axis].saturating_sub(self.0[axis]).max(0) as f64;
        (side(0) + side(1)).min((side(3) + side(4)) * std::f64::consts::FRAC_1_SQRT_2) + side(2)
    }
}

/// Builds the tree over sorted rows, keeping rows of one size in one leaf and in order.
///
/// The first row and the first branch will be stored at these positions.
pub fn build(rows: &[Row], first_row: u32, first_branch: u32) -> Tree {
    let runs: Vec<&[Row]> = rows.chunk_by(|a, b| a.m == b.m && a.n == b.n && a.k == b.k).collect();
    let mut points: Vec<Point> = runs.iter().map(|run| along_axes(&run[0])).zip(0..).collect();
    let mut tree = Tree {
        rows: Vec::with_capacity(rows.len()),
        branches: Vec::new(),
        children: Vec::new(),
        first_row,
        first_branch,
    };
    if !points.is_empty() {
        tree.branch(&mut points, &runs);
    }
    tree
}

fn along_axes(row: &Row) -> [i64; 5] {
    let (m, n, k) = (i64::from(row.m), i64::from(row.n), i64::from(row.k));
    [m, n, k, m + n, m - n]
}

/// The axis along which a cut would leave the tightest halves, judged by a sample.
fn best_axis(points: &[Point]) -> usize {
    const SAMPLE: usize = 24;
    let sample: Vec<_> = points.iter().step_by(points.len().div_ceil(SAMPLE)).map(|point| &point.0).collect();
    let cost = |axis: usize| {
        let mean = sample.iter().map(|point| point[axis]).sum::<i64>() / sample.len() as i64;
        let mut halves = [(Bounds::EMPTY, 0.0); 2];
        for point in &sample {
            let (bounds, count) = &mut halves[(point[axis] > mean) as usize];
            bounds.add(point, point);
            *count += 1.0;
        }
        halves.iter().map(|(bounds, count)| bounds.girth() * count).sum::<f64>() as u64
    };
    (0..5).min_by_key(|&axis| cost(axis)).unwrap_or(0)
}

/// Puts the `count` points that come first along the best axis before the others.
fn split(points: &mut [Point], count: usize) -> (&mut [Point], &mut [Point]) {
    if count < points.len() {
        let axis = best_axis(points);
        points.select_nth_unstable_by_key(count, |(along, run)| along[axis] << 28 | *run as i64);
    }
    points.split_at_mut(count.min(points.len()))
}

impl Tree {
    /// All but the last child are full, which leaves the fewest branches.
    fn branch(&mut self, points: &mut [Point], runs: &[&[Row]]) -> (Child, Bounds) {
        let capacity = std::iter::successors(Some(LEAF), |size| Some(size * 4)).find(|size| size * 4 >= points.len());
        let (capacity, at) = (capacity.unwrap_or(LEAF), self.branches.len());
        self.branches.push(Branch::from_bytes(&[0; Branch::BYTES]));
        self.children.extend([Child::default(); 4]);
        let (low, high) = split(points, 2 * capacity);
        let ((a, b), (c, d)) = (split(low, capacity), split(high, capacity));
        let parts = [a, b, c, d].map(|part| match part.len() {
            0 => (Child::default(), Bounds::EMPTY),
            1..=LEAF => self.leaf(part, runs),
            _ => self.branch(part, runs),
        });
        let lanes = |axis: usize, end: usize| {
            let [first, second, third, fourth] =
                parts.map(|(_, bounds)| outwards([bounds.0, bounds.1][end][axis] as f64)[end].to_bits());
            Lanes { first, second, third, fourth }
        };
        let [m, n, k, sum, difference] =
            std::array::from_fn(|axis| Extent { least: lanes(axis, 0), most: lanes(axis, 1) });
        self.branches[at] = Branch { m, n, k, sum, difference };
        let (mut classes, mut all) = (0, Bounds::EMPTY);
        for (slot, (child, bounds)) in self.children[4 * at..].iter_mut().zip(parts) {
            (*slot, classes) = (child, classes | child.classes);
            all.add(&bounds.0, &bounds.1);
        }
        (Child { classes, below: Span { start: self.first_branch + at as u32, len: 0 } }, all)
    }

    fn leaf(&mut self, points: &[Point], runs: &[&[Row]]) -> (Child, Bounds) {
        let (start, mut bounds) = (self.rows.len(), Bounds::EMPTY);
        for &(along, run) in points {
            bounds.add(&along, &along);
            self.rows.push(runs[run as usize][0]);
        }
        points.iter().for_each(|&(_, run)| self.rows.extend_from_slice(&runs[run as usize][1..]));
        let classes = self.rows[start..].iter().fold(0, |classes, row| classes | 1 << row.class());
        (
            Child {
                classes,
                below: Span { start: self.first_row + start as u32, len: (self.rows.len() - start) as u32 },
            },
            bounds,
        )
    }
}
