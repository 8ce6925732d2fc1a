//! The tree, and the limits that are applied as it grows.

use std::collections::HashMap;
use std::fmt;

use super::events::{Event, Parser};
use super::{FREE_ALIASED, MAX_ALIAS_GROWTH, MAX_DEPTH};
use crate::error::Fault;

#[derive(Clone, Copy)]
enum Value {
    /// The range of `Tree::text` that holds it.
    Scalar {
        start: u32,
        end: u32,
        plain: bool,
    },
    /// Its children follow it, up to `end`.
    Collection {
        end: u32,
        len: u32,
        map: bool,
    },
    Alias(u32),
}

#[derive(Clone, Copy)]
struct Entry {
    value: Value,
    line: u32,
}

/// A document, as its nodes in the order of the text.
pub struct Tree {
    entries: Vec<Entry>,
    text: String,
}

/// A collection whose end has not been read yet.
struct Open {
    at: u32,
    map: bool,
    len: u32,
    weight_before: u64,
    anchor: Option<Vec<u8>>,
}

impl Tree {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        Self::parse_until(bytes, |_, _| false)
    }

    /// Stops after the first child of the top node for which `is_last` holds, given its position and its key, if any.
    pub fn parse_until(bytes: &[u8], is_last: impl Fn(u32, Option<&[u8]>) -> bool) -> Result<Self, Fault> {
        let mut parser = Parser::new(bytes);
        let (mut entries, mut text) = (Vec::<Entry>::new(), Vec::new());
        let mut open = Vec::<Open>::new();
        let mut anchors = HashMap::<Vec<u8>, (u32, u64)>::new();
        // What a reader may have to visit, with long scalars counting as several values.
        let weight = |entries: usize, text: usize, aliased: u64| (entries + text / 16) as u64 + aliased;
        let (mut aliased, mut len) = (0, 0);
        let mut key_at = 0;
        loop {
            let at = entries.len() as u32;
            if let [Open { map, .. }] = *open.as_slice() {
                let key = match entries.get(key_at).map(|entry| entry.value) {
                    Some(Value::Scalar { start, end, .. }) if map => Some(&text[start as usize..end as usize]),
                    _ => None,
                };
                if len > 0 && !(map && len % 2 == 1) && is_last(len - 1, key) {
                    entries[0].value = Value::Collection { end: at, len, map };
                    break;
                }
                key_at = if len % 2 == 0 { at as usize } else { key_at };
            }
            let (event, line) = parser.next()?;
            let value = match event {
                Event::Scalar { text: scalar, plain, anchor } => {
                    if let Some(anchor) = anchor {
                        anchors.insert(anchor.to_vec(), (at, weight(1, scalar.len(), 0)));
                    }
                    let start = text.len() as u32;
                    text.extend_from_slice(scalar);
                    Value::Scalar { start, end: text.len() as u32, plain }
                }
                Event::Open { map, anchor } => {
                    if open.len() == MAX_DEPTH {
                        return Err(Fault::at(
                            line,
                            format!("nested over {MAX_DEPTH} deep, as no logic is; flatten it"),
                        ));
                    }
                    let weight_before = weight(entries.len(), text.len(), aliased);
                    open.push(Open { at, map, len, weight_before, anchor: anchor.map(<[u8]>::to_vec) });
                    entries.push(Entry { value: Value::Alias(at), line });
                    len = 0;
                    continue;
                }
                Event::Close => {
                    let Some(closed) = open.pop() else { continue };
                    entries[closed.at as usize].value = Value::Collection { end: at, len, map: closed.map };
                    if let Some(anchor) = closed.anchor {
                        let own = weight(entries.len(), text.len(), aliased) - closed.weight_before;
                        anchors.insert(anchor, (closed.at, own));
                    }
                    len = closed.len + 1;
                    continue;
                }
                Event::Alias(name) => {
                    let Some(&(target, own)) = anchors.get(name) else {
                        let name = String::from_utf8_lossy(name);
                        return Err(Fault::at(
                            line,
                            format!("`*{name}` names no finished value; put `&{name}` on one"),
                        ));
                    };
                    aliased += own;
                    if aliased > FREE_ALIASED + MAX_ALIAS_GROWTH * weight(entries.len(), text.len(), 0) {
                        let limit = format!("over {MAX_ALIAS_GROWTH} times its size");
                        return Err(Fault::at(line, format!("aliases expand the file to {limit}; use fewer of them")));
                    }
                    Value::Alias(target)
                }
                Event::Tagged => return Err(Fault::at(line, "YAML tags (`!name`) have no meaning here; remove it")),
                Event::Document if at > 0 => {
                    return Err(Fault::at(line, "a second YAML document starts here; give each a file of its own"));
                }
                Event::Document | Event::Other => continue,
                Event::End => break,
            };
            entries.push(Entry { value, line });
            len += 1;
        }
        if entries.is_empty() {
            return Err(Fault::at(1, "the file is empty; restore it or remove it"));
        }
        let text = String::from_utf8(text).map_err(|_| Fault::at(1, "not valid text; save the file as UTF-8"))?;
        Ok(Self { entries, text })
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, at: 0, skip: None }
    }
}

/// A value in a [`Tree`]. Aliases are followed.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    at: u32,
    skip: Option<&'static str>,
}

impl<'a> Node<'a> {
    #[inline(always)]
    fn value(self) -> Value {
        self.tree.entries[self.at as usize].value
    }

    pub fn line(self) -> u32 {
        self.tree.entries[self.at as usize].line
    }

    pub fn fault(self, message: impl fmt::Display) -> Fault {
        Fault::at(self.line(), message)
    }

    /// The fault of not being what was `wanted`.
    pub fn expected(self, wanted: impl fmt::Display) -> Fault {
        self.fault(format!("expected {wanted}, found {self}"))
    }

    /// The text of a scalar, quoted or not.
    #[inline(always)]
    pub fn text(self) -> Option<&'a str> {
        match self.value() {
            Value::Scalar { start, end, .. } => Some(&self.tree.text[start as usize..end as usize]),
            _ => None,
        }
    }

    /// The text of an unquoted scalar, which may be a number, a flag or null.
    fn plain(self) -> Option<&'a str> {
        if let Value::Scalar { plain: true, .. } = self.value() { self.text() } else { None }
    }

    pub fn is_null(self) -> bool {
        matches!(self.plain(), Some("" | "~" | "null" | "Null" | "NULL"))
    }

    pub fn boolean(self) -> Option<bool> {
        match self.plain()? {
            "true" | "True" | "TRUE" => Some(true),
            "false" | "False" | "FALSE" => Some(false),
            _ => None,
        }
    }

    pub fn integer(self) -> Option<i64> {
        self.plain()?.parse().ok()
    }

    pub fn number(self) -> Option<f64> {
        match self.plain()? {
            ".inf" | ".Inf" | ".INF" | "+.inf" => Some(f64::INFINITY),
            "-.inf" | "-.Inf" | "-.INF" => Some(f64::NEG_INFINITY),
            text => text.parse().ok().filter(|number: &f64| number.is_finite()),
        }
    }

    fn children(self, want_map: bool) -> Option<Items<'a>> {
        match self.value() {
            Value::Collection { len, map, .. } if map == want_map => {
                Some(Items { tree: self.tree, at: self.at + 1, left: len })
            }
            _ => None,
        }
    }

    /// The items of a list.
    pub fn items(self) -> Option<Items<'a>> {
        self.children(false)
    }

    /// The keys and values of a map.
    pub fn pairs(self) -> Option<Pairs<'a>> {
        Some(Pairs { items: self.children(true)?, skip: self.skip })
    }

    /// The value of a key in a map.
    pub fn get(self, key: &str) -> Option<Self> {
        self.pairs()?.find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
    }

    /// The node on one line, with no quotes. `None` if it nests deeper than `depth`.
    pub fn flat(self, depth: u32) -> Option<String> {
        if let Some(text) = self.text() {
            return Some(text.to_owned());
        }
        let flat = |node: Self| node.flat(depth.checked_sub(1)?);
        if let Some(items) = self.items() {
            return Some(format!("[{}]", items.map(flat).collect::<Option<Vec<_>>>()?.join(", ")));
        }
        let pairs = self.pairs()?.map(|(key, value)| Some(format!("{}: {}", flat(key)?, flat(value)?)));
        Some(format!("{{{}}}", pairs.collect::<Option<Vec<_>>>()?.join(", ")))
    }

    /// This map as if it lacked a key.
    pub fn without(self, key: &'static str) -> Self {
        Self { skip: Some(key), ..self }
    }
}

impl fmt::Display for Node<'_> {
    /// What the node is, briefly, for an error.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.value(), self.text()) {
            _ if self.is_null() => f.write_str("nothing"),
            (Value::Scalar { plain: true, .. }, Some(text)) => write!(f, "`{}`", format!("{text:.60}").escape_debug()),
            (_, Some(text)) => write!(f, "the quoted text {:?}", format!("{text:.60}")),
            (Value::Collection { map: false, len, .. }, _) => write!(f, "a list of {len}"),
            _ => f.write_str("a map"),
        }
    }
}

/// The children of a collection.
#[derive(Clone)]
pub struct Items<'a> {
    tree: &'a Tree,
    at: u32,
    left: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        if self.left == 0 {
            return None;
        }
        let (at, next) = match self.tree.entries[self.at as usize].value {
            Value::Scalar { .. } => (self.at, self.at + 1),
            Value::Collection { end, .. } => (self.at, end),
            Value::Alias(target) => (target, self.at + 1),
        };
        (self.at, self.left) = (next, self.left - 1);
        Some(Node { tree: self.tree, at, skip: None })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Items<'_> {}

/// The keys and values of a map.
pub struct Pairs<'a> {
    items: Items<'a>,
    skip: Option<&'static str>,
}

impl<'a> Iterator for Pairs<'a> {
    type Item = (Node<'a>, Node<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (key, value) = (self.items.next()?, self.items.next()?);
            if self.skip.is_none() || key.text() != self.skip {
                return Some((key, value));
            }
        }
    }
}
