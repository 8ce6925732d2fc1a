//! PyTorch's TunableOp files, tuned or not: `GemmTunableOp_Half_TN,tn_768_77_768_ld_768_768_768,...`.
//!
//! The parameters are those of the column-major BLAS call, so they need no exchanging.

use super::fields::{Fields, Refusal};

pub fn read(line: &str) -> Option<Result<Fields, Refusal>> {
    let mut cells = line.split([',', ';', '\t']).map(|cell| cell.trim_matches([' ', '"']));
    let (operator, types) = cells.next()?.split_once("TunableOp_")?;
    let is_gemm = ["Gemm", "GemmAndBias", "GemmStridedBatched", "ScaledGemm"].contains(&operator);
    let malformed = || Refusal::Malformed("the operator's parameters should begin like tn_768_77_768".into());
    is_gemm.then(|| fields(operator, types, cells.next().unwrap_or_default()).ok_or_else(malformed))
}

fn fields(operator: &str, types: &str, parameters: &str) -> Option<Fields> {
    let mut fields = Fields::default();
    // The types end with the transpositions, and an 8-bit float's name has an underscore of its own.
    let types = types.rsplit_once('_')?.0.replace("Float8_", "Float8-");
    let types: Vec<_> = types.split('_').map(|name| name.replace('-', "_")).collect();
    let names: &[&str] = if types.len() == 3 { &["a_type", "b_type", "output"] } else { &["type", "output"] };
    names.iter().zip(&types).for_each(|(name, of)| fields.set(name, of));

    let mut words = parameters.split('_');
    for name in ["op", "m", "n", "k"] {
        fields.set(name, words.next()?);
    }
    while let Some(word) = words.next() {
        match word {
            "B" => fields.set("batch", words.next()?),
            "ld" => ["lda", "ldb", "ldc"].iter().zip(&mut words).for_each(|(name, ld)| fields.set(name, ld)),
            "bias" if words.next()? != "None" => fields.set("bias", "1"),
            _ => {}
        }
    }
    if operator == "GemmAndBias" {
        fields.set("bias", "1");
    }
    Some(fields)
}
