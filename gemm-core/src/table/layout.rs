//! The records of a [`Logic`], defined once for its writer and its reader.
//!
//! A logic is the length of each section and then the sections. A section is an array of records, and a record is its
//! fields, little-endian, with no padding. Records refer to each other by position.

#![allow(missing_docs)]

use super::Size;
use crate::kernel::{KernelRates, MachineRates};
use crate::{KernelConfig, Op, Target, Type};

/// Gives each kind of field its size, its reader and its writer.
macro_rules! field {
    (bytes u8) => {
        1
    };
    (bytes u16) => {
        2
    };
    (bytes u32) => {
        4
    };
    (bytes u64) => {
        8
    };
    (bytes $record:ident) => {
        $record::BYTES
    };
    (read u8 $bytes:ident) => {
        $bytes[0]
    };
    (read u16 $bytes:ident) => {
        u16::from_le_bytes(*$bytes)
    };
    (read u32 $bytes:ident) => {
        u32::from_le_bytes(*$bytes)
    };
    (read u64 $bytes:ident) => {
        u64::from_le_bytes(*$bytes)
    };
    (read $record:ident $bytes:ident) => {
        $record::from_bytes($bytes)
    };
    (write u8 $value:expr) => {
        [$value]
    };
    (write u16 $value:expr) => {
        $value.to_le_bytes()
    };
    (write u32 $value:expr) => {
        $value.to_le_bytes()
    };
    (write u64 $value:expr) => {
        $value.to_le_bytes()
    };
    (write $record:ident $value:expr) => {
        $value.to_bytes()
    };
}

macro_rules! records {
    ($($(#[$meta:meta])* pub struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ident,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl $name {
            pub const BYTES: usize = 0 $(+ field!(bytes $type))*;

            // Once inlined, only the fields that the caller uses are loaded.
            #[inline(always)]
            pub const fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
                let _rest = bytes.as_slice();
                $(let Some(($field, _rest)) = _rest.split_first_chunk::<{ field!(bytes $type) }>() else {
                    unreachable!()
                };)*
                Self { $($field: field!(read $type $field),)* }
            }

            pub fn to_bytes(&self) -> [u8; Self::BYTES] {
                let (mut bytes, mut _at) = ([0; Self::BYTES], 0);
                $(
                    bytes[_at.._at + field!(bytes $type)].copy_from_slice(&field!(write $type self.$field));
                    _at += field!(bytes $type);
                )*
                bytes
            }
        }
    )*};
}

records! {
    /// A run of records in some section.
    #[derive(Default)]
    pub struct Span {
        start: u32,
        len: u32,
    }

    /// The sizes of one kind of problem on one kind of device. Tables are sorted by `group`, then by rank.
    #[derive(Default)]
    pub struct Table {
        /// See [`group`].
        group: u32,
        /// The compute units that the device must have, or 0.
        compute_units: u32,
        /// The name that the device must have, in `text`, or nothing.
        device: Span,
        rows: Span,
        shards: Span,
        /// The solutions that the cost model compares, in `words`.
        index: Span,
    }

    /// A size and its solution.
    pub struct Row {
        m: u32,
        n: u32,
        batch: u32,
        k: u32,
        solution: u32,
        /// The parts that k is cut into.
        detail: u32,
    }

    /// The perfect hash of some of a table's sizes.
    pub struct Shard {
        seed: u64,
        /// In `words`, each two 16-bit halves.
        displacements: Span,
        /// In `words`, each the position of a row.
        slots: Span,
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

impl Row {
    #[inline(always)]
    pub const fn size(&self) -> Size {
        [self.m, self.n, self.batch, self.k]
    }
}

/// The key of the tables that can serve a target, an input type and two transpositions.
#[inline(always)]
pub const fn group(target: Target, input: Type, [op_a, op_b]: [Op; 2]) -> u32 {
    target.code() << 8 | (input as u32) << 2 | (op_a.transposes() as u32) << 1 | op_b.transposes() as u32
}

macro_rules! sections {
    ($($section:ident / $get:ident: $record:ident,)*) => {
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

            $(
                #[inline(always)]
                pub(super) const fn $get(&self, at: u32) -> $record {
                    $record::from_bytes(&self.$section[at as usize])
                }
            )*
        }
    };
}

sections! {
    tables / table: Table,
    rows / row: Row,
    shards / shard: Shard,
    words / word: Word,
    modelled / modelled: Modelled,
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
