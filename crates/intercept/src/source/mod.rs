//! What a file's text says about the scripts that it needs and the place that it needs to be in.
//!
//! These are scans, not parsers. Each errs towards lending or keeping, which is never wrong, only less tidy.

mod comments;
mod javascript;
mod mobility;
mod named;
mod python;
mod references;
mod words;

pub use mobility::mobility;
pub use named::{file_names_in, is_named};
pub use references::{Source, code_files_in, is_build_file, is_code};
pub use words::mentions;

/// Larger files are generated, and are not searched for uses.
pub const LARGEST_SOURCE: u64 = 2 << 20;
