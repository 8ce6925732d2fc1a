//! Turns a call into launches: the main kernel, with its helpers before and after it.

mod arguments;
mod hopper;
mod lookahead;
pub(crate) mod tensile;

use std::cell::Cell;

use static_gemm_core::kernel::args::{self, GemmArgs, Lookahead};
use static_gemm_core::kernel::{Block, Family, HopperShape, Split, Workspace};
use static_gemm_core::{KernelConfig, MatrixUnit};

use super::{Function, GpuStream, Launch};
use crate::call::Call;
use crate::library::Origin;
use crate::{Error, InvalidGemm, Kernel};

/// Room for any kernel's arguments, but for its tensor maps.
const ARGUMENT_BYTES: usize = 384;

/// Queues a call that the kernel accepts.
pub(crate) fn run(queue: &GpuStream, kernel: &'static Kernel, split_k: u32, call: &Call) -> Result<(), Error> {
    let (config, problem) = (kernel.config(), &call.problem);
    if !matches!(kernel.origin, Origin::Ours) {
        // Tensile's logic chose it, and does not know all of a launch's limits.
        kernel.accepts(problem, split_k).map_err(|refusal| InvalidGemm::Refused { kernel: kernel.name(), refusal })?;
    }
    if let Origin::Tensile(built) = kernel.origin {
        return (built.code.run)(queue, kernel, built, call);
    }
    let split = config.split(problem, split_k);
    let layout = config.workspace_layout(problem, &split);
    let own_workspace =
        (layout.bytes > 0 && call.workspace.is_none()).then(|| queue.workspace(layout.bytes)).transpose()?;
    let workspace = own_workspace.as_ref().map(|own| own.address()).or(call.workspace).unwrap_or(0);
    let run = Run { queue, kernel, call, split, layout, workspace, started: Cell::new(false) };

    // Loading comes first, so that its failure leaves D as it was.
    let main = queue.function(kernel)?;
    let reduce = (layout.sums_bytes > 0).then(|| run.load_helper(&config.reduce_helper())).transpose()?;
    let whole = arguments::whole(call, config, &split);
    let Some(reduce) = reduce else { return run.launch_main(main, whole) };
    let partial = arguments::to_partial_sums(&whole, &run);
    run.launch_main(main, partial)?;
    let team = if split.parts >= Block::REDUCE_TEAM_FROM.into() { Block::REDUCE_TEAM } else { 1 };
    run.launch_units(reduce, arguments::from_partial_sums(&whole, &partial, &run), None, reduce.block.threads / team)
}

/// What the launches of one call share.
struct Run<'a> {
    queue: &'a GpuStream,
    kernel: &'static Kernel,
    call: &'a Call,
    split: Split,
    layout: Workspace,
    /// The address of the scratch memory.
    workspace: u64,
    started: Cell<bool>,
}

impl Run<'_> {
    #[inline(always)]
    fn launch_main(&self, main: Function, arguments: GemmArgs) -> Result<(), Error> {
        let config = self.kernel.config();
        match config.family {
            Family::Hopper if cfg!(feature = "cuda") => hopper::launch(self, main, arguments),
            Family::Streamed => {
                let looks_ahead =
                    cfg!(feature = "cuda") && self.kernel.target().chip().is_some_and(|chip| config.looks_ahead(chip));
                let lookahead = looks_ahead.then(|| lookahead::plan(&self.call.problem, &arguments));
                self.launch_units(main, arguments, lookahead, main.block.threads / u32::from(config.lanes))
            }
            _ => self.launch_units(main, arguments, None, 1),
        }
    }

    #[inline(never)]
    fn load_helper(&self, config: &KernelConfig) -> Result<Function, Error> {
        let incomplete = || Error::Unsupported("the kernel's library is incomplete: run `static-gemm build`");
        self.queue.function(self.kernel.helper(config).ok_or_else(incomplete)?)
    }

    fn is_on_hopper(&self) -> bool {
        cfg!(feature = "cuda") && self.kernel.target().chip().is_some_and(|chip| chip.matrix == MatrixUnit::Hopper)
    }

    fn launch(&self, kernel: Function, blocks: u32, cluster: u32, arguments: &[u8]) -> Result<(), Error> {
        // The first launch of a call waits in the ordinary way, so that calls never overlap.
        let overlap_previous = self.is_on_hopper() && self.started.replace(true);
        let Block { threads, mut shared_bytes } = kernel.block;
        // Blocks that start early would crowd the compute units that the copies leave first.
        if overlap_previous && let Some(shape) = &kernel.hopper {
            let units = HopperShape::usable_units(self.queue.context().hardware.compute_units, cluster);
            shared_bytes = shape.shared_bytes_for(blocks.div_ceil(units));
        }
        let launch = Launch { blocks, threads, shared_bytes, cluster, overlap_previous };
        // SAFETY: the block and the arguments come from the config that the kernel was generated from, and they name
        // only the call's checked operands and the workspace that was sized for it.
        unsafe { self.queue.launch(kernel, launch, arguments) }
    }

    /// Launches enough blocks for every unit of work, in several goes if one cannot hold them.
    fn launch_units(
        &self,
        kernel: Function,
        mut arguments: GemmArgs,
        lookahead: Option<Lookahead>,
        units_per_block: u32,
    ) -> Result<(), Error> {
        // HIP counts the threads of a launch in 32 bits.
        let most_blocks = u64::from(u32::MAX / kernel.block.threads);
        let mut bytes = [0; ARGUMENT_BYTES];
        while arguments.order.first_unit < arguments.order.units {
            let left = arguments.order.units - arguments.order.first_unit;
            let blocks = left.div_ceil(units_per_block.into()).min(most_blocks);
            let size = args::pack(&arguments, &mut bytes);
            let size = size + lookahead.map_or(0, |lookahead| args::pack(&lookahead, &mut bytes[size..]));
            self.launch(kernel, blocks as u32, 1, &bytes[..size])?;
            arguments.order.first_unit += blocks * u64::from(units_per_block);
        }
        Ok(())
    }
}
