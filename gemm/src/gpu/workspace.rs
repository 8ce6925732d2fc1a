//! Scratch memory: one block for a stream, and one for each graph captured from it.

use std::ffi::{c_uint, c_void};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::{mem, ptr};

use static_gemm_core::Problem;

use super::symbols::Handle;
use super::{Allocation, GpuStream, lock};
use crate::Error;

pub(super) struct Workspace {
    cap: AtomicU64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    block: Option<Allocation>,
    peak: u64,
    /// During `Stream::capture`, the blocks that its graph will own. The last is the largest.
    own_capture: Option<Vec<Allocation>>,
    /// The latest block that was handed to a graph of the caller's.
    foreign_capture: Option<ForeignBlock>,
}

#[derive(Clone, Copy)]
struct ForeignBlock {
    capture: u64,
    address: u64,
    bytes: u64,
}

impl Workspace {
    pub fn new() -> Self {
        Self { cap: Problem::DEFAULT_WORKSPACE.into(), state: Mutex::default() }
    }

    pub fn is_allocated(&self) -> bool {
        lock(&self.state).block.is_some()
    }

    pub fn begin_capture(&self) {
        lock(&self.state).own_capture = Some(Vec::new());
    }

    pub fn end_capture(&self) -> Vec<Allocation> {
        lock(&self.state).own_capture.take().unwrap_or_default()
    }
}

/// The use of a workspace. Hold it across the launches that share the memory, so that no other thread's come between.
pub(crate) struct Guard<'a> {
    address: u64,
    _state: MutexGuard<'a, State>,
}

impl Guard<'_> {
    /// A multiple of 256.
    pub fn address(&self) -> u64 {
        self.address
    }
}

impl GpuStream {
    #[inline]
    pub fn workspace_cap(&self) -> u64 {
        self.workspace.cap.load(Ordering::Relaxed)
    }

    pub fn set_workspace_cap(&self, bytes: u64) -> Result<(), Error> {
        let mut state = lock(&self.workspace.state);
        if state.block.as_ref().is_some_and(|block| block.bytes > bytes) {
            self.free_block(&mut state)?;
        }
        state.peak = 0;
        self.workspace.cap.store(bytes, Ordering::Relaxed);
        Ok(())
    }

    pub fn workspace_peak(&self) -> u64 {
        lock(&self.workspace.state).peak
    }

    /// At least this many bytes, holding anything. The device must be current.
    pub fn workspace(&self, bytes: u64) -> Result<Guard<'_>, Error> {
        let mut state = lock(&self.workspace.state);
        let cap = self.workspace_cap();
        if bytes > cap {
            return Err(Error::WorkspaceCap { needed: bytes, cap });
        }
        let fits = |block: &&Allocation| block.bytes >= bytes;
        let address = if let Some(blocks) = &mut state.own_capture {
            match blocks.last().filter(fits) {
                Some(block) => block.address(),
                None => blocks.push_mut(self.allocate_block(bytes)?).address(),
            }
        } else if self.timeline.is_capturing()? {
            self.block_for_foreign_graph(&mut state, bytes)?
        } else if let Some(block) = state.block.as_ref().filter(fits) {
            block.address()
        } else {
            self.free_block(&mut state)?;
            state.block.insert(self.allocate_block(bytes)?).address()
        };
        state.peak = state.peak.max(bytes);
        Ok(Guard { address, _state: state })
    }

    #[cold]
    fn free_block(&self, state: &mut State) -> Result<(), Error> {
        if state.block.is_some() {
            self.synchronize()?;
            state.block = None;
        }
        Ok(())
    }

    /// Sizes go up in steps of at most a quarter, so that a run of growing problems allocates seldom.
    #[cold]
    fn allocate_block(&self, bytes: u64) -> Result<Allocation, Error> {
        let step = (1 << bytes.max(1).ilog2() >> 2).max(1 << 16);
        let roomy = bytes.checked_next_multiple_of(step).unwrap_or(bytes).min(self.workspace_cap());
        match self.context().allocate(roomy) {
            Err(Error::OutOfMemory { .. }) if roomy > bytes => self.context().allocate(bytes),
            other => other,
        }
    }

    /// Memory that lives as long as the graph that the caller is capturing, and as its executables.
    #[cold]
    fn block_for_foreign_graph(&self, state: &mut State, bytes: u64) -> Result<u64, Error> {
        const NO_DESTRUCTOR_SYNC: c_uint = 1;
        const MOVE: c_uint = 1;
        let driver = self.context().driver;
        let (mut status, mut capture, mut graph) = (0, 0, Handle::NULL);
        let (mut dependencies, mut count) = (ptr::null(), 0);
        // SAFETY: the stream is alive, and the rest are writable.
        unsafe {
            driver.capture_info(
                self.timeline.handle,
                &mut status,
                &mut capture,
                &mut graph,
                &mut dependencies,
                &mut count,
            )
        }?;
        if let Some(block) = state.foreign_capture.filter(|block| block.capture == capture && block.bytes >= bytes) {
            return Ok(block.address);
        }
        if driver.symbols.create_user_object.is_none() {
            return Err(Error::Unsupported(
                "this driver cannot tie memory to a graph: give the GEMM a workspace, or use `Stream::capture`",
            ));
        }

        let mut owned = Box::new(self.allocate_block(bytes)?);
        let block = ForeignBlock { capture, address: owned.address(), bytes: owned.bytes };
        let (_relaxed, mut object) = (self.context().enter_relaxed()?, Handle::NULL);
        // SAFETY: once the object exists it owns the box, which `retire` takes back, and the graph owns the object.
        unsafe {
            driver.create_user_object(&mut object, (&raw mut *owned).cast(), retire, 1, NO_DESTRUCTOR_SYNC)?;
            mem::forget(owned);
            driver
                .retain_user_object(graph, object, 1, MOVE)
                .inspect_err(|_| _ = driver.release_user_object(object, 1))?;
        }
        state.foreign_capture = Some(block);
        Ok(block.address)
    }
}

/// # Safety
/// `block` must be a forgotten `Box<Allocation>`.
unsafe extern "system" fn retire(block: *mut c_void) {
    // SAFETY: the driver passes back what it was given, once.
    let block = unsafe { Box::from_raw(block.cast::<Allocation>()) };
    lock(&block.context().retired).push(*block);
}
