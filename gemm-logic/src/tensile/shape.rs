//! Finds the parts of a file, whether it is a list of slots or a map.

use static_gemm_core::Target;
use static_gemm_core::table::{Metric, Search};

use super::Dialect;
use super::fields::{Fields, LEAVE_OUT, unsupported};
use crate::error::Fault;
use crate::native;
use crate::yaml::Node;

pub struct Parts<'a> {
    pub dialect: Dialect,
    /// `None` for `fallback`.
    pub target: Option<Target>,
    pub compute_units: Option<u32>,
    pub apu: Option<bool>,
    pub problem_type: Node<'a>,
    pub solutions: Node<'a>,
    pub defaults: Option<Node<'a>>,
    pub search: Search,
    /// The size rows, or the regions of decision trees.
    pub table: Option<Node<'a>>,
    pub metric: Metric,
    pub alt: bool,
    pub alt_round: bool,
}

pub fn parts(root: Node) -> Result<Parts, Fault> {
    match root.items() {
        Some(slots) => of_list(root, slots.collect()),
        None => of_map(&Fields::new(root, "the file")?),
    }
}

fn of_list<'a>(root: Node<'a>, slots: Vec<Node<'a>>) -> Result<Parts<'a>, Fault> {
    let cut_short = |needed| {
        let found = format!("the file ends after {} of the {needed} entries that Tensile's logic has", slots.len());
        slots.last().unwrap_or(&root).fault(format!("{found}; it was cut short or is not logic, so restore it"))
    };
    let [_, _, architecture, _, problem_type, solutions, _, table, _, ..] = slots[..] else { return Err(cut_short(9)) };
    let slot = |at: usize| slots.get(at).copied().filter(|node| !node.is_null() && node.boolean() != Some(false));
    let says = |at, word| match slot(at) {
        Some(node) if node.text() != Some(word) => Err(node.expected(format!("`{word}` or null"))),
        node => Ok(node.is_some()),
    };
    let mut parts = match architecture.pairs() {
        Some(_) => {
            let fields = Fields::new(architecture, "the architecture")?;
            begin(fields.required("Architecture")?, Some(&fields), problem_type, solutions)?
        }
        None => begin(architecture, None, problem_type, solutions)?,
    };
    (parts.table, parts.metric) = (Some(table), metric(slot(10))?);
    if let Some(kind) = slot(11).filter(|node| !node.text().is_some_and(|text| text.starts_with("Fp16"))) {
        (parts.dialect, parts.search, parts.defaults) = (Dialect::Lite, search(kind, LITE)?, slot(12));
    } else if is_lite(problem_type) {
        return Err(cut_short(12));
    } else {
        parts.search = slot(12).map_or(Ok(Search::Euclidean), |kind| search(kind, CLASSIC))?;
        (parts.alt, parts.alt_round) = (says(11, "Fp16AltImpl")?, says(13, "Fp16AltImplRound")?);
    }
    Ok(parts)
}

fn of_map<'a>(file: &Fields<'a>) -> Result<Parts<'a>, Fault> {
    let (architecture, problem_type) = (file.required("ArchitectureName")?, file.required("ProblemType")?);
    let mut parts = begin(architecture, Some(file), problem_type, file.required("Solutions")?)?;
    let kind = file.required("LibraryType")?;
    parts.metric = metric(file.get("PerfMetric"))?;
    if kind.text() == Some("DecisionTree") {
        (parts.search, parts.table) = (Search::DecisionTree, Some(file.required("Library")?));
    } else if kind.text() == Some("Matching") {
        let library = Fields::new(file.required("Library")?, "`Library`")?;
        let (dialect, kinds) = if is_lite(problem_type) { (Dialect::Lite, LITE) } else { (Dialect::Classic, CLASSIC) };
        (parts.dialect, parts.search) = (dialect, search(library.required("distance")?, kinds)?);
        parts.table = Some(library.raw("table").map_or_else(|| file.required("ExactLogic"), Ok)?);
    } else {
        (parts.dialect, parts.search) = (Dialect::Lite, search(kind, LITE)?);
        parts.table = (parts.search != Search::FreeSize).then(|| file.required("ExactLogic")).transpose()?;
    }
    parts.defaults = file.get("DefaultSolution");
    if parts.dialect == Dialect::Classic {
        (parts.alt, parts.alt_round) = (file.flag("Fp16AltImpl", false)?, file.flag("Fp16AltImplRound", false)?);
    }
    Ok(parts)
}

/// The parts that every file has, with the rest as in the shortest classic one.
fn begin<'a>(
    architecture: Node,
    device: Option<&Fields>,
    problem_type: Node<'a>,
    solutions: Node<'a>,
) -> Result<Parts<'a>, Fault> {
    let target = match native::target(architecture) {
        Ok(target @ Target::Gfx(_)) => Some(target),
        _ if architecture.text() == Some("fallback") => None,
        _ => return Err(architecture.expected("an AMD target such as gfx90a or gfx1031, or `fallback`")),
    };
    let (mut compute_units, mut apu) = (None, None);
    if let Some(device) = device {
        compute_units = device.integer("CUCount", 1..=u32::MAX.into())?.map(|count| count as u32);
        apu = device.get("IsAPU").map(|_| device.flag("IsAPU", false)).transpose()?;
    }
    Ok(Parts {
        dialect: Dialect::Classic,
        target,
        compute_units,
        apu,
        problem_type,
        solutions,
        defaults: None,
        search: Search::Euclidean,
        table: None,
        metric: Metric::DeviceEfficiency,
        alt: false,
        alt_round: false,
    })
}

/// Only hipBLASLt's problem types speak of an epilogue.
fn is_lite(problem_type: Node) -> bool {
    problem_type.get("UseBias").is_some() || problem_type.get("ActivationType").is_some()
}

const CLASSIC: &[Search] = &[Search::Euclidean, Search::Equality];
const LITE: &[Search] = &[Search::Equality, Search::GridBased, Search::FreeSize];

fn search(node: Node, kinds: &[Search]) -> Result<Search, Fault> {
    kinds.iter().copied().find(|kind| node.text() == Some(kind.name())).ok_or_else(|| {
        let names: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
        unsupported(node, format!("the table kind {node}"), &format!("use {}, or {LEAVE_OUT}", names.join(" or ")))
    })
}

fn metric(node: Option<Node>) -> Result<Metric, Fault> {
    let Some(node) = node else { return Ok(Metric::DeviceEfficiency) };
    let metric = node.text().and_then(|name| name.parse().ok()).filter(|&metric| metric != Metric::Auto);
    let cure = format!("use DeviceEfficiency, CUEfficiency or ExperimentalDTree, or {LEAVE_OUT}");
    metric.ok_or_else(|| unsupported(node, format!("the metric {node}"), &cure))
}
