//! What a search for litter found.

use std::time::SystemTime;

use scratch_vault_classify::review::Kind;

/// A file that is probably litter.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Litter {
    /// From the workspace root, with `/` separators.
    pub path: String,
    /// What sort of file it is.
    pub kind: Kind,
    /// The stable id of the rule that found it.
    pub rule: String,
    /// Why it counts as litter, as a phrase for a person.
    pub reason: String,
    /// Whether hardly any project would keep it.
    pub is_sure: bool,
    /// Whether a session made it, and its review pointed it out.
    pub is_own: bool,
    /// The folder that it is shown as part of, in which everything is litter.
    pub folder: Option<String>,
    /// Its size.
    pub bytes: u64,
    /// When it last changed, where that is known.
    pub modified: Option<SystemTime>,
}

impl Litter {
    /// Whether it is taken without being chosen.
    pub fn is_ticked(&self) -> bool {
        self.is_sure || self.is_own
    }
}

/// A file that looks like litter, but that something which stays needs.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct InUse {
    /// From the workspace root, with `/` separators.
    pub path: String,
    /// What sort of file it is.
    pub kind: Kind,
    /// A file that refers to it.
    pub used_by: String,
}

/// The result of [`find_litter`](crate::Interceptor::find_litter).
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The litter, by path.
    pub files: Vec<Litter>,
    /// What is left out of `files` because the project uses it, by path.
    pub in_use: Vec<InUse>,
    /// How many files were looked at.
    pub examined: usize,
    /// What could not be read or asked.
    pub warnings: Vec<String>,
}

impl Report {
    /// The litter as a person sees it, with a folder as one item.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let groups = self.files.chunk_by(|a, b| a.folder.is_some() && a.folder == b.folder);
        groups.map(|files| Item { files })
    }
}

/// One file of litter, or a whole folder.
#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    /// At least one. All are ticked, or none is.
    pub files: &'a [Litter],
}

impl Item<'_> {
    /// The file whose rule and reason stand for it.
    pub fn first(&self) -> &Litter {
        &self.files[0]
    }

    /// A folder's ends in `/`.
    pub fn path(&self) -> String {
        let first = self.first();
        first.folder.as_ref().map_or_else(|| first.path.clone(), |folder| format!("{folder}/"))
    }

    /// The size of its files.
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    /// When any of them last changed.
    pub fn modified(&self) -> Option<SystemTime> {
        self.files.iter().filter_map(|file| file.modified).max()
    }
}
