//! One GEMM to check: a problem, with where its operands lie and what they hold.

use std::fmt;

use static_gemm::{Activation, Batching, Complex, Factor, Op, Precision, Problem, Type};

use crate::Data;

/// What a bias or a scale varies with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Along {
    /// Nothing: it is one value. Only scales can be.
    Nothing,
    /// The row of D.
    Rows,
    /// The column of D.
    Columns,
}

/// How operands are placed in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// With no gaps.
    Tight,
    /// With a gap after each column, and every column at a multiple of 16 bytes.
    Aligned,
    /// With odd leading dimensions, from one element past an aligned address.
    Odd,
}

/// One GEMM to check, in column-major terms. Arrays of four are for A, B, C and D.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub(crate) problem: Problem,
    /// What A and B hold.
    pub data: Data,
    /// The seed of all its values.
    pub seed: u64,
    /// The factor of the product.
    pub alpha: Complex<f64>,
    /// The factor of C.
    pub beta: Complex<f64>,
    /// The bias.
    pub bias: Option<Along>,
    /// The scales of A and B.
    pub scales: [Option<Along>; 2],
    /// The elements from an aligned address to the first.
    pub offsets: [usize; 4],
    /// Which operands are arrays of pointers.
    pub pointers: [bool; 4],
    /// Whether the call describes the transposed product, with a row-major D.
    pub row_major: bool,
    /// Whether the call brings a workspace of exactly the planned size.
    pub own_workspace: bool,
    /// Whether guard values surround each operand. Without them it ends where its allocation does, which is what a
    /// memory checker needs.
    pub guarded: bool,
}

fn value_of(factor: Factor, other: f64) -> Complex<f64> {
    Complex::from(match factor {
        Factor::Zero => 0.0,
        Factor::One => 1.0,
        Factor::MinusOne => -1.0,
        Factor::Other => other,
    })
}

fn factor_of(value: Complex<f64>) -> Factor {
    Factor::ALL.iter().copied().find(|&factor| value_of(factor, f64::NAN) == value).unwrap_or(Factor::Other)
}

impl Case {
    /// A case of this problem, on small integers.
    pub fn of(problem: Problem) -> Self {
        let aligned = [problem.aligned_a, problem.aligned_b, problem.aligned_d, problem.aligned_d];
        let mut case = Self {
            problem,
            data: Data::Integers,
            seed: 0,
            alpha: value_of(problem.alpha, 2.0),
            beta: value_of(problem.beta, -3.0),
            bias: problem.bias.then_some(Along::Rows),
            scales: [problem.scaled.then_some(Along::Nothing); 2],
            offsets: [0; 4],
            pointers: [problem.batching == Batching::Pointers; 4],
            row_major: false,
            own_workspace: false,
            guarded: true,
        };
        case.offsets = [0, 1, 2, 3].map(|operand| usize::from(!aligned[operand] && case.is_aligned(operand)));
        case
    }

    /// `D = op(A) op(B)` of this m, n and k.
    pub fn new(input: Type, output: Type, ops: [Op; 2], size: [u64; 3]) -> Self {
        Self::of(Problem::tight(input, output, ops, size, 1))
    }

    /// The problem that selection sees.
    pub fn problem(&self) -> Problem {
        let c_is_d = self.problem.c_is_d || self.beta == 0.0.into();
        let indirect = self.pointers[0] || self.pointers[1] || self.pointers[3] || self.pointers[2] && !c_is_d;
        Problem {
            k: if self.alpha == 0.0.into() { 0 } else { self.problem.k },
            batching: if indirect { Batching::Pointers } else { Batching::Strided },
            aligned_a: self.is_aligned(0),
            aligned_b: self.is_aligned(1),
            aligned_d: self.is_aligned(3) && (c_is_d || self.is_aligned(2)),
            alpha: factor_of(self.alpha),
            beta: factor_of(self.beta),
            c_is_d,
            bias: self.bias.is_some(),
            scaled: self.scales != [None; 2],
            ..self.problem
        }
    }

    /// The precision whose bound the result is held to. Only `f32` and its complex form have any but full.
    pub(crate) fn precision(&self) -> Precision {
        if self.problem.input.has_precisions() { self.problem.precision } else { Precision::Full }
    }

    /// The problem, to change its sizes, distances, activation or precision, or whether C is D. The case decides the
    /// rest of it.
    pub fn problem_mut(&mut self) -> &mut Problem {
        &mut self.problem
    }

    pub(crate) fn type_of(&self, operand: usize) -> Type {
        if operand < 2 { self.problem.input } else { self.problem.output }
    }

    /// The stored rows and columns of an operand.
    pub(crate) fn stored(&self, operand: usize) -> [u64; 2] {
        let p = &self.problem;
        [p.stored_a(), p.stored_b(), [p.m, p.n], [p.m, p.n]][operand]
    }

    /// The leading dimension and the stride of an operand.
    pub(crate) fn distances(&self, operand: usize) -> [u64; 2] {
        let p = &self.problem;
        [[p.lda, p.stride_a], [p.ldb, p.stride_b], [p.ldc, p.stride_c], [p.ldd, p.stride_d]][operand]
    }

    pub(crate) fn with_distances(mut self, operand: usize, [ld, stride]: [u64; 2]) -> Self {
        let p = &mut self.problem;
        match operand {
            0 => (p.lda, p.stride_a) = (ld, stride),
            1 => (p.ldb, p.stride_b) = (ld, stride),
            2 => (p.ldc, p.stride_c) = (ld, stride),
            _ => (p.ldd, p.stride_d) = (ld, stride),
        }
        self
    }

    fn is_aligned(&self, operand: usize) -> bool {
        let [ld, stride] = self.distances(operand);
        let stride = if self.problem.batch > 1 { stride } else { 0 };
        Problem::is_aligned(self.offsets[operand] as u64 | ld | stride, self.type_of(operand))
    }

    /// Sets what A and B hold.
    #[must_use]
    pub fn data(self, data: Data) -> Self {
        Self { data, ..self }
    }

    /// Leaves out the guards around the operands.
    #[must_use]
    pub fn unguarded(self) -> Self {
        Self { guarded: false, ..self }
    }

    /// Places A, B, C and D. No two get the same leading dimension by design.
    #[must_use]
    pub fn spaced(mut self, spacings: [Spacing; 4]) -> Self {
        for (operand, spacing) in spacings.into_iter().enumerate() {
            let ([run, runs], extra) = (self.stored(operand), 1 + u64::from(operand == 2));
            let unit = Problem::ALIGNMENT / u64::from(self.type_of(operand).bytes());
            let (offset, ld, gap) = match spacing {
                Spacing::Tight => (0, run, 0),
                Spacing::Aligned => (0, (run / unit + extra) * unit, unit),
                Spacing::Odd => (1, (run + 2 * extra) | 1, 3),
            };
            self.offsets[operand] = offset;
            self = self.with_distances(operand, [ld, ld * runs + gap]);
        }
        self
    }

    pub(crate) fn batch(mut self, count: u64) -> Self {
        self.problem.batch = count;
        self
    }

    /// Sets alpha and beta. For complex types, factors other than 0, 1 and -1 get an imaginary part.
    pub(crate) fn factors(self, alpha: f64, beta: f64) -> Self {
        let turned = |re: f64| self.problem.input.is_complex() && re.abs() > 1.0;
        let [alpha, beta] = [alpha, beta].map(|re| Complex::new(re, if turned(re) { -1.0 } else { 0.0 }));
        Self { alpha, beta, ..self }
    }

    pub(crate) fn c_apart(mut self, apart: bool) -> Self {
        self.problem.c_is_d = !apart;
        self
    }

    /// Sets the bias, and the activation if it applies to the type.
    pub(crate) fn fused(mut self, bias: Option<Along>, activation: Activation) -> Self {
        if activation.applies_to(self.problem.output) {
            self.problem.activation = activation;
        }
        Self { bias, ..self }
    }

    /// Sets the scales, if the type takes any.
    pub(crate) fn scaled(self, scales: [Option<Along>; 2]) -> Self {
        if self.problem.input.is_f8() { Self { scales, ..self } } else { self }
    }

    /// Has the whole batch share one matrix of an input.
    pub(crate) fn shared(self, operand: usize) -> Self {
        self.with_distances(operand, [self.distances(operand)[0], 0])
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Problem { input, output, op_a, op_b, m, n, k, batch, activation, c_is_d, precision, .. } = self.problem;
        write!(f, "{input} to {output} {op_a}{op_b} m {m} n {n} k {k} batch {batch}")?;
        for (name, value) in [("alpha", self.alpha), ("beta", self.beta)] {
            write!(f, " {name} {}", crate::wanted::Number(value, input))?;
        }
        for operand in (0..4).filter(|&operand| operand != 2 || !c_is_d) {
            let [ld, stride] = self.distances(operand);
            write!(f, "; {} ld {ld} offset {}", ["A", "B", "C", "D"][operand], self.offsets[operand])?;
            if batch > 1 {
                write!(f, " stride {stride}{}", if self.pointers[operand] { " by pointers" } else { "" })?;
            }
        }
        for (name, along) in [("bias", self.bias), ("scale of A", self.scales[0]), ("scale of B", self.scales[1])] {
            if let Some(along) = along {
                write!(f, "; {name} {}", ["per tensor", "per row", "per column"][along as usize])?;
            }
        }
        let notes = [
            (activation != Activation::None, activation.name()),
            (precision != Precision::Full, precision.name()),
            (self.row_major, "called as its row-major transpose"),
            (self.own_workspace, "caller's workspace"),
        ];
        notes.iter().filter(|(applies, _)| *applies).try_for_each(|(_, note)| write!(f, "; {note}"))?;
        write!(f, "; data {:?}", self.data)
    }
}
