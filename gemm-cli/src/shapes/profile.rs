//! The profiles of rocBLAS and hipBLASLt: YAML with one mapping on each line.

use serde_norway::{Mapping, Value};

use super::fields::{Fields, Refusal};

pub fn read(line: &str) -> Option<Result<Fields, Refusal>> {
    let mapping = line.trim_start_matches(['-', ' ']);
    (mapping.starts_with('{') && mapping.contains("function:")).then(|| fields(mapping))
}

fn fields(mapping: &str) -> Result<Fields, Refusal> {
    let mapping: Mapping = serde_norway::from_str(mapping)
        .map_err(|error| Refusal::Malformed(format!("each call must be one whole line of YAML ({error})")))?;
    let mut fields = Fields::default();
    for (key, value) in &mapping {
        let value = match value {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            Value::Bool(flag) => flag.to_string(),
            _ => continue,
        };
        fields.set(key.as_str().unwrap_or_default(), &value);
    }
    fields.apply_function().map(|()| fields)
}
