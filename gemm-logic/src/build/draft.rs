//! From the kernels and sizes of one type and layout to its tables.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use static_gemm_core::table::layout::{Row, Signature, Span, Table};
use static_gemm_core::table::{Compared, DataType, Options, Search, Size};
use static_gemm_core::{Batching, Op, Precision, Target, Type};

use super::writer::{Writer, append};
use crate::Transposes;
use crate::files::NativeFile;

/// What a file is restricted to. The most restricted sorts first.
pub type Scope = Reverse<(Option<String>, Option<u32>)>;

/// What the files of one scope give.
#[derive(Default)]
pub struct Draft<'a> {
    pub candidates: Vec<(u32, Precision)>,
    pub files: BTreeSet<u32>,
    pub names: HashSet<&'a str>,
    pub rows: BTreeMap<(Precision, Size), (Row, &'a NativeFile, u32)>,
}

impl Draft<'_> {
    fn candidates(&self, is_wanted: impl Fn(Precision) -> bool) -> Vec<u32> {
        self.candidates.iter().filter(|(_, precision)| is_wanted(*precision)).map(|(id, _)| *id).collect()
    }

    /// The precision of its least exact kernel that a call may have.
    fn least_exact(&self, allowed: Precision) -> Precision {
        self.candidates.iter().map(|(_, own)| *own).filter(|&own| allowed.allows(own)).max().unwrap_or_default()
    }

    /// A size that is listed for a more exact precision counts only if it was chosen among the same kernels.
    fn rows(&self, allowed: Precision) -> Vec<Row> {
        let counted = self.least_exact(allowed)..=allowed;
        let rows = self.rows.iter().filter(|((precision, _), _)| counted.contains(precision));
        // Of two rows for a size the later stays, which is the less exact.
        rows.map(|((_, size), (row, ..))| (size, *row)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    fn is_all_full(&self) -> bool {
        let precisions = self.candidates.iter().map(|(_, own)| own).chain(self.rows.keys().map(|(own, _)| own));
        precisions.max().is_none_or(|&least_exact| least_exact == Precision::Full)
    }
}

/// Writes a table for each scope. If precision makes a difference there is one for each of those too, with full
/// precision first, so that a call that allows nothing else passes over none of the others.
pub fn write(target: Target, input: Type, op: Transposes, drafts: &BTreeMap<Scope, Draft>, writer: &mut Writer) {
    let by_precision = !drafts.values().all(Draft::is_all_full);
    let options = Options::with_types(DataType::of(input), DataType::of(input));
    let signature = Signature::of_table(input, op.ops(), Batching::Strided, &options);
    let mask = Signature::mask(Compared { element: true, precision: by_precision, ..Compared::default() });
    let transposes = op.ops().map(Op::transposes);
    // The kernels of one precision, as the cost model weighs them.
    let weighed = |writer: &mut Writer, precision, candidates: Vec<u32>| Table {
        group: signature.group(Some(target)),
        search: Search::Model as u8,
        mask,
        signature: signature.allowing(precision).under(&mask),
        heats: if target == Target::Cpu { Span::default() } else { writer.heats(&candidates, transposes) },
        index: writer.words(candidates),
        ..Table::default()
    };
    for &allowed in if by_precision { Precision::ALL } else { &[Precision::Full] } {
        // A scope that has less exact kernels to offer outranks one that has not.
        let mut drafts: Vec<_> = drafts.iter().collect();
        drafts.sort_by_key(|(_, draft)| Reverse(draft.least_exact(allowed)));
        for (Reverse((device, compute_units)), draft) in drafts {
            let candidates = draft.candidates(|own| allowed.allows(own));
            if candidates.is_empty() {
                continue;
            }
            let kernels = if allowed == Precision::Full {
                weighed(writer, allowed, candidates)
            } else {
                let parts = Precision::ALL.iter().filter(|&&part| allowed.allows(part));
                let parts = parts.map(|&part| (part, draft.candidates(|own| own == part)));
                let parts = parts.filter(|(_, candidates)| !candidates.is_empty());
                let parts: Vec<_> = parts.map(|(part, candidates)| weighed(writer, part, candidates)).collect();
                Table {
                    parts: append(&mut writer.sections.parts, parts.iter().map(Table::to_bytes)),
                    index: writer.words(candidates),
                    ..weighed(writer, allowed, Vec::new())
                }
            };
            let Table { rows, largest, buckets, seed, .. } = writer.rows(&draft.rows(allowed));
            let table = Table {
                rows,
                largest,
                buckets,
                seed,
                file: draft.files.first().copied().unwrap_or(0),
                files: draft.files.len() as u32,
                compute_units: compute_units.unwrap_or(0),
                device: writer.text(device.as_deref().unwrap_or_default()),
                ..kernels
            };
            writer.tables.push(table);
        }
    }
}
