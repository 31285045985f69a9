//! What a commit, or a branch, adds.

use std::collections::{HashMap, HashSet};

use super::Error;
use crate::observe::Facts;
use crate::paths::file_name;

pub(super) struct Added {
    pub files: Vec<String>,
    pub links: Vec<String>,
    /// Every file of the commit.
    pub project: Vec<String>,
    /// The committed bytes of those whose working copy may have others.
    pub contents: HashMap<String, Vec<u8>>,
}

/// The files that are staged as new, or that the commits since `base` add.
pub(super) fn find(facts: &Facts<'_>, base: Option<&str>) -> Result<Added, Error> {
    let git = |arguments: &[&str]| text(facts, arguments);
    // Outside a repository, `git diff` would take its arguments for files to compare.
    git(&["rev-parse", "--git-dir"]).map_err(|error| match facts.in_repository(".gitignore") {
        Some(_) => error,
        None => Error::Git("this is not a git repository".into()),
    })?;
    let (added, project, changed) = match base {
        Some(base) => {
            let fork = git(&["merge-base", "--end-of-options", base, "HEAD"])
                .map_err(|_| Error::UnknownBase(base.to_owned()))?;
            (
                added(facts, &[fork.trim(), "HEAD"])?,
                git(&["ls-tree", "-r", "-z", "--name-only", "HEAD"])?,
                git(&["diff-index", "-z", "--name-only", "--relative", "HEAD", "--"])?,
            )
        }
        None => {
            let mut staged = added(facts, &["--cached"])?;
            // A merge adds all that the other branch has, and that was checked there.
            if let Ok(other) = git(&["rev-parse", "--quiet", "--verify", "MERGE_HEAD"]) {
                let new_to_both =
                    HashSet::<_>::from_iter(added(facts, &["--cached", other.trim()])?);
                staged.retain(|file| new_to_both.contains(file));
            }
            (
                staged,
                git(&["ls-files", "-z"])?,
                git(&["diff-files", "-z", "--name-only", "--relative"])?,
            )
        }
    };
    let revision = if base.is_some() { "HEAD" } else { "" };
    let content = |path: &str| {
        let blob = facts.ask_of_commit(&["cat-file", "blob", &format!("{revision}:./{path}")]);
        Some((path.to_owned(), blob.ok()?))
    };
    let changed = changed.split_terminator('\0').filter(|_| !added.is_empty());
    Ok(Added {
        contents: changed.filter_map(content).collect(),
        project: project.split_terminator('\0').map(str::to_owned).collect(),
        links: added.iter().filter(|it| it.1).map(|it| it.0.clone()).collect(),
        files: added.into_iter().map(|it| it.0).collect(),
    })
}

/// Each path, and whether it is a link. A file that only moves to another folder is not new; one that gets another
/// name is.
fn added(facts: &Facts<'_>, compared: &[&str]) -> Result<Vec<(String, bool)>, Error> {
    let options = [
        "diff",
        "--raw",
        "-z",
        "--relative",
        "--find-renames",
        "--diff-filter=AR",
        "--no-ext-diff",
    ];
    let listing = text(facts, &[&options, compared, &["--"]].concat())?;
    let mut fields = listing.split('\0');
    let mut paths = Vec::new();
    while let (Some(change), Some(first)) = (fields.next(), fields.next()) {
        // `:old-mode new-mode old-hash new-hash status`
        let mode = change.split(' ').nth(1).unwrap_or_default();
        let renamed = if change.ends_with('A') { None } else { fields.next() };
        let is_submodule = mode == "160000";
        if !is_submodule && renamed.is_none_or(|to| file_name(to) != file_name(first)) {
            paths.push((renamed.unwrap_or(first).to_owned(), mode == "120000"));
        }
    }
    Ok(paths)
}

fn text(facts: &Facts<'_>, arguments: &[&str]) -> Result<String, Error> {
    let output = facts.ask_of_commit(arguments).map_err(|error| Error::Git(error.to_string()))?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}
