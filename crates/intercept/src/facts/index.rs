//! The paths in Git's index, in a form that is quick to search.

use std::borrow::Cow;
use std::ops::Range;

/// Sorted paths, as spans of one text.
#[derive(Debug, Default)]
pub struct Index {
    /// Whether the disk ignores letter case, so that all paths are folded.
    is_folded: bool,
    text: String,
    paths: Vec<Range<usize>>,
}

impl Index {
    /// Reads the output of `git ls-files -z`. If each path there has a tag, `untracked_tag` is the one to leave out.
    pub fn new(listing: &[u8], untracked_tag: &str, is_folded: bool) -> Self {
        let text = folded(&String::from_utf8_lossy(listing), is_folded).into_owned();
        let mut start = 0;
        let mut paths: Vec<_> = memchr::memchr_iter(0, text.as_bytes())
            .map(|end| std::mem::replace(&mut start, end + 1)..end)
            .filter(|line| {
                untracked_tag.is_empty() || !text[line.clone()].starts_with(untracked_tag)
            })
            .map(|line| line.start + untracked_tag.len()..line.end)
            .filter(|span| text.get(span.clone()).is_some())
            .collect();
        paths.sort_by_key(|span| &text[span.clone()]);
        Self { is_folded, text, paths }
    }

    pub fn contains(&self, folder: &str, name: &str) -> bool {
        let path = self.prefix(folder) + &folded(name, self.is_folded);
        self.path(self.seek(&path)) == Some(&path)
    }

    /// The paths at any depth below `folder`, from that folder.
    pub fn paths_below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = self.prefix(folder);
        (self.seek(&prefix)..).map_while(move |at| self.path(at)?.strip_prefix(&prefix))
    }

    /// The names directly in `folder`. Each subfolder is passed over in one step.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = self.prefix(folder);
        let mut at = self.seek(&prefix);
        std::iter::from_fn(move || {
            loop {
                let rest = self.path(at)?.strip_prefix(&prefix)?;
                let Some((subfolder, _)) = rest.split_once('/') else {
                    at += 1;
                    return Some(rest);
                };
                // `0` is the character after `/`.
                at = self.seek(&format!("{prefix}{subfolder}0"));
            }
        })
    }

    fn path(&self, at: usize) -> Option<&str> {
        Some(&self.text[self.paths.get(at)?.clone()])
    }

    /// The position of the first path that does not sort before `path`.
    fn seek(&self, path: &str) -> usize {
        self.paths.partition_point(|span| &self.text[span.clone()] < path)
    }

    fn prefix(&self, folder: &str) -> String {
        if folder.is_empty() {
            String::new()
        } else {
            format!("{}/", folded(folder, self.is_folded))
        }
    }
}

fn folded(text: &str, is_folded: bool) -> Cow<'_, str> {
    if is_folded { scratch_vault_system::fold(text) } else { text.into() }
}

#[test]
fn another_spelling_is_tracked_only_where_the_disk_ignores_case() {
    let has = |is_folded, name| {
        Index::new("Src/caf\u{e9}.py\0".as_bytes(), "", is_folded).contains("Src", name)
    };
    assert_eq!(
        [has(false, "caf\u{e9}.py"), has(false, "Caf\u{e9}.py"), has(true, "Cafe\u{301}.py")],
        [true, false, true]
    );
}
