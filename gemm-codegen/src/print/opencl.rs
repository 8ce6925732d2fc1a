//! Prints a program as OpenCL C 1.2, with no extension but `cl_khr_fp64` for doubles.

use static_gemm_core::kernel::Block;
use static_gemm_core::kernel::args::OPENCL_STRUCT_BYTES;

use super::Dialect;
use crate::builder::ir::{Assembly, Binary, Expr, Place, Program, Scalar, Source, Space, Statement, Term, Ty};

/// Each statement has one operator, so only `MULTIPLY_ADD` can be contracted. `fma` is slow on many older devices.
const PRELUDE: &str = "#pragma OPENCL FP_CONTRACT ON
#define MULTIPLY_ADD(a, b, c) (a * b + c)
#define RECIPROCAL(x) (1.0f / x)
float FROM_HALF(uint word) { ushort bits = (ushort)word; return vload_half(0, (half *)&bits); }
uint TO_HALVES(float low, float high) {
ushort bits[2];
vstore_half2_rte((float2)(low, high), 0, (half *)bits);
return bits[0] | (uint)bits[1] << 16;
}";

pub fn source(program: &Program, symbol: &str, Block { threads, shared_bytes }: Block) -> String {
    let mut printer = Printer { doubles: false };
    let print = |(at, statement)| printer.statement(as_min(&program.statements[..=at]).as_ref().unwrap_or(statement));
    let body: Vec<_> = program.statements.iter().enumerate().map(print).collect();

    let mut lines = Vec::from_iter(printer.doubles.then(|| "#pragma OPENCL EXTENSION cl_khr_fp64 : enable".to_owned()));
    lines.push(PRELUDE.into());
    let ([thread, block], attribute) = if program.ungrouped {
        (['%', '/'].map(|op| format!("get_global_id(0) {op} {threads}")), String::new())
    } else {
        let size = format!("__attribute__((reqd_work_group_size({threads}, 1, 1))) ");
        (["get_local_id(0)", "get_group_id(0)"].map(String::from), size)
    };
    lines.push(format!("#define THREAD() ((uint)({thread}))\n#define BLOCK() ((uint)({block}))"));

    lines.push("typedef struct {".into());
    let (mut end, mut buffers) = (0usize, String::new());
    for (i, &scalar) in program.arguments.iter().enumerate() {
        let field = if scalar == Scalar::Pointer { Scalar::U64 } else { scalar };
        lines.push(format!("{} a{i};", scalar_name(field)));
        end = (end + 1).next_multiple_of(bytes(field.into()) as usize);
        if scalar == Scalar::Pointer {
            buffers += &format!(", global char *buffer{i}, global char *pointed_to{i}");
        }
    }
    lines.push(format!("char spare[{}];\n}} Arguments;", OPENCL_STRUCT_BYTES - end));

    lines.push(format!("kernel {attribute}void {symbol}(const Arguments arguments{buffers}) {{"));
    // Vectors align the arrays, and may alias anything.
    if shared_bytes > 0 {
        lines.push(format!("local uint4 memory[{}];", shared_bytes.div_ceil(16)));
        lines.push("local char *shared = (local char *)memory;".into());
    }
    if program.private_bytes > 0 {
        lines.push(format!("uint16 own_memory[{}];", program.private_bytes.div_ceil(64)));
        lines.push("private char *own = (private char *)own_memory;".into());
    }
    lines.extend(body);
    lines.push("}\n".into());
    lines.join("\n")
}

/// The last statement as a call of `min`, if it picks the lesser of two unsigned numbers. From the operator `?`,
/// Oclgrind's optimiser would make a saturating subtraction, which its interpreter lacks.
fn as_min(statements: &[Statement]) -> Option<Statement> {
    let [
        Statement::Define(is_less, Expr::Binary(Binary::Less, left, right)),
        Statement::Define(result, Expr::Select(condition, then, otherwise)),
    ] = statements.last_chunk()?
    else {
        return None;
    };
    let is_unsigned = matches!(result.ty.scalar, Scalar::U32 | Scalar::U64);
    (is_unsigned && [is_less, left, right] == [condition, then, otherwise])
        .then(|| Statement::Define(*result, Expr::Builtin("min", vec![*left, *right])))
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::U8 => "uchar",
        Scalar::U16 => "ushort",
        Scalar::I16 => "short",
        Scalar::U32 => "uint",
        Scalar::I32 => "int",
        Scalar::U64 => "ulong",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
        Scalar::Pointer => "global char *",
        Scalar::F16 | Scalar::Bf16 => unreachable!("in OpenCL, 16-bit floats are only bits"),
    }
}

fn bytes(ty: Ty) -> u32 {
    ty.lanes
        * match ty.scalar {
            Scalar::Bool | Scalar::U8 => 1,
            Scalar::U16 | Scalar::I16 | Scalar::F16 | Scalar::Bf16 => 2,
            Scalar::U32 | Scalar::I32 | Scalar::F32 => 4,
            Scalar::U64 | Scalar::F64 | Scalar::Pointer => 8,
        }
}

struct Printer {
    doubles: bool,
}

impl Printer {
    /// The type that a value is moved as, and a pointer to it or, if it has several `pieces`, to the first of those.
    /// A plain access needs the alignment of the whole type, and `vloadn` only that of a lane.
    fn access(&mut self, place: &Place, ty: Ty) -> (Ty, String, Option<u32>) {
        let whole = place.align >= bytes(ty);
        let moved = match place.align {
            align if whole || align >= bytes(ty.scalar.into()) => ty,
            1 => Scalar::U8.times(bytes(ty)),
            2 => Scalar::U16.times(bytes(ty) / 2),
            _ => Scalar::U32.times(bytes(ty) / 4),
        };
        let (pointee, address) = (self.ty(if whole { ty } else { moved.scalar.into() }), Self::term(&place.address));
        let pointer = match place.space {
            Space::Global => format!("(global {pointee} *){address}"),
            Space::Shared => format!("(local {pointee} *)(shared + {address})"),
            Space::Private => format!("(private {pointee} *)(own + {address})"),
        };
        (moved, pointer, (!whole).then_some(moved.lanes))
    }
}

impl Dialect for Printer {
    const ROLLED: &str = "#pragma unroll 1";

    fn ty(&mut self, ty: Ty) -> String {
        self.doubles |= ty.scalar == Scalar::F64;
        if ty.lanes == 1 { scalar_name(ty.scalar).into() } else { format!("{}{}", scalar_name(ty.scalar), ty.lanes) }
    }

    fn term(term: &Term) -> String {
        match (term.source, term.ty.scalar) {
            (Source::Local(id), _) => format!("v{id}"),
            (Source::Argument(index), Scalar::Pointer) => format!("(buffer{index} + arguments.a{index})"),
            (Source::Argument(index), _) => format!("arguments.a{index}"),
            (Source::Constant(bits), Scalar::F32) => format!("as_float({bits:#x}u)"),
            (Source::Constant(bits), Scalar::F64) => format!("as_double({bits:#x}ul)"),
            (Source::Constant(bits), Scalar::U32) => format!("{bits}u"),
            (Source::Constant(bits), scalar) => format!("({}){bits}ul", scalar_name(scalar)),
        }
    }

    fn own_expr(&mut self, expr: &Expr, ty: Ty) -> String {
        let name = self.ty(ty);
        match expr {
            Expr::Reinterpret(value) => format!("as_{name}({})", Self::term(value)),
            Expr::Vector(lanes) if lanes.iter().all(|lane| *lane == lanes[0]) => {
                format!("({name})({})", Self::term(&lanes[0]))
            }
            Expr::Vector(lanes) => format!("({name})({})", Self::list(lanes)),
            Expr::Lane(vector, lane) => format!("{}.s{lane:x}", Self::term(vector)),
            Expr::Load(place) => match self.access(place, ty) {
                (_, pointer, None) => format!("*{pointer}"),
                (_, pointer, Some(pieces)) => format!("as_{name}(vload{pieces}(0, {pointer}))"),
            },
            Expr::PointedTo(index) => format!("pointed_to{index}"),
            other => unreachable!("{other:?} is for NVIDIA, or the same in every dialect"),
        }
    }

    fn store(&mut self, place: &Place, value: &Term) -> String {
        match (self.access(place, value.ty), Self::term(value)) {
            ((_, pointer, None), value) => format!("*{pointer} = {value};"),
            ((moved, pointer, Some(pieces)), value) => {
                format!("vstore{pieces}(as_{}({value}), 0, {pointer});", self.ty(moved))
            }
        }
    }

    fn assembly(&self, assembly: &Assembly) -> String {
        unreachable!("OpenCL C has no assembly such as {:?}", assembly.text)
    }

    fn barrier(&self) -> &'static str {
        "barrier(CLK_LOCAL_MEM_FENCE);"
    }
}
