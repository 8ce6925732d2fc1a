//! A library cut down, at compile time, to what one kind of GEMM can select.
//!
//! Nothing that is made here refers to the library, so the linker drops every other kernel.

use static_gemm_core::table::{Candidate, Logic, Reason, Shortlist};
use static_gemm_core::{Hardware, Problem, Target};

use super::private::{Shelf, same_bytes};
use super::targets::ENABLED_TARGETS;
use super::{Choice, Kernel, Library, SelectError, served_by};
use crate::{Error, InvalidGemm};

/// A kind of GEMM, as `config!` declares it. It is only for const evaluation.
#[derive(Clone, Copy)]
pub struct Wanted {
    /// Where its kernels come from.
    pub library: &'static Library,
    /// With tight operands, and with any value for a size that is given at run time.
    pub problem: Problem,
    /// Whether all the sizes are constants.
    pub constant: bool,
    /// The name of the kernel to use.
    pub pinned: Option<&'static str>,
    /// The targets that it must run on, which are those that `pinned` is for. With none, that is for all that have it.
    pub required: &'static [Target],
}

/// A kernel on a shortlist.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    kernel: &'static Kernel,
    candidate: Candidate<'static>,
    /// Picks from one table compete. A later table's are asked only if none of them accepts.
    table: u32,
    pinned: bool,
}

/// A target's tables with none of their kernels, and where those start in [`Narrowed::solutions`].
#[derive(Clone, Copy)]
pub struct Searched(Shelf, usize);

/// What one kind of GEMM selects from.
#[derive(Clone, Copy)]
pub struct Narrowed {
    /// Each target's shortlist, if the sizes are constants, and the pinned kernels.
    pub picks: &'static [Option<Pick>],
    /// The tables of the targets that have no picks.
    pub searched: &'static [Option<Searched>],
    /// The kernel of each of their solutions, if it is for the right type and transpositions.
    pub solutions: &'static [Option<&'static Kernel>],
}

impl Library {
    /// The shelves of all the layers in turn, or how many remain to be skipped after them.
    pub(super) const fn nth_shelf(&self, at: usize) -> Result<&'static Shelf, usize> {
        let (Some(mut left), mut layers) = (at.checked_sub(self.shelves.len()), self.layers) else {
            return Ok(self.shelves[at]);
        };
        while let [layer, rest @ ..] = layers {
            match layer.nth_shelf(left) {
                Err(still) => (left, layers) = (still, rest),
                found => return found,
            }
        }
        Err(left)
    }
}

/// A `for` loop over a library's shelves, for const code.
macro_rules! for_each_shelf {
    ($shelf:ident in $library:expr => $body:block) => {
        let mut next = 0;
        while let Ok($shelf) = $library.nth_shelf(next) {
            next += 1;
            $body
        }
    };
}
pub(super) use for_each_shelf;

pub(super) const fn is_among(target: Target, mut targets: &[Target]) -> bool {
    while let [first, rest @ ..] = targets {
        if first.code() == target.code() {
            return true;
        }
        targets = rest;
    }
    false
}

/// The first `N` of these, which are all that are not `None`.
pub const fn trim<T: Copy, const N: usize>(all: &[Option<T>]) -> [Option<T>; N] {
    *all.first_chunk().expect("N is `filled` of these")
}

/// How many come before the first `None`.
pub const fn filled<T>(all: &[Option<T>]) -> usize {
    let mut len = 0;
    while len < all.len() && all[len].is_some() {
        len += 1;
    }
    len
}

impl Wanted {
    /// Room for the picks of a table.
    pub const PICKS_PER_TABLE: usize = size_of::<Shortlist>() / size_of::<Option<Candidate>>();

    /// The pinned kernel of a target.
    pub(super) const fn pinned_on(&self, target: Target) -> Option<Pick> {
        let Some(name) = self.pinned else { return None };
        for_each_shelf!(shelf in self.library => {
            let applies = self.required.is_empty() || is_among(target, self.required);
            let mut id = 0;
            while applies && shelf.target.code() == target.code() && id < shelf.solutions.len() {
                let kernel = shelf.solutions[id];
                if same_bytes(kernel.name.as_bytes(), name.as_bytes())
                    && let Some(candidate) = shelf.logic.candidate(id as u32)
                {
                    return Some(Pick { kernel, candidate, table: 0, pinned: true });
                }
                id += 1;
            }
        });
        None
    }

    const fn has_shortlists(&self) -> bool {
        for_each_shelf!(shelf in self.library => {
            if shelf.logic.has_tensile() {
                return false;
            }
        });
        self.constant
    }

    /// Whether a kernel is for the right type and transpositions, and exact enough.
    pub(super) const fn suits(&self, kernel: &Kernel) -> bool {
        let (config, Problem { input, op_a, op_b, .. }) = (&kernel.config, self.problem);
        config.input.is(input)
            && self.problem.precision.allows(config.precision())
            && !matches!(config.layout.transposes(), Some([a, b]) if a != op_a.transposes() || b != op_b.transposes())
    }

    /// Enough room for [`Wanted::picks`], [`Wanted::searched`] and [`Wanted::solutions`].
    pub const fn room(&self) -> [usize; 3] {
        let ([mut picks, mut shelves, mut solutions], shortlists) = ([0; 3], self.has_shortlists());
        for_each_shelf!(shelf in self.library => {
            if self.pinned_on(shelf.target).is_some() {
                picks += 1;
            } else if shortlists {
                picks += Self::PICKS_PER_TABLE * shelf.logic.modelled_tables(shelf.target, &self.problem) as usize;
            } else {
                (shelves, solutions) = (shelves + 1, solutions + shelf.solutions.len());
            }
        });
        [picks, shelves, solutions]
    }

    /// For [`Narrowed::picks`].
    pub const fn picks<const N: usize>(&self) -> [Option<Pick>; N] {
        let (mut picks, mut len, mut table, shortlists) = ([None; N], 0, 0, self.has_shortlists());
        for_each_shelf!(shelf in self.library => {
            if let Some(pinned) = self.pinned_on(shelf.target) {
                // Several layers may have the target.
                if !pins(picks.split_at(len).0, shelf.target) {
                    (picks[len], len) = (Some(pinned), len + 1);
                }
                continue;
            }
            let mut rank = 0;
            while shortlists && let Some(shortlist) = shelf.logic.shortlist(shelf.target, &self.problem, rank) {
                let mut rest = shortlist.as_slice();
                while let [candidate, later @ ..] = rest {
                    if let Some(candidate) = *candidate {
                        let kernel = shelf.solutions[candidate.id as usize];
                        (picks[len], len) = (Some(Pick { kernel, candidate, table, pinned: false }), len + 1);
                    }
                    rest = later;
                }
                (rank, table) = (rank + 1, table + 1);
            }
        });
        picks
    }

    /// For [`Narrowed::searched`].
    pub const fn searched<const N: usize>(&self) -> [Option<Searched>; N] {
        let (mut searched, mut len, mut start) = ([None; N], 0, 0);
        for_each_shelf!(shelf in self.library => {
            if len < N && self.pinned_on(shelf.target).is_none() {
                let suited = self.any_suits(shelf.kernels);
                let logic = if suited { shelf.logic } else { Logic::EMPTY };
                searched[len] = Some(Searched(Shelf { logic, solutions: &[], kernels: &[], ..*shelf }, start));
                (len, start) = (len + 1, start + shelf.solutions.len());
            }
        });
        searched
    }

    /// For [`Narrowed::solutions`].
    pub const fn solutions<const N: usize>(&self) -> [Option<&'static Kernel>; N] {
        let (mut solutions, mut len) = ([None; N], 0);
        for_each_shelf!(shelf in self.library => {
            let mut rest = if len < N && self.pinned_on(shelf.target).is_none() { shelf.solutions } else { &[] };
            while let [kernel, later @ ..] = rest {
                (solutions[len], len, rest) = (if self.suits(kernel) { Some(*kernel) } else { None }, len + 1, later);
            }
        });
        solutions
    }

    pub(super) const fn any_suits(&self, mut kernels: &[&Kernel]) -> bool {
        while let [kernel, rest @ ..] = kernels {
            if self.suits(kernel) {
                return true;
            }
            kernels = rest;
        }
        false
    }
}

const fn pins(mut picks: &[Option<Pick>], target: Target) -> bool {
    while let [Some(pick), rest @ ..] = picks {
        if pick.pinned && pick.kernel.target.code() == target.code() {
            return true;
        }
        picks = rest;
    }
    false
}

impl Pick {
    pub(super) const fn kernel(&self) -> &'static Kernel {
        self.kernel
    }
}

impl Narrowed {
    /// The kernels that it can select on a target, best first if they are a shortlist.
    pub fn kernels(&self, target: Target) -> impl Iterator<Item = &'static Kernel> + use<> {
        let all = self.picks.iter().flatten().map(|pick| pick.kernel).chain(self.solutions.iter().flatten().copied());
        served_by(target).flat_map(move |target| all.clone().filter(move |kernel| kernel.target == target))
    }

    /// Whether a CPU kernel is pinned.
    pub(crate) const fn pins_cpu(&self) -> bool {
        pins(self.picks, Target::Cpu)
    }

    pub(crate) fn select(&self, hardware: &Hardware<'_>, problem: &Problem) -> Result<Choice, Error> {
        for target in served_by(hardware.target) {
            if let Some(choice) = self.select_from(target, hardware, problem)? {
                return Ok(choice);
            }
        }
        let known = served_by(hardware.target).any(|target| ENABLED_TARGETS.contains(&target));
        Err(SelectError::new(known || self.kernels(hardware.target).next().is_some(), hardware.target, problem).into())
    }

    fn select_from(&self, target: Target, hardware: &Hardware<'_>, problem: &Problem) -> Result<Option<Choice>, Error> {
        // The cost model's choice so far, and its table. On a tie it is the earlier solution, as in a table.
        let mut best = None::<(Choice, u32, (u64, u32))>;
        for &Pick { kernel, candidate, table, pinned } in
            self.picks.iter().flatten().filter(|pick| pick.kernel.target == target)
        {
            if best.is_some_and(|(_, leading, _)| leading != table) {
                break;
            }
            // An alpha of 0 makes k 0, which is not the size that was listed.
            if !candidate.serves(hardware) || candidate.exact.is_some() && problem.k == 0 {
                continue;
            }
            match candidate.weigh(&kernel.config, problem, hardware.compute_units) {
                Ok((split_k, _)) if pinned => return Ok(Some(Choice { kernel, split_k, reason: Reason::Pinned })),
                Err(refusal) if pinned => return Err(InvalidGemm::Refused { kernel: kernel.name, refusal }.into()),
                Ok((split_k, reason @ Reason::Model { ns, .. })) => {
                    if best.is_none_or(|(.., least)| (ns, candidate.id) < least) {
                        best = Some((Choice { kernel, split_k, reason }, table, (ns, candidate.id)));
                    }
                }
                Ok((split_k, reason)) => return Ok(Some(Choice { kernel, split_k, reason })),
                Err(_) => {}
            }
        }
        if let Some((choice, ..)) = best {
            return Ok(Some(choice));
        }
        for Searched(shelf, start) in self.searched.iter().flatten().filter(|searched| searched.0.target == target) {
            if let Some(found) = shelf.find(hardware, problem)
                && let Some(kernel) = self.solutions[start + found.id as usize]
            {
                return Ok(Some(Choice { kernel, split_k: found.split_k, reason: found.reason }));
            }
        }
        Ok(None)
    }
}
