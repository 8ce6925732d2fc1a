//! The logic that is asked: the built-in library's, or files compiled on the spot.

use std::path::{Path, PathBuf};

use anyhow::Result;
use static_gemm::Library;
use static_gemm_core::Target;
use static_gemm_core::table::{Logic, Selection};
use static_gemm_logic::{Compiled, Filter, SolutionOf, Sources};

use super::query::Query;

pub enum Tables {
    Builtin,
    Files { root: PathBuf, sources: Sources, compiled: Compiled },
}

/// A solution, for people.
pub struct Named {
    pub file: String,
    pub position: u32,
    /// Empty if Tensile's file gives none.
    pub name: String,
    pub tile: [u16; 3],
}

pub struct Answer {
    pub selection: Selection,
    pub solution: Named,
}

impl Tables {
    /// With `strict`, a target that the filter asks for must have logic.
    pub fn load(path: Option<&Path>, filter: &Filter, strict: bool) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Builtin) };
        let sources = Sources::read(path, filter)?;
        if strict {
            sources.require_targets(path, filter)?;
        }
        Ok(Self::Files { root: path.to_owned(), compiled: sources.compile(None)?, sources })
    }

    /// What a device of this target asks, in order.
    pub fn logic(&self, target: Target) -> Vec<Logic<'_>> {
        match self {
            Self::Builtin => Library::builtin().logic(target).collect(),
            Self::Files { compiled, .. } => vec![compiled.logic()],
        }
    }

    pub fn sources(&self) -> Option<&Sources> {
        match self {
            Self::Builtin => None,
            Self::Files { sources, .. } => Some(sources),
        }
    }

    /// The path of a file that the logic names.
    pub fn path(&self, file: &str) -> String {
        match self {
            Self::Builtin => format!("logic/{file}"),
            Self::Files { root, .. } if root.is_dir() => root.join(file).display().to_string(),
            Self::Files { root, .. } => root.display().to_string(),
        }
    }

    pub fn named(&self, logic: &Logic, id: u32) -> Named {
        let solution = logic.solution(id);
        let name = match self {
            Self::Files { sources, compiled, .. } => match compiled.solutions[id as usize] {
                SolutionOf::Tensile { file, position } => &sources.tensile_files()[file].solutions[position].name,
                SolutionOf::Kernel(at) => &compiled.kernels[at].name,
            },
            Self::Builtin => solution.kernel.map_or("", |(name, _)| name),
        };
        Named {
            file: self.path(solution.file),
            position: solution.position,
            name: name.to_owned(),
            tile: solution.tile,
        }
    }

    pub fn answer(&self, query: &Query) -> Option<Answer> {
        self.logic(query.target).iter().find_map(|logic| {
            let selection = logic.select_with(&query.hardware(), &query.problem, &query.options)?;
            Some(Answer { selection, solution: self.named(logic, selection.id) })
        })
    }
}
