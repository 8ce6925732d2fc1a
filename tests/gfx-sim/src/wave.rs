//! Steps one wave through a program.

use crate::Fault;
use crate::alu::{self, Place, Scratch};
use crate::decode::{Action, Condition, Instruction, Program};
use crate::registers::{EXEC, File, Register, SCC, VCC, Worlds};
use crate::transfer::Storage;

/// More instructions than this in one wave are taken for an endless loop.
const MOST_STEPS: u64 = 200_000_000;

pub struct Wave {
    pub worlds: Worlds,
    /// The index of the next instruction or, after a fault, of the one at fault.
    pub at: usize,
    pub steps: u64,
    pub ended: bool,
    /// Whether it prints each instruction that it runs.
    pub traced: bool,
}

/// What the waves of a block share.
pub struct Block<'a> {
    pub storage: Storage<'a>,
    pub scratch: Box<Scratch>,
    pub matrices: Vec<f64>,
}

impl Wave {
    /// Runs until just after a barrier, or to the end.
    pub fn run(&mut self, program: &Program, block: &mut Block<'_>) -> Result<(), Fault> {
        loop {
            let instruction = &program.instructions[self.at];
            self.steps += 1;
            if self.traced {
                eprintln!("{}", program.describe(self.at));
            }
            let jump = self.step(instruction, block)?;
            if self.ended {
                return Ok(());
            }
            let next = match jump {
                Some(_) if self.steps > MOST_STEPS => return Err(Fault::Rule("the wave does not end")),
                Some(address) => program.index_of(address),
                None => Some(self.at + 1).filter(|&next| next < program.instructions.len()),
            };
            self.at = next.ok_or(Fault::Rule("the wave left the program"))?;
            if matches!(instruction.action, Action::Barrier) {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn exec(&mut self) -> Result<u64, Fault> {
        self.worlds
            .agreed(&[EXEC, EXEC + 1], |file| file.mask(EXEC))
            .ok_or(Fault::Unwritten("the mask of running lanes"))
    }

    /// Runs one instruction, and gives the address that it jumps to.
    #[inline(always)]
    fn step(
        &mut self,
        Instruction { action, touched, .. }: &Instruction,
        block: &mut Block<'_>,
    ) -> Result<Option<u64>, Fault> {
        match action {
            Action::Nothing | Action::Barrier => {}
            Action::End => self.ended = true,
            Action::Trap => return Err(Fault::Rule("the wave reached a trap or the padding after a kernel")),
            Action::Alu(parts) => {
                self.worlds.apply(touched, false, |file, _| alu::execute(parts, file, &mut block.scratch))
            }
            Action::Multiply(multiply) => {
                let exec = self.exec()?;
                multiply.check(&self.worlds.first, exec)?;
                if let Some(counts) = &mut block.storage.counts {
                    counts.matrix_instructions += 1;
                }
                self.worlds.apply(touched, false, |file, _| multiply.execute(file, &mut block.matrices));
            }
            Action::Transfer(transfer) => {
                transfer.execute(touched, self.exec()?, &mut self.worlds, &mut block.storage)?
            }
            Action::ScalarLoad(load) => load.execute(&mut self.worlds, block.storage.memory)?,
            Action::Lanes(lanes) => self.worlds.apply(touched, false, |file, _| lanes.execute(file)),
            Action::Branch(condition, target) => {
                let taken = self.worlds.agreed(touched, |file| match *condition {
                    Condition::Always => true,
                    Condition::Scc(set) => (file.scalars[SCC] != 0) == set,
                    Condition::Vcc(set) => (file.mask(VCC) != 0) == set,
                    Condition::Exec(set) => (file.mask(EXEC) != 0) == set,
                });
                return Ok(taken.ok_or(Fault::Unwritten("a branch"))?.then_some(*target));
            }
            Action::Jump(pair) => {
                return self.worlds.agreed(touched, |file| Some(file.pair(*pair))).ok_or(Fault::Unwritten("a branch"));
            }
        }
        Ok(None)
    }
}

/// The instructions that move data between lanes.
pub enum Lanes {
    /// Copies one lane to a scalar: the one named, or else the first that is on.
    Read {
        to: Register,
        from: Register,
        lane: Option<Place>,
    },
    Write {
        to: Register,
        value: Place,
        lane: Place,
    },
    /// `ds_bpermute_b32`: each lane names, in bytes, the lane that it reads.
    Gather {
        to: Register,
        index: Register,
        from: Register,
        offset: u32,
    },
}

impl Lanes {
    fn execute(&self, file: &mut File) {
        let (exec, lanes) = (file.mask(EXEC), file.isa.lanes);
        let word = |place: Place| place.scalar(file) as u32;
        match *self {
            Self::Read { to, from, lane } => {
                file.scalars[to] = file.row(from)[lane.map_or(exec.trailing_zeros(), word) as usize % lanes];
            }
            Self::Write { to, value, lane } => {
                let (value, lane) = (word(value), word(lane) as usize % lanes);
                file.row_mut(to)[lane] = value;
            }
            Self::Gather { to, index, from, offset } => {
                // From gfx10 to gfx11, each half of a wave of 64 reads only itself.
                let reach = if matches!(file.isa.major(), 0x10 | 0x11) { 32 } else { lanes };
                let (index, from) = (*file.row(index), *file.row(from));
                file.update(to, exec, |lane, _| {
                    let source = lane / reach * reach + index[lane].wrapping_add(offset) as usize / 4 % reach;
                    if exec >> source & 1 == 1 { from[source] } else { 0 }
                });
            }
        }
    }
}
