//! Prints a program as HIP or CUDA that needs no header.

use std::collections::BTreeSet;

use static_gemm_core::kernel::Block;

use super::Dialect;
use crate::builder::ir::{Assembly, Expr, Place, Program, Scalar, Source, Space, Term, Ty};

const AMD_BARRIER: &str = r#"__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup", "local");
__builtin_amdgcn_s_barrier();
__builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup", "local");"#;

pub fn source(program: &Program, symbol: &str, block: Block, amd: bool) -> String {
    let mut printer = Printer { amd, types: BTreeSet::new() };
    let body: Vec<_> = program.statements.iter().map(|statement| printer.statement(statement)).collect();

    let mut lines = vec!["#define GLOBAL __attribute__((address_space(1)))".to_owned()];
    for (ty, align) in printer.types {
        let vector = if ty.lanes > 1 { format!("ext_vector_type({}), ", ty.lanes) } else { String::new() };
        let aligned = align.map_or("may_alias".into(), |align| format!("aligned({align})"));
        lines.push(format!(
            "typedef {} __attribute__(({vector}{aligned})) {};",
            scalar_name(ty.scalar),
            alias(ty, align)
        ));
    }
    lines.push("struct Arguments {".into());
    lines.extend((0..program.tensor_maps).map(|i| format!("__attribute__((aligned(64))) char map{i}[128];")));
    lines.extend(program.arguments.iter().enumerate().map(|(i, &scalar)| format!("{} a{i};", scalar_name(scalar))));
    lines.push("};".into());

    let Block { threads, shared_bytes } = block;
    if amd {
        let bounds = format!("amdgpu_flat_work_group_size({threads}, {threads})");
        lines.push(format!(
            "extern \"C\" __attribute__((global, {bounds})) void {symbol}(const Arguments arguments) {{"
        ));
        lines.push(format!("__attribute__((shared, aligned(16))) char memory[{}];", shared_bytes.max(1)));
    } else {
        // Only dynamic shared memory can pass 48 KiB.
        lines.push("extern __attribute__((shared, aligned(1024))) char memory[];".into());
        let bounds = format!("launch_bounds({threads}, {})", program.resident_blocks);
        let parameter = "const __attribute__((grid_constant)) Arguments arguments";
        lines.push(format!("extern \"C\" __attribute__((global, {bounds})) void {symbol}({parameter}) {{"));
    }
    // Through the array itself, clang would trust the declaration over each access's type and move single bytes.
    lines.push("char *shared = memory;".into());
    lines.extend(body);
    lines.push("}\n".into());
    lines.join("\n")
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::U8 => "unsigned char",
        Scalar::U16 => "unsigned short",
        Scalar::I16 => "short",
        Scalar::U32 => "unsigned",
        Scalar::I32 => "int",
        Scalar::U64 => "unsigned long long",
        Scalar::F16 => "_Float16",
        Scalar::Bf16 => "__bf16",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
        Scalar::Pointer => "GLOBAL char *",
    }
}

fn alias(ty: Ty, align: Option<u32>) -> String {
    format!("{:?}x{}{}", ty.scalar, ty.lanes, align.map(|align| format!("a{align}")).unwrap_or_default())
}

fn term(term: &Term) -> String {
    match (term.source, term.ty.scalar) {
        (Source::Local(id), _) => format!("v{id}"),
        (Source::Argument(index), _) => format!("arguments.a{index}"),
        (Source::Constant(bits), Scalar::F32) => format!("__builtin_bit_cast(float, {bits:#x}u)"),
        (Source::Constant(bits), Scalar::F64) => format!("__builtin_bit_cast(double, {bits:#x}ull)"),
        (Source::Constant(bits), Scalar::U32) => format!("{bits}u"),
        (Source::Constant(bits), scalar) => format!("({}){bits}ull", scalar_name(scalar)),
    }
}

struct Printer {
    amd: bool,
    /// The aliases that the body uses, with the alignment of those that are used to access memory.
    types: BTreeSet<(Ty, Option<u32>)>,
}

impl Printer {
    fn aligned(&mut self, ty: Ty, align: Option<u32>) -> String {
        if ty.lanes == 1 && align.is_none() {
            return scalar_name(ty.scalar).into();
        }
        self.types.insert((ty, align));
        alias(ty, align)
    }

    fn place(&mut self, place: &Place, ty: Ty) -> String {
        let (ty, address) = (self.aligned(ty, Some(place.align)), term(&place.address));
        match place.space {
            Space::Global => format!("*(GLOBAL {ty} *){address}"),
            Space::Shared => format!("*({ty} *)(shared + {address})"),
            Space::Private => unreachable!("only OpenCL's kernels reserve private memory"),
        }
    }
}

impl Dialect for Printer {
    const ROLLED: &str = "#pragma nounroll";

    fn ty(&mut self, ty: Ty) -> String {
        self.aligned(ty, None)
    }

    fn term(value: &Term) -> String {
        term(value)
    }

    fn store(&mut self, place: &Place, value: &Term) -> String {
        format!("{} = {};", self.place(place, value.ty), term(value))
    }

    fn own_expr(&mut self, expr: &Expr, ty: Ty) -> String {
        let name = self.ty(ty);
        match expr {
            Expr::Reinterpret(value) => format!("__builtin_bit_cast({name}, {})", term(value)),
            Expr::Vector(lanes) => format!("{{{}}}", Self::list(lanes)),
            Expr::Lane(vector, lane) => format!("{}[{lane}]", term(vector)),
            Expr::Load(place) => self.place(place, ty),
            Expr::SharedBase => "(unsigned)(unsigned long long)(__attribute__((address_space(3))) char *)memory".into(),
            Expr::TensorMap(index) => format!("({name})arguments.map{index}"),
            other => unreachable!("{other:?} is for OpenCL, or the same in every dialect"),
        }
    }

    fn assembly(&self, Assembly { text, outputs, updated, inputs, ordered }: &Assembly) -> String {
        let bind = |mode: &str, operand: &Term| {
            let class = match operand.ty.scalar {
                _ if self.amd => 'v',
                Scalar::F32 => 'f',
                Scalar::F64 => 'd',
                Scalar::U64 | Scalar::Pointer => 'l',
                Scalar::U16 => 'h',
                _ => 'r',
            };
            format!("\"{mode}{class}\"({})", term(operand))
        };
        let written: Vec<_> =
            outputs.iter().map(|t| bind("=", t)).chain(updated.iter().map(|t| bind("+", t))).collect();
        let read: Vec<_> = inputs.iter().map(|t| bind("", t)).collect();
        let (volatile, clobber) = if *ordered { (" volatile", " : \"memory\"") } else { ("", "") };
        format!("asm{volatile}({text:?} : {} : {}{clobber});", written.join(", "), read.join(", "))
    }

    fn barrier(&self) -> &'static str {
        if self.amd { AMD_BARRIER } else { "__syncthreads();" }
    }
}
