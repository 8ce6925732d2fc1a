//! Command lines of `rocblas-bench` and `hipblaslt-bench`, as those libraries log them.

use anyhow::{Result, anyhow, bail};

use super::Shape;
use super::fields::{Fields, Refusal, known_name};

/// Each program, with its default function and type.
const PROGRAMS: [[&str; 3]; 2] = [["rocblas-bench", "gemm", "f32_r"], ["hipblaslt-bench", "matmul", "f16_r"]];

pub fn read(line: &str) -> Option<Result<Fields, Refusal>> {
    let (program, flags) = PROGRAMS.iter().find_map(|program| Some((program, line.split_once(program[0])?.1)))?;
    let words: Vec<_> = flags.split_whitespace().collect();
    let flags = pairs(&words);
    // A program's own output may mention these names too.
    flags.iter().any(|(name, _)| matches!(known_name(name), Some("function" | "m"))).then(|| fields(program, &flags))
}

/// The GEMM of a command line, with or without the program's name. Flags that do not describe it are reported.
pub fn from_flags(words: &[String]) -> Result<Shape> {
    let words: Vec<_> = words.iter().flat_map(|word| word.split_whitespace()).collect();
    let named = PROGRAMS.iter().find(|program| words.first().is_some_and(|first| first.contains(program[0])));
    let flags = pairs(&words);
    let ignored: Vec<_> = flags.iter().map(|&(name, _)| name).filter(|name| known_name(name).is_none()).collect();
    if let Some(own) =
        ignored.iter().find(|name| ["--peer", "--csv", "--chart", "--all-kernels", "--latency"].contains(name))
    {
        bail!("put {own} and the other options of `bench` before the GEMM's flags");
    }
    if flags.iter().any(|&(name, value)| name == "--device" && value.parse::<u32>().is_err()) {
        bail!("put --device and the other options of `bench` before the GEMM's flags");
    }
    if !ignored.is_empty() {
        eprintln!("ignoring {}", ignored.join(" "));
    }
    let shape = fields(named.unwrap_or(&PROGRAMS[0]), &flags).and_then(|fields| fields.shape());
    shape.map_err(|refusal| anyhow!("cannot time that command line: {}", refusal.reason()))
}

/// Each flag with its value, which is 1 for a switch.
fn pairs<'a>(words: &[&'a str]) -> Vec<(&'a str, &'a str)> {
    let is_flag = |word: &str| word.starts_with('-') && word.parse::<f64>().is_err();
    let flags = words.iter().enumerate().filter(|(_, word)| is_flag(word));
    let following = |at: usize| words.get(at + 1).copied().filter(|next| !is_flag(next)).unwrap_or("1");
    flags.map(|(at, word)| word.split_once('=').unwrap_or((word, following(at)))).collect()
}

fn fields([_, function, precision]: &[&str; 3], flags: &[(&str, &str)]) -> Result<Fields, Refusal> {
    if flags.iter().any(|(name, _)| *name == "--grouped_gemm") {
        return Err(Refusal::Unsupported("a grouped GEMM".into()));
    }
    let mut fields = Fields::default();
    for (name, value) in [("function", *function), ("precision", precision)].iter().chain(flags) {
        fields.set(name, value);
    }
    fields.apply_function().map(|()| fields)
}
