//! Launches a Hopper kernel: its tensor maps, the copies that TMA needs, and the exact kernel behind emulated f32.

use static_gemm_core::kernel::args::{self, Divisor, GemmArgs, Matrices, PackArgs, PackJob, flag};
use static_gemm_core::kernel::{HopperShape, PackedOperand};

use super::arguments::{self, bits_if};
use super::{ARGUMENT_BYTES, Run};
use crate::Error;
use crate::gpu::symbols::TensorMap;
use crate::gpu::{Function, TensorMapSpec};

/// The kernel's parameter. The driver writes the maps of A, B and D in place.
#[repr(C)]
struct Parameter {
    maps: [TensorMap; 3],
    rest: [u8; ARGUMENT_BYTES],
}

impl Parameter {
    fn bytes(&self) -> &[u8] {
        const { assert!(size_of::<Self>() == 3 * size_of::<TensorMap>() + ARGUMENT_BYTES) };
        // SAFETY: it is all bytes, with no padding.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(self).cast(), size_of::<Self>()) }
    }
}

pub(super) fn launch(run: &Run, main: Function, mut arguments: GemmArgs) -> Result<(), Error> {
    let (config, problem) = (run.kernel.config(), &run.call.problem);
    let Some(shape) = &main.hopper else { return Err(Error::Unsupported("the kernel's config is not valid")) };
    let exact = config.emulates().then(|| run.load_helper(&config.exact_helper())).transpose()?;
    let packed = [0, 1].map(|side| config.packed(problem, side));
    let copies = packed.iter().any(Option::is_some);
    let job =
        |arguments: &GemmArgs, side: usize| packed[side].map(|packed| pack_job(run, shape, arguments, side, &packed));
    let jobs = copies.then(|| [0, 1].map(|side| job(&arguments, side).unwrap_or_default()));

    let mut parameter = Parameter { maps: [const { TensorMap([0; _]) }; 3], rest: [0; _] };
    let Parameter { maps, rest } = &mut parameter;
    for side in 0..2 {
        let (matrices, extent) = match packed[side].zip(jobs.as_ref().map(|jobs| &jobs[side])) {
            Some((packed, job)) => (Matrices { batch_bytes: job.plane_bytes, ..job.to }, [packed.length, packed.lines]),
            None => ([arguments.a, arguments.b][side], [problem.stored_a(), problem.stored_b()][side]),
        };
        let count = if [problem.stride_a, problem.stride_b][side] == 0 { 1 } else { problem.batch };
        let along_k = [problem.op_a.transposes(), !problem.op_b.transposes()][side];
        let lines = if along_k { shape.tile[side] } else { shape.square } / u32::from(config.cluster[1 - side]);
        tensor_map(
            run,
            &mut maps[side],
            shape.operand.bytes(),
            &matrices,
            extent,
            count * u64::from(shape.planes),
            lines,
        )?;
    }
    // TMA stores whole units of 16 bytes.
    if problem.output.bytes() == 2 && run.layout.sums_bytes == 0 && problem.aligned_d && problem.m.is_multiple_of(8) {
        tensor_map(run, &mut maps[2], 2, &arguments.d, [problem.m, problem.n], problem.batch, shape.chunk_columns)?;
        arguments.flags |= u64::from(flag::MAPPED_D);
    }

    let units = arguments.order.units as u32;
    let (blocks, cluster) = if run.split.in_cluster {
        (units, run.split.parts as u32)
    } else {
        let cluster = config.cluster_size();
        let room = run.queue.resident_blocks(main, cluster)?;
        (units.min(room / cluster) * cluster, cluster)
    };
    arguments.flags |= bits_if(run.split.in_cluster, flag::CLUSTER_SPLIT);
    arguments.doubts = run.workspace + run.layout.doubts_at;
    if let Some(jobs) = jobs {
        arguments.doubt_count = pack(run, &arguments, jobs)?;
    }
    args::pack(&arguments, rest);
    run.launch(main, blocks, cluster, parameter.bytes())?;

    let Some(exact) = exact else { return Ok(()) };
    let config = config.exact_helper();
    let whole = arguments::whole(run.call, &config, &config.split(problem, 1));
    let flags = whole.flags | u64::from(flag::ONLY_IF_DOUBTED);
    run.launch_units(exact, GemmArgs { flags, doubts: arguments.doubts, ..whole }, 1)
}

/// A map whose boxes are this many swizzled lines.
fn tensor_map(
    run: &Run,
    map: &mut TensorMap,
    element_bytes: u32,
    matrices: &Matrices,
    [length, lines]: [u64; 2],
    count: u64,
    box_lines: u32,
) -> Result<(), Error> {
    // No type of map is as wide as c64.
    let (length, element_bytes) = if element_bytes == 16 { (2 * length, 8) } else { (length, element_bytes) };
    // The driver wants aligned strides even where they are never used.
    let line_bytes =
        if lines > 1 { matrices.column_bytes } else { (length * u64::from(element_bytes)).next_multiple_of(16) };
    run.queue.tensor_map(
        &TensorMapSpec {
            element_bytes,
            address: matrices.base,
            sizes: [length, lines, count],
            strides_bytes: [line_bytes, if count > 1 { matrices.batch_bytes } else { line_bytes }],
            box_sizes: [HopperShape::LINE_BYTES / element_bytes, box_lines, 1],
            swizzle_bytes: HopperShape::LINE_BYTES,
        },
        map,
    )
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
    let kernel = run.load_helper(&run.kernel.config().pack_helper())?;
    let room = run.queue.resident_blocks(kernel, 1)?.min(HopperShape::MAX_DOUBTS);
    let blocks = a.pieces.max(b.pieces).div_ceil(kernel.block.threads.into()).min(room.into());
    let mut bytes = [0; ARGUMENT_BYTES];
    let size = args::pack(&PackArgs { flags: arguments.flags, blocks, doubts: arguments.doubts, a, b }, &mut bytes);
    run.launch(kernel, blocks as u32, 1, &bytes[..size])?;
    Ok(blocks)
}
