//! The kernels that tuning knows: those of the logic that is already there, the embedded ones, and those of a search.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};
use static_gemm::{KernelConfig, Library, Problem, Target};
use static_gemm_core::kernel::{KernelRates, MachineRates};
use static_gemm_logic::{KernelEntry, Manifest};

use super::journal::Journal;
use super::logic::Output;
use crate::measure::own_kernels;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The logic file names it already.
    Kept,
    Embedded,
    Searched,
}

pub struct Known {
    pub entry: KernelEntry,
    pub symbol: String,
    pub origin: Origin,
    /// A short hash of its code, or 0 if there is no code to run.
    pub build: u32,
    /// Where its object is, unless it is embedded.
    pub folder: Option<PathBuf>,
}

pub struct Catalog {
    pub kernels: Vec<Known>,
    pub machine: MachineRates,
    target: Target,
    compute_units: u32,
    folders: [PathBuf; 2],
}

fn short_hash(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u32 {
    let digest = parts.into_iter().fold(Sha256::new(), Sha256::chain_update).finalize();
    u32::from_le_bytes(digest.as_chunks().0[0]).max(1)
}

impl Catalog {
    pub fn new(output: &Output, journal: &Journal) -> Result<Self> {
        let (target, compute_units, library) =
            (journal.machine().kernel_target(), journal.machine().compute_units, Library::builtin());
        let embedded: Vec<_> =
            own_kernels(target).filter_map(|kernel| Some((kernel, library.rates(kernel)?))).collect();
        let machine = output.existing.machine.or(embedded.first().map(|(_, rates)| rates.1)).unwrap_or_default();
        let mut catalog = Self {
            kernels: Vec::new(),
            machine,
            target,
            compute_units,
            folders: [output.kernels(), output.candidates()],
        };
        for entry in &output.existing.kernels {
            catalog.add(entry.clone(), Origin::Kept)?;
        }
        for (kernel, (rates, _)) in embedded {
            catalog.add(
                KernelEntry { name: kernel.name().to_owned(), config: *kernel.config(), rates },
                Origin::Embedded,
            )?;
        }
        for (config, parent) in &journal.searched {
            catalog.add_searched(*config, parent)?;
        }
        Ok(catalog)
    }

    fn add(&mut self, mut entry: KernelEntry, origin: Origin) -> Result<()> {
        if origin != Origin::Kept && self.position(&entry.config).is_some() {
            return Ok(());
        }
        let symbol = entry.config.to_string();
        if self.kernels.iter().any(|known| known.entry.name == entry.name) {
            entry.name.clone_from(&symbol);
        }
        let (build, folder) = self.code(&entry.config, &symbol)?;
        self.kernels.push(Known { entry, symbol, origin, build, folder });
        Ok(())
    }

    pub fn add_searched(&mut self, config: KernelConfig, parent: &KernelConfig) -> Result<()> {
        let Some(parent) = self.position(parent).filter(|_| config.validate(self.target).is_ok()) else {
            return Ok(());
        };
        let rates = inherited_rates(&self.kernels[parent].entry, &config);
        self.add(KernelEntry { name: config.to_string(), config, rates }, Origin::Searched)
    }

    /// A kernel's [`Known::build`] and [`Known::folder`].
    fn code(&self, config: &KernelConfig, symbol: &str) -> Result<(u32, Option<PathBuf>)> {
        if self.target == Target::Cpu {
            return Ok((short_hash([env!("CARGO_PKG_VERSION")]), Some(self.folders[0].clone())));
        }
        if let Some(kernel) = own_kernels(self.target).find(|kernel| kernel.config() == config) {
            let objects: Result<Vec<_>, _> =
                kernel.helpers().iter().chain([&kernel]).map(|kernel| kernel.object()).collect();
            return Ok((objects.map_or(0, short_hash), None));
        }
        for folder in &self.folders {
            if let Some(hash) = object_hash(folder, self.target, symbol)? {
                return Ok((short_hash([hash]), Some(folder.clone())));
            }
        }
        Ok((0, None))
    }

    pub fn position(&self, config: &KernelConfig) -> Option<usize> {
        self.kernels.iter().position(|known| known.entry.config == *config)
    }

    /// The predicted nanoseconds, the kernel and the split of each run that is worth timing, fastest first.
    pub fn predictions(&self, problem: &Problem) -> Vec<(u64, usize, u32)> {
        let runnable = self.kernels.iter().enumerate().filter(|(_, known)| known.build != 0);
        let mut runs: Vec<_> = runnable
            .flat_map(|(at, known)| self.runs(&known.entry, problem).map(move |(ns, split_k)| (ns, at, split_k)))
            .collect();
        runs.sort_unstable();
        runs
    }

    /// The predicted nanoseconds with each split.
    pub fn runs(
        &self,
        KernelEntry { config, rates, .. }: &KernelEntry,
        problem: &Problem,
    ) -> impl Iterator<Item = (u64, u32)> {
        let predict = |split_k| (config.predict(problem, split_k, rates, &self.machine, self.compute_units), split_k);
        config.splits(problem, self.compute_units).map(predict)
    }
}

fn object_hash(folder: &Path, target: Target, symbol: &str) -> Result<Option<String>> {
    Ok(Manifest::read(folder, target)?
        .and_then(|mut manifest| manifest.kernels.remove(symbol))
        .map(|entry| entry.object))
}

/// A first guess for a kernel that differs a little from one that is known. A larger tile reuses more of what it loads.
pub fn inherited_rates(parent: &KernelEntry, config: &KernelConfig) -> KernelRates {
    let growth = |sides: usize| {
        (0..sides).map(|at| f64::from(config.tile[at]) / f64::from(parent.config.tile[at])).product::<f64>()
    };
    let scaled = |rate: u32, by: f64| (f64::from(rate) * by).ceil() as u32;
    let rates = parent.rates;
    KernelRates {
        step_ps: scaled(rates.step_ps, growth(3).powf(0.9)),
        tile_ns: scaled(rates.tile_ns, growth(2)),
        ..rates
    }
}
