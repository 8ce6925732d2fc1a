//! Turns a call into launches: the main kernel, with its helpers before and after it.

mod arguments;
mod hopper;
mod tensile;

use std::cell::Cell;

use static_gemm_core::kernel::args::{self, GemmArgs};
use static_gemm_core::kernel::{Block, Family, Split, Workspace};
use static_gemm_core::{Chip, KernelConfig, MatrixUnit, Target};

use super::{Function, GpuStream, Launch};
use crate::call::Call;
use crate::library::Origin;
use crate::{Error, InvalidGemm, Kernel};

/// Room for three tensor maps and any kernel's other arguments.
const ARGUMENT_BYTES: usize = 768;

/// Queues a call that the kernel accepts.
pub(crate) fn run(queue: &GpuStream, kernel: &'static Kernel, split_k: u32, call: &Call) -> Result<(), Error> {
    let (config, problem) = (kernel.config(), &call.problem);
    if !matches!(kernel.origin, Origin::Ours) {
        // Tensile's logic chose it, and does not know all of a launch's limits.
        kernel.accepts(problem, split_k).map_err(|refusal| InvalidGemm::Refused { kernel: kernel.name(), refusal })?;
    }
    if let Origin::Tensile(built) = kernel.origin {
        return tensile::run(queue, kernel, built, call);
    }
    let chip = kernel.target().chip().ok_or(Error::Unsupported("this release does not know the kernel's target"))?;
    let split = config.split(problem, split_k);
    let layout = config.workspace_layout(problem, &split);
    let own_workspace =
        (layout.bytes > 0 && call.workspace.is_none()).then(|| queue.workspace(layout.bytes)).transpose()?;
    let workspace = own_workspace.as_ref().map(|own| own.address()).or(call.workspace).unwrap_or(0);
    let run = Run { queue, kernel, chip, call, split, layout, workspace, started: Cell::new(false) };

    // Loading comes first, so that its failure leaves D as it was.
    let main = run.load(config)?;
    let reduce = (layout.sums_bytes > 0).then(|| run.load(&config.reduce_helper())).transpose()?;
    let whole = arguments::whole(call, config, &split);
    let first = if reduce.is_some() { arguments::to_partial_sums(&whole, &run) } else { whole };
    match config.family {
        Family::Hopper => hopper::launch(&run, &main, first)?,
        Family::Streamed => run.launch_units(&main, first, main.block.threads / u32::from(config.lanes))?,
        _ => run.launch_units(&main, first, 1)?,
    }
    if let Some(reduce) = reduce {
        let team = if split.parts >= Block::REDUCE_TEAM_FROM.into() { Block::REDUCE_TEAM } else { 1 };
        run.launch_units(&reduce, arguments::from_partial_sums(&whole, &first, &run), reduce.block.threads / team)?;
    }
    Ok(())
}

/// What the launches of one call share.
struct Run<'a> {
    queue: &'a GpuStream,
    kernel: &'static Kernel,
    chip: &'static Chip,
    call: &'a Call,
    split: Split,
    layout: Workspace,
    /// The address of the scratch memory.
    workspace: u64,
    started: Cell<bool>,
}

/// A kernel that is ready to launch. Its block's shared memory is the dynamic part.
struct Ready {
    function: Function,
    block: Block,
}

impl Run<'_> {
    /// Loads the main kernel or one of its helpers.
    fn load(&self, config: &KernelConfig) -> Result<Ready, Error> {
        let kernel = if config == self.kernel.config() { Some(self.kernel) } else { self.kernel.helper(config) };
        let (Some(kernel), Ok(mut block)) = (kernel, config.block(self.chip)) else {
            return Err(Error::Unsupported("the kernel's library is incomplete: run `static-gemm build`"));
        };
        if matches!(self.chip.target, Target::Gfx(_)) {
            block.shared_bytes = 0;
        }
        Ok(Ready { function: self.queue.function(kernel, block.shared_bytes)?, block })
    }

    fn launch(&self, kernel: &Ready, blocks: u32, cluster: u32, arguments: &[u8]) -> Result<(), Error> {
        // The first launch of a call waits in the ordinary way, so that calls never overlap.
        let overlap_previous = self.started.replace(true) && self.chip.matrix == MatrixUnit::Hopper;
        let Block { threads, shared_bytes } = kernel.block;
        let launch = Launch { blocks, threads, shared_bytes, cluster, overlap_previous };
        // SAFETY: the block and the arguments come from the config that the kernel was generated from, and they name
        // only the call's checked operands and the workspace that was sized for it.
        unsafe { self.queue.launch(kernel.function, launch, arguments) }
    }

    /// Launches enough blocks for every unit of work, in several goes if one cannot hold them.
    fn launch_units(&self, kernel: &Ready, mut arguments: GemmArgs, units_per_block: u32) -> Result<(), Error> {
        // HIP counts the threads of a launch in 32 bits.
        let most_blocks = u64::from(u32::MAX / kernel.block.threads);
        let mut bytes = [0; ARGUMENT_BYTES];
        while arguments.order.first_unit < arguments.order.units {
            let left = arguments.order.units - arguments.order.first_unit;
            let blocks = left.div_ceil(units_per_block.into()).min(most_blocks);
            let size = args::pack(&arguments, &mut bytes);
            self.launch(kernel, blocks as u32, 1, &bytes[..size])?;
            arguments.order.first_unit += blocks * u64::from(units_per_block);
        }
        Ok(())
    }
}
