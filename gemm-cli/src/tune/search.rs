//! New kernels: the neighbours of those that win, in the order that the cost model gives them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::mpsc;
use std::time::Instant;

use anyhow::{Context, Result};
use static_gemm::{KernelConfig, Target};
use static_gemm_codegen::Toolchain;
use static_gemm_logic::KernelEntry;

use super::Tuner;
use super::catalog::inherited_rates;
use super::journal::Role;
use super::logic::Output;
use crate::build::Folder;

/// A kernel that the model makes slower than its parent by more than this on every shape is not tried.
const LEAST_PROMISE: f64 = 0.7;

pub fn check_tools(target: Target) -> Result<()> {
    if target != Target::Cpu {
        Toolchain::from_env().describe(target).context("--search needs a compiler")?;
    }
    Ok(())
}

/// The configs that differ from this one in one parameter.
fn neighbours(config: &KernelConfig) -> Vec<KernelConfig> {
    let mut found = Vec::new();
    for [times, over] in [[2, 1], [1, 2], [3, 2], [3, 4]] {
        fn scaled<T: Copy + Into<u32> + TryFrom<u32>>(value: &mut T, times: u32, over: u32) {
            let product = (*value).into() * times;
            *value = T::try_from(product / over).ok().filter(|_| product.is_multiple_of(over)).unwrap_or(*value);
        }
        for parameter in 0..9 {
            let mut next = *config;
            match parameter {
                0..3 => scaled(&mut next.tile[parameter], times, over),
                3..5 => scaled(&mut next.waves[parameter - 3], times, over),
                5..7 => scaled(&mut next.cluster[parameter - 5], times, over),
                7 => scaled(&mut next.widths, times, over),
                _ => scaled(&mut next.lanes, times, over),
            }
            // A narrower tile has room for fewer widths, and a larger one often fits only with fewer stages.
            next.widths = next.widths.min(u32::from(next.tile[1]).div_ceil(next.width_step()).min(255) as u8);
            found.extend([next, KernelConfig { stages: next.stages.div_ceil(2), ..next }]);
        }
    }
    found.extend(
        [config.stages.saturating_add(1), config.stages.max(2) - 1].map(|stages| KernelConfig { stages, ..*config }),
    );
    // Two warpgroups either share a tile or take tiles in turn.
    found.push(KernelConfig { waves: [config.turns, config.waves[1]], turns: config.waves[0], ..*config });
    found
}

/// Untried configs with their parents, the most promising first.
fn proposals(tuner: &Tuner<'_>) -> Vec<(KernelConfig, KernelConfig)> {
    let (catalog, target) = (&*tuner.catalog, tuner.session.machine().kernel_target());
    let mut promise = BTreeMap::new();
    for (shape, _) in tuner.work.iter().filter(|(_, role)| *role == Role::Tuned) {
        let fastest = tuner.journal.entry(shape).and_then(|entry| entry.fastest());
        let Some(parent) = fastest.and_then(|(symbol, ..)| catalog.kernels.iter().find(|known| known.symbol == symbol))
        else {
            continue;
        };
        let (parent, problem) = (&parent.entry, shape.problem());
        let predict = |entry: &KernelEntry| catalog.runs(entry, &problem).min().map(|(ns, _)| ns.max(1) as f64);
        let is_new = |config: &KernelConfig| catalog.position(config).is_none() && config.validate(target).is_ok();
        for config in neighbours(&parent.config).into_iter().filter(is_new) {
            let child = KernelEntry { name: String::new(), config, rates: inherited_rates(parent, &config) };
            if let Some((old, new)) = predict(parent).zip(predict(&child)) {
                let best = promise.entry(config).or_insert((0.0, parent.config));
                if old / new > best.0 {
                    *best = (old / new, parent.config);
                }
            }
        }
    }
    let mut proposals: Vec<_> = promise.into_iter().filter(|(_, (gain, _))| *gain >= LEAST_PROMISE).collect();
    proposals.sort_by(|(_, a), (_, b)| b.0.total_cmp(&a.0));
    proposals.into_iter().map(|(config, (_, parent))| (config, parent)).collect()
}

/// Goes on until the winners have no untried neighbours, or the time is up, or the most kernels have been tried.
pub fn run(tuner: &mut Tuner<'_>, output: &Output, most: usize) -> Result<()> {
    let (target, batch_size, mut tried) =
        (tuner.session.machine().kernel_target(), rayon::current_num_threads().min(8), 0);
    let ending = loop {
        let batch: Vec<_> = proposals(tuner).into_iter().take(batch_size.min(most - tried)).collect();
        if batch.is_empty() {
            break if tried == most { "as many as it was allowed" } else { "and no other is promising" };
        }
        let configs = batch.iter().map(|(config, _)| *config);
        if Instant::now() >= tuner.deadline || !compile(configs, target, &output.candidates(), tuner.deadline) {
            break "and more time would try more";
        }
        for (config, parent) in batch {
            tuner.journal.add_searched(config, parent)?;
            tuner.catalog.add_searched(config, &parent)?;
            tried += 1;
        }
        tuner.time_all()?;
    };
    eprintln!("The search tried {tried} new kernels, {ending}.");
    Ok(())
}

/// Whether it finished in time. A kernel that does not compile is recorded like the others, and has no code to time.
fn compile(configs: impl Iterator<Item = KernelConfig>, target: Target, folder: &Path, deadline: Instant) -> bool {
    if target == Target::Cpu {
        return true;
    }
    let with_helpers = configs.flat_map(|config| config.helpers().chain([config]));
    let configs = Vec::from_iter(with_helpers.filter(|config| !is_embedded(config, target)).collect::<BTreeSet<_>>());
    let (folder, (sender, finished)) = (folder.to_owned(), mpsc::channel());
    std::thread::spawn(move || {
        sender.send(Folder::open(&folder, target).and_then(|folder| folder.build(&configs, false)))
    });
    let built = finished.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    if let Ok(Err(error)) = &built {
        eprintln!("warning: {error:#}");
    }
    built.is_ok()
}
fn is_embedded(config: &KernelConfig, target: Target) -> bool {
    crate::measure::own_kernels(target).any(|kernel| kernel.config() == config || kernel.helper(config).is_some())
}
