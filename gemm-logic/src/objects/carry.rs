//! Finds the kernel of our own that is nearest to a solution of Tensile's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use static_gemm_core::kernel::{Atom, Family, Layout, Step, TiledShape};
use static_gemm_core::{Chip, KernelConfig, Type};

use crate::{TensileFile, TensileSolution};

/// The parameters that shape a solution's speed and have no counterpart in our generator.
const NOT_CARRIED: &[&str] = &[
    "DirectToLds",
    "DirectToVgprA",
    "DirectToVgprB",
    "GlobalReadVectorWidth",
    "LocalSplitU",
    "MatrixInstruction",
    "PersistentKernel",
    "PrefetchGlobalRead",
    "PrefetchLocalRead",
    "ScheduleIterAlg",
    "StaggerU",
    "ThreadTile",
    "VectorWidth",
    "WavefrontSize",
    "WorkGroupMapping",
];

/// Chooses kernels for one chip, and remembers its choices.
pub struct Carrier {
    chip: &'static Chip,
    known: HashMap<(Type, [u16; 3], u32), Option<KernelConfig>>,
}

impl Carrier {
    /// One that has chosen nothing yet.
    pub fn new(chip: &'static Chip) -> Self {
        Self { chip, known: HashMap::new() }
    }

    /// The kernel for a solution, unless the library never selects from its file.
    /// The file must have been read with [`Filter::keep_parameters`](crate::Filter::keep_parameters).
    pub fn config(&mut self, file: &TensileFile, solution: &TensileSolution) -> Option<KernelConfig> {
        let ([input, _], [op_a, op_b]) = (file.types(self.chip.target)?, file.problem_type.ops);
        let wanted = (input, solution.tile, solution.threads().unwrap_or(256).max(1));
        let config = (*self.known.entry(wanted).or_insert_with(|| nearest(self.chip, wanted)))?;
        Some(KernelConfig { layout: Layout::of(op_a, op_b), ..config })
    }

    /// What was not carried over from a file, a sentence at a time.
    pub fn losses(&mut self, file: &TensileFile) -> Vec<String> {
        if file.types(self.chip.target).is_none() {
            return vec!["no kernel is built, since the library never asks for this kind of GEMM".into()];
        }
        let (mut changed, mut dropped) = (BTreeMap::<_, usize>::new(), BTreeSet::<&str>::new());
        for solution in &file.solutions {
            let Some(config) = self.config(file, solution) else { continue };
            let ours = (config.tile, u32::from(config.waves[0] * config.waves[1]) * self.chip.wave);
            let theirs = (solution.tile, solution.threads().unwrap_or(ours.1));
            if theirs != ours {
                *changed.entry([theirs, ours]).or_default() += 1;
            }
            let is_set = |key: &&&str| {
                solution.parameters.get(**key).is_some_and(|value| !["0", "false", "[]"].contains(&value.as_str()))
            };
            dropped.extend(NOT_CARRIED.iter().filter(is_set).copied());
        }
        let changed = changed.into_iter().map(|(shapes, count)| {
            let [theirs, ours] = shapes.map(|([m, n, k], threads)| format!("{m}x{n}x{k} on {threads} threads"));
            format!("{theirs} became {ours} ({count} of the solutions)")
        });
        let dropped =
            (!dropped.is_empty()).then(|| format!("not carried over: {}", Vec::from_iter(dropped).join(", ")));
        changed.chain(dropped).collect()
    }
}

/// Of the kernels that fit the chip's registers, the one whose sizes differ least, with its fastest multiply step.
fn nearest(chip: &Chip, (input, tile, threads): (Type, [u16; 3], u32)) -> Option<KernelConfig> {
    const SIDES: [u16; 5] = [16, 32, 64, 128, 256];
    let step = [Step::Matrix, Step::Dot, Step::Fma].into_iter().find(|&step| Atom::of(step, input, chip).is_some())?;
    let tiles = SIDES.iter().flat_map(|&m| SIDES.iter().flat_map(move |&n| [4, 8, 16, 32, 64, 128].map(|k| [m, n, k])));
    let teams = || {
        [[2, 2], [2, 1], [1, 2], [1, 1], [4, 2], [2, 4], [4, 1], [1, 4]]
            .into_iter()
            .flat_map(|waves| [(waves, 2), (waves, 1)])
    };
    let base = KernelConfig { step, ..KernelConfig::new(Family::Tiled, input) };
    let configs =
        tiles.flat_map(|tile| teams().map(move |(waves, stages)| KernelConfig { tile, waves, stages, ..base }));
    let scored = configs.filter_map(|config| {
        let (shape, [m, n, k]) = (TiledShape::new(&config, chip).ok()?, config.tile.map(u32::from));
        let sum_words = m * n * input.accumulator().bytes() / 4 / shape.threads;
        let staged_words = (m + n) * k * input.bytes() / 4 / shape.threads;
        let short_loop = step == Step::Matrix || sum_words * k / shape.atom.cell <= 2048;
        let fits = shape.shared_bytes <= chip.shared_bytes && sum_words <= 128 && staged_words <= 32 && short_loop;
        // The tile's sides matter most, since they decide which sizes it suits.
        let sizes =
            [(m, tile[0].into(), 4), (n, tile[1].into(), 4), (k, tile[2].into(), 1), (shape.threads, threads, 1)];
        let distance = sizes.map(|(ours, theirs, weight): (u32, u32, u64)| {
            weight * 1000 * u64::from(ours.max(theirs)) / u64::from(ours.min(theirs))
        });
        fits.then_some((distance.iter().sum::<u64>(), config))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, config)| config)
}
