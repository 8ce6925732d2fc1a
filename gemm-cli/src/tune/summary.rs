//! What tuning gained, by the selector itself reading the file that was written.

use std::io::{self, Write};

use anyhow::Result;
use static_gemm::{Hardware, Library};
use static_gemm_logic::{Filter, Sources};

use super::journal::{Entry, Journal, Role};
use super::logic::Written;
use crate::measure::geometric_mean;
use crate::report::{Column, Report, figure};
use crate::shapes::Shape;

/// A selector's choice for a shape.
struct Chosen {
    name: String,
    split_k: u32,
    us: Option<f64>,
}

/// Prints each of the `wanted` shapes, or all that were tuned, and says whether each has a verified kernel.
pub fn print(written: &Written, journal: &Journal, wanted: Option<&Vec<&Shape>>, csv: bool) -> Result<bool> {
    let (machine, hardware) = (journal.machine(), journal.machine().hardware());
    let compiled = Sources::read(&written.path, &Filter::default())?.compile(None)?;
    let logic = compiled.logic();
    let choices = |shape: &Shape| {
        let problem = shape.problem();
        let before = Library::builtin()
            .select(&hardware, &problem)
            .ok()
            .filter(|choice| choice.kernel.target() == machine.kernel_target())
            .map(|choice| (choice.kernel.name(), *choice.kernel.config(), choice.split_k));
        let after = logic
            .select(&Hardware { target: machine.kernel_target(), ..hardware }, &problem)
            .and_then(|found| logic.solution(found.id).kernel.map(|(name, config)| (name, config, found.split_k)));
        [before, after].map(|choice| {
            let (name, config, split_k) = choice?;
            Some(Chosen {
                name: name.into(),
                split_k,
                us: journal.entry(shape).and_then(|entry| entry.us(&config.to_string(), split_k)),
            })
        })
    };
    let with_role = |role| journal.entries().filter(move |entry| entry.role == role);
    let shapes = wanted.cloned().unwrap_or_else(|| with_role(Role::Tuned).map(|entry| &entry.shape).collect());

    let (mut gains, mut untuned) = (Vec::new(), 0);
    if !shapes.is_empty() {
        let width = shapes.iter().map(|shape| shape.to_string().len()).max().unwrap_or(0);
        let numbers = ["before_us", "after_us", "speedup", "split_k"].map(|name| Column::number(name, 0));
        let columns = [Column::text("shape", width)]
            .into_iter()
            .chain(numbers)
            .chain([Column::text("kernel", 30), Column::text("before", 0)]);
        let mut report = Report::new(columns.collect(), csv)?;
        for shape in &shapes {
            let both = choices(shape);
            let [before_us, after_us] = both.each_ref().map(|chosen| chosen.as_ref()?.us);
            let [before, after] =
                both.each_ref().map(|chosen| chosen.as_ref().map(|chosen| chosen.name.clone()).unwrap_or_default());
            let gain = before_us.zip(after_us).map(|(before, after)| before / after);
            gains.extend(gain);
            untuned += usize::from(after_us.is_none());
            let split_k = both[1].as_ref().map(|chosen| chosen.split_k.to_string()).unwrap_or_default();
            report.row(&[
                shape.to_string(),
                figure(before_us),
                figure(after_us),
                figure(gain),
                split_k,
                after,
                before,
            ])?;
        }
    }

    let mut out: Box<dyn Write> = if csv { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
    if let Some(mean) = geometric_mean(gains.iter().copied()) {
        writeln!(out, "\nGeometric mean of the speedups: {mean:.3}x over {} shapes", gains.len())?;
    }
    if untuned > 0 {
        writeln!(out, "NOT TUNED: {untuned} of {} shapes have no verified time", shapes.len())?;
    }
    let [before, after] = written.errors.map(|factor| (factor - 1.0) * 100.0);
    writeln!(out, "The cost model's typical error went from {before:.1}% to {after:.1}%")?;
    for (role, title) in [(Role::Fitted, "random shapes that it was fitted to"), (Role::HeldOut, "held-out shapes")] {
        let judged: Vec<_> = with_role(role).map(|entry| (entry, choices(&entry.shape))).collect();
        if !judged.is_empty() {
            writeln!(
                out,
                "\nThe selector's choice, in percent of the fastest kernel's speed, on {} {title}:",
                judged.len()
            )?;
            efficiency(&mut out, "built in", judged.iter().map(|(entry, [before, _])| (*entry, before.as_ref())), 0)?;
            efficiency(&mut out, "tuned", judged.iter().map(|(entry, [_, after])| (*entry, after.as_ref())), 8)?;
        }
    }
    let kernels = written.kernels.as_ref().map(|folder| format!(", with new kernels in {}", folder.display()));
    writeln!(out, "Wrote {}{}", written.path.display(), kernels.unwrap_or_default())?;
    Ok(untuned == 0)
}

fn efficiency<'a>(
    out: &mut dyn Write,
    title: &str,
    choices: impl ExactSizeIterator<Item = (&'a Entry, Option<&'a Chosen>)>,
    worst_shown: usize,
) -> Result<()> {
    let count = choices.len();
    let judge = |(entry, chosen): (&'a Entry, Option<&'a Chosen>)| {
        Some((100.0 * entry.fastest()?.2 / chosen?.us?, entry, chosen?))
    };
    let mut judged: Vec<_> = choices.filter_map(judge).collect();
    judged.sort_by(|a, b| a.0.total_cmp(&b.0));
    write!(out, "  {title:8}")?;
    if let Some(mean) = geometric_mean(judged.iter().map(|judged| judged.0)) {
        let poor = judged.iter().filter(|judged| judged.0 < 75.0).count();
        write!(out, "  geometric mean {mean:.1}, lowest {:.1}, {poor} below 75", judged[0].0)?;
    }
    if judged.len() < count {
        write!(out, "  ({} choices were not timed: the same command times them)", count - judged.len())?;
    }
    writeln!(out)?;
    for (percent, entry, Chosen { name, split_k, .. }) in
        judged.into_iter().take(worst_shown).filter(|judged| judged.0 < 90.0)
    {
        let (best, best_split, us) = entry.fastest().expect("it was judged against that");
        writeln!(
            out,
            "    {percent:.1}  {}: {name}/{split_k}, where {best}/{best_split} takes {} us",
            entry.shape,
            figure(Some(us))
        )?;
    }
    Ok(())
}
