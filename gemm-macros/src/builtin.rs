//! The built-in library: a module for each enabled target.

use std::collections::{BTreeSet, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use static_gemm_core::Target;
use static_gemm_logic::{CodeObjects, Filter, Sources};

use crate::shelves::{Emitter, Missing, Shelf};
use crate::support::{compile_errors, crate_folder, element_tokens, target_tokens};

pub fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let features: syn::LitStr = syn::parse2(input)?;
    let mut targets: Vec<Target> = features.value().split(',').filter_map(|feature| feature.parse().ok()).collect();
    if targets.contains(&Target::OpenCl) {
        targets.push(Target::OpenClCpu);
    }
    targets.sort();
    let (items, shelves) = statics("logic", "asm", &targets, features.span())?;
    let reserved =
        targets.iter().copied().filter(|target| crate_folder().join(format!("reserve/{target}.yaml")).exists());
    let (reserve_items, reserve) = statics("reserve", "reserve", &reserved.collect::<Vec<_>>(), features.span())?;
    let (runtime, reserve) = (quote!(crate), reserve.iter().map(|shelf| &shelf.ident));
    let modules = targets.iter().zip(&shelves).map(|(&target, shelf)| module(target, shelf));
    let shelves = shelves.iter().map(|shelf| &shelf.ident);
    let names: Vec<_> = targets.iter().map(Target::to_string).collect();
    let idents = names.iter().map(|name| format_ident!("{name}"));
    let codes = targets.iter().map(|&target| target_tokens(&runtime, target));
    Ok(quote! {
        #items
        #(#modules)*

        pub(super) static BUILTIN: crate::Library = crate::__private::library(&[#(&#shelves),*]);

        pub(super) static RESERVE: crate::Library = {
            #reserve_items
            crate::__private::library(&[#(&#reserve),*])
        };

        /// The targets whose Cargo features are on. Using this list embeds none of their kernels.
        pub const ENABLED_TARGETS: &[crate::__private::Target] = &[#(#codes),*];

        /// Each enabled target's built-in library, by the target's name.
        pub static BY_NAME: phf::Map<&str, &crate::Library> = phf::phf_map! { #(#names => &#idents::LIBRARY,)* };
    })
}

/// The statics of these targets, from two of the crate's folders.
fn statics(logic: &str, kernels: &str, targets: &[Target], span: Span) -> syn::Result<(TokenStream, Vec<Shelf>)> {
    if targets.is_empty() {
        return Ok(Default::default());
    }
    let (runtime, kernels) = (quote!(crate), crate_folder().join(kernels));
    let sources = Sources::read(&crate_folder().join(logic), &Filter { targets: targets.into(), ..Filter::default() });
    let sources = sources.map_err(|errors| compile_errors(errors, span))?;
    let mut emitter = Emitter::new(&runtime, Some(&kernels), Missing::Allow, span);
    let shelves = targets.iter().map(|&target| emitter.shelf(&sources, &CodeObjects::default(), target));
    let shelves = shelves.collect::<syn::Result<_>>()?;
    Ok((emitter.items, shelves))
}

fn module(target: Target, shelf: &Shelf) -> TokenStream {
    let (module, code) = (format_ident!("{target}"), target_tokens(&quote!(crate), target));
    let doc = format!("The built-in kernels and logic of `{target}`.");
    let mut taken = HashSet::new();
    let variants: Vec<_> = shelf.kernels.iter().map(|(kernel, _)| variant(&kernel.name, &mut taken)).collect();
    let docs = shelf.kernels.iter().map(|(kernel, _)| format!("`{}`", kernel.config));
    let names = shelf.kernels.iter().map(|(kernel, _)| &kernel.name);
    let inputs: BTreeSet<_> = shelf.kernels.iter().map(|(kernel, _)| kernel.config.input).collect();
    let tables = inputs.into_iter().map(|input| {
        let (name, element) = (format_ident!("{}", input.name().to_uppercase()), element_tokens(&quote!(crate), input));
        let doc = format!("The logic for `{input}` inputs.");
        quote!(#[doc = #doc] pub const #name: crate::Table<#element> = LIBRARY.table();)
    });
    let (statics, shelf) = (shelf.kernels.iter().map(|(_, ident)| ident), &shelf.ident);
    quote! {
        #[doc = #doc]
        pub mod #module {
            /// This target.
            pub const TARGET: crate::__private::Target = #code;

            /// The built-in library with no other target in it.
            pub static LIBRARY: crate::Library = crate::__private::library(&[&super::#shelf]);

            #(#tables)*

            /// The kernels that this target's logic names.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            #[non_exhaustive]
            pub enum KernelId {
                #(#[doc = #docs] #variants,)*
            }

            impl KernelId {
                /// Every kernel.
                pub const ALL: &[Self] = &[#(Self::#variants),*];

                /// The kernel itself. In a `const`, this embeds no other.
                pub const fn kernel(self) -> &'static crate::Kernel {
                    match self {
                        #(Self::#variants => &super::#statics,)*
                    }
                }
            }

            /// Each kernel, by its name in the logic.
            pub static BY_NAME: phf::Map<&str, KernelId> = phf::phf_map! { #(#names => KernelId::#variants,)* };
        }
    }
}

/// A camel-case identifier for any name, unlike those already taken.
fn variant(name: &str, taken: &mut HashSet<String>) -> Ident {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut camel: String = words.map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect();
    if !camel.starts_with(|first: char| first.is_ascii_alphabetic()) || camel == "Self" || camel == "ALL" {
        camel.insert_str(0, "Kernel");
    }
    while !taken.insert(camel.clone()) {
        camel.push('X');
    }
    format_ident!("{camel}")
}
