//! `static-gemm bench`.

mod chart;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use static_gemm::Library;

use crate::measure::{Entrant, Method, Session, Setup};
use crate::report::progress;
use crate::shapes::{self, Shape};
use rows::{Row, Table};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV of shapes, a log of rocBLAS, hipBLASLt or static-gemm, or a TunableOp file; may be repeated
    #[arg(long, value_name = "FILE", required_unless_present = "flags")]
    shapes: Vec<PathBuf>,
    /// Only the rows of these families
    #[arg(long, value_delimiter = ',')]
    family: Vec<String>,
    /// Give every f32 and c32 shape this precision, in place of its own: full, bf16x3 or tf32
    #[arg(long)]
    precision: Option<String>,
    /// Also time cuBLAS and cuBLASLt, rocBLAS, CLBlast, or OpenBLAS
    #[arg(long)]
    peer: bool,
    /// Time every kernel that accepts a shape, with each split of k that is worth trying
    #[arg(long)]
    all_kernels: bool,
    /// Time the host instead: the first call of a new process, a repeated call, and calls of new shapes
    #[arg(long, conflicts_with_all = ["all_kernels", "chart"])]
    latency: bool,
    /// Print CSV, with the summary on standard error
    #[arg(long)]
    csv: bool,
    /// Draw the results as SVG
    #[arg(long, value_name = "FILE", conflicts_with = "all_kernels")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// One GEMM in the flags of rocblas-bench or hipblaslt-bench, after every other option, such as
    /// `-f gemm -r f32_r --transposeA T -m 768 -n 77 -k 768`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, conflicts_with = "shapes", help_heading = "Arguments")]
    flags: Vec<String>,
}

impl Args {
    fn read_shapes(&self) -> Result<Vec<Shape>> {
        let (precision, mut flags) = (self.precision.as_deref(), self.flags.clone());
        let allowed = match precision.map(|text| (text, shapes::precision(text))) {
            // As the first of rocblas-bench's flags, it names the type.
            Some((text, Err(_))) if !flags.is_empty() && shapes::element_type(text).is_some() => {
                flags.push(format!("--precision={text}"));
                None
            }
            Some((text, Err(cure))) => bail!("--precision is `{text}`: {cure}"),
            parsed => parsed.and_then(|(_, allowed)| allowed.ok()),
        };
        let mut shapes = if flags.is_empty() { shapes::read(&self.shapes)? } else { vec![shapes::from_flags(&flags)?] };
        if let Some(missing) = self.family.iter().find(|&family| shapes.iter().all(|shape| shape.family != *family)) {
            bail!("no row has the family `{missing}`");
        }
        shapes.iter_mut().for_each(|shape| shape.allow(allowed));
        shapes.retain(|shape| self.family.is_empty() || self.family.contains(&shape.family));
        Ok(shapes)
    }

    fn measure(&self, session: &mut Session, shape: &Shape) -> Result<Vec<Row>> {
        let (problem, machine) = (shape.problem(), session.machine());
        let own_target = machine.kernel_target();
        let selected = Library::builtin().select(&machine.hardware(), &problem).ok();
        // With each entrant, what to call it if it fails before it can say.
        let mut ours = vec![(Entrant::Selected, selected.map(|choice| (choice.kernel, choice.split_k)))];
        if self.all_kernels {
            let others = machine.embedded_runs(&problem).into_iter().filter(|&run| Some(run) != ours[0].1);
            let forced = |run: (&'static static_gemm::Kernel, u32)| {
                (
                    Entrant::Forced {
                        target: run.0.target().code(),
                        config: *run.0.config(),
                        split_k: run.1,
                        folder: None,
                    },
                    Some(run),
                )
            };
            ours.extend(others.map(forced).collect::<Vec<_>>());
        }
        let mut entrants: Vec<_> = ours.iter().map(|(entrant, _)| entrant.clone()).collect();
        let peers = [Entrant::PeerDefault, if self.latency { Entrant::EmptyLaunch } else { Entrant::PeerBest }];
        let mut outcomes = if self.all_kernels {
            // A race would cut the peers' rounds short.
            let mut outcomes = session.measure(shape, &entrants, Method::Race(Duration::MAX), None)?;
            outcomes.extend(session.measure(shape, if self.peer { &peers } else { &[] }, Method::Compare, None)?);
            outcomes
        } else {
            entrants.extend(peers.into_iter().filter(|peer| self.peer || *peer == Entrant::EmptyLaunch));
            let outcomes = session.measure(
                shape,
                &entrants,
                if self.latency { Method::Latency } else { Method::Compare },
                None,
            )?;
            if self.latency {
                session.restart();
            }
            outcomes
        };
        let mut peers = outcomes.split_off(ours.len());
        let empty_us = peers.pop_if(|_| self.latency).and_then(|empty| empty.us.ok());
        let rows = ours.into_iter().zip(outcomes).map(|((entrant, run), mut ours)| {
            if let Some((kernel, split_k)) = run.filter(|_| ours.name.is_empty()) {
                (ours.name, ours.split_k) = (kernel.name().to_owned(), split_k);
            }
            if let Some((kernel, _)) = run.filter(|(kernel, _)| kernel.target() != own_target) {
                ours.name = format!("{}:{}", kernel.target(), ours.name);
            }
            Row { shape: shape.clone(), selected: entrant == Entrant::Selected, ours, peers: peers.clone(), empty_us }
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|a, b| a.us().unwrap_or(f64::INFINITY).total_cmp(&b.us().unwrap_or(f64::INFINITY)));
        Ok(rows)
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let shapes = args.read_shapes()?;
    if let Some(folder) =
        args.chart.as_ref().and_then(|chart| chart.parent()).filter(|folder| !folder.as_os_str().is_empty())
    {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {} for the chart", folder.display()))?;
    }
    let mut session = Session::open(&args.setup)?;
    eprintln!("Timing on {}", session.machine());
    let (mut table, bar, mut rows) = (Table::new(&args, &shapes)?, progress(shapes.len()), Vec::new());
    for shape in &shapes {
        bar.set_message(shape.to_string());
        for row in args.measure(&mut session, shape)? {
            bar.suspend(|| table.print(&row))?;
            rows.push(row);
        }
        bar.inc(1);
    }
    drop(bar);
    table.summarise(&rows)?;
    if let Some(path) = &args.chart {
        let svg = chart::draw(&rows, &session.machine().to_string());
        std::fs::write(path, svg).with_context(|| format!("cannot write the chart to {}", path.display()))?;
    }
    Ok(if rows.iter().all(|row| row.us().is_some()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
