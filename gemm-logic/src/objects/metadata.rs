//! What a code object says of itself: its target, and each kernel's arguments.

use elf::ElfBytes;
use elf::abi::{EM_AMDGPU, ET_DYN, SHT_NOTE};
use elf::endian::LittleEndian;
use elf::note::Note;
use serde::Deserialize;
use static_gemm_core::Target;
use static_gemm_core::kernel::foreign::{Argument, Matrix, Schedule, Slot};

/// The type of the note that holds the metadata, as MessagePack.
const NT_AMDGPU_METADATA: u64 = 32;

#[derive(Deserialize)]
struct Metadata {
    #[serde(rename = "amdhsa.target")]
    target: Option<String>,
    #[serde(rename = "amdhsa.kernels")]
    kernels: Vec<Described>,
}

/// One kernel of an object.
#[derive(Clone, Debug, Deserialize)]
pub struct Described {
    #[serde(rename = ".name")]
    pub symbol: String,
    #[serde(rename = ".kernarg_segment_size")]
    pub argument_bytes: u32,
    #[serde(rename = ".max_flat_workgroup_size")]
    pub threads: u32,
    #[serde(rename = ".group_segment_fixed_size")]
    pub shared_bytes: u32,
    #[serde(rename = ".vgpr_count")]
    pub registers: u32,
    #[serde(rename = ".args", default)]
    arguments: Vec<Declared>,
}

#[derive(Clone, Debug, Deserialize)]
struct Declared {
    #[serde(rename = ".name", default)]
    name: String,
    #[serde(rename = ".offset")]
    offset: u32,
    #[serde(rename = ".size")]
    size: u32,
}

/// The target and kernels of a linked object. One that was linked from many files has a note from each.
pub fn read(bytes: &[u8]) -> Result<(Target, Vec<Described>), String> {
    if bytes.starts_with(b"CCOB") || bytes.starts_with(b"__CLANG_OFFLOAD_BUNDLE__") {
        return Err("it is an offload bundle; take the code object out with `clang-offload-bundler --unbundle`".into());
    }
    let malformed =
        |cause: &dyn std::fmt::Display| format!("it is not a whole AMD code object ({cause}); build it again");
    let file = ElfBytes::<LittleEndian>::minimal_parse(bytes).map_err(|cause| malformed(&cause))?;
    if (file.ehdr.e_machine, file.ehdr.e_type) != (EM_AMDGPU, ET_DYN) {
        return Err(malformed(&"it is not linked, or is for another machine"));
    }
    let (mut target, mut kernels) = (None, Vec::new());
    for section in file.section_headers().into_iter().flatten().filter(|section| section.sh_type == SHT_NOTE) {
        for note in file.section_data_as_notes(&section).map_err(|cause| malformed(&cause))? {
            if let Note::Unknown(note) = note
                && note.n_type == NT_AMDGPU_METADATA
            {
                let metadata: Metadata = rmp_serde::from_slice(note.desc).map_err(|cause| malformed(&cause))?;
                target = target.or(metadata.target);
                kernels.extend(metadata.kernels);
            }
        }
    }
    // As in `amdgcn-amd-amdhsa--gfx90a:xnack-`.
    let target = target.as_deref().and_then(|triple| triple.split_once("--")?.1.split(':').next()?.parse().ok());
    Ok((target.ok_or("it names no single chip; build it for one, as code object version 4 or later")?, kernels))
}

/// What a name stands for: several words if it is an array. ROCm 6.1 renamed most arguments and joined some.
fn meaning(name: &str) -> Option<Vec<Argument>> {
    use Argument::*;
    let matrices = [("A", Matrix::A), ("B", Matrix::B), ("C", Matrix::C), ("D", Matrix::D)];
    let of_matrix = matrices.into_iter().find_map(|(letter, matrix)| {
        Some(match name.rsplit_once(letter)? {
            ("size" | "Tensor2dSize", "") => vec![Extent(matrix)],
            ("" | "Address", "") => vec![Address(matrix)],
            ("Offset", "") => vec![Offset(matrix)],
            ("Strides", "") => vec![Leading(matrix), Stride(matrix)],
            ("stride", "0") => vec![Leading(matrix)],
            ("stride", "1") => vec![Stride(matrix)],
            _ => return None,
        })
    });
    of_matrix.or_else(|| {
        Some(vec![match name {
            "SizesFree" => return Some(vec![M, N, Batch]),
            "alpha" | "Alpha" => Alpha,
            "beta" | "Beta" => Beta,
            "SizesFree0" => M,
            "SizesFree1" => N,
            "SizesFree2" => Batch,
            "SizesSum" | "SizesSum0" => K,
            "OrigStaggerUIter" => Stagger,
            "NumWorkGroups0" => TilesM,
            "NumWorkGroups1" => TilesN,
            "NumFullBlocks" => WholeBands,
            "WgmRemainder1" => LastBand,
            "MagicNumberWgmRemainder1" => LastBandMagic,
            "padding" => Padding,
            _ => return None,
        }])
    })
}

impl Described {
    /// Where each argument goes, given the size of alpha and beta.
    pub fn slots(&self, factor_bytes: u32) -> Result<Vec<Slot>, String> {
        let mut slots = Vec::new();
        for Declared { name, offset, size } in &self.arguments {
            let words =
                meaning(name).ok_or_else(|| format!("has an argument, `{name}`, that static-gemm cannot fill in"))?;
            let bytes = size / words.len() as u32;
            let fits = match words[0] {
                Argument::Alpha | Argument::Beta => bytes == factor_bytes,
                Argument::Extent(_) | Argument::Address(_) => bytes == 8,
                Argument::Offset(_) => bytes == 4 || bytes == 8,
                _ => bytes == 4 && size % 4 == 0,
            };
            let inside = offset.saturating_add(*size) <= self.argument_bytes;
            if !fits || !inside || self.argument_bytes as usize > Schedule::MAX_ARGUMENT_BYTES {
                return Err(format!("has an argument, `{name}`, of an unexpected size ({size} bytes at {offset})"));
            }
            let offsets = (*offset as u16..).step_by(bytes as usize);
            slots.extend(words.into_iter().zip(offsets).map(|(argument, offset)| Slot {
                argument,
                offset,
                bytes: bytes as u8,
            }));
        }
        Ok(slots)
    }
}
