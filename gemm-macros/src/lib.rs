//! The procedural macros of `static-gemm`. Use them through that crate, whose wrappers pass them its path.

mod builtin;
mod shelves;
mod support;

use proc_macro::TokenStream;

/// The built-in library, for the targets among a list of Cargo features.
#[proc_macro]
pub fn builtin_library(input: TokenStream) -> TokenStream {
    builtin::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}
