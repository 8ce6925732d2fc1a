//! Which files to read, and which targets they serve.

use glob::{MatchOptions, Pattern};
use static_gemm_core::Target;

/// Which files to read. The default reads all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only logic for these targets, after retargeting. With none, all of it.
    pub targets: Vec<Target>,
    /// Only files whose path ends in a match, with or without its extension: `gfx942/Equality/*`.
    pub glob: Option<String>,
    /// Logic for the first target of each pair serves the second instead.
    pub retarget: Vec<(Target, Target)>,
    /// Whether to fill [`TensileSolution::parameters`](crate::TensileSolution::parameters).
    pub keep_parameters: bool,
}

impl Filter {
    /// The targets asked for that a file serves, given those that it names.
    pub(crate) fn serves(&self, named: &[Target]) -> Vec<Target> {
        let mut served = Vec::new();
        for &target in named {
            let moved: Vec<_> = self.retarget.iter().filter(|(from, _)| *from == target).map(|(_, to)| *to).collect();
            for target in if moved.is_empty() { vec![target] } else { moved } {
                if !served.contains(&target)
                    && (self.targets.is_empty() || self.targets.iter().any(|asked| asked.runs(target)))
                {
                    served.push(target);
                }
            }
        }
        served
    }

    /// The test of a file's path within its folder.
    pub(crate) fn admits_name(&self) -> Result<impl Fn(&str) -> bool + use<>, String> {
        let glob = self.glob.as_deref().unwrap_or("*");
        let pattern = Pattern::new(&format!("**/{glob}"));
        let pattern = pattern.map_err(|error| format!("the filter `{glob}` is not a glob: {}", error.msg))?;
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        Ok(move |name: &str| {
            let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
            // A file saved as `.YAML` or `.yml` is still what `*.yaml` means.
            [name, stem, &format!("{stem}.yaml")].iter().any(|name| pattern.matches_with(name, options))
        })
    }
}
