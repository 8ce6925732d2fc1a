//! Launches a Hopper kernel: its tensor maps, the copies that TMA needs, and the exact kernel behind emulated f32.

use static_gemm_core::KernelConfig;
use static_gemm_core::kernel::args::{self, Divisor, GemmArgs, Matrices, PackArgs, PackJob, flag};
use static_gemm_core::kernel::{HopperShape, PackedOperand, Step};

use super::arguments::{self, bits_if};
use super::{ARGUMENT_BYTES, Run};
use crate::Error;
use crate::gpu::symbols::TensorMap;
use crate::gpu::{Function, TensorMapSpec};

/// The kernel's parameter. The driver writes the maps of C, A, B and D in place. Not every kernel has the first.
#[repr(C)]
struct Parameter {
    maps: [TensorMap; 4],
    rest: [u8; ARGUMENT_BYTES],
}

impl Parameter {
    fn bytes(&self) -> &[u8] {
        const { assert!(size_of::<Self>() == 4 * size_of::<TensorMap>() + ARGUMENT_BYTES) };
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

    // TMA moves whole units of 16 bytes.
    let maps_d = problem.output.bytes() == 2 && run.layout.sums_bytes == 0 && problem.aligned_d && problem.m % 8 == 0;
    // Only the kernel's short way takes C from the ring.
    let maps_c = maps_d
        && arguments.flags as u32 & flag::TERMS & !flag::BIAS_ROWS == flag::READ_C
        && problem.output == problem.input.outputs()[0]
        && (problem.ldc | problem.stride_c) >> 38 == 0;

    let geometry = shape.fitted(config, problem, &run.split, run.queue.context().hardware.compute_units, maps_c);
    if geometry.width != config.tile[1].into() {
        let tile = [config.tile[0], geometry.width as u16, config.tile[2]];
        arguments.order = KernelConfig { tile, ..*config }.order(problem, &run.split);
    }

    let mut parameter = Parameter { maps: [const { TensorMap([0; _]) }; 4], rest: [0; _] };
    let Parameter { maps: [c_map, input_maps @ .., d_map], rest } = &mut parameter;
    let count = |stride: u64| if stride == 0 { 1 } else { problem.batch };
    for (side, map) in input_maps.iter_mut().enumerate() {
        let (matrices, [length, lines]) = match packed[side].zip(jobs.as_ref().map(|jobs| &jobs[side])) {
            Some((packed, job)) => (Matrices { batch_bytes: job.plane_bytes, ..job.to }, [packed.length, packed.lines]),
            None => ([arguments.a, arguments.b][side], [problem.stored_a(), problem.stored_b()][side]),
        };
        let sizes = [length, lines, count([problem.stride_a, problem.stride_b][side]) * u64::from(shape.planes)];
        let along_k = config.loads_along_k(problem, side);
        let lines = if along_k { [geometry.a_lines, geometry.b_lines][side] } else { shape.square.into() };
        let spec = boxes(shape.operand.bytes(), &matrices, sizes, lines >> (config.cluster[1 - side] - 1));
        run.queue.tensor_map(&TensorMapSpec { tf32: config.step == Step::Tf32, ..spec }, map)?;
    }
    let output = |matrices, stride| boxes(2, matrices, [problem.m, problem.n, count(stride)], geometry.box_columns);
    if maps_d {
        run.queue.tensor_map(&output(&arguments.d, problem.stride_d), d_map)?;
        arguments.flags |= u64::from(flag::MAPPED_D);
    }
    if geometry.addend_stages > 0 {
        run.queue.tensor_map(&output(&arguments.c, problem.stride_c), c_map)?;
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
    let size = args::pack(&arguments, rest);
    args::pack(&geometry, &mut rest[size..]);
    let first = if shape.addends_per_stage > 0 { 0 } else { size_of::<TensorMap>() };
    run.launch(main, blocks, cluster, &parameter.bytes()[first..])?;

    let Some(exact) = exact else { return Ok(()) };
    let config = config.exact_helper();
    let whole = arguments::whole(run.call, &config, &config.split(problem, 1));
    let flags = whole.flags | u64::from(flag::ONLY_IF_DOUBTED);
    run.launch_units(exact, GemmArgs { flags, doubts: arguments.doubts, ..whole }, None, 1)
}

/// A map whose boxes are this many swizzled lines.
fn boxes(element_bytes: u32, matrices: &Matrices, [length, lines, count]: [u64; 3], box_lines: u64) -> TensorMapSpec {
    // No type of map is as wide as c64.
    let (length, element_bytes) = if element_bytes == 16 { (2 * length, 8) } else { (length, element_bytes) };
    // The driver wants aligned strides even where they are never used.
    let line_bytes =
        if lines > 1 { matrices.column_bytes } else { (length * u64::from(element_bytes)).next_multiple_of(16) };
    TensorMapSpec {
        element_bytes,
        tf32: false,
        address: matrices.base,
        sizes: [length, lines, count],
        strides_bytes: [line_bytes, if count > 1 { matrices.batch_bytes } else { line_bytes }],
        box_sizes: [HopperShape::LINE_BYTES / element_bytes, box_lines as u32, 1],
        swizzle_bytes: HopperShape::LINE_BYTES,
    }
}

fn pack_job(run: &Run, shape: &HopperShape, arguments: &GemmArgs, side: usize, packed: &PackedOperand) -> PackJob {
    let problem = &run.call.problem;
    let [length, columns] = [problem.stored_a(), problem.stored_b()][side];
    let (column_pieces, padded_columns) = if run.kernel.config().transposes_first(problem, side) {
        // A warp takes 32 bytes of as many columns as make a line.
        ((length * u64::from(shape.operand.bytes())).next_multiple_of(32), columns.div_ceil(shape.square.into()))
    } else {
        // Complex operands whose lines were doubled have them in whole groups of eight.
        let padded_columns = if packed.lines == columns { columns } else { packed.lines / 2 };
        (length.div_ceil((16 / shape.operand.bytes()).into()), padded_columns)
    };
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
