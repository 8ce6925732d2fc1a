//! Hopper's instructions: barriers in shared memory, clusters, the tensor memory accelerator (TMA) and `wgmma`.
//!
//! Addresses in shared memory are the hardware's: an offset plus [`Builder::shared_base`].

use static_gemm_core::Type;

use crate::builder::{Builder, Scalar, Val, Var};

fn effect<'k>(k: &'k Builder, text: &str, inputs: &[Val<'k>]) {
    k.assembly(text, &[], &[], inputs);
}

/// The first lane's value, which tells the compiler that the whole warp agrees on it.
pub fn uniform(value: Val) -> Val {
    let k = value.k;
    k.builtin("__nvvm_shfl_sync_idx_i32", Scalar::U32, &[k.u32(u32::MAX), value, k.u32(0), k.u32(31)])
}

/// The block's index, read again, so that the roles share no register for it.
pub fn block_anew(k: &Builder) -> Val<'_> {
    k.assembly("mov.u32 %0, %%ctaid.x;", &[Scalar::U32], &[], &[])[0]
}

/// Gives up or claims registers, for each thread of a warpgroup.
pub fn set_registers(k: &Builder, more: bool, registers: u32) {
    effect(k, &format!("setmaxnreg.{}.sync.aligned.u32 {registers};", if more { "inc" } else { "dec" }), &[]);
}

/// Waits until `threads` threads have reached the barrier with this number.
pub fn named_barrier(number: Val, threads: u32) {
    effect(number.k, &format!("bar.sync %0, {threads};"), &[number]);
}

/// Counts this thread at that barrier, and goes on.
pub fn arrive_at_named_barrier(number: Val, threads: u32) {
    effect(number.k, &format!("bar.arrive %0, {threads};"), &[number]);
}

/// Waits for every thread of the cluster that has not ended. It orders no memory.
pub fn cluster_barrier(k: &Builder) {
    effect(k, "barrier.cluster.arrive.relaxed; barrier.cluster.wait;", &[]);
}

/// Lets the cluster see this thread's stores to its own block's shared memory, after the next barrier.
/// A barrier that released by itself would wait for global memory too.
pub fn show_stores_to_cluster(k: &Builder) {
    effect(k, "fence.release.sync_restrict::shared::cta.cluster;", &[]);
}

/// Whether this is the one lane of its warp that acts. The compiler then knows that there is only one.
pub fn elected(k: &Builder) -> Val<'_> {
    let text = "{ .reg .pred chosen; elect.sync _|chosen, 0xffffffff; selp.u32 %0, 1, 0, chosen; }";
    k.assembly(text, &[Scalar::U32], &[], &[])[0].differs(0)
}

/// The address that is the same place in the block of this rank.
pub fn in_block<'k>(address: Val<'k>, rank: Val<'k>) -> Val<'k> {
    address.k.pure_assembly("mapa.shared::cluster.u32 %0, %1, %2;", &[Scalar::U32], &[address, rank])[0]
}

/// Four words from any block of the cluster.
pub fn load_from_cluster(address: Val) -> Vec<Val> {
    address.k.assembly("ld.shared::cluster.v4.b32 {%0,%1,%2,%3}, [%4];", &[Scalar::U32; 4], &[], &[address])
}

/// An `mbarrier`: it changes phase when its arrivals and the bytes that it expects have all come.
#[derive(Clone, Copy)]
pub struct Mbarrier<'k>(pub Val<'k>);

impl<'k> Mbarrier<'k> {
    pub fn init(self, arrivals: u32) {
        effect(self.0.k, &format!("mbarrier.init.shared::cta.b64 [%0], {arrivals};"), &[self.0]);
    }

    /// Shows this thread's `init`s to TMA and to the cluster.
    pub fn publish(k: &Builder) {
        effect(k, "fence.mbarrier_init.release.cluster;", &[]);
    }

    pub fn arrive(self) {
        effect(self.0.k, "mbarrier.arrive.shared::cta.b64 _, [%0];", &[self.0]);
    }

    pub fn arrive_in_block(self, rank: Val<'k>) {
        effect(self.0.k, "mbarrier.arrive.shared::cluster.b64 _, [%0];", &[in_block(self.0, rank)]);
    }

    pub fn expect(self, bytes: Val<'k>) {
        effect(self.0.k, "mbarrier.expect_tx.shared::cta.b64 [%0], %1;", &[self.0, bytes]);
    }

    pub fn arrive_expecting(self, bytes: Val<'k>) {
        effect(self.0.k, "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;", &[self.0, bytes]);
    }

    /// Waits for the end of the phase with this parity.
    pub fn wait(self, parity: Val<'k>) {
        let text =
            "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }";
        effect(self.0.k, text, &[self.0, parity]);
    }
}

/// A description of a three-dimensional array and of the boxes in which TMA moves it.
#[derive(Clone, Copy)]
pub struct TensorMap<'k>(pub Val<'k>);

impl<'k> TensorMap<'k> {
    pub fn prefetch(self) {
        effect(self.0.k, "prefetch.tensormap [%0];", &[self.0]);
    }

    /// Starts loading a box, into this block or into each block in a mask of ranks.
    pub fn load(self, to: Val<'k>, [x, y, z]: [Val<'k>; 3], done: Mbarrier<'k>, ranks: Option<Val<'k>>) {
        let copy = "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes";
        let operands = "[%0], [%1, {%2, %3, %4}], [%5]";
        let mut inputs = vec![to, self.0, x, y, z, done.0];
        inputs.extend(ranks.map(|ranks| ranks.to(Scalar::U16)));
        let text = match ranks {
            Some(_) => format!("{copy}.multicast::cluster {operands}, %6;"),
            None => format!("{copy} {operands};"),
        };
        effect(self.0.k, &text, &inputs);
    }

    /// Starts bringing a box into the L2 cache.
    pub fn prefetch_box(self, [x, y, z]: [Val<'k>; 3]) {
        effect(self.0.k, "cp.async.bulk.prefetch.tensor.3d.L2.global [%0, {%1, %2, %3}];", &[self.0, x, y, z]);
    }

    /// Starts storing a box.
    pub fn store(self, from: Val<'k>, [x, y, z]: [Val<'k>; 3]) {
        let text = "cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4];";
        effect(self.0.k, text, &[self.0, x, y, z, from]);
    }
}

/// Starts bringing a multiple of 16 bytes, from an address that is one too, into the L2 cache.
pub fn prefetch_bytes<'k>(address: Val<'k>, bytes: Val<'k>) {
    effect(address.k, "cp.async.bulk.prefetch.L2.global [%0], %1;", &[address, bytes]);
}

/// Ends a group of stores.
pub fn commit_tma_stores(k: &Builder) {
    effect(k, "cp.async.bulk.commit_group;", &[]);
}

/// Waits until the groups of stores that this thread started have read their shared memory.
pub fn wait_for_tma_stores(k: &Builder) {
    effect(k, "cp.async.bulk.wait_group.read 0;", &[]);
}

/// Makes later TMA accesses to shared memory wait for the ordinary ones that came before. A barrier alone does not.
pub fn order_before_tma(k: &Builder) {
    effect(k, "fence.proxy.async.shared::cta;", &[]);
}

/// Stores two 8×8 matrices of 16-bit elements, transposed. The first sixteen lanes each give the address of a line.
pub fn store_transposed<'k>(line: Val<'k>, [first, second]: [Val<'k>; 2]) {
    effect(line.k, "stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};", &[line, first, second]);
}

/// The inverse of [`store_transposed`].
pub fn load_transposed(line: Val) -> Vec<Val> {
    line.k.assembly("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];", &[Scalar::U32; 2], &[], &[line])
}

/// An operand of `wgmma` in shared memory: lines of 128 bytes, swizzled in groups of eight.
#[derive(Clone, Copy)]
pub struct Descriptor<'k> {
    /// Its address, in units of 16 bytes.
    start: Val<'k>,
    /// Whether the lines run along k. If not they run along m or n, in squares of 64 lines.
    along_k: bool,
}

impl<'k> Descriptor<'k> {
    pub fn new(address: Val<'k>, along_k: bool) -> Self {
        Self { start: (address & 0x3ffff) >> 4, along_k }
    }

    pub fn plus(self, bytes: u32) -> Self {
        Self { start: self.start + bytes / 16, ..self }
    }

    /// The operand of the `wgmma` with this index among the four of a tile.
    pub fn slice(self, index: u32) -> Self {
        self.plus(index * if self.along_k { 32 } else { 16 * 128 })
    }

    fn bits(self) -> Val<'k> {
        let (square_bytes, group_bytes, swizzle_128) = (64 * 128, 8 * 128, 1 << 30);
        let leading = if self.along_k { 1 } else { square_bytes / 16 };
        let k = self.start.k;
        k.vector(&[self.start + (leading << 16), k.u32((group_bytes / 16) | swizzle_128)]).bits_as(Scalar::U64)
    }
}

/// Starts a product of 64 rows and 32 bytes of k, which replaces `sums` or is added to them.
pub fn wgmma<'k>(operand: Type, sums: &[Var<'k>], a: Descriptor<'k>, b: Descriptor<'k>, add: Val<'k>) {
    let signs_and_transposes = format!(", 1, 1, {}, {}", u8::from(!a.along_k), u8::from(!b.along_k));
    let (types, options) = match operand {
        Type::F16 => ("f32.f16.f16", &*signs_and_transposes),
        Type::Bf16 => ("f32.bf16.bf16", &*signs_and_transposes),
        Type::F32 => ("f32.tf32.tf32", ", 1, 1"),
        Type::F8E4M3 => ("f32.e4m3.e4m3", ", 1, 1"),
        Type::F8E5M2 => ("f32.e5m2.e5m2", ", 1, 1"),
        _ => ("s32.s8.s8", ""),
    };
    let (count, depth) = (sums.len(), 32 / operand.bytes());
    let registers = (0..count).map(|i| format!("%{i}")).collect::<Vec<_>>().join(",");
    let name = format!("wgmma.mma_async.sync.aligned.m64n{}k{depth}.{types}", 2 * count);
    let choice = format!(".reg .pred adds; setp.ne.u32 adds, %{}, 0;", count + 2);
    let text = format!("{{ {choice} {name} {{{registers}}}, %{count}, %{}, adds{options}; }}", count + 1);
    a.start.k.assembly(&text, &[], sums, &[a.bits(), b.bits(), add.narrow()]);
}

/// Registers that hold anything, for sums that the first `wgmma` replaces.
pub fn unset_sums(k: &Builder, scalar: Scalar, count: u32) -> Vec<Var<'_>> {
    k.assembly("", &vec![scalar; count as usize], &[], &[]).into_iter().map(|sum| k.var(sum)).collect()
}

/// Comes before a group of `wgmma` on these sums.
pub fn begin_products<'k>(k: &'k Builder, sums: &[Var<'k>]) {
    k.assembly("wgmma.fence.sync.aligned;", &[], sums, &[]);
}

/// Ends a group of `wgmma`.
pub fn commit_products(k: &Builder) {
    effect(k, "wgmma.commit_group.sync.aligned;", &[]);
}

/// Waits until at most `pending` groups are unfinished. Naming the sums keeps their readers behind the wait.
pub fn wait_for_products<'k>(k: &'k Builder, pending: u32, sums: &[Var<'k>]) {
    k.assembly(&format!("wgmma.wait_group.sync.aligned {pending};"), &[], sums, &[]);
}
