//! Finds logic files and reads them, one at a time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use static_gemm_core::{KernelConfig, Target};

use crate::build::{self, Compiled};
use crate::native::{self, Located};
use crate::{Document, Error, Errors, yaml};

/// Which files to read.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Only logic for these targets. With none, all of it.
    pub targets: Vec<Target>,
}

pub(crate) struct NativeFile {
    pub path: PathBuf,
    /// The path within the folder that was asked for.
    pub name: String,
    pub located: Located,
}

/// Logic files that have been read and checked.
#[derive(Default)]
pub struct Sources {
    pub(crate) native: Vec<NativeFile>,
    seen: Vec<PathBuf>,
}

impl Sources {
    /// Reads a file, or every `.yaml` and `.yml` file under a folder in byte order of their paths.
    pub fn read(path: &Path, filter: &Filter) -> Result<Self, Errors> {
        let (mut sources, mut errors) = (Self::default(), Errors::default());
        for (name, path) in find(path)? {
            if let Err(more) = sources.read_file(name, &path, filter) {
                errors.0.extend(more.0);
            }
            sources.seen.push(path);
        }
        errors.or(sources)
    }

    fn read_file(&mut self, name: String, path: &Path, filter: &Filter) -> Result<(), Errors> {
        let mut located = yaml::lower(path, &yaml::read(path)?, native::read)?;
        located.document.targets.retain(|target| filter.targets.is_empty() || filter.targets.contains(target));
        self.native.push(NativeFile { path: path.to_owned(), name, located });
        Ok(())
    }

    /// Every file that was opened.
    pub fn paths(&self) -> &[PathBuf] {
        &self.seen
    }

    /// The files in our own format.
    pub fn documents(&self) -> impl Iterator<Item = (&Path, &Document)> {
        self.native.iter().map(|file| (file.path.as_path(), &file.located.document))
    }

    /// The targets that have logic.
    pub fn targets(&self) -> BTreeSet<Target> {
        self.documents().flat_map(|(_, document)| &document.targets).copied().collect()
    }

    /// Every kernel that a target's logic needs, with their helpers.
    pub fn configs(&self, target: Target) -> BTreeSet<KernelConfig> {
        let documents = self.documents().filter(|(_, document)| document.targets.contains(&target));
        let named = documents.flat_map(|(_, document)| &document.kernels).map(|kernel| kernel.config);
        named.flat_map(|config| config.helpers().chain([config])).collect()
    }

    /// Merges the files into tables, for one target or for all.
    pub fn compile(&self, only: Option<Target>) -> Result<Compiled, Errors> {
        build::compile(self, only)
    }
}

/// Each logic file's path within `root`, and its whole path.
fn find(root: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let mut found = Vec::new();
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walkdir::WalkDir::new(root).follow_links(true).into_iter().filter_entry(visible) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Error::new(error.path().unwrap_or(root), None, format!("cannot read it: {cause}"))
        })?;
        let extension = entry.path().extension().unwrap_or_default();
        if entry.depth() == 0 && !entry.file_type().is_dir() {
            found.push((entry.file_name().to_string_lossy().into_owned(), entry.into_path()));
        } else if entry.file_type().is_file()
            && ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        {
            let parts =
                entry.path().strip_prefix(root).unwrap_or(entry.path()).iter().map(|part| part.to_string_lossy());
            found.push((parts.collect::<Vec<_>>().join("/"), entry.into_path()));
        }
    }
    if found.is_empty() {
        return Err(Error::new(root, None, "it holds no .yaml or .yml file; name a logic file or a folder of them"));
    }
    found.sort();
    Ok(found)
}
