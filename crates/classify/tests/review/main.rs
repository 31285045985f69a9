//! The review of a turn, through the public API.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "shared with the other tests")]
mod common;
mod litter;
mod marked;
mod play;
mod properties;
mod requests;
mod settings;
mod structure;
mod wanted;
