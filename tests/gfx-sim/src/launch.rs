//! Starts the blocks and waves of a launch as the hardware's dispatcher would.

use crate::decode::Program;
use crate::lds::Lds;
use crate::registers::{EXEC, TTMP, VGPR, Worlds};
use crate::transfer::Storage;
use crate::wave::{Block, Wave};
use crate::{Error, Kernel, Memory};

/// The shape and arguments of a launch. Blocks are one-dimensional.
#[derive(Clone, Copy, Debug)]
pub struct Launch<'a> {
    /// The number of blocks in each direction.
    pub grid: [u32; 3],
    /// The threads in a block.
    pub threads: u32,
    /// LDS bytes beyond those that the kernel declares.
    pub dynamic_lds: u32,
    /// The packed arguments.
    pub arguments: &'a [u8],
}

/// What launches did. Each pair is for loads, then stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Instructions, once for each wave that ran them.
    pub instructions: u64,
    /// How many of those were MFMA or WMMA.
    pub matrix_instructions: u64,
    /// Vector accesses to global memory, once for each lane.
    pub global_accesses: [u64; 2],
    /// The bytes that they moved.
    pub global_bytes: [u64; 2],
    /// The cycles that LDS would take with no bank conflict.
    pub lds_passes: [u64; 2],
    /// The cycles that it takes with them.
    pub lds_cycles: [u64; 2],
}

impl Kernel {
    /// Runs every block, and adds to `counts` what they did.
    pub fn run(&self, memory: &mut Memory, launch: &Launch<'_>, mut counts: Option<&mut Counts>) -> Result<(), Error> {
        self.check(launch)?;
        let program = self.program()?;
        // Compilers widen scalar loads, and may read a little past the last argument.
        let mut arguments = launch.arguments.to_vec();
        arguments.resize(arguments.len().next_multiple_of(64), 0xff);
        let arguments = memory.adopt(arguments);
        let [x, y, z] = launch.grid;
        let mut blocks = (0..z).flat_map(|z| (0..y).flat_map(move |y| (0..x).map(move |x| [x, y, z])));
        let outcome = blocks.try_for_each(|index| {
            let lds = Lds::new((self.descriptor.lds_bytes + launch.dynamic_lds) as usize);
            let storage = Storage { memory, lds, counts: counts.as_deref_mut(), loaded: Box::new([[[0; 64]; 4]; 2]) };
            let waves = (0..launch.threads).step_by(self.isa.lanes);
            let waves =
                waves.map(|first| self.wave(program, arguments, index, first, launch.threads - first)).collect();
            self.run_block(program, index, waves, Block { storage, scratch: Box::default(), matrices: Vec::new() })
        });
        memory.free(arguments);
        outcome
    }

    fn check(&self, launch: &Launch<'_>) -> Result<(), Error> {
        let most_lds = if self.isa.gfx == 0x950 { 160 << 10 } else { 64 << 10 };
        let [x, y, z] = launch.grid;
        let rules = [
            ((1..=1024).contains(&launch.threads), "a block has 1 to 1024 threads"),
            (!launch.grid.contains(&0), "the grid is empty"),
            (x.checked_mul(launch.threads).is_some(), "the threads along x must fit 32 bits"),
            (y.max(z) <= 0xffff, "the grid has at most 65535 blocks along y and z"),
            (self.descriptor.lds_bytes.saturating_add(launch.dynamic_lds) <= most_lds, "too much LDS"),
            (launch.arguments.len() >= self.descriptor.argument_bytes as usize, "the arguments are too short"),
        ];
        rules
            .iter()
            .find(|rule| !rule.0)
            .map_or(Ok(()), |rule| Err(Error::Launch(format!("{}: {}", self.name, rule.1))))
    }

    /// A wave whose first lane is thread `first`, with `remaining` threads of the block still to place.
    fn wave(&self, program: &Program, arguments: u64, [x, y, z]: [u32; 3], first: u32, remaining: u32) -> Wave {
        let (descriptor, mut worlds) = (&self.descriptor, Worlds::new(self.isa, program.registers));
        let exec = u64::MAX >> (64 - remaining.min(self.isa.lanes as u32));
        for (register, value) in [(EXEC, exec), (descriptor.arguments_register, arguments)] {
            (0..2).for_each(|word| worlds.define(register + word, |_| (value >> (32 * word)) as u32));
        }
        if self.isa.major() == 0x12 {
            worlds.define(TTMP + 9, |_| x);
            worlds.define(TTMP + 7, |_| y | z << 16);
        } else {
            let ids = [x, y, z].into_iter().zip(descriptor.block_ids).filter(|id| id.1);
            (descriptor.user_registers..).zip(ids).for_each(|(register, (id, _))| worlds.define(register, |_| id));
        }
        worlds.define(VGPR, |lane| first + lane as u32);
        if !self.isa.packs_thread_ids() {
            (1..=descriptor.further_thread_ids).for_each(|id| worlds.define(VGPR + id, |_| 0));
        }
        Wave {
            worlds,
            at: 0,
            steps: 0,
            ended: false,
            traced: first == 0 && std::env::var_os("GFX_SIM_TRACE").is_some(),
        }
    }

    fn run_block(
        &self,
        program: &Program,
        index: [u32; 3],
        mut waves: Vec<Wave>,
        mut block: Block<'_>,
    ) -> Result<(), Error> {
        while waves.iter().any(|wave| !wave.ended) {
            for (number, wave) in waves.iter_mut().enumerate().filter(|(_, wave)| !wave.ended) {
                wave.run(program, &mut block).map_err(|fault| Error::Run {
                    kernel: self.name.clone(),
                    block: index,
                    wave: number,
                    instruction: program.describe(wave.at),
                    fault,
                })?;
                block.storage.lds.next_wave();
            }
            block.storage.lds.barrier();
        }
        if let Some(counts) = block.storage.counts {
            counts.instructions += waves.iter().map(|wave| wave.steps).sum::<u64>();
        }
        Ok(())
    }
}
