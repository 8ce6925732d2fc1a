//! Emits the kernels that the solutions of Tensile's logic are bound to.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use static_gemm_core::kernel::Family;
use static_gemm_core::kernel::foreign::{Schedule, Slot};
use static_gemm_core::{KernelConfig, Target, Type};
use static_gemm_logic::{BoundKernel, Carrier, CodeObjects, Error, Manifest, NamedKernel, TensileFile};

use crate::shelves::Emitter;
use crate::support::{compile_errors, config_tokens, target_tokens};

/// Binds one target's solutions.
pub struct Binder<'a> {
    target: Target,
    objects: &'a CodeObjects,
    manifest: Option<&'a Manifest>,
    /// The static that holds the target's tables.
    logic: &'a Ident,
    carrier: Option<Carrier>,
    /// What solutions that are never selected are bound to.
    unused: Option<Ident>,
    generated: HashMap<KernelConfig, Ident>,
    /// The static of each kernel, by its symbol.
    pub kernels: BTreeMap<String, Ident>,
}

impl<'a> Binder<'a> {
    pub fn new(target: Target, objects: &'a CodeObjects, manifest: Option<&'a Manifest>, logic: &'a Ident) -> Self {
        let (unused, generated, kernels) = Default::default();
        Self { target, objects, manifest, logic, carrier: target.chip().map(Carrier::new), unused, generated, kernels }
    }

    /// The static of each of a file's solutions, the first of which has the id `first`.
    pub fn file(&mut self, emitter: &mut Emitter, file: &TensileFile, first: u32) -> syn::Result<Vec<Ident>> {
        let mut statics = Vec::new();
        if self.objects.is_empty() {
            for position in 0..file.solutions.len() {
                statics.push(self.generated(emitter, file, position)?);
            }
        } else {
            let bound = self.objects.bind(file, self.target).map_err(|errors| compile_errors(errors, emitter.span))?;
            for (kernel, id) in bound.iter().zip(first..) {
                statics
                    .push(kernel.as_ref().map(|kernel| self.built_by_tensile(emitter, file, kernel, id)).transpose()?);
            }
        }
        Ok(statics.into_iter().map(|bound| bound.unwrap_or_else(|| self.unused(emitter))).collect())
    }

    fn generated(&mut self, emitter: &mut Emitter, file: &TensileFile, position: usize) -> syn::Result<Option<Ident>> {
        let (solution, target) = (&file.solutions[position], self.target);
        let Some(carrier) = &mut self.carrier else {
            let message =
                format!("no kernel can be generated for {target}; give a folder of code objects as `kernels`");
            return Err(compile_errors(Error { path: file.path.clone(), line: None, message }, emitter.span));
        };
        let Some(config) = carrier.config(file, solution) else { return Ok(None) };
        if !self.generated.contains_key(&config) {
            let kernel =
                NamedKernel { target, name: config.to_string(), config, path: file.path.clone(), line: solution.line };
            let (value, runtime) = (emitter.kernel_value(&kernel, self.manifest)?, emitter.runtime);
            let ident = emitter.define(quote!(#runtime::Kernel), quote!(#runtime::__private::carried(#value)));
            self.kernels.insert(kernel.name, ident.clone());
            self.generated.insert(config, ident);
        }
        Ok(self.generated.get(&config).cloned())
    }

    fn built_by_tensile(
        &mut self,
        emitter: &mut Emitter,
        file: &TensileFile,
        kernel: &BoundKernel,
        id: u32,
    ) -> syn::Result<Ident> {
        let BoundKernel { symbol, argument_bytes, registers, shared_bytes, object_bytes, .. } = kernel;
        let Schedule { threads, mapping, stagger, stagger_steps } = kernel.schedule;
        let (runtime, logic, object) =
            (emitter.runtime, self.logic, emitter.embed(&kernel.path, *object_bytes as usize)?);
        let slots = kernel.slots.iter().map(|&Slot { argument, offset, bytes }| {
            let argument: TokenStream = format!("{argument:?}").parse().expect("an enum's Debug form is Rust");
            quote!(Slot { argument: #argument, offset: #offset, bytes: #bytes })
        });
        let [op_a, op_b] = file.problem_type.ops.map(|op| format_ident!("{}", format!("{op:?}")));
        let output = format_ident!("{}", format!("{:?}", kernel.output));
        let (target, config) = (target_tokens(runtime, self.target), config_tokens(runtime, &kernel.config));
        let value = quote!({
            use #runtime::__private::foreign::{Argument::*, Matrix::*, Schedule, Slot};
            static TENSILE: #runtime::__private::TensileKernel = #runtime::__private::TensileKernel {
                object: &#object,
                resources: #runtime::Resources { registers: #registers, shared_bytes: #shared_bytes, object_bytes: #object_bytes },
                logic: &#logic,
                solution: #id,
                ops: [#runtime::Op::#op_a, #runtime::Op::#op_b],
                output: #runtime::Type::#output,
                schedule: Schedule { threads: #threads, mapping: #mapping, stagger: #stagger, stagger_steps: #stagger_steps },
                slots: &[#(#slots),*],
                argument_bytes: #argument_bytes,
                code: &#runtime::__private::TENSILE_CODE,
            };
            #runtime::__private::built_by_tensile(#symbol, #target, #config, &TENSILE)
        });
        let ident = emitter.define(quote!(#runtime::Kernel), value);
        self.kernels.entry(symbol.clone()).or_insert_with(|| ident.clone());
        Ok(ident)
    }

    /// A kernel of a type that no problem has.
    fn unused(&mut self, emitter: &mut Emitter) -> Ident {
        let (runtime, config) = (emitter.runtime, KernelConfig::new(Family::Tensile, Type::I32));
        let (target, config) = (target_tokens(runtime, self.target), config_tokens(runtime, &config));
        let value = quote!(#runtime::__private::kernel("unused", #target, #config, &[], ::core::option::Option::None));
        self.unused.get_or_insert_with(|| emitter.define(quote!(#runtime::Kernel), value)).clone()
    }
}
