//! The procedural macros of `static-gemm`. Use them through that crate, whose wrappers pass them its path.

mod arguments;
mod builtin;
mod config;
mod include;
mod shelves;
mod support;
mod tensile;

use proc_macro::TokenStream;

/// The built-in library, for the targets among a list of Cargo features.
#[proc_macro]
pub fn builtin_library(input: TokenStream) -> TokenStream {
    builtin::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// See `static_gemm::include_logic!`.
#[proc_macro]
pub fn include_logic(input: TokenStream) -> TokenStream {
    expression(include::logic(input.into()))
}

/// See `static_gemm::include_library!`.
#[proc_macro]
pub fn include_library(input: TokenStream) -> TokenStream {
    expression(include::library(input.into()))
}

/// See `static_gemm::config!`.
#[proc_macro]
pub fn config(input: TokenStream) -> TokenStream {
    config::expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Several errors make one expression only inside a block.
fn expression(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    let in_block = |error: syn::Error| {
        let errors = error.into_compile_error();
        quote::quote!({ #errors })
    };
    result.unwrap_or_else(in_block).into()
}
