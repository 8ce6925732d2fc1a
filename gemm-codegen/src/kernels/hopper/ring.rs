//! The ring of stages. Each has a barrier that opens when it is full, and one that opens when it is empty.

use super::Block;
use crate::builder::{Val, Var};
use crate::isa::hopper::{self as isa, Mbarrier};

/// One role's position in the ring.
pub struct Ring<'a, 'k> {
    block: &'a Block<'a, 'k>,
    stage: Var<'k>,
    /// The parity of the laps done.
    lap: Var<'k>,
}

fn barriers<'k>(block: &Block<'_, 'k>, stage: Val<'k>) -> [Mbarrier<'k>; 2] {
    [0, 8].map(|offset: u32| Mbarrier(block.k.shared_base() + stage * 16 + (block.shape.barriers_at + offset)))
}

impl<'a, 'k> Ring<'a, 'k> {
    /// The first four warps share the work. A barrier of the block, or of the cluster, must follow.
    pub fn init(block: &Block<'_, 'k>, warp: Val<'k>) {
        let (k, stages) = (block.k, u32::from(block.config.stages));
        let init = |stage: Val<'k>| {
            let [full, empty] = barriers(block, stage);
            full.init(1);
            // A block's loads land in the others too, so it waits for all of their warps.
            empty.init(4 * block.shape.consumers * block.config.cluster_size());
        };
        k.when(warp.below(4) & isa::elected(k), || {
            (0..stages).step_by(4).for_each(|first| k.when((warp + first).below(stages), || init(warp + first)));
            Mbarrier::publish(k);
        });
    }

    pub fn new(block: &'a Block<'a, 'k>) -> Self {
        let k = block.k;
        Self { block, stage: k.var(k.u32(0)), lap: k.var(k.u32(0)) }
    }

    pub fn stage(&self) -> Val<'k> {
        self.stage.get()
    }

    fn address(&self) -> Val<'k> {
        self.block.k.shared_base() + self.stage() * self.block.shape.stage_bytes
    }

    /// Waits until the stage may be filled, and gives its address and the barrier that the loads must signal.
    pub fn wait_until_empty(&self) -> (Val<'k>, Mbarrier<'k>) {
        let [full, empty] = barriers(self.block, self.stage());
        empty.wait(self.lap.get() ^ 1);
        (self.address(), full)
    }

    /// Waits until the stage has been filled, and gives its address.
    pub fn wait_until_full(&self) -> Val<'k> {
        barriers(self.block, self.stage())[0].wait(self.lap.get());
        self.address()
    }

    /// Says that this warp has finished reading a stage.
    pub fn release(&self, stage: Val<'k>) {
        let (k, blocks) = (self.block.k, self.block.config.cluster_size());
        let ([_, empty], lane) = (barriers(self.block, stage), k.thread() % 32);
        k.when(lane.below(blocks), || if blocks == 1 { empty.arrive() } else { empty.arrive_in_block(lane) });
    }

    pub fn advance(&self) {
        let next = self.stage() + 1;
        let within = next.below(u32::from(self.block.config.stages));
        self.stage.set(within.pick(next, 0));
        self.lap.set(self.lap.get() ^ (!within).narrow());
    }
}
