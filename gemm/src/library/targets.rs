//! A module for each enabled target, with its built-in kernels and logic.

include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
