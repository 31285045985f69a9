//! Retention for scratch folders.

use std::io;
use std::time::SystemTime;

use camino::{Utf8DirEntry, Utf8Path, Utf8PathBuf};

use crate::Error;
use crate::dir::{MARKER, ROOT_NAME};

/// The session folders below `root` in which nothing has changed since `cutoff`.
///
/// Under a root that is not named `dsh-scratch…`, only folders
/// made by [`ScratchDir::create`](crate::ScratchDir::create) count as session folders.
pub fn idle_folders(root: &Utf8Path, cutoff: SystemTime) -> Result<Vec<Utf8PathBuf>, Error> {
    let entries = match root.read_dir_utf8() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(root))?,
    };
    let dedicated =
        root.file_name().is_some_and(|name| name.starts_with(ROOT_NAME)) && !root.is_symlink();
    let folders = entries
        .flatten()
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()))
        .map(Utf8DirEntry::into_path);
    Ok(folders
        .filter(|folder| (dedicated || folder.join(MARKER).exists()) && is_idle(folder, cutoff))
        .collect())
}

fn is_idle(folder: &Utf8Path, cutoff: SystemTime) -> bool {
    walkdir::WalkDir::new(folder).into_iter().all(|entry| {
        let modified = entry.ok().and_then(|entry| entry.metadata().ok()?.modified().ok());
        modified.is_some_and(|time| time < cutoff)
    })
}
