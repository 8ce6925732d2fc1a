//! Building kernels from source, and launching them.

use std::ffi::{CString, c_void};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ptr::{self, null};
use std::sync::Mutex;

use cl3::{command_queue as queues, kernel as kernels, program as programs};
use static_gemm_core::kernel::args::{self, GemmArgs, Kind, OPENCL_STRUCT_BYTES};

use super::context::Context;
use super::{Queued, failed, memory, number, text};
use crate::gpu::symbols::Handle;
use crate::gpu::{Launch, lock};
use crate::{Error, Kernel, ObjectError};

/// What the handle of a function points to.
pub(super) struct Built {
    /// A `cl_kernel` holds its arguments, so one thread at a time sets them and queues it.
    kernel: Mutex<Handle>,
    /// A kernel that was stored before more arguments were added takes fewer buffers.
    buffers: u32,
    /// The most work-items in a group, unless the kernel fixes their number.
    most_threads: usize,
}

impl Built {
    /// # Safety
    /// It may not be used again.
    pub unsafe fn release(&self) {
        // SAFETY: the reference is ours.
        let _ = unsafe { kernels::release_kernel(lock(&self.kernel).0) };
    }
}

/// Compiles a kernel for the current device, unless that has been done.
pub(in crate::gpu) fn build(kernel: &'static Kernel) -> Result<Handle, Error> {
    let context = Context::current()?;
    context.properties.check_type(kernel.config().input)?;
    let source = String::from_utf8(kernel.object()?).map_err(|_| ObjectError::Damaged(kernel))?;
    let (key, mut known) = (BuildHasherDefault::<DefaultHasher>::new().hash_one(&source), lock(&context.kernels));
    if let Some(&built) = known.get(&key) {
        return Ok(Handle::of(built));
    }
    let symbol = CString::new(kernel.config().to_string()).map_err(|_| ObjectError::Damaged(kernel))?;
    let program = programs::create_program_with_source(context.handle.0, &[&source]);
    let program = program.map_err(failed("clCreateProgramWithSource"))?;
    let created = programs::build_program(program, &[context.device.0], c"-cl-std=CL1.2 -w", None, ptr::null_mut())
        .map_err(failed("clBuildProgram"))
        .and_then(|()| kernels::create_kernel(program, &symbol).map_err(failed("clCreateKernel")))
        .map_err(|error| {
            let log = programs::get_program_build_data(program, context.device.0, programs::CL_PROGRAM_BUILD_LOG);
            let log = text(log, "clGetProgramBuildInfo").unwrap_or_else(|error| error.to_string());
            let device = context.properties.hardware.name;
            error.during(format_args!("for {} on {device}. The build log is:\n{log}", kernel.config()))
        });
    // SAFETY: the reference is ours, and a kernel keeps its program.
    let _ = unsafe { programs::release_program(program) };
    let handle = created?;
    let ask = |key| {
        let info = kernels::get_kernel_work_group_data(handle, context.device.0, key);
        number(info, "clGetKernelWorkGroupInfo")
    };
    let describe = || {
        let most_threads = match ask(kernels::CL_KERNEL_COMPILE_WORK_GROUP_SIZE)? {
            0 => 1 << ask(kernels::CL_KERNEL_WORK_GROUP_SIZE)?.min(context.properties.work_group).max(1).ilog2(),
            _ => usize::MAX,
        };
        let count = number(kernels::get_kernel_data(handle, kernels::CL_KERNEL_NUM_ARGS), "clGetKernelInfo")?;
        Ok::<_, Error>(Built {
            kernel: Mutex::new(Handle(handle)),
            buffers: count.saturating_sub(1) as u32,
            most_threads,
        })
    };
    // SAFETY: nothing else knows of the kernel.
    let built = describe().inspect_err(|_| _ = unsafe { kernels::release_kernel(handle) })?;
    Ok(Handle::of(*known.entry(key).or_insert(Box::leak(Box::new(built)))))
}

/// Queues a kernel of the current device. `packed` is a [`GemmArgs`].
///
/// # Safety
/// `function` must come from [`build`], and the arguments must name memory that it may use.
pub(in crate::gpu) unsafe fn launch(
    queue: Handle,
    function: Handle,
    launch: Launch,
    packed: &[u8],
) -> Result<(), Error> {
    // SAFETY: the caller vouches for the handle, and a `Built` is never freed.
    let (context, built) = (Context::current()?, unsafe { &*function.0.cast::<Built>() });
    let mut whole: GemmArgs = args::unpack(packed, |_, value| value);
    if whole.k == 0 {
        // Empty views may start anywhere.
        (whole.a.base, whole.b.base) = (0, 0);
    }
    let (mut bytes, mut buffers, mut fault) = ([0; OPENCL_STRUCT_BYTES], Vec::with_capacity(32), None);
    args::pack(&whole, &mut bytes);
    let relative: GemmArgs = args::unpack(&bytes, |kind, value| {
        if kind != Kind::Pointer {
            return value;
        }
        let (pair, offset) = match (value != 0).then(|| memory::find(value)) {
            None => ([Handle::NULL; 2], 0),
            Some(Ok((entry, offset))) if ptr::eq(entry.context, context) => ([entry.buffer, entry.pointed_to], offset),
            Some(found) => {
                fault = Some(found.err().unwrap_or(memory::OTHER_CONTEXT));
                ([Handle::NULL; 2], 0)
            }
        };
        buffers.extend(pair);
        offset
    });
    fault.map_or(Ok(()), Err)?;
    args::pack(&relative, &mut bytes);

    let kernel = lock(&built.kernel);
    let set = |index, size, value: *const c_void| {
        // SAFETY: the value has that size, and the driver copies it.
        unsafe { kernels::set_kernel_arg(kernel.0, index, size, value) }.map_err(failed("clSetKernelArg"))
    };
    set(0, bytes.len(), bytes.as_ptr().cast())?;
    for (index, buffer) in (1..=built.buffers).zip(&buffers) {
        set(index, size_of::<Handle>(), ptr::from_ref(buffer).cast())?;
    }
    let all = launch.blocks as usize * launch.threads as usize;
    let group = built.most_threads.min(launch.threads as usize);
    // SAFETY: the caller vouches for the launch, and each size has one dimension.
    let queued = unsafe { queues::enqueue_nd_range_kernel(queue.0, kernel.0, 1, null(), &all, &group, 0, null()) };
    drop(kernel);
    Queued::by("clEnqueueNDRangeKernel", queued)?;

    let mode = number(queues::get_command_queue_data(queue.0, queues::CL_QUEUE_PROPERTIES), "clGetCommandQueueInfo")?;
    if mode & queues::CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0 {
        // SAFETY: there is no wait list.
        Queued::by("clEnqueueBarrierWithWaitList", unsafe {
            queues::enqueue_barrier_with_wait_list(queue.0, 0, null())
        })?;
    }
    // Until then a driver need not start it.
    queues::flush(queue.0).map_err(failed("clFlush"))
}
