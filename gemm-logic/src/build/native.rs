//! Merges one target's files in our own format.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use static_gemm_core::table::Source;
use static_gemm_core::table::layout::{Modelled, Row};
use static_gemm_core::{Target, Type};

use super::draft::{self, Draft, Scope};
use super::writer::{Writer, append};
use super::{Compiled, NamedKernel, SolutionOf};
use crate::files::NativeFile;
use crate::{Error, Errors, Transposes};

pub fn add(files: &[NativeFile], target: Target, writer: &mut Writer, compiled: &mut Compiled, errors: &mut Errors) {
    let mut files: Vec<_> = files.iter().filter(|file| file.located.document.targets.contains(&target)).collect();
    // What was measured replaces what was modelled, whatever the files are called.
    files.sort_by_key(|file| file.located.document.source);
    let mut machines = HashMap::new();
    for file in files.iter().rev() {
        machines.extend(file.located.document.machine.map(|machine| (scope(file), machine)));
    }
    let mut named = HashMap::new();
    let mut drafts = BTreeMap::<(Type, Transposes), BTreeMap<Scope, Draft>>::new();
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
                let draft = drafts.entry((config.input, op)).or_default().entry(scope.clone()).or_default();
                draft.files.insert(number);
                draft.candidates.extend(draft.names.insert(name).then_some((id, config.precision())));
            }
        }
        let positions = document.kernel_positions();
        for (entry, &line) in document.sizes.iter().zip(&file.located.size_lines) {
            let ([m, n, k], at) = (entry.size, positions[entry.kernel.as_str()]);
            let row = Row { m, n, batch: entry.batch, k, solution: first_id + at as u32, detail: entry.split_k };
            let draft = drafts.entry((document.kernels[at].config.input, entry.op)).or_default();
            let rows = &mut draft.entry(scope.clone()).or_default().rows;
            let (first, other, other_line) = *rows.entry((entry.precision, row.size())).or_insert((row, file, line));
            if first != row && other.located.document.source == document.source {
                let message =
                    format!("this size is already at {}:{other_line}; remove one of the two", other.path.display());
                errors.0.push(Error::new(&file.path, line, message));
            }
        }
    }
    for ((input, op), drafts) in drafts {
        draft::write(target, input, op, &drafts, writer);
    }
}

fn scope(file: &NativeFile) -> Scope {
    let document = &file.located.document;
    Reverse((document.device.as_deref().map(str::to_ascii_lowercase), document.compute_units))
}
