//! The timings of one device: a file of JSON lines that is only ever added to.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use static_gemm::KernelConfig;

use super::catalog::Known;
use crate::measure::Machine;
use crate::shapes::Shape;

/// What a shape was timed for. A shape with several has the first of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It gets an exact size, and the constants are fitted to it.
    Tuned,
    Fitted,
    HeldOut,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// The symbol.
    pub kernel: String,
    /// See [`Known::build`].
    pub build: u32,
    pub split_k: u32,
    /// The time, or how the kernel broke.
    pub us: Result<f64, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    Device(Machine),
    /// A kernel that a search made from another.
    Searched {
        config: KernelConfig,
        parent: KernelConfig,
    },
    Timed {
        shape: Box<Shape>,
        role: Role,
        timings: Vec<Timing>,
    },
}

/// The latest timings of one shape.
pub struct Entry {
    pub shape: Shape,
    pub role: Role,
    /// By symbol and split.
    timings: BTreeMap<(String, u32), Timing>,
}

impl Entry {
    /// Each symbol and split that has a time.
    pub fn times(&self) -> impl Iterator<Item = (&str, u32, f64)> {
        self.timings.values().filter_map(|timing| Some((&*timing.kernel, timing.split_k, *timing.us.as_ref().ok()?)))
    }

    pub fn us(&self, symbol: &str, split_k: u32) -> Option<f64> {
        self.timings.get(&(symbol.to_owned(), split_k))?.us.as_ref().ok().copied()
    }

    pub fn fastest(&self) -> Option<(&str, u32, f64)> {
        self.times().min_by(|a, b| a.2.total_cmp(&b.2))
    }
}

pub struct Journal {
    path: PathBuf,
    file: File,
    machine: Machine,
    entries: Vec<Entry>,
    places: HashMap<String, usize>,
    broken: BTreeSet<(String, u32)>,
    /// Each config with its parent, oldest first.
    pub searched: Vec<(KernelConfig, KernelConfig)>,
}

/// Shapes that differ only in their family are one.
fn key(shape: &Shape) -> String {
    format!("{:?}", Shape { family: String::new(), ..shape.clone() })
}

impl Journal {
    /// Opens a device's file to add to it, or starts it.
    pub fn open(path: &Path, machine: &Machine) -> Result<Self> {
        let opened = File::options().read(true).append(true).create(true).open(path);
        let mut file = opened.with_context(|| format!("cannot open {}", path.display()))?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another `tune` is using {}; wait for it, or use another --out", path.display());
        }
        if file.metadata()?.len() == 0 {
            append(&mut file, path, &Record::Device(machine.clone()))?;
            std::io::Seek::rewind(&mut file)?;
        }
        let journal = Self::load(path, file)?;
        ensure!(
            journal.machine == *machine,
            "{} holds the timings of {}; name another file",
            path.display(),
            journal.machine
        );
        Ok(journal)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::load(path, File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
    }

    fn load(path: &Path, mut file: File) -> Result<Self> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.display()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut records =
            lines.map(|(number, line)| (number, serde_json::from_str(line).ok().filter(Record::is_sound)));
        let Some((_, Some(Record::Device(machine)))) = records.next() else {
            bail!(
                "{} is not a file of timings that `tune` wrote: its first line does not name a device",
                path.display()
            );
        };
        let (entries, places, broken, searched) = Default::default();
        let mut journal = Self { path: path.to_owned(), file, machine, entries, places, broken, searched };
        for (number, record) in records {
            match record {
                Some(Record::Device(other)) => {
                    ensure!(
                        other == journal.machine,
                        "{}:{number}: the timings of another device begin here",
                        path.display()
                    );
                }
                Some(record) => journal.apply(record),
                None => eprintln!("warning: {}:{number} is damaged or was cut short, and is ignored", path.display()),
            }
        }
        Ok(journal)
    }

    fn apply(&mut self, record: Record) {
        match record {
            Record::Device(_) => {}
            Record::Searched { config, parent } => self.searched.push((config, parent)),
            Record::Timed { shape, role, timings } => {
                let at = *self.places.entry(key(&shape)).or_insert(self.entries.len());
                if at == self.entries.len() {
                    self.entries.push(Entry { shape: *shape, role, timings: BTreeMap::new() });
                }
                let entry = &mut self.entries[at];
                entry.role = entry.role.min(role);
                for timing in timings {
                    if timing.us.is_err() {
                        self.broken.insert((timing.kernel.clone(), timing.build));
                    }
                    entry.timings.insert((timing.kernel.clone(), timing.split_k), timing);
                }
            }
        }
    }

    fn add(&mut self, record: Record) -> Result<()> {
        append(&mut self.file, &self.path, &record).map(|()| self.apply(record))
    }

    pub fn add_timings(&mut self, shape: &Shape, role: Role, timings: Vec<Timing>) -> Result<()> {
        if timings.is_empty() { Ok(()) } else { self.add(Record::Timed { shape: shape.clone().into(), role, timings }) }
    }

    /// Gives a shape that was timed before a role that outranks its own.
    pub fn promote(&mut self, shape: &Shape, role: Role) -> Result<()> {
        match self.entry(shape) {
            Some(entry) if role < entry.role => {
                self.add(Record::Timed { shape: shape.clone().into(), role, timings: Vec::new() })
            }
            _ => Ok(()),
        }
    }

    pub fn add_searched(&mut self, config: KernelConfig, parent: KernelConfig) -> Result<()> {
        self.add(Record::Searched { config, parent })
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    pub fn entry(&self, shape: &Shape) -> Option<&Entry> {
        self.places.get(&key(shape)).map(|&at| &self.entries[at])
    }

    /// Whether this build of the kernel has been run so. An older build's time stands only until then.
    pub fn has_timed(&self, shape: &Shape, kernel: &Known, split_k: u32) -> bool {
        let timing = self.entry(shape).and_then(|entry| entry.timings.get(&(kernel.symbol.clone(), split_k)));
        timing.is_some_and(|timing| timing.build == kernel.build)
    }

    /// Whether this build of the kernel has ever given a wrong result, faulted or hung.
    pub fn is_broken(&self, kernel: &Known) -> bool {
        self.broken.contains(&(kernel.symbol.clone(), kernel.build))
    }
}

impl Record {
    fn is_sound(&self) -> bool {
        match self {
            Self::Device(machine) => machine.is_well_formed(),
            Self::Searched { .. } => true,
            Self::Timed { shape, timings, .. } => {
                let sizes_fit =
                    shape.size.iter().chain([&shape.batch]).all(|size| (1..=u32::MAX.into()).contains(size));
                sizes_fit
                    && timings.iter().all(|timing| timing.split_k > 0 && !timing.us.as_ref().is_ok_and(|&us| us <= 0.0))
            }
        }
    }
}

/// The newline comes first, so that a line that was cut short spoils no other.
fn append(file: &mut File, path: &Path, record: &Record) -> Result<()> {
    let newline = if matches!(record, Record::Device(_)) { "" } else { "\n" };
    let line = format!("{newline}{}", serde_json::to_string(record)?);
    file.write_all(line.as_bytes()).with_context(|| format!("cannot write to {}", path.display()))
}
