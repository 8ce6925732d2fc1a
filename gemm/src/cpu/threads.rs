//! Shares tasks between the calling thread and a pool.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::simd::Sum;
use crate::Error;

/// One thread fewer than the process can run, started on first use. Nothing if the system refuses them.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let helpers = thread::available_parallelism().map_or(1, usize::from).max(2) - 1;
    ThreadPoolBuilder::new().num_threads(helpers).thread_name(|index| format!("static-gemm-{index}")).build().ok()
});

/// The work that helpers may join, how often that has been added to, and the helpers that are watching it.
static OFFERS: Mutex<Vec<Arc<Shared>>> = Mutex::new(Vec::new());
static OFFERED: AtomicUsize = AtomicUsize::new(0);
static AWAKE: AtomicUsize = AtomicUsize::new(0);

/// How long a helper polls for more work, and the caller for the helpers' last tasks, before it sleeps.
const POLLING: Duration = Duration::from_micros(200);

/// The least work, in `f32` multiply-adds, that repays the waking of a thread, and the use of one that is awake.
const WORK_TO_WAKE: usize = 1 << 22;
const WORK_TO_SHARE: usize = 600_000;

thread_local! {
    /// When this thread last had work to share, and how much has come without a pause since it last woke a helper.
    static STREAK: Cell<Option<(Instant, usize)>> = const { Cell::new(None) };
    /// How many of this thread's chances to share have passed since a helper last came.
    static UNHELPED: Cell<u32> = const { Cell::new(0) };
}

/// The time of a batch of products, in `f32` multiply-adds. A word that is read counts as four, one that is
/// written as two, and a matrix as 400.
#[inline]
fn work<T: Sum>(size: [usize; 3], batch: usize) -> usize {
    let ([m, n, k], words) = (size.map(|size| size as f32), (size_of::<T>() / 4) as f32);
    // With a short k the stores are the limit, and threads that share a matrix fetch each other's lines of D.
    let depth = if batch == 1 { (k - 8.0).max(0.0) } else { k };
    (batch as f32 * (words * (T::PARTS as f32 * m * n * depth + 4.0 * (m + n) * k + 2.0 * m * n) + 400.0)) as usize
}

/// Into how many tasks each thread's part of a batch is cut. Spare ones even out the threads' speeds.
#[inline]
pub fn tasks_each<T: Sum>(size: [usize; 3], batch: usize, threads: usize) -> usize {
    (work::<T>(size, batch) / WORK_TO_WAKE / threads).clamp(1, 8)
}

/// Among how many threads a batch of products is worth sharing now. Small ones that follow each other closely earn a
/// helper together.
#[inline]
pub fn shares<T: Sum>(size: [usize; 3], batch: usize) -> usize {
    let work = work::<T>(size, batch);
    let (most, mut threads) = (work / WORK_TO_SHARE, (work / WORK_TO_WAKE).max(1 + AWAKE.load(Ordering::Relaxed)));
    // On a busy machine a helper may be awake but have no core. Small work is then cut up only now and then.
    let unhelped = if most > 1 && work < 4 * WORK_TO_WAKE { UNHELPED.get() } else { 0 };
    if unhelped >= 4 && !unhelped.is_multiple_of(16) {
        UNHELPED.set(unhelped.wrapping_add(1));
        return 1;
    }
    if most > threads {
        let now = Instant::now();
        let before = STREAK.get().filter(|&(last, _)| now - last < POLLING).map_or(0, |(_, work)| work);
        let earned = before.saturating_add(work) >= 2 * WORK_TO_WAKE;
        STREAK.set(Some((now, if earned { 0 } else { before + work })));
        threads += usize::from(earned);
    }
    threads.min(most)
}

type Task<'a> = dyn Fn(usize) + Sync + 'a;

struct Shared {
    /// Dangling once `done` reaches `count`.
    task: *const Task<'static>,
    count: usize,
    /// The helpers that may join, and those that have. Both are counted under the lock of `OFFERS`.
    seats: usize,
    seated: AtomicUsize,
    next: AtomicUsize,
    done: AtomicUsize,
    caller: Thread,
}

// SAFETY: the task is `Sync`, and so is everything else.
unsafe impl Send for Shared {}
// SAFETY: as above.
unsafe impl Sync for Shared {}

impl Shared {
    fn is_open(&self) -> bool {
        self.next.load(Ordering::Relaxed) < self.count && self.seated.load(Ordering::Relaxed) < self.seats
    }

    /// Runs tasks until none is unclaimed, and says whether this thread was the last to finish. A panic aborts,
    /// since other threads may be using the caller's stack.
    extern "C" fn work(&self) -> bool {
        let mut last = false;
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.count {
                return last;
            }
            // SAFETY: `share` does not return while a claimed task is unfinished.
            unsafe { (*self.task)(index) };
            last = self.done.fetch_add(1, Ordering::Release) + 1 == self.count;
        }
    }
}

/// The offers, unless another thread keeps them for long: `fork` may have lost it.
fn offers() -> Option<MutexGuard<'static, Vec<Arc<Shared>>>> {
    (0..10_000).find_map(|_| OFFERS.try_lock().inspect_err(|_| std::hint::spin_loop()).ok())
}

/// A helper's time awake. It has been counted in `AWAKE`.
fn help() {
    loop {
        let seen = OFFERED.load(Ordering::SeqCst);
        let seat = |offers: MutexGuard<'_, Vec<Arc<Shared>>>| {
            let shared = offers.iter().find(|shared| shared.is_open())?;
            shared.seated.fetch_add(1, Ordering::Relaxed);
            Some((Arc::clone(shared), offers.len() > 1))
        };
        if let Some((shared, has_others)) = OFFERS.lock().ok().and_then(seat) {
            if shared.work() {
                shared.caller.unpark();
            }
            if has_others {
                continue;
            }
        }
        if !poll(|| OFFERED.load(Ordering::Relaxed) != seen) {
            // A caller that still counted this helper has offered its work before this looks again.
            AWAKE.fetch_sub(1, Ordering::SeqCst);
            if OFFERED.load(Ordering::SeqCst) == seen {
                return;
            }
            AWAKE.fetch_add(1, Ordering::SeqCst);
        }
    }
}

/// Whether something comes true within [`POLLING`]. It yields now and then, since the thread that it waits for may need
/// this core.
fn poll(is_true: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !(0..2000).any(|_| {
        is_true() || {
            std::hint::spin_loop();
            false
        }
    }) {
        if start.elapsed() > POLLING {
            return false;
        }
        thread::yield_now();
    }
    true
}

/// Calls `task` with each index below `count`, on at most `threads` threads.
///
/// The caller never waits for a helper that has not begun. So a pool that is busy, slow to wake or lost to `fork`
/// costs nothing but its help.
fn share(count: usize, threads: usize, task: &Task<'_>) {
    let helpers = threads.min(count).saturating_sub(1);
    let Some(pool) = (helpers > 0).then(|| POOL.as_ref()).flatten() else {
        return (0..count).for_each(task);
    };
    // SAFETY: only the lifetime changes, and `work` keeps to the real one.
    let task = unsafe { std::mem::transmute::<*const Task<'_>, *const Task<'static>>(task) };
    let ([seated, next, done], caller) = (Default::default(), thread::current());
    let shared = Arc::new(Shared { task, count, seats: helpers, seated, next, done, caller });
    if let Some(mut offers) = offers() {
        offers.retain(|other| other.is_open());
        offers.push(Arc::clone(&shared));
    }
    OFFERED.fetch_add(1, Ordering::SeqCst);
    let wanted = helpers.min(pool.current_num_threads());
    while AWAKE.fetch_update(Ordering::SeqCst, Ordering::SeqCst, |awake| (awake < wanted).then_some(awake + 1)).is_ok()
    {
        pool.spawn(help);
    }
    shared.work();
    UNHELPED.set(if shared.seated.load(Ordering::Relaxed) > 0 { 0 } else { UNHELPED.get().wrapping_add(1) });
    let is_done = || shared.done.load(Ordering::Acquire) == count;
    if !poll(is_done) {
        while !is_done() {
            thread::park();
        }
    }
}

/// [`share`] for tasks that may fail. It gives one of their errors.
pub fn try_share(
    count: usize,
    threads: usize,
    task: &(dyn Fn(usize) -> Result<(), Error> + Sync),
) -> Result<(), Error> {
    let failure = OnceLock::new();
    share(count, threads, &|index| _ = task(index).map_err(|error| failure.set(error)));
    failure.into_inner().map_or(Ok(()), Err)
}
