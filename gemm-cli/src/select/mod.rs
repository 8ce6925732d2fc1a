//! `static-gemm select`: which solution logic chooses, and why.

mod account;
mod batch;
mod query;
mod tables;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use static_gemm_core::Target;
use static_gemm_logic::Filter;

use query::Given;
use tables::Tables;

#[derive(clap::Args)]
#[command(after_help = "What is not given is taken from the logic, where all its files agree.")]
pub struct Args {
    /// A logic file or a folder of them: ours, rocBLAS's or hipBLASLt's [default: the built-in logic]
    #[arg(long, value_name = "PATH")]
    logic: Option<PathBuf>,
    /// Read only the files whose path ends in a match, such as 'gfx942/Equality/*'
    #[arg(long, value_name = "GLOB", requires = "logic", alias = "logic-yaml-filter")]
    filter: Option<String>,
    /// Let one target's logic serve another, such as gfx1030=gfx1031
    #[arg(long, value_name = "FROM=TO", requires = "logic", value_parser = retarget)]
    retarget: Vec<(Target, Target)>,
    /// Answer each row of a CSV whose columns are named like the query's options. Options fill in what it lacks
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,
    /// Print a CSV, with one row for each query
    #[arg(long)]
    csv: bool,
    /// List every row that was passed over, however many there are
    #[arg(long, conflicts_with = "csv")]
    all: bool,
    #[command(flatten, next_help_heading = "Query")]
    query: Given,
}

pub fn retarget(text: &str) -> Result<(Target, Target)> {
    let (from, to) = text.split_once('=').ok_or_else(|| anyhow::anyhow!("write two targets, as in gfx1030=gfx1031"))?;
    Ok((from.trim().parse()?, to.trim().parse()?))
}

impl Args {
    /// The filter that reads only what these targets need.
    fn filter(&self, targets: Vec<Target>) -> Filter {
        Filter { targets, glob: self.filter.clone(), retarget: self.retarget.clone(), ..Filter::default() }
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let found = match &args.queries {
        Some(path) => batch::answer_all(&args, path, &mut out).map(|()| true),
        None => answer_one(&args, &mut out),
    };
    match found.and_then(|found| Ok(out.flush().map(|()| found)?)) {
        Ok(found) => Ok(if found { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
        // The reader has seen enough, as `head` does.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Ok(ExitCode::SUCCESS)
        }
        Err(error) => Err(error),
    }
}

fn answer_one(args: &Args, out: &mut dyn Write) -> Result<bool> {
    args.query.size()?;
    let filter = args.filter(args.query.target.into_iter().collect());
    let tables = Tables::load(args.logic.as_deref(), &filter, true)?;
    let query = args.query.complete(&tables)?;
    if args.csv {
        let size = args.query.size()?.map(|size| size.to_string());
        let answer = tables.answer(&query);
        batch::write_csv(&["m", "n", "k"].map(String::from), [(&size[..], &answer)], true, out)?;
        return Ok(answer.is_some());
    }
    Ok(account::write(&tables, &query, args.all, out)?)
}
