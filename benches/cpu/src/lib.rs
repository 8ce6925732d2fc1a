//! What the CPU benchmarks share: operands, and a race that checks each entrant before it times it.

use std::time::{Duration, Instant};

use peers::{Entrant, Product};
use static_gemm::{Buffer, Complex, Device, Element};

/// The operands of a batch of products. They hold -1, 0 and 1, so every library must get the same result.
pub struct Operands<I: Element, O: Element> {
    pub a: Buffer<I>,
    pub b: Buffer<I>,
    pub d: Buffer<O>,
    pub product: Product,
}

impl<I: Element, O: Element> Operands<I, O> {
    pub fn new(transposed: [bool; 2], size @ [m, n, k]: [usize; 3], batch: usize, threads: usize) -> Self {
        let (cpu, mut rng) = (Device::cpu(), fastrand::Rng::with_seed(1));
        let mut random = |len: usize| {
            let mut part = || f64::from(rng.i8(-1..=1));
            cpu.upload(&(0..len * batch).map(|_| I::from_c64(Complex::new(part(), part()))).collect::<Vec<_>>())
                .unwrap()
        };
        let (a, b, mut d) = (random(m * k), random(k * n), cpu.zeros(m * n * batch).unwrap());
        let [raw_a, raw_b] = [&a, &b].map(|buffer| buffer.span().as_raw().unwrap().cast_const());
        let product =
            Product { transposed, size, batch, threads, a: raw_a, b: raw_b, d: d.span_mut().as_raw().unwrap() };
        Self { a, b, d, product }
    }

    /// A, B and D as slices that outlive this borrow.
    ///
    /// # Safety
    /// They must not outlive the operands, and only one entrant may run at a time.
    pub unsafe fn slices<'a>(&self) -> impl Fn() -> (&'a [I], &'a [I], &'a mut [O]) + Copy + use<'a, I, O> {
        let (Product { a, b, d, .. }, lengths) = (self.product, [self.a.len(), self.b.len(), self.d.len()]);
        // SAFETY: the caller's promises.
        move || unsafe {
            use std::slice::{from_raw_parts, from_raw_parts_mut};
            (
                from_raw_parts(a.cast(), lengths[0]),
                from_raw_parts(b.cast(), lengths[1]),
                from_raw_parts_mut(d.cast(), lengths[2]),
            )
        }
    }

    /// Checks that all entrants agree, and gives the nanoseconds of each.
    pub fn race(&mut self, entrants: &mut [Entrant]) -> Vec<f64> {
        let mut first = None;
        for (name, run) in entrants.iter_mut() {
            self.d.span_mut().fill_bytes(0xff).unwrap();
            run(1);
            let result = self.d.to_vec().unwrap();
            assert!(*first.get_or_insert_with(|| result.clone()) == result, "{name} disagrees with the first entrant");
        }
        best_times(entrants, self.product.threads == 1)
    }
}

/// Nanoseconds. For one thread they are that thread's own, which leaves out the time that other processes get.
fn now(one_thread: bool) -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it is writable.
    unsafe {
        libc::clock_gettime(if one_thread { libc::CLOCK_THREAD_CPUTIME_ID } else { libc::CLOCK_MONOTONIC }, &mut time)
    };
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

/// The best nanoseconds of each entrant, from samples of about 50 us that they take in turn for `BENCH_MS` (200).
fn best_times(entrants: &mut [Entrant], one_thread: bool) -> Vec<f64> {
    let budget =
        Duration::from_millis(std::env::var("BENCH_MS").map_or(200, |text| text.parse().expect("milliseconds")));
    let time = |run: &mut dyn FnMut(u64), times| {
        let start = now(one_thread);
        run(times);
        (now(one_thread) - start) / times as f64
    };
    let mut best = vec![f64::INFINITY; entrants.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < 5 || start.elapsed() < budget {
        for ((_, run), best) in entrants.iter_mut().zip(&mut best) {
            // The second sample finds its caches, and its threads, warm.
            for _ in 0..if *best < 1e7 { 2 } else { 1 } {
                *best = best.min(time(run, (50_000.0 / *best).max(1.0) as u64));
            }
        }
        rounds += 1;
    }
    best
}

/// The name and the time of the fastest.
pub fn fastest(entrants: &[Entrant], times: &[f64]) -> (&'static str, f64) {
    let named = entrants.iter().map(|entrant| entrant.0).zip(times.iter().copied());
    named.min_by(|left, right| left.1.total_cmp(&right.1)).unwrap_or(("none", f64::NAN))
}
