//! Plays a host against the interceptor, on real files.
#![allow(clippy::unwrap_used)]

mod host;
mod in_place;
mod killed;
mod loans;
mod mobility;
mod modes;
mod sessions;
mod uses;
