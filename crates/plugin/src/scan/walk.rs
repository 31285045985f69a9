//! The files that a scan looks at.

use std::path::MAIN_SEPARATOR;

use camino::Utf8Path;
use ignore::{DirEntry, WalkBuilder};

/// Folders that hold other people's code, whether or not an ignore file says so.
const FOREIGN_DIRS: &[&str] = &[".git", ".hg", ".svn", ".jj", "node_modules", "site-packages"];

/// What a walk does with the repositories that lie inside the workspace.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repositories {
    Entered,
    Skipped,
}

/// Each regular file's path from `root`, or a warning about what could not be read.
pub(crate) fn files(
    root: &Utf8Path,
    nested: Repositories,
) -> impl Iterator<Item = Result<String, String>> {
    // Inside a repository, ignore files above its top must not count; outside one, all do.
    let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    let walk = WalkBuilder::new(root)
        .hidden(false)
        .require_git(in_repository)
        .filter_entry(move |entry| !is_foreign(entry, nested))
        .build();
    walk.filter_map(move |entry| {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => return Some(Err(error.to_string())),
        };
        entry.file_type().filter(|kind| kind.is_file())?;
        // A name that is not UTF-8 is no agent's.
        let below = entry.path().to_str()?.strip_prefix(root.as_str())?;
        Some(Ok(below.trim_start_matches(MAIN_SEPARATOR).replace(MAIN_SEPARATOR, "/")))
    })
}

fn is_foreign(entry: &DirEntry, nested: Repositories) -> bool {
    let has = |name| entry.path().join(name).exists();
    FOREIGN_DIRS.iter().any(|name| entry.file_name() == *name)
        || (entry.file_type().is_some_and(|kind| kind.is_dir())
            && (has("pyvenv.cfg") || (nested == Repositories::Skipped && has(".git"))))
}
