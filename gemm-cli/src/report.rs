//! Rows on standard output, aligned or as CSV, each written as soon as it is known.

use std::io::{self, Write};

use anyhow::Result;

pub struct Column {
    name: &'static str,
    width: usize,
    is_number: bool,
}

impl Column {
    pub fn text(name: &'static str, width: usize) -> Self {
        Self { name, width: width.max(name.len()), is_number: false }
    }

    pub fn number(name: &'static str, width: usize) -> Self {
        Self { is_number: true, ..Self::text(name, width) }
    }
}

pub struct Report {
    columns: Vec<Column>,
    csv: Option<csv::Writer<io::Stdout>>,
}

impl Report {
    /// Prints the header.
    pub fn new(columns: Vec<Column>, csv: bool) -> Result<Self> {
        let names: Vec<_> = columns.iter().map(|column| column.name.to_owned()).collect();
        let mut report = Self { columns, csv: csv.then(|| csv::Writer::from_writer(io::stdout())) };
        report.row(&names)?;
        Ok(report)
    }

    pub fn row(&mut self, cells: &[String]) -> Result<()> {
        let cells = self.columns.iter().zip(cells);
        if let Some(csv) = &mut self.csv {
            csv.write_record(cells.map(|(column, cell)| if column.is_number { cell.clone() } else { as_text(cell) }))?;
            return Ok(csv.flush()?);
        }
        let padded = cells.map(|(&Column { width, is_number, .. }, cell)| {
            let cell = printable(cell);
            if is_number { format!("{cell:>width$}") } else { format!("{cell:width$}") }
        });
        Ok(writeln!(io::stdout(), "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?)
    }
}

/// A cell that a spreadsheet will not run as a formula.
pub fn as_text(cell: &str) -> String {
    if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}

/// Text with a space for each character that a terminal would obey or XML refuse.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// A figure to about four digits, or nothing.
pub fn figure(value: Option<f64>) -> String {
    let decimals = |value: f64| (3.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    value.map_or_else(String::new, |value| format!("{value:.*}", decimals(value)))
}

/// A bar on standard error, if that is a terminal.
pub fn progress(steps: usize) -> indicatif::ProgressBar {
    let style = indicatif::ProgressStyle::with_template("{bar:30} {pos}/{len} {elapsed} {wide_msg}");
    let bar = indicatif::ProgressBar::new(steps as u64).with_style(style.expect("the template is well formed"));
    bar.with_finish(indicatif::ProgressFinish::AndClear)
}
