//! Reading and planning commands, through the public API.
#![allow(clippy::unwrap_used, reason = "test helpers may panic too")]

mod analysis;
mod bash_loans;
mod bash_rewrites;
mod by_name;
mod deletions;
mod handling;
mod inline;
mod many_files;
mod powershell;
mod properties;
mod real_shells;
mod support;
