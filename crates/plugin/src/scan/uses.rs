//! Which suspects the project imports, runs or refers to.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;

use camino::Utf8Path;
use scratch_vault_intercept::{file_can_use_scripts, file_uses_script};

use super::InUse;

/// Imports and build steps come early; what is larger is mostly generated.
const MAX_HEAD_BYTES: u64 = 64 << 10;

/// How many of the project's files are read unless the search is thorough.
const MAX_QUICK_FILES: usize = 5000;

/// Besides code, the files that link to a document or a picture, or load data.
const REFERRING_EXTENSIONS: &[&str] =
    &["md", "mdx", "rst", "adoc", "tex", "json", "xml", "css", "scss"];

/// What shows that the project needs a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Need {
    /// Code imports or runs it.
    Run,
    /// Code or a document has its name.
    Reference,
}

/// The `suspects` that the `others` need, directly or through one another, by path.
pub(crate) fn find(
    root: &Utf8Path,
    suspects: &[(&str, Need)],
    mut others: Vec<String>,
    thorough: bool,
    mut progress: impl FnMut(usize),
) -> Vec<InUse> {
    if suspects.is_empty() {
        return Vec::new();
    }
    let wants_references = suspects.iter().any(|(_, need)| *need == Need::Reference);
    others.retain(|path| file_can_use_scripts(path) || (wants_references && can_refer(path)));
    others.sort_by_cached_key(|path| (path.matches('/').count(), path.clone()));
    others.truncate(if thorough { usize::MAX } else { MAX_QUICK_FILES });
    others.reverse();
    let mut unused = Unused::new(suspects);
    let mut in_use = Vec::new();
    let mut read = 0;
    while in_use.len() < suspects.len()
        && let Some(user) = others.pop()
    {
        let text = head(&root.join(&user), MAX_HEAD_BYTES);
        for path in unused.take_used_by(&user, &String::from_utf8_lossy(&text)) {
            others.push(path.to_owned());
            in_use.push(InUse { path: path.to_owned(), used_by: user.clone() });
        }
        read += 1;
        progress(read);
    }
    in_use.sort_by(|a, b| a.path.cmp(&b.path));
    in_use
}

/// The first bytes of a file; none if it cannot be read.
pub(crate) fn head(path: &Utf8Path, limit: u64) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut head));
    head
}

fn can_refer(path: &str) -> bool {
    Utf8Path::new(path).extension().is_some_and(|it| REFERRING_EXTENSIONS.contains(&it))
}

/// The suspects that nothing has used yet, by the first word of the name, so that one pass over a
/// text finds the few that are worth a closer look.
struct Unused<'a> {
    by_word: HashMap<&'a str, Vec<(&'a str, Need)>>,
}

impl<'a> Unused<'a> {
    fn new(suspects: &[(&'a str, Need)]) -> Self {
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for &(path, need) in suspects {
            by_word
                .entry(words(file_name(path)).next().unwrap_or_default())
                .or_default()
                .push((path, need));
        }
        Self { by_word }
    }

    fn take_used_by(&mut self, user: &str, text: &str) -> Vec<&'a str> {
        let is_used = |(path, need): &mut (&str, Need)| match need {
            Need::Run => file_uses_script(user, text, path),
            Need::Reference => !user.ends_with("ignore") && has_name(text, file_name(path)),
        };
        let mentioned: BTreeSet<_> = words(text).filter(|w| self.by_word.contains_key(w)).collect();
        let mut used = Vec::new();
        for word in mentioned {
            if let Some(candidates) = self.by_word.get_mut(word) {
                used.extend(candidates.extract_if(.., is_used).map(|(path, _)| path));
            }
        }
        used
    }
}

fn has_name(text: &str, name: &str) -> bool {
    let runs_on = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(runs_on) && !text[at + name.len()..].starts_with(runs_on)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || c == '_' || c == '-';
    text.split(move |c| !in_word(c)).filter(|word| !word.is_empty())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
