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

fn is_header(cells: &[&str]) -> bool {
    ["m", "n", "k"].iter().all(|&size| cells.iter().any(|cell| known_name(cell) == Some(size)))
}

/// Gives nothing if the text has no header row.
pub fn read(text: &str) -> Result<Option<Listing>> {
    let has_header =
        |&delimiter: &u8| records(text, delimiter).take(HEADER_WITHIN).any(|record| is_header(&cells(&record)));
    let Some(delimiter) = b",;\t|".iter().copied().find(has_header) else { return Ok(None) };
    let (mut listing, mut header) = (Listing::default(), Vec::<String>::new());
    for record in records(text, delimiter) {
        // A record's position is that of the empty lines before it.
        let (line, byte) =
            record.position().map_or((0, 0), |position| (position.line() as usize, position.byte() as usize));
        let line = line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = cells(&record);
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        if is_header(&cells) {
            // Files that were joined, and logs of several runs, have several.
            header = cells.iter().map(|&cell| cell.to_owned()).collect();
            let mut names: Vec<_> = header.iter().filter_map(|name| known_name(name)).collect();
            names.sort_unstable();
            if let Some([twice, _]) = names.array_windows().find(|[a, b]| a == b) {
                bail!("line {line}: two columns give {twice}; remove one");
            }
            continue;
        }
        if filled == 0 || cells[0].starts_with('#') {
            continue;
        }
        if !header.is_empty() && cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            bail!("line {line} has more cells than the header: quote a cell that holds `{}`", delimiter as char);
        }
        let mut fields = Fields::default();
        header.iter().zip(&cells).for_each(|(name, cell)| fields.set(name, cell));
        if ["m", "n", "k", "type"].iter().all(|name| fields.get(name).is_none()) || filled == 1 && cells[0].len() > 12 {
            listing.leave_out(line, Refusal::NOT_A_GEMM.reason());
            continue;
        }
        match fields.shape() {
            Ok(shape) => listing.shapes.push(shape),
            Err(refusal) => bail!("line {line}: {}", refusal.reason()),
        }
    }
    Ok(Some(listing))
}
