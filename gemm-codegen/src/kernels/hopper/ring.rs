//! The ring of stages. Each has a barrier that opens when it is full, and one that opens when it is empty.

use super::{Block, WARPGROUP, barrier};
use crate::builder::{Scalar, Space, Val, Var};
use crate::isa::hopper::{self as isa, Mbarrier};
use crate::isa::nvidia;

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
        let k = block.k;
        let init = |stage: Val<'k>| {
            let [full, empty] = barriers(block, stage);
            full.init(1);
            // A block's loads land in the others too, so it waits for all of their warps.
            empty.init(4 * block.shape.consumers * block.config.cluster_size());
        };
        k.when(warp.below(4) & isa::elected(k), || {
            k.count(warp, block.geometry.stages, 4, init);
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
        self.block.k.shared_base() + self.stage() * self.block.geometry.stage_bytes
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

    /// Releases the stage once all of the warp's lanes have read it, and goes on.
    pub fn finish_reading(&self) {
        // Else the release can overtake loads that are queued behind other blocks' traffic.
        isa::order_before_tma(self.block.k);
        nvidia::warp_barrier(self.block.k);
        self.release(self.stage());
        self.advance();
    }

    pub fn advance(&self) {
        let next = self.stage() + 1;
        let within = next.below(self.block.geometry.stages);
        self.stage.set(within.pick(next, 0));
        self.lap.set(self.lap.get() ^ (!within).narrow());
    }

    /// Where warpgroups take tiles in turn, waits for the other to finish multiplying, and goes on from its position.
    pub fn take_turn(&self, unit: Val<'k>) {
        let Block { k, shape, warpgroup, .. } = *self.block;
        if self.block.config.turns > 1 {
            k.when(unit.at_least(self.block.unit_step()), || {
                isa::named_barrier(warpgroup + barrier::TURN, 2 * WARPGROUP);
                let position = isa::uniform(k.load(Space::Shared, warpgroup * 4 + shape.turns_at, Scalar::U32, 4));
                self.stage.set(position / 2);
                self.lap.set(position % 2);
            });
        }
    }

    /// The other side of that, once the unit's last stage of A and B has been seen full.
    pub fn pass_turn(&self, unit: Val<'k>) {
        let Block { k, shape, warpgroup, .. } = *self.block;
        if self.block.config.turns > 1 {
            k.when((unit + self.block.unit_step()).below(self.block.args.order.units), || {
                // A barrier tells only the parity of its laps, so no stage may be skipped before it has been full.
                let ahead = Self { block: self.block, stage: k.var(self.stage()), lap: k.var(self.lap.get()) };
                k.count(k.u32(0), self.block.geometry.addend_stages, 1, |_| {
                    ahead.wait_until_full();
                    ahead.advance();
                });
                let (other, position) = (warpgroup ^ 1, ahead.stage() * 2 + ahead.lap.get());
                let leads = (k.thread() % WARPGROUP).equals(0);
                k.when(leads, || k.store(Space::Shared, other * 4 + shape.turns_at, position, 4));
                isa::arrive_at_named_barrier(other + barrier::TURN, 2 * WARPGROUP);
            });
        }
    }
}
