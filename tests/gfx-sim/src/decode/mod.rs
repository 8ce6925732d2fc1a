//! Turns LLVM's disassembly into a program.

mod alu;
mod memory;
mod syntax;

use std::collections::BTreeMap;

use self::alu::AluDecoder;
use self::syntax::Syntax;
use crate::Isa;
use crate::alu::{Part, Place};
use crate::matrix::{Multiply, Shape};
use crate::ops::Kind;
use crate::registers::{EXEC, Register, SCC, VCC, VGPR};
use crate::transfer::{ScalarLoad, Transfer};
use crate::wave::Lanes;

/// The beginnings of the instructions that only wait, hint, steer caches or set how denormals are treated.
const WITHOUT_EFFECT: &[&str] = &[
    "s_nop",
    "v_nop",
    "s_wait",
    "s_delay_alu",
    "s_clause",
    "s_setprio",
    "s_sleep",
    "s_barrier_signal -1",
    "s_inst_prefetch",
    "s_set_inst_prefetch_distance",
    "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)",
    "s_denorm_mode",
    "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2)",
    "buffer_gl0_inv",
    "buffer_gl1_inv",
    "buffer_inv",
    "buffer_wbinvl1",
    "global_inv",
    "global_wb",
];

/// What a branch tests, and whether it wants that to be other than zero.
#[derive(Clone, Copy)]
pub enum Condition {
    Always,
    Scc(bool),
    Vcc(bool),
    Exec(bool),
}

pub enum Action {
    Nothing,
    Barrier,
    End,
    Trap,
    Alu(Vec<Part>),
    Multiply(Box<Multiply>),
    Transfer(Box<Transfer>),
    ScalarLoad(Box<ScalarLoad>),
    Lanes(Box<Lanes>),
    Branch(Condition, u64),
    /// To the address in a pair of registers.
    Jump(Register),
}

pub struct Instruction {
    pub action: Action,
    /// Every register that it reads or writes, but for the addresses of loads and stores.
    pub touched: Vec<Register>,
    address: u64,
}

pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The number after the last register that it uses.
    pub registers: Register,
    listing: String,
}

/// The text, address and first word of each instruction in a listing.
fn lines(listing: &str) -> impl Iterator<Item = (&str, u64, u32)> {
    listing.lines().filter_map(|line| {
        let (text, comment) = line.strip_prefix('\t')?.split_once("// ")?;
        let (address, words) = comment.split_once(": ")?;
        Some((text.trim_end(), u64::from_str_radix(address, 16).ok()?, u32::from_str_radix(words.get(..8)?, 16).ok()?))
    })
}

impl Program {
    /// Decodes a listing, or gives one line for each mnemonic that it could not.
    pub fn decode(listing: String, isa: Isa) -> Result<Self, String> {
        let mut decoder = Decoder { isa, alu: AluDecoder::new(isa) };
        let (mut instructions, mut unknown) = (Vec::new(), BTreeMap::new());
        for (text, address, word) in lines(&listing) {
            match decoder.action(text, address, word) {
                Some(action) => instructions.push(Instruction { touched: touched(&action, isa), action, address }),
                None => drop(unknown.entry(text.split(' ').next()).or_insert(text)),
            }
        }
        if !unknown.is_empty() || instructions.is_empty() {
            return Err(unknown.into_values().collect::<Vec<_>>().join("\n"));
        }
        let used = instructions.iter().flat_map(|instruction| {
            let addressing =
                if let Action::Transfer(transfer) = &instruction.action { &transfer.addressing[..] } else { &[] };
            instruction.touched.iter().chain(addressing)
        });
        // The dispatcher may fill the first three vector registers.
        let registers = used.fold(VGPR + 3, |end, &register| end.max(register + 1));
        Ok(Self { instructions, registers, listing })
    }

    pub fn index_of(&self, address: u64) -> Option<usize> {
        self.instructions.binary_search_by_key(&address, |instruction| instruction.address).ok()
    }

    pub fn describe(&self, index: usize) -> String {
        lines(&self.listing).nth(index).map_or_else(String::new, |(text, address, _)| format!("{address:#x} `{text}`"))
    }
}

struct Decoder {
    isa: Isa,
    alu: AluDecoder,
}

impl Decoder {
    fn action(&mut self, text: &str, address: u64, word: u32) -> Option<Action> {
        if WITHOUT_EFFECT.iter().any(|start| text.starts_with(start)) {
            return Some(Action::Nothing);
        }
        if let Some((first, second)) = text.split_once(" :: ") {
            let [Action::Alu(first), Action::Alu(second)] =
                [self.action(first, address, word)?, self.action(second, address, word)?]
            else {
                return None;
            };
            return Some(Action::Alu([first, second].concat()));
        }
        let mut syntax = Syntax::new(text);
        // A branch may be printed with a label, so its distance is read from its encoding.
        let branch =
            |condition| Some(Action::Branch(condition, address.wrapping_add_signed(4 + 4 * i64::from(word as i16))));
        let action = match syntax.mnemonic {
            "s_barrier" | "s_barrier_wait" => return Some(Action::Barrier),
            "s_trap" | "s_code_end" | "v_illegal" => return Some(Action::Trap),
            "s_branch" => return branch(Condition::Always),
            "s_cbranch_scc0" | "s_cbranch_scc1" => return branch(Condition::Scc(syntax.mnemonic.ends_with('1'))),
            "s_cbranch_vccz" | "s_cbranch_vccnz" => return branch(Condition::Vcc(syntax.mnemonic.ends_with("nz"))),
            "s_cbranch_execz" | "s_cbranch_execnz" => return branch(Condition::Exec(syntax.mnemonic.ends_with("nz"))),
            "s_endpgm" => Action::End,
            "s_setpc_b64" => Action::Jump(syntax.register()?),
            "s_getpc_b64" => Action::Alu(vec![self.alu.constant(syntax.register()?, address + 4)?]),
            "v_readfirstlane_b32" | "v_readlane_b32" | "v_writelane_b32" | "ds_bpermute_b32" => {
                Action::Lanes(lanes(&mut syntax)?.into())
            }
            mnemonic => match mnemonic.split('_').take(2).collect::<Vec<_>>()[..] {
                ["s", "load"] => Action::ScalarLoad(memory::scalar_load(&mut syntax)?.into()),
                ["ds" | "flat" | "global" | "buffer", _] => Action::Transfer(memory::transfer(&mut syntax)?.into()),
                ["v", "mfma" | "wmma"] => Action::Multiply(multiply(&mut syntax, self.isa)?.into()),
                _ => Action::Alu(self.alu.decode(&mut syntax)?),
            },
        };
        syntax.is_used_up().then_some(action)
    }
}

fn lanes(syntax: &mut Syntax<'_>) -> Option<Lanes> {
    let to = syntax.register()?;
    Some(match syntax.mnemonic {
        "v_readfirstlane_b32" => Lanes::Read { to, from: syntax.register()?, lane: None },
        "v_readlane_b32" => {
            Lanes::Read { to, from: syntax.register()?, lane: Some(syntax.operand()?.place(Kind::B32)?) }
        }
        "v_writelane_b32" => {
            Lanes::Write { to, value: syntax.operand()?.place(Kind::B32)?, lane: syntax.operand()?.place(Kind::B32)? }
        }
        _ => Lanes::Gather {
            to,
            index: syntax.register()?,
            from: syntax.register()?,
            offset: syntax.number("offset")? as u32,
        },
    })
}

fn multiply(syntax: &mut Syntax<'_>, isa: Isa) -> Option<Multiply> {
    let shape = Shape::parse(syntax.mnemonic, isa)?;
    let [inputs, outputs] = shape.registers();
    let mut sized =
        |count| syntax.operand().filter(|operand| operand.span.is_some_and(|span| span.1 == count))?.register();
    let (d, a, b) = (sized(outputs)?, sized(inputs)?, sized(inputs)?);
    let c = syntax.operand()?;
    let c = if c.place(Kind::B32)? == Place::Constant(0) { None } else { Some(c.register()?) };
    // These bits make WMMA's bytes signed.
    if syntax.mnemonic.ends_with("iu8") && syntax.take("neg_lo")? != "[1,1,0]" {
        return None;
    }
    Some(Multiply { shape, a, b, c, d })
}

fn touched(action: &Action, isa: Isa) -> Vec<Register> {
    let mask = isa.lanes / 32;
    let mut spans: Vec<(Place, usize)> = Vec::new();
    let mut add = |register: Register, count: usize| spans.push((Place::Register(register), count));
    match action {
        Action::Alu(parts) => {
            for part in parts {
                let flag = if part.scalar { 1 } else { mask };
                let words = |kind: Kind| if kind == Kind::Flag { flag } else { kind.bits().div_ceil(32) as usize };
                spans.extend(part.sources.iter().map(|source| (source.place, words(source.kind))));
                spans.extend(part.destination.map(|to| (Place::Register(to.register), 1 + usize::from(to.wide))));
                spans.extend(
                    part.flags.iter().chain((!part.scalar).then_some(&EXEC)).map(|&to| (Place::Register(to), flag)),
                );
            }
        }
        Action::Multiply(multiply) => {
            let [inputs, outputs] = multiply.shape.registers();
            [multiply.a, multiply.b].into_iter().for_each(|first| add(first, inputs));
            multiply.c.into_iter().chain([multiply.d]).for_each(|first| add(first, outputs));
        }
        Action::Transfer(transfer) => transfer.pieces.iter().for_each(|piece| add(piece.0, transfer.bytes.div_ceil(4))),
        Action::Lanes(lanes) => {
            add(EXEC, mask);
            let register = Place::Register;
            let places = match **lanes {
                Lanes::Read { to, from, lane } => [register(to), register(from), lane.unwrap_or(register(to))],
                Lanes::Write { to, value, lane } => [register(to), value, lane],
                Lanes::Gather { to, index, from, .. } => [to, index, from].map(register),
            };
            spans.extend(places.map(|place| (place, 1)));
        }
        Action::Branch(Condition::Scc(_), _) => add(SCC, 1),
        Action::Branch(Condition::Vcc(_), _) => add(VCC, mask),
        Action::Branch(Condition::Exec(_), _) => add(EXEC, mask),
        Action::Jump(pair) => add(*pair, 2),
        Action::Branch(Condition::Always, _)
        | Action::ScalarLoad(_)
        | Action::Nothing
        | Action::Barrier
        | Action::End
        | Action::Trap => {}
    }
    let registers = spans
        .into_iter()
        .flat_map(|(place, count)| place.register().into_iter().flat_map(move |first| first..first + count));
    let mut registers: Vec<_> = registers.collect();
    registers.sort_unstable();
    registers.dedup();
    registers
}
