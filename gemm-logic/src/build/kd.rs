//! The k-d tree over a Euclidean table.

use static_gemm_core::table::layout::{Bounds, Row, Span};

/// A node with fewer sizes than this is a leaf. With half as many in the smallest leaf, nodes take 10 bytes a size.
const SPLIT_AT: usize = 16;

/// Reorders sorted rows into the leaves of a tree, keeping rows of one size together and in order.
///
/// The first row and the first node will be stored at these positions.
pub fn build(rows: &[Row], first_row: u32, first_node: u32) -> (Vec<Row>, Vec<Bounds>) {
    let mut runs: Vec<&[Row]> = rows.chunk_by(|a, b| a.size() == b.size()).collect();
    let mut builder = Builder { rows: Vec::with_capacity(rows.len()), nodes: Vec::new(), first_row, first_node };
    if !runs.is_empty() {
        builder.add(&mut runs);
    }
    (builder.rows, builder.nodes)
}

struct Builder {
    rows: Vec<Row>,
    nodes: Vec<Bounds>,
    first_row: u32,
    first_node: u32,
}

fn point(run: &[Row]) -> [u32; 3] {
    [run[0].m, run[0].n, run[0].k]
}

impl Builder {
    /// Returns the classes of the rows.
    fn add(&mut self, runs: &mut [&[Row]]) -> u64 {
        let (mut min, mut max) = (point(runs[0]), point(runs[0]));
        for run in &*runs {
            let Row { m, n, k, .. } = run[0];
            (min, max) = ([min[0].min(m), min[1].min(n), min[2].min(k)], [max[0].max(m), max[1].max(n), max[2].max(k)]);
        }
        let ([min_m, min_n, min_k], [max_m, max_n, max_k], at) = (min, max, self.nodes.len());
        self.nodes.push(Bounds { min_m, min_n, min_k, max_m, max_n, max_k, classes: 0, below: Span::default() });
        let (classes, below);
        if runs.len() < SPLIT_AT {
            let start = self.rows.len();
            runs.iter().for_each(|run| self.rows.extend_from_slice(run));
            classes = self.rows[start..].iter().fold(0, |classes, row| classes | 1 << row.class());
            below = Span { start: self.first_row + start as u32, len: (self.rows.len() - start) as u32 };
        } else {
            let widest = (0..3).max_by_key(|&axis| max[axis] - min[axis]).unwrap_or(0);
            runs.select_nth_unstable_by_key(runs.len() / 2, |run| (point(run)[widest], run.as_ptr()));
            let (left, right) = runs.split_at_mut(runs.len() / 2);
            let left = self.add(left);
            below = Span { start: self.first_node + self.nodes.len() as u32, len: 0 };
            classes = left | self.add(right);
        }
        (self.nodes[at].classes, self.nodes[at].below) = (classes, below);
        classes
    }
}
