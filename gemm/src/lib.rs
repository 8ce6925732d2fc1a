//! GEMM with the kernels and the choice among them compiled into your program.
//!
//! A [`Device`] holds [`Buffer`]s, a [`Mat`] views one, or a host slice, as a matrix, and a [`Gemm`] multiplies views.
//!
//! ```
#![doc = include_str!("../../examples/first.rs")]
//! ```

#[cfg(any(feature = "faer", feature = "nalgebra", feature = "ndarray"))]
mod arrays;
mod buffer;
mod call;
#[cfg(feature = "cpu")]
mod cpu;
mod device;
mod device_id;
mod dynamic;
mod element;
mod error;
mod f8;
mod gemm;
mod gpu;
mod invalid;
mod library;
mod log;
mod lower;
#[cfg(feature = "opencl")]
pub mod opencl;
mod plan;
mod pointers;
mod region;
mod span;
mod stream;
mod typed;
mod view;

pub use buffer::Buffer;
pub use device::{CurrentDevice, Device};
pub use device_id::{Api, DeviceId};
pub use dynamic::AnyInput;
pub use element::{Element, Float8, Input, Output};
pub use error::{DriverError, Error};
pub use f8::{F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};
pub use gemm::Gemm;
pub use half::{bf16, f16};
pub use invalid::{InvalidGemm, Role};
#[doc(hidden)]
pub use library::private as __private;
pub use library::targets::{self, ENABLED_TARGETS};
pub use library::{Choice, Kernel, Library, ObjectError, Resources, SelectError, Table};
pub use num_complex::Complex;
pub use plan::Plan;
pub use pointers::{Pointers, PointersMut};
pub use span::{Span, SpanMut};
pub use static_gemm_core::kernel::{KernelConfig, KernelRefusal};
pub use static_gemm_core::table::{DataType, Logic, Metric, Options, Reason, Selection, Solution, Source, Special};
pub use static_gemm_core::{Activation, Batching, Factor, Hardware, Limits, Op, Precision, Problem, Target, Type};
pub use stream::{Graph, Stream};
pub use typed::{
    ColMajor, DYN, Declared, Inferred, Operand, OperandMut, Order, RowMajor, SGemm, SMat, SMatMut, Vector,
};
pub use view::{Mat, MatMut};
