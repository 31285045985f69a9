//! Deleting a workspace's file, if it is still what the vault holds.

use camino::Utf8Path;

use super::{Workspace, temporary_sibling};
use crate::error::IoResultExt;
use crate::{Entry, Result, Vault};

impl Vault {
    /// Deletes the file at `path` in `workspace`, if it has exactly the entry's stored bytes.
    /// Returns whether nothing is there now.
    pub fn remove_copy(&self, workspace: &Utf8Path, path: &str, entry: &Entry) -> Result<bool> {
        let workspace = Workspace::open(workspace, self)?;
        let relative = workspace.locate(path.as_ref())?.real;
        let found =
            workspace.dir.symlink_metadata(&relative).if_present().at("examine", path.as_ref())?;
        Ok(found.is_none()
            || workspace.remove_if_unchanged(&relative, &self.content(entry)?).is_ok())
    }
}

impl Workspace {
    /// The error says why the file stays.
    pub(super) fn remove_if_unchanged(&self, relative: &str, copy: &[u8]) -> Result<(), String> {
        const CHANGED: &str = "it changed while it was being archived";
        let cannot_delete = |error| format!("it could not be deleted: {error}");
        if !self.holds(relative, copy).map_err(cannot_delete)? {
            return Err(CHANGED.into());
        }
        // A save between the comparison and the deletion would be lost. Under a name that nobody
        // knows, what is compared is what is deleted.
        let aside = temporary_sibling(relative);
        self.dir.rename(relative, &self.dir, &aside).map_err(cannot_delete)?;
        let why = match self.holds(&aside, copy) {
            Ok(true) => match self.dir.remove_file(&aside) {
                Ok(()) => return Ok(()),
                Err(error) => cannot_delete(error),
            },
            Ok(false) => CHANGED.into(),
            Err(error) => cannot_delete(error),
        };
        let is_free = self.dir.symlink_metadata(relative).is_err();
        if is_free && self.dir.rename(&aside, &self.dir, relative).is_ok() {
            return Err(why);
        }
        Err(format!("{why}; it is now at {aside}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_verified_bytes_are_deleted() {
        let temp = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(temp.path()).unwrap();
        let workspace = Workspace::open(root, &Vault::new(root.join("vault"))).unwrap();
        std::fs::write(root.join("a.py"), "saved again").unwrap();

        for copy in ["saved", "saved AGAIN", "saved again\n"] {
            let why = workspace.remove_if_unchanged("a.py", copy.as_bytes()).unwrap_err();
            assert!(why.contains("changed"), "{why}");
            assert_eq!(std::fs::read(root.join("a.py")).unwrap(), b"saved again");
        }
        workspace.remove_if_unchanged("a.py", b"saved again").unwrap();
        assert_eq!(std::fs::read_dir(root).unwrap().count(), 0);
    }
}
