//! What a run of the suite tells its caller.

use std::fmt;

/// How one check ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// All was right.
    Passed,
    /// This was wrong.
    Failed(String),
    /// It did not run, for this reason.
    Skipped(String),
}

/// One check and how it ended. It displays as a paragraph.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its group and its number there, such as `edges/3`.
    pub name: String,
    /// The kernel that was forced, or nothing if the library chose.
    pub kernel: Option<&'static str>,
    /// The parts that k was cut into.
    pub split_k: u32,
    /// The whole problem, or what the check does.
    pub description: String,
    /// How it ended.
    pub verdict: Verdict,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, detail) = match &self.verdict {
            Verdict::Passed => ("ok", ""),
            Verdict::Failed(detail) => ("FAILED", detail.as_str()),
            Verdict::Skipped(reason) => ("skipped", reason.as_str()),
        };
        write!(f, "{word} {}", self.name)?;
        if let Some(kernel) = self.kernel {
            write!(f, " on {kernel} with split_k {}", self.split_k)?;
        }
        [self.description.as_str()].into_iter().chain(detail.lines()).try_for_each(|line| write!(f, "\n    {line}"))
    }
}

/// Progress. It may come from several threads at once.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// There are this many checks.
    Counted(usize),
    /// A check begins. Its verdict means nothing yet.
    Started(&'a Outcome),
    /// A check has ended.
    Finished(&'a Outcome),
}

/// The sum of a run. It displays the checks that did not pass, and then the counts.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// How many checks passed.
    pub passed: usize,
    /// Those that failed.
    pub failed: Vec<Outcome>,
    /// Those that did not run.
    pub skipped: Vec<Outcome>,
    /// How many were not reached, because a kernel faulted and so ended all work on the device.
    pub abandoned: usize,
}

impl Report {
    /// Whether something ran, and nothing failed.
    pub fn is_success(&self) -> bool {
        self.passed > 0 && self.failed.is_empty()
    }

    /// The counts, as one line.
    pub fn summary(&self) -> String {
        let counts = format!("{} passed, {} failed, {} skipped", self.passed, self.failed.len(), self.skipped.len());
        if self.abandoned == 0 {
            counts
        } else {
            format!("{counts}, {} not run after a fault of the device", self.abandoned)
        }
    }

    pub(crate) fn add(&mut self, outcome: Outcome) {
        match outcome.verdict {
            Verdict::Passed => self.passed += 1,
            Verdict::Failed(_) => self.failed.push(outcome),
            Verdict::Skipped(_) => self.skipped.push(outcome),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failed.iter().chain(&self.skipped).try_for_each(|outcome| writeln!(f, "{outcome}"))?;
        f.write_str(&self.summary())
    }
}
