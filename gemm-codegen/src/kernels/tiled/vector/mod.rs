//! The portable kernel as a CPU wants it. One work-item walks along k for a whole tile, so there is no barrier. At each
//! step it packs A into private memory, then multiplies one panel of sums at a time in vector registers.

mod pack;

use static_gemm_core::kernel::VectorShape;
use static_gemm_core::kernel::args::flag;
use static_gemm_core::{KernelConfig, Type};

use crate::builder::{Builder, Space, Val, Var};
use crate::bytes::Bytes;
use crate::kernels::Args;
use crate::kernels::epilogue::{Epilogue, Runs};
use crate::kernels::tile::{Input, Neighbours, Tile};
use crate::number::{Number, decode, from_parts, part_type, parts};

pub fn kernel(k: &Builder, config: &KernelConfig, shape: VectorShape) {
    let args: Args = k.arguments();
    k.reserve_private(shape.private_bytes);
    let tile = Tile::of(&args, config, args.order.first_unit + k.block(), Neighbours::SharePart, [k.u32(0); 2]);
    let inputs = [0, 1].map(|side| tile.operand(&args, config, side));
    let (sum, size) = (config.input.accumulator(), config.tile.map(u32::from));
    let item = WorkItem { k, shape, size, input: config.input, sum, inputs, extent: tile.extent.map(Val::wide) };

    // A k of 0 takes one step too, which zeroes the sums.
    let end = tile.k_len + tile.k_len.equals(0).wide();
    k.count(end.like(0), end, size[2], |done| {
        let starts = inputs.map(|input| input.start + done * input.k_bytes);
        let step = Step { starts, depth: (tile.k_len - done).min(size[2]), is_first: done.equals(0) };
        item.pack_a(&step);
        k.first_of(&[inputs[1].along_k], |direction| {
            item.multiply(&step, direction == 0);
            Vec::new()
        });
    });
    item.write_out(&Epilogue::new(&args, config, tile));
}

/// Offsets are all 64 bits wide here, which lets the compiler fold their constant parts into its addressing.
struct WorkItem<'k> {
    k: &'k Builder,
    shape: VectorShape,
    /// The tile's m, n and k.
    size: [u32; 3],
    input: Type,
    sum: Type,
    inputs: [Input<'k>; 2],
    /// The rows and columns that lie inside D.
    extent: [Val<'k>; 2],
}

/// One step along k.
struct Step<'k> {
    /// Where its parts of A and B are.
    starts: [Val<'k>; 2],
    depth: Val<'k>,
    is_first: Val<'k>,
}

impl<'k> WorkItem<'k> {
    fn zero(&self) -> Val<'k> {
        self.extent[0].like(0)
    }

    /// The size of a real sum, or of one part of a complex one.
    fn part_bytes(&self) -> u32 {
        self.sum.bytes() >> u32::from(self.sum.is_complex())
    }

    /// Reads `lanes` numbers from the vectors in private memory, where imaginary parts follow the real ones.
    fn read(&self, at: Val<'k>, lanes: u32) -> Number<'k> {
        let align = self.part_bytes() * lanes;
        let part = |at| self.k.load(Space::Private, at, part_type(self.sum).times(lanes), align);
        Number { re: part(at), im: self.sum.is_complex().then(|| part(at + VectorShape::BYTES / 2)) }
    }

    fn write(&self, at: Val<'k>, vector: Number<'k>) {
        let bytes = self.part_bytes() * self.shape.lanes;
        for (part, i) in parts(&[vector]).into_iter().zip(0..) {
            self.k.store(Space::Private, at + i * bytes, part, bytes);
        }
    }

    /// Loads `lanes` neighbouring elements, as one number whose parts are vectors.
    fn load(&self, space: Space, at: Val<'k>, ty: Type, lanes: u32) -> Number<'k> {
        if ty != self.sum {
            return self.joined(&decode(ty, &Bytes::load(space, at, lanes * ty.bytes(), ty.bytes())));
        }
        let all = self.k.load(space, at, part_type(ty).times(lanes << u32::from(ty.is_complex())), ty.bytes());
        if ty.is_complex() { self.joined(&from_parts(ty, &all.lanes())) } else { all.into() }
    }

    /// The inverse of [`WorkItem::load`], for the accumulator's type.
    fn store(&self, space: Space, at: Val<'k>, vector: Number<'k>) {
        let all = if vector.im.is_some() { self.k.vector(&parts(&self.apart(vector))) } else { vector.re };
        self.k.store(space, at, all, self.sum.bytes());
    }

    fn joined(&self, numbers: &[Number<'k>]) -> Number<'k> {
        let (re, im): (Vec<_>, Vec<_>) = numbers.iter().map(|number| (number.re, number.im)).unzip();
        Number { re: self.k.vector(&re), im: Option::<Vec<_>>::from_iter(im).map(|im| self.k.vector(&im)) }
    }

    fn apart(&self, vector: Number<'k>) -> Vec<Number<'k>> {
        let im = vector.im.map(Val::lanes);
        let lanes = vector.re.lanes().into_iter().enumerate();
        lanes.map(|(lane, re)| Number { re, im: im.as_ref().map(|im| im[lane]) }).collect()
    }

    /// `conjugate_if`, for vectors.
    fn conjugated_if(&self, vector: Number<'k>, condition: Val<'k>) -> Number<'k> {
        let flip = |im: Val<'k>| im * condition.pick(im.like(-1.0), 1.0).spread_like(im);
        Number { im: vector.im.map(flip), ..vector }
    }

    /// Adds one step's product to the sums. A panel of B stays in the nearest cache while those of A pass.
    fn multiply(&self, step: &Step<'k>, b_along_k: bool) {
        let (k, VectorShape { lanes, panel: [rows, columns], .. }, size) = (self.k, self.shape, self.sum.bytes());
        let b = self.place_b(step, b_along_k);
        k.count(self.zero(), self.extent[1], columns, |column| {
            let b_columns: Vec<_> = (0..columns).map(|j| b.column(column, j)).collect();
            k.count(self.zero(), self.extent[0], rows, |row| {
                let corner = (column * self.size[0] + row) * size;
                let offsets =
                    (0..columns).flat_map(|j| (0..rows).step_by(lanes as usize).map(move |i| j * self.size[0] + i));
                let places: Vec<_> = offsets.map(|offset| corner + offset * size).collect();
                let zero = self.joined(&vec![Number::zero(k, self.sum); lanes as usize]);
                let earlier = || parts(&places.iter().map(|&at| self.read(at, lanes)).collect::<Vec<_>>());
                let initial = k.choose(step.is_first, || parts(&vec![zero; places.len()]), earlier);
                let held: Vec<_> = initial.into_iter().map(|part| k.var(part)).collect();
                let sums = || from_parts(self.sum, &held.iter().copied().map(Var::get).collect::<Vec<_>>());

                let a_panel = self.a_panel(row);
                k.count(self.zero(), step.depth, 1, |depth| {
                    let line = a_panel + depth * (rows * size);
                    let a: Vec<_> =
                        (0..rows).step_by(lanes as usize).map(|i| self.read(line + i * size, lanes)).collect();
                    let mut updated = sums();
                    for (sums, &b_column) in updated.chunks_mut(a.len()).zip(&b_columns) {
                        let b = self.load(b.space, b_column + depth * b.k_bytes, self.sum, 1);
                        sums.iter_mut().zip(&a).for_each(|(sum, &a)| *sum = b.mul_add(a, *sum));
                    }
                    held.iter().zip(parts(&updated)).for_each(|(held, part)| held.set(part));
                });
                places.iter().zip(sums()).for_each(|(&at, sum)| self.write(at, sum));
            });
        });
    }

    fn write_out(&self, epilogue: &Epilogue<'_, 'k>) {
        let (k, lanes, size, [rows, columns]) = (self.k, self.shape.lanes, self.sum.bytes(), self.extent);
        // Gives `finish` the sums in runs of this length, and then singly.
        let each_run = |length: u32, whole: Val<'k>, finish: &dyn Fn([Val<'k>; 2], Number<'k>)| {
            k.count(self.zero(), columns, 1, |column| {
                for (start, end, length) in [(self.zero(), whole, length), (whole, rows, 1)] {
                    k.count(start, end, length, |row| {
                        let lane = if length == lanes { self.zero() } else { row % lanes };
                        let at = (column * self.size[0] + row - lane) * size + lane * self.part_bytes();
                        finish([row, column], self.conjugated_if(self.read(at, length), self.inputs[1].conjugated));
                    });
                }
            });
        };
        let reads_c = epilogue.has_only(self.sum, flag::READ_C);
        let plain = || {
            let in_d = epilogue.addresses(self.sum);
            each_run(lanes, rows - rows % lanes, &|place, sums| {
                let scaled = epilogue.times_alpha(&[sums]);
                let with_c = || {
                    let c =
                        self.load(Space::Global, epilogue.address_in_c(self.sum, place), self.sum, sums.re.ty().lanes);
                    parts(&epilogue.plus_beta_times(&scaled, &[c]))
                };
                let value = from_parts(self.sum, &k.choose(reads_c, with_c, || parts(&scaled)))[0];
                self.store(Space::Global, in_d(place), value);
            });
        };
        let general = || {
            let longest = 16 / size;
            each_run(longest, epilogue.allows_runs(longest).pick(rows, 0), &|place, sums| {
                epilogue.finish(Runs { starts: vec![place.map(Val::narrow)], values: self.apart(sums) });
            });
        };
        k.either(reads_c | epilogue.has_only(self.sum, 0), plain, general);
    }
}
