//! The records of a [`Logic`], defined once for its writer and its reader.
//!
//! A logic is the length of each section and then the sections. A section is an array of records, which
//! refer to each other by position.

#![allow(missing_docs, reason = "the module is hidden: only gemm-logic writes these")]

use super::Size;
use super::record::{field, records};
use crate::KernelConfig;
use crate::kernel::{Floors, KernelRates, MachineRates, Quartet};
use crate::named::named_enum;

records! {
    /// A run of records in some section.
    #[derive(Default, Eq, PartialOrd, Ord)]
    pub struct Span {
        start: u32,
        len: u32,
    }

    /// What decides, with the group, which tables serve a query. Most of its bytes are fields of the query as they are.
    #[derive(Default, Eq, PartialOrd, Ord)]
    pub struct Signature {
        types: u64,
        operation: u64,
    }

    /// The sizes of one kind of problem on one kind of device. Tables are sorted by `group`, then by rank.
    #[derive(Default)]
    pub struct Table {
        /// See `group`.
        group: u64,
        /// A [`Search`].
        search: u8,
        /// The bits of a query's [`Signature`] that must be as in `signature`.
        mask: Signature,
        signature: Signature,
        /// The facts that every one of its solutions forbids.
        forbids: u16,
        /// 1 for cards alone, 2 for APUs alone, or 0.
        apu: u8,
        /// The compute units that the device must have, or 0.
        compute_units: u32,
        /// The name that the device must have, in `text`, or nothing.
        device: Span,
        rows: Span,
        buckets: Span,
        seed: u64,
        /// The solutions that the cost model compares, in `words`; or `branches`; or `regions`.
        index: Span,
        /// A GPU's `index`, four by four.
        heats: Span,
        /// In `parts`, if it is for a precision other than full: a table of its kernels of each precision.
        parts: Span,
        /// The largest number in any of its sizes.
        largest: u32,
        /// The classes of its rows. See [`Row::class`].
        classes: u64,
        /// The first of the files that were merged into it, and how many those are.
        file: u32,
        files: u32,
    }

    /// A size and its solution.
    pub struct Row {
        m: u32,
        n: u32,
        batch: u32,
        k: u32,
        solution: u32,
        /// In our tables, the parts that k is cut into. In Tensile's, see [`Row::class`] and [`Row::speed`].
        detail: u32,
    }

    /// A few sizes of a perfect hash, and their displacement.
    #[derive(Default)]
    pub struct Bucket {
        /// In `words`, each the position of a row.
        slots: u32,
        mask: u8,
        rotation: u8,
        factor: u8,
        offset: u8,
    }

    /// One of our kernels, as one logic file gives it.
    pub struct Modelled {
        config: KernelConfig,
        rates: KernelRates,
        machine: MachineRates,
        measured: u8,
        /// In `text`.
        name: Span,
        file: u32,
        position: u32,
    }

    /// Four similar kernels of one table, which the cost model weighs together. The last may be repeated.
    pub struct Heat {
        floors: Floors,
        quartet: u32,
        /// Their solutions, ascending.
        ids: Lanes,
    }

    /// What one of Tensile's solutions asks of a query.
    #[derive(Default, Eq, PartialOrd, Ord)]
    pub struct Conditions {
        /// A bit for each `Fact` that must not hold.
        forbids: u16,
        /// The low bits that must be 0.
        m_zeros: u16,
        n_zeros: u16,
        k_zeros: u16,
        min_m: u16,
        min_n: u16,
        min_k: u32,
        /// The least of the next four.
        safe_ld: u64,
        max_lda: u64,
        max_ldb: u64,
        max_ldc: u64,
        max_ldd: u64,
        workspace_per_element: u32,
        /// The most workspace that it uses, as a power of two.
        workspace_bits: u8,
        /// Rarer conditions, in `tests`.
        tests: Span,
    }

    /// One of Tensile's solutions. Its number follows those of all `modelled` records.
    pub struct Solution {
        conditions: Conditions,
        file: u32,
        position: u32,
        split_k: u32,
        tile_m: u16,
        tile_n: u16,
        tile_k: u16,
    }

    /// One of the rarer conditions.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Test {
        /// A [`Comparison`].
        comparison: u8,
        /// A [`Quantity`].
        quantity: u8,
        value: u64,
    }

    /// One number for each kernel of a [`Heat`] or, as the bits of an `f32`, for each child of a [`Branch`].
    pub struct Lanes {
        first: u32,
        second: u32,
        third: u32,
        fourth: u32,
    }

    /// The least and the most that the rows under each child have along one axis, rounded outwards.
    pub struct Extent {
        least: Lanes,
        most: Lanes,
    }

    /// A node of the tree over a Euclidean table. Its four children are in `children`, at four times its position.
    ///
    /// Tuned sizes often lie along lines of equal m - n, which boxes in m and n alone would bound loosely.
    pub struct Branch {
        m: Extent,
        n: Extent,
        k: Extent,
        sum: Extent,
        difference: Extent,
    }

    /// Some rows, or with a `len` of 0 the branch at `start`. One that is not there has no classes.
    #[derive(Default)]
    pub struct Child {
        classes: u64,
        below: Span,
    }

    /// An entry of a decision-tree table.
    pub struct Region {
        /// In `tests`.
        tests: Span,
        /// In `words`, two for each tree: its solution, and its root in `forks`.
        trees: Span,
        fallback: u32,
    }

    /// A node of a decision tree. It leads to a later node, to [`Fork::YES`] or to [`Fork::NO`].
    pub struct Fork {
        feature: u32,
        /// The bits of an `f32`.
        threshold: u32,
        at_most: u32,
        above: u32,
    }

    /// A number that decision trees compare. Its factors are the bits of `f32`s.
    pub struct Feature {
        /// A [`Formula`].
        formula: u8,
        per_m: u32,
        per_n: u32,
        per_unit: u32,
        per_wave: u32,
    }

    /// A logic file.
    pub struct File {
        /// In `text`.
        path: Span,
    }

    pub struct Word {
        value: u32,
    }
}

named_enum! {
    /// How a table is searched.
    pub enum Search {
        /// Ours: an exact size, or else the cost model.
        Model = "cost model",
        /// The exact size or nothing.
        Equality = "Equality",
        /// The nearest m, n and k.
        Euclidean = "Euclidean",
        /// The next larger m and n, and then the nearest k.
        GridBased = "GridBased",
        /// The first tree that says yes.
        DecisionTree = "DecisionTree",
        /// Never: its solutions are not chosen by size.
        FreeSize = "FreeSize",
    }
}

named_enum! {
    /// How a test compares its quantity with its value.
    pub enum Comparison {
        /// `=`.
        Equal = "equal to",
        /// `>`.
        Above = "above",
        /// `<`.
        Below = "below",
        /// The value divides the quantity.
        Multiple = "a multiple of",
    }
}

named_enum! {
    /// A number that a query has. The sizes are in the order of Tensile's dimensions.
    pub enum Quantity {
        /// m.
        M = "m",
        /// n.
        N = "n",
        /// The number of products.
        Batch = "batch",
        /// k.
        K = "k",
        /// Always 1.
        Step = "the stride within a column",
        /// A's leading dimension.
        Lda = "lda",
        /// A's batch stride.
        StrideA = "stride_a",
        /// B's leading dimension.
        Ldb = "ldb",
        /// B's batch stride.
        StrideB = "stride_b",
        /// C's leading dimension.
        Ldc = "ldc",
        /// C's batch stride.
        StrideC = "stride_c",
        /// D's leading dimension.
        Ldd = "ldd",
        /// D's batch stride.
        StrideD = "stride_d",
        /// The solution's tiles in one matrix of D.
        Tiles = "the number of tiles (MultipleBufferSingleKernel)",
        /// The device's compute units.
        ComputeUnits = "the number of compute units (WorkGroupMappingXCC)",
        /// Always 0: it stands for a solution whose own parameters disagree.
        Mapping = "the number of valid mappings (WorkGroupMappingXCC)",
    }
}

named_enum! {
    /// The kinds of feature, by Tensile's names.
    pub enum Formula {
        M = "FreeSizeA",
        N = "FreeSizeB",
        K = "BoundSize",
        TileM = "Tile0Granularity",
        TileN = "Tile1Granularity",
        Units = "CUGranularity",
        Waves = "WavesPerSIMD",
    }
}

impl Row {
    /// The class of the rows whose conditions are too rare to have one of their own.
    pub const MIXED: u32 = 63;

    #[inline(always)]
    pub const fn size(&self) -> Size {
        [self.m, self.n, self.batch, self.k]
    }

    /// Rows of one class have the same conditions, so one refusal rules out all of them.
    #[inline(always)]
    pub const fn class(&self) -> u32 {
        self.detail & Self::MIXED
    }

    /// The rank of its speed in the table, with 0 the slowest.
    #[inline(always)]
    pub const fn speed(&self) -> u32 {
        self.detail >> 7
    }

    /// Whether its solution is known to accept its size: see [`Conditions::is_settled`].
    #[inline(always)]
    pub const fn is_settled(&self) -> bool {
        self.detail & 1 << 6 != 0
    }

    pub const fn detail(speed: u32, settled: bool, class: u32) -> u32 {
        speed << 7 | (settled as u32) << 6 | class
    }
}

impl Child {
    /// The sizes in a full leaf. The first row of each comes before all the others.
    pub const SIZES: usize = 8;
}

impl Fork {
    pub const YES: u32 = u32::MAX - 1;
    pub const NO: u32 = u32::MAX;
}

macro_rules! sections {
    ($($section:ident $(/ $get:ident)?: $record:ident,)*) => {
        /// Logic compiled to tables: everything needed to choose a solution, and no kernels.
        ///
        /// It borrows a byte string, so it costs nothing to load, and it selects in a `const` as it does at run time.
        #[derive(Clone, Copy)]
        pub struct Logic<'a> {
            $(pub(super) $section: &'a [[u8; $record::BYTES]],)*
            text: &'a [u8],
        }

        /// The bytes of each section, as the builder gathers them.
        #[derive(Default)]
        pub struct Sections<B> {
            $(pub $section: B,)*
            pub text: B,
        }

        impl<B: AsRef<[u8]>> Sections<B> {
            /// Writes what [`Logic::from_bytes`] reads.
            pub fn write(&self, mut out: impl FnMut(&[u8])) {
                $(out(&(self.$section.as_ref().len() as u32).to_le_bytes());)*
                $(out(self.$section.as_ref());)*
                out(self.text.as_ref());
            }
        }

        impl<'a> Logic<'a> {
            /// Logic that selects nothing.
            pub const EMPTY: Self = Self { $($section: &[],)* text: &[] };

            /// Finds the sections in bytes that this version of `static-gemm-logic` wrote. Others may cause a panic.
            #[doc(hidden)]
            pub const fn from_bytes(rest: &'a [u8]) -> Self {
                $(let Some(($section, rest)) = rest.split_first_chunk() else { panic!("not a logic table") };)*
                $(let ($section, rest) = rest.split_at(u32::from_le_bytes(*$section) as usize);)*
                Self { $($section: $section.as_chunks().0,)* text: rest }
            }

            /// The bytes that these tables add to a program.
            pub const fn size_in_bytes(&self) -> usize {
                self.text.len() $(+ 4 + self.$section.len() * $record::BYTES)*
            }

            $($(
                #[inline(always)]
                pub(super) const fn $get(&self, at: u32) -> $record {
                    $record::from_bytes(&self.$section[at as usize])
                }
            )?)*
        }
    };
}

sections! {
    tables / table: Table,
    // Unless there is only one group, a hash table with linear probing: each one's first table, or `u32::MAX`.
    groups / group: Word,
    parts / part: Table,
    rows / row: Row,
    buckets / bucket: Bucket,
    words / word: Word,
    modelled / modelled: Modelled,
    heats: Heat,
    quartets: Quartet,
    solutions / tensile: Solution,
    tests / test: Test,
    branches / branch: Branch,
    children / child: Child,
    regions / region: Region,
    forks / fork: Fork,
    features / feature: Feature,
    files / file: File,
}

impl<'a> Logic<'a> {
    pub(super) const fn bytes(&self, span: Span) -> &'a [u8] {
        self.text.split_at(span.start as usize).1.split_at(span.len as usize).0
    }

    pub(super) const fn text(&self, span: Span) -> &'a str {
        match core::str::from_utf8(self.bytes(span)) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

impl core::fmt::Debug for Logic<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let (files, tables, rows) = (self.files.len(), self.tables.len(), self.rows.len());
        f.debug_struct("Logic").field("files", &files).field("tables", &tables).field("rows", &rows).finish()
    }
}
