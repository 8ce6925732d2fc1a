//! Runs small kernels, compiled for each generation, with known answers or with planted bugs.

use std::io::Write;
use std::process::{Command, Stdio};

use gfx_sim::{CodeObject, Error, Fault, Launch, Memory};
use half::{bf16, f16};

const TARGETS: &[&str] =
    &["gfx803", "gfx900", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1151", "gfx1201"];

fn compile(source: &str, target: &str) -> CodeObject {
    let object = tempfile::NamedTempFile::new().unwrap();
    let mut clang = Command::new("clang-22")
        .args(
            "-x hip --offload-device-only --no-gpu-bundle-output -nogpulib -nogpuinc -O3 -mcode-object-version=4 - -o"
                .split(' '),
        )
        .arg(object.path())
        .arg(format!("--offload-arch={target}"))
        .stdin(Stdio::piped())
        .spawn()
        .expect("clang-22 should be installed");
    write!(clang.stdin.take().unwrap(), "{}{source}", include_str!("kernels/prelude.hip")).unwrap();
    assert!(clang.wait().unwrap().success());
    let object = CodeObject::load(&std::fs::read(object.path()).unwrap()).unwrap();
    assert_eq!(object.target, target);
    object
}

/// Runs one block of a kernel that takes an input, an output of the same size, and a count.
fn run(object: &CodeObject, kernel: &str, input: Vec<u8>, count: u32) -> Result<Vec<u8>, Error> {
    let (mut memory, size) = (Memory::default(), input.len());
    let (from, to) = (memory.adopt(input), memory.allocate(size));
    let arguments = [from, to, count.into()].map(u64::to_le_bytes).concat();
    let launch = Launch { grid: [1; 3], threads: 128, dynamic_lds: 0, arguments: &arguments };
    object.kernel(kernel).unwrap().run(&mut memory, &launch, None)?;
    Ok(memory.bytes(to, size).unwrap().to_vec())
}

#[test]
#[ignore = "needs clang-22, lld-22 and llvm-22"]
fn planted_bugs_are_caught() {
    for target in TARGETS {
        let object = compile(include_str!("kernels/planted.hip"), target);
        let run = |bug: &str| run(&object, &format!("k_{bug}"), (0..300).flat_map(u32::to_le_bytes).collect(), 300);
        assert_eq!(run("NONE").unwrap(), (0..300).rev().flat_map(u32::to_le_bytes).collect::<Vec<_>>());

        let fault = |bug| match run(bug) {
            Err(Error::Run { fault, .. }) => fault,
            other => panic!("{bug} on {target} gave {:?}", other.map(drop)),
        };
        assert!(matches!(fault("LOAD_GUARD"), Fault::OutOfBounds { bytes: 4, .. }));
        assert!(matches!(fault("STORE_GUARD"), Fault::OutOfBounds { bytes: 4, .. }));
        assert_eq!(fault("LDS_INDEX"), Fault::LdsOutOfBounds(512));
        assert!(matches!(fault("SECOND_BARRIER"), Fault::Race(_)));
        // The first wave reads its partner's words before they are written, and stores them.
        assert_eq!(fault("FIRST_BARRIER"), Fault::Unwritten("a stored value"));
        assert_eq!(fault("LDS_UNWRITTEN"), Fault::Unwritten("a stored value"));
        assert_eq!(fault("VALUE_UNWRITTEN"), Fault::Unwritten("a stored value"));
        assert_eq!(fault("ADDRESS_UNWRITTEN"), Fault::Unwritten("an address"));
        assert!(matches!(fault("BRANCH_UNWRITTEN"), Fault::Unwritten(_)));
        for (bug, text) in [("UNKNOWN_INSTRUCTION", "v_sin_f32"), ("UNKNOWN_MODIFIER", "mul:2")] {
            assert!(matches!(run(bug), Err(Error::Unsupported(message)) if message.contains(text)));
        }
    }
}

fn float(bits: u64) -> f32 {
    bits as i32 as f32 / 65536.0
}

fn double(bits: u64) -> f64 {
    bits as i64 as f64 / 4294967296.0
}

fn half(bits: u64) -> f32 {
    f16::from_bits(bits as u16 & 0xbfff).to_f32()
}

/// A C expression of `a` and `b`, and the same in Rust.
type Expression = (&'static str, fn(u64, u64) -> u64);

const EXPRESSIONS: &[Expression] = &[
    ("a * b + (a >> 7) - (b << 35)", |a, b| a.wrapping_mul(b).wrapping_add(a >> 7).wrapping_sub(b << 35)),
    ("a / (b >> 20 | 1)", |a, b| a / (b >> 20 | 1)),
    ("(u32)a % ((u32)b >> 9 | 1)", |a, b| (a as u32 % (b as u32 >> 9 | 1)).into()),
    ("(long)a < (long)b ? (long)a >> (b & 63) : b", |a, b| {
        if (a as i64) < b as i64 { (a as i64 >> (b & 63)) as u64 } else { b }
    }),
    ("(u32)((signed char)(a >> 8) * (short)(b >> 16))", |a, b| {
        (i32::from((a >> 8) as i8) * i32::from((b >> 16) as i16)) as u32 as u64
    }),
    ("__builtin_bswap32(a) ^ ((u32)a & ~(u32)b | 9)", |a, b| {
        ((a as u32).swap_bytes() ^ (a as u32 & !(b as u32) | 9)).into()
    }),
    ("(u32)a > (u32)b ? (u32)a - (u32)b : 0", |a, b| (a as u32).saturating_sub(b as u32).into()),
    ("__builtin_clzl(a | 1) + __builtin_popcount(b)", |a, b| {
        ((a | 1).leading_zeros() + (b as u32).count_ones()).into()
    }),
    ("BITS(u32, -FLOAT(a) / __builtin_fabsf(FLOAT(b)))", |a, b| (-float(a) / float(b).abs()).to_bits().into()),
    ("BITS(u64, DOUBLE(a) / DOUBLE(b))", |a, b| (double(a) / double(b)).to_bits()),
    ("BITS(u64, __builtin_fma(DOUBLE(a), 0.75, __builtin_rint(DOUBLE(b))))", |a, b| {
        double(a).mul_add(0.75, double(b).round_ties_even()).to_bits()
    }),
    ("BITS(u32, __builtin_fmaf(HALF(a >> 16), -HALF(b), 3.f))", |a, b| {
        half(a >> 16).mul_add(-half(b), 3.0).to_bits().into()
    }),
    ("BITS(unsigned short, (_Float16)FLOAT(a)) << 8 | BITS(unsigned short, (__bf16)FLOAT(b))", |a, b| {
        u64::from(f16::from_f32(float(a)).to_bits()) << 8 | u64::from(bf16::from_f32(float(b)).to_bits())
    }),
    ("BITS(u64, (float2{FLOAT(a), FLOAT(b)} * FLOAT(a >> 32)))", |a, b| {
        u64::from((float(a) * float(a >> 32)).to_bits()) | u64::from((float(b) * float(a >> 32)).to_bits()) << 32
    }),
    ("BITS(u32, BITS(ushort2, (u32)a).yx + (BITS(ushort2, (u32)b) << 3))", |a, b| {
        let sum = |a: u64, b: u64| u64::from((a as u16).wrapping_add((b as u16) << 3));
        sum(a >> 16, b) | sum(a, b >> 16) << 16
    }),
];

/// The compiler's own choice of instructions checks their meanings: once in vector registers and once in scalar ones.
#[test]
#[ignore = "needs clang-22, lld-22 and llvm-22"]
fn arithmetic_agrees_with_the_host() {
    let mut source = String::from(
        "#define BITS(T, x) __builtin_bit_cast(T, x)
         #define FLOAT(x) ((float)(int)(x) / 65536.f)
         #define DOUBLE(x) ((double)(long)(x) / 4294967296.)
         #define HALF(x) (float)BITS(_Float16, (unsigned short)((x) & 0xbfff))
         typedef float float2 __attribute__((ext_vector_type(2)));
         typedef unsigned short ushort2 __attribute__((ext_vector_type(2)));\n",
    );
    for (number, (text, _)) in EXPRESSIONS.iter().enumerate() {
        let body = format!("u64 a = from[at], b = from[127 - at]; to[at] = {text};");
        let signature = "(const u64 *__restrict from, u64 *__restrict to, u32 count)";
        source += &format!("KERNEL vector{number}{signature} {{ u32 at = THREAD; {body} }}\n");
        source += &format!("KERNEL scalar{number}{signature} {{ for (u32 at = 0; at < count; at++) {{ {body} }} }}\n");
    }
    let next = |state: &u64| Some((state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let input: Vec<u64> = std::iter::successors(Some(12345), next).skip(1).take(128).collect();
    for target in TARGETS {
        let object = compile(&source, target);
        for (number, (text, host)) in EXPRESSIONS.iter().enumerate() {
            let wanted: Vec<u8> = (0..128).flat_map(|at| host(input[at], input[127 - at]).to_le_bytes()).collect();
            for unit in ["vector", "scalar"] {
                let got = run(
                    &object,
                    &format!("{unit}{number}"),
                    input.iter().flat_map(|word| word.to_le_bytes()).collect(),
                    128,
                );
                assert!(got.unwrap_or_else(|error| panic!("{target}: {error}")) == wanted, "{target}, {unit}: {text}");
            }
        }
    }
}
