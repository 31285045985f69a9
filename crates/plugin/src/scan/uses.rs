//! Which suspects the project imports or runs.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::Read;

use camino::Utf8Path;
use scratch_vault_intercept::file_uses_script;

use super::{InUse, Litter};

/// Imports and build steps come early; what is larger is mostly generated.
const HEAD_BYTES: u64 = 64 << 10;

/// The suspects that `code` uses, directly or through one another. Only the `limit` files of `code`
/// nearest the root are read.
pub(super) fn find(
    root: &Utf8Path,
    suspects: &[Litter],
    mut code: Vec<String>,
    limit: usize,
    mut progress: impl FnMut(usize),
) -> Vec<InUse> {
    let mut unused = Unused::new(suspects);
    code.sort_by_cached_key(|path| (path.matches('/').count(), path.clone()));
    code.truncate(limit);
    code.reverse();
    let mut in_use = Vec::new();
    let mut head = Vec::new();
    let mut read = 0;
    while in_use.len() < suspects.len()
        && let Some(user) = code.pop()
    {
        head.clear();
        // A file that cannot be read shows no use.
        let _ =
            File::open(root.join(&user)).and_then(|f| f.take(HEAD_BYTES).read_to_end(&mut head));
        for path in unused.take_used_by(&user, &String::from_utf8_lossy(&head)) {
            code.push(path.to_owned());
            in_use.push(InUse { path: path.to_owned(), used_by: user.clone() });
        }
        read += 1;
        progress(read);
    }
    in_use
}

/// The suspects that nothing has used yet.
struct Unused<'a> {
    paths: Vec<Option<&'a str>>,
    /// Positions in `paths` by the first word of the name, so that one pass over a text finds the
    /// few that are worth a closer look.
    by_word: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Unused<'a> {
    fn new(suspects: &'a [Litter]) -> Self {
        let mut by_word: HashMap<_, Vec<_>> = HashMap::new();
        for (index, suspect) in suspects.iter().enumerate() {
            let first_word = words(file_name(&suspect.path)).next().unwrap_or_default();
            by_word.entry(first_word).or_default().push(index);
        }
        Self { paths: suspects.iter().map(|s| Some(s.path.as_str())).collect(), by_word }
    }

    fn take_used_by(&mut self, user: &str, text: &str) -> Vec<&'a str> {
        let mentioned: BTreeSet<_> = words(text).filter(|w| self.by_word.contains_key(w)).collect();
        let candidates = mentioned.into_iter().flat_map(|word| &self.by_word[word]);
        candidates
            .filter_map(|&at| self.paths[at].take_if(|path| file_uses_script(user, text, path)))
            .collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || c == '_' || c == '-';
    text.split(move |c| !in_word(c)).filter(|word| !word.is_empty())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
