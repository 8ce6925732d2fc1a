//! Many queries, from a CSV.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::query::Given;
use super::tables::{Answer, Tables};
use super::{Args, account};
use crate::report::as_text;
use crate::shapes::{each_row, is_note, number, read_text};

/// The columns that answers add, after `file`.
const ANSWER: [&str; 4] = ["solution", "kernel", "split_k", "reason"];

struct Row {
    line: usize,
    cells: Vec<String>,
    given: Given,
    /// The logic that it asks.
    logic: Option<PathBuf>,
}

pub fn answer_all(args: &Args, path: &Path, out: &mut dyn Write) -> Result<()> {
    let (header, rows) = read(args, path).with_context(|| format!("cannot read queries from {}", path.display()))?;
    let mut by_logic = BTreeMap::<_, Vec<usize>>::new();
    rows.iter().enumerate().for_each(|(at, row)| by_logic.entry(row.logic.as_deref()).or_default().push(at));
    let one_logic = by_logic.keys().all(|logic| *logic == args.logic.as_deref());
    let mut answers: Vec<_> = rows.iter().map(|_| (None, Vec::new())).collect();
    for (logic, members) in by_logic {
        let targets: Option<BTreeSet<_>> = members.iter().map(|&at| rows[at].given.target).collect();
        let tables = Tables::load(logic, &args.filter(targets.into_iter().flatten().collect()), false)?;
        for at in members {
            let query =
                rows[at].given.complete(&tables).with_context(|| format!("{}:{}", path.display(), rows[at].line))?;
            if args.csv {
                answers[at].0 = tables.answer(&query);
            } else {
                account::write(&tables, &query, args.all, &mut answers[at].1)?;
            }
        }
    }
    if args.csv {
        write_csv(
            &header,
            rows.iter().zip(&answers).map(|(row, (answer, _))| (&row.cells[..], answer)),
            one_logic,
            out,
        )?;
    } else {
        out.write_all(&answers.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(&b'\n'))?;
    }
    Ok(())
}

fn read(args: &Args, path: &Path) -> Result<(Vec<String>, Vec<Row>)> {
    let (mut header, mut columns, mut rows) = (Vec::<String>::new(), Vec::new(), Vec::new());
    let folder = args.logic.as_deref().filter(|logic| logic.is_dir());
    let has_header = each_row(&read_text(path)?, Given::column, |line, above, cells| {
        if above.is_empty() || is_note(cells) {
            return Ok(());
        }
        if header.is_empty() {
            (header, columns) = (above.to_vec(), above.iter().map(|heading| Given::column(heading)).collect());
        }
        ensure!(
            header == above,
            "line {line} is under another header than the rows before; give each a file of its own"
        );
        let cells: Vec<_> = (0..header.len()).map(|at| cells.get(at).copied().unwrap_or_default().to_owned()).collect();
        let mut given = args.query.clone();
        for (name, cell) in columns.iter().zip(&cells).filter(|(_, cell)| !cell.is_empty()) {
            name.map(|name| given.set(name, cell)).transpose().with_context(|| format!("line {line}"))?;
        }
        given.size().with_context(|| format!("line {line}"))?;
        // A row with no types names the one file that it asks. In a row with types, `file` is an earlier answer.
        let file = header.iter().position(|heading| heading.eq_ignore_ascii_case("file")).map(|at| &cells[at]);
        let file = file.filter(|file| !file.is_empty() && !given.has_problem_type());
        let logic = folder.zip(file).map(|(folder, file)| folder.join(file)).or(args.logic.clone());
        rows.push(Row { line, cells, given, logic });
        Ok(())
    })?;
    ensure!(has_header, "it has no header with the columns m, n and k");
    ensure!(!rows.is_empty(), "it has no rows under its header");
    Ok((header, rows))
}

/// The queries' own columns, less any earlier answers, then the answers. `with_file` makes `file` one of those.
pub fn write_csv<'a>(
    header: &[String],
    rows: impl IntoIterator<Item = (&'a [String], &'a Option<Answer>)>,
    with_file: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let added: Vec<_> = with_file.then_some("file").into_iter().chain(ANSWER).collect();
    let is_kept = |heading: &str| !heading.is_empty() && !added.iter().any(|name| name.eq_ignore_ascii_case(heading));
    let kept: Vec<_> = (0..header.len()).filter(|&at| is_kept(&header[at])).collect();
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(kept.iter().map(|&at| as_text(&header[at])).chain(added.iter().map(ToString::to_string)))?;
    for (cells, answer) in rows {
        let answer = match answer {
            Some(Answer { selection, solution }) => [
                solution.file.clone(),
                solution.position.to_string(),
                solution.name.clone(),
                selection.split_k.to_string(),
                selection.reason.to_string(),
            ],
            None => ["none", "none", "", "", ""].map(String::from),
        };
        let cells = kept.iter().map(|&at| &cells[at]).chain(&answer[usize::from(!with_file)..]);
        writer.write_record(cells.map(|cell| if number(cell).is_ok() { cell.clone() } else { as_text(cell) }))?;
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}
