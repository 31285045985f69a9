//! Workspace-relative paths, which are written with `/`. The root is `""`.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::{PathStyle, Workspace};

/// The folders above a path, outermost first.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices(std::path::is_separator).map(|(end, _)| &path[..end])
}

pub fn folder_of(path: &str) -> &str {
    folders_of(path).next_back().unwrap_or("")
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).next().unwrap_or(path)
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}

pub fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The paths below a folder, as a range of a sorted map. `0` is the character after `/`.
pub fn all_below(folder: &str) -> std::ops::Range<String> {
    format!("{folder}/")..format!("{folder}0")
}

/// `given`, which is absolute or starts from `root`, if it lies strictly inside that.
pub fn relative_to(root: &Utf8Path, given: &str) -> Option<String> {
    Workspace::new(root.as_str(), PathStyle::NATIVE).relative(given)
}

/// The absolute path, with this system's separators.
pub fn absolute(root: &Utf8Path, path: &str) -> Utf8PathBuf {
    let mut absolute = root.to_owned();
    absolute.extend(path.split('/').filter(|part| !part.is_empty()));
    absolute
}

/// How `path` is written from `folder`.
pub fn seen_from(folder: &str, path: &str) -> String {
    let mut climbs = String::new();
    let mut folder = folder;
    while !folder.is_empty() && !is_below(path, folder) {
        folder = folder_of(folder);
        climbs += "../";
    }
    climbs + path[folder.len()..].trim_start_matches('/')
}

#[test]
fn a_path_is_written_from_any_folder() {
    let from = |folder| seen_from(folder, "tools/a.py");
    assert_eq!(
        ["", "tools", "tools/x", "tool", "a/b"].map(from),
        ["tools/a.py", "a.py", "../a.py", "../tools/a.py", "../../tools/a.py"]
    );
}
