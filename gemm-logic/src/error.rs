//! Errors that name a file, a line and the cure.

use std::fmt;
use std::path::{Path, PathBuf};

/// One fault in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// The line, from 1, if the fault has one.
    pub line: Option<u32>,
    /// What is wrong, and what to change.
    pub message: String,
}

impl Error {
    pub(crate) fn new(path: &Path, line: impl Into<Option<u32>>, message: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: line.into(), message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.path.display(), self.message),
            None => write!(f, "{}: {}", self.path.display(), self.message),
        }
    }
}

impl std::error::Error for Error {}

/// Every fault found, in the order of the files. It displays one to a line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Errors(pub Vec<Error>);

impl Errors {
    /// The most faults that are listed for one file.
    pub const PER_FILE: usize = 20;

    /// The faults of one file, by line, with a count in place of those past the limit.
    pub(crate) fn in_file(path: &Path, mut faults: Vec<Fault>) -> Self {
        faults.sort_by_key(|fault| fault.line);
        faults.dedup();
        let more = faults.len().saturating_sub(Self::PER_FILE);
        let listed = faults.into_iter().take(Self::PER_FILE).map(|fault| Error::new(path, fault.line, fault.message));
        Self(listed.chain((more > 0).then(|| Error::new(path, None, format!("and {more} more errors")))).collect())
    }

    pub(crate) fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Error> for Errors {
    fn from(error: Error) -> Self {
        Self(vec![error])
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(i, error)| write!(f, "{}{error}", if i == 0 { "" } else { "\n" }))
    }
}

impl std::error::Error for Errors {}

/// An error that does not know its file yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<u32>,
    pub message: String,
}

impl Fault {
    pub fn at(line: u32, message: impl fmt::Display) -> Self {
        Self { line: Some(line), message: message.to_string() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

/// Gathers the faults of one file, so that all are reported together.
#[derive(Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.0.push(fault)).ok()
    }

    pub fn add(&mut self, line: u32, message: impl fmt::Display) {
        self.0.push(Fault::at(line, message));
    }

    /// Whether further faults would only be counted, so that costly advice can be left out.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Errors::PER_FILE
    }

    /// The value, unless there were faults. A missing value always comes with one.
    pub fn finish<T>(self, path: &Path, value: Option<T>) -> Result<T, Errors> {
        value.filter(|_| self.0.is_empty()).ok_or_else(|| Errors::in_file(path, self.0))
    }
}

/// ``; did you mean `x`?`` for the known word nearest to a misspelt one, or nothing if none is near.
pub fn did_you_mean(word: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const LONGEST: usize = 200;
    let word = word.to_lowercase();
    let known = known.into_iter().filter(|name| word.len().max(name.as_ref().len()) <= LONGEST);
    let scored = known.map(|name| (strsim::osa_distance(&word, &name.as_ref().to_lowercase()), name));
    match scored.min_by_key(|(distance, _)| *distance) {
        Some((distance, name)) if distance <= word.len().div_ceil(3) => format!("; did you mean `{}`?", name.as_ref()),
        _ => String::new(),
    }
}
