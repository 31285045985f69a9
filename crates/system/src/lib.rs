//! What differs between Linux, macOS and Windows, and between their disks, in one place.
//!
//! It knows nothing of Scratch Vault, and is public only for its other crates.
//!
//! ```
//! use scratch_vault_system::{path_below, text};
//!
//! let root = camino::absolute_utf8(".")?;
//! assert_eq!(path_below(&root, &root.join("src/../new.py")).as_deref(), Some("new.py"));
//! // As PowerShell 5.1 writes it.
//! assert_eq!(text(b"\xff\xfeo\0k\0"), "ok");
//! # Ok::<(), std::io::Error>(())
//! ```

mod folder;
mod lifetime;
mod liveness;
mod many_files;
mod paths;
mod processes;
mod same_path;
mod writers;
mod writing;

use std::borrow::Cow;

pub use folder::Folder;
pub use lifetime::is_wiped_before;
pub use liveness::{process_is_alive, process_start};
pub use many_files::read_each;
pub use paths::{literal, path_of_url, real_path};
pub use processes::Processes;
pub use same_path::{fold, ignores_case, path_below, same_path, spelling_of};
pub use writers::Writers;
pub use writing::{Replacement, replace, sync};

/// A file's bytes as text, without a byte-order mark: UTF-8, unless that mark says UTF-16.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
