//! The files that a commit, or a branch, adds.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use camino::Utf8Path;

use super::Error;

/// The paths, from `root`, of the regular files that are staged as new, or that the commits since
/// `base` add.
pub(super) fn added_files(root: &Utf8Path, base: Option<&str>) -> Result<Vec<String>, Error> {
    // Outside a repository, `git diff` would take its arguments for files to compare.
    git(root, &["rev-parse", "--git-dir"])?;
    if let Some(base) = base {
        let fork = git(root, &["merge-base", "--end-of-options", base, "HEAD"])
            .map_err(|_| Error::UnknownBase(base.to_owned()))?;
        return added(root, &[fork.trim(), "HEAD"]);
    }
    let mut staged = added(root, &["--cached"])?;
    // A merge adds all that the other branch has, and that was checked there.
    if let Ok(other) = git(root, &["rev-parse", "--quiet", "--verify", "MERGE_HEAD"]) {
        let new_to_both: HashSet<_> =
            added(root, &["--cached", other.trim()])?.into_iter().collect();
        staged.retain(|path| new_to_both.contains(path));
    }
    Ok(staged)
}

/// A file that only moves to another folder is not new; one that gets another name is.
fn added(root: &Utf8Path, compared: &[&str]) -> Result<Vec<String>, Error> {
    let options = [
        "diff",
        "--raw",
        "-z",
        "--relative",
        "--find-renames",
        "--diff-filter=AR",
        "--no-ext-diff",
    ];
    let listing = git(root, &[&options, compared, &["--"]].concat())?;
    let mut fields = listing.split('\0');
    let mut paths = Vec::new();
    while let (Some(change), Some(first)) = (fields.next(), fields.next()) {
        // `:old-mode new-mode old-hash new-hash status`
        let is_regular = change.split(' ').nth(1).is_some_and(|mode| mode.starts_with("100"));
        let renamed = if change.ends_with('A') { None } else { fields.next() };
        let is_moved = renamed.is_some_and(|to| to.rsplit('/').next() == first.rsplit('/').next());
        if is_regular && !is_moved {
            paths.push(renamed.unwrap_or(first).to_owned());
        }
    }
    Ok(paths)
}

/// Git's variables are passed on: in a hook, `GIT_INDEX_FILE` names the index being committed.
fn git(root: &Utf8Path, arguments: &[&str]) -> Result<String, Error> {
    let output = Command::new("git")
        .args(["--no-pager", "--no-optional-locks", "-c", "core.fsmonitor="])
        .args(arguments)
        .current_dir(root)
        .stdin(Stdio::null())
        .output()
        .map_err(|error| Error::Git(format!("cannot run git: {error}")))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(Error::Git(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
    }
}
