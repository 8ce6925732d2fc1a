//! Whatever parameters logic gives, they are refused with a reason or become a kernel that can be planned.

use fastrand::Rng;
use static_gemm_codegen::source;
use static_gemm_core::kernel::{Family, KernelRates, Layout, MachineRates, Step};
use static_gemm_core::{Chip, KernelConfig, Op, Problem, Type};

fn pick<T: Copy>(random: &mut Rng, values: &[T]) -> T {
    values[random.usize(..values.len())]
}

/// Mostly sensible for its family, with some parameters wild.
fn config(random: &mut Rng) -> KernelConfig {
    let family = pick(random, &[Family::Tiled, Family::Hopper, Family::Streamed]);
    let input = pick(random, Type::ALL);
    let mut config = KernelConfig { layout: pick(random, Layout::ALL), ..KernelConfig::new(family, input) };
    match family {
        Family::Tiled => {
            config.step = pick(random, Step::ALL);
            config.tile = [16 << random.u32(..4), 8 << random.u32(..5), 2 << random.u32(..6)];
            config.waves = [1 << random.u32(..3), 1 << random.u32(..3)];
            config.stages = random.u8(1..=2);
        }
        Family::Hopper => {
            config.step = pick(random, &[Step::Matrix, Step::Matrix, Step::Bf16x3, Step::Tf32, Step::F64]);
            config.tile = [32 * random.u16(1..=8), 8 * random.u16(1..=32), pick(random, &[8, 16, 32, 64, 64, 128])];
            (config.waves, config.turns) = pick(random, &[([1, 1], 1), ([2, 1], 1), ([3, 1], 1), ([1, 1], 2)]);
            config.widths = random.u8(1..=3);
            config.cluster = [random.u8(1..=2), random.u8(1..=2)];
            config.stages = random.u8(2..=6);
        }
        _ => (config.tile, config.lanes) = ([(); 3].map(|()| 1 << random.u32(..4)), 1 << random.u32(..6)),
    }
    match random.u32(..12) {
        0 => config.tile[random.usize(..3)] = pick(random, &[0, 3, 1024, u16::MAX]),
        1 => config.waves[random.usize(..2)] = pick(random, &[0, 3, 128, u8::MAX]),
        2 => config.cluster[random.usize(..2)] = pick(random, &[0, 3, u8::MAX]),
        3 => config.stages = pick(random, &[0, u8::MAX]),
        4 => config.lanes = pick(random, &[0, 3, 64]),
        5 => (config.widths, config.turns) = (pick(random, &[0, 1, 33, u8::MAX]), pick(random, &[0, 1, 3, u8::MAX])),
        _ => {}
    }
    config
}

fn valid_configs(seed: u64, family: Family) -> impl Iterator<Item = (KernelConfig, &'static Chip)> {
    let mut random = Rng::with_seed(seed);
    let candidates = (0..4_000_000).map(move |_| (config(&mut random), &Chip::ALL[random.usize(..Chip::ALL.len())]));
    candidates.filter(move |(config, chip)| config.validate(chip.target).is_ok() && config.family == family)
}

#[test]
fn every_valid_config_is_generated_the_same_way_twice_under_its_symbol() {
    for family in [Family::Tiled, Family::Hopper, Family::Streamed] {
        let configs: Vec<_> = valid_configs(1, family).take(25).collect();
        assert_eq!(configs.len(), 25, "{family}");
        for (config, chip) in configs {
            let text = source(&config, chip).unwrap();
            assert!(text.contains(&format!(" void {config}(")), "{config}");
            assert!(text == source(&config, chip).unwrap(), "{config}");
        }
    }
}

#[test]
fn the_model_chooses_only_splits_that_the_kernel_accepts_at_any_size() {
    let (mut random, mut accepted) = (Rng::with_seed(2), 0);
    for family in [Family::Tiled, Family::Hopper, Family::Streamed] {
        for (config, chip) in valid_configs(3, family).take(40).flat_map(|pair| [pair; 100]) {
            let mut size = || random.u64(..) >> pick(&mut random, &[0, 20, 32, 44, 50, 54, 56, 58, 60, 62]);
            let (sizes, batch) = ([size().max(1), size().max(1), size()], (size() >> 8).max(1));
            let ops = config.layout.transposes().unwrap_or([true, true]).map(|transposed| Op::new(transposed, false));
            let problem = Problem::tight(config.input, config.input.outputs()[0], ops, sizes, batch);
            let units = chip.compute_units;
            match config.estimate(&problem, &KernelRates::default(), &MachineRates::default(), units) {
                Ok(estimate) => {
                    assert_eq!(config.accepts(&problem, estimate.split_k), Ok(()), "{config} {problem:?}");
                    let split = config.split(&problem, estimate.split_k);
                    assert!(split.parts.saturating_mul(split.part_k) >= problem.k, "{config} {problem:?}");
                    assert!(config.order(&problem, &split).units < 1 << 31, "{config} {problem:?}");
                    accepted += 1;
                }
                Err(refusal) => assert_eq!(config.accepts(&problem, 1), Err(refusal), "{config} {problem:?}"),
            }
        }
    }
    assert!(accepted > 1000);
}

/// On a card the lack of it shows only now and then, when other blocks' loads hold up this one's.
#[test]
fn a_stage_that_ordinary_loads_read_is_fenced_before_tma_may_fill_it_again() {
    let (config, chip) = valid_configs(4, Family::Hopper).find(|(config, _)| !config.uses_wgmma()).unwrap();
    let text = source(&config, chip).unwrap();
    let releases: Vec<_> = text.split("mbarrier.arrive.shared::cta").collect();
    assert!(releases.len() > 1, "{config}");
    for before in &releases[..releases.len() - 1] {
        let since_the_wait = before.rsplit("mbarrier.try_wait").next().unwrap();
        assert!(since_the_wait.contains("fence.proxy.async"), "{config}");
    }
}
