//! Queues of work, and recordings of them.

use std::ffi::c_void;
use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use static_gemm_core::{Hardware, Limits, Target};

use crate::call::Call;
use crate::gpu::{Access, GpuGraph, GpuStream, Uses};
use crate::region::{Origin, Region};
use crate::{Device, DeviceId, Error, Kernel};

/// A queue whose work runs in order. Clones are the same queue.
///
/// On a GPU a GEMM returns once it is queued. Work on one [`Buffer`](crate::Buffer) from several streams is ordered
/// for you: a read waits for earlier writes, and a write for all earlier uses. On the CPU a GEMM has finished when it
/// returns.
#[derive(Clone)]
pub struct Stream {
    gpu: Option<Arc<GpuStream>>,
    hardware: Hardware<'static>,
    device: DeviceId,
    #[cfg(feature = "opencl")]
    pub(crate) opencl: Option<&'static crate::opencl::Properties>,
}

impl Stream {
    pub(crate) fn cpu(threads: u32, name: &'static str) -> Self {
        let hardware = Hardware { target: Target::Cpu, compute_units: threads, apu: false, name };
        Self {
            gpu: None,
            hardware,
            device: DeviceId::Cpu,
            #[cfg(feature = "opencl")]
            opencl: None,
        }
    }

    pub(crate) fn on_gpu(stream: Arc<GpuStream>) -> Self {
        let device = stream.context().id();
        Self {
            hardware: stream.hardware(),
            device,
            gpu: Some(stream),
            #[cfg(feature = "opencl")]
            opencl: crate::opencl::properties(device).ok(),
        }
    }

    #[inline]
    pub(crate) fn is_opencl(&self) -> bool {
        cfg!(feature = "opencl") && matches!(self.device, DeviceId::OpenCl(_))
    }

    /// The work-group size and local memory that the device allows a kernel, where its target does not imply them.
    #[inline]
    pub fn limits(&self) -> Limits {
        #[cfg(feature = "opencl")]
        if let Some(properties) = self.opencl {
            return properties.limits;
        }
        Limits::NONE
    }

    /// A build with no GPU back end folds this to `None`, and so drops the code behind it.
    #[inline]
    pub(crate) fn gpu(&self) -> Option<&GpuStream> {
        if cfg!(feature = "gpu") { self.gpu.as_deref() } else { None }
    }

    /// Wraps a `hipStream_t` or `CUstream`, which may be null and may be capturing a graph. On the CPU it is ignored.
    /// For a `cl_command_queue` of your own context, use `opencl::stream` instead.
    ///
    /// Keep the result rather than wrapping at each call: it owns the workspace, and dropping it waits for any work
    /// that uses that workspace or a [`Buffer`](crate::Buffer).
    ///
    /// # Safety
    /// The stream must be one of `device` (on NVIDIA, of its primary context) and outlive the result and its clones.
    /// If it is the per-thread default stream, they must stay on this thread. Work on buffers that was queued through
    /// the result must have finished before you begin to capture the stream, and for what you capture you take on the
    /// duties of [`Stream::capture`].
    pub unsafe fn from_raw(device: &Device, stream: *mut c_void) -> Self {
        match device.context() {
            // SAFETY: the caller vouches for the handle.
            Some(context) => Self::on_gpu(unsafe { context.borrow_stream(stream) }),
            None => device.stream.clone(),
        }
    }

    /// The `hipStream_t`, `CUstream` or `cl_command_queue`, for queueing other work. On the CPU it is null.
    pub fn as_raw(&self) -> *mut c_void {
        self.gpu().map_or(std::ptr::null_mut(), GpuStream::as_raw)
    }

    /// The device that runs this stream's work.
    pub fn device(&self) -> Device {
        self.gpu().map_or_else(|| Device { stream: self.clone() }, |stream| Device::of(stream.context()))
    }

    /// The name of that device.
    #[inline]
    pub fn device_id(&self) -> DeviceId {
        self.device
    }

    /// What selection knows of that device.
    #[inline]
    pub fn hardware(&self) -> Hardware<'static> {
        self.hardware
    }

    /// Waits for all the work queued so far, and reports a kernel that faulted.
    pub fn synchronize(&self) -> Result<(), Error> {
        self.gpu().map_or(Ok(()), GpuStream::synchronize)
    }

    /// The time that the device takes over what `work` queues on this stream. It waits for that work.
    pub fn time<E: From<Error>>(&self, work: impl FnOnce() -> Result<(), E>) -> Result<Duration, E> {
        let Some(stream) = self.gpu() else {
            let start = Instant::now();
            return work().map(|()| start.elapsed());
        };
        let timer = stream.start_timer()?;
        work()?;
        Ok(timer.stop()?)
    }

    /// Records what `work` queues on this GPU stream, without running it. A graph has a workspace of its own.
    ///
    /// # Safety
    /// A graph remembers addresses and borrows nothing. All memory that it uses must be alive at each launch. Until a
    /// launch has finished, work on other streams must neither write what it uses nor read what it writes; copying and
    /// dropping a buffer do wait for it. No other thread may use this stream during the capture.
    pub unsafe fn capture<E: From<Error>>(&self, work: impl FnOnce() -> Result<(), E>) -> Result<Graph, E> {
        let stream = self.gpu().ok_or(NO_GRAPHS)?;
        let capture = stream.begin_capture()?;
        work()?;
        Ok(Graph(capture.end()?))
    }

    /// The most scratch memory that this stream allocates, in bytes: [`Problem::DEFAULT_WORKSPACE`] unless it was set.
    /// Memory is allocated only as kernels need it. The CPU's kernels use none. In OpenCL it is at most the largest buffer.
    ///
    /// [`Problem::DEFAULT_WORKSPACE`]: static_gemm_core::Problem::DEFAULT_WORKSPACE
    #[inline]
    pub fn workspace_cap(&self) -> u64 {
        let cap = self.gpu().map_or(0, GpuStream::workspace_cap);
        #[cfg(feature = "opencl")]
        let cap = self.opencl.map_or(cap, |properties| cap.min(properties.allocation_bytes));
        cap
    }

    /// Sets the cap, frees a workspace that exceeds it, and resets the peak. With 0, only kernels that need no
    /// workspace are chosen.
    pub fn set_workspace_cap(&self, bytes: u64) -> Result<(), Error> {
        self.gpu().map_or(Ok(()), |stream| stream.set_workspace_cap(bytes))
    }

    /// The most of this stream's workspace that one GEMM has needed, in bytes.
    pub fn workspace_peak(&self) -> u64 {
        self.gpu().map_or(0, GpuStream::workspace_peak)
    }

    /// Queues a call on a GPU, after the work on other streams that conflicts with it.
    ///
    /// The regions are all the memory that the call uses, with D first among the writes, and are on this stream's device.
    #[inline]
    pub(crate) fn submit(
        stream: &GpuStream,
        kernel: &'static Kernel,
        split_k: u32,
        call: &Call,
        reads: &[&Region<'_>],
        writes: &[&Region<'_>],
    ) -> Result<(), Error> {
        // Rust aligns a complex number only as one of its parts, and kernels load it whole.
        let is_askew = |region: &&Region<'_>| {
            region.len > 0 && !region.address_bits().is_multiple_of(call.problem.input.bytes().into())
        };
        if call.problem.input.is_complex() && reads.iter().chain(&writes[..1]).any(is_askew) {
            return Err(Error::Unsupported(
                "on a GPU, a complex matrix must start at a multiple of its element's whole size",
            ));
        }
        let is_lost = |region: &&Region<'_>| matches!(region.origin, Origin::Pointers(table) if table.leads_nowhere());
        if cfg!(feature = "opencl") && reads.iter().chain(writes).any(is_lost) {
            return Err(Error::Unsupported("OpenCL cannot follow your own array of pointers: use a strided batch"));
        }
        let uses: Uses<'_> = &|visit| {
            for (regions, access) in [(reads, Access::Read), (writes, Access::Write)] {
                regions.iter().for_each(|region| region.visit_usages(access, &mut *visit));
            }
        };
        stream.submit(uses, || crate::gpu::launch::run(stream, kernel, split_k, call))
    }
}

const NO_GRAPHS: Error = Error::Unsupported("the CPU has no graphs: run the GEMMs directly");

impl AsRef<Stream> for Stream {
    #[inline]
    fn as_ref(&self) -> &Stream {
        self
    }
}

impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stream({:p} on {})", self.as_raw(), self.device)
    }
}

/// Work that [`Stream::capture`] recorded, which one call replays. Dropping it waits for its launches.
pub struct Graph(GpuGraph);

impl Graph {
    /// Queues the recorded work on any stream of the same device.
    pub fn launch(&self, stream: impl AsRef<Stream>) -> Result<(), Error> {
        self.0.launch(stream.as_ref().gpu().ok_or(NO_GRAPHS)?)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Graph").finish_non_exhaustive()
    }
}
