//! Hiding files from `git add`, through a block of our own in the repository's `info/exclude`.

use std::collections::BTreeSet;

use camino::Utf8Path;
use memchr::memmem;

use super::Executor;
use crate::error::Result;
use crate::machine::{Put, RootedDir};
use crate::persist;

const EXCLUDE: &str = "info/exclude";

impl Executor<'_> {
    pub(super) fn exclude(&self, git_dir: &Utf8Path, paths: &BTreeSet<String>) -> Result<()> {
        let git_dir = RootedDir::new(self.machine, git_dir);
        let old = git_dir.bytes(EXCLUDE, u64::MAX)?.unwrap_or_default();
        // Linked worktrees share the file, so each workspace has its own block.
        let new = with_block(&old, &persist::key(self.facts.root().as_str()), paths);
        if new == old {
            return Ok(());
        }
        // The person's own lines are in it, so a power cut must not leave it empty.
        git_dir.put(EXCLUDE, &new, Put { replace: true, sync: true, ..Put::default() })
    }
}

/// Without paths, the file is again byte for byte as it was.
fn with_block(file: &[u8], name: &str, paths: &BTreeSet<String>) -> Vec<u8> {
    let begin = format!("\n# scratch-vault {name}: for the length of one command\n");
    let end = format!("# scratch-vault {name}: end\n");
    let mut file = file.to_vec();
    if let Some(start) = memmem::find(&file, begin.as_bytes())
        && let Some(length) = memmem::find(&file[start..], end.as_bytes())
    {
        file.drain(start..start + length + end.len());
    }
    if !paths.is_empty() {
        let patterns: String = paths.iter().map(|path| pattern(path)).collect();
        file.extend([begin, patterns, end].concat().bytes());
    }
    file
}

fn pattern(path: &str) -> String {
    let mut pattern = String::from("/");
    for c in path.chars() {
        match c {
            '\n' | '\r' => pattern.push('?'),
            '*' | '?' | '[' | '\\' | ' ' => pattern.extend(['\\', c]),
            _ => pattern.push(c),
        }
    }
    pattern + "\n"
}

#[test]
fn a_block_holds_names_as_text_and_leaves_no_trace() {
    let paths = ["a*[b] ".to_owned(), "c\n!d".to_owned()].into();
    let hidden = with_block(b"*.log", "w", &paths);
    let text = String::from_utf8_lossy(&hidden);
    assert!(text.starts_with("*.log\n#") && text.contains("\n/a\\*\\[b]\\ \n/c?!d\n#"), "{text}");
    assert_eq!(with_block(&hidden, "w", &paths), hidden);
    assert_eq!(with_block(&hidden, "other", &BTreeSet::new()), hidden);
    assert_eq!(with_block(&hidden, "w", &BTreeSet::new()), b"*.log");
}
