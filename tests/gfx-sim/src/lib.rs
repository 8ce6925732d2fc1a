//! Runs AMD GPU code objects, gfx803 to gfx1201, on the CPU.
//!
//! LLVM's disassembler decodes; the meaning of each instruction is given here. An instruction or modifier that is not
//! described fails the whole object. A run fails on
//!
//! - an access outside an allocation or the block's LDS;
//! - a value that was never written deciding an address, a branch or what is stored to memory;
//! - two waves touching a byte of LDS, one of them writing, with no barrier between.
//!
//! Timing, wait counts, hazards, the flushing of denormals and the rounding inside matrix instructions are not
//! modelled. With `GFX_SIM_TRACE` set, the first wave of each block prints the instructions that it runs.

mod alu;
mod banks;
mod code_object;
mod decode;
mod error;
mod float;
mod isa;
mod launch;
mod lds;
pub mod matrix;
mod memory;
mod ops;
mod registers;
mod simd;
mod transfer;
mod wave;

pub use code_object::{CodeObject, Kernel};
pub use error::{Error, Fault};
pub use isa::Isa;
pub use launch::{Counts, Launch};
pub use memory::Memory;
