//! Finds a solution's kernel by its symbol.
//!
//! A symbol is the problem type, the tile, then abbreviations of only those parameters that differ among the kernels
//! which were built together. So it cannot be derived from one solution, but it can be compared with one.

use std::collections::{BTreeMap, HashMap, HashSet};

/// Parameters that Tensile works out again when it builds, so logic may hold another value than the symbol does.
/// None of them affects which problems a kernel takes or how it is launched.
const REDERIVED: &[&str] = &[
    "1LDSBuffer",
    "AssertMinApproxSize",
    "ExpandPointerSwap",
    "GlobalLoadVectorWidthA",
    "GlobalLoadVectorWidthB",
    "GlobalReadPerMfma",
    "LdsBlockSizePerPad",
    "LdsBlockSizePerPadA",
    "LdsBlockSizePerPadB",
    "LdsPadA",
    "LdsPadB",
    "LocalReadVectorWidth",
    "LocalWritePerMfma",
    "StoreVectorWidth",
    "VectorWidth",
    "VectorWidthB",
];

/// Tensile turns staggering off where a kernel cannot have it. Such a kernel has no argument for it.
const STAGGER_OFF: &[&str] = &["SU0", "SUM0", "SUS0"];

/// A symbol's problem type and tile, and its abbreviated parameters.
pub fn split(symbol: &str) -> Option<(&str, Vec<&str>)> {
    let tile = symbol.find("_MT")? + 1;
    let (stem, rest) = symbol.split_at(symbol[tile..].find('_').map_or(symbol.len(), |end| tile + end));
    // A list's items are joined by underscores too, but start with a digit or a minus sign's `n`.
    let starts_word =
        |at: usize| rest[at + 1..].starts_with(|c: char| c.is_ascii_uppercase()) || rest[at + 1..].starts_with("1LDS");
    let starts: Vec<usize> =
        rest.match_indices('_').map(|(at, _)| at).filter(|&at| starts_word(at)).chain([rest.len()]).collect();
    let words = starts.windows(2).map(|pair| &rest[pair[0] + 1..pair[1]]);
    Some((stem, words.filter(|word| *word != "K1").collect()))
}

/// A solution's parameters as Tensile abbreviates them.
pub struct Abbreviated<'a> {
    words: HashSet<String>,
    keys: HashMap<String, Vec<&'a str>>,
}

/// How badly a symbol fits: values that were worked out again, then parameters that the solution leaves at their
/// defaults and the symbol turns on, then those that it turns off.
pub type Misfit = [u32; 3];

fn abbreviated_value(text: &str) -> String {
    if let Some(items) = text.strip_prefix(['[', '{']) {
        let items = items.trim_end_matches([']', '}']).split_terminator(',');
        return items
            .map(|item| item.split(':').map(|part| abbreviated_value(part.trim())).collect())
            .collect::<Vec<String>>()
            .join("_");
    }
    match text.to_ascii_lowercase().as_str() {
        "true" => "1".into(),
        "false" => "0".into(),
        _ if text.parse::<f64>().is_ok() => text.replace('-', "n"),
        _ => text.chars().filter(char::is_ascii_uppercase).collect(),
    }
}

impl<'a> Abbreviated<'a> {
    pub fn new(parameters: &'a BTreeMap<String, String>) -> Self {
        let (mut words, mut keys) = (HashSet::new(), HashMap::<_, Vec<_>>::new());
        for (key, value) in parameters.iter().filter(|(key, _)| !key.starts_with('_')) {
            let short: String = key.chars().filter(|c| !c.is_ascii_lowercase() && key != "MACInstruction").collect();
            words.insert(format!("{short}{}", abbreviated_value(value)));
            keys.entry(short).or_default().push(key.as_str());
        }
        let instruction =
            ["M", "N", "K", "B"].map(|size| parameters.get(&format!("MatrixInst{size}")).map_or("", String::as_str));
        words.insert(format!("MI{}", instruction.join("x")));
        let same_strides = parameters.get("LdcEqualsLdd").is_some_and(|value| abbreviated_value(value) == "1");
        words.insert(if same_strides { "SE" } else { "SN" }.into());
        Self { words, keys }
    }

    /// How well a symbol's words fit, or nothing if they are another solution's.
    pub fn misfit(&self, words: &[&str]) -> Option<Misfit> {
        let is_instruction = |word: &str| word.strip_prefix("MI").is_some_and(|rest| rest.contains('x'));
        if !self.words.contains("MIxxx") && !words.iter().any(|word| is_instruction(word)) {
            return None;
        }
        let mut misfit = Misfit::default();
        for word in words.iter().filter(|&&word| !self.words.contains(word)) {
            let (short, value) = word.split_at(word.rfind(|c: char| c.is_ascii_uppercase()).map_or(0, |last| last + 1));
            match self.keys.get(short) {
                _ if is_instruction(word) => return None,
                Some(keys) if keys.iter().any(|key| REDERIVED.contains(key)) || STAGGER_OFF.contains(word) => {
                    misfit[0] += 1
                }
                Some(_) => return None,
                None => misfit[if matches!(value, "" | "0" | "n1") { 2 } else { 1 }] += 1,
            }
        }
        Some(misfit)
    }
}
