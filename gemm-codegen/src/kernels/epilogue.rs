//! From sums to D, for every kernel: `activation(alpha * scales * sum + beta * C + bias)`.
//!
//! The output's type and each term are arguments. All threads take the same branches, so they cost little, and each
//! step takes many elements at once, so that its loads are in flight together.

use static_gemm_core::kernel::Family;
use static_gemm_core::kernel::args::{Factor, flag};
use static_gemm_core::{Activation, KernelConfig, Type};

use super::Args;
use super::activation::activate;
use super::tile::{Tile, matrix};
use crate::builder::{Scalar, Space, Val};
use crate::bytes::Bytes;
use crate::isa::nvidia;
use crate::number::{Number, decode, encode, from_parts, parts};

/// Some of a tile's sums, in runs of equal length down its columns.
pub struct Runs<'k> {
    /// The row and column in the tile at which each run starts. Runs outside D are dropped.
    pub starts: Vec<[Val<'k>; 2]>,
    /// One run after another. Runs longer than one need [`Epilogue::allows_runs`].
    pub values: Vec<Number<'k>>,
}

impl Runs<'_> {
    fn length(&self) -> u32 {
        (self.values.len() / self.starts.len()) as u32
    }
}

pub struct Epilogue<'a, 'k> {
    args: &'a Args<'k>,
    tile: Tile<'k>,
    accumulator: Type,
    outputs: &'static [Type],
    scaled: bool,
    /// Whether the kernel refuses arrays of pointers.
    strided: bool,
}

impl<'a, 'k> Epilogue<'a, 'k> {
    pub fn new(args: &'a Args<'k>, config: &KernelConfig, tile: Tile<'k>) -> Self {
        // Sums in f32 may have come from any of the types that have them.
        let input =
            if (config.family, config.input) == (Family::Reduce, Type::F32) { Type::F8E4M3 } else { config.input };
        let outputs = if input == Type::I32 { &[Type::I32] } else { input.outputs() };
        Self {
            args,
            tile,
            accumulator: input.accumulator(),
            outputs,
            scaled: input.is_f8(),
            strided: config.family == Family::Hopper,
        }
    }

    /// Whether runs of this length, starting at its multiples, can be moved whole.
    pub fn allows_runs(&self, length: u32) -> Val<'k> {
        self.args.flags.has(flag::ALIGNED << 2) & (self.tile.extent[0] % length).equals(0)
    }

    pub fn finish(&self, runs: Runs<'k>) {
        let runs = self.apply(runs);
        self.for_output(|output| {
            self.store(output, &runs);
            Vec::new()
        });
    }

    /// Records `arm` for each type that D may have, and runs the one for the type that it has.
    fn for_output(&self, arm: impl FnMut(Type) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        self.among(self.outputs, arm)
    }

    /// The same where D is known to have one of the 16-bit types, which come before f32.
    pub fn for_narrow_output(&self, arm: impl FnMut(Type) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        self.among(&self.outputs[..self.outputs.len() - 1], arm)
    }

    fn among(&self, outputs: &[Type], mut arm: impl FnMut(Type) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        let tests: Vec<_> = outputs[1..].iter().map(|&output| self.args.output.equals(output as u32)).collect();
        self.args.output.k.first_of(&tests, |i| arm(outputs[(i + 1) % outputs.len()]))
    }

    pub fn output_is_narrow(&self) -> Val<'k> {
        self.args.output.differs(self.accumulator as u32)
    }

    /// Whether D has this type, and there is nothing to apply but alpha and exactly these of [`flag::TERMS`].
    pub fn has_only(&self, output: Type, terms: u32) -> Val<'k> {
        let Args { flags, activation, .. } = *self.args;
        (flags & flag::TERMS).equals(terms)
            & activation.equals(Activation::None as u32)
            & self.args.output.equals(output as u32)
    }

    /// The address of an element of C.
    pub fn address_in_c(&self, output: Type, place: [Val<'k>; 2]) -> Val<'k> {
        let c = &self.args.c;
        let corner = self.corner(matrix(c, self.tile.batch, self.indirect(3)), c.column_bytes, output);
        element(corner, c.column_bytes, output, place)
    }

    pub fn plus_beta_times(&self, values: &[Number<'k>], addends: &[Number<'k>]) -> Vec<Number<'k>> {
        let beta = factor(&self.args.beta, self.accumulator);
        values.iter().zip(addends).map(|(&value, &addend)| beta.mul_add(addend, value)).collect()
    }

    pub fn times_alpha(&self, sums: &[Number<'k>]) -> Vec<Number<'k>> {
        let alpha = factor(&self.args.alpha, self.accumulator);
        sums.iter().map(|&sum| alpha.times(sum)).collect()
    }

    /// The bias of a row of the tile. With none it is minus zero, which changes nothing that it is added to.
    pub fn row_bias(&self, row: Val<'k>, ty: Type) -> Bytes<'k> {
        let at = self.args.bias + (self.tile.origin[0] + row.wide()) * ty.bytes();
        let wanted = self.args.flags.has(flag::BIAS_ROWS) & row.below(self.tile.extent[0]);
        let load = || Bytes::load(Space::Global, at, ty.bytes(), ty.bytes()).words();
        let minus_zero = || vec![row.k.u32(1 << (8 * ty.bytes() - 1))];
        Bytes::from_words(&row.k.choose(wanted, load, minus_zero)).slice(0, ty.bytes())
    }

    /// Everything but the rounding and the store.
    pub fn apply(&self, mut runs: Runs<'k>) -> Runs<'k> {
        let (args, k) = (self.args, self.args.flags.k);
        runs.values = self.times_alpha(&runs.values);

        let mut update_if = |condition: Val<'k>, update: &dyn Fn(&Runs<'k>) -> Vec<Number<'k>>| {
            let updated = k.choose(condition.rarely(), || parts(&update(&runs)), || parts(&runs.values));
            runs.values = from_parts(self.accumulator, &updated);
        };
        for side in (0..2).filter(|_| self.scaled) {
            update_if(args.flags.has(flag::SCALED << side), &|runs| {
                let step = args.flags.has(flag::SCALED_EACH << side).narrow() * 4;
                let scales = self.spread([args.scale_a, args.scale_b][side], step, Type::F32, side, runs);
                runs.values.iter().zip(scales).map(|(value, scale)| value.times(scale)).collect()
            });
        }
        update_if(args.flags.has(flag::READ_C), &|runs| {
            self.plus_beta_times(&runs.values, &from_parts(self.accumulator, &self.load_c(runs)))
        });
        update_if(args.flags.has(flag::BIAS_ROWS | flag::BIAS_COLUMNS), &|runs| {
            let bias = k.first_of(&[args.flags.has(flag::BIAS_ROWS)], |side| {
                self.for_output(|output| parts(&self.spread(args.bias, k.u32(output.bytes()), output, side, runs)))
            });
            runs.values.iter().zip(from_parts(self.accumulator, &bias)).map(|(value, bias)| value.plus(bias)).collect()
        });
        runs.values = self.activated(runs.values);
        runs
    }

    pub fn activated(&self, values: Vec<Number<'k>>) -> Vec<Number<'k>> {
        if self.accumulator.is_complex() {
            return values;
        }
        let (activation, values) = (self.args.activation, parts(&values));
        let wanted = activation.differs(Activation::None as u32).rarely();
        from_parts(self.accumulator, &activation.k.choose(wanted, || activate(activation, &values), || values.clone()))
    }

    /// The parts of the elements of C that match these runs.
    fn load_c(&self, runs: &Runs<'k>) -> Vec<Val<'k>> {
        let length = runs.length();
        self.for_c(|output, address| {
            let load = |&start: &[Val<'k>; 2]| {
                Bytes::load(Space::Global, address(self.clamped(start, length)), length * output.bytes(), 16)
            };
            parts(&decode(output, &runs.starts.iter().map(load).collect()))
        })
    }

    /// Has the cache fetch this tile of C, with the work shared among so many threads.
    pub fn prefetch_c(&self, thread: Val<'k>, threads: u32) {
        let ([rows, columns], k) = (self.tile.extent, thread.k);
        self.for_c(|output, address| {
            k.count(k.u32(0), rows, nvidia::LINE_BYTES / output.bytes(), |row| {
                k.count(thread, columns, threads, |column| nvidia::prefetch(address([row, column])));
            });
            Vec::new()
        });
    }

    /// Runs `arm` with C's type, and with the way from a row and column of the tile to that element's address.
    fn for_c(&self, arm: impl Fn(Type, &dyn Fn([Val<'k>; 2]) -> Val<'k>) -> Vec<Val<'k>>) -> Vec<Val<'k>> {
        let c = &self.args.c;
        let first = matrix(c, self.tile.batch, self.indirect(3));
        self.for_output(|output| {
            let corner = self.corner(first, c.column_bytes, output);
            arm(output, &|place| element(corner, c.column_bytes, output, place))
        })
    }

    /// Rounds finished values and stores them.
    pub fn store(&self, output: Type, runs: &Runs<'k>) {
        let ([rows, columns], address) = (self.tile.extent, self.addresses(output));
        for (&[row, column], run) in
            runs.starts.iter().zip(encode(output, &runs.values).chunks(runs.length() * output.bytes()))
        {
            run.store_if(row.below(rows) & column.below(columns), address([row, column]));
        }
    }

    /// From a row and column of the tile to that element's address in D.
    pub fn addresses(&self, output: Type) -> impl Fn([Val<'k>; 2]) -> Val<'k> {
        let (args, tile) = (self.args, &self.tile);
        let first = matrix(&args.d, tile.batch, self.indirect(2)) + tile.part.wide() * args.part_bytes;
        let corner = self.corner(first, args.d.column_bytes, output);
        move |place| element(corner, args.d.column_bytes, output, place)
    }

    fn indirect(&self, operand: u32) -> Val<'k> {
        if self.strided { self.args.flags.k.bool(false) } else { self.args.flags.has(flag::INDIRECT << operand) }
    }

    fn corner(&self, matrix: Val<'k>, column_bytes: Val<'k>, ty: Type) -> Val<'k> {
        matrix + self.tile.origin[1] * column_bytes + self.tile.origin[0] * ty.bytes()
    }

    /// The nearest start inside D, where a run that will be dropped can be read with no branch.
    fn clamped(&self, [row, column]: [Val<'k>; 2], length: u32) -> [Val<'k>; 2] {
        [row.min(self.tile.extent[0] - length), column.min(self.tile.extent[1] - 1)]
    }

    /// For each value, the element of a vector that belongs to its row (side 0) or column (side 1).
    fn spread(&self, vector: Val<'k>, step: Val<'k>, ty: Type, side: usize, runs: &Runs<'k>) -> Vec<Number<'k>> {
        let first = vector + self.tile.origin[side] * step.wide();
        let load = |start: [Val<'k>; 2], down: u32| {
            let index = self.clamped(start, runs.length())[side] + if side == 0 { down } else { 0 };
            decode(ty, &Bytes::load(Space::Global, first + index * step, ty.bytes(), ty.bytes()))[0]
        };
        runs.starts.iter().flat_map(|&start| (0..runs.length()).map(move |down| load(start, down))).collect()
    }
}

/// Alpha or beta.
pub fn factor<'k>(factor: &Factor<Val<'k>>, accumulator: Type) -> Number<'k> {
    let words = [factor.low, factor.high].map(|half| half.bits_as(Scalar::U32.times(2)).lanes()).concat();
    decode(accumulator, &Bytes::from_words(&words).slice(0, accumulator.bytes()))[0]
}

fn element<'k>(corner: Val<'k>, column_bytes: Val<'k>, ty: Type, [row, column]: [Val<'k>; 2]) -> Val<'k> {
    corner + column.wide() * column_bytes + row.wide() * ty.bytes()
}
