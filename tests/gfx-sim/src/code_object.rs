//! Reads a code object's target and kernel descriptors, and has LLVM disassemble its kernels.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::process::Command;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use object::elf::{EM_AMDGPU, ET_DYN};
use object::read::elf::{ElfFile64, FileHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

use crate::decode::Program;
use crate::{Error, Isa};

/// A linked code object.
pub struct CodeObject {
    /// The chip that its header names, such as `gfx90a`.
    pub target: String,
    /// Its kernels, in the order of their code.
    pub kernels: Vec<Arc<Kernel>>,
}

/// One kernel. It is disassembled when it first runs.
pub struct Kernel {
    /// Its symbol.
    pub name: String,
    /// The chip and wave size that it is for.
    pub isa: Isa,
    pub(crate) descriptor: Descriptor,
    image: Arc<[u8]>,
    code: Range<u64>,
    program: OnceLock<Result<Program, Error>>,
}

/// What the simulator needs of the 64 bytes that LLVM's AMDGPU guide calls the kernel descriptor.
pub(crate) struct Descriptor {
    pub lds_bytes: u32,
    pub scratch_bytes: u32,
    pub argument_bytes: u32,
    pub arguments_register: usize,
    pub user_registers: usize,
    pub block_ids: [bool; 3],
    pub further_thread_ids: usize,
    entry: u64,
    lanes: usize,
    preloads: bool,
}

impl Descriptor {
    fn parse(bytes: &[u8; 64], address: u64) -> Self {
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at / 4]);
        let (resources, properties) = (word(52) as usize, word(56) as usize);
        Self {
            lds_bytes: word(0),
            scratch_bytes: word(4),
            argument_bytes: word(8),
            // Before it come the scratch descriptor and the dispatch and queue pointers, where they are asked for.
            arguments_register: 4 * (properties & 1) + 2 * (properties & 6).count_ones() as usize,
            user_registers: resources >> 1 & 31,
            block_ids: [7, 8, 9].map(|bit| resources >> bit & 1 == 1),
            further_thread_ids: resources >> 11 & 3,
            entry: address.wrapping_add(u64::from_le_bytes(bytes.as_chunks().0[2])),
            lanes: if properties >> 10 & 1 == 1 { 32 } else { 64 },
            preloads: properties >> 16 != 0,
        }
    }
}

impl CodeObject {
    /// Reads an ELF file.
    pub fn load(bytes: &[u8]) -> Result<Self, Error> {
        let malformed = |error: object::Error| Error::Object(error.to_string());
        let file = ElfFile64::<LittleEndian>::parse(bytes).map_err(malformed)?;
        let header = file.elf_header();
        if (header.e_machine(LittleEndian), header.e_type(LittleEndian)) != (EM_AMDGPU, ET_DYN) {
            return Err(Error::Object("it is not linked, or is for another machine".into()));
        }
        let target = target_of(header.e_flags(LittleEndian), bytes)?;
        let gfx = u16::from_str_radix(&target[3..], 16).map_err(|_| Error::Unsupported(target.clone()))?;

        let mut found = Vec::new();
        for symbol in file.dynamic_symbols() {
            let Some(name) = symbol.name().map_err(malformed)?.strip_suffix(".kd") else { continue };
            let bytes =
                file.sections().find_map(|section| section.data_range(symbol.address(), 64).ok()??.first_chunk());
            let bytes = bytes.ok_or_else(|| Error::Object(format!("{name} has no descriptor")))?;
            found.push((name, Descriptor::parse(bytes, symbol.address())));
        }
        found.sort_by_key(|(_, descriptor)| descriptor.entry);
        let text_end = file.section_by_name(".text").map_or(0, |text| text.address() + text.size());
        let ends: Vec<u64> = found.iter().skip(1).map(|(_, next)| next.entry).chain([text_end]).collect();
        let image: Arc<[u8]> = bytes.into();
        let kernels = found.into_iter().zip(ends).map(|((name, descriptor), end)| {
            let (isa, code) = (Isa { gfx, lanes: descriptor.lanes }, descriptor.entry..end);
            Arc::new(Kernel {
                name: name.into(),
                isa,
                descriptor,
                image: image.clone(),
                code,
                program: OnceLock::new(),
            })
        });
        Ok(Self { target, kernels: kernels.collect() })
    }

    /// The kernel with this symbol.
    pub fn kernel(&self, name: &str) -> Option<&Arc<Kernel>> {
        self.kernels.iter().find(|kernel| kernel.name == name)
    }
}

impl Kernel {
    pub(crate) fn program(&self) -> Result<&Program, Error> {
        self.program.get_or_init(|| self.decode()).as_ref().map_err(Error::clone)
    }

    fn decode(&self) -> Result<Program, Error> {
        if self.descriptor.scratch_bytes != 0 || self.descriptor.preloads {
            return Err(Error::Unsupported(format!("{} uses scratch memory or preloads its arguments", self.name)));
        }
        let Range { start, end } = self.code;
        let mut options = vec!["-d".into(), format!("--start-address={start}"), format!("--stop-address={end}")];
        if self.isa.major() >= 0x10 && self.isa.lanes == 64 {
            options.push("--mattr=+wavefrontsize64".into());
        }
        let listing = llvm("llvm-objdump-22", &options, &self.image)?;
        Program::decode(listing, self.isa).map_err(|lines| Error::Unsupported(format!("in {}:\n{lines}", self.name)))
    }
}

/// The chip that the flags of an ELF header stand for, according to LLVM.
fn target_of(flags: u32, image: &[u8]) -> Result<String, Error> {
    static KNOWN: Mutex<BTreeMap<u32, String>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(target) = known.get(&flags) {
        return Ok(target.clone());
    }
    let header = llvm("llvm-readelf-22", &["-h".into()], image)?;
    let target = header.split([' ', ',', '\n']).find(|word| word.starts_with("gfx"));
    let target = target.ok_or_else(|| Error::Object(format!("its flags, {flags:#x}, name no chip")))?;
    Ok(known.entry(flags).or_insert(target.into()).clone())
}

fn llvm(tool: &str, options: &[String], image: &[u8]) -> Result<String, Error> {
    let failed = |error| Error::Tool(format!("cannot run {tool} (Debian's package is llvm-22): {error}"));
    let mut file = tempfile::NamedTempFile::new().map_err(failed)?;
    file.write_all(image).map_err(failed)?;
    let output = Command::new(tool).args(options).arg(file.path()).output().map_err(failed)?;
    if !output.status.success() {
        return Err(Error::Tool(format!("{tool} failed: {}", String::from_utf8_lossy(&output.stderr))));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
