//! A CSV of shapes with named columns, as typed, as a spreadsheet saves it, or as the runtime logs it.

use anyhow::{Result, bail};

use super::Listing;
use super::fields::{Fields, Refusal, known_name};

/// Titles and notes may stand above the header, but not more lines of them than this.
const HEADER_WITHIN: usize = 50;

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    // A flexible reader of a string has no error to give.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// A space after the delimiter keeps the reader from taking the quotes off.
fn cells(record: &csv::StringRecord) -> Vec<&str> {
    record.iter().map(|cell| cell.trim_matches('"').trim()).collect()
}

/// Calls `visit` with the line, the header above it (empty for a title) and the cells of each row that holds something.
///
/// `name_of` tells the columns that mean something, of which none may be there twice. Gives whether there is a header.
pub fn each_row(
    text: &str,
    name_of: fn(&str) -> Option<&'static str>,
    mut visit: impl FnMut(usize, &[String], &[&str]) -> Result<()>,
) -> Result<bool> {
    let is_header =
        |cells: &[&str]| ["m", "n", "k"].iter().all(|&size| cells.iter().any(|cell| name_of(cell) == Some(size)));
    let has_header =
        |&delimiter: &u8| records(text, delimiter).take(HEADER_WITHIN).any(|record| is_header(&cells(&record)));
    let Some(delimiter) = b",;\t|".iter().copied().find(has_header) else { return Ok(false) };
    let mut header = Vec::<String>::new();
    for record in records(text, delimiter) {
        // A record's position is that of the empty lines before it.
        let (line, byte) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = cells(&record);
        if is_header(&cells) {
            // Files that were joined, and logs of several runs, have several.
            header = cells.iter().map(|&cell| cell.to_owned()).collect();
            let mut names: Vec<_> = header.iter().filter_map(|name| name_of(name)).collect();
            names.sort_unstable();
            if let Some([twice, _]) = names.array_windows().find(|[a, b]| a == b) {
                bail!("line {line}: two columns give {twice}; remove one");
            }
            continue;
        }
        if cells.iter().all(|cell| cell.is_empty()) || cells[0].starts_with('#') {
            continue;
        }
        if !header.is_empty() && cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            bail!("line {line} has more cells than the header: quote a cell that holds `{}`", delimiter as char);
        }
        visit(line, &header, &cells)?;
    }
    Ok(true)
}

/// Whether a row is a title or a note: a single cell of long text.
pub fn is_note(cells: &[&str]) -> bool {
    cells[0].len() > 12 && cells[1..].iter().all(|cell| cell.is_empty())
}

/// Gives nothing if the text has no header row.
pub fn read(text: &str) -> Result<Option<Listing>> {
    let mut listing = Listing::default();
    let has_header = each_row(text, known_name, |line, header, cells| {
        let mut fields = Fields::default();
        header.iter().zip(cells).for_each(|(name, cell)| fields.set(name, cell));
        if ["m", "n", "k", "type"].iter().all(|name| fields.get(name).is_none()) || is_note(cells) {
            listing.leave_out(line, Refusal::NOT_A_GEMM.reason());
            return Ok(());
        }
        match fields.shape() {
            Ok(shape) => listing.shapes.push(shape),
            Err(refusal) => bail!("line {line}: {}", refusal.reason()),
        }
        Ok(())
    })?;
    Ok(has_header.then_some(listing))
}
