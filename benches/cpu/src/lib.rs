//! What the CPU benchmarks share: operands, and the checking and timing of entrants.

pub mod ours;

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
        let product = Product {
            transposed,
            size,
            batch,
            threads,
            adds: false,
            a: raw_a,
            b: raw_b,
            d: d.span_mut().as_raw().unwrap(),
        };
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

    /// What the entrants make of a D of threes, which must be the same for all.
    pub fn agreed_result(&mut self, entrants: &mut [Entrant]) -> Vec<Complex<f64>> {
        let (threes, mut first) = (vec![O::from_c64(3.0.into()); self.d.len()], None);
        for (name, run) in entrants {
            self.d.copy_from(&threes).unwrap();
            run(1);
            let result: Vec<_> = self.d.to_vec().unwrap().into_iter().map(O::to_c64).collect();
            assert_close(&result, first.get_or_insert_with(|| result.clone()), name);
        }
        first.expect("no interface that was named can express this product")
    }
}

/// Only an activation can leave a difference, since the sums are whole numbers.
pub fn assert_close(result: &[Complex<f64>], wanted: &[Complex<f64>], name: &str) {
    let is_close = |(result, wanted): (&Complex<f64>, &Complex<f64>)| (result - wanted).norm_sqr() < 1e-8;
    assert!(result.iter().zip(wanted).all(is_close), "{name} disagrees with another entrant");
}

/// Sets the threads of our BLAS interface. It also has OpenBLAS's idle threads sleep after 2^20 cycles and not 2^26,
/// which would be well into the next entrant's turn, and use AVX-512 wherever we do.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn set_environment(threads: usize) {
    // SAFETY: the caller's promise.
    unsafe {
        std::env::set_var("STATIC_GEMM_NUM_THREADS", threads.to_string());
        std::env::set_var("OPENBLAS_THREAD_TIMEOUT", "20");
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512vl") {
            std::env::set_var("OPENBLAS_CORETYPE", "SkylakeX");
        }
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

/// The best nanoseconds of each entrant, from samples that they take in turn for `BENCH_MS` (200). A sample lasts about
/// 50 us or, with several threads, 1 ms after a pause in which the last entrant's threads fall asleep.
pub fn best_times(entrants: &mut [Entrant], threads: usize) -> Vec<f64> {
    let (one_thread, sample_ns) = (threads == 1, if threads == 1 { 5e4 } else { 1e6 });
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
            if !one_thread {
                std::thread::sleep(Duration::from_millis(1));
            }
            // The second sample finds its caches, and its threads, warm.
            for _ in 0..if *best < 1e7 { 2 } else { 1 } {
                *best = best.min(time(run, (sample_ns / *best).max(1.0) as u64));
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
