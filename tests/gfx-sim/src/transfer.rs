//! Runs loads and stores.

use crate::alu::{Field, Place};
use crate::launch::Counts;
use crate::lds::Lds;
use crate::memory::{Memory, within};
use crate::registers::{File, Register, Row, VGPR, Worlds, lanes_of};
use crate::{Fault, banks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// Addresses in a pair of vector registers.
    Flat,
    /// 32-bit offsets from a pair of scalar registers.
    Based(Register),
    /// 32-bit offsets into what a descriptor of four scalar registers bounds, plus a scalar offset.
    Buffer(Register, Place),
    Lds,
}

/// A vector load or store.
pub struct Transfer {
    pub space: Space,
    pub store: bool,
    pub address: Option<Register>,
    /// The registers that make up the addresses.
    pub addressing: Vec<Register>,
    /// Each piece's first data register and offset.
    pub pieces: Vec<(Register, i64)>,
    /// The size of a piece.
    pub bytes: usize,
    pub signed: bool,
    /// The part of the data register that is used.
    pub field: Field,
}

/// The memories that a wave can reach.
pub struct Storage<'a> {
    pub memory: &'a mut Memory,
    pub lds: Lds,
    pub counts: Option<&'a mut Counts>,
    /// What a load read, by world and word.
    pub loaded: Box<[[Row; 4]; 2]>,
}

/// The address in each lane. For a buffer, its offset.
type Addresses = [u64; 64];

impl Transfer {
    pub fn execute(
        &self,
        touched: &[Register],
        exec: u64,
        worlds: &mut Worlds,
        storage: &mut Storage<'_>,
    ) -> Result<(), Fault> {
        let addresses =
            worlds.agreed(&self.addressing, |file| self.addresses(file, exec)).ok_or(Fault::Unwritten("an address"))?;
        for &(data, offset) in &self.pieces {
            let piece = Piece { transfer: self, touched, exec, addresses: &addresses, data, offset: offset as u64 };
            if let Some(counts) = &mut storage.counts {
                piece.count(counts, worlds.first.isa.lanes);
            }
            match self.bytes {
                1 => piece.execute::<1>(worlds, storage),
                2 => piece.execute::<2>(worlds, storage),
                4 => piece.execute::<4>(worlds, storage),
                8 => piece.execute::<8>(worlds, storage),
                12 => piece.execute::<12>(worlds, storage),
                _ => piece.execute::<16>(worlds, storage),
            }?;
        }
        Ok(())
    }

    fn addresses(&self, file: &File, exec: u64) -> Addresses {
        let row = |word: usize| self.address.map_or(&[0; 64], |first| file.row(first + word));
        let (low, high) = (row(0), if self.space == Space::Flat { row(1) } else { &[0; 64] });
        let base = match self.space {
            Space::Based(base) => file.pair(base),
            Space::Buffer(_, offset) => offset.scalar(file),
            Space::Flat | Space::Lds => 0,
        };
        let mut addresses = [0; 64];
        lanes_of(exec)
            .for_each(|lane| addresses[lane] = base.wrapping_add(u64::from(high[lane]) << 32 | u64::from(low[lane])));
        addresses
    }
}

struct Piece<'a> {
    transfer: &'a Transfer,
    touched: &'a [Register],
    exec: u64,
    addresses: &'a Addresses,
    data: Register,
    offset: u64,
}

impl Piece<'_> {
    #[inline(always)]
    fn address(&self, lane: usize) -> u64 {
        let address = self.addresses[lane].wrapping_add(self.offset);
        if self.transfer.space == Space::Lds { address as u32 as u64 } else { address }
    }

    fn count(&self, counts: &mut Counts, lanes: usize) {
        let Transfer { space, store, bytes, .. } = *self.transfer;
        if space == Space::Lds {
            let addresses: Vec<_> =
                (0..lanes).map(|lane| (self.exec >> lane & 1 == 1).then(|| self.address(lane))).collect();
            let (passes, cycles) = banks::passes_and_cycles(&addresses, bytes, store);
            counts.lds_passes[usize::from(store)] += passes;
            counts.lds_cycles[usize::from(store)] += cycles;
        } else {
            counts.global_accesses[usize::from(store)] += u64::from(self.exec.count_ones());
            counts.global_bytes[usize::from(store)] += u64::from(self.exec.count_ones()) * bytes as u64;
        }
    }

    fn execute<const N: usize>(&self, worlds: &mut Worlds, storage: &mut Storage<'_>) -> Result<(), Fault> {
        if self.transfer.space == Space::Lds {
            let alignment = if worlds.first.isa.major() == 8 { N.next_power_of_two() } else { N.min(4) } as u64;
            if let Some(lane) = lanes_of(self.exec).find(|&lane| self.address(lane) & (alignment - 1) != 0) {
                return Err(Fault::LdsMisaligned(self.address(lane)));
            }
        }
        if self.transfer.store { self.store::<N>(worlds, storage) } else { self.load::<N>(worlds, storage) }
    }

    fn store<const N: usize>(&self, worlds: &mut Worlds, storage: &mut Storage<'_>) -> Result<(), Fault> {
        let (first, second) = worlds.both(self.touched, false);
        let bytes_of = |file: &File, lane: usize| {
            let mut bytes = [0; N];
            for (word, chunk) in bytes.chunks_mut(4).enumerate() {
                let value = file.row(self.data + word)[lane] >> self.transfer.field.shift;
                chunk.copy_from_slice(&value.to_le_bytes()[..chunk.len()]);
            }
            bytes
        };
        let values = |lane| [bytes_of(first, lane), bytes_of(second.as_deref().unwrap_or(first), lane)];
        if self.transfer.space == Space::Lds {
            return lanes_of(self.exec).try_for_each(|lane| storage.lds.write(self.address(lane), values(lane)));
        }
        self.global::<N>(first, storage.memory, |lane, memory| {
            let [value, other] = values(lane);
            memory.copy_from_slice(&value[..memory.len()]);
            if *memory == other[..memory.len()] { Ok(()) } else { Err(Fault::Unwritten("a stored value")) }
        })
    }

    fn load<const N: usize>(&self, worlds: &mut Worlds, storage: &mut Storage<'_>) -> Result<(), Fault> {
        let Storage { memory, lds, loaded, .. } = storage;
        let mut undefined = 0;
        let mut keep = |world: usize, lane: usize, bytes: [u8; N]| {
            for (row, chunk) in loaded[world].iter_mut().zip(bytes.chunks(4)) {
                let mut word = [0; 4];
                word[..chunk.len()].copy_from_slice(chunk);
                row[lane] = u32::from_le_bytes(word);
            }
        };
        if self.transfer.space == Space::Lds {
            for lane in lanes_of(self.exec) {
                let [value, other] = lds.read::<N>(self.address(lane))?;
                keep(0, lane, value);
                if value != other {
                    keep(1, lane, other);
                    undefined |= 1 << lane;
                }
            }
        } else {
            self.global::<N>(&worlds.first, memory, |lane, memory| {
                keep(
                    0,
                    lane,
                    memory
                        .first_chunk()
                        .copied()
                        .unwrap_or_else(|| std::array::from_fn(|at| memory.get(at).map_or(0, |&byte| byte))),
                );
                Ok(())
            })?;
        }
        worlds.apply(self.touched, undefined != 0, |file, world| {
            self.deposit::<N>(file, &loaded[0], self.exec);
            if world == 1 {
                self.deposit::<N>(file, &loaded[1], undefined);
            }
        });
        Ok(())
    }

    fn deposit<const N: usize>(&self, file: &mut File, rows: &[Row; 4], lanes: u64) {
        let Transfer { signed, field, .. } = *self.transfer;
        let rest = if file.isa.half_loads_clear_the_rest() { 0 } else { !field.mask() };
        let unused = if signed { 32 - 8 * N.min(4) } else { 0 };
        for (register, row) in (self.data..).zip(&rows[..N.div_ceil(4)]) {
            file.update(register, lanes, |lane, old| match N {
                4.. => row[lane],
                _ => old & rest | (((row[lane] << unused) as i32 >> unused) as u32) << field.shift & field.mask(),
            });
        }
    }

    /// Gives `visit` each lane's bytes of global memory: all `N`, less the words that lie past a buffer's end.
    #[inline(always)]
    fn global<const N: usize>(
        &self,
        file: &File,
        memory: &mut Memory,
        mut visit: impl FnMut(usize, &mut [u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let (mut start, mut content): (u64, &mut [u8]) = (0, &mut []);
        for lane in lanes_of(self.exec) {
            let (mut address, mut bytes) = (self.address(lane), N);
            if let Space::Buffer(descriptor, _) = self.transfer.space {
                let room = u64::from(file.scalars[descriptor + 2]).saturating_sub(address) as usize;
                bytes = N.min(room / N.min(4) * N.min(4));
                address += file.pair(descriptor) & 0xffff_ffff_ffff;
            }
            if address.wrapping_sub(start) >= content.len() as u64 {
                (start, content) = memory.around(address);
            }
            visit(lane, if bytes == 0 { &mut [] } else { within(content, start, address, bytes)? })?;
        }
        Ok(())
    }
}

/// A scalar load.
pub struct ScalarLoad {
    pub data: Register,
    pub bytes: usize,
    pub base: Register,
    pub offset: Place,
    pub immediate: i64,
    pub addressing: Vec<Register>,
}

impl ScalarLoad {
    pub fn execute(&self, worlds: &mut Worlds, memory: &mut Memory) -> Result<(), Fault> {
        let address = worlds.agreed(&self.addressing, |file| {
            file.pair(self.base).wrapping_add(self.offset.scalar(file)).wrapping_add_signed(self.immediate)
        });
        let address = address.ok_or(Fault::Unwritten("an address"))?;
        if address % self.bytes.min(4) as u64 != 0 {
            return Err(Fault::Rule("a scalar load is misaligned, and hardware would ignore the low bits"));
        }
        for (register, chunk) in (self.data..VGPR).zip(memory.bytes(address, self.bytes)?.chunks(4)) {
            worlds.define(register, |_| chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
        Ok(())
    }
}
