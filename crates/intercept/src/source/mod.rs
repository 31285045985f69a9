//! What a file's text says about the scripts that it needs and the place that it needs to be in.
//!
//! These are scans, not parsers. Each errs towards lending or keeping, which is never wrong, only less tidy.

mod comments;
mod javascript;
mod mentions;
mod python;
mod references;
mod relocation;
mod words;

pub use mentions::paths_in;
pub use references::{Source, defined_names, is_build_file, is_code, modules_of};
pub use relocation::{can_be_served, runs_anywhere};
pub use words::{mentions, names_folder};

/// No word of a text that is longer is taken for a path.
const LONGEST_PATH: usize = 1024;
