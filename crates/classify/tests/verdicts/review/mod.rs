//! The review of a turn.

mod litter;
mod marked;
mod play;
mod properties;
mod requests;
mod settings;
mod structure;
mod wanted;
