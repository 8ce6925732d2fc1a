//! The kernel generator.
