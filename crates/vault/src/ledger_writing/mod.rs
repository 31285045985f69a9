//! Changing `index.jsonl`, and the lookup table that its writers keep.

mod append;
pub(crate) mod lookup;
mod rewrite;
