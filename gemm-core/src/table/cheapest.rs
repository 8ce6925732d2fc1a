//! The search of one of our tables: the first kernel with the least estimate, found without estimating most of them.

use super::layout::{Heat, Span, Table};
use super::{Logic, Reason, Selection};
use crate::Problem;
use crate::kernel::{Estimate, Workload, bar};
use crate::lanes::{Four, lanes};

/// The heats whose floors are held at once.
const ROUND: usize = 16;

/// The best kernel so far. Of two with the same time, the earlier solution wins.
#[derive(Clone, Copy)]
struct Leader {
    /// A whole number.
    ns: f32,
    id: u32,
    split_k: f32,
}

impl Logic<'_> {
    /// The cost model's choice.
    #[inline(always)]
    pub(super) const fn cheapest(&self, table: &Table, problem: &Problem, compute_units: u32) -> Option<Selection> {
        if table.parts.len != 0 {
            return self.cheapest_of_parts(table.parts, problem, compute_units);
        }
        self.cheapest_of(table.heats, table.index, problem, compute_units)
    }

    #[inline(never)]
    const fn cheapest_of(&self, heats: Span, index: Span, problem: &Problem, compute_units: u32) -> Option<Selection> {
        let (work, mut leader) = (Workload::new(problem, compute_units), Leader { ns: f32::MAX, id: 0, split_k: 0.0 });
        let mut left = self.heats.split_at(heats.start as usize).1.split_at(heats.len as usize).0;
        while !left.is_empty() {
            let (round, later) = left.split_at(if left.len() < ROUND { left.len() } else { ROUND });
            self.race(round, &work, &mut leader);
            left = later;
        }
        // Nearly always the most hopeful kernel accepts, so only that one is asked.
        let (id, split_k) = (leader.id, leader.split_k as u32);
        if split_k == 0 || self.modelled(id).config.accepts(problem, split_k).is_err() {
            return self.cheapest_accepted(index, problem, compute_units);
        }
        let (position, source) = self.origin(id);
        Some(Selection { id, position, split_k, reason: Reason::Model { source, ns: leader.ns as u64 } })
    }

    /// Weighs heats in the order of their lowest floors, for as long as those are not above the leader's time.
    #[inline(always)]
    const fn race(&self, heats: &[[u8; Heat::BYTES]], work: &Workload, leader: &mut Leader) {
        let (mut all, mut at) = ([Four::ZERO; ROUND], 0);
        // A lone heat is weighed whatever its floors are.
        while at < heats.len() && heats.len() > 1 {
            floors(&heats[at], at as u32, work, &mut all[at]);
            at += 1;
        }
        loop {
            let (mut lowest, mut at) = (all[0], 1);
            while at < heats.len() {
                (lowest, at) = (lowest.at_most(all[at]), at + 1);
            }
            let lowest = lowest.least();
            if lowest >= bar(leader.ns) {
                return;
            }
            let at = lowest.to_bits() as usize % ROUND;
            self.weigh(&Heat::from_bytes(&heats[at]), work, leader);
            all[at] = Four::all(f32::INFINITY);
        }
    }

    #[inline(always)]
    const fn weigh(&self, heat: &Heat, work: &Workload, leader: &mut Leader) {
        let (times, Four(split_k)) = work.best(&self.quartets[heat.quartet as usize], leader.ns);
        let least = times.least();
        let ns = if least < 1e9 { least as i32 as f32 } else { least };
        if ns <= leader.ns {
            let [first, second, third, _] = lanes!(at => (times.0[at] > least) & (times.0[at] >= ns + 1.0));
            let lane = first as usize + (first & second) as usize + (first & second & third) as usize;
            let id = [heat.ids.first, heat.ids.second, heat.ids.third, heat.ids.fourth][lane];
            if ns < leader.ns || id < leader.id {
                *leader = Leader { ns, id, split_k: split_k[lane] };
            }
        }
    }

    /// The plain scan, for the CPU and for when the most hopeful kernel refuses.
    #[inline(never)]
    const fn cheapest_accepted(&self, index: Span, problem: &Problem, compute_units: u32) -> Option<Selection> {
        let (mut best, mut at) = (None::<(u32, Estimate)>, 0);
        while at < index.len {
            let id = self.word(index.start + at).value;
            let kernel = self.modelled(id);
            if let Ok(estimate) = kernel.config.estimate(problem, &kernel.rates, &kernel.machine, compute_units)
                && !matches!(best, Some((_, least)) if least.ns <= estimate.ns)
            {
                best = Some((id, estimate));
            }
            at += 1;
        }
        let Some((id, Estimate { ns, split_k, .. })) = best else { return None };
        let (position, source) = self.origin(id);
        Some(Selection { id, position, split_k, reason: Reason::Model { source, ns } })
    }
}

/// A heat's floors, with its position in their lowest bits. Out of line, it is compiled to whole vectors.
#[inline(never)]
const fn floors(heat: &[u8; Heat::BYTES], at: u32, work: &Workload, floors: &mut Four) {
    let Four(ns) = Heat::from_bytes(heat).floors.ns(work).at_most(Four::all(f32::MAX));
    *floors = Four(lanes!(lane => f32::from_bits(ns[lane].to_bits() & !(ROUND as u32 - 1) | at)));
}
