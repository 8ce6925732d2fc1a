//! The type of a checked declaration. What depends on logic or on features is left to const evaluation.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use static_gemm_core::{Activation, Op};
use syn::spanned::Spanned;

use super::check::{Bias, Config};
use crate::support::{element_tokens, target_tokens};

/// What stands for a size that is given at run time, where only the type and the transpositions matter.
const ANY_SIZE: u64 = 1024;

pub fn emit(runtime: &TokenStream, config: &Config) -> TokenStream {
    let Config { written, input, output, .. } = config;
    let (attributes, visibility, name) = (&written.attributes, &written.visibility, &written.name);
    let (input, output) = (element_tokens(runtime, *input), element_tokens(runtime, *output));
    let order = if config.row_major { quote!(#runtime::RowMajor) } else { quote!(#runtime::ColMajor) };
    let [m, n, k, batch] = config.sizes.each_ref().map(|size| match size {
        Some(size) => size.to_token_stream(),
        None => quote!(#runtime::DYN),
    });
    let (rows, columns, depth) = (quote!({ #name::M }), quote!({ #name::N }), quote!({ #name::K }));
    let stored =
        |op: Op, rows, columns| if op.transposes() { quote!(#columns, #rows) } else { quote!(#rows, #columns) };
    let (stored_a, stored_b) = (stored(config.ops[0], &rows, &depth), stored(config.ops[1], &depth, &columns));
    let [a, b] = [(quote!(a), config.ops[0]), (quote!(b), config.ops[1])].map(|(operand, op)| {
        let (transpose, conjugate) = (op.transposes().then(|| quote!(.t())), op.conjugates().then(|| quote!(.conj())));
        quote!(#runtime::Operand::operand(#operand).untyped() #transpose #conjugate)
    });
    let Epilogue { parameters, arguments, calls } = epilogue(runtime, config, &output);
    let parameters = quote! {
        a: impl #runtime::Operand<'a, #input, #stored_a, #order>,
        b: impl #runtime::Operand<'a, #input, #stored_b, #order>,
        d: impl #runtime::OperandMut<'a, #output, #rows, #columns, #order>,
        #parameters
    };
    let (summary, selection) = (summary(config), selection(runtime, config, &order));
    quote! {
        #(#attributes)*
        #[doc = ""]
        #[doc = #summary]
        #[derive(Clone, Copy, Debug)]
        #visibility struct #name;

        #[allow(dead_code, clippy::too_many_arguments)]
        impl #name {
            /// The rows of D, or `DYN`.
            pub const M: usize = #m;
            /// The columns of D, or `DYN`.
            pub const N: usize = #n;
            /// The length of each sum, or `DYN`.
            pub const K: usize = #k;
            /// The number of products, or `DYN`.
            pub const BATCH: usize = #batch;

            /// This GEMM of these operands, as they are stored. Set alpha, beta or C on it, then run it or plan it.
            #[inline(always)]
            pub fn gemm<'a>(#parameters) -> #runtime::SGemm<'a, #input, #output, #rows, #columns, #depth, Self> {
                let d = #runtime::OperandMut::operand(d).untyped();
                #runtime::SGemm::declared(#runtime::Gemm::new(#a, #b, d) #calls)
            }

            /// Runs it with an alpha of 1 and a beta of 0, on a stream or on a device's default one.
            #[inline(always)]
            pub fn run<'a>(
                #parameters
                stream: impl ::core::convert::AsRef<#runtime::Stream>,
            ) -> ::core::result::Result<(), #runtime::Error> {
                Self::gemm(a, b, d, #arguments).run(stream)
            }

            /// The kernels that it can select on a target. With constant sizes they are its shortlist, best first.
            pub fn kernels(target: #runtime::Target) -> impl ::core::iter::Iterator<Item = &'static #runtime::Kernel> {
                <Self as #runtime::Declared>::NARROWED.kernels(target)
            }
        }

        #selection
    }
}

struct Epilogue {
    parameters: TokenStream,
    arguments: TokenStream,
    /// On the `Gemm`.
    calls: TokenStream,
}

fn epilogue(runtime: &TokenStream, config: &Config, output: &TokenStream) -> Epilogue {
    let (mut parameters, mut arguments, mut calls) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
    let (name, span_of) = (&config.written.name, |of| quote!(impl ::core::convert::Into<#runtime::Span<'a, #of>>));
    if let Some(bias) = config.bias {
        let (size, length, method) = match bias {
            Bias::PerRow => (&config.sizes[0], quote!(#name::M), quote!(bias_per_row)),
            Bias::PerColumn => (&config.sizes[1], quote!(#name::N), quote!(bias_per_column)),
        };
        let of = if size.is_some() {
            quote!(impl #runtime::Vector<'a, #output, { #length }>)
        } else {
            span_of(output.clone())
        };
        parameters.extend(quote!(bias: #of,));
        arguments.extend(quote!(bias,));
        calls.extend(quote!(.#method(bias)));
    }
    if config.scaled {
        let factors = span_of(quote!(::core::primitive::f32));
        parameters.extend(quote!(scale_a: #factors, scale_b: #factors,));
        arguments.extend(quote!(scale_a, scale_b,));
        calls.extend(quote!(.scale_a(scale_a).scale_b(scale_b)));
    }
    let activation = variant(runtime, "Activation", config.activation);
    let precision = variant(runtime, "Precision", config.precision);
    calls.extend(quote!(.activation(#activation).precision(#precision)));
    Epilogue { parameters, arguments, calls }
}

fn variant(runtime: &TokenStream, of: &str, value: impl std::fmt::Debug) -> TokenStream {
    let (of, value) = (format_ident!("{of}"), format_ident!("{}", format!("{value:?}")));
    quote!(#runtime::#of::#value)
}

/// The column-major problem, which for row-major operands is the transposed one.
fn problem(runtime: &TokenStream, config: &Config) -> TokenStream {
    let (name, mut ops) = (&config.written.name, config.ops);
    let mut sizes = [quote!(M), quote!(N), quote!(K), quote!(BATCH)];
    for (size, written) in sizes.iter_mut().zip(&config.sizes) {
        *size = if written.is_some() { quote!(#name::#size as u64) } else { quote!(#ANY_SIZE) };
    }
    if config.row_major {
        ops.reverse();
        sizes.swap(0, 1);
    }
    let ([m, n, k, batch], [op_a, op_b]) = (sizes, ops.map(|op| variant(runtime, "Op", op)));
    let (input, output) = (variant(runtime, "Type", config.input), variant(runtime, "Type", config.output));
    let (bias, scaled, activation) =
        (config.bias.is_some(), config.scaled, variant(runtime, "Activation", config.activation));
    let precision = variant(runtime, "Precision", config.precision);
    quote!(#runtime::Problem {
        precision: #precision,
        bias: #bias,
        scaled: #scaled,
        activation: #activation,
        ..#runtime::Problem::tight(#input, #output, [#op_a, #op_b], [#m, #n, #k], #batch)
    })
}

/// The items that check the GEMM against its library and cut that down. They are named, so `cargo check` evaluates them.
fn selection(runtime: &TokenStream, config: &Config, order: &TokenStream) -> TokenStream {
    let (written, private) = (&config.written, quote!(#runtime::__private));
    let (name, problem, constant) = (&written.name, problem(runtime, config), config.sizes.iter().all(Option::is_some));
    let own_library = written.library.is_some();
    let library = match &written.library {
        Some(library) => quote_spanned!(library.span()=> &#library),
        None => quote!(#runtime::Library::builtin()),
    };
    let pinned = written.words.get("kernel");
    let pinned_name = pinned.map(|word| &word.text).map_or(quote!(None), |name| quote!(Some(#name)));
    let required: Vec<_> = config.targets.iter().map(|&(target, _)| target_tokens(runtime, target)).collect();
    let targets =
        config.targets.iter().zip(&required).map(|(&(_, span), target)| demand(span, quote!(check_target(#target))));
    let others = [
        required.is_empty().then(|| demand(written.words["input"].span, quote!(check_any_target()))),
        pinned.map(|word| demand(word.span, quote!(check_pinned()))),
        written.flags.get("tuned").map(|&span| demand(span, quote!(check_tuned()))),
    ];
    quote! {
        #[allow(long_running_const_eval, clippy::large_const_arrays)]
        const _: () = {
            const __WANTED: #private::Wanted = #private::Wanted {
                library: #library,
                problem: #problem,
                constant: #constant,
                pinned: ::core::option::Option::#pinned_name,
                required: &[#(#required),*],
            };
            #(#targets)*
            #(#others)*
            const __ROOM: [usize; 3] = __WANTED.room();
            const __PICKS: &[::core::option::Option<#private::Pick>] = &__WANTED.picks::<{ __ROOM[0] }>();

            impl #runtime::Declared for #name {
                const OWN_LIBRARY: bool = #own_library;
                type Order = #order;
                const TRANSPOSES: [bool; 2] = [__WANTED.problem.op_a.transposes(), __WANTED.problem.op_b.transposes()];
                const BATCH: usize = #name::BATCH;
                const NARROWED: #private::Narrowed = #private::Narrowed {
                    picks: &#private::trim::<_, { #private::filled(__PICKS) }>(__PICKS),
                    searched: &__WANTED.searched::<{ __ROOM[1] }>(),
                    solutions: &__WANTED.solutions::<{ __ROOM[2] }>(),
                };
            }
        };
    }
}

/// A compile error at `span` if the check gives a message.
fn demand(span: Span, check: TokenStream) -> TokenStream {
    let message = quote!(message);
    let fail = quote_spanned!(span=> ::core::panic!("{}", #message.as_str()));
    quote!(const _: () = if let ::core::option::Option::Some(#message) = __WANTED.#check { #fail };)
}

/// The declaration in words, for the type's documentation.
fn summary(config: &Config) -> String {
    let Config { input, output, ops: [op_a, op_b], activation, .. } = config;
    let side = |name: &str, op: &Op| match op {
        Op::N => name.to_owned(),
        op if op.conjugates() => format!("{name}ᴴ"),
        _ => format!("{name}ᵀ"),
    };
    let bias = if config.bias.is_some() { " + bias" } else { "" };
    let sum = format!("alpha {} {} + beta C{bias}", side("A", op_a), side("B", op_b));
    let formula = if *activation == Activation::None { sum } else { format!("{activation}({sum})") };
    let sizes = super::parse::SIZES.iter().zip(&config.sizes).map(|(name, size)| match size {
        Some(size) => format!("{name} = `{}`", size.to_token_stream().to_string().replace(['`', '\n'], " ")),
        None => format!("{name} given at run time"),
    });
    let order = if config.row_major { "row" } else { "column" };
    format!(
        "`D = {formula}` from `{input}` to `{output}`, {order}-major, with {}.",
        sizes.collect::<Vec<_>>().join(", ")
    )
}
