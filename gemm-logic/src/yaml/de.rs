//! Reads serde types from a node, so that their errors carry its line.

use std::collections::HashSet;
use std::fmt;

use serde::de::value::{BorrowedStrDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::Node;
use super::tree::Pairs;
use crate::error::{Fault, Faults, did_you_mean};

impl<'a> Node<'a> {
    pub fn read<T: de::Deserialize<'a>>(self) -> Result<T, Fault> {
        T::deserialize(self).map_err(|fault| self.locate(fault))
    }

    /// The keys and values of a map, or of nothing. A repeated key is a fault.
    pub fn named(self, wanted: &str, faults: &mut Faults) -> Vec<(&'a str, u32, Self)> {
        if self.pairs().is_none() && !self.is_null() {
            faults.0.push(self.expected(wanted));
        }
        let mut seen = HashSet::new();
        let named = self.pairs().into_iter().flatten().filter_map(|(key, value)| {
            let name = faults.keep(key.text().ok_or_else(|| key.expected("a name")))?;
            if !seen.insert(name) {
                faults.add(key.line(), format!("{key} is given twice; remove or rename one"));
            }
            Some((name, key.line(), value))
        });
        named.collect()
    }

    fn locate(self, fault: Fault) -> Fault {
        Fault { line: fault.line.or(Some(self.line())), ..fault }
    }
}

fn unknown(what: &str, word: &str, known: &[&str]) -> Fault {
    let hint = did_you_mean(word, known);
    let hint = if hint.is_empty() { format!("; use one of {}", known.join(", ")) } else { hint };
    de::Error::custom(format!("unknown {what} `{}`{hint}", format!("{word:.60}").escape_debug()))
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self { line: None, message: message.to_string() }
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        unknown("key", field, known)
    }

    fn unknown_variant(variant: &str, known: &'static [&'static str]) -> Self {
        unknown("value", variant, known)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format!("`{field}` is missing; add it"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format!("`{field}` is given twice; remove one"))
    }
}

impl<'a> de::Deserializer<'a> for Node<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let read = if let Some(items) = self.items() {
            SeqDeserializer::new(items).deserialize_any(visitor)
        } else if let Some(pairs) = self.pairs() {
            visitor.visit_map(Map { pairs, pending: None })
        } else if self.is_null() {
            visitor.visit_unit()
        } else if let Some(flag) = self.boolean() {
            visitor.visit_bool(flag)
        } else if let Some(integer) = self.integer() {
            visitor.visit_i64(integer)
        } else if let Some(number) = self.number() {
            visitor.visit_f64(number)
        } else {
            visitor.visit_borrowed_str(self.text().unwrap_or_default())
        };
        read.map_err(|fault| self.locate(fault))
    }

    /// Any scalar is text where text is wanted: a hash may happen to be all digits.
    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        let text = self.text().filter(|_| !self.is_null()).ok_or_else(|| self.expected("text"))?;
        visitor.visit_borrowed_str(text).map_err(|fault| self.locate(fault))
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        self.pairs().ok_or_else(|| self.expected("a map of keys and values"))?;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, names: &[&'a str], visitor: V) -> Result<V::Value, Fault> {
        let text = self.text().ok_or_else(|| self.expected(format!("one of {}", names.join(", "))))?;
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(text)).map_or(text, |name| name);
        visitor.visit_enum(BorrowedStrDeserializer::new(name)).map_err(|fault| self.locate(fault))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct seq tuple
        tuple_struct map ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Fault> for Node<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Map<'a> {
    pairs: Pairs<'a>,
    pending: Option<(Node<'a>, Node<'a>)>,
}

impl<'a> de::MapAccess<'a> for Map<'a> {
    type Error = Fault;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>, Fault> {
        self.pending = self.pairs.next();
        self.pending.map(|(key, _)| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (key, value) = self.pending.take().ok_or_else(|| de::Error::custom("a value has no key"))?;
        let within = |fault: Fault| value.locate(Fault { message: format!("in {key}: {}", fault.message), ..fault });
        seed.deserialize(value).map_err(within)
    }
}
