//! Emits the statics of a library: each target's tables, and one static for each kernel and each object.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use static_gemm_core::{KernelConfig, Target};
use static_gemm_logic::{CodeObjects, Error, Manifest, NamedKernel, SolutionOf, Sources};

use crate::support::{compile_errors, config_tokens, include_bytes, logic_tokens, target_tokens};
use crate::tensile::Binder;

/// One target's part of a library.
pub struct Shelf {
    /// The static that holds it.
    pub ident: Ident,
    /// Each kernel, and the static that holds it.
    pub kernels: Vec<(NamedKernel, Ident)>,
}

/// What becomes of a GPU kernel that has no object in the folder of kernels.
#[derive(Clone, Copy, PartialEq)]
pub enum Missing {
    /// It has none. The command that builds the built-in objects is itself compiled with their logic.
    Allow,
    /// It takes that of the built-in kernel with the same config, and is a compile error if there is none.
    TakeBuiltin,
}

pub struct Emitter<'a> {
    pub runtime: &'a TokenStream,
    folder: Option<&'a Path>,
    missing: Missing,
    pub span: Span,
    /// By path, so that targets which share an object share its bytes.
    objects: HashMap<PathBuf, Ident>,
    helpers: HashMap<(Target, KernelConfig), Ident>,
    count: usize,
    /// The statics so far.
    pub items: TokenStream,
}

impl<'a> Emitter<'a> {
    pub fn new(runtime: &'a TokenStream, folder: Option<&'a Path>, missing: Missing, span: Span) -> Self {
        let (objects, helpers) = Default::default();
        Self { runtime, folder, missing, span, objects, helpers, count: 0, items: TokenStream::new() }
    }

    /// With no `objects`, Tensile's solutions are bound to generated kernels.
    pub fn shelf(&mut self, sources: &Sources, objects: &CodeObjects, target: Target) -> syn::Result<Shelf> {
        let compiled = sources.compile(Some(target)).map_err(|errors| compile_errors(errors, self.span))?;
        let manifest = self.folder.map_or(Ok(None), |folder| Manifest::read(folder, target));
        let manifest = manifest.map_err(|errors| compile_errors(errors, self.span))?;
        let mut statics = Vec::new();
        for kernel in &compiled.kernels {
            statics.push(self.kernel(kernel, manifest.as_ref())?);
        }
        let runtime = self.runtime;
        let logic = self.define(quote!(#runtime::Logic), logic_tokens(runtime, &compiled.bytes));
        let (mut binder, mut solutions) = (Binder::new(target, objects, manifest.as_ref(), &logic), Vec::new());
        for (solution, id) in compiled.solutions.iter().zip(0..) {
            match *solution {
                SolutionOf::Kernel(at) => solutions.push(statics[at].clone()),
                // A file's solutions follow one another.
                SolutionOf::Tensile { file, position: 0 } => {
                    solutions.extend(binder.file(self, &sources.tensile_files()[file], id)?)
                }
                SolutionOf::Tensile { .. } => {}
            }
        }
        let (target, kernels) = (target_tokens(runtime, target), statics.iter().chain(binder.kernels.values()));
        let ident = self.define(
            quote!(#runtime::__private::Shelf),
            quote!(#runtime::__private::Shelf {
                target: #target,
                logic: #logic,
                solutions: &[#(&#solutions),*],
                kernels: &[#(&#kernels),*],
            }),
        );
        Ok(Shelf { ident, kernels: compiled.kernels.into_iter().zip(statics).collect() })
    }

    pub fn define(&mut self, of_type: TokenStream, value: TokenStream) -> Ident {
        self.count += 1;
        let ident = format_ident!("__STATIC_GEMM_{}", self.count);
        self.items.extend(quote!(static #ident: #of_type = #value;));
        ident
    }

    fn kernel(&mut self, kernel: &NamedKernel, manifest: Option<&Manifest>) -> syn::Result<Ident> {
        let (runtime, value) = (self.runtime, self.kernel_value(kernel, manifest)?);
        Ok(self.define(quote!(#runtime::Kernel), value))
    }

    pub fn kernel_value(&mut self, kernel: &NamedKernel, manifest: Option<&Manifest>) -> syn::Result<TokenStream> {
        let mut helpers = Vec::new();
        for config in kernel.config.helpers() {
            if !self.helpers.contains_key(&(kernel.target, config)) {
                let ident =
                    self.kernel(&NamedKernel { name: config.to_string(), config, ..kernel.clone() }, manifest)?;
                self.helpers.insert((kernel.target, config), ident);
            }
            helpers.push(self.helpers[&(kernel.target, config)].clone());
        }
        let (runtime, name, object) = (self.runtime, &kernel.name, self.object(kernel, manifest)?);
        let (target, config) = (target_tokens(runtime, kernel.target), config_tokens(runtime, &kernel.config));
        Ok(quote!(#runtime::__private::kernel(#name, #target, #config, &[#(&#helpers),*], #object)))
    }

    /// The static that holds a file of this length.
    pub fn embed(&mut self, path: &Path, len: usize) -> syn::Result<Ident> {
        if !self.objects.contains_key(path) {
            let bytes = include_bytes(path, self.span)?;
            let ident = self.define(quote!([u8; #len]), quote!(*#bytes));
            self.objects.insert(path.into(), ident);
        }
        Ok(self.objects[path].clone())
    }

    fn missing_object(&self, NamedKernel { target, name, config, path, line }: &NamedKernel) -> TokenStream {
        if self.missing == Missing::Allow || *target == Target::Cpu {
            return quote!(::core::option::Option::None);
        }
        let feature = if target.chip().is_some() {
            format!(", or enable the feature `{}` if it is built in", target.feature())
        } else {
            String::new()
        };
        let message = format!(
            "kernel `{}` has no code object for {target}; make one with `static-gemm build` and give its folder as `kernels`{feature}",
            name.escape_debug()
        );
        let message = compile_errors(Error { path: path.clone(), line: Some(*line), message }, self.span).to_string();
        let (runtime, fail) = (self.runtime, quote_spanned!(self.span=> ::core::panic!("{}", #message)));
        let (target, config) = (target_tokens(runtime, *target), config_tokens(runtime, config));
        quote!(match #runtime::__private::builtin_object(#target, &#config) {
            ::core::option::Option::None => #fail,
            found => found,
        })
    }

    fn object(&mut self, kernel: &NamedKernel, manifest: Option<&Manifest>) -> syn::Result<TokenStream> {
        let (runtime, symbol) = (self.runtime, kernel.config.to_string());
        let Some((entry, folder)) = manifest.and_then(|manifest| manifest.kernels.get(&symbol)).zip(self.folder) else {
            return Ok(self.missing_object(kernel));
        };
        let stored = match entry.stored(folder, kernel.target, &symbol) {
            Err(_) if self.missing == Missing::Allow => return Ok(self.missing_object(kernel)),
            stored => stored.map_err(|error| compile_errors(error, self.span))?,
        };
        let deflated = self.embed(&stored.path, stored.bytes as usize)?;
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
