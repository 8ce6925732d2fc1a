//! What can go wrong.

/// Why an object could not be loaded or run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The bytes are not a linked code object.
    #[error("not an AMD code object: {0}")]
    Object(String),
    /// An LLVM tool could not be run.
    #[error("{0}")]
    Tool(String),
    /// The object needs something that is not simulated.
    #[error("not simulated: {0}")]
    Unsupported(String),
    /// The launch does not suit the kernel.
    #[error("bad launch: {0}")]
    Launch(String),
    /// The kernel misbehaved.
    #[error("{kernel}, block {block:?}, wave {wave}, at {instruction}: {fault}")]
    Run {
        /// The kernel's symbol.
        kernel: String,
        /// The block's index.
        block: [u32; 3],
        /// The wave's index in its block.
        wave: usize,
        /// The instruction's address and text.
        instruction: String,
        /// What it did.
        fault: Fault,
    },
}

/// A kernel's misdeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It touched memory that is not allocated.
    #[error("{bytes} bytes at {address:#x} lie outside every allocation")]
    OutOfBounds {
        /// The first byte.
        address: u64,
        /// The size of the access.
        bytes: usize,
    },
    /// It touched LDS that the block does not have.
    #[error("LDS address {0} lies outside the block's share")]
    LdsOutOfBounds(u64),
    /// An LDS address lacks the alignment that the instruction needs.
    #[error("LDS address {0} is misaligned")]
    LdsMisaligned(u64),
    /// Two waves used this byte of LDS, one of them writing, with no barrier between.
    #[error("another wave used LDS address {0} and no barrier lies between")]
    Race(u64),
    /// The thing named depends on a register or on LDS that was never written.
    #[error("{0} depends on a register or on LDS that was never written")]
    Unwritten(&'static str),
    /// It broke this rule of the hardware.
    #[error("{0}")]
    Rule(&'static str),
}
