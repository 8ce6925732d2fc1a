//! GEMM with the kernels and the choice among them compiled into your program.

mod element;
mod f8;

pub use element::{Element, Float8, Input, Output};
pub use f8::{F8E4M3, F8E4M3Fnuz, F8E5M2, F8E5M2Fnuz};
pub use half::{bf16, f16};
pub use num_complex::Complex;
mod library;

#[doc(hidden)]
pub use library::private as __private;
pub use library::targets::{self, ENABLED_TARGETS};
pub use library::{Choice, Kernel, Library, ObjectError, Resources, SelectError, Table};
pub use static_gemm_core::table::{Logic, Reason, Selection, Source};

mod buffer;
#[allow(dead_code, reason = "the planner uses it")]
mod call;
mod device;
mod error;
#[allow(dead_code, reason = "the launcher uses it")]
mod gpu;
mod pointers;
#[allow(dead_code, reason = "the planner uses it")]
mod span;
#[allow(dead_code, reason = "the planner uses it")]
mod stream;

pub use buffer::Buffer;
pub use device::{Api, CurrentDevice, Device, DeviceId};
pub use error::{DriverError, Error};
pub use pointers::{Pointers, PointersMut};
pub use span::{Span, SpanMut};
pub use stream::{Graph, Stream};
