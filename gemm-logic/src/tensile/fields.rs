//! Typed access to the keys of one of Tensile's maps.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::Fault;
use crate::yaml::Node;

pub const LEAVE_OUT: &str = "leave the file out with a filter";

/// A map, sorted by key, with another behind it for the keys that it lacks.
pub struct Fields<'a> {
    pub node: Node<'a>,
    what: &'static str,
    pairs: Vec<(&'a str, Node<'a>)>,
    defaults: Option<&'a Fields<'a>>,
}

/// The items of a list, or of nothing.
pub fn list<'a>(node: Node<'a>, wanted: &str) -> Result<Vec<Node<'a>>, Fault> {
    match node.items() {
        Some(items) => Ok(items.collect()),
        None if node.is_null() => Ok(Vec::new()),
        None => Err(node.expected(wanted)),
    }
}

/// The fault of something that changes Tensile's choice in a way that we do not follow.
pub fn unsupported(node: Node, what: impl Display, cure: &str) -> Fault {
    node.fault(format!("{what} is not supported; {cure}"))
}

impl<'a> Fields<'a> {
    pub fn new(node: Node<'a>, what: &'static str) -> Result<Self, Fault> {
        let mut pairs = Vec::new();
        for (key, value) in node.pairs().ok_or_else(|| node.expected(format!("a map, {what}")))? {
            pairs.push((key.text().ok_or_else(|| key.expected("a key's name"))?, value));
        }
        // Tensile writes keys in order, so this seldom has to sort.
        if !pairs.is_sorted_by(|a, b| a.0 < b.0) {
            pairs.sort_by_key(|(key, _)| *key);
            if let Some([_, (key, value)]) = pairs.array_windows().find(|[a, b]| a.0 == b.0) {
                return Err(value.fault(format!("`{}` is given twice; remove one", key.escape_debug())));
            }
        }
        let fields = Self { node, what, pairs, defaults: None };
        match fields.raw("<<") {
            Some(merge) => Err(unsupported(merge, "the merge key `<<`", "write the keys out")),
            None => Ok(fields),
        }
    }

    pub fn over(self, defaults: Option<&'a Self>) -> Self {
        Self { defaults, ..self }
    }

    /// The keys that start with `prefix`, and their values. Those of the defaults come first, overridden or not.
    pub fn starting(&self, prefix: &'static str) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        self.defaults.into_iter().chain([self]).flat_map(move |fields| {
            let from = &fields.pairs[fields.pairs.partition_point(|(key, _)| *key < prefix)..];
            from.iter().copied().take_while(move |(key, _)| key.starts_with(prefix))
        })
    }

    /// The value, even if it is null.
    pub fn raw(&self, key: &str) -> Option<Node<'a>> {
        match self.pairs.binary_search_by(|(name, _)| (*name).cmp(key)) {
            Ok(at) => Some(self.pairs[at].1),
            Err(_) => self.defaults?.raw(key),
        }
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.raw(key).filter(|node| !node.is_null())
    }

    pub fn missing(&self, key: &str) -> Fault {
        self.node.fault(format!("{} has no `{key}`; add it, or restore the file if it was cut short", self.what))
    }

    pub fn required(&self, key: &str) -> Result<Node<'a>, Fault> {
        self.raw(key).ok_or_else(|| self.missing(key))
    }

    pub fn text(&self, key: &str) -> Result<Option<&'a str>, Fault> {
        self.get(key).map(|node| node.text().ok_or_else(|| node.expected(format!("text for `{key}`")))).transpose()
    }

    /// A boolean, or a number that is on unless it is 0.
    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Fault> {
        let Some(node) = self.get(key) else { return Ok(default) };
        let flag = node.boolean().or_else(|| Some(node.integer()? != 0));
        flag.ok_or_else(|| node.expected(format!("true or false for `{key}`")))
    }

    pub fn integer(&self, key: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Fault> {
        let Some(node) = self.get(key) else { return Ok(None) };
        match node.integer().filter(|value| range.contains(value)) {
            Some(value) => Ok(Some(value)),
            None => Err(node.expected(format!("a whole number from {} to {} for `{key}`", range.start(), range.end()))),
        }
    }

    /// A parameter from 1 to 65,535, so that a product of four cannot overflow.
    pub fn count(&self, key: &str, default: Option<u64>) -> Result<u64, Fault> {
        let value = self.integer(key, 1..=u16::MAX.into())?;
        value.map(|value| value as u64).or(default).ok_or_else(|| self.missing(key))
    }

    pub fn number(&self, key: &str) -> Result<f64, Fault> {
        let node = self.required(key)?;
        node.number().ok_or_else(|| node.expected(format!("a number for `{key}`")))
    }
}
