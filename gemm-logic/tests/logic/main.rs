//! Logic files, from their text to what they select.

mod bad_input;
mod cost_model;
mod linear_scan;
mod native;
mod objects;
mod precision;
mod support;
mod tensile;
