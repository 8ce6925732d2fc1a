//! `config!`: parse each declaration, check what needs no logic, then emit its type.

mod check;
mod emit;
mod parse;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};

use crate::arguments;

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let parser = |input: ParseStream| {
        let (runtime, mut output) = (arguments::runtime(input)?, TokenStream::new());
        while !input.is_empty() {
            let config = check::check(input.parse()?);
            output.extend(config.map_or_else(syn::Error::into_compile_error, |config| emit::emit(&runtime, &config)));
        }
        Ok(output)
    };
    parser.parse2(input)
}
