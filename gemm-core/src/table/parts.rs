//! Tables whose kernels are of several precisions.
//!
//! Kernels of two precisions differ in the copies that they need and in what they refuse, which the cost model works
//! out once for a problem. So such a table has a part for each precision, and each part is weighed by itself.

use super::layout::Span;
use super::{Logic, Reason, Selection};
use crate::Problem;

impl Logic<'_> {
    #[inline(never)]
    pub(super) const fn cheapest_of_parts(&self, parts: Span, problem: &Problem, units: u32) -> Option<Selection> {
        let (mut best, mut least, mut at) = (None, (u64::MAX, u32::MAX), parts.start);
        while at < parts.start + parts.len {
            let part = self.part(at);
            let problem = Problem { precision: part.signature.precision(), ..*problem };
            // The first kernel wins a tie, as it does within a part.
            if let found @ Some(Selection { id, reason: Reason::Model { ns, .. }, .. }) =
                self.cheapest(&part, &problem, units)
                && (ns < least.0 || ns == least.0 && id < least.1)
            {
                (best, least) = (found, (ns, id));
            }
            at += 1;
        }
        best
    }
}
