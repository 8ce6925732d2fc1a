//! A library as one element type sees it.

use std::marker::PhantomData;

use static_gemm_core::{Hardware, Op, Problem, Target};

use super::{Choice, Kernel, Library, SelectError};
use crate::{Input, Output};

/// The part of a [`Library`] whose A and B hold `I`. A target's module has one for each type that it has kernels for.
#[derive(Clone, Copy, Debug)]
pub struct Table<I> {
    library: &'static Library,
    input: PhantomData<I>,
}

impl Library {
    /// Its logic for one input type.
    pub const fn table<I: Input>(&'static self) -> Table<I> {
        Table { library: self, input: PhantomData }
    }
}

impl<I: Input> Table<I> {
    /// Chooses the kernel for tightly packed operands with an output of `O`. `size` is m, n and k.
    pub const fn select<O: Output<I>>(
        &self,
        hardware: &Hardware<'_>,
        ops: [Op; 2],
        size: [u64; 3],
        batch: u64,
    ) -> Result<Choice, SelectError> {
        self.library.select(hardware, &Problem::tight(I::TYPE, O::TYPE, ops, size, batch))
    }

    /// A target's kernels for this type.
    pub fn kernels(&self, target: Target) -> impl Iterator<Item = &'static Kernel> + use<I> {
        self.library.kernels(target).filter(|kernel| kernel.config().input == I::TYPE)
    }
}
