//! Emits the statics of a library: each target's tables, and one static for each kernel and each object.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use static_gemm_core::{KernelConfig, Target};
use static_gemm_logic::{Error, Manifest, NamedKernel, SolutionOf, Sources};

use crate::support::{compile_errors, config_tokens, include_bytes, logic_tokens, target_tokens};

/// One target's part of a library.
pub struct Shelf {
    /// The static that holds it.
    pub ident: Ident,
    /// Each kernel, and the static that holds it.
    pub kernels: Vec<(NamedKernel, Ident)>,
}

pub struct Emitter<'a> {
    runtime: &'a TokenStream,
    folder: &'a Path,
    span: Span,
    /// By path, so that targets which share an object share its bytes.
    objects: HashMap<PathBuf, Ident>,
    helpers: HashMap<(Target, KernelConfig), Ident>,
    count: usize,
    /// The statics so far.
    pub items: TokenStream,
}

impl<'a> Emitter<'a> {
    pub fn new(runtime: &'a TokenStream, folder: &'a Path, span: Span) -> Self {
        let (objects, helpers) = Default::default();
        Self { runtime, folder, span, objects, helpers, count: 0, items: TokenStream::new() }
    }

    pub fn shelf(&mut self, sources: &Sources, target: Target) -> syn::Result<Shelf> {
        let compiled = sources.compile(Some(target)).map_err(|errors| compile_errors(errors, self.span))?;
        let manifest = Manifest::read(self.folder, target).map_err(|errors| compile_errors(errors, self.span))?;
        let mut statics = Vec::new();
        for kernel in &compiled.kernels {
            statics.push(self.kernel(target, &kernel.name, kernel.config, manifest.as_ref())?);
        }
        let runtime = self.runtime;
        let (logic, target) = (logic_tokens(runtime, &compiled.bytes), target_tokens(runtime, target));
        let solutions = compiled.solutions.iter().map(|solution| match *solution {
            SolutionOf::Kernel(at) => Ok(&statics[at]),
            SolutionOf::Tensile { file, .. } => {
                let path = sources.tensile_files()[file].path.clone();
                let message =
                    "Tensile's logic cannot be bound to kernels; use `include_logic!` to select from it".into();
                Err(compile_errors(Error { path, line: None, message }, self.span))
            }
        });
        let solutions = solutions.collect::<syn::Result<Vec<_>>>()?;
        let ident = self.define(
            quote!(#runtime::__private::Shelf),
            quote!(#runtime::__private::Shelf {
                target: #target,
                logic: #logic,
                solutions: &[#(&#solutions),*],
                kernels: &[#(&#statics),*],
            }),
        );
        Ok(Shelf { ident, kernels: compiled.kernels.into_iter().zip(statics).collect() })
    }

    fn define(&mut self, of_type: TokenStream, value: TokenStream) -> Ident {
        self.count += 1;
        let ident = format_ident!("__STATIC_GEMM_{}", self.count);
        self.items.extend(quote!(static #ident: #of_type = #value;));
        ident
    }

    fn kernel(
        &mut self,
        target: Target,
        name: &str,
        config: KernelConfig,
        manifest: Option<&Manifest>,
    ) -> syn::Result<Ident> {
        let mut helpers = Vec::new();
        for helper in config.helpers() {
            if !self.helpers.contains_key(&(target, helper)) {
                let ident = self.kernel(target, &helper.to_string(), helper, manifest)?;
                self.helpers.insert((target, helper), ident);
            }
            helpers.push(self.helpers[&(target, helper)].clone());
        }
        let runtime = self.runtime;
        let object = self.object(target, config, manifest)?;
        let (target, config) = (target_tokens(runtime, target), config_tokens(runtime, &config));
        let value = quote!(#runtime::__private::kernel(#name, #target, #config, &[#(&#helpers),*], #object));
        Ok(self.define(quote!(#runtime::Kernel), value))
    }

    /// A built-in kernel may lack its object: the command that builds objects is itself compiled with this logic.
    fn object(
        &mut self,
        target: Target,
        config: KernelConfig,
        manifest: Option<&Manifest>,
    ) -> syn::Result<TokenStream> {
        let (runtime, symbol) = (self.runtime, config.to_string());
        let entry = manifest.and_then(|manifest| manifest.kernels.get(&symbol));
        let Some((entry, Ok(stored))) = entry.map(|entry| (entry, entry.stored(self.folder, target, &symbol))) else {
            return Ok(quote!(::core::option::Option::None));
        };
        if !self.objects.contains_key(&stored.path) {
            let (len, bytes) = (stored.bytes as usize, include_bytes(&stored.path, self.span)?);
            let ident = self.define(quote!([u8; #len]), quote!(*#bytes));
            self.objects.insert(stored.path.clone(), ident);
        }
        let deflated = &self.objects[&stored.path];
        let patch = entry.patch.iter().map(|(offset, byte)| quote!((#offset, #byte)));
        let (object_bytes, registers, shared_bytes) = (entry.bytes, entry.registers, entry.shared_bytes);
        Ok(quote!(::core::option::Option::Some(#runtime::__private::Object {
            deflated: &#deflated,
            patch: &[#(#patch),*],
            resources: #runtime::Resources {
                registers: #registers,
                shared_bytes: #shared_bytes,
                object_bytes: #object_bytes,
            },
        })))
    }
}
