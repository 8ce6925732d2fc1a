//! Merges one target's files in our own format.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use static_gemm_core::table::layout::{Modelled, Row, Signature, Span, Table};
use static_gemm_core::table::{Compared, DataType, Options, Search, Size, Source};
use static_gemm_core::{Batching, Op, Target, Type};

use super::writer::{Writer, append};
use super::{Compiled, NamedKernel, SolutionOf};
use crate::files::NativeFile;
use crate::{Error, Errors, Transposes};

/// What a file is restricted to. The most restricted sorts first.
type Scope = Reverse<(Option<String>, Option<u32>)>;

/// A table that files are still being added to.
#[derive(Default)]
struct Draft<'a> {
    candidates: Vec<u32>,
    files: BTreeSet<u32>,
    names: HashSet<&'a str>,
    rows: BTreeMap<Size, (Row, &'a NativeFile, u32)>,
}

pub fn add(files: &[NativeFile], target: Target, writer: &mut Writer, compiled: &mut Compiled, errors: &mut Errors) {
    let mut files: Vec<_> = files.iter().filter(|file| file.located.document.targets.contains(&target)).collect();
    // What was measured replaces what was modelled, whatever the files are called.
    files.sort_by_key(|file| file.located.document.source);
    let mut machines = HashMap::new();
    for file in files.iter().rev() {
        machines.extend(file.located.document.machine.map(|machine| (scope(file), machine)));
    }
    let mut named = HashMap::new();
    let mut drafts = BTreeMap::<(Type, Transposes, Scope), Draft>::new();
    for file in files {
        let (document, scope, number) = (&file.located.document, scope(file), writer.file(&file.name));
        let inherited = machines.get(&scope).or(machines.get(&Reverse((None, None))));
        let machine = document.machine.or(inherited.copied()).unwrap_or_default();
        let first_id = compiled.solutions.len() as u32;
        for ((kernel, &line), id) in document.kernels.iter().zip(&file.located.kernel_lines).zip(first_id..) {
            let (name, config) = (kernel.name.as_str(), kernel.config);
            let at = *named.entry(name).or_insert_with(|| {
                compiled.kernels.push(NamedKernel { target, name: name.into(), config, path: file.path.clone(), line });
                compiled.kernels.len() - 1
            });
            let first = &compiled.kernels[at];
            if first.config != config {
                let place = format!("{}:{}", first.path.display(), first.line);
                let message = format!("`{}` is another {target} kernel at {place}; rename one", name.escape_debug());
                errors.0.push(Error::new(&file.path, line, message));
            }
            compiled.solutions.push(SolutionOf::Kernel(at));
            let measured = u8::from(document.source == Source::Measured);
            let record = Modelled {
                config,
                rates: kernel.rates,
                machine,
                measured,
                name: writer.text(name),
                file: number,
                position: id - first_id,
            };
            append(&mut writer.sections.modelled, [record.to_bytes()]);
            for op in Transposes::ALL.into_iter().filter(|op| op.fit(config.layout)) {
                let draft = drafts.entry((config.input, op, scope.clone())).or_default();
                draft.files.insert(number);
                draft.candidates.extend(draft.names.insert(name).then_some(id));
            }
        }
        let positions = document.kernel_positions();
        for (entry, &line) in document.sizes.iter().zip(&file.located.size_lines) {
            let ([m, n, k], at) = (entry.size, positions[entry.kernel.as_str()]);
            let row = Row { m, n, batch: entry.batch, k, solution: first_id + at as u32, detail: entry.split_k };
            let draft = drafts.entry((document.kernels[at].config.input, entry.op, scope.clone())).or_default();
            let (first, other, other_line) = *draft.rows.entry(row.size()).or_insert((row, file, line));
            if first != row && other.located.document.source == document.source {
                let message =
                    format!("this size is already at {}:{other_line}; remove one of the two", other.path.display());
                errors.0.push(Error::new(&file.path, line, message));
            }
        }
    }
    for ((input, op, Reverse((device, compute_units))), draft) in drafts {
        let rows: Vec<_> = draft.rows.into_values().map(|(row, ..)| row).collect();
        let options = Options::with_types(DataType::of(input), DataType::of(input));
        let signature = Signature::of_table(input, op.ops(), Batching::Strided, &options);
        let mask = Signature::mask(Compared { element: true, ..Compared::default() });
        let transposes = op.ops().map(Op::transposes);
        let table = Table {
            group: signature.group(Some(target)),
            search: Search::Model as u8,
            mask,
            signature: signature.under(&mask),
            file: draft.files.first().copied().unwrap_or(0),
            files: draft.files.len() as u32,
            compute_units: compute_units.unwrap_or(0),
            device: writer.text(&device.unwrap_or_default()),
            heats: if target == Target::Cpu { Span::default() } else { writer.heats(&draft.candidates, transposes) },
            index: writer.words(draft.candidates),
            ..writer.rows(&rows)
        };
        writer.tables.push(table);
    }
}

fn scope(file: &NativeFile) -> Scope {
    let document = &file.located.document;
    Reverse((document.device.as_deref().map(str::to_ascii_lowercase), document.compute_units))
}
