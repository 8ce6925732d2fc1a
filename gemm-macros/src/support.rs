//! What all the macros need: paths, errors, and values as tokens.

use std::path::{Path, PathBuf};

use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote};
use static_gemm_core::{Chip, KernelConfig, Target, Type};
use static_gemm_logic::Errors;

/// The folder of the crate being compiled, which paths are relative to.
pub fn crate_folder() -> PathBuf {
    std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into()
}

/// One compiler error for each fault, with paths as the user wrote them.
pub fn compile_errors(errors: impl Into<Errors>, span: Span) -> syn::Error {
    let folder = format!("{}{}", crate_folder().display(), std::path::MAIN_SEPARATOR);
    let each = errors.into().0.into_iter().map(|error| syn::Error::new(span, error.to_string().replace(&folder, "")));
    all_errors(each).unwrap_or_else(|| syn::Error::new(span, "the logic cannot be read"))
}

pub fn all_errors(errors: impl IntoIterator<Item = syn::Error>) -> Option<syn::Error> {
    errors.into_iter().reduce(|mut all, next| {
        all.combine(next);
        all
    })
}

/// An `include_bytes!` of a file.
pub fn include_bytes(path: &Path, span: Span) -> syn::Result<TokenStream> {
    let not_text = || syn::Error::new(span, format!("{} is not a Unicode path; rename it", path.display()));
    let path = path.to_str().ok_or_else(not_text)?;
    Ok(quote!(::core::include_bytes!(#path)))
}

pub fn target_tokens(runtime: &TokenStream, target: Target) -> TokenStream {
    let code = target.code();
    quote!(#runtime::__private::target(#code))
}

pub fn config_tokens(runtime: &TokenStream, config: &KernelConfig) -> TokenStream {
    let bytes = Literal::byte_string(&config.to_bytes());
    quote!(#runtime::__private::KernelConfig::from_bytes(#bytes))
}

pub fn logic_tokens(runtime: &TokenStream, bytes: &[u8]) -> TokenStream {
    let bytes = Literal::byte_string(bytes);
    quote!(#runtime::Logic::from_bytes(#bytes))
}

/// The Rust type of an element.
pub fn element_tokens(runtime: &TokenStream, element: Type) -> TokenStream {
    let (lower, camel) = (format_ident!("{element}"), format_ident!("{}", format!("{element:?}")));
    match element {
        Type::F32 | Type::F64 | Type::I8 | Type::I32 => quote!(::core::primitive::#lower),
        Type::C32 => quote!(#runtime::Complex<::core::primitive::f32>),
        Type::C64 => quote!(#runtime::Complex<::core::primitive::f64>),
        Type::F16 | Type::Bf16 => quote!(#runtime::#lower),
        _ => quote!(#runtime::#camel),
    }
}

/// The names of the targets that have a Cargo feature.
pub fn described_targets() -> impl Iterator<Item = String> {
    Chip::ALL.iter().map(|chip| chip.target).chain([Target::Cpu]).map(|target| target.to_string())
}
