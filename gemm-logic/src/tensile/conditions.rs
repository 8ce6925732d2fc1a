//! Works out, from a solution's parameters, what it asks of a query.

use static_gemm_core::Target;
use static_gemm_core::table::layout::{Conditions, Test};
use static_gemm_core::table::{Comparison, DataType, Fact, Quantity};

use super::fields::{Fields, list, unsupported};
use super::{Dialect, ProblemType, TensileSolution};
use crate::error::Fault;

const REMOVE: &str = "remove the solution and its rows, or leave the file out with a filter";

/// The quantity of each of Tensile's dimensions.
pub const SIZES: [Quantity; 4] = [Quantity::M, Quantity::N, Quantity::Batch, Quantity::K];

/// Each key that maps positions to values, how it compares, and the quantity at each position.
const MAPS: [(&str, Comparison, &[Quantity]); 8] = [
    ("AssertSizeEqual", Comparison::Equal, &SIZES),
    ("AssertSizeGreaterThan", Comparison::Above, &SIZES),
    ("AssertSizeLessThan", Comparison::Below, &SIZES),
    ("AssertSizeMultiple", Comparison::Multiple, &SIZES),
    ("AssertStrideAEqual", Comparison::Equal, &[Quantity::Step, Quantity::Lda, Quantity::StrideA]),
    ("AssertStrideBEqual", Comparison::Equal, &[Quantity::Step, Quantity::Ldb, Quantity::StrideB]),
    ("AssertStrideCEqual", Comparison::Equal, &[Quantity::Step, Quantity::Ldc, Quantity::StrideC]),
    ("AssertStrideDEqual", Comparison::Equal, &[Quantity::Step, Quantity::Ldd, Quantity::StrideD]),
];
const MULTIPLES: [&str; 3] =
    ["AssertFree0ElementMultiple", "AssertFree1ElementMultiple", "AssertSummationElementMultiple"];
const INTENSITIES: [&str; 2] = ["AssertAIGreaterThanEqual", "AssertAILessThanEqual"];
const OTHER_ASSERTS: [&str; 4] = ["AssertAlphaValue", "AssertBetaValue", "AssertCEqualsD", "AssertMinApproxSize"];

pub struct Context<'a> {
    pub dialect: Dialect,
    pub target: Option<Target>,
    pub problem_type: &'a ProblemType,
}

struct Lowering<'a> {
    fields: &'a Fields<'a>,
    context: &'a Context<'a>,
    tile: [u64; 3],
    split_k: u64,
    conditions: Conditions,
    tests: Vec<Test>,
}

pub fn test(quantity: Quantity, comparison: Comparison, value: u64) -> Test {
    Test { quantity: quantity as u8, comparison: comparison as u8, value }
}

pub fn solution(fields: &Fields, context: &Context, keep_parameters: bool) -> Result<TensileSolution, Fault> {
    refuse_unknown_rules(fields)?;
    let tile = [fields.count("MacroTile0", None)?, fields.count("MacroTile1", None)?, fields.count("DepthU", None)?];
    let split_k = fields.integer("GlobalSplitU", 0..=u16::MAX.into())?.map_or(1, |parts| parts.max(1) as u64);
    let [max_lda, max_ldb, max_ldc, max_ldd] = [u64::MAX; 4];
    let forbids = context.problem_type.forbids;
    let conditions =
        Conditions { forbids, max_lda, max_ldb, max_ldc, max_ldd, workspace_bits: 63, ..Default::default() };
    let mut lowering = Lowering { fields, context, tile, split_k, conditions, tests: Vec::new() };
    lowering.assertions()?;
    lowering.loads_and_stores()?;
    match context.dialect {
        Dialect::Classic => lowering.classic_split()?,
        Dialect::Lite => lowering.lite_split().and_then(|()| lowering.chiplets())?,
    }
    let kept = fields.starting("").take_while(|_| keep_parameters).filter(|(key, _)| *key != "ProblemType");
    Ok(TensileSolution {
        line: fields.node.line(),
        name: fields.text("SolutionNameMin")?.unwrap_or_default().to_owned(),
        tile: tile.map(|size| size as u16),
        split_k: split_k as u32,
        parameters: kept.filter_map(|(key, value)| Some((key.to_owned(), value.flat(4)?))).collect(),
        conditions: lowering.conditions,
        tests: lowering.tests,
    })
}

/// Each of these adds or changes conditions in Tensile.
fn refuse_unknown_rules(fields: &Fields) -> Result<(), Fault> {
    let refuse = |key: &str| Err(unsupported(fields.required(key)?, format!("`{key}` as it is set here"), REMOVE));
    for (key, value) in fields.starting("Assert") {
        if !(MAPS.iter().any(|map| map.0 == key)
            || [&MULTIPLES[..], &INTENSITIES, &OTHER_ASSERTS].iter().any(|keys| keys.contains(&key)))
        {
            return Err(unsupported(value, format!("the predicate `{}`", key.escape_debug()), REMOVE));
        }
    }
    for key in INTENSITIES {
        if fields.get(key).is_some() && fields.number(key)? > 0.0 {
            return refuse(key);
        }
    }
    if fields.flag("StreamK", false)? {
        return refuse("StreamK");
    }
    if fields.text("TileProcessingStrategy")?.is_some_and(|strategy| strategy != "None") {
        return refuse("TileProcessingStrategy");
    }
    if fields.get("BatchSizeEqual").is_some() {
        return refuse("BatchSizeEqual");
    }
    if fields.get("GlobalSplitU").is_some_and(|node| node.integer() == Some(-1)) {
        return refuse("GlobalSplitU");
    }
    if fields.get("PackedC0IndicesX").and_then(|node| node.items()).is_some_and(|indices| indices.len() > 1) {
        return refuse("PackedC0IndicesX");
    }
    Ok(())
}

/// The largest `ld` for which `(ld * columns + extra) * bytes` is below 2^32.
fn largest_ld(columns: u64, extra: u64, of: DataType) -> u64 {
    (u64::from(u32::MAX) / u64::from(of.bytes()) - extra).checked_div(columns).unwrap_or(u64::MAX)
}

impl Lowering<'_> {
    fn assertions(&mut self) -> Result<(), Fault> {
        let (fields, needs) = (self.fields, &mut self.conditions);
        let sizes =
            [(Quantity::M, &mut needs.m_zeros), (Quantity::N, &mut needs.n_zeros), (Quantity::K, &mut needs.k_zeros)];
        for (key, (quantity, zeros)) in MULTIPLES.into_iter().zip(sizes) {
            match fields.count(key, Some(1))? {
                multiple if multiple.is_power_of_two() => *zeros = multiple as u16 - 1,
                multiple => self.tests.push(test(quantity, Comparison::Multiple, multiple)),
            }
        }
        for (key, comparison, quantities) in MAPS {
            let Some(map) = fields.get(key) else { continue };
            for (position, value) in
                map.pairs().ok_or_else(|| map.expected(format!("a map such as `{{0: 1}}` for `{key}`")))?
            {
                let quantity = position.integer().and_then(|at| quantities.get(usize::try_from(at).ok()?));
                let wanted = || format!("a position from 0 to {} in `{key}`", quantities.len() - 1);
                match (*quantity.ok_or_else(|| position.expected(wanted()))?, value.integer()) {
                    (_, Some(-1)) | (Quantity::Step, Some(1)) => {}
                    (quantity, Some(value @ 0..)) => self.tests.push(test(quantity, comparison, value as u64)),
                    _ => return Err(value.expected(format!("a whole number from -1 up in `{key}`"))),
                }
            }
        }
        let factors = [
            ("AssertAlphaValue", Fact::AlphaNotOne, Fact::AlphaNotMinusOne),
            ("AssertBetaValue", Fact::BetaNotOne, Fact::BetaNotMinusOne),
        ];
        for (key, not_one, not_minus_one) in factors {
            let value = match fields.get(key).and_then(|node| node.boolean()) {
                Some(on) => on.into(),
                None => fields.integer(key, -1..=1)?.unwrap_or(0),
            };
            needs.forbids |= not_one.bit(value == 1) | not_minus_one.bit(value == -1);
        }
        needs.forbids |= Fact::CIsNotD.bit(fields.flag("AssertCEqualsD", false)?);
        if self.context.dialect == Dialect::Classic {
            needs.forbids |= Fact::NoAlt.bit(fields.flag("Fp16AltImpl", false)?);
            needs.forbids |= Fact::NoAltRound.bit(fields.flag("Fp16AltImplRound", false)?);
        }
        Ok(())
    }

    /// A wide load must fit the matrix, and a buffer instruction's offset must fit 32 bits.
    fn loads_and_stores(&mut self) -> Result<(), Fault> {
        let ProblemType { ops, options, .. } = *self.context.problem_type;
        let buffer_load = self.fields.flag("BufferLoad", true)?;
        let (mut least, mut largest) = ([0; 2], [u64::MAX; 2]);
        for (side, of) in [options.a, options.b].into_iter().enumerate() {
            let along_tile = ops[side].transposes() == (side == 1);
            let width = if along_tile { self.load_width(side)? } else { 1 };
            least[side] = if options.a == DataType::I8x4 { 0 } else { width as u16 };
            if buffer_load {
                let shift = if self.fields.count(MULTIPLES[side], Some(1))? < width { width } else { 0 };
                largest[side] = largest_ld(self.tile[if along_tile { 2 } else { side }], shift, of);
            }
        }
        let needs = &mut self.conditions;
        ([needs.min_m, needs.min_n], [needs.max_lda, needs.max_ldb]) = (least, largest);
        if buffer_load && self.context.dialect == Dialect::Lite {
            needs.max_ldc = largest_ld(self.tile[1], 0, options.output);
        }
        if self.fields.flag("BufferStore", true)? {
            let bounds = self.tests.iter().filter(|found| **found == test(Quantity::N, Comparison::Below, found.value));
            let columns = bounds.map(|bound| bound.value.saturating_sub(1)).fold(self.tile[1], u64::min);
            needs.max_ldd = largest_ld(columns, 0, options.output);
        }
        needs.safe_ld = needs.max_lda.min(needs.max_ldb).min(needs.max_ldc).min(needs.max_ldd);
        Ok(())
    }

    fn load_width(&self, side: usize) -> Result<u64, Fault> {
        let (fields, input) = (self.fields, self.context.problem_type.options.input);
        if self.context.dialect == Dialect::Lite {
            return fields.count(["GlobalReadVectorWidthA", "GlobalReadVectorWidthB"][side], None);
        }
        // Tensile works this out again on loading, and the stored result is sometimes out of date.
        let mut width = match fields.integer("GlobalReadVectorWidth", -1..=u16::MAX.into())? {
            Some(width @ 1..) => width as u64,
            _ => fields.count(["GlobalLoadVectorWidthA", "GlobalLoadVectorWidthB"][side], None)?,
        };
        let (threads, tile, depth) = (fields.count("NumThreads", None)?, self.tile[side], self.tile[2]);
        if !fields.flag("FractionalLoad", false)? {
            if fields.flag(["DirectToLdsA", "DirectToLdsB"][side], false)? && width * u64::from(input.bytes()) > 4 {
                width = u64::from(4 / input.bytes()).max(1);
            }
            return Ok((width / (threads * width / (tile * depth)).max(1)).max(1));
        }
        let packs_halves = matches!(self.context.target, Some(Target::Gfx(0x906 | 0x908 | 0x90a | 0x942)));
        let assembly = fields.text("KernelLanguage")? == Some("Assembly");
        let floor = if input == DataType::F16 && packs_halves && assembly { 2 } else { 1 };
        let row = |width: u64| tile.min(threads * width);
        let mut halvings =
            std::iter::successors(Some(width), |width| Some(width / 2)).take_while(|&width| width >= floor);
        let Some(mut width) = halvings.find(|&width| row(width) % width == 0) else { return Ok(width) };
        let cover = row(width) * depth.min(threads * width / row(width));
        while width / 2 >= floor && threads * (width / 2) >= cover {
            width /= 2;
        }
        Ok(width)
    }

    fn classic_split(&mut self) -> Result<(), Fault> {
        let (fields, parts, ProblemType { compute, options, .. }) =
            (self.fields, self.split_k, self.context.problem_type);
        let stored_bytes = fields.integer("_WorkspaceSizePerElemC", 0..=u32::MAX.into())?;
        let (accumulates, multiple, bytes) = match fields.raw("_GlobalAccumulation").zip(stored_bytes) {
            Some((kind, bytes)) => (!kind.is_null(), kind.text() == Some("MultipleBuffer"), bytes as u32),
            None if parts == 1 => (false, false, 0),
            None if fields.text("GlobalSplitUAlgorithm")? == Some("MultipleBuffer") => {
                (true, true, compute.bytes() * parts as u32)
            }
            None if *compute != options.output => (true, false, compute.bytes()),
            None => (false, false, 0),
        };
        self.conditions.forbids |= Fact::Deterministic.bit(parts > 1 && !multiple);
        self.conditions.workspace_per_element = bytes;
        if accumulates {
            let least = if parts == 1 { None } else { fields.integer("MinKForGSU", 0..=u16::MAX.into())? };
            self.conditions.min_k = least.unwrap_or(256) as u32 * parts as u32;
        }
        Ok(())
    }

    fn lite_split(&mut self) -> Result<(), Fault> {
        let (fields, parts) = (self.fields, self.split_k as u32);
        let single_kernel = match fields.text("GlobalSplitUAlgorithm")? {
            None | Some("MultipleBuffer") => false,
            Some("MultipleBufferSingleKernel") => true,
            Some(_) => {
                let node = fields.required("GlobalSplitUAlgorithm")?;
                return Err(unsupported(node, format!("the `GlobalSplitUAlgorithm` {node}"), REMOVE));
            }
        };
        if parts > 1 {
            let needs = &mut self.conditions;
            (needs.min_k, needs.workspace_bits) = (32 * parts, (128u32 << 20).ilog2() as u8);
            needs.workspace_per_element = self.context.problem_type.compute.bytes() * parts;
            needs.forbids |= Fact::Deterministic.bit(single_kernel);
        }
        if single_kernel {
            const SYNCHRONISERS: u64 = 40960;
            let node = fields.required("MIWaveTile")?;
            let wave_tile: Vec<_> =
                list(node, "a list")?.iter().map(|size| u16::try_from(size.integer()?).ok()).collect();
            let [Some(rows), Some(columns)] = wave_tile[..] else {
                return Err(node.expected("two sizes for `MIWaveTile`"));
            };
            let stores = match fields.integer("NumElementsPerBatchStore", 0..=u16::MAX.into())? {
                Some(batch @ 1..) => fields.count("NumElementsPerThread", None)? / batch as u64,
                _ => 1,
            };
            let per_tile = u64::from(rows) * u64::from(columns) * (fields.count("NumThreads", None)? / 64) * stores;
            self.tests.extend(
                SYNCHRONISERS.checked_div(per_tile).map(|most| test(Quantity::Tiles, Comparison::Below, most + 1)),
            );
        }
        Ok(())
    }

    /// The workgroups must divide evenly among a power of two of chiplets.
    fn chiplets(&mut self) -> Result<(), Fault> {
        let chiplets = self.fields.integer("WorkGroupMappingXCC", -65535..=65535)?.map_or(1, i64::unsigned_abs);
        let group = self.fields.integer("WorkGroupMappingXCCGroup", -1..=u32::MAX.into())?.unwrap_or(-1);
        if !chiplets.is_power_of_two() || group >= 0 && !(group as u64).is_multiple_of(chiplets) {
            self.tests.push(test(Quantity::Mapping, Comparison::Above, 0));
        } else if group == -1 && chiplets > 1 {
            self.tests.push(test(Quantity::ComputeUnits, Comparison::Multiple, chiplets));
        }
        Ok(())
    }
}
