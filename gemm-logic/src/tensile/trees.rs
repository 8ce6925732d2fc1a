//! The entries of a DecisionTree table.

use static_gemm_core::table::Comparison;
use static_gemm_core::table::layout::{Feature, Fork, Formula, Test};

use super::conditions::{SIZES, test};
use super::fields::{Fields, LEAVE_OUT, list, unsupported};
use super::position;
use crate::error::Fault;
use crate::yaml::Node;

/// Its numbers count from the start of its own lists, and of its file's solutions.
#[derive(Clone, Debug)]
pub struct Region {
    pub tests: Vec<Test>,
    pub features: Vec<Feature>,
    /// Each tree's solution and nodes.
    pub trees: Vec<(u32, Vec<Fork>)>,
    pub fallback: Option<u32>,
}

pub fn region(node: Node, solutions: usize) -> Result<Region, Fault> {
    let fields = Fields::new(node, "an entry of `Library`")?;
    let items = |key| list(fields.required(key)?, &format!("a list for `{key}`"));
    let mut tests = Vec::new();
    for node in items("region")? {
        bound(&Fields::new(node, "a test of `region`")?, &mut tests)?;
    }
    let features = items("features")?.into_iter().map(feature).collect::<Result<Vec<_>, _>>()?;
    let trees =
        items("trees")?.into_iter().map(|node| tree(node, solutions, features.len())).collect::<Result<_, _>>()?;
    let fallback = fields.get("fallback").filter(|node| node.integer() != Some(-1));
    Ok(Region { tests, features, trees, fallback: fallback.map(|node| position(node, solutions)).transpose()? })
}

fn bound(fields: &Fields, tests: &mut Vec<Test>) -> Result<(), Fault> {
    let quantity = SIZES[fields.integer("index", 0..=3)?.ok_or_else(|| fields.missing("index"))? as usize];
    let size = |fields: &Fields, key| Ok::<_, Fault>(fields.integer(key, 0..=i64::MAX)?.map(|size| size as u64));
    let value = || size(fields, "value")?.ok_or_else(|| fields.missing("value"));
    let kind = fields.required("type")?;
    match kind.text() {
        Some("SizeEqual") => tests.push(test(quantity, Comparison::Equal, value()?)),
        Some("SizeGreaterThan") => tests.push(test(quantity, Comparison::Above, value()?)),
        Some("SizeLessThan") => tests.push(test(quantity, Comparison::Below, value()?)),
        Some("SizeInRange") => {
            let range = Fields::new(fields.required("value")?, "a range")?;
            let below_least = size(&range, "min")?.and_then(|least| least.checked_sub(1));
            tests.extend(below_least.map(|value| test(quantity, Comparison::Above, value)));
            tests.extend(size(&range, "max")?.map(|value| test(quantity, Comparison::Below, value)));
        }
        _ => return Err(unsupported(kind, format!("the region test {kind}"), LEAVE_OUT)),
    }
    Ok(())
}

fn feature(node: Node) -> Result<Feature, Fault> {
    let fields = Fields::new(node, "a feature")?;
    let kind = fields.required("type")?;
    let formula = kind.text().and_then(|name| name.parse().ok());
    let formula: Formula = formula.ok_or_else(|| unsupported(kind, format!("the feature {kind}"), LEAVE_OUT))?;
    let mut feature = Feature { formula: formula as u8, per_m: 0, per_n: 0, per_unit: 0, per_wave: 0 };
    match formula {
        Formula::M | Formula::N | Formula::K => _ = fields.integer("index", 0..=0)?,
        Formula::TileM => feature.per_m = bits(&fields, "value")?,
        Formula::TileN => feature.per_n = bits(&fields, "value")?,
        Formula::Units | Formula::Waves => {
            let value = Fields::new(fields.required("value")?, "a feature's value")?;
            (feature.per_m, feature.per_n, feature.per_unit) =
                (bits(&value, "mt0")?, bits(&value, "mt1")?, bits(&value, "cus")?);
            feature.per_wave = if formula == Formula::Waves { bits(&value, "ws")? } else { 0 };
        }
    }
    Ok(feature)
}

fn bits(fields: &Fields, key: &str) -> Result<u32, Fault> {
    Ok((fields.number(key)? as f32).to_bits())
}

fn tree(node: Node, solutions: usize, features: usize) -> Result<(u32, Vec<Fork>), Fault> {
    let fields = Fields::new(node, "a tree")?;
    let nodes = list(fields.required("tree")?, "a list of nodes")?;
    if nodes.is_empty() {
        return Err(node.fault("this tree has no nodes; remove it"));
    }
    let forks = nodes.iter().zip(0..).map(|(&node, at)| {
        let fields = Fields::new(node, "a tree's node")?;
        // Only going forward, a walk must end.
        let next = |key| match fields.required(key).map(|node| (node, node.integer()))? {
            (_, Some(-1)) => Ok(Fork::NO),
            (_, Some(-2)) => Ok(Fork::YES),
            (_, Some(next)) if at < next && next < nodes.len() as i64 => Ok(next as u32),
            (node, _) => Err(node.expected(format!("-1, -2 or a later node of this tree for `{key}`"))),
        };
        let feature =
            fields.integer("featureIdx", 0..=features as i64 - 1)?.ok_or_else(|| fields.missing("featureIdx"))?;
        let threshold = bits(&fields, "threshold")?;
        Ok(Fork { feature: feature as u32, threshold, at_most: next("nextIdxLTE")?, above: next("nextIdxGT")? })
    });
    Ok((position(fields.required("solution")?, solutions)?, forks.collect::<Result<_, Fault>>()?))
}
