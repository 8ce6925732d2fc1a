//! What `bench` prints.

use std::io::{self, Write};

use anyhow::Result;

use super::Args;
use crate::measure::{Failure, Outcome, geometric_mean};
use crate::report::{Column, Report, figure, printable};
use crate::shapes::Shape;

/// One of our kernels on one shape.
pub struct Row {
    pub shape: Shape,
    /// Whether it is the selector's choice.
    pub selected: bool,
    pub ours: Outcome,
    /// The vendor's default and the best of its other ways, as far as they were asked for.
    pub peers: Vec<Outcome>,
    pub empty_us: Option<f64>,
}

fn us(outcome: Option<&Outcome>) -> Option<f64> {
    outcome?.us.as_ref().ok().copied()
}

impl Row {
    pub fn us(&self) -> Option<f64> {
        us(Some(&self.ours))
    }

    pub fn tflops(&self) -> Option<f64> {
        Some(self.shape.operations() / self.us()? / 1e6)
    }

    /// The faster of the peers.
    pub fn peer(&self) -> Option<&Outcome> {
        let timed = self.peers.iter().filter_map(|peer| Some((peer, us(Some(peer))?)));
        timed.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(peer, _)| peer)
    }

    pub fn ratio(&self) -> Option<f64> {
        Some(us(self.peer())? / self.us()?)
    }

    /// Why we have no time, why a peer failed, and why there is no peer at all.
    fn note(&self) -> String {
        let peers = self.peers.iter().enumerate().filter_map(|(at, peer)| match peer.us.as_ref().err()? {
            Failure::Absent(why) => (self.peer().is_none() && (at == 0 || !peer.name.is_empty())).then(|| why.clone()),
            failure => Some(format!("{}: {failure}", if peer.name.is_empty() { "the peer" } else { &peer.name })),
        });
        self.ours.us.as_ref().err().map(Failure::to_string).into_iter().chain(peers).collect::<Vec<_>>().join("; ")
    }
}

/// The rows of each family, in the order in which the families first appear.
pub fn by_family<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Vec<(&'a str, Vec<&'a Row>)> {
    let (mut families, mut places) = (Vec::<(&str, Vec<_>)>::new(), std::collections::HashMap::new());
    for row in rows {
        let at = *places.entry(&row.shape.family).or_insert(families.len());
        if at == families.len() {
            families.push((&row.shape.family, Vec::new()));
        }
        families[at].1.push(row);
    }
    families
}

type Cell = fn(&Row) -> String;

pub struct Table {
    report: Report,
    cells: Vec<Cell>,
    csv: bool,
    latency: bool,
    all_kernels: bool,
}

impl Table {
    pub fn new(args: &Args, shapes: &[Shape]) -> Result<Self> {
        let widest =
            |text: fn(&Shape) -> String| shapes.iter().map(|shape| text(shape).chars().count()).max().unwrap_or(0);
        let (text, number, csv, timed) = (Column::text, Column::number, args.csv, !args.latency);
        let family_width = widest(|shape| shape.family.clone()).min(40);
        let columns: [(bool, Column, Cell); _] = [
            (csv || family_width > 0, text("family", family_width), |row| row.shape.family.clone()),
            (!csv, text("shape", widest(Shape::to_string)), |row| row.shape.to_string()),
            (csv, text("type", 0), |row| row.shape.input.to_string()),
            (csv, text("op", 0), |row| format!("{}{}", row.shape.op[0], row.shape.op[1])),
            (csv, number("m", 0), |row| row.shape.size[0].to_string()),
            (csv, number("n", 0), |row| row.shape.size[1].to_string()),
            (csv, number("k", 0), |row| row.shape.size[2].to_string()),
            (csv, number("batch", 0), |row| row.shape.batch.to_string()),
            (csv, text("output", 0), |row| row.shape.output.to_string()),
            (csv, number("beta", 0), |row| row.shape.beta[0].to_string()),
            (csv, number("bias", 0), |row| u8::from(row.shape.bias).to_string()),
            (csv, text("activation", 0), |row| row.shape.activation.to_string()),
            (csv, text("precision", 0), |row| row.shape.precision.to_string()),
            (true, text("ok", 5), |row| row.us().is_some().to_string()),
            (timed, number("us", 7), |row| figure(row.us())),
            (timed, number("tflops", 8), |row| figure(row.tflops())),
            (!timed, number("first_ms", 0), |row| figure(row.ours.first_ms)),
            (!timed, number("host_us", 0), |row| figure(row.us())),
            (!timed, number("unseen_us", 0), |row| figure(row.ours.unseen_us)),
            (!timed, number("empty_us", 0), |row| figure(row.empty_us)),
            (args.peer, text("peer", 13), |row| row.peer().map(|peer| peer.name.clone()).unwrap_or_default()),
            (args.peer && timed, number("peer_us", 0), |row| figure(us(row.peer()))),
            (args.peer && timed, number("ratio", 6), |row| figure(row.ratio())),
            (args.peer && timed, number("default_us", 0), |row| figure(us(row.peers.first()))),
            (args.peer && timed, number("other_us", 0), |row| figure(us(row.peers.get(1)))),
            (args.peer && !timed, number("peer_first_ms", 0), |row| figure(row.peer().and_then(|peer| peer.first_ms))),
            (args.peer && !timed, number("peer_host_us", 0), |row| figure(us(row.peer()))),
            (args.peer && !timed, number("peer_unseen_us", 0), |row| {
                figure(row.peer().and_then(|peer| peer.unseen_us))
            }),
            (args.all_kernels, text("selected", 0), |row| row.selected.to_string()),
            (true, number("split_k", 0), |row| row.ours.split_k.to_string()),
            (true, number("workspace", 0), |row| row.ours.workspace.to_string()),
            (true, text("kernel", 0), |row| row.ours.name.clone()),
            (true, text("note", 0), Row::note),
        ];
        let (columns, cells) =
            columns.into_iter().filter_map(|(shown, column, cell)| shown.then_some((column, cell))).unzip();
        Ok(Self {
            report: Report::new(columns, csv)?,
            cells,
            csv,
            latency: args.latency,
            all_kernels: args.all_kernels,
        })
    }

    pub fn print(&mut self, row: &Row) -> Result<()> {
        self.report.row(&self.cells.iter().map(|cell| cell(row)).collect::<Vec<_>>())
    }

    pub fn summarise(&self, rows: &[Row]) -> Result<()> {
        let mut out: Box<dyn Write> = if self.csv { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        if !self.latency {
            means(&mut out, "the selected kernels", rows.iter().filter(|row| row.selected).collect())?;
        }
        if self.all_kernels {
            means(
                &mut out,
                "the fastest kernels",
                rows.chunk_by(|a, b| a.shape == b.shape).map(|rows| &rows[0]).collect(),
            )?;
        }
        let peak = rows.iter().filter(|row| row.selected).map(|row| row.ours.workspace).max().unwrap_or(0);
        if peak > 0 {
            writeln!(out, "Workspace peak: {:.1} MiB", peak as f64 / f64::from(1 << 20))?;
        }
        match rows.iter().filter(|row| row.us().is_none()).count() {
            0 => Ok(()),
            failed => Ok(writeln!(out, "FAILED: {failed} of {} rows", rows.len())?),
        }
    }
}

fn means(out: &mut dyn Write, title: &str, rows: Vec<&Row>) -> Result<()> {
    let mut families = by_family(rows.iter().copied());
    if families.len() > 1 || families.iter().any(|(name, _)| name.is_empty()) {
        families.retain(|(name, _)| !name.is_empty());
        families.push(("all", rows));
    }
    writeln!(out, "\nGeometric means of {title}:")?;
    for (family, rows) in families {
        let ratios = || rows.iter().filter_map(|row| row.ratio());
        write!(
            out,
            "  {:12} {:>8} TFLOP/s",
            printable(family),
            figure(geometric_mean(rows.iter().filter_map(|row| row.tflops())))
        )?;
        if let Some(mean) = geometric_mean(ratios()) {
            let lowest = ratios().fold(f64::INFINITY, f64::min);
            write!(
                out,
                "  {mean:6.3}x the peer over {} of {} rows, lowest {lowest:.3}x",
                ratios().count(),
                rows.len()
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}
