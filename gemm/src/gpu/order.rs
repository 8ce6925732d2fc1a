//! Orders work on one buffer across streams, with no lock and no call to the driver while only one stream uses it.
//!
//! Each stream numbers its submissions. A buffer remembers the last number at which each stream used it and wrote it.
//! Whoever conflicts with one waits for all that its stream has queued so far, and remembers how far that was.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Weak};

use super::stream::Event;
use super::symbols::Handle;
use super::{Context, lock};
use crate::Error;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// Shows a function each buffer that some work touches. A chain of iterators takes several times the code and time.
pub(crate) type Uses<'a> = &'a dyn Fn(&mut dyn FnMut(&Usage, Access));

/// Acts on each of the uses, and gives the first failure.
#[inline]
pub(super) fn try_each(uses: Uses<'_>, action: impl Fn(&Usage, Access) -> Result<(), Error>) -> Result<(), Error> {
    let mut failure = None;
    uses(&mut |usage, access| {
        if let Err(error) = action(usage, access) {
            failure.get_or_insert(error);
        }
    });
    failure.map_or(Ok(()), Err)
}

/// The part of a stream that buffers refer to. It may outlive the stream.
pub(super) struct Timeline {
    pub context: &'static Context,
    pub handle: Handle,
    /// The number of the latest submission that the driver has.
    submitted: AtomicU64,
    /// The number up to which submissions are known to have finished.
    finished: AtomicU64,
    /// Whether the handle is alive. Held by whoever uses the handle from outside, and while a capture begins.
    pub open: Mutex<bool>,
    /// The submission of each other stream that this one has been made to follow.
    follows: Mutex<Vec<(Weak<Timeline>, u64)>>,
}

impl Timeline {
    pub fn new(context: &'static Context, handle: Handle) -> Arc<Self> {
        let (submitted, finished, follows) = Default::default();
        Arc::new(Self { context, handle, submitted, finished, open: Mutex::new(true), follows })
    }

    /// Numbers a submission that the driver now has.
    #[inline]
    pub fn advance(&self) -> u64 {
        self.submitted.fetch_add(1, Ordering::SeqCst) + 1
    }

    fn has_finished(&self, number: u64) -> bool {
        number <= self.finished.load(Ordering::Acquire)
    }

    pub fn is_capturing(&self) -> Result<bool, Error> {
        let (driver, mut status) = (self.context.driver, 0);
        if driver.symbols.capture_status.is_some() {
            // SAFETY: the handle is alive, and `status` is writable.
            unsafe { driver.capture_status(self.handle, &mut status) }?;
        }
        Ok(status != 0)
    }

    /// Waits for the stream, whose handle must be alive.
    pub fn synchronize(&self) -> Result<(), Error> {
        let _current = self.context.enter_relaxed()?;
        let submitted = self.submitted.load(Ordering::Acquire);
        // SAFETY: the handle is alive.
        unsafe { self.context.driver.synchronize_stream(self.handle) }?;
        self.finished.fetch_max(submitted, Ordering::AcqRel);
        Ok(())
    }

    /// Gives up the handle, first waiting for the work if `wait`.
    pub fn close(&self, wait: bool) {
        if wait {
            // This fails only after a fault, which has ended the work too.
            let _ = self.if_running(&mut || self.synchronize());
        }
        *lock(&self.open) = false;
        self.finished.store(u64::MAX, Ordering::Release);
    }

    /// Runs `action` unless the stream is gone or capturing. Either way it has no unfinished work: it was waited for
    /// before, and what a capture records has not started.
    fn if_running(&self, action: &mut dyn FnMut() -> Result<(), Error>) -> Result<(), Error> {
        let open = lock(&self.open);
        let _current = self.context.enter()?;
        if *open && !self.is_capturing()? { action() } else { Ok(()) }
    }

    /// Makes what is queued here from now on start after `other`'s submission of that number.
    fn follow(&self, other: &Arc<Timeline>, number: u64) -> Result<(), Error> {
        let mut follows = lock(&self.follows);
        let is_other = |timeline: &Weak<Timeline>| timeline.as_ptr() == Arc::as_ptr(other);
        if follows.iter().any(|(timeline, followed)| is_other(timeline) && number <= *followed) {
            return Ok(());
        }
        other.if_running(&mut || {
            if self.is_capturing()? {
                // A graph cannot depend on work outside it.
                return other.synchronize();
            }
            let submitted = other.submitted.load(Ordering::Acquire);
            let event = Event::record(other, false)?;
            // SAFETY: both handles are alive. The wait outlives the event.
            unsafe { self.context.driver.wait_for_event(self.handle, event.handle, 0) }?;
            follows.retain(|(timeline, _)| !is_other(timeline) && timeline.strong_count() > 0);
            follows.push((Arc::downgrade(other), submitted));
            Ok(())
        })
    }
}

/// The streams that have used a buffer.
#[derive(Default)]
pub(crate) struct Usage {
    uses: Mutex<Vec<Use>>,
    /// The address of the only timeline with unfinished uses, plus 1 if it writes, or else 0. While it holds this
    /// claim, all that it submits counts as such a use, and it records nothing.
    claim: AtomicUsize,
}

struct Use {
    stream: Arc<Timeline>,
    last_use: u64,
    last_write: u64,
}

impl Use {
    fn extend(&mut self, access: Access, number: u64) {
        self.last_use = self.last_use.max(number);
        if access == Access::Write {
            self.last_write = self.last_write.max(number);
        }
    }
}

impl Usage {
    #[inline]
    fn is_claimed(&self, access: Access, stream: &Arc<Timeline>) -> bool {
        self.claim.load(Ordering::SeqCst) | usize::from(access == Access::Read) == Arc::as_ptr(stream).addr() | 1
    }

    /// Ends any claim, and gives the uses. A submission that races with this is numbered before it looks at the
    /// claim again, so either it is counted here or it finds the claim gone and records itself.
    fn settled(&self) -> MutexGuard<'_, Vec<Use>> {
        let mut uses = lock(&self.uses);
        let claim = self.claim.swap(0, Ordering::SeqCst);
        if let Some(used) = uses.iter_mut().find(|used| Arc::as_ptr(&used.stream).addr() == claim & !1) {
            let access = if claim & 1 == 1 { Access::Write } else { Access::Read };
            used.extend(access, used.stream.submitted.load(Ordering::SeqCst));
        }
        uses
    }

    /// The unfinished submissions that `access` must follow, but for those of `own`.
    fn conflicts(&self, access: Access, own: Option<&Arc<Timeline>>) -> Vec<(Arc<Timeline>, u64)> {
        let uses = self.settled();
        let others = uses.iter().filter(|used| own.is_none_or(|own| !Arc::ptr_eq(own, &used.stream)));
        let numbered =
            others.map(|used| (&used.stream, if access == Access::Write { used.last_use } else { used.last_write }));
        let unfinished = numbered.filter(|(stream, number)| !stream.has_finished(*number));
        unfinished.map(|(stream, number)| (stream.clone(), number)).collect()
    }

    pub(super) fn wait_on_host(&self, access: Access) -> Result<(), Error> {
        self.conflicts(access, None).iter().try_for_each(|(stream, _)| stream.if_running(&mut || stream.synchronize()))
    }

    #[inline]
    pub(super) fn wait_on_stream(&self, access: Access, own: &Arc<Timeline>) -> Result<(), Error> {
        if self.is_claimed(access, own) { Ok(()) } else { self.follow_others(access, own) }
    }

    #[cold]
    fn follow_others(&self, access: Access, own: &Arc<Timeline>) -> Result<(), Error> {
        self.conflicts(access, Some(own)).iter().try_for_each(|(stream, number)| own.follow(stream, *number))
    }

    #[inline]
    pub(super) fn record(&self, access: Access, stream: &Arc<Timeline>, number: u64) {
        if !self.is_claimed(access, stream) {
            self.record_unclaimed(access, stream, number);
        }
    }

    #[cold]
    fn record_unclaimed(&self, access: Access, stream: &Arc<Timeline>, number: u64) {
        let mut uses = self.settled();
        uses.retain(|used| !used.stream.has_finished(used.last_use));
        let known = uses.iter().position(|used| Arc::ptr_eq(&used.stream, stream));
        let used = match known {
            Some(at) => &mut uses[at],
            None => uses.push_mut(Use { stream: stream.clone(), last_use: 0, last_write: 0 }),
        };
        used.extend(access, number);
        if uses.len() == 1 {
            self.claim.store(Arc::as_ptr(stream).addr() | usize::from(access == Access::Write), Ordering::SeqCst);
        }
    }
}
