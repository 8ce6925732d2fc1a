//! Selection prunes by the floors of the cost model. It must choose as a scan of every kernel does.

use fastrand::Rng;
use static_gemm_core::kernel::{KernelRates, MachineRates};
use static_gemm_core::table::{Options, Reason, Step};
use static_gemm_core::{Batching, Factor, Op, Problem, Target, Type};
use static_gemm_logic::{Compiled, Document, Filter, Sources};

use crate::support::{card, compile};

fn shipped() -> Sources {
    Sources::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../logic").as_ref(), &Filter::default()).unwrap()
}

fn any_problem(random: &mut Rng, input: Type) -> Problem {
    let [m, n, k, batch] =
        [14, 14, 18, 3].map(|bits| (random.u64(..1 << bits) >> random.u32(..bits)) << random.u32(..4));
    let ops = [0, 1].map(|_| Op::new(random.bool(), false));
    let tight = Problem::tight(input, input.outputs()[0], ops, [m + 1, n + 1, k], batch + 1);
    let [aligned_a, aligned_b, aligned_d] = [0; 3].map(|_| random.u8(..4) != 0);
    let batching = if random.u8(..8) == 0 { Batching::Pointers } else { Batching::Strided };
    let beta = if random.bool() { Factor::Zero } else { Factor::One };
    let workspace = if random.bool() { tight.workspace } else { random.u64(..1 << 32) >> random.u32(..33) };
    Problem { aligned_a, aligned_b, aligned_d, batching, beta, workspace, ..tight }
}

/// Gives how many of the choices cut k.
fn compare_with_a_scan(compiled: &Compiled, target: Target, problems: usize, random: &mut Rng) -> usize {
    let (logic, mut splits) = (compiled.logic(), 0);
    for _ in 0..problems {
        let units = random.choice([132, 132, 114, 16, 304]).unwrap();
        let input = random.choice(&compiled.kernels).unwrap().config.input;
        let (hardware, problem, mut estimates) = (card(&target.to_string(), units), any_problem(random, input), vec![]);
        logic.explain(&hardware, &problem, &Options::of(&problem), &mut |step| {
            if let Step::Estimated(id, estimate) = step {
                estimates.push((id, estimate));
            }
        });
        let Some((id, least)) = estimates.into_iter().min_by_key(|(_, estimate)| estimate.ns) else { continue };
        let (found, (rates, machine)) = (logic.select(&hardware, &problem).unwrap(), logic.rates(id));
        assert_eq!((found.id, found.split_k), (id, least.split_k), "is a floor too high? {units} units, {problem:?}");
        assert!(matches!(found.reason, Reason::Model { ns, .. } if ns == least.ns));
        let config = compiled.kernel(id).unwrap().config;
        assert_eq!(config.predict(&problem, least.split_k, &rates, &machine, units), least.ns);
        assert!(config.splits(&problem, units).any(|split_k| split_k == least.split_k));
        splits += usize::from(least.split_k > 1);
    }
    splits
}

#[test]
fn the_shipped_logic_selects_the_first_kernel_with_the_least_estimate() {
    let (sources, mut random) = (shipped(), Rng::with_seed(5));
    let splits = [(Target::Sm(90), 2000), (Target::Gfx(0x942), 500), (Target::Cpu, 200)].map(|(target, problems)| {
        compare_with_a_scan(&sources.compile(Some(target)).unwrap(), target, problems, &mut random)
    });
    assert!(splits[0] > 50 && splits[1] > 10, "{splits:?}");
}

/// Each constant times a factor within `spread` of 1, and now and then 0.
fn disturbed<const N: usize>(mut bytes: [u8; N], spread: f64, random: &mut Rng) -> [u8; N] {
    for word in bytes.as_chunks_mut::<4>().0 {
        let factor = if random.f64() < (spread - 1.0) / 40.0 { 0.0 } else { spread.powf(2.0 * random.f64() - 1.0) };
        *word = ((f64::from(u32::from_le_bytes(*word)) * factor) as u32).to_le_bytes();
    }
    bytes
}

#[test]
fn so_does_logic_with_any_constants_and_with_many_equal_kernels() {
    let (sources, mut random, target) = (shipped(), Rng::with_seed(6), Target::Sm(90));
    let documents = sources.documents().map(|(_, document)| document).filter(|document| document.targets == [target]);
    let measured = documents.max_by_key(|document| document.kernels.len()).unwrap();
    for (copies, spread) in [(5, 1.0), (5, 1.05), (2, 1.5), (1, 2.0), (1, 3.0), (1, 3.0), (1, 8.0), (1, 8.0)] {
        let mut document = Document { sizes: vec![], ..measured.clone() };
        document.machine =
            measured.machine.map(|was| MachineRates::from_bytes(&disturbed(was.to_bytes(), spread, &mut random)));
        document.kernels.retain(|kernel| kernel.config.input == Type::F16);
        document.kernels = document.kernels.iter().cycle().take(copies * document.kernels.len()).cloned().collect();
        random.shuffle(&mut document.kernels);
        for (at, kernel) in document.kernels.iter_mut().enumerate() {
            kernel.name = format!("kernel_{at}");
            kernel.rates = KernelRates::from_bytes(&disturbed(kernel.rates.to_bytes(), spread, &mut random));
        }
        compare_with_a_scan(&compile(&[("a.yaml", document.to_yaml())]).unwrap(), target, 600 / copies, &mut random);
    }
}
