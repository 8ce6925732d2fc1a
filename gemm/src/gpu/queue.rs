//! What a launcher asks of a stream. The device is current throughout.

use std::ffi::{c_int, c_uint, c_void};
use std::ptr;

use static_gemm_core::kernel::Block;

use super::symbols::{Handle, LaunchAttribute, LaunchConfig, TensorMap};
use super::{Function, GpuStream};
use crate::{Api, Error};

/// The shape of a one-dimensional launch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Launch {
    pub blocks: u32,
    pub threads: u32,
    /// Dynamic shared memory.
    pub shared_bytes: u32,
    /// The blocks in a cluster, if more than 1. CUDA only.
    pub cluster: u32,
    /// Whether the kernel may start before the stream's previous one ends, and waits for it by itself. CUDA only.
    pub overlap_previous: bool,
}

/// A three-dimensional array, and the box of it that one TMA instruction moves. The first dimension is contiguous.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TensorMapSpec {
    /// 1, 2, 4 or 8.
    pub element_bytes: u32,
    /// Whether the elements are `f32` that are rounded to TF32 as they load.
    pub tf32: bool,
    pub address: u64,
    pub sizes: [u64; 3],
    /// Of the second and third dimensions.
    pub strides_bytes: [u64; 2],
    pub box_sizes: [u32; 3],
    /// 0, 32, 64 or 128.
    pub swizzle_bytes: u32,
}

impl Launch {
    #[inline]
    fn with_config<R>(&self, stream: Handle, call: impl FnOnce(&LaunchConfig) -> R) -> R {
        let both =
            [LaunchAttribute::cluster_dimension(self.cluster), LaunchAttribute::programmatic_stream_serialization()];
        let attributes = &both[usize::from(self.cluster <= 1)..1 + usize::from(self.overlap_previous)];
        call(&LaunchConfig {
            grid: [self.blocks, 1, 1],
            block: [self.threads, 1, 1],
            shared_bytes: self.shared_bytes,
            stream,
            attributes: attributes.as_ptr(),
            attribute_count: attributes.len() as c_uint,
        })
    }
}

impl GpuStream {
    /// The most blocks that the whole device runs at once: at least one cluster's. A function is always asked about
    /// with the same cluster.
    #[inline]
    pub fn resident_blocks(&self, function: Function, cluster: u32) -> Result<u32, Error> {
        function.resident_blocks.get().map_or_else(|| self.ask_resident_blocks(function, cluster), |&blocks| Ok(blocks))
    }

    #[cold]
    fn ask_resident_blocks(&self, function: Function, cluster: u32) -> Result<u32, Error> {
        let (context, Block { threads, shared_bytes }) = (self.context(), function.block);
        let (_relaxed, driver, mut count) = (context.enter_relaxed()?, context.driver, 0);
        let launch = Launch {
            blocks: cluster * context.hardware.compute_units,
            threads,
            shared_bytes,
            cluster,
            ..Launch::default()
        };
        // SAFETY: the function is loaded, and `count` is writable.
        let blocks_each = unsafe {
            if cluster > 1 {
                launch
                    .with_config(Handle::NULL, |config| driver.active_clusters(&mut count, function.handle, config))
                    .map(|()| cluster)
            } else {
                let asked =
                    driver.blocks_per_unit(&mut count, function.handle, threads as c_int, shared_bytes as usize);
                asked.map(|()| context.hardware.compute_units)
            }
        };
        let blocks_each =
            blocks_each.map_err(|error| error.during(format_args!("for {} with {launch:?}", function.name)))?;
        Ok(*function.resident_blocks.get_or_init(|| count.max(1) as u32 * blocks_each))
    }

    /// Queues a kernel. On CUDA it must have one parameter, a struct of which `arguments` are the bytes: the driver
    /// then places that struct itself, wherever its alignment puts it.
    ///
    /// # Safety
    /// The shape and the arguments must be those that the kernel expects, and name memory that it may use.
    #[inline]
    pub unsafe fn launch(&self, function: Function, launch: Launch, arguments: &[u8]) -> Result<(), Error> {
        let driver = self.context().driver;
        #[cfg(feature = "opencl")]
        if driver.api == Api::OpenCl {
            // SAFETY: the caller vouches for the launch.
            return unsafe { super::opencl::launch(self.timeline.handle, function.handle, launch, arguments) }
                .map_err(|error| error.during(format_args!("for {}", function.name)));
        }
        if !driver.api.is_cuda() {
            // SAFETY: the caller vouches for the launch.
            return unsafe {
                self.launch_packed(function, [launch.blocks, 1, 1], launch.threads, launch.shared_bytes, arguments)
            };
        }
        let mut parameters = [arguments.as_ptr().cast_mut().cast::<c_void>()];
        // SAFETY: the caller vouches for the launch, and the driver copies the arguments before it returns.
        let launched = launch.with_config(self.timeline.handle, |config| unsafe {
            driver.launch_with_attributes(config, function.handle, parameters.as_mut_ptr(), ptr::null_mut())
        });
        launched.map_err(|error| error.during(format_args!("for {} with {launch:?}", function.name)))
    }

    /// Queues a kernel on a grid of up to three dimensions. `arguments` is its whole argument segment.
    ///
    /// # Safety
    /// As for [`GpuStream::launch`].
    pub unsafe fn launch_packed(
        &self,
        function: Function,
        [x, y, z]: [u32; 3],
        threads: u32,
        shared_bytes: u32,
        arguments: &[u8],
    ) -> Result<(), Error> {
        let (driver, stream, mut size) = (self.context().driver, self.timeline.handle, arguments.len());
        let tag = ptr::without_provenance_mut::<c_void>;
        let (buffer_tag, size_tag, end_tag) = (tag(1), tag(2), tag(if driver.api == Api::Hip { 3 } else { 0 }));
        let mut extra = [buffer_tag, arguments.as_ptr().cast_mut().cast(), size_tag, (&raw mut size).cast(), end_tag];
        // SAFETY: the caller vouches for the launch, and the driver copies the arguments before it returns.
        unsafe {
            driver.launch(
                function.handle,
                x,
                y,
                z,
                threads,
                1,
                1,
                shared_bytes,
                stream,
                ptr::null_mut(),
                extra.as_mut_ptr(),
            )
        }
        .map_err(|error| error.during(format_args!("for {} on {x}x{y}x{z} blocks of {threads} threads", function.name)))
    }

    /// Writes the `CUtensorMap` for an array. Elements outside it load as zeros.
    #[inline]
    pub(super) fn tensor_map(&self, spec: &TensorMapSpec, map: &mut TensorMap) -> Result<(), Error> {
        const NO_INTERLEAVE: c_uint = 0;
        const L2_PROMOTION_128B: c_uint = 2;
        const FILL_WITH_ZEROS: c_uint = 0;
        const TFLOAT32: c_uint = 11;
        let element_type = match spec.element_bytes {
            4 if spec.tf32 => TFLOAT32,
            1 => 0,
            2 => 1,
            4 => 2,
            8 => 4,
            _ => return Err(Error::Unsupported("a tensor map's elements have 1, 2, 4 or 8 bytes")),
        };
        let Some(swizzle) = [0, 32, 64, 128].iter().position(|&bytes| bytes == spec.swizzle_bytes) else {
            return Err(Error::Unsupported("a tensor map's swizzle is 0, 32, 64 or 128 bytes"));
        };
        // SAFETY: the arrays have the lengths that rank 3 calls for, and the address is not read.
        let encoded = unsafe {
            self.context().driver.encode_tensor_map(
                map,
                element_type,
                3,
                spec.address,
                spec.sizes.as_ptr(),
                spec.strides_bytes.as_ptr(),
                spec.box_sizes.as_ptr(),
                [1; 3].as_ptr(),
                NO_INTERLEAVE,
                swizzle as c_uint,
                L2_PROMOTION_128B,
                FILL_WITH_ZEROS,
            )
        };
        encoded.map_err(|error| error.during(format_args!("for {spec:?}")))
    }
}
