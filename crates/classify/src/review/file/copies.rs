//! Names that mark a file as a copy of another.

use super::File;
use super::name::words;
use super::vocabulary::{BACKUP, COPY};
use crate::text::{split, split_extension};

impl File<'_> {
    /// Whether the name says what the name of its `original` does not: that it is a backup.
    pub fn is_named_as_backup_of(&self, original: &str) -> bool {
        let marks = |name: &str| {
            let is_mark =
                |word: &&String| BACKUP.contains(&word.as_str()) || COPY.contains(&word.as_str());
            words(name).iter().filter(is_mark).count() + usize::from(name.ends_with('~'))
        };
        marks(self.name.written) > marks(split(original).1)
    }

    /// `cart_old.py` or `cart.py.new` beside `cart.py`. `db_backup.py` may be what makes backups.
    pub fn is_named_as_copy_of_neighbour(&self) -> bool {
        let (stem, extension) = split_extension(self.name.written);
        if self.name.extension_is(&["new", "save", "copy", "broken", "fixed"]) {
            return stem.contains('.');
        }
        let is_mark = |mark: &str| {
            matches!(mark, "old" | "bak" | "orig" | "broken")
                || (mark == "backup" && !self.is_program())
        };
        let original = match stem.rsplit_once(['_', '-', '.']) {
            Some((original, mark)) if is_mark(&mark.to_ascii_lowercase()) => Some(original),
            _ => stem.strip_suffix(" copy").or_else(|| stem.strip_suffix(" - Copy")),
        };
        original.is_some_and(|original| {
            !self.is_in_test_folder()
                && self.layout.has(self.folder, &format!("{original}.{extension}"))
        })
    }

    /// A suite's input may be called `merge.orig`, with nothing that it is a backup of.
    pub fn is_in_test_folder_without_original(&self) -> bool {
        self.is_in_test_folder()
            && !self.layout.has(self.folder, split_extension(self.name.written).0)
    }
}
