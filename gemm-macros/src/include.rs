//! `include_logic!` and `include_library!`.

use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};
use quote::quote;
use static_gemm_core::Target;
use static_gemm_logic::{CodeObjects, Filter, Manifest, Sources};
use syn::parse::{ParseStream, Parser};
use syn::{LitBool, LitStr, Token};

use crate::arguments::{self, Word};
use crate::shelves::{Emitter, Missing};
use crate::support::{compile_errors, crate_folder, include_bytes, logic_tokens};

/// Files for other targets are watched too while they are no larger than this together: the compiler loads each one.
const WATCHED_SKIPPED_BYTES: u64 = 16 << 20;

struct Call {
    runtime: TokenStream,
    logic: PathBuf,
    span: Span,
    kernels: Option<LitStr>,
    filter: Filter,
    watch: bool,
}

fn parse(input: TokenStream, known: &[&str]) -> syn::Result<Call> {
    let parser = |input: ParseStream| {
        let (runtime, mut logic) = (arguments::runtime(input)?, input.parse::<Option<LitStr>>()?);
        if logic.is_some() && !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let (mut kernels, mut filter, mut watch) = (None, Filter::default(), true);
        arguments::each_key(input, known, |key, span, input| {
            match key {
                "logic" if logic.is_some() => return Err(syn::Error::new(span, "the path is given twice; remove one")),
                "logic" => logic = Some(input.parse()?),
                "kernels" => kernels = Some(input.parse()?),
                "targets" => filter.targets = arguments::list(input, target)?,
                "filter" => filter.glob = Some(input.parse::<LitStr>()?.value()),
                "retarget" => filter.retarget = arguments::list(input, retarget)?,
                _ => watch = input.parse::<LitBool>()?.value,
            }
            Ok(())
        })?;
        let logic =
            logic.ok_or_else(|| input.error("give the path of a logic file or folder, from Cargo.toml's folder"))?;
        Ok(Call { runtime, logic: crate_folder().join(logic.value()), span: logic.span(), kernels, filter, watch })
    };
    parser.parse2(input)
}

fn target(input: ParseStream) -> syn::Result<Target> {
    input.parse::<Word>()?.target()
}

fn retarget(input: ParseStream) -> syn::Result<(Target, Target)> {
    let from = target(input)?;
    input
        .parse::<Token![=>]>()
        .map_err(|error| syn::Error::new(error.span(), "write `retarget = [gfx1030 => gfx1031]`"))?;
    Ok((from, target(input)?))
}

impl Call {
    fn read(&self) -> syn::Result<Sources> {
        let sources = Sources::read(&self.logic, &self.filter).map_err(|errors| compile_errors(errors, self.span))?;
        sources.require_targets(&self.logic, &self.filter).map_err(|error| compile_errors(error, self.span))?;
        Ok(sources)
    }

    /// Items that make Cargo rebuild when one of the files is edited or removed. They leave nothing in the program.
    fn watch(&self, sources: &Sources, more: &[PathBuf]) -> syn::Result<TokenStream> {
        let skipped_bytes: u64 = sources.skipped().iter().filter_map(|path| Some(path.metadata().ok()?.len())).sum();
        let skipped = if skipped_bytes <= WATCHED_SKIPPED_BYTES { sources.skipped() } else { &[] };
        let paths = sources.paths().chain(skipped.iter().chain(more).map(PathBuf::as_path)).filter(|_| self.watch);
        let included = paths.map(|path| include_bytes(path, self.span)).collect::<syn::Result<Vec<_>>>()?;
        Ok(quote!(#(const _: &[u8] = #included;)*))
    }
}

pub fn logic(input: TokenStream) -> syn::Result<TokenStream> {
    let call = parse(input, &["logic", "targets", "filter", "retarget", "watch"])?;
    let sources = call.read()?;
    let compiled = sources.compile(None).map_err(|errors| compile_errors(errors, call.span))?;
    let (watch, logic) = (call.watch(&sources, &[])?, logic_tokens(&call.runtime, &compiled.bytes));
    Ok(quote!({ #watch const { #logic } }))
}

pub fn library(input: TokenStream) -> syn::Result<TokenStream> {
    let mut call = parse(input, &["logic", "kernels", "targets", "filter", "retarget", "watch"])?;
    call.filter.keep_parameters = true;
    let folder = call.kernels.as_ref().map(|path| crate_folder().join(path.value()));
    if let Some((path, _)) = call.kernels.as_ref().zip(folder.as_deref()).filter(|(_, folder)| !folder.is_dir()) {
        let cure = "give the `--out` of `static-gemm build`, from Cargo.toml's folder, or leave `kernels` out";
        return Err(syn::Error::new(path.span(), format!("there is no folder {:?}; {cure}", path.value())));
    }
    let (mut sources, runtime) = (call.read()?, &call.runtime);
    let objects = folder.as_deref().filter(|_| !sources.tensile_files().is_empty()).map(CodeObjects::read).transpose();
    let objects = objects.map_err(|errors| compile_errors(errors, call.span))?.unwrap_or_default();
    if !objects.is_empty() {
        sources.leave_out_global_splits();
    }
    let mut emitter = Emitter::new(runtime, folder.as_deref(), Missing::TakeBuiltin, call.span);
    let shelves = sources.targets().into_iter().map(|target| Ok(emitter.shelf(&sources, &objects, target)?.ident));
    let shelves = shelves.collect::<syn::Result<Vec<_>>>()?;
    let manifest = |folder: &Path, target| Some(Manifest::path(folder, target)).filter(|path| path.exists());
    let manifests: Vec<_> =
        sources.targets().into_iter().filter_map(|target| manifest(folder.as_deref()?, target)).collect();
    let (watch, items) = (call.watch(&sources, &manifests)?, emitter.items);
    Ok(quote!({ #watch #items #runtime::__private::library(const { &[#(&#shelves),*] }) }))
}
