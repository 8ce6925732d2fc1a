//! The functions of `static_gemm_opencl.h`.

use std::collections::VecDeque;
use std::ffi::{c_int, c_void};
use std::slice;
use std::sync::{Mutex, PoisonError, RwLock};

use static_gemm::opencl::{self, Memory};
use static_gemm::{Complex, Gemm, Input, Mat, MatMut, Output, Stream};

use crate::description::one_of;
use crate::status::{Failure, Status, invalid, status_of};

type Handle = *mut c_void;

/// Each stream may hold a workspace, and nothing tells when the caller is done with a queue.
const KEPT_STREAMS: usize = 16;

/// The streams of the queues that were used last, the latest at the back. Calls share the outer lock.
static STREAMS: RwLock<Mutex<VecDeque<Stream>>> = RwLock::new(Mutex::new(VecDeque::new()));

/// # Safety
/// The queue must be valid.
unsafe fn stream_of(streams: &Mutex<VecDeque<Stream>>, queue: Handle) -> Result<Stream, Failure> {
    let mut streams = streams.lock().unwrap_or_else(PoisonError::into_inner);
    // A stream holds a reference to its queue, so no other queue can have that address.
    let known = streams.iter().position(|stream| stream.as_raw() == queue).and_then(|at| streams.remove(at));
    // SAFETY: the caller vouches for the queue.
    let stream = known.map_or_else(|| unsafe { opencl::stream(queue) }, Ok)?;
    streams.push_back(stream.clone());
    let oldest = if streams.len() > KEPT_STREAMS { streams.pop_front() } else { None };
    // Dropping that one may wait for its work.
    drop(streams);
    drop(oldest);
    Ok(stream)
}

/// # Safety
/// `first` must be null or point to that many handles.
unsafe fn list<'a>(first: *const Handle, count: u32, name: &str) -> Result<&'a [Handle], Failure> {
    // SAFETY: the caller vouches for the array.
    let all = if first.is_null() { &[] } else { unsafe { slice::from_raw_parts(first, count as usize) } };
    if all.len() != count as usize || all.iter().any(|handle| handle.is_null()) {
        return Err(invalid(format_args!("`{name}` is null or holds a null, and its count is {count}")));
    }
    Ok(all)
}

/// # Safety
/// The handles must be valid, and the arrays as long as their counts say.
unsafe fn gemm<T: Input<Accumulator = T> + Output<T>>(
    [order, op_a, op_b]: [c_int; 3],
    [m, n, k]: [usize; 3],
    [alpha, beta]: [T; 2],
    [a, b, c]: [(Handle, usize, usize); 3],
    [(queues, queue_count), (wait_list, wait_count)]: [(*const Handle, u32); 2],
    events: *mut Handle,
) -> Result<(), Failure> {
    let row_major = one_of(&[true, false], order, "order")?;
    let ops = [(false, false), (true, false), (true, true)];
    let (op_a, op_b) = (one_of(&ops, op_a, "op_a")?, one_of(&ops, op_b, "op_b")?);
    // SAFETY: the caller vouches for both arrays.
    let (queues, wait_list) =
        unsafe { (list(queues, queue_count, "queues")?, list(wait_list, wait_count, "wait_list")?) };
    let &queue = queues.first().ok_or_else(|| invalid("`queue_count` is 0: give one queue"))?;
    if [a, b, c].iter().any(|(buffer, ..)| buffer.is_null()) {
        return Err(invalid("the `cl_mem` of A, B or C is null"));
    }

    let streams = STREAMS.read().unwrap_or_else(PoisonError::into_inner);
    // SAFETY: the caller vouches for the queue.
    let stream = unsafe { stream_of(&streams, queue) }?;
    // SAFETY: the caller vouches for the buffers, and orders the work on them.
    let [memory_a, memory_b, memory_c] = [a, b, c].map(|(buffer, ..)| unsafe { Memory::<T>::new(&stream, buffer) });
    let (memory_a, memory_b, mut memory_c) = (memory_a?, memory_b?, memory_c?);
    if beta != T::default() {
        memory_c.span()?;
    }
    let input = |span, (_, offset, ld), [rows, columns]: [usize; 2], (transposed, conjugated)| {
        let view = if row_major != transposed {
            Mat::row_major(span, rows, columns)
        } else {
            Mat::col_major(span, rows, columns)
        };
        if conjugated { view.conj() } else { view }.ld(ld).offset(offset)
    };
    let (a, b) = (input(memory_a.span()?, a, [m, k], op_a), input(memory_b.span()?, b, [k, n], op_b));
    let span = memory_c.span_mut()?;
    let d = if row_major { MatMut::row_major(span, m, n) } else { MatMut::col_major(span, m, n) };
    let gemm = Gemm::new(a, b, d.ld(c.2).offset(c.1)).alpha(alpha).beta(beta);

    // A mistake is found before anything is queued.
    gemm.problem(&stream)?;
    if !wait_list.is_empty() {
        // SAFETY: the caller vouches for the events.
        unsafe { opencl::wait_for(&stream, wait_list) }?;
    }
    gemm.run(&stream)?;
    if !events.is_null() {
        let made = queues.iter().map(|_| opencl::event(&stream)).collect::<Result<Vec<_>, _>>()?;
        // SAFETY: the caller gives room for one event for each queue.
        unsafe { events.copy_from_nonoverlapping(made.as_ptr(), made.len()) };
    }
    Ok(())
}

/// `cl_float2`.
#[repr(C, align(8))]
pub struct Float2(Complex<f32>);

/// `cl_double2`.
#[repr(C, align(16))]
pub struct Double2(Complex<f64>);

macro_rules! export {
    ($($name:ident($factor:ty $(, $field:tt)?);)*) => {$(
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(
            order: c_int, op_a: c_int, op_b: c_int, m: usize, n: usize, k: usize,
            alpha: $factor, a: Handle, offset_a: usize, lda: usize, b: Handle, offset_b: usize, ldb: usize,
            beta: $factor, c: Handle, offset_c: usize, ldc: usize,
            queue_count: u32, queues: *const Handle, wait_count: u32, wait_list: *const Handle, events: *mut Handle,
        ) -> Status {
            let (factors, lists) = ([alpha$(.$field)?, beta$(.$field)?], [(queues, queue_count), (wait_list, wait_count)]);
            let matrices = [(a, offset_a, lda), (b, offset_b, ldb), (c, offset_c, ldc)];
            // SAFETY: the caller vouches for the handles and the arrays.
            status_of(|| unsafe { gemm([order, op_a, op_b], [m, n, k], factors, matrices, lists, events) })
        }
    )*};
}

export! {
    static_gemm_cl_sgemm(f32);
    static_gemm_cl_dgemm(f64);
    static_gemm_cl_cgemm(Float2, 0);
    static_gemm_cl_zgemm(Double2, 0);
}

#[unsafe(no_mangle)]
pub extern "C" fn static_gemm_cl_teardown() -> Status {
    status_of(|| {
        let mut streams = STREAMS.write().unwrap_or_else(PoisonError::into_inner);
        *streams = Mutex::default();
        // SAFETY: only calls make such streams. None is running, and what they kept has just been dropped.
        unsafe { opencl::release_contexts() };
        Ok(())
    })
}
