//! Plays a host against the interceptor, on real files.
#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests use the real disk")]
#![allow(clippy::unwrap_used)]

mod host;
mod in_place;
mod killed;
mod loans;
mod mobility;
mod modes;
mod released;
mod review;
mod sessions;
mod uses;
