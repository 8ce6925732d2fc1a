//! The record of one target's compiled kernels.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use static_gemm_core::Target;

use crate::{Error, Errors, native, yaml};

/// `<kernels>/<target>/manifest.yaml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The version of the format: [`Manifest::VERSION`].
    pub version: u32,
    /// The compilers that built the kernels.
    pub toolchain: String,
    /// Each kernel by its symbol, which is how its config displays.
    pub kernels: BTreeMap<String, ManifestEntry>,
}

/// One kernel in a [`Manifest`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManifestEntry {
    /// The hash of the generated source and the flags, in hexadecimal.
    pub recipe: String,
    /// The SHA-256 of the inflated object, in hexadecimal.
    pub object: String,
    /// The size of the inflated object.
    pub bytes: u32,
    /// Vector registers for each thread.
    pub registers: u32,
    /// Shared memory (LDS) for each block.
    pub shared_bytes: u32,
    /// The target whose file holds the object. That target's entry must not have a `same_as` itself.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "target_name")]
    pub same_as: Option<Target>,
    /// The offsets and bytes at which this object differs from that one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patch: Vec<(u32, u8)>,
}

/// The file that holds a kernel's deflated object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredObject {
    /// Where it is.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
}

impl Manifest {
    /// The newest version of the format that this release reads, and the one that it writes.
    pub const VERSION: u32 = 1;

    pub(crate) const FILE_NAME: &str = "manifest.yaml";

    /// A manifest with no kernels.
    pub fn new(toolchain: impl Into<String>) -> Self {
        Self { version: Self::VERSION, toolchain: toolchain.into(), kernels: BTreeMap::new() }
    }

    /// Where a target's manifest is, in a folder of kernels.
    pub fn path(kernels: &Path, target: Target) -> PathBuf {
        kernels.join(target.to_string()).join(Self::FILE_NAME)
    }

    /// Where the file of a target's kernel is, in a folder of kernels.
    pub fn object_path(kernels: &Path, target: Target, symbol: &str) -> PathBuf {
        kernels.join(target.to_string()).join(format!("{symbol}.deflate"))
    }

    /// Reads a target's manifest from a folder of kernels, if it has one.
    pub fn read(kernels: &Path, target: Target) -> Result<Option<Self>, Errors> {
        let path = Self::path(kernels, target);
        if let Ok(false) = path.try_exists() {
            return Ok(None);
        }
        let manifest = yaml::lower(&path, &yaml::read(&path)?, |root, faults| {
            faults.keep(native::version(root, Self::VERSION).and_then(|()| root.read()))
        });
        manifest.map(Some)
    }

    /// The file's text, with one line for each kernel.
    #[cfg(feature = "write")]
    pub fn to_yaml(&self) -> String {
        yaml::to_yaml(self)
    }

    /// Writes a target's manifest into a folder of kernels, replacing any old one in a single step.
    #[cfg(feature = "write")]
    pub fn write(&self, kernels: &Path, target: Target) -> std::io::Result<()> {
        std::fs::create_dir_all(kernels.join(target.to_string()))?;
        yaml::save(&Self::path(kernels, target), &self.to_yaml())
    }
}

impl ManifestEntry {
    /// Finds the file that holds this entry's object, following `same_as`.
    pub fn stored(&self, kernels: &Path, target: Target, symbol: &str) -> Result<StoredObject, Error> {
        let path = Manifest::object_path(kernels, self.same_as.unwrap_or(target), symbol);
        match path.metadata() {
            Ok(metadata) => Ok(StoredObject { bytes: metadata.len(), path }),
            Err(cause) => Err(Error::new(&path, None, format!("cannot read it: {cause}; run `static-gemm build`"))),
        }
    }
}

mod target_name {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
    use static_gemm_core::Target;

    pub fn serialize<S: Serializer>(target: &Option<Target>, serializer: S) -> Result<S::Ok, S::Error> {
        target.map(|target| target.to_string()).serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<Target>, D::Error> {
        Option::<String>::deserialize(deserializer)?.map(|name| name.parse().map_err(de::Error::custom)).transpose()
    }
}
