//! Reads and checks one file in our own format.

use std::collections::HashMap;

use serde::de::Error as _;
use static_gemm_core::table::Source;
use static_gemm_core::{KernelConfig, Problem, Target};

use super::{Document, KernelEntry, SizeEntry};
use crate::Filter;
use crate::error::{Fault, Faults, did_you_mean};
use crate::yaml::Node;

const KEYS: &[&str] =
    &["version", "target", "source", "device", "compute_units", "measured_on", "machine", "kernels", "sizes"];

/// The most targets in one file. Each gets tables of its own.
const MAX_TARGETS: usize = 64;

/// A document, and the line of each of its kernels and sizes.
pub struct Located {
    pub document: Document,
    pub kernel_lines: Vec<u32>,
    pub size_lines: Vec<u32>,
}

/// Checks `version` first, since a newer file's other errors would mislead.
pub fn version(root: Node, newest: u32) -> Result<(), Fault> {
    root.pairs().ok_or_else(|| root.expected(format!("a map that starts with `version: {newest}`")))?;
    let node =
        root.get("version").ok_or_else(|| root.fault(format!("`version` is missing; add `version: {newest}`")))?;
    match node.integer() {
        Some(version) if version > newest.into() => Err(node.fault(format!(
            "the file has format version {version}, and this release reads up to {newest}; upgrade static-gemm"
        ))),
        Some(1..) => Ok(()),
        _ => Err(node.expected(format!("`version: {newest}`"))),
    }
}

pub fn target(node: Node) -> Result<Target, Fault> {
    let name = node.text().unwrap_or_default();
    Target::parse(name).map_err(|malformed| node.fault(format!("{malformed}, found {node}")))
}

fn targets(node: Node, faults: &mut Faults) -> Vec<Target> {
    let nodes = node.items().map_or_else(|| vec![node], Iterator::collect);
    if !(1..=MAX_TARGETS).contains(&nodes.len()) {
        faults.0.push(node.expected(format!("a target or a list of 1 to {MAX_TARGETS}")));
        return Vec::new();
    }
    let mut targets = Vec::new();
    for node in nodes {
        match faults.keep(target(node)) {
            Some(target) if targets.contains(&target) => faults.add(node.line(), format!("{target} is listed twice")),
            target => targets.extend(target),
        }
    }
    targets
}

pub fn read(root: Node, filter: &Filter, faults: &mut Faults) -> Option<Located> {
    faults.keep(version(root, Document::VERSION))?;
    let mut document = Document { targets: Vec::new(), ..Document::new(Target::Cpu, Source::Modelled) };
    for (key, line, value) in root.named("a map", faults) {
        match key {
            "target" => document.targets = filter.serves(&targets(value, faults)),
            "source" => document.source = faults.keep(value.read()).unwrap_or(Source::Modelled),
            "device" => document.device = faults.keep(value.read()).flatten(),
            "compute_units" => document.compute_units = faults.keep(value.read()).flatten(),
            "measured_on" => document.measured_on = faults.keep(value.read()).flatten(),
            "machine" => document.machine = faults.keep(value.read()).flatten(),
            "version" | "kernels" | "sizes" => {}
            _ => faults.add(line, Fault::unknown_field(key, KEYS)),
        }
        if key == "device" && value.text() == Some("") || key == "compute_units" && value.integer() == Some(0) {
            faults.add(line, format!("no device would match this `{key}`; correct it or remove it"));
        }
    }
    for key in ["target", "source", "kernels"] {
        if root.get(key).is_none() {
            faults.add(root.line(), Fault::missing_field(key));
        }
    }
    let mut located = Located { document, kernel_lines: Vec::new(), size_lines: Vec::new() };
    let configs = root.get("kernels").map(|node| kernels(node, &mut located, faults)).unwrap_or_default();
    if let Some(node) = root.get("sizes").filter(|node| !node.is_null()) {
        sizes(node, &configs, &mut located, faults);
    }
    Some(located)
}

/// Each name, with its config unless that had a fault.
type Configs<'a> = HashMap<&'a str, Option<KernelConfig>>;

fn kernels<'a>(node: Node<'a>, located: &mut Located, faults: &mut Faults) -> Configs<'a> {
    let mut configs = Configs::new();
    for (name, line, value) in node.named("a map from names to kernels", faults) {
        let faults_before = faults.0.len();
        let config = faults.keep(value.without("rates").read::<KernelConfig>());
        let rates = value.get("rates").and_then(|rates| faults.keep(rates.read())).unwrap_or_default();
        if let Some(config) = config {
            for &target in &located.document.targets {
                if let Err(rule) = config.validate(target) {
                    faults.add(line, format!("kernel `{}` cannot run on {target}: {rule}", name.escape_debug()));
                }
            }
            located.document.kernels.push(KernelEntry { name: name.to_owned(), config, rates });
            located.kernel_lines.push(line);
        }
        configs.insert(name, config.filter(|_| faults.0.len() == faults_before));
    }
    configs
}

fn sizes(node: Node, configs: &Configs, located: &mut Located, faults: &mut Faults) {
    let mut seen = HashMap::new();
    for item in faults.keep(node.items().ok_or_else(|| node.expected("a list of sizes"))).into_iter().flatten() {
        let (Some(size), line) = (faults.keep(item.read::<SizeEntry>()), item.line()) else { continue };
        let name = size.kernel.escape_debug();
        let Some(&config) = configs.get(size.kernel.as_str()) else {
            let mut names: Vec<_> = if faults.is_full() { Vec::new() } else { configs.keys().collect() };
            names.sort();
            let hint = did_you_mean(&size.kernel, names);
            let hint = if hint.is_empty() { "; add it under `kernels`" } else { &hint };
            faults.add(line, format!("this file has no kernel `{name}`{hint}"));
            continue;
        };
        let Some(config) = config else { continue };
        // The caller's operands may be laid out better than tight ones, so only what no caller can change is a fault.
        let best_case = Problem {
            aligned_a: true,
            aligned_b: true,
            aligned_d: true,
            workspace: u64::MAX,
            ..size.problem(config.input)
        };
        if size.size.contains(&0) || size.batch == 0 {
            faults.add(line, "m, n, k and batch must be at least 1");
        } else if !size.precision.allows(config.precision()) {
            let (needed, allowed) = (config.precision(), size.precision);
            let cure = format!("give the size `precision: {needed}`, or name another kernel");
            faults.add(line, format!("kernel `{name}` is less exact than the precision {allowed}; {cure}"));
        } else if let Err(refusal) = config.accepts(&best_case, size.split_k) {
            faults.add(line, format!("kernel `{name}` cannot compute this size: {refusal}; name another kernel"));
        }
        if let Some(first) = seen.insert((config.input, size.op, size.size, size.batch, size.precision), line) {
            faults.add(line, format!("this size is already on line {first}; remove one of the two"));
        }
        located.document.sizes.push(size);
        located.size_lines.push(line);
    }
}
