//! Shares tasks between the calling thread and a pool.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::simd::Sum;

/// One thread fewer than the process can run, started on first use. Nothing if the system refuses them.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let helpers = thread::available_parallelism().map_or(1, usize::from).max(2) - 1;
    ThreadPoolBuilder::new().num_threads(helpers).thread_name(|index| format!("static-gemm-{index}")).build().ok()
});

/// How long the caller polls for the helpers' last tasks before it sleeps.
const POLLING: Duration = Duration::from_micros(200);

/// The least work, in `f32` multiply-adds, that repays the waking of a thread.
const WORK_PER_THREAD: usize = 1 << 20;

/// Among how many threads a batch of products is worth sharing.
#[inline]
pub fn shares<T: Sum>(size: [usize; 3], batch: usize) -> usize {
    // A thin matrix takes as long as one that fills a vector, or that hides the time of reading the other.
    let weight = size_of::<T>() / 4 * T::PARTS;
    size.into_iter().fold(batch.saturating_mul(weight), |work, size| work.saturating_mul(size.max(8))) / WORK_PER_THREAD
}

type Task<'a> = dyn Fn(usize) + Sync + 'a;

struct Shared {
    /// Dangling once `done` reaches `count`.
    task: *const Task<'static>,
    count: usize,
    next: AtomicUsize,
    done: AtomicUsize,
    caller: Thread,
}

// SAFETY: the task is `Sync`, and so is everything else.
unsafe impl Send for Shared {}
// SAFETY: as above.
unsafe impl Sync for Shared {}

impl Shared {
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

/// Calls `task` with each index below `count`, on at most `threads` threads.
///
/// The caller never waits for a helper that has not begun. So a pool that is busy, slow to wake or lost to `fork`
/// costs nothing but its help.
pub fn share(count: usize, threads: usize, task: &Task<'_>) {
    let helpers = threads.min(count).saturating_sub(1);
    let Some(pool) = (helpers > 0).then(|| POOL.as_ref()).flatten() else {
        return (0..count).for_each(task);
    };
    // SAFETY: only the lifetime changes, and `work` keeps to the real one.
    let task = unsafe { std::mem::transmute::<*const Task<'_>, *const Task<'static>>(task) };
    let shared = Arc::new(Shared { task, count, next: 0.into(), done: 0.into(), caller: thread::current() });
    for _ in 0..helpers.min(pool.current_num_threads()) {
        let shared = Arc::clone(&shared);
        pool.spawn(move || {
            if shared.work() {
                shared.caller.unpark();
            }
        });
    }
    shared.work();
    let idle = Instant::now();
    while shared.done.load(Ordering::Acquire) < count {
        if idle.elapsed() < POLLING { std::hint::spin_loop() } else { thread::park() }
    }
}
