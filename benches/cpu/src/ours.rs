//! One product through each of our interfaces.

use std::ffi::{c_char, c_int, c_void};
use std::hint::black_box;
use std::ptr::null_mut;
use std::slice::{from_raw_parts, from_raw_parts_mut};

use ndarray::{ArrayView2, ArrayViewMut2, ShapeBuilder};
use peers::{Entrant, Product};
use static_gemm::{
    Activation, Complex, Device, Element, Error, Gemm, Input, Library, Mat, MatMut, Output, Plan, Pointers,
    PointersMut, Target, Type, config,
};
use static_gemm_c as _;

/// The interfaces. `run` has its orders and factors as constants, and `general` has nothing so.
pub const INTERFACES: [&str; 10] =
    ["run", "general", "plan", "config", "c", "cblas", "fortran", "ndarray", "nalgebra", "faer"];

/// A [`Product`], and what the peers cannot be asked for.
#[derive(Clone, Copy)]
pub struct Task {
    pub product: Product,
    /// A bias for each row, and the function that follows it.
    pub epilogue: Option<(*const c_void, Activation)>,
    /// Whether the batch is given as arrays of pointers.
    pub pointers: bool,
}

fn entrant(name: &'static str, mut once: impl FnMut() -> Result<(), Error> + 'static) -> Option<Entrant> {
    Some((name, Box::new(move |times| (0..times).for_each(|_| once().unwrap()))))
}

// SAFETY (throughout): the caller of `Task::entrants` vouches for the operands.

/// The sizes and the operands, which the compiler must not know from one call to the next.
#[inline(always)]
fn fresh<'a, I, O>(product: &Product, lengths: &[usize; 3]) -> ([usize; 3], &'a [I], &'a [I], &'a mut [O]) {
    let (&Product { size, a, b, d, .. }, lengths) = black_box((product, lengths));
    unsafe {
        let (a, b) = (from_raw_parts(a.cast(), lengths[0]), from_raw_parts(b.cast(), lengths[1]));
        (size, a, b, from_raw_parts_mut(d.cast(), lengths[2]))
    }
}

#[inline(always)]
fn view<'a, T: Element>(values: impl Into<static_gemm::Span<'a, T>>, size: [usize; 2], by_rows: bool) -> Mat<'a, T> {
    if by_rows { Mat::row_major(values, size[0], size[1]) } else { Mat::col_major(values, size[0], size[1]) }
}

#[inline(always)]
fn number<T: Element>(value: bool) -> T {
    T::from_c64(f64::from(u8::from(value)).into())
}

impl Task {
    /// An entrant for each of these interfaces that can express the task. With `kernels`, one for each kernel too.
    ///
    /// # Safety
    /// The operands must be of these types, and outlive the entrants, which must run in turn.
    pub unsafe fn entrants<I: Input, O: Output<I>>(self, interfaces: &[&str]) -> Vec<Entrant> {
        let Product { batch, adds, transposed, threads, .. } = self.product;
        let (device, mut all) = (Device::cpu().with_threads(threads as u32), Vec::new());
        let single = batch == 1 && self.epilogue.is_none() && !self.pointers;
        for &name in interfaces {
            let device = device.clone();
            let entrant = match name {
                "run" if self.pointers => self.through_pointers::<I, O>(device),
                "run" if single => self.with_constants::<I, O>(device),
                "run" => self.run::<I, O>("run", device),
                "general" if single => self.general::<I, O>(device),
                "plan" if !self.pointers => {
                    self.planned::<I, O>("plan", self.gemm::<I, O>().plan(&device).unwrap(), device)
                }
                "config" if single && !adds && transposed == [false; 2] => self.declared(I::TYPE, device),
                "c" | "cblas" | "fortran" if single => self.foreign(name, I::TYPE),
                "ndarray" | "nalgebra" | "faer" if single && !adds => self.adapted::<I, O>(name, device),
                "one-thread" => Self { product: Product { threads: 1, ..self.product }, ..self }
                    .run::<I, O>("one-thread", device.with_threads(1)),
                "kernels" => {
                    let plans = Library::builtin().kernels(Target::Cpu);
                    for plan in plans.filter_map(|kernel| self.gemm::<I, O>().plan_with(&device, kernel, 1).ok()) {
                        all.extend(self.planned::<I, O>(plan.kernel().name(), plan, device.clone()));
                    }
                    None
                }
                _ => {
                    assert!(
                        INTERFACES.contains(&name),
                        "`{name}` is not `one-thread`, `kernels` or any of {INTERFACES:?}"
                    );
                    None
                }
            };
            all.extend(entrant);
        }
        all
    }

    /// The name of the kernel that is chosen.
    pub fn kernel<I: Input, O: Output<I>>(&self) -> &'static str {
        self.gemm::<I, O>().plan(Device::cpu()).unwrap().kernel().name()
    }

    fn lengths(&self) -> [usize; 3] {
        let [m, n, k] = self.product.size;
        [m * k, k * n, m * n].map(|len| len * self.product.batch)
    }

    fn gemm<'a, I: Input, O: Output<I>>(&self) -> Gemm<'a, I, O> {
        self.gemm_with(&self.lengths(), number(self.product.adds))
    }

    #[inline(always)]
    fn gemm_with<'a, I: Input, O: Output<I>>(&self, lengths: &[usize; 3], beta: I::Accumulator) -> Gemm<'a, I, O> {
        let (([m, n, k], a, b, d), Product { transposed, batch, .. }) = (fresh(&self.product, lengths), self.product);
        let (a, b) =
            (view(a, [m, k], transposed[0]).batch(batch, m * k), view(b, [k, n], transposed[1]).batch(batch, k * n));
        let gemm = Gemm::new(a, b, MatMut::col_major(d, m, n).batch(batch, m * n)).beta(beta);
        match self.epilogue {
            Some((bias, activation)) => {
                gemm.bias_per_row(unsafe { from_raw_parts(bias.cast(), m) }).activation(activation)
            }
            None => gemm,
        }
    }

    fn run<I: Input, O: Output<I>>(self, name: &'static str, device: Device) -> Option<Entrant> {
        let (lengths, beta) = (self.lengths(), number(self.product.adds));
        entrant(name, move || self.gemm_with::<I, O>(&lengths, beta).run(&device))
    }

    fn planned<I: Input, O: Output<I>>(self, name: &'static str, plan: Plan, device: Device) -> Option<Entrant> {
        let (lengths, beta, Product { transposed, batch, adds, .. }) =
            (self.lengths(), number(self.product.adds), self.product);
        if batch > 1 || adds || self.epilogue.is_some() {
            return entrant(name, move || plan.run(self.gemm_with::<I, O>(&lengths, beta), &device));
        }
        entrant(name, move || {
            let ([m, n, k], a, b, d) = fresh::<I, O>(&self.product, &lengths);
            let (a, b) = (view(a, [m, k], transposed[0]), view(b, [k, n], transposed[1]));
            plan.run(Gemm::new(a, b, MatMut::col_major(d, m, n)), &device)
        })
    }

    fn with_constants<I: Input, O: Output<I>>(self, device: Device) -> Option<Entrant> {
        let lengths = self.lengths();
        macro_rules! with {
            ($($turn_a:literal $turn_b:literal $adds:literal),*) => {
                match (self.product.transposed, self.product.adds) {$(
                    ([$turn_a, $turn_b], $adds) => entrant("run", move || {
                        let ([m, n, k], a, b, d) = fresh::<I, O>(&self.product, &lengths);
                        Gemm::new(view(a, [m, k], $turn_a), view(b, [k, n], $turn_b), MatMut::col_major(d, m, n)).beta(number($adds)).run(&device)
                    }),
                )*}
            };
        }
        with!(false false false, false true false, true false false, true true false, false false true, false true true, true false true, true true true)
    }

    fn leading_dimensions(&self) -> [usize; 3] {
        let Product { size: [m, n, k], transposed, .. } = self.product;
        [if transposed[0] { k } else { m }, if transposed[1] { n } else { k }, m]
    }

    fn general<I: Input, O: Output<I>>(self, device: Device) -> Option<Entrant> {
        let (lengths, [turn_a, turn_b]) = (self.lengths(), self.product.transposed);
        let given = (self.leading_dimensions(), [true, self.product.adds].map(number), [turn_a, turn_b, false]);
        entrant("general", move || {
            let (([m, n, k], a, b, d), &([lda, ldb, ldd], [alpha, beta], by_rows)) =
                (fresh::<I, O>(&self.product, &lengths), black_box(&given));
            let (a, b) = (view(a, [m, k], by_rows[0]).ld(lda), view(b, [k, n], by_rows[1]).ld(ldb));
            let d = if by_rows[2] { MatMut::row_major(d, m, n) } else { MatMut::col_major(d, m, n) };
            Gemm::new(a, b, d.ld(ldd)).alpha(alpha).beta(beta).run(&device)
        })
    }

    fn through_pointers<I: Input, O: Output<I>>(self, device: Device) -> Option<Entrant> {
        let (([m, n, k], a, b, d), transposed) =
            (fresh::<I, O>(&self.product, &self.lengths()), self.product.transposed);
        let [a, b] = [a.chunks(m * k), b.chunks(k * n)].map(|matrices| Pointers::new(&device, matrices).unwrap());
        let mut d = PointersMut::new(&device, d.chunks_mut(m * n)).unwrap();
        entrant("run", move || {
            let (a, b) = (view(&a, [m, k], transposed[0]), view(&b, [k, n], transposed[1]));
            Gemm::new(a, b, MatMut::col_major(&mut d, m, n)).run(&device)
        })
    }

    fn declared(self, of: Type, device: Device) -> Option<Entrant> {
        let lengths = self.lengths();
        macro_rules! with {
            ($($name:ident $word:ident $type:ty),*) => {
                match of {
                    $(Type::$name => entrant("config", move || {
                        config! { struct Declared { input: $word, m: _, n: _, k: _ } }
                        let ([m, n, k], a, b, d) = fresh::<$type, $type>(&self.product, &lengths);
                        let (a, b) = (Mat::col_major(a, m, k).typed()?, Mat::col_major(b, k, n).typed()?);
                        Declared::run(a, b, MatMut::col_major(d, m, n).typed()?, &device)
                    }),)*
                    _ => None,
                }
            };
        }
        with!(F32 f32 f32, F64 f64 f64, C32 c32 Complex<f32>, C64 c64 Complex<f64>, F16 f16 static_gemm::f16)
    }

    /// A user has the arrays already, so the other libraries' own checks are left out.
    fn adapted<I: Input, O: Output<I>>(self, name: &str, device: Device) -> Option<Entrant> {
        let (lengths, [lda, ldb, _], [turn_a, turn_b]) =
            (self.lengths(), self.leading_dimensions(), self.product.transposed);
        let steps = [(lda, turn_a), (ldb, turn_b)].map(|(ld, turned)| if turned { (ld, 1) } else { (1, ld) });
        macro_rules! with {
            ($name:tt, |$first:ident, $size:ident, $steps:ident| $input:expr, $output:expr) => {
                entrant($name, move || unsafe {
                    let (([m, n, k], a, b, d), steps) = (fresh::<I, O>(&self.product, &lengths), black_box(&steps));
                    let input = |$first: *const I, $size: (usize, usize), $steps: (usize, usize)| $input;
                    let output = |$first: *mut O, $size: (usize, usize), $steps: (usize, usize)| $output;
                    let (a, b) = (input(a.as_ptr(), (m, k), steps[0]), input(b.as_ptr(), (k, n), steps[1]));
                    with!(@run $name, a, b, output(d.as_mut_ptr(), (m, n), (1, m)))
                })
            };
            (@run "nalgebra", $a:ident, $b:ident, $d:expr) => {
                Gemm::new((&$a).try_into()?, (&$b).try_into()?, (&mut $d).try_into()?).run(&device)
            };
            (@run $name:tt, $a:ident, $b:ident, $d:expr) => {
                Gemm::new($a.try_into()?, $b.try_into()?, $d.try_into()?).run(&device)
            };
        }
        use nalgebra::{Dyn, Matrix, ViewStorage, ViewStorageMut};
        let dynamic = |(down, across)| (Dyn(down), Dyn(across));
        match name {
            "ndarray" => with!(
                "ndarray",
                |first, size, steps| ArrayView2::from_shape_ptr(size.strides(steps), first),
                ArrayViewMut2::from_shape_ptr(size.strides(steps), first)
            ),
            "nalgebra" => with!(
                "nalgebra",
                |first, size, steps| Matrix::from_data(ViewStorage::from_raw_parts(
                    first,
                    dynamic(size),
                    dynamic(steps)
                )),
                Matrix::from_data(ViewStorageMut::from_raw_parts(first, dynamic(size), dynamic(steps)))
            ),
            _ => with!(
                "faer",
                |first, size, steps| faer::MatRef::from_raw_parts(
                    first,
                    size.0,
                    size.1,
                    steps.0 as isize,
                    steps.1 as isize
                ),
                faer::MatMut::from_raw_parts_mut(first, size.0, size.1, steps.0 as isize, steps.1 as isize)
            ),
        }
    }

    fn foreign(self, name: &str, of: Type) -> Option<Entrant> {
        unsafe extern "C" {
            fn static_gemm_open(name: *const c_char, handle: *mut *mut c_void) -> c_int;
            fn static_gemm_set_threads(handle: *mut c_void, threads: u32) -> c_int;
        }
        let (mut handle, Product { size, a, b, d, transposed, adds, threads, .. }) = (null_mut(), self.product);
        unsafe {
            assert_eq!(
                static_gemm_open(c"cpu".as_ptr(), &mut handle) | static_gemm_set_threads(handle, threads as u32),
                0
            );
        }
        let ([m, n, k], [lda, ldb, ldd]) =
            (size.map(|size| size as c_int), self.leading_dimensions().map(|ld| ld as c_int));
        let ([op_a, op_b], letters) =
            (transposed.map(c_int::from), transposed.map(|turned| if turned { b'T' } else { b'N' }));
        macro_rules! with {
            ($type:ty, $c:ident $cblas:ident $fortran:ident $(, $by:tt)?) => {{
                type In = *const c_void;
                type Int<'a> = &'a c_int;
                unsafe extern "C" {
                    fn $c(handle: *mut c_void, order: c_int, op_a: c_int, op_b: c_int, m: i64, n: i64, k: i64,
                        alpha: $($by)? $type, a: In, lda: i64, b: In, ldb: i64, beta: $($by)? $type, c: *mut c_void, ldc: i64) -> c_int;
                    fn $cblas(order: c_int, op_a: c_int, op_b: c_int, m: c_int, n: c_int, k: c_int,
                        alpha: $($by)? $type, a: In, lda: c_int, b: In, ldb: c_int, beta: $($by)? $type, c: *mut c_void, ldc: c_int);
                    fn $fortran(op_a: &u8, op_b: &u8, m: Int, n: Int, k: Int,
                        alpha: &$type, a: In, lda: Int, b: In, ldb: Int, beta: &$type, c: *mut c_void, ldc: Int);
                }
                let [alpha, beta]: [$type; 2] = [true, adds].map(number);
                match name {
                    "c" => entrant("c", move || unsafe {
                        $c(handle, 0, op_a, op_b, m.into(), n.into(), k.into(),
                            $($by)? alpha, a, lda.into(), b, ldb.into(), $($by)? beta, d, ldd.into());
                        Ok(())
                    }),
                    "cblas" => entrant("cblas", move || unsafe {
                        $cblas(102, 111 + op_a, 111 + op_b, m, n, k, $($by)? alpha, a, lda, b, ldb, $($by)? beta, d, ldd);
                        Ok(())
                    }),
                    _ => entrant("fortran", move || unsafe {
                        $fortran(&letters[0], &letters[1], &m, &n, &k, &alpha, a, &lda, b, &ldb, &beta, d, &ldd);
                        Ok(())
                    }),
                }
            }};
        }
        match of {
            Type::F32 => with!(f32, static_gemm_sgemm cblas_sgemm sgemm_),
            Type::F64 => with!(f64, static_gemm_dgemm cblas_dgemm dgemm_),
            Type::C32 => with!(Complex<f32>, static_gemm_cgemm cblas_cgemm cgemm_, &),
            Type::C64 => with!(Complex<f64>, static_gemm_zgemm cblas_zgemm zgemm_, &),
            _ => None,
        }
    }
}
