//! Logic files, from their text to what they select.

mod native;
mod objects;
mod support;
