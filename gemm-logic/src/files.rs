//! Finds logic files and reads them, one at a time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use static_gemm_core::{KernelConfig, Target};

use crate::build::{self, Compiled};
use crate::native::{self, Located};
use crate::yaml::{self, Node, Tree};
use crate::{Carrier, Document, Error, Errors, Filter, Manifest, TensileFile, tensile};

pub(crate) struct NativeFile {
    pub path: PathBuf,
    /// The path within the folder that was asked for.
    pub name: String,
    pub located: Located,
}

/// Logic files that have been read and checked. None of their text is kept.
#[derive(Default)]
pub struct Sources {
    pub(crate) native: Vec<NativeFile>,
    pub(crate) tensile: Vec<TensileFile>,
    skipped: Vec<PathBuf>,
    skipped_targets: BTreeSet<Target>,
}

impl Sources {
    /// Reads a file, or every `.yaml` and `.yml` file under a folder in byte order of their paths.
    ///
    /// Hidden files and manifests are passed over. A file's content says whether it is ours, rocBLAS's or hipBLASLt's.
    pub fn read(path: &Path, filter: &Filter) -> Result<Self, Errors> {
        let (mut sources, mut errors) = (Self::default(), Errors::default());
        let admits = filter.admits_name().map_err(|message| Error::new(path, None, message))?;
        let found: Vec<_> = find(path)?
            .into_iter()
            .filter(|(name, path)| admits(name) && !path.ends_with(Manifest::FILE_NAME))
            .collect();
        if found.is_empty() {
            let message = "no file's path matches the filter; give one such as `gfx942/Equality/*` or `*_HHS_*`";
            return Err(Error::new(path, None, message).into());
        }
        for (name, path) in found {
            if let Err(more) = sources.read_file(name, path, filter) {
                errors.0.extend(more.0);
            }
        }
        errors.or(sources)
    }

    fn read_file(&mut self, name: String, path: PathBuf, filter: &Filter) -> Result<(), Errors> {
        let bytes = yaml::read(&path)?;
        if let Some(targets) = stated_targets(&bytes).filter(|targets| filter.serves(targets).is_empty()) {
            self.skipped.push(path);
            self.skipped_targets.extend(targets);
            return Ok(());
        }
        yaml::lower(&path, &bytes, |root, faults| {
            if tensile::is_tensile(root) {
                self.tensile.push(tensile::read(root, path.clone(), name, filter, faults)?);
            } else {
                self.native.push(NativeFile { path: path.clone(), name, located: native::read(root, filter, faults)? });
            }
            Some(())
        })
    }

    /// Fails unless each target that the filter asks for, or retargets from, has logic. `path` is for the error.
    pub fn require_targets(&self, path: &Path, filter: &Filter) -> Result<(), Error> {
        let (found, fallback) = (self.targets(), self.tensile.iter().any(TensileFile::is_fallback));
        let wanted = filter.targets.iter().filter(|target| !(fallback && matches!(target, Target::Gfx(_))));
        let unwanted = |target| !filter.targets.is_empty() && !filter.targets.contains(target);
        let retargeted = filter.retarget.iter().filter(|(_, to)| !unwanted(to) && !found.contains(to));
        let Some(missing) = retargeted
            .map(|(from, _)| from)
            .chain(wanted.filter(|target| !found.iter().any(|&one| target.runs(one))))
            .next()
        else {
            return Ok(());
        };
        let others: Vec<_> = found.union(&self.skipped_targets).map(Target::to_string).collect();
        let others = if others.is_empty() { "fallback".to_owned() } else { others.join(", ") };
        let message = format!("it has no logic for {missing}, only for {others}; ask for one of those, or retarget it");
        Err(Error::new(path, None, message))
    }

    /// The files that were read in full.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.documents().map(|(path, _)| path).chain(self.tensile.iter().map(|file| file.path.as_path()))
    }

    /// The files for other targets, which were read only as far as their target.
    pub fn skipped(&self) -> &[PathBuf] {
        &self.skipped
    }

    /// The files in our own format.
    pub fn documents(&self) -> impl Iterator<Item = (&Path, &Document)> {
        self.native.iter().map(|file| (file.path.as_path(), &file.located.document))
    }

    /// The files in Tensile's formats.
    pub fn tensile_files(&self) -> &[TensileFile] {
        &self.tensile
    }

    /// The targets that have logic of their own.
    pub fn targets(&self) -> BTreeSet<Target> {
        let tensile = self.tensile.iter().flat_map(|file| &file.targets);
        self.documents().flat_map(|(_, document)| &document.targets).chain(tensile).copied().collect()
    }

    /// Every kernel that a target's logic needs, with their helpers. For Tensile's files they are a [`Carrier`]'s.
    pub fn configs(&self, target: Target) -> BTreeSet<KernelConfig> {
        let documents = self.documents().filter(|(_, document)| document.targets.contains(&target));
        let named = documents.flat_map(|(_, document)| &document.kernels).map(|kernel| kernel.config);
        let mut carrier = target.chip().map(Carrier::new);
        let files = self.tensile.iter().filter(|file| file.targets.contains(&target) || file.is_fallback());
        let solutions = files.flat_map(|file| file.solutions.iter().map(move |solution| (file, solution)));
        let carried = solutions.filter_map(|(file, solution)| carrier.as_mut()?.config(file, solution));
        named.chain(carried).flat_map(|config| config.helpers().chain([config])).collect()
    }

    /// Merges the files into tables, for one target or for all.
    pub fn compile(&self, only: Option<Target>) -> Result<Compiled, Errors> {
        build::compile(self, only)
    }
}

/// The targets that a file names, from no more of it than that takes. Any doubt is left to the full reading.
fn stated_targets(bytes: &[u8]) -> Option<Vec<Target>> {
    let is_last =
        |position, key: Option<&[u8]>| key.map_or(position == 2, |key| matches!(key, b"target" | b"ArchitectureName"));
    let tree = Tree::parse_until(bytes, is_last).ok()?;
    let root = tree.root();
    let node =
        root.items().and_then(|mut slots| slots.nth(2)).or(root.get("ArchitectureName")).or(root.get("target"))?;
    let nodes: Vec<Node> =
        node.items().map_or_else(|| vec![node.get("Architecture").unwrap_or(node)], Iterator::collect);
    nodes
        .into_iter()
        .map(|node| native::target(node).ok())
        .collect::<Option<Vec<_>>>()
        .filter(|targets| !targets.is_empty())
}

/// Each logic file's path within `root`, and its whole path.
fn find(root: &Path) -> Result<Vec<(String, PathBuf)>, Error> {
    let found = find_all(root, &["yaml", "yml"])?;
    if found.is_empty() {
        return Err(Error::new(root, None, "it holds no .yaml or .yml file; name a logic file or a folder of them"));
    }
    Ok(found)
}

/// `root` if it is a file, or else the files under it with one of these extensions: for each, in byte order, its path
/// within `root` and its whole path.
pub fn find_all(root: &Path, extensions: &[&str]) -> Result<Vec<(String, PathBuf)>, Error> {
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
        } else if entry.file_type().is_file() && extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
            let parts =
                entry.path().strip_prefix(root).unwrap_or(entry.path()).iter().map(|part| part.to_string_lossy());
            found.push((parts.collect::<Vec<_>>().join("/"), entry.into_path()));
        }
    }
    found.sort();
    Ok(found)
}
