//! Resolving a path by its text alone.

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};

/// What follows a leading `~` that stands for the home folder.
pub(super) fn after_tilde(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('~')?;
    (rest.is_empty() || rest.starts_with(['/', '\\'])).then(|| rest.trim_start_matches(['/', '\\']))
}

/// `path` from `base`, with `.` and `..` resolved by text.
pub(crate) fn absolute(base: &Utf8Path, path: &str) -> Utf8PathBuf {
    let mut resolved = Utf8PathBuf::new();
    for component in base.join(path).components() {
        if component != Utf8Component::ParentDir {
            resolved.push(component);
        } else {
            resolved.pop();
        }
    }
    resolved
}
