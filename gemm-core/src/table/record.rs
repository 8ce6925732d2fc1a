//! Declares a record: a struct whose fields are stored little-endian, with no padding, and read in a `const fn`.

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
        #[derive(Clone, Copy, Debug, PartialEq)]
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

pub(super) use {field, records};
