//! The cases for one kernel, sized from its tile. Each group is a kind of bug that GEMM libraries have had.

use fastrand::Rng;
use static_gemm::{Activation, Kernel, KernelConfig, KernelRefusal, Op, Precision, Problem, Target, Type};
use static_gemm_core::kernel::{Family, Layout, Step};

use crate::Spacing::{Aligned, Odd, Tight};
use crate::{Along, Case, Data, Level, Spacing};

/// A case with the kernel that is to run it, if it is forced.
#[derive(Clone, Copy)]
pub struct Forced {
    pub group: &'static str,
    pub kernel: Option<&'static Kernel>,
    pub split_k: u32,
    pub case: Case,
}

/// Collects the cases that a kernel accepts. What a case leaves open takes each of its values in turn.
pub struct Cases {
    kernel: &'static Kernel,
    pub config: KernelConfig,
    pub level: Level,
    /// The m, n and k at whose multiples the kernel has edges.
    pub tile: [u64; 3],
    /// A k that goes round all the kernel's stages, and ends within a step.
    deep: u64,
    ops: Vec<[Op; 2]>,
    turn: usize,
    rng: Rng,
    pub group: &'static str,
    pub list: Vec<Forced>,
}

const SCALES: [[Option<Along>; 2]; 5] = [
    [Some(Along::Rows), Some(Along::Columns)],
    [Some(Along::Nothing), Some(Along::Nothing)],
    [Some(Along::Rows), None],
    [Some(Along::Nothing), Some(Along::Columns)],
    [None, Some(Along::Nothing)],
];

/// Whether it is a kernel for a CPU, native or through OpenCL.
fn has_blocks(config: &KernelConfig) -> bool {
    config.family.is_cpu() || config.step == Step::Vector
}

impl Cases {
    pub fn new(kernel: &'static Kernel, level: Level) -> Self {
        let config = *kernel.config();
        let [m, n, k] = config.tile.map(u64::from);
        let tile = if has_blocks(&config) {
            // Its `tile` is a block for the caches, which the group `blocks` crosses. This is about its registers.
            [m.min(16), n.min(6), k.min(16)]
        } else {
            [m * u64::from(config.cluster[0]), n * u64::from(config.cluster[1]), config.step_k()]
        };
        let choices = if config.input.is_complex() { Op::ALL } else { &[Op::N, Op::T] };
        let pairs = choices.iter().flat_map(|&a| choices.iter().map(move |&b| [a, b]));
        let ops = pairs.filter(|&[a, b]| [Layout::Any, Layout::of(a, b)].contains(&config.layout)).collect();
        let deep = (u64::from(config.stages) + 1) * tile[2] + 3;
        Self { kernel, config, level, tile, deep, ops, turn: 0, rng: Rng::with_seed(0), group: "", list: Vec::new() }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// A plain product with the next transpositions, on tight operands. If the kernel needs a longer k it gets one.
    pub fn product(&mut self, [m, n, k]: [u64; 3]) -> Case {
        // Each pair lasts two turns, so that it meets both of two alternating spacings.
        let ops = self.ops[(self.turn / 2 + self.turn / (2 * self.ops.len())) % self.ops.len()];
        self.turn += 1;
        let output = self.pick(self.config.input.outputs());
        let tight = |k| Problem::tight(self.config.input, output, ops, [m, n, k], 1);
        let sized = |k| Case::of(Problem { precision: self.config.precision(), ..tight(k) });
        match self.config.accepts(&sized(k).problem(), 1) {
            Err(KernelRefusal::ShortK(least)) if k > 0 => sized(k + least),
            _ => sized(k),
        }
    }

    /// A product with some alpha, beta and C.
    pub fn update(&mut self, size: [u64; 3], spacing: Spacing) -> Case {
        let (alpha, beta) = (self.pick(&[1.0, 1.0, -1.0, 2.0]), self.pick(&[0.0, 0.0, 1.0, -3.0]));
        self.product(size).spaced([spacing; 4]).factors(alpha, beta).c_apart(self.rng.bool())
    }

    /// The same with some bias, activation and scales.
    fn fused(&mut self, size: [u64; 3], spacing: Spacing) -> Case {
        let (bias, activation) = (self.pick(&[Along::Rows, Along::Columns]), self.pick(Activation::ALL));
        self.update(size, spacing).fused(Some(bias), activation).scaled(self.pick(&SCALES))
    }

    pub fn add(&mut self, case: Case) {
        self.add_split(case, 1);
    }

    pub fn add_split(&mut self, mut case: Case, split_k: u32) {
        case.seed = self.rng.u64(..);
        if self.kernel.accepts(&case.problem(), split_k).is_ok() {
            self.list.push(Forced { group: self.group, kernel: Some(self.kernel), split_k, case });
        }
    }

    /// Runs a group for aligned and for odd operands, `rounds` times at the default level and more when thorough.
    pub fn each(&mut self, group: &'static str, rounds: usize, add: impl Fn(&mut Self, usize, Spacing)) {
        self.group = group;
        for round in 0..if self.level == Level::Thorough { 2 * rounds } else { rounds } {
            add(self, round, Aligned);
            add(self, round, Odd);
        }
    }

    /// A size with an edge in each direction.
    fn ragged(&self) -> [u64; 3] {
        [self.tile[0] + 9, self.tile[1] + 11, self.deep]
    }

    /// A few cases of one or two tiles, for slow devices and memory checkers.
    pub fn quick(&mut self) {
        let ([m, n, k], deep) = (self.tile, self.deep);
        self.group = "quick";
        // Steps of one pair, where `product` takes two turns for each.
        let mut next = |make: &dyn Fn(&mut Self) -> Case, split_k| {
            let case = make(self);
            self.turn += if self.config.input.is_complex() { 9 } else { 1 };
            self.add_split(Case { guarded: case.problem.batch > 1, ..case }, split_k);
        };
        next(&|all| all.product([m, n, 2 * k]), 1);
        next(&|all| all.update([m + 3, 7, deep], Aligned).factors(2.0, -3.0), 1);
        next(&|all| all.fused([5, n + 1, k + 1], Odd), 1);
        next(&|all| all.update([7, 6, 3], Odd).batch(2).data(Data::NonFinite), 1);
        next(&|all| all.fused([9, 5, 2 * k + 1], Aligned), 2);
    }

    pub fn full(&mut self, compute_units: u64) {
        self.shapes();
        self.special_values();
        self.epilogues();
        self.batches();
        self.splits();
        if self.config.input.has_precisions() {
            self.promises_of_f32();
        }
        if has_blocks(&self.config) {
            self.blocks()
        } else {
            self.many_tiles(compute_units)
        }
        if self.config.family == Family::Hopper {
            self.hopper(compute_units);
        }
    }

    fn shapes(&mut self) {
        let ([m, n, k], deep) = (self.tile, self.deep);
        let around = |tile: u64| [1, 2, 7, (tile - 1).max(3), tile, tile + 1, 2 * tile + 3, 3 * tile, tile / 2 + 5];
        let depths = [1, 2, 5, (k - 1).max(3), k, k + 1, 2 * k, deep, 11 * k + 7];
        self.each("edges", 18, |all, round, spacing| {
            let lap = round / 9;
            let size =
                [around(m)[round % 9], around(n)[(2 * round + 4 * lap) % 9], depths[(4 * round + 7 * lap + 3) % 9]];
            let case = all.update(size, spacing);
            all.add(case);
        });
        self.each("layouts", self.ops.len(), |all, _, spacing| {
            let case = all.update([2 * m + 5, 2 * n + 3, deep], spacing);
            all.add(case);
        });
        self.each("whole-tiles", 3, |all, round, spacing| {
            let case = all.product([2 * m, 3 * n, deep - 3]).spaced([if spacing == Odd { Tight } else { Aligned }; 4]);
            all.add(case.factors(1.0, [0.0, 0.0, 1.0][round % 3]));
        });
        self.each("one-unaligned", 2, |all, round, spacing| {
            let (mut case, operand) =
                (all.update(all.ragged(), Aligned), 2 * (round % 2) + usize::from(spacing == Odd));
            case.offsets[operand] = 1;
            all.add(if operand == 2 { case.factors(1.0, 2.0).c_apart(true) } else { case });
        });
        self.each("random", 2, |all, round, spacing| {
            let case = all.update([m + 1, n + 2, [deep, 9 * k + 1][round % 2]], spacing);
            all.add(Case { row_major: round % 2 == 1, ..case.data(Data::Random) });
        });
    }

    fn special_values(&mut self) {
        self.each("beta-zero", 1, |all, _, spacing| {
            let case = all.product(all.ragged()).spaced([spacing; 4]);
            all.add(case.c_apart(spacing == Odd));
        });
        self.each("alpha-zero", 1, |all, _, spacing| {
            let case = all.fused(all.ragged(), spacing).factors(0.0, 2.0).data(Data::NaN);
            all.add(case);
        });
        self.each("k-zero", 2, |all, round, spacing| {
            let case = all.update([all.tile[0] + 1, 5, 0], spacing);
            all.add(case.factors(1.0, [-3.0, 0.0][round % 2]));
        });
        self.each("empty", 2, |all, round, spacing| {
            let [m, n, batch] = [[0, 3, 1], [3, 0, 1], [3, 3, 0]][(2 * round + usize::from(spacing == Odd)) % 3];
            let case = all.update([m, n, 70], spacing);
            all.add(case.batch(batch));
        });
        if self.config.input != Type::I8 {
            self.each("non-finite", 2, |all, round, spacing| {
                let case = all.update(all.ragged(), spacing).data(Data::NonFinite);
                all.add(case.fused(None, [Activation::None, Activation::Relu][round % 2]));
            });
            self.each("nan-through-activation", 1, |all, _, spacing| {
                let case = all.product([3, 4, 5]).data(Data::NaN);
                all.add(case.fused(None, if spacing == Odd { Activation::Gelu } else { Activation::Silu }));
            });
        }
        if self.config.input == Type::F16 {
            self.each("past-f16-range", 1, |all, _, spacing| {
                let mut case = all.product([9, 10, 400]).data(Data::Overflowing);
                case.problem.output = Type::F16;
                all.add(case.spaced([spacing; 4]));
                all.add_split(case.spaced([spacing; 4]), 3);
            });
        }
        if self.config.input.is_f8() && self.kernel.target() == Target::Sm(90) {
            self.each("same-sign", 1, |all, _, spacing| {
                let case = all.product([9, 10, if spacing == Odd { 128 } else { 1152 }]);
                all.add(case.spaced([spacing; 4]).data(Data::SameSign));
            });
        }
        if self.config.input == Type::I8 {
            self.each("wrapping", 1, |all, _, spacing| {
                let case = all.update([9, 10, 2500], spacing);
                all.add(case.factors(40_001.0, 1e9));
            });
        }
    }

    fn epilogues(&mut self) {
        self.each("epilogue", 5, |all, round, spacing| {
            let bias = [Some(Along::Rows), Some(Along::Columns), None][(round + usize::from(spacing == Odd)) % 3];
            let case =
                all.update(all.ragged(), spacing).fused(bias, Activation::ALL[round % 4]).scaled(SCALES[round % 5]);
            // Random sums are small enough to reach the curved part of an activation.
            let data = if round % 4 >= 2 { Data::Random } else { Data::Integers };
            all.add(Case { row_major: round % 5 == 4, ..case.data(data) });
        });
    }

    fn batches(&mut self) {
        self.each("batch", 4, |all, round, spacing| {
            let case = all.fused([all.tile[0] + 2, all.tile[1] + 1, all.tile[2] + 5], spacing).batch(3);
            all.add(match round % 4 {
                2 => case.factors(1.0, 2.0).c_apart(true).shared(2),
                3 => case,
                input => case.shared(input),
            });
        });
        self.each("batch-thin", 3, |all, round, spacing| {
            let mut size = [5, 6, 7];
            size[round % 3] = 1;
            let case = all.update(size, if spacing == Odd { Odd } else { Tight });
            all.add(case.batch(9));
        });
        self.each("batch-small", 2, |all, round, spacing| {
            let case = all.update([[4, 16, 3, 8][round % 4]; 3], if spacing == Odd { Odd } else { Tight });
            all.add(case.batch(301));
        });
        self.each("pointers", 3, |all, round, spacing| {
            let mut case = all.update([all.tile[0] + 1, 7, 3 * all.tile[2] + 1], spacing).batch(4);
            case.pointers = [[true; 4], [true, false, true, false], [false, true, false, true]][round % 3];
            all.add(if round % 3 == 2 { case.shared(1) } else { case });
            all.add_split(case, 2);
        });
    }

    fn splits(&mut self) {
        let [m, n, k] = self.tile;
        self.each("split", 5, |all, round, spacing| {
            let split_k = [2, 3, 4, 8, 37][round % 5];
            let case = all.update([m + 3, n + 1, (2 * u64::from(split_k) - 1) * k + 3], spacing);
            all.add_split(case, split_k);
            // Fewer steps than parts, or one step to each.
            let case = all.fused([m / 2 + 1, 9, 3 * k - 1], spacing).batch(3);
            all.add_split(Case { own_workspace: true, ..case }, split_k);
        });
        self.each("split-values", 1, |all, _, spacing| {
            for (data, split_k) in [(Data::Random, 3), (Data::NonFinite, 2), (Data::NonFinite, 17)] {
                let case = all.update([m + 1, 13, 20 * k + 1], spacing);
                all.add_split(case.data(data), split_k);
            }
        });
        self.each("workspace", 1, |all, _, spacing| {
            let case = all.update(all.ragged(), spacing);
            all.add(Case { own_workspace: true, ..case });
        });
    }

    /// Kernels that build f32 from narrower products, which they may from a k of 64, must keep plain f32's promises.
    /// Those of another precision must keep its own, at any k.
    fn promises_of_f32(&mut self) {
        use Data::{
            BadlyScaled, Cancelling, IdentityTimes, LargeIntegers, NearMax, NonFinite, Random, Subnormal,
            TimesIdentity, WideRange,
        };
        self.group = "f32-promises";
        let precision = self.config.precision();
        let depths: &[u64] = match (self.level, precision) {
            (Level::Thorough, _) => &[1, 63, 64, 65, 300],
            (_, Precision::Full) => &[63, 64, 130],
            _ => &[1, 64, 130],
        };
        for data in [
            Random,
            WideRange,
            BadlyScaled,
            Cancelling,
            TimesIdentity,
            IdentityTimes,
            LargeIntegers,
            Subnormal,
            NearMax,
            NonFinite,
        ] {
            if precision == Precision::Tf32 && matches!(data, Subnormal | NearMax) {
                continue;
            }
            for &k in depths {
                let (case, spacing) = (self.product([35, 33, k]), self.pick(&[Aligned, Odd]));
                if case.problem.k == k {
                    self.add(case.spaced([spacing; 4]).data(data));
                }
            }
        }
    }

    /// More tiles than compute units, so that a persistent kernel's blocks each take several.
    fn many_tiles(&mut self, compute_units: u64) {
        let ([m, n, k], deep) = (self.tile, self.deep);
        let tiles = (9 * compute_units / 4 + 3).div_ceil(self.config.cluster_size().into()).max(12);
        let down = tiles.isqrt() + 2;
        self.each("many-tiles", 1, |all, round, spacing| {
            let size = if spacing == Aligned {
                [down * m - 8, tiles.div_ceil(down) * n - n / 2, deep]
            } else {
                [tiles * m + 1, 9, k + 1]
            };
            let case = if round == 0 { all.product(size).spaced([spacing; 4]) } else { all.fused(size, spacing) };
            all.add(case);
            let case = all.update([9, 11, 4 * k], spacing).batch(tiles);
            all.add_split(case, 1 + round as u32);
        });
    }

    /// Sizes past each side of the CPU's block, with work for several threads, and the thin shapes that it turns over.
    fn blocks(&mut self) {
        let [m, n, k] = self.config.tile.map(u64::from);
        let sizes = [
            [2 * m + 3, 7, 19],
            [19, 2 * n + 1, 9],
            [21, 14, 2 * k + 5],
            [m + 17, 50, k + 9],
            [1, 300, 90],
            [3, 70, k + 1],
            [300, 1, 90],
            [150, 170, 130],
            [1, 1, 300],
            [401, 8, 2],
            [103, 2, 70],
        ];
        self.each("blocks", sizes.len(), |all, round, spacing| {
            let size = sizes[round % sizes.len()];
            let case = if spacing == Odd {
                all.fused(size, spacing)
            } else {
                all.update(size, if round % 2 == 0 { Tight } else { spacing })
            };
            all.add(case);
        });
    }
}
