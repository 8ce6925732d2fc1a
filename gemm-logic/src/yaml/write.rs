//! Writes YAML with one line for each entry of a top-level list or map of maps.

use std::io::{self, Write};
use std::path::Path;

use serde_norway::Value;

/// The text of a value that serialises as a map.
pub fn to_yaml(document: &impl serde::Serialize) -> String {
    let value = serde_norway::to_value(document).expect("our documents hold only what YAML can");
    let mut out = String::new();
    for (key, value) in value.as_mapping().into_iter().flatten() {
        let lines: Vec<String> = match value {
            Value::Mapping(map) if map.values().all(Value::is_mapping) => map.iter().map(pair).collect(),
            Value::Sequence(list) if list.iter().all(Value::is_mapping) => {
                list.iter().map(|item| format!("- {}", flow(item))).collect()
            }
            _ => Vec::new(),
        };
        out += &if lines.is_empty() { pair((key, value)) } else { format!("{}:\n  {}", flow(key), lines.join("\n  ")) };
        out.push('\n');
    }
    out
}

/// Replaces a file in one step, so that it is never half written.
pub fn save(path: &Path, text: &str) -> io::Result<()> {
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = std::fs::File::create(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_all()
    });
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| drop(std::fs::remove_file(&draft)))
}

fn pair((key, value): (&Value, &Value)) -> String {
    format!("{}: {}", flow(key), flow(value))
}

fn flow(value: &Value) -> String {
    match value {
        Value::Null => "null".to_owned(),
        Value::Bool(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => scalar(text),
        Value::Sequence(list) => format!("[{}]", list.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Mapping(map) => format!("{{{}}}", map.iter().map(pair).collect::<Vec<_>>().join(", ")),
        Value::Tagged(tagged) => flow(&tagged.value),
    }
}

/// Text as it is where no reader could take it for anything else, and quoted otherwise.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    if text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with(' ')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" _-.".contains(&byte))
        && !WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
    {
        return text.to_owned();
    }
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter == ' ' || letter.is_ascii_graphic() || letter.is_alphanumeric() => letter.to_string(),
        _ => format!("\\U{:08x}", letter as u32),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
