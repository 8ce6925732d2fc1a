//! Open devices.

use std::fmt;
use std::num::NonZero;
use std::str::FromStr;
use std::sync::OnceLock;

use static_gemm_core::{Hardware, Target};

use crate::gpu::{Context, Current, Driver};
use crate::{Api, Buffer, DeviceId, ENABLED_TARGETS, Element, Error, InvalidGemm, Kernel, Stream};

/// The CPU or one GPU, with its default [`Stream`]. Cloning it is cheap.
///
/// A GPU stays open until the process ends, and every `Device` for it has the same default stream. On NVIDIA it is the
/// primary context, which the CUDA runtime and other libraries use too.
#[derive(Clone)]
pub struct Device {
    pub(crate) stream: Stream,
}

impl Device {
    /// The host, with one thread for each core that this process may use.
    pub fn cpu() -> Self {
        // Asking takes longer than a small GEMM.
        static HOST: OnceLock<(u32, String)> = OnceLock::new();
        let ask = || (std::thread::available_parallelism().map_or(1, NonZero::get) as u32, cpu_name());
        let (cores, name) = HOST.get_or_init(ask);
        Self { stream: Stream::cpu(*cores, name) }
    }

    /// Opens a device. Its target's Cargo feature need not be on, since your own library may serve it.
    pub fn open(id: DeviceId) -> Result<Self, Error> {
        match id.gpu() {
            Some((api, index)) => Ok(Self::of(Driver::get(api)?.card(index)?.open()?)),
            None => Ok(Self::cpu()),
        }
    }

    pub(crate) fn of(context: &'static Context) -> Self {
        Self { stream: Stream::on_gpu(context.default_stream()) }
    }

    /// The best GPU whose target's Cargo feature is on, or the CPU if there is none.
    ///
    /// A card comes before an integrated GPU, and then the one with the most compute units wins. OpenCL is asked only
    /// if HIP and CUDA have none, and its CPU devices are left out. If the best GPU cannot be opened, this is an error.
    /// [`Api::devices`] and [`DeviceId::hardware`] say why a GPU was not considered.
    pub fn best() -> Result<Self, Error> {
        let best_of = |apis: &[Api]| {
            let ids = apis.iter().filter_map(|api| api.devices().ok()).flatten();
            let gpus = ids.filter_map(|id| Some((id, id.hardware().ok()?)));
            let wanted = |target| ENABLED_TARGETS.contains(&target) && target != Target::OpenClCpu;
            // Of equals, `max_by_key` takes the last.
            gpus.filter(|(_, gpu)| wanted(gpu.target)).rev().max_by_key(|(_, gpu)| (!gpu.apu, gpu.compute_units))
        };
        let best = best_of(&[Api::Hip, Api::Cuda]);
        let best = best.or_else(|| if cfg!(feature = "opencl") { best_of(&[Api::OpenCl]) } else { None });
        Self::open(best.map_or(DeviceId::Cpu, |(id, _)| id))
    }

    /// On the CPU, a device that runs each GEMM on at most this many threads (0 counts as 1). A GPU is unchanged.
    #[must_use]
    pub fn with_threads(self, threads: u32) -> Self {
        if self.id() == DeviceId::Cpu {
            Self { stream: Stream::cpu(threads.max(1), self.hardware().name) }
        } else {
            self
        }
    }

    /// The name that opens this device.
    #[inline]
    pub fn id(&self) -> DeviceId {
        self.stream.device_id()
    }

    /// What selection knows of this device.
    #[inline]
    pub fn hardware(&self) -> Hardware<'static> {
        self.stream.hardware()
    }

    /// Whether the device has what a kernel of its target needs, or else what it lacks. Only an OpenCL device can lack
    /// anything: doubles, local memory, or work-groups of the kernel's size.
    pub fn supports(&self, kernel: &Kernel) -> Result<(), Error> {
        #[cfg(feature = "opencl")]
        if let Some(properties) = self.stream.opencl {
            properties.check_type(kernel.config().input)?;
        }
        let admitted = self.stream.limits().admit(kernel.config(), false);
        admitted.map_err(|refusal| InvalidGemm::Refused { kernel: kernel.name(), refusal }.into())
    }

    /// Whether it computes with subnormal `f32` values. Some OpenCL devices take them as zero.
    pub fn keeps_subnormals(&self) -> bool {
        #[cfg(feature = "opencl")]
        if let Some(properties) = self.stream.opencl {
            return properties.subnormals;
        }
        true
    }

    /// The default stream.
    #[inline]
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// A stream whose work may run alongside that of the others.
    pub fn new_stream(&self) -> Result<Stream, Error> {
        match self.context() {
            Some(context) => Ok(Stream::on_gpu(context.new_stream()?)),
            None => Ok(self.stream.clone()),
        }
    }

    /// A buffer that holds a copy of `values`.
    pub fn upload<T: Element>(&self, values: &[T]) -> Result<Buffer<T>, Error> {
        let mut buffer = Buffer::allocate(self, values.len())?;
        buffer.copy_from(values)?;
        Ok(buffer)
    }

    /// A buffer of `len` zeros.
    pub fn zeros<T: Element>(&self, len: usize) -> Result<Buffer<T>, Error> {
        let mut buffer = Buffer::allocate(self, len)?;
        if self.context().is_some() {
            buffer.span_mut().fill_bytes(0)?;
        }
        Ok(buffer)
    }

    /// Waits for the work on every stream of the device. Drivers forbid this while one of them is being captured.
    pub fn synchronize(&self) -> Result<(), Error> {
        self.context().map_or(Ok(()), Context::synchronize)
    }

    /// The bytes of a GPU's memory that no process has allocated. The CPU and OpenCL have no such figure.
    pub fn free_memory(&self) -> Result<Option<u64>, Error> {
        self.context().filter(|_| !self.stream.is_opencl()).map(Context::free_memory).transpose()
    }

    /// Makes this GPU the calling thread's current one until the guard is dropped, for calls into other GPU libraries.
    /// Nothing in this crate needs it.
    pub fn make_current(&self) -> Result<CurrentDevice, Error> {
        Ok(CurrentDevice { _guard: self.context().map(Context::enter).transpose()? })
    }

    #[inline]
    pub(crate) fn context(&self) -> Option<&'static Context> {
        self.stream.gpu().map(|stream| stream.context())
    }
}

/// The model, by which logic that was tuned on one CPU is kept from another. Only x86-64 tells it.
fn cpu_name() -> String {
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    {
        let leaves = (0x8000_0002..=0x8000_0004).map(std::arch::x86_64::__cpuid);
        let bytes: Vec<_> =
            leaves.flat_map(|leaf| [leaf.eax, leaf.ebx, leaf.ecx, leaf.edx]).flat_map(u32::to_le_bytes).collect();
        String::from_utf8_lossy(&bytes).trim_matches(['\0', ' ']).to_owned()
    }
    #[cfg(not(all(target_arch = "x86_64", not(miri))))]
    String::new()
}

/// Restores the thread's current GPU when dropped. See [`Device::make_current`].
#[must_use]
pub struct CurrentDevice {
    _guard: Option<Current>,
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::open(name.parse()?)
    }
}

impl AsRef<Stream> for Device {
    #[inline]
    fn as_ref(&self) -> &Stream {
        &self.stream
    }
}

impl fmt::Display for Device {
    /// Such as `cuda:0 (NVIDIA H100 80GB HBM3, sm90)` or `cpu (2 threads)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hardware() {
            Hardware { target: Target::Cpu, compute_units: 1, .. } => f.write_str("cpu (1 thread)"),
            Hardware { target: Target::Cpu, compute_units, .. } => write!(f, "cpu ({compute_units} threads)"),
            Hardware { target, name, .. } => write!(f, "{} ({name}, {target})", self.id()),
        }
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
