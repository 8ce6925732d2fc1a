//! The rules that need no logic. All of a declaration's errors are reported together.

use proc_macro2::Span;
use static_gemm_core::{Activation, Chip, Op, Precision, Target, Type};
use static_gemm_logic::did_you_mean;
use syn::Expr;

use super::parse::{Declaration, SIZES};
use crate::arguments::Word;
use crate::support::{all_errors, described_targets};

#[derive(Clone, Copy, PartialEq)]
pub enum Bias {
    PerRow,
    PerColumn,
}

pub struct Config {
    pub written: Declaration,
    pub input: Type,
    pub output: Type,
    pub ops: [Op; 2],
    pub row_major: bool,
    /// m, n, k and batch, with `None` for one that is given at run time.
    pub sizes: [Option<Expr>; 4],
    pub bias: Option<Bias>,
    pub activation: Activation,
    pub scaled: bool,
    pub precision: Precision,
    pub targets: Vec<(Target, Span)>,
}

struct Checker<'a> {
    written: &'a Declaration,
    errors: Vec<syn::Error>,
}

pub fn check(written: Declaration) -> syn::Result<Config> {
    let mut checker = Checker { written: &written, errors: Vec::new() };
    let (input, output) = checker.types();
    let ops = Op::ALL[..3].iter().flat_map(|&a| Op::ALL[..3].iter().map(move |&b| (format!("{a}{b}"), [a, b])));
    let ops = checker.choice("op", ops).unwrap_or([Op::N; 2]);
    let row_major = checker.choice("order", [("col_major", false), ("row_major", true)]).unwrap_or(false);
    let bias = checker
        .choice("bias", [("none", None), ("per_row", Some(Bias::PerRow)), ("per_column", Some(Bias::PerColumn))]);
    let activation = checker.activation(output);
    let scaled = checker.scaled(input);
    let precision = checker.choice("precision", Precision::ALL.iter().map(|&one| (one.name(), one)));
    let (sizes, targets) = (checker.sizes(), checker.targets());
    match (all_errors(checker.errors), input, output) {
        (None, Some(input), Some(output)) => Ok(Config {
            written,
            input,
            output,
            ops,
            row_major,
            sizes,
            bias: bias.flatten(),
            activation,
            scaled,
            precision: precision.unwrap_or_default(),
            targets,
        }),
        (errors, ..) => Err(errors.unwrap_or_else(|| syn::Error::new(written.name.span(), "the types are missing"))),
    }
}

fn is_served(target: Target) -> bool {
    target == Target::Cpu || Chip::ALL.iter().any(|chip| target.runs(chip.target))
}

fn names(types: &[Type]) -> String {
    types.iter().map(|of| of.name()).collect::<Vec<_>>().join(" or ")
}

impl Checker<'_> {
    fn word(&self, key: &str) -> Option<&Word> {
        self.written.words.get(key)
    }

    fn fail(&mut self, span: Span, message: String) {
        self.errors.push(syn::Error::new(span, message));
    }

    /// The value that a key names, if the key is there.
    fn choice<T>(&mut self, key: &str, choices: impl IntoIterator<Item = (impl AsRef<str>, T)>) -> Option<T> {
        let (word, mut choices) = (self.word(key)?.clone(), choices.into_iter().collect::<Vec<_>>());
        if let Some(at) = choices.iter().position(|(name, _)| name.as_ref().eq_ignore_ascii_case(&word.text)) {
            return Some(choices.swap_remove(at).1);
        }
        let names: Vec<_> = choices.iter().map(|(name, _)| name.as_ref()).collect();
        self.fail(word.span, format!("`{key}` cannot be `{}`; use one of {}", word.text, names.join(", ")));
        None
    }

    fn types(&mut self) -> (Option<Type>, Option<Type>) {
        let named = || Type::ALL.iter().map(|&of| (of.name(), of));
        let input = self.choice("input", named().filter(|(_, of)| !of.outputs().is_empty()));
        if self.word("input").is_none() {
            self.fail(self.written.name.span(), "the type of A and B is missing; add `input: f32`, or another".into());
        }
        let Some(span) = self.word("output").map(|word| word.span) else {
            return (input, input.map(|input| input.outputs()[0]));
        };
        let output = self.choice("output", named());
        if let Some((input, output)) = input.zip(output).filter(|(input, output)| !input.outputs().contains(output)) {
            self.fail(
                span,
                format!("a GEMM of {input} cannot give {output}; change `output` to {}", names(input.outputs())),
            );
        }
        (input, output)
    }

    fn activation(&mut self, output: Option<Type>) -> Activation {
        let activation = self.choice("activation", Activation::ALL.iter().map(|&one| (one.name(), one)));
        if let (Some(activation), Some(output), Some(word)) = (activation, output, self.word("activation"))
            && !activation.applies_to(output)
        {
            self.fail(word.span, format!("{activation} has no meaning for {output}; remove `activation`"));
        }
        activation.unwrap_or(Activation::None)
    }

    fn scaled(&mut self, input: Option<Type>) -> bool {
        let span = self.written.flags.get("scaled").copied();
        if let Some((span, input)) = span.zip(input.filter(|input| !input.is_f8())) {
            self.fail(
                span,
                format!("only 8-bit floats take scale factors, and {input} is not one; multiply them into alpha"),
            );
        }
        span.is_some()
    }

    fn sizes(&mut self) -> [Option<Expr>; 4] {
        let sizes = SIZES.map(|key| {
            let size = self.written.sizes.get(key).cloned();
            if size.is_none() && key != "batch" {
                let cure = format!("add `{key}: 64` with its size, or `{key}: _` to give it at run time");
                self.fail(self.written.name.span(), format!("`{key}` is missing; {cure}"));
            }
            size.unwrap_or(Some(syn::parse_quote!(1)))
        });
        if let Some((&span, at)) = self.written.flags.get("tuned").zip(sizes.iter().position(Option::is_none)) {
            self.fail(
                span,
                format!("only a constant size can be tuned exactly; give `{}` a value, or remove `tuned`", SIZES[at]),
            );
        }
        sizes
    }

    /// A user's library may have a target that has no feature.
    fn targets(&mut self) -> Vec<(Target, Span)> {
        let mut targets = Vec::new();
        for word in &self.written.targets {
            match word.target() {
                Ok(target) if self.written.library.is_some() || is_served(target) => {
                    targets.push((target, word.span));
                }
                Ok(target) => {
                    let hint = did_you_mean(&word.text, described_targets());
                    let hint = if hint.is_empty() { "; give a `library` that has some" } else { &hint };
                    self.fail(word.span, format!("no kernels are built in for {target}{hint}"));
                }
                Err(error) => self.errors.push(error),
            }
        }
        targets
    }
}
