//! Finding the folders that a panel may show as one row.

use std::collections::{HashMap, HashSet};
use std::io::ErrorKind;

use camino::Utf8Path;

/// The folders that hold nothing but some given files, or that have gone with them.
pub struct WholeFolders<'a> {
    workspace: &'a Utf8Path,
    files: HashSet<&'a str>,
    known: HashMap<&'a str, bool>,
}

impl<'a> WholeFolders<'a> {
    pub fn new(workspace: &'a Utf8Path, files: impl Iterator<Item = &'a str>) -> Self {
        Self { workspace, files: files.collect(), known: HashMap::new() }
    }

    /// The outermost that holds this file.
    pub fn around(&mut self, path: &'a str) -> Option<&'a str> {
        path.match_indices('/').map(|(end, _)| &path[..end]).find(|&folder| {
            let is_whole = self.known.get(folder).copied().unwrap_or_else(|| self.is_whole(folder));
            self.known.insert(folder, is_whole);
            is_whole
        })
    }

    /// Stops at the first other file, so a folder of the project's costs next to nothing.
    fn is_whole(&self, folder: &str) -> bool {
        match self.workspace.join(folder).read_dir_utf8() {
            Ok(mut entries) => entries.all(|entry| {
                entry.is_ok_and(|entry| {
                    let path = format!("{folder}/{}", entry.file_name());
                    match entry.file_type().is_ok_and(|it| it.is_dir()) {
                        true => self.is_whole(&path),
                        false => self.files.contains(&*path),
                    }
                })
            }),
            Err(error) => error.kind() == ErrorKind::NotFound,
        }
    }
}
