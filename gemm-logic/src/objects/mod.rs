//! Binds the solutions of Tensile's logic to kernels: to code objects that Tensile built, or to kernels of our own.

mod carry;
mod metadata;
mod symbols;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use static_gemm_core::kernel::foreign::{Argument, Schedule, Slot};
use static_gemm_core::kernel::{Family, Layout};
use static_gemm_core::table::{DataType, Fact, Options};
use static_gemm_core::{Batching, KernelConfig, Target, Type};

pub use self::carry::Carrier;
use self::metadata::Described;
use self::symbols::Abbreviated;
use crate::error::Fault;
use crate::{Error, Errors, Sources, TensileFile, TensileSolution, files, yaml};

/// The `.co` and `.hsaco` files under a folder.
#[derive(Default)]
pub struct CodeObjects {
    files: Vec<ObjectFile>,
    /// Each kernel's file and place there, by the part of its symbol that gives the problem type and the tile.
    by_stem: HashMap<String, Vec<(usize, usize)>>,
}

struct ObjectFile {
    path: PathBuf,
    bytes: u32,
    target: Target,
    kernels: Vec<Described>,
}

/// A solution's kernel in a code object, and how to launch it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoundKernel {
    /// The object.
    pub path: PathBuf,
    /// Its size.
    pub object_bytes: u32,
    /// The kernel's symbol.
    pub symbol: String,
    /// Its type, layout and tile.
    pub config: KernelConfig,
    /// The type of C and D.
    pub output: Type,
    /// How its blocks share the work.
    pub schedule: Schedule,
    /// Its arguments.
    pub slots: Vec<Slot>,
    /// Their size.
    pub argument_bytes: u32,
    /// Vector registers for each thread.
    pub registers: u32,
    /// LDS for each block.
    pub shared_bytes: u32,
}

impl TensileFile {
    /// The types of A and of D, unless the file is for a kind of GEMM that the library never asks for.
    pub fn types(&self, target: Target) -> Option<[Type; 2]> {
        let options = self.problem_type.options;
        let foreign_f8 = if target == Target::Gfx(0x942) {
            [Type::F8E4M3, Type::F8E5M2]
        } else {
            [Type::F8E4M3Fnuz, Type::F8E5M2Fnuz]
        };
        let input =
            *Type::ALL.iter().find(|&&input| DataType::of(input) == options.input && !foreign_f8.contains(&input))?;
        let output = *input.outputs().iter().find(|&&output| DataType::of(output) == options.output)?;
        (options == Options::with_types(options.input, options.output)).then_some([input, output])
    }

    /// The start of its kernels' symbols.
    fn symbol_prefix(&self) -> String {
        let problem = &self.problem_type;
        let letter = |of: DataType| match of {
            DataType::F32 => "S",
            DataType::F64 => "D",
            DataType::C32 => "C",
            DataType::C64 => "Z",
            DataType::F16 => "H",
            DataType::Bf16 => "B",
            DataType::I8 => "I8",
            DataType::F8 => "F8",
            DataType::Bf8 => "B8",
            _ => "I",
        };
        let when = |holds: bool, text| if holds { text } else { "" };
        let ([a, b], options) = (problem.ops, problem.options);
        let wide = options.high_precision;
        [
            if a.transposes() { "Cijk_Alik" } else { "Cijk_Ailk" },
            when(a.conjugates(), "C"),
            if b.transposes() { "_Bjlk" } else { "_Bljk" },
            when(b.conjugates(), "C"),
            "_",
            letter(options.input),
            when(wide, letter(options.output)),
            when(wide, letter(problem.compute)),
            when(wide, "_"),
            when(problem.forbids & Fact::BetaNotZero.bit(true) == 0, "B"),
            when(wide, "H"),
            when(problem.batching == Batching::Pointers, "_GB"),
        ]
        .concat()
    }
}

impl TensileSolution {
    fn number(&self, key: &str) -> Option<i64> {
        self.parameters.get(key)?.parse().ok()
    }

    fn threads(&self) -> Option<u32> {
        self.number("NumThreads")?.try_into().ok()
    }

    /// Whether its kernel leaves partial sums, which further kernels that are not in the code object must finish.
    fn needs_helpers(&self) -> bool {
        self.split_k > 1 || self.conditions.workspace_per_element > 0
    }
}

impl Sources {
    /// Makes the solutions that need helper kernels refuse every query, as Tensile's own rules do for a deterministic
    /// query with no workspace.
    pub fn leave_out_global_splits(&mut self) {
        for solution in
            self.tensile.iter_mut().flat_map(|file| &mut file.solutions).filter(|solution| solution.needs_helpers())
        {
            solution.conditions.forbids |= Fact::Strided.bit(true) | Fact::Pointers.bit(true);
        }
    }
}

impl CodeObjects {
    /// Reads every code object under a folder.
    pub fn read(folder: &Path) -> Result<Self, Errors> {
        let (mut objects, mut errors) = (Self::default(), Errors::default());
        for (_, path) in files::find_all(folder, &["co", "hsaco"])? {
            let bytes = yaml::read(&path)?;
            match metadata::read(&bytes) {
                Ok((target, kernels)) => {
                    objects.files.push(ObjectFile { path, bytes: bytes.len() as u32, target, kernels })
                }
                Err(message) => errors.0.push(Error::new(&path, None, message)),
            }
        }
        for (file, object) in objects.files.iter().enumerate() {
            for (at, kernel) in object.kernels.iter().enumerate() {
                let stem = symbols::split(&kernel.symbol).map_or(kernel.symbol.as_str(), |(stem, _)| stem);
                objects.by_stem.entry(stem.into()).or_default().push((file, at));
            }
        }
        errors.or(objects)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The kernel of each of a file's solutions, or nothing for those that are never selected.
    /// The file must have been read with [`Filter::keep_parameters`](crate::Filter::keep_parameters).
    pub fn bind(&self, file: &TensileFile, target: Target) -> Result<Vec<Option<BoundKernel>>, Errors> {
        let (types, prefix, mut faults) = (file.types(target), file.symbol_prefix(), Vec::new());
        if types.is_some() && !self.files.iter().any(|object| object.target == target) {
            let others: BTreeSet<_> = self.files.iter().map(|object| object.target.to_string()).collect();
            let others = Vec::from_iter(others).join(" and ");
            let message = format!(
                "this logic is for {target} and the code objects are for {others}; build them for {target}, or give `retarget`"
            );
            return Err(Error::new(&file.path, None, message).into());
        }
        let bound = file.solutions.iter().enumerate().map(|(position, solution)| {
            let types = types.filter(|_| !solution.needs_helpers())?;
            let bound = self.find(&prefix, solution, target).and_then(|(object, kernel)| {
                launch(file, solution, types, object, kernel)
                    .map_err(|fault| format!("is bound to `{}`, which {fault}", kernel.symbol))
            });
            bound.map_err(|fault| faults.push(Fault::at(solution.line, format!("solution {position} {fault}")))).ok()
        });
        let bound = bound.collect();
        Errors::in_file(&file.path, faults).or(bound)
    }

    fn find(
        &self,
        prefix: &str,
        solution: &TensileSolution,
        target: Target,
    ) -> Result<(&ObjectFile, &Described), String> {
        let [m, n, k] = solution.tile;
        let named = solution.parameters.get("CustomKernelName").filter(|name| !name.is_empty());
        let wanted = named.cloned().unwrap_or_else(|| format!("{prefix}_MT{m}x{n}x{k}"));
        let stem = symbols::split(&wanted).map_or(wanted.as_str(), |(stem, _)| stem);
        let abbreviated = Abbreviated::new(&solution.parameters);
        let alike = self
            .by_stem
            .get(stem)
            .into_iter()
            .flatten()
            .map(|&(file, at)| (&self.files[file], &self.files[file].kernels[at]));
        let fitting = alike.filter(|(object, _)| object.target == target).filter_map(|(object, kernel)| {
            let misfit = match named {
                Some(name) => (*name == kernel.symbol).then_some([0; 3]),
                None => abbreviated.misfit(&symbols::split(&kernel.symbol)?.1),
            };
            Some((misfit?, object, kernel))
        });
        let mut fitting: Vec<_> = fitting.collect();
        fitting.sort_by_key(|(misfit, _, kernel)| (*misfit, &kernel.symbol));
        fitting.dedup_by_key(|(_, _, kernel)| &kernel.symbol);
        match fitting[..] {
            [] => Err(format!(
                "has no kernel: no {target} code object has a symbol `{wanted}...` with its parameters; add the object, or give the symbol as its `CustomKernelName`"
            )),
            [(best, _, one), (next, _, other), ..] if best == next => {
                Err(format!("fits both `{}` and `{}`; give one as its `CustomKernelName`", one.symbol, other.symbol))
            }
            [(_, object, kernel), ..] => Ok((object, kernel)),
        }
    }
}

fn launch(
    file: &TensileFile,
    solution: &TensileSolution,
    [input, output]: [Type; 2],
    object: &ObjectFile,
    kernel: &Described,
) -> Result<BoundKernel, String> {
    let slots = kernel.slots(input.accumulator().bytes())?;
    let has = |argument| slots.iter().any(|slot| slot.argument == argument);
    let threads = solution.threads().filter(|&threads| threads == kernel.threads);
    let threads = threads.ok_or_else(|| format!("has {} threads, unlike its `NumThreads`", kernel.threads))?;
    // These defaults are Tensile's.
    let [mapping, stagger, stagger_bytes] = [("WorkGroupMapping", 8), ("StaggerU", 32), ("StaggerUStride", 256)]
        .map(|(key, default)| solution.number(key).unwrap_or(default).clamp(-0xffff, 0xffff) as i32);
    if (mapping.abs() > 1) != has(Argument::WholeBands) && !has(Argument::Padding) {
        return Err(format!("was not built for its `WorkGroupMapping` of {mapping}"));
    }
    let stagger_steps =
        stagger_bytes.unsigned_abs().div_ceil(u32::from(solution.tile[2]) * input.bytes()).next_power_of_two();
    let [op_a, op_b] = file.problem_type.ops;
    Ok(BoundKernel {
        path: object.path.clone(),
        object_bytes: object.bytes,
        symbol: kernel.symbol.clone(),
        config: KernelConfig {
            layout: Layout::of(op_a, op_b),
            tile: solution.tile,
            ..KernelConfig::new(Family::Tensile, input)
        },
        output,
        schedule: Schedule { threads, mapping, stagger: stagger.unsigned_abs(), stagger_steps },
        slots,
        argument_bytes: kernel.argument_bytes,
        registers: kernel.registers,
        shared_bytes: kernel.shared_bytes,
    })
}
