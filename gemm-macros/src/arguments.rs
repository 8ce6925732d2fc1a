//! The `key = value` lists that the macros take.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{LitStr, Token};

use static_gemm_core::Target;
use static_gemm_logic::did_you_mean;

/// The path of the runtime crate, which its `macro_rules!` wrappers put first.
pub fn runtime(input: ParseStream) -> syn::Result<TokenStream> {
    let path: TokenTree = input.parse()?;
    input.parse::<Token![;]>()?;
    Ok(path.into())
}

/// Calls `value` for each key, with the input at its value. Keys are followed by `=` or `:`.
pub fn each_key(
    input: ParseStream,
    known: &[&str],
    mut value: impl FnMut(&str, Span, ParseStream) -> syn::Result<()>,
) -> syn::Result<()> {
    let mut seen = Vec::new();
    while !input.is_empty() {
        let key = Ident::parse_any(input)?;
        let name = key.to_string();
        if !known.contains(&name.as_str()) {
            let hint = did_you_mean(&name, known);
            let hint = if hint.is_empty() { format!("; use one of {}", known.join(", ")) } else { hint };
            return Err(syn::Error::new(key.span(), format!("unknown key `{name}`{hint}")));
        }
        if seen.contains(&name) {
            return Err(syn::Error::new(key.span(), format!("`{name}` is given twice; remove one")));
        }
        if input.parse::<Option<Token![:]>>()?.is_none() {
            input.parse::<Token![=]>()?;
        }
        value(&name, key.span(), input)?;
        seen.push(name);
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

/// A name, bare or in quotes.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

impl Parse for Word {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if let Some(quoted) = input.parse::<Option<LitStr>>()? {
            return Ok(Self { text: quoted.value(), span: quoted.span() });
        }
        // A name that came through a `macro_rules!` fragment is wrapped in an invisible group, which a path sees through.
        let path: syn::Path = input.parse().map_err(|error| syn::Error::new(error.span(), "expected a name"))?;
        let last = &path.segments.last().ok_or_else(|| input.error("expected a name"))?.ident;
        Ok(Self { text: last.unraw().to_string(), span: last.span() })
    }
}

impl Word {
    pub fn error(&self, message: impl std::fmt::Display) -> syn::Error {
        syn::Error::new(self.span, message)
    }

    /// Any well-formed target.
    pub fn target(&self) -> syn::Result<Target> {
        Target::parse(&self.text).map_err(|malformed| {
            let hint = did_you_mean(&self.text, crate::support::described_targets());
            self.error(format!(
                "`{}` is not a target{}",
                self.text,
                if hint.is_empty() { format!(": {malformed}") } else { hint }
            ))
        })
    }
}

/// `[a, b]`, or one item with no brackets.
pub fn list<T>(input: ParseStream, item: fn(ParseStream) -> syn::Result<T>) -> syn::Result<Vec<T>> {
    if !input.peek(syn::token::Bracket) {
        return Ok(vec![item(input)?]);
    }
    let items;
    syn::bracketed!(items in input);
    Ok(items.parse_terminated(item, Token![,])?.into_iter().collect())
}
