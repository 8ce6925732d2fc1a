//! A GPU stream, ours or the caller's.

use std::ffi::{c_uint, c_void};
use std::sync::Arc;
use std::time::Duration;

use static_gemm_core::Hardware;

use super::order::{Timeline, try_each};
use super::symbols::Handle;
use super::workspace::Workspace;
use super::{Context, Uses};
use crate::Error;

pub(crate) struct GpuStream {
    pub(super) timeline: Arc<Timeline>,
    pub(super) workspace: Workspace,
    owned: bool,
}

impl GpuStream {
    pub(super) fn new(context: &'static Context, handle: Handle, owned: bool) -> Self {
        Self { timeline: Timeline::new(context, handle), workspace: Workspace::new(), owned }
    }

    #[inline]
    pub fn context(&self) -> &'static Context {
        self.timeline.context
    }

    pub fn hardware(&self) -> Hardware<'static> {
        self.context().hardware
    }

    pub fn as_raw(&self) -> *mut c_void {
        self.timeline.handle.0
    }

    pub fn synchronize(&self) -> Result<(), Error> {
        self.timeline.synchronize()
    }

    /// Calls `queue` with the device current, after making this stream follow the work that conflicts with `uses`.
    #[inline]
    pub fn submit(&self, uses: Uses<'_>, queue: impl FnOnce() -> Result<(), Error>) -> Result<(), Error> {
        let _current = self.context().enter()?;
        try_each(uses, |usage, access| usage.wait_on_stream(access, &self.timeline))?;
        // A failure may come after some of a call's launches, so the uses count either way.
        let queued = queue();
        let number = self.timeline.advance();
        uses(&mut |usage, access| usage.record(access, &self.timeline, number));
        queued
    }

    pub fn start_timer(&self) -> Result<Timer<'_>, Error> {
        let _current = self.context().enter()?;
        // The end is made first, so that making it is not timed.
        let end = Event::new(self.context(), true)?;
        Ok(Timer { stream: &self.timeline, start: Event::record(&self.timeline, true)?, end })
    }
}

impl Drop for GpuStream {
    fn drop(&mut self) {
        let buffers_refer_to_it = Arc::strong_count(&self.timeline) > 1;
        self.timeline.close(buffers_refer_to_it || self.workspace.is_allocated());
        if self.owned
            && let Ok(_current) = self.context().enter_relaxed()
        {
            // SAFETY: the stream is ours, and the closed timeline no longer uses it.
            let _ = unsafe { self.context().driver.destroy_stream(self.timeline.handle) };
        }
    }
}

pub(crate) struct Timer<'a> {
    stream: &'a Timeline,
    start: Event,
    end: Event,
}

impl Timer<'_> {
    pub fn stop(self) -> Result<Duration, Error> {
        let _current = self.stream.context.enter_relaxed()?;
        let (driver, mut milliseconds) = (self.stream.context.driver, 0.0);
        // SAFETY: the handles are alive, and `milliseconds` is writable.
        unsafe {
            driver.record_event(self.end.handle, self.stream.handle)?;
            driver.synchronize_event(self.end.handle)?;
            driver.elapsed(&mut milliseconds, self.start.handle, self.end.handle)?;
        }
        Ok(Duration::try_from_secs_f64(f64::from(milliseconds) / 1e3).unwrap_or_default())
    }
}

/// A point in a stream. It is made with the device current.
pub(super) struct Event {
    context: &'static Context,
    pub handle: Handle,
}

impl Event {
    fn new(context: &'static Context, timed: bool) -> Result<Self, Error> {
        const DISABLE_TIMING: c_uint = 2;
        let mut handle = Handle::NULL;
        // SAFETY: `handle` is writable.
        unsafe { context.driver.create_event(&mut handle, if timed { 0 } else { DISABLE_TIMING }) }?;
        Ok(Self { context, handle })
    }

    /// The point that a live stream's queue has reached.
    pub fn record(stream: &Timeline, timed: bool) -> Result<Self, Error> {
        let event = Self::new(stream.context, timed)?;
        // SAFETY: both handles are alive.
        unsafe { stream.context.driver.record_event(event.handle, stream.handle) }.map(|()| event)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        if let Ok(_current) = self.context.enter() {
            // SAFETY: the event is ours. The driver keeps it for as long as a stream waits on it.
            let _ = unsafe { self.context.driver.destroy_event(self.handle) };
        }
    }
}
