//! The GEMMs that `bench` and `tune` work on, and the files that list them.

mod command;
mod fields;
mod profile;
mod sheet;
mod tunable_op;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use static_gemm_core::{Activation, Factor, Op, Precision, Problem, Type};

pub use command::from_flags;
use fields::Refusal;
pub use fields::{count, element_type, flag, number, operations, precision};
pub use sheet::{each_row, is_note};

/// A column-major GEMM that updates D in place. Each triple is for A, B and D.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// The user's name for the group that it is reported in.
    pub family: String,
    pub input: Type,
    pub output: Type,
    pub op: [Op; 2],
    /// m, n and k, none of them 0.
    pub size: [u64; 3],
    pub batch: u64,
    pub ld: [u64; 3],
    pub stride: [u64; 3],
    /// The real and the imaginary part.
    pub alpha: [f64; 2],
    pub beta: [f64; 2],
    /// Whether each row of D has a bias.
    pub bias: bool,
    pub activation: Activation,
    /// Full, unless the type is f32 or c32.
    #[serde(default)]
    pub precision: Precision,
}

impl Shape {
    /// The rows and columns of A, B and D as they are stored.
    pub fn stored(&self) -> [[u64; 2]; 3] {
        let tight = Problem::tight(self.input, self.output, self.op, self.size, self.batch);
        [tight.stored_a(), tight.stored_b(), [tight.m, tight.n]]
    }

    /// The elements from the first of each operand to its last.
    pub fn extents(&self) -> [u64; 3] {
        let stored = self.stored();
        [0, 1, 2].map(|at| {
            let [rows, columns] = stored[at];
            let matrix = (columns - 1).saturating_mul(self.ld[at]).saturating_add(rows);
            (self.batch - 1).saturating_mul(self.stride[at]).saturating_add(matrix)
        })
    }

    /// As selection sees it, when each operand starts at an aligned address.
    pub fn problem(&self) -> Problem {
        let ([lda, ldb, ldd], [stride_a, stride_b, stride_d]) = (self.ld, self.stride);
        let aligned = |at: usize, of| Problem::is_aligned(self.ld[at] | self.stride[at], of);
        let factor = |[real, imaginary]: [f64; 2]| if imaginary == 0.0 { factor(real) } else { Factor::Other };
        Problem {
            lda,
            ldb,
            ldc: ldd,
            ldd,
            stride_a,
            stride_b,
            stride_c: stride_d,
            stride_d,
            aligned_a: aligned(0, self.input),
            aligned_b: aligned(1, self.input),
            aligned_d: aligned(2, self.output),
            alpha: factor(self.alpha),
            beta: factor(self.beta),
            bias: self.bias,
            activation: self.activation,
            precision: self.precision,
            ..Problem::tight(self.input, self.output, self.op, self.size, self.batch)
        }
    }

    /// Gives it another precision, if there is one and its type has any.
    pub fn allow(&mut self, precision: Option<Precision>) {
        self.precision = precision.filter(|_| self.input.has_precisions()).unwrap_or(self.precision);
    }

    pub fn reads_c(&self) -> bool {
        self.beta != [0.0; 2]
    }

    /// Real multiplications and additions.
    pub fn operations(&self) -> f64 {
        let each = if self.input.is_complex() { 8.0 } else { 2.0 };
        self.size.iter().fold(each * self.batch as f64, |product, &size| product * size as f64)
    }
}

impl fmt::Display for Shape {
    /// Such as `bf16 TN 77x1024x40*64 beta`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, output, op: [op_a, op_b], size: [m, n, k], batch, activation, precision, .. } = self;
        let parts = [
            (true, input.to_string()),
            (input.outputs().first() != Some(output), format!(">{output}")),
            (true, format!(" {op_a}{op_b} {m}x{n}x{k}")),
            (*batch > 1, format!("*{batch}")),
            (self.ld != self.stored().map(|[rows, _]| rows), " padded".into()),
            (self.reads_c(), " beta".into()),
            (self.bias, " bias".into()),
            (*activation != Activation::None, format!(" {activation}")),
            (*precision != Precision::Full, format!(" {precision}")),
        ];
        f.pad(&parts.into_iter().filter_map(|(shown, part)| shown.then_some(part)).collect::<String>())
    }
}

/// The GEMMs of a file, in its order.
#[derive(Debug, Default)]
struct Listing {
    shapes: Vec<Shape>,
    /// For each reason, how many lines it left out and the first of them.
    left_out: BTreeMap<String, (usize, usize)>,
}

impl Listing {
    fn leave_out(&mut self, line: usize, reason: impl Into<String>) {
        self.left_out.entry(reason.into()).or_insert((0, line)).0 += 1;
    }
}

/// As much of a real alpha or beta as selection sees.
pub fn factor(value: f64) -> Factor {
    match value {
        0.0 => Factor::Zero,
        1.0 => Factor::One,
        -1.0 => Factor::MinusOne,
        _ => Factor::Other,
    }
}

/// Reads files in any of the formats, and says on standard error what it left out.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Shape>> {
    let mut shapes = Vec::new();
    for path in paths {
        let listing = read_file(path).with_context(|| format!("cannot read shapes from {}", path.display()))?;
        for (reason, (count, first)) in &listing.left_out {
            let lines = if *count == 1 { format!("line {first}") } else { format!("{count} lines, from line {first}") };
            eprintln!("{}: left out {lines}: {reason}", path.display());
        }
        if listing.shapes.is_empty() {
            bail!(
                "{} lists no GEMM. Give a CSV whose header has the columns type, m, n and k, a log of rocBLAS \
                 (ROCBLAS_LAYER=2 or 4) or hipBLASLt, or a TunableOp file",
                path.display()
            );
        }
        shapes.extend(listing.shapes);
    }
    Ok(shapes)
}

fn read_file(path: &Path) -> Result<Listing> {
    parse(&read_text(path)?)
}

/// A file's text, with `\n` alone between lines.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(with_newlines(&encoding_rs::UTF_8.decode(&std::fs::read(path)?).0))
}

fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn parse(text: &str) -> Result<Listing> {
    let text = with_newlines(text);
    if let Some(listing) = sheet::read(&text)? {
        return Ok(listing);
    }
    // Logs go to standard error by default, so they come mixed with each other and with a program's own output.
    let (mut listing, mut seen) = (Listing::default(), std::collections::HashSet::new());
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        let mut line = line.trim().to_owned();
        while line.ends_with('\\')
            && let Some((_, rest)) = lines.next()
        {
            line.replace_range(line.len() - 1.., " ");
            line += rest.trim();
        }
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let readers = [command::read, tunable_op::read, profile::read];
        match readers
            .iter()
            .find_map(|read| read(&line))
            .unwrap_or(Err(Refusal::NOT_A_GEMM))
            .and_then(|fields| fields.shape())
        {
            // A log has a line for every call.
            Ok(shape) if !seen.insert(format!("{shape:?}")) => {}
            Ok(shape) => listing.shapes.push(shape),
            Err(Refusal::Unsupported(reason)) => listing.leave_out(number, reason),
            Err(Refusal::Malformed(reason)) => bail!("line {number}: {reason}"),
        }
    }
    Ok(listing)
}

#[cfg(test)]
mod tests;
