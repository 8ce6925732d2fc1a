//! Turns logic YAML into dispatch tables.
