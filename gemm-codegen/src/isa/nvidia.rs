//! NVIDIA's warp-wide instructions, from sm80 on.

use static_gemm_core::{MatrixUnit, Type};

use crate::builder::{Builder, Scalar, Val};

/// The blocks in the launch.
pub fn blocks(k: &Builder) -> Val<'_> {
    k.builtin("__nvvm_read_ptx_sreg_nctaid_x", Scalar::U32, &[])
}

/// A barrier for the whole block that tells each thread whether the condition held for any.
pub fn any_in_block(condition: Val) -> Val {
    condition.k.builtin("__nvvm_bar0_or", Scalar::U32, &[condition.narrow()]).differs(0)
}

/// `sums` plus a 16×8 product with 32 bytes of k: four words of A and two of B in each lane.
pub fn mma<'k>(operand: Type, a: [Val<'k>; 4], b: [Val<'k>; 2], sums: &[Val<'k>]) -> Vec<Val<'k>> {
    let (shape, types) = match operand {
        Type::F16 => ("m16n8k16", "f32.f16.f16.f32"),
        Type::Bf16 => ("m16n8k16", "f32.bf16.bf16.f32"),
        _ => ("m16n8k32", "s32.s8.s8.s32"),
    };
    let text = format!(
        "mma.sync.aligned.{shape}.row.col.{types} {{%0,%1,%2,%3}}, {{%4,%5,%6,%7}}, {{%8,%9}}, {{%10,%11,%12,%13}};"
    );
    sums[0].k.pure_assembly(&text, &[sums[0].scalar(); 4], &[&a[..], &b, sums].concat())
}

/// `sums` plus a 16×8×4 product of f64.
pub fn mma_f64<'k>(a: [Val<'k>; 2], b: Val<'k>, sums: &[Val<'k>]) -> Vec<Val<'k>> {
    let k = b.k;
    if k.chip.matrix == MatrixUnit::Hopper {
        let text = "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0,%1,%2,%3}, {%4,%5}, {%6}, {%7,%8,%9,%10};";
        return k.pure_assembly(text, &[Scalar::F64; 4], &[&a[..], &[b], sums].concat());
    }
    let text = "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%4,%5};";
    let half = |(a, sums): (Val<'k>, &[Val<'k>])| k.pure_assembly(text, &[Scalar::F64; 2], &[a, b, sums[0], sums[1]]);
    a.into_iter().zip(sums.chunks(2)).flat_map(half).collect()
}

/// The low word of `high:low` shifted right by fewer than 32 bits.
pub fn funnel_right<'k>(low: Val<'k>, high: Val<'k>, bits: Val<'k>) -> Val<'k> {
    low.k.pure_assembly("shf.r.wrap.b32 %0, %1, %2, %3;", &[Scalar::U32], &[low, high, bits])[0]
}

/// Waits for the whole warp, and orders its accesses to memory.
pub fn warp_barrier(k: &Builder) {
    k.assembly("bar.warp.sync 0xffffffff;", &[], &[], &[]);
}

/// Loads four matrices of eight 16-byte rows from shared memory, in the lanes where `mma` wants them.
/// Each lane gives the offset of one row.
pub fn load_matrices(row: Val) -> Vec<Val> {
    let text = "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];";
    row.k.assembly(text, &[Scalar::U32; 4], &[], &[row.k.shared_base() + row])
}

/// `sums` plus a 16×8×16 product of f64, on Hopper. A comes as its two rows for one k after another.
pub fn mma_f64_deep<'k>(a: &[Val<'k>], b: &[Val<'k>], sums: &[Val<'k>]) -> Vec<Val<'k>> {
    let operands = "{%0,%1,%2,%3}, {%4,%5,%6,%7,%8,%9,%10,%11}, {%12,%13,%14,%15}, {%16,%17,%18,%19}";
    let text = format!("mma.sync.aligned.m16n8k16.row.col.f64.f64.f64.f64 {operands};");
    b[0].k.pure_assembly(&text, &[Scalar::F64; 4], &[a, b, sums].concat())
}

/// Stores 2, 4, 8 or 16 bytes where the condition holds. Given a branch, the compiler would move each store's
/// whole computation behind it, and run a row of stores one after another.
pub fn store_if<'k>(condition: Val<'k>, address: Val<'k>, words: &[Val<'k>], bytes: u32) {
    let store = match bytes {
        2 => "u16 [%1], %2",
        4 => "u32 [%1], %2",
        8 => "v2.u32 [%1], {%2,%3}",
        _ => "v4.u32 [%1], {%2,%3,%4,%5}",
    };
    let text = format!("{{ .reg .pred wanted; setp.ne.u32 wanted, %0, 0; @wanted st.global.{store}; }}");
    address.k.assembly(&text, &[], &[], &[&[condition.narrow(), address], words].concat());
}

/// The size of a line of the L2 cache.
pub const LINE_BYTES: u32 = 128;

/// Starts bringing an address's line into the L2 cache.
pub fn prefetch(address: Val) {
    address.k.assembly("prefetch.global.L2 [%0];", &[], &[], &[address]);
}
