//! A GEMM on cudarc's buffers and stream. Both libraries use the device's primary context, so nothing is copied.

use std::error::Error;

use cudarc::driver::{CudaContext, DevicePtr, DevicePtrMut};
use static_gemm::{Device, DeviceId, Gemm, Mat, MatMut, Span, SpanMut, Stream};

fn main() -> Result<(), Box<dyn Error>> {
    // This comes first because it reports a missing driver, where cudarc panics.
    let device = Device::open(DeviceId::Cuda(0))?;
    let theirs = CudaContext::new(0)?.new_stream()?;
    // SAFETY: the stream is this device's, and is dropped after ours.
    let stream = unsafe { Stream::from_raw(&device, theirs.cu_stream().cast()) };

    let a = theirs.clone_htod(&[1.0f32, 2.0, 3.0, 4.0])?;
    let mut d = theirs.alloc_zeros::<f32>(4)?;
    {
        // The guards record the use for cudarc when they are dropped, so they must outlast the queueing.
        let ((address_a, _reading), (address_d, _writing)) = (a.device_ptr(&theirs), d.device_ptr_mut(&theirs));
        // SAFETY: each buffer has four elements, and cudarc frees it only after the work on this stream.
        let (a, d) = unsafe {
            (Span::from_raw(&device, address_a as *const f32, 4), SpanMut::from_raw(&device, address_d as *mut f32, 4))
        };
        Gemm::new(Mat::row_major(a, 2, 2), Mat::row_major(a, 2, 2), MatMut::row_major(d, 2, 2)).run(&stream)?;
    }
    assert_eq!(theirs.clone_dtoh(&d)?, [7.0, 10.0, 15.0, 22.0]);
    println!("squared a matrix in cudarc's memory on {device}");
    Ok(())
}
