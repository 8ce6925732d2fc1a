//! Tensile's logic files, in the dialects of rocBLAS and of hipBLASLt.

mod conditions;
mod fields;
mod problem_type;
mod shape;
mod trees;

use std::collections::BTreeMap;
use std::path::PathBuf;

use static_gemm_core::Target;
use static_gemm_core::table::layout::{Conditions, Test};
use static_gemm_core::table::{Search, Size};

pub(crate) use problem_type::Epilogue;
pub use problem_type::ProblemType;
pub(crate) use trees::Region;

use crate::Filter;
use crate::error::{Fault, Faults};
use crate::yaml::Node;
use fields::Fields;

/// Which program's rules a file follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    /// Tensile's, in rocBLAS.
    Classic,
    /// TensileLite's, in hipBLASLt.
    Lite,
}

/// One checked file of Tensile's.
#[derive(Clone, Debug)]
pub struct TensileFile {
    /// Where it is.
    pub path: PathBuf,
    /// Its path within the folder that was read.
    pub name: String,
    /// Its dialect.
    pub dialect: Dialect,
    /// The targets that it serves, after retargeting. A `fallback` file, for any AMD GPU, has none.
    pub targets: Vec<Target>,
    /// The compute units that it is restricted to.
    pub compute_units: Option<u32>,
    /// Whether it is restricted to APUs, or to cards.
    pub apu: Option<bool>,
    /// The operation and the types.
    pub problem_type: ProblemType,
    /// Its table's rule.
    pub search: Search,
    /// Its solutions, by position.
    pub solutions: Vec<TensileSolution>,
    pub(crate) rows: Vec<SizeRow>,
    pub(crate) regions: Vec<Region>,
}

/// One solution of a [`TensileFile`].
#[derive(Clone, Debug)]
pub struct TensileSolution {
    /// The line where it starts.
    pub line: u32,
    /// `SolutionNameMin`, or nothing.
    pub name: String,
    /// `MacroTile0`, `MacroTile1` and `DepthU`.
    pub tile: [u16; 3],
    /// `GlobalSplitU`.
    pub split_k: u32,
    /// With [`Filter::keep_parameters`], each key but `ProblemType` and its unquoted text, such as `[16, 8, 1]`.
    pub parameters: BTreeMap<String, String>,
    pub(crate) conditions: Conditions,
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct SizeRow {
    pub size: Size,
    pub solution: u32,
    pub speed: f64,
}

impl TensileFile {
    /// Whether it serves any AMD GPU, after the files that name one.
    pub fn is_fallback(&self) -> bool {
        self.targets.is_empty()
    }

    /// The m, n, batch and k of each row, and the position of its solution.
    pub fn sizes(&self) -> impl ExactSizeIterator<Item = ([u32; 4], usize)> {
        self.rows.iter().map(|row| (row.size, row.solution as usize))
    }
}

pub(crate) fn is_tensile(root: Node) -> bool {
    let keys = ["MinimumRequiredVersion", "ArchitectureName", "ProblemType", "Solutions"];
    root.items().is_some() || keys.iter().any(|key| root.get(key).is_some())
}

pub(crate) fn read(
    root: Node,
    path: PathBuf,
    name: String,
    filter: &Filter,
    faults: &mut Faults,
) -> Option<TensileFile> {
    let parts = faults.keep(shape::parts(root))?;
    let mut problem_type = faults.keep(problem_type::read(parts.problem_type, parts.dialect))?;
    let options = &mut problem_type.options;
    (options.metric, options.alt, options.alt_round) = (parts.metric, parts.alt, parts.alt_round);
    let defaults = faults.keep(parts.defaults.map(|node| Fields::new(node, "`DefaultSolution`")).transpose())?;
    let context = conditions::Context { dialect: parts.dialect, target: parts.target, problem_type: &problem_type };
    let nodes = faults.keep(fields::list(parts.solutions, "a list of solutions"))?;
    if let (false, Some(first)) = (problem_type.batched, nodes.first()) {
        faults.add(first.line(), "solutions for `Batched: false` are not supported; tune with `Batched: true`");
        return None;
    }
    let solutions = nodes.iter().filter_map(|&node| {
        let fields = Fields::new(node, "a solution").map(|fields| fields.over(defaults.as_ref()));
        faults.keep(fields.and_then(|fields| conditions::solution(&fields, &context, filter.keep_parameters)))
    });
    let solutions = solutions.collect();
    let (mut rows, mut regions) = (Vec::new(), Vec::new());
    if let Some(table) = parts.table.filter(|_| parts.search != Search::FreeSize) {
        for item in faults.keep(fields::list(table, "a list, the table of sizes"))? {
            match parts.search {
                Search::DecisionTree => regions.extend(faults.keep(trees::region(item, nodes.len()))),
                _ => rows.extend(faults.keep(row(item, nodes.len()))),
            }
        }
    }
    Some(TensileFile {
        path,
        name,
        dialect: parts.dialect,
        targets: filter.serves(parts.target.as_slice()),
        compute_units: parts.compute_units,
        apu: parts.apu,
        problem_type,
        search: parts.search,
        solutions,
        rows,
        regions,
    })
}

fn row(node: Node, solutions: usize) -> Result<SizeRow, Fault> {
    const ROW: &str = "a row like `[[m, n, batch, k], [solution, speed]]`";
    let [sizes, answer] = pair(node).ok_or_else(|| node.expected(ROW))?;
    let numbers = sizes.items().filter(|numbers| matches!(numbers.len(), 4 | 8));
    let mut numbers =
        numbers.ok_or_else(|| sizes.expected("`[m, n, batch, k]`, with or without four leading dimensions"))?;
    let mut size = [0; 4];
    for slot in &mut size {
        let number = numbers.next().unwrap_or(sizes);
        let value = number.integer().and_then(|value| u32::try_from(value).ok());
        *slot = value.ok_or_else(|| number.expected(format!("a size from 0 to {}", u32::MAX)))?;
    }
    let [solution, speed] = pair(answer).ok_or_else(|| answer.expected("`[solution, speed]`"))?;
    let speed = speed.number().ok_or_else(|| speed.expected("a number, the speed"))?;
    // Adding zero turns -0 into 0, which sorts as its equal.
    Ok(SizeRow { size, solution: position(solution, solutions)?, speed: speed + 0.0 })
}

fn pair(node: Node) -> Option<[Node; 2]> {
    let mut items = node.items().filter(|items| items.len() == 2)?;
    Some([items.next()?, items.next()?])
}

fn position(node: Node, solutions: usize) -> Result<u32, Fault> {
    match node.integer().ok_or_else(|| node.expected("the position of a solution"))? {
        position if (0..solutions as i64).contains(&position) => Ok(position as u32),
        position => Err(node.fault(format!(
            "there is no solution {position}: the file has {solutions}, counted from 0; correct the number or restore the solution"
        ))),
    }
}
