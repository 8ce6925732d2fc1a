//! Launches a Hopper kernel: its tensor maps, the copies that TMA needs, and the exact kernel behind emulated f32.

use static_gemm_core::kernel::args::{self, Divisor, GemmArgs, Matrices, PackArgs, PackJob, flag};
use static_gemm_core::kernel::{HopperShape, PackedOperand};

use super::arguments::{self, bits_if};
use super::{ARGUMENT_BYTES, Ready, Run};
use crate::Error;
use crate::gpu::TensorMapSpec;

const MAP_BYTES: usize = 128;

pub(super) fn launch(run: &Run, main: &Ready, mut arguments: GemmArgs) -> Result<(), Error> {
    let (config, problem) = (run.kernel.config(), &run.call.problem);
    let shape =
        HopperShape::new(config, run.chip).map_err(|_| Error::Unsupported("the kernel's config is not valid"))?;
    let exact = config.emulates().then(|| run.load(&config.exact_helper())).transpose()?;
    let packed = [0, 1].map(|side| config.packed(problem, side));
    let jobs = [0, 1].map(|side| packed[side].map(|packed| pack_job(run, &shape, &arguments, side, &packed)));

    let mut bytes = [0; ARGUMENT_BYTES];
    let (maps, rest) = bytes.split_at_mut(3 * MAP_BYTES);
    let maps = maps.as_chunks_mut::<MAP_BYTES>().0;
    for side in 0..2 {
        let (matrices, extent) = match packed[side].zip(jobs[side]) {
            Some((packed, job)) => (Matrices { batch_bytes: job.plane_bytes, ..job.to }, [packed.length, packed.lines]),
            None => ([arguments.a, arguments.b][side], [problem.stored_a(), problem.stored_b()][side]),
        };
        let count = if [problem.stride_a, problem.stride_b][side] == 0 { 1 } else { problem.batch };
        let along_k = [problem.op_a.transposes(), !problem.op_b.transposes()][side];
        let lines = if along_k { shape.tile[side] } else { shape.square } / u32::from(config.cluster[1 - side]);
        maps[side] = tensor_map(run, shape.operand.bytes(), &matrices, extent, count * u64::from(shape.planes), lines)?;
    }
    // TMA stores whole units of 16 bytes.
    if problem.output.bytes() == 2 && run.layout.sums_bytes == 0 && problem.aligned_d && problem.m.is_multiple_of(8) {
        maps[2] = tensor_map(run, 2, &arguments.d, [problem.m, problem.n], problem.batch, shape.chunk_columns)?;
        arguments.flags |= u64::from(flag::MAPPED_D);
    }

    let units = arguments.order.units as u32;
    let (blocks, cluster) = if run.split.in_cluster {
        (units, run.split.parts as u32)
    } else {
        let cluster = config.cluster_size();
        let room = run.queue.resident_blocks(main.function, main.block.threads, main.block.shared_bytes, cluster)?;
        (units.min(room / cluster) * cluster, cluster)
    };
    arguments.flags |= bits_if(run.split.in_cluster, flag::CLUSTER_SPLIT);
    arguments.doubts = run.workspace + run.layout.doubts_at;
    if jobs.iter().any(Option::is_some) {
        arguments.doubt_count = pack(run, &arguments, jobs.map(Option::unwrap_or_default))?;
    }
    args::pack(&arguments, rest);
    run.launch(main, blocks, cluster, &bytes)?;

    let Some(exact) = exact else { return Ok(()) };
    let config = config.exact_helper();
    let whole = arguments::whole(run.call, &config, &config.split(problem, 1));
    let flags = whole.flags | u64::from(flag::ONLY_IF_DOUBTED);
    run.launch_units(&exact, GemmArgs { flags, doubts: arguments.doubts, ..whole }, 1)
}

/// A map whose boxes are this many swizzled lines.
fn tensor_map(
    run: &Run,
    element_bytes: u32,
    matrices: &Matrices,
    [length, lines]: [u64; 2],
    count: u64,
    box_lines: u32,
) -> Result<[u8; MAP_BYTES], Error> {
    // No type of map is as wide as c64.
    let (length, element_bytes) = if element_bytes == 16 { (2 * length, 8) } else { (length, element_bytes) };
    // The driver wants aligned strides even where they are never used.
    let line_bytes =
        if lines > 1 { matrices.column_bytes } else { (length * u64::from(element_bytes)).next_multiple_of(16) };
    run.queue.tensor_map(&TensorMapSpec {
        element_bytes,
        address: matrices.base,
        sizes: [length, lines, count],
        strides_bytes: [line_bytes, if count > 1 { matrices.batch_bytes } else { line_bytes }],
        box_sizes: [HopperShape::LINE_BYTES / element_bytes, box_lines, 1],
        swizzle_bytes: HopperShape::LINE_BYTES,
    })
}

fn pack_job(run: &Run, shape: &HopperShape, arguments: &GemmArgs, side: usize, packed: &PackedOperand) -> PackJob {
    let problem = &run.call.problem;
    let [length, columns] = [problem.stored_a(), problem.stored_b()][side];
    let column_pieces = length.div_ceil((16 / shape.operand.bytes()).into());
    // Complex operands whose lines were doubled have them in whole groups of eight.
    let padded_columns = if packed.lines == columns { columns } else { packed.lines / 2 };
    let plane_bytes = packed.line_bytes * packed.lines;
    PackJob {
        from: [arguments.a, arguments.b][side],
        to: Matrices {
            base: run.workspace + run.layout.packed_at[side],
            column_bytes: packed.line_bytes,
            batch_bytes: plane_bytes * u64::from(shape.planes),
        },
        length_bytes: length * u64::from(problem.input.bytes()),
        plane_bytes,
        column_pieces: Divisor::new(column_pieces),
        padded_columns: Divisor::new(padded_columns),
        columns,
        pieces: column_pieces * padded_columns * packed.matrices,
    }
}

/// Launches the copies, and gives the number of blocks.
fn pack(run: &Run, arguments: &GemmArgs, [a, b]: [PackJob; 2]) -> Result<u64, Error> {
    let kernel = run.load(&run.kernel.config().pack_helper())?;
    let room = run.queue.resident_blocks(kernel.function, kernel.block.threads, 0, 1)?.min(HopperShape::MAX_DOUBTS);
    let blocks = a.pieces.max(b.pieces).div_ceil(kernel.block.threads.into()).min(room.into());
    let mut bytes = [0; ARGUMENT_BYTES];
    let size = args::pack(&PackArgs { flags: arguments.flags, blocks, doubts: arguments.doubts, a, b }, &mut bytes);
    run.launch(&kernel, blocks as u32, 1, &bytes[..size])?;
    Ok(blocks)
}
