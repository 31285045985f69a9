//! Which suspects the project imports or runs. It goes by words, and errs towards "used".

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;

use camino::Utf8Path;
use scratch_vault_classify::Classifier;

use super::{InUse, Litter};

/// Imports and build steps come early; what is larger is mostly generated.
const HEAD_BYTES: u64 = 64 << 10;

/// Besides scripts and manifests, the files that load or start scripts.
#[rustfmt::skip]
const CALLER_EXTENSIONS: &[&str] = &[
    "jsx", "tsx", "vue", "svelte", "astro", "html", "ipynb", "yml", "yaml", "toml", "ini", "cfg",
    "mk", "cmake", "gradle", "service",
];

/// On a line with one of these words, a module is named without its extension.
const LOADING_WORDS: &[&str] =
    &["import", "import_module", "from", "require", "require_relative", "use", "-m"];

pub(super) fn may_use_scripts(classifier: &Classifier, path: &str) -> bool {
    let name = file_name(path);
    classifier.is_script(name)
        || name
            .rsplit_once('.')
            .is_some_and(|(_, extension)| CALLER_EXTENSIONS.contains(&extension))
        || classifier.is_manifest(name)
        || name == "Jenkinsfile"
}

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
        for path in unused.take_named_in(&String::from_utf8_lossy(&head)) {
            code.push(path.to_owned());
            in_use.push(InUse { path: path.to_owned(), used_by: user.clone() });
        }
        read += 1;
        progress(read);
    }
    in_use
}

/// The suspects that nothing has named yet.
struct Unused<'a> {
    paths: Vec<Option<&'a str>>,
    /// By the first word of each one's name, in the order of `paths`.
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

    fn take_named_in(&mut self, text: &str) -> Vec<&'a str> {
        let mut named = Vec::new();
        for line in text.lines() {
            let mut hits: Vec<_> = words(line).filter(|w| self.by_word.contains_key(w)).collect();
            hits.sort_unstable();
            hits.dedup();
            let loads = !hits.is_empty() && words(line).any(|word| LOADING_WORDS.contains(&word));
            for &index in hits.iter().flat_map(|word| &self.by_word[word]) {
                named.extend(self.paths[index].take_if(|path| {
                    let name = file_name(path);
                    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
                    line.contains(name) || (loads && line.contains(stem))
                }));
            }
        }
        named
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let in_word = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || c == '_' || c == '-';
    text.split(move |c| !in_word(c)).filter(|word| !word.is_empty())
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
