//! Retention for scratch folders.

use std::time::SystemTime;
use std::{fs, io};

use camino::{Utf8Path, Utf8PathBuf};

use crate::Error;
use crate::dir::{MARKER, ROOT_NAME};

/// Removes the session folders below `root` in which nothing has changed since `cutoff`, and returns them.
///
/// `in_use` spares a folder whatever its age. Under a root that is not named `dsh-scratch…`, only folders
/// made by [`ScratchDir::create`](crate::ScratchDir::create) count as session folders.
pub fn remove_idle(
    root: &Utf8Path,
    cutoff: SystemTime,
    in_use: impl Fn(&Utf8Path) -> bool,
) -> Result<Vec<Utf8PathBuf>, Error> {
    let entries = match root.read_dir_utf8() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(root))?,
    };
    let dedicated =
        root.file_name().is_some_and(|name| name.starts_with(ROOT_NAME)) && !root.is_symlink();
    let mut removed = Vec::new();
    for entry in entries.flatten() {
        let folder = entry.path();
        let ours = entry.file_type().is_ok_and(|kind| kind.is_dir())
            && (dedicated || folder.join(MARKER).exists());
        // A folder that cannot be removed, such as another user's, must not stop the rest.
        if ours && is_idle(folder, cutoff) && !in_use(folder) && fs::remove_dir_all(folder).is_ok()
        {
            removed.push(folder.to_owned());
        }
    }
    Ok(removed)
}

fn is_idle(folder: &Utf8Path, cutoff: SystemTime) -> bool {
    walkdir::WalkDir::new(folder).into_iter().all(|entry| {
        let modified = entry.ok().and_then(|entry| entry.metadata().ok()?.modified().ok());
        modified.is_some_and(|time| time < cutoff)
    })
}
