//! The explanation of one selection, for people.

use std::io::{self, Write};

use static_gemm_core::table::{Logic, PassedOver, Search, Step, TableTried};

use super::query::Query;
use super::tables::{Named, Tables};

/// The most refusals listed for one table, unless all are asked for.
const LISTED: usize = 40;

/// Returns whether there was a solution.
pub fn write(tables: &Tables, query: &Query, all: bool, out: &mut dyn Write) -> io::Result<bool> {
    writeln!(out, "query     {query}")?;
    let mut any_table = false;
    for logic in tables.logic(query.target) {
        match write_one(tables, &logic, query, all, out)? {
            Some(true) => return Ok(true),
            tried => any_table |= tried.is_some(),
        }
    }
    let cause = if any_table { "no table has one" } else { "no table is for this device and problem type" };
    writeln!(out, "solution  none: {cause}").map(|()| false)
}

/// Returns whether there was a solution, unless no table was tried.
fn write_one(
    tables: &Tables,
    logic: &Logic,
    query: &Query,
    all: bool,
    out: &mut dyn Write,
) -> io::Result<Option<bool>> {
    let mut tried = Vec::<(TableTried, Vec<PassedOver>, Vec<_>)>::new();
    let found =
        logic.explain(&query.hardware(), &query.problem, &query.options, &mut |step| match (step, tried.last_mut()) {
            (Step::Table(table), _) => tried.push((table, Vec::new(), Vec::new())),
            (Step::PassedOver(passed), Some((_, all, _))) => all.push(passed),
            (Step::Estimated(id, estimate), Some((.., all))) => all.push((id, estimate)),
            _ => {}
        });
    for (table, passed, estimates) in &mut tried {
        writeln!(out, "table     {}", describe(tables, table))?;
        if table.search == Search::Euclidean {
            passed.sort_by(|a, b| a.row.map_or(0.0, |row| row.1).total_cmp(&b.row.map_or(0.0, |row| row.1)));
        }
        for PassedOver { id, row, refusal } in passed.iter().take(if all { usize::MAX } else { LISTED }) {
            let row =
                row.map_or(String::new(), |([m, n, k], distance)| format!("{m}x{n}x{k} at distance {distance:.1}, "));
            writeln!(out, "  passed over {row}{}: {refusal}", brief(&tables.named(logic, *id), table))?;
        }
        if !all && passed.len() > LISTED {
            writeln!(out, "  passed over {} more rows, which --all lists", passed.len() - LISTED)?;
        }
        estimates.sort_by_key(|(_, estimate)| estimate.ns);
        for (id, estimate) in estimates {
            let name = brief(&tables.named(logic, *id), table);
            writeln!(out, "  predicted {:10.1} us for {name}{}", estimate.ns as f64 / 1e3, parts(estimate.split_k))?;
        }
        if table.answer.is_none() {
            let unlisted = table.search == Search::Equality && passed.is_empty();
            writeln!(out, "  {}", if unlisted { "this size is not listed" } else { "no answer" })?;
        }
    }
    let Some(found) = found else { return Ok(tried.first().map(|_| false)) };
    let Named { file, position, name, tile: [m, n, k] } = tables.named(logic, found.id);
    writeln!(out, "solution  {position} of {file}")?;
    let name = if name.is_empty() { "unnamed" } else { &name };
    writeln!(out, "kernel    {}, tile {m}x{n}x{k}{}", name.escape_debug(), parts(found.split_k))?;
    let distance = tried.last().and_then(|(table, ..)| table.distance);
    writeln!(
        out,
        "reason    {}{}",
        found.reason,
        distance.map_or(String::new(), |far| format!(", at distance {far:.1}"))
    )?;
    Ok(Some(true))
}

fn parts(split_k: u32) -> String {
    if split_k > 1 { format!(", with k in {split_k} parts") } else { String::new() }
}

fn brief(solution: &Named, table: &TableTried) -> String {
    match table.search {
        Search::Model => solution.name.escape_debug().to_string(),
        _ if table.files > 1 => {
            format!(
                "solution {} of {}",
                solution.position,
                solution.file.rsplit(['/', '\\']).next().unwrap_or_default()
            )
        }
        _ => format!("solution {}", solution.position),
    }
}

fn describe(tables: &Tables, table: &TableTried) -> String {
    let notes = [
        Some(table.search.to_string()),
        (table.rows > 0).then(|| format!("{} sizes", table.rows)),
        table.fallback.then(|| "fallback for any GPU".to_owned()),
        table.device.map(|name| format!("for {}", name.escape_debug())),
        table.compute_units.map(|count| format!("for {count} compute units")),
        table.apu.map(|apu| if apu { "for APUs" } else { "not for APUs" }.to_owned()),
        Some(format!("from {}", tables.path(table.file))),
        (table.files > 1).then(|| format!("and {} more", table.files - 1)),
    ];
    notes.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
