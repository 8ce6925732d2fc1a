//! Splits a line of disassembly into mnemonic, operands and modifiers.

use crate::alu::{Extend, Field, Place, Source};
use crate::float::to_f16;
use crate::ops::Kind;
use crate::registers::{AGPR, DISCARD, EXEC, FLAT_SCRATCH, M0, Register, SCC, TTMP, VCC, VGPR};

/// An instruction's text. Decoding takes from it what it understands, and anything left over is unknown.
pub struct Syntax<'a> {
    pub mnemonic: &'a str,
    operands: std::vec::IntoIter<&'a str>,
    modifiers: Vec<&'a str>,
}

impl<'a> Syntax<'a> {
    pub fn new(text: &'a str) -> Self {
        let (mnemonic, rest) = text.split_once(' ').unwrap_or((text, ""));
        let mut operands: Vec<&str> = rest.split_terminator(", ").collect();
        let mut words = operands.pop().into_iter().flat_map(|last| last.split(' '));
        operands.extend(words.next());
        Self { mnemonic, operands: operands.into_iter(), modifiers: words.collect() }
    }

    pub fn is_used_up(&self) -> bool {
        self.operands.len() == 0 && self.modifiers.is_empty()
    }

    pub fn operands_left(&self) -> usize {
        self.operands.len()
    }

    pub fn operand(&mut self) -> Option<Operand<'a>> {
        Operand::parse(self.operands.next()?)
    }

    pub fn register(&mut self) -> Option<Register> {
        self.operand()?.register()
    }

    /// Takes the modifier `name` or `name:value`, and gives the value.
    pub fn take(&mut self, name: &str) -> Option<&'a str> {
        let at = self.modifiers.iter().position(|modifier| modifier.split(':').next() == Some(name))?;
        Some(self.modifiers.swap_remove(at)[name.len()..].trim_start_matches(':'))
    }

    /// Takes a modifier whose value is a number. An absent one is 0.
    pub fn number(&mut self, name: &str) -> Option<i64> {
        self.take(name).map_or(Some(0), integer)
    }

    /// Takes a modifier such as `op_sel:[0,1,0]`.
    pub fn bits(&mut self, name: &str, default: bool) -> [bool; 4] {
        let Some(list) = self.take(name) else { return [default; 4] };
        std::array::from_fn(|at| list.as_bytes().get(1 + 2 * at) == Some(&b'1'))
    }
}

fn integer(text: &str) -> Option<i64> {
    if let Some(magnitude) = text.strip_prefix('-') {
        return integer(magnitude).map(i64::wrapping_neg);
    }
    text.strip_prefix("0x")
        .map_or_else(|| text.parse().ok(), |hex| u64::from_str_radix(hex, 16).ok().map(u64::cast_signed))
}

#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    /// The text inside the modifiers.
    core: &'a str,
    /// Its first register, and how many.
    pub span: Option<(Register, usize)>,
    /// Whether it names the high half of a register.
    pub high: bool,
    sign_extends: bool,
    abs: bool,
    neg: bool,
}

impl<'a> Operand<'a> {
    pub const fn of(register: Register) -> Self {
        Self { core: "", span: Some((register, 1)), high: false, sign_extends: false, abs: false, neg: false }
    }

    fn parse(mut core: &'a str) -> Option<Self> {
        let negative_number = core.starts_with('-') && core.as_bytes().get(1)?.is_ascii_digit();
        let mut peel = |before: &str, after: &str| {
            let inside = core.strip_prefix(before).and_then(|rest| rest.strip_suffix(after));
            core = inside.unwrap_or(core);
            inside.is_some()
        };
        let neg = !negative_number && peel("-", "") || peel("neg(", ")");
        let (abs, sign_extends) = (peel("|", "|"), peel("sext(", ")"));
        let high = !peel("", ".l") && peel("", ".h");
        Some(Self { core, span: span(core), high, sign_extends, abs, neg })
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.core, "null" | "off")
    }

    /// Its first register, if it has no modifier. `null` is one that nothing reads.
    pub fn register(&self) -> Option<Register> {
        let plain = !(self.abs || self.neg || self.sign_extends);
        if self.is_absent() { Some(DISCARD) } else { self.span.filter(|_| plain).map(|span| span.0) }
    }

    /// Its first register, or the bits that it stands for in this format.
    pub fn place(&self, kind: Kind) -> Option<Place> {
        if let Some((register, _)) = self.span {
            return Some(Place::Register(register));
        }
        Some(Place::Constant(if self.is_absent() {
            0
        } else if self.core.contains('.') {
            let value: f64 = self.core.parse().ok()?;
            match kind.bits() {
                64 => value.to_bits(),
                _ if kind == Kind::F16 => to_f16(value as f32).into(),
                _ => (value as f32).to_bits().into(),
            }
        } else {
            // A literal has 32 bits, which are the high ones of an f64.
            let value = integer(self.core)? as u64;
            match (kind, self.core.starts_with("0x") && value >> 32 == 0) {
                (Kind::F64, true) => value << 32,
                (Kind::I64, true) => value as i32 as u64,
                _ => value,
            }
        }))
    }

    pub fn source(&self, kind: Kind) -> Option<Source> {
        let field = if self.high { Field::half(true) } else { Field::WHOLE };
        let extend = if self.sign_extends { Extend::Sign } else { Extend::Zero };
        Some(Source { place: self.place(kind)?, kind, field, extend, abs: self.abs, neg: self.neg })
    }
}

fn span(name: &str) -> Option<(Register, usize)> {
    let pairs = [("vcc", VCC), ("exec", EXEC), ("flat_scratch", FLAT_SCRATCH)];
    if let Some((rest, first)) = pairs.iter().find_map(|(pair, first)| Some((name.strip_prefix(pair)?, *first))) {
        return [("", (first, 2)), ("_lo", (first, 1)), ("_hi", (first + 1, 1))]
            .iter()
            .find(|part| part.0 == rest)
            .map(|part| part.1);
    }
    let (file, numbers) = match name {
        "m0" => return Some((M0, 1)),
        "src_scc" => return Some((SCC, 1)),
        _ => name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?),
    };
    let base = [("s", 0), ("v", VGPR), ("a", AGPR), ("ttmp", TTMP)].iter().find(|known| known.0 == file)?.1;
    let numbers = numbers.trim_matches(['[', ']']);
    let (first, last) = numbers.split_once(':').unwrap_or((numbers, numbers));
    let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
    Some((base + first, last + 1 - first))
}
