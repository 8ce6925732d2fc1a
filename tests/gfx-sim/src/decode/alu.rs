//! Decodes arithmetic instructions into operations with their operands.

use std::collections::HashMap;
use std::sync::Arc;

use super::syntax::{Operand, Syntax};
use crate::Isa;
use crate::alu::{Destination, Extend, Field, Part, Place};
use crate::ops::{self, Kind, Op};
use crate::registers::{EXEC, Register, SCC, VCC};

/// The ways in which generations and encodings spell one operation, each with the spelling that `ops` uses.
const SPELLINGS: &[(&str, &str)] = &[
    ("_e32", ""),
    ("_e64", ""),
    ("_sdwa", ""),
    ("v_dual_", "v_"),
    ("_nc_", "_"),
    ("_num_", "_"),
    ("_not1_", "n2_"),
    ("s_add_co_ci_", "s_addc_"),
    ("s_sub_co_ci_", "s_subb_"),
    ("s_add_co_", "s_add_"),
    ("s_addk_co_", "s_addk_"),
    ("s_sub_co_", "s_sub_"),
    ("v_add_co_ci_", "v_addc_co_"),
    ("v_sub_co_ci_", "v_subb_co_"),
    ("v_subrev_co_ci_", "v_subbrev_co_"),
    ("v_mad_co_", "v_mad_"),
];

/// The operations whose destination is also their last source.
const ACCUMULATING: &[&str] =
    &["fmac", "mac", "dot2c", "dot4c", "dot2acc", "addk", "mulk", "cmov", "bitset0", "bitset1"];

pub struct AluDecoder {
    isa: Isa,
    names: HashMap<String, Arc<str>>,
    ops: HashMap<String, Arc<Op>>,
}

impl AluDecoder {
    pub fn new(isa: Isa) -> Self {
        Self { isa, names: HashMap::new(), ops: HashMap::new() }
    }

    pub fn decode(&mut self, syntax: &mut Syntax<'_>) -> Option<Vec<Part>> {
        let name = self.canonical(syntax.mnemonic);
        if let Some((logic, width)) = name.split_once("_saveexec") {
            let (saved, mask) = (syntax.operand()?, syntax.operand()?);
            let exec = Operand::of(EXEC);
            return Some(vec![
                self.fixed(&format!("s_mov{width}"), saved, &[exec])?,
                self.fixed(&format!("{logic}{width}"), exec, &[mask, exec])?,
            ]);
        }
        if let Some(width) = name.strip_prefix("v_swap") {
            let (a, b, name) = (syntax.operand()?, syntax.operand()?, format!("v_mov{width}"));
            return Some(vec![self.fixed(&name, a, &[b])?, self.fixed(&name, b, &[a])?]);
        }
        if let Some(rest) = name.strip_prefix("v_pk_") {
            return self.packed(&format!("v_{rest}"), syntax);
        }
        let mut part = if let Some(rest) = name.strip_prefix("v_cmpx_") {
            self.masking_compare(&format!("v_cmp_{rest}"), syntax)?
        } else if let Some(rest) = name.strip_prefix("s_cmpk_") {
            let mut part = self.plain(&format!("s_cmp_{rest}"), syntax)?;
            part.sources[1].field = Field::half(false);
            part.sources[1].extend = if rest.ends_with("i32") { Extend::Sign } else { Extend::Zero };
            part
        } else if &*name == "v_dot4_i32_iu8" {
            (syntax.take("neg_lo")? == "[1,1,0]").then(|| self.plain("v_dot4_i32_i8", syntax))??
        } else if name.starts_with("v_bitop3_") {
            let op = ops::truth_table(syntax.number("bitop3")? as u8, name.ends_with("16"));
            self.with_operands(Arc::new(op), &name, syntax)?
        } else if syntax.take("clamp").is_some() {
            self.plain(&format!("{name} clamp"), syntax)?
        } else {
            self.plain(&name, syntax)?
        };
        if name.contains("_mix") {
            mixed(&mut part, &name, syntax)?;
        } else if syntax.mnemonic.ends_with("_sdwa") {
            sub_dword(&mut part, syntax)?;
        } else if name.starts_with("v_cvt_f32_") && name.ends_with('8') {
            part.sources[0].field = Field { shift: 8 * syntax.number("byte_sel")? as u32, bits: 8 };
        } else {
            halves(&mut part, syntax)?;
        }
        Some(vec![part])
    }

    /// `s_mov_b64` of a constant.
    pub fn constant(&mut self, register: Register, value: u64) -> Option<Part> {
        let mut part = self.fixed("s_mov_b64", Operand::of(register), &[Operand::of(register)])?;
        part.sources[0].place = Place::Constant(value);
        Some(part)
    }

    fn canonical(&mut self, mnemonic: &str) -> Arc<str> {
        if let Some(name) = self.names.get(mnemonic) {
            return name.clone();
        }
        let mut name = SPELLINGS.iter().fold(mnemonic.to_owned(), |name, (from, to)| name.replace(from, to));
        // gfx8 has only the additions that give a carry, and does not say so in their names.
        let adds = ["add", "addc", "sub", "subb", "subrev", "subbrev"].map(|stem| format!("v_{stem}_u32"));
        if self.isa.major() == 8 && adds.contains(&name) {
            name = name.replace("_u32", "_co_u32");
        }
        self.names.entry(mnemonic.into()).or_insert(name.into()).clone()
    }

    fn op(&mut self, name: &str) -> Option<Arc<Op>> {
        if let Some(op) = self.ops.get(name) {
            return Some(op.clone());
        }
        let op = match name.split_once('_')? {
            ("s", rest) => ops::scalar(rest, self.isa),
            ("v", rest) => ops::vector(rest, self.isa),
            _ => None,
        };
        Some(self.ops.entry(name.into()).or_insert(Arc::new(op?)).clone())
    }

    fn plain(&mut self, name: &str, syntax: &mut Syntax<'_>) -> Option<Part> {
        let op = self.op(name)?;
        self.with_operands(op, name, syntax)
    }

    /// Reads the destination, a vector instruction's mask, then the sources.
    fn with_operands(&self, op: Arc<Op>, name: &str, syntax: &mut Syntax<'_>) -> Option<Part> {
        let destination = if op.result.is_some() { Some(syntax.operand()?) } else { None };
        let mask = if op.flag && name.starts_with('v') { Some(syntax.register()?) } else { None };
        let mut sources: Vec<_> = (0..syntax.operands_left()).map(|_| syntax.operand()).collect::<Option<_>>()?;
        if ACCUMULATING.contains(&name.split('_').nth(1)?) {
            sources.push(destination?);
        }
        self.part(op, name, destination, mask, &sources)
    }

    fn fixed(&mut self, name: &str, destination: Operand<'_>, sources: &[Operand<'_>]) -> Option<Part> {
        let op = self.op(name)?;
        self.part(op, name, Some(destination), None, sources)
    }

    fn part(
        &self,
        op: Arc<Op>,
        name: &str,
        destination: Option<Operand<'_>>,
        mask: Option<Register>,
        sources: &[Operand<'_>],
    ) -> Option<Part> {
        // `v_s_rcp_f32` and its kin take and give scalars.
        let scalar = name.starts_with("s_") || name.starts_with("v_s_");
        let unnamed_flag = op.sources.len() == sources.len() + 1 && op.sources.last() == Some(&Kind::Flag);
        let unnamed_flag = unnamed_flag.then_some(Operand::of(if scalar { SCC } else { VCC }));
        if sources.len() + usize::from(unnamed_flag.is_some()) != op.sources.len() {
            return None;
        }
        let sources = sources.iter().chain(&unnamed_flag).zip(&op.sources).map(|(operand, &kind)| operand.source(kind));
        let destination = match destination.zip(op.result) {
            Some((operand, kind)) => Some(Destination {
                register: operand.register()?,
                wide: kind.bits() == 64,
                field: if kind.bits() == 16 { Field::half(operand.high) } else { Field::WHOLE },
                keeps_rest: self.keeps_other_half(name, &op),
            }),
            None => None,
        };
        let flags = if scalar && op.flag { vec![SCC] } else { mask.into_iter().collect() };
        Some(Part { scalar, sources: sources.collect::<Option<_>>()?, destination, flags, op })
    }

    /// Whether a 16-bit result leaves the rest of its register alone. gfx9 does so only in its newer instructions.
    fn keeps_other_half(&self, name: &str, op: &Op) -> bool {
        match self.isa.major() {
            8 => false,
            9 => op.sources.len() == 3 && !name.contains("legacy") || matches!(name, "v_add_i16" | "v_sub_i16"),
            _ => true,
        }
    }

    /// `v_cmpx` writes EXEC and, before gfx10, a named mask too.
    fn masking_compare(&mut self, name: &str, syntax: &mut Syntax<'_>) -> Option<Part> {
        let named = if self.isa.major() < 0x10 { Some(syntax.register()?) } else { None };
        let (op, sources) = (self.op(name)?, [syntax.operand()?, syntax.operand()?]);
        let mut part = self.part(op, name, None, named, &sources)?;
        part.flags.push(EXEC);
        Some(part)
    }

    /// A packed instruction is its plain namesake twice, each time on halves that the modifiers choose.
    fn packed(&mut self, name: &str, syntax: &mut Syntax<'_>) -> Option<Vec<Part>> {
        let choices = [syntax.bits("op_sel", false), syntax.bits("op_sel_hi", true)];
        let negations = [syntax.bits("neg_lo", false), syntax.bits("neg_hi", false)];
        let mut parts = if name == "v_mov_b32" {
            let (pair, sources) = (syntax.operand()?, [syntax.operand()?, syntax.operand()?]);
            vec![self.fixed(name, pair, &sources[..1])?, self.fixed(name, pair, &sources[1..])?]
        } else {
            vec![self.plain(name, syntax)?; 2]
        };
        for (side, part) in parts.iter_mut().enumerate() {
            let (destination, narrow) = (part.destination.as_mut()?, name.ends_with("16"));
            if narrow {
                (destination.field, destination.keeps_rest) = (Field::half(side == 1), true);
            } else {
                destination.register += side;
            }
            for (at, source) in part.sources.iter_mut().enumerate() {
                let high = if name == "v_mov_b32" { choices[0][side] } else { choices[side][at] };
                source.neg = negations[side][at];
                match &mut source.place {
                    _ if narrow => source.field = Field::half(high),
                    Place::Register(register) => *register += usize::from(high),
                    Place::Constant(value) => *value >>= 32 * u32::from(high),
                }
            }
        }
        Some(parts)
    }
}

/// `v_fma_mix`: `op_sel_hi` says which sources are f16, and `op_sel` in which half.
fn mixed(part: &mut Part, name: &str, syntax: &mut Syntax<'_>) -> Option<()> {
    let (high, narrow) = (syntax.bits("op_sel", false), syntax.bits("op_sel_hi", false));
    for (at, source) in part.sources.iter_mut().enumerate().filter(|(at, _)| narrow[*at]) {
        // An inline constant has its value in whichever format is asked for.
        if matches!(source.place, Place::Register(_)) {
            (source.field, source.extend) = (Field::half(high[at]), Extend::Float);
        }
    }
    if name.contains("mixhi") {
        part.destination.as_mut()?.field = Field::half(true);
    }
    Some(())
}

/// SDWA: any byte or half of each operand.
fn sub_dword(part: &mut Part, syntax: &mut Syntax<'_>) -> Option<()> {
    let field = |name: &str| match name.split_once('_') {
        Some(("BYTE", at)) => Some(Field { shift: 8 * at.parse::<u32>().ok()?, bits: 8 }),
        Some(("WORD", at)) => Some(Field::half(at == "1")),
        _ => (name == "DWORD").then_some(Field::WHOLE),
    };
    for (source, name) in part.sources.iter_mut().zip(["src0_sel", "src1_sel"]) {
        source.field = syntax.take(name).map_or(Some(Field::WHOLE), field)?;
    }
    if let Some(destination) = &mut part.destination {
        destination.field = syntax.take("dst_sel").map_or(Some(Field::WHOLE), field)?;
        destination.keeps_rest = match syntax.take("dst_unused") {
            Some("UNUSED_PRESERVE") => true,
            Some("UNUSED_PAD") | None => false,
            Some(_) => return None,
        };
    }
    Some(())
}

/// `op_sel` picks the high half of each 16-bit source, and then of the destination.
fn halves(part: &mut Part, syntax: &mut Syntax<'_>) -> Option<()> {
    let high = syntax.bits("op_sel", false);
    let values = part.sources.iter().filter(|source| source.kind != Kind::Flag).count();
    for (source, _) in part.sources[..values].iter_mut().zip(high).filter(|(_, high)| *high) {
        source.field = (source.kind.bits() == 16).then_some(Field::half(true))?;
    }
    if high[values..].contains(&true) {
        let destination = part.destination.as_mut().filter(|destination| destination.field.bits == 16)?;
        (destination.field, destination.keeps_rest) = (Field::half(true), true);
    }
    Some(())
}
