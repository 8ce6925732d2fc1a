//! A declaration as it is written.

use std::collections::HashMap;

use proc_macro2::{Ident, Span};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, LitBool, Token, Visibility};

use crate::arguments::{self, Word};

pub const SIZES: [&str; 4] = ["m", "n", "k", "batch"];

const KEYS: &[&str] = &[
    "input",
    "output",
    "op",
    "order",
    "m",
    "n",
    "k",
    "batch",
    "bias",
    "activation",
    "scaled",
    "precision",
    "targets",
    "kernel",
    "library",
    "tuned",
];

pub struct Declaration {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    /// The keys whose values are names.
    pub words: HashMap<String, Word>,
    /// `None` is for `_`.
    pub sizes: HashMap<String, Option<Expr>>,
    /// Where each flag that is on says so.
    pub flags: HashMap<String, Span>,
    pub targets: Vec<Word>,
    pub library: Option<Expr>,
}

impl Parse for Declaration {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (attributes, visibility) = (Attribute::parse_outer(input)?, input.parse()?);
        let shape =
            |error: syn::Error| syn::Error::new(error.span(), "write `struct Name { input: f32, m: 8, n: 8, k: _ }`");
        input.parse::<Token![struct]>().map_err(shape)?;
        let name = input.parse().map_err(shape)?;
        let body;
        syn::braced!(body in input);
        let (words, sizes, flags, targets) = Default::default();
        let mut found = Self { attributes, visibility, name, words, sizes, flags, targets, library: None };
        arguments::each_key(&body, KEYS, |key, _, input| {
            match key {
                "targets" => found.targets = arguments::list(input, Word::parse)?,
                "library" => found.library = Some(input.parse()?),
                "scaled" | "tuned" => {
                    let flag: LitBool = input.parse()?;
                    found.flags.extend(flag.value.then(|| (key.to_owned(), flag.span)));
                }
                _ if SIZES.contains(&key) => {
                    let size = if input.parse::<Option<Token![_]>>()?.is_some() { None } else { Some(input.parse()?) };
                    found.sizes.insert(key.to_owned(), size);
                }
                _ => _ = found.words.insert(key.to_owned(), input.parse()?),
            }
            Ok(())
        })?;
        Ok(found)
    }
}
