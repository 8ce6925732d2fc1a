//! Decodes loads and stores.

use super::syntax::Syntax;
use crate::alu::Field;
use crate::ops::Kind;
use crate::registers::Register;
use crate::transfer::{ScalarLoad, Space, Transfer};

/// Modifiers that only steer the caches.
const CACHE_HINTS: &[&str] = &["glc", "slc", "dlc", "sc0", "sc1", "nt", "th", "scope"];

/// The bytes that a word of a mnemonic stands for, and whether they are signed.
fn size(word: &str) -> Option<(usize, bool)> {
    Some(match word {
        "byte" | "ubyte" => (1, false),
        "sbyte" => (1, true),
        "short" | "ushort" => (2, false),
        "sshort" => (2, true),
        "dword" => (4, false),
        _ => match word.strip_prefix("dwordx") {
            Some(words) => (4 * words.parse::<usize>().ok()?, false),
            None => (word.strip_prefix(['b', 'u', 'i'])?.parse::<usize>().ok()? / 8, word.starts_with('i')),
        },
    })
}

fn registers(first: Register, count: usize) -> impl Iterator<Item = Register> {
    first..first + count
}

fn drop_cache_hints(syntax: &mut Syntax<'_>) {
    for hint in CACHE_HINTS {
        syntax.take(hint);
    }
}

pub fn scalar_load(syntax: &mut Syntax<'_>) -> Option<ScalarLoad> {
    let (bytes, false) = size(syntax.mnemonic.strip_prefix("s_load_")?)? else { return None };
    let (data, base, offset) = (syntax.register()?, syntax.register()?, syntax.operand()?.place(Kind::B32)?);
    drop_cache_hints(syntax);
    let addressing = registers(base, 2).chain(offset.register()).collect();
    Some(ScalarLoad { data, bytes, base, offset, immediate: syntax.number("offset")?, addressing })
}

pub fn transfer(syntax: &mut Syntax<'_>) -> Option<Transfer> {
    let mut words = syntax.mnemonic.split('_');
    let (unit, verb) = (words.next()?, words.next()?);
    let (verb, mut far) = verb.strip_suffix("st64").map_or((verb, false), |verb| (verb, true));
    let (verb, mut two) = verb.strip_suffix('2').map_or((verb, false), |verb| (verb, true));
    let store = ["load", "read", "store", "write"].iter().position(|&known| known == verb)? >= 2;
    let (mut width, mut field) = (None, Field::WHOLE);
    for word in words {
        match word {
            "2addr" => two = true,
            "stride64" => far = true,
            "d16" | "hi" => field = Field::half(word == "hi"),
            _ => width = Some(size(word)?),
        }
    }
    let (bytes, signed) = width?;

    let (first, second) = (syntax.operand()?, syntax.operand()?);
    let (data, address) = if store && unit != "buffer" { (second, first) } else { (first, second) };
    let (data, address) = (data.register()?, address.span.map(|span| span.0));
    let space = match unit {
        "ds" => Space::Lds,
        "flat" => Space::Flat,
        "global" => syntax.operand()?.span.map_or(Space::Flat, |(base, _)| Space::Based(base)),
        _ if syntax.take("offen").is_some() != address.is_some() => return None,
        _ => Space::Buffer(syntax.register()?, syntax.operand()?.place(Kind::B32)?),
    };
    let pieces = if two {
        let (next, stride) =
            (if store { syntax.register()? } else { data + bytes / 4 }, bytes as i64 * if far { 64 } else { 1 });
        vec![(data, syntax.number("offset0")? * stride), (next, syntax.number("offset1")? * stride)]
    } else {
        vec![(data, syntax.number("offset")?)]
    };
    drop_cache_hints(syntax);

    let mut addressing: Vec<_> =
        registers(address.unwrap_or(0), address.map_or(0, |_| 1 + usize::from(space == Space::Flat))).collect();
    match space {
        Space::Based(base) => addressing.extend(registers(base, 2)),
        Space::Buffer(descriptor, offset) => addressing.extend(registers(descriptor, 4).chain(offset.register())),
        Space::Flat | Space::Lds => {}
    }
    Some(Transfer { space, store, address, addressing, pieces, bytes, signed, field })
}
