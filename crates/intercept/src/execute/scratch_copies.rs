//! The copies of held files in a session's scratch folder.

use scratch_vault_scratch::ScratchDir;

use super::Executor;
use crate::error::{Error, Result};
use crate::life::Trigger;
use crate::machine::{Kind, Put, ReadResult, RootedDir, Write};
use crate::model::{Revision, ScratchCopy};
use crate::paths::{folder_of, folders_of};
use crate::persist;
use crate::scratch_folder::WORKSPACE_MARK;

impl Executor<'_> {
    /// Makes the folder anew if it was wiped, and checks that it is private.
    pub(super) fn open_scratch(&self, scratch: &ScratchDir) -> Result<RootedDir<'_>> {
        self.machine.make_scratch(scratch)?;
        let dir = RootedDir::new(self.machine, scratch.path());
        if dir.stat(WORKSPACE_MARK)?.is_none() {
            // On a full disk the folder is still of use.
            let key = persist::key(self.facts.root().as_str());
            let _ = dir.put(WORKSPACE_MARK, key.as_bytes(), Put::default());
        }
        Ok(dir)
    }

    pub(super) fn refresh_copy(&self, path: &str) -> Result<Option<Trigger>> {
        let Some(revision) = self.state.revision(path) else { return Ok(None) };
        // The file in the workspace may hold a save that is not archived yet, and no copy may pass for that.
        let lent =
            || self.facts.content(path).filter(|it| it.version.sha256 == revision.version.sha256);
        let Some(bytes) = self.stored(path)?.or_else(|| Some(lent()?.bytes)) else {
            return Ok(Some(Trigger::Expired));
        };
        let copy = self.write_copy(path, revision, &bytes)?;
        Ok(Some(Trigger::CopyInStep(Revision { copy, ..revision.clone() })))
    }

    pub(super) fn write_copy(
        &self,
        path: &str,
        revision: &Revision,
        bytes: &[u8],
    ) -> Result<ScratchCopy> {
        let Some(scratch) = self.scratch_of(path) else { return Ok(ScratchCopy::None) };
        let (scratch, place) = (self.open_scratch(&scratch)?, place_of(path));
        self.clear(&scratch, path, Some(revision))?;
        scratch.put(&place, bytes, Put { version: Some(&revision.version), ..Put::default() })?;
        let seen = scratch.stat(&place)?.map(|stat| stat.fingerprint());
        Ok(seen.map_or(ScratchCopy::None, ScratchCopy::Current))
    }

    /// A redirect is called off if its place cannot be made ready.
    pub(super) fn make_room(
        &self,
        path: &str,
        failures: &mut Vec<(Option<String>, Error)>,
    ) -> Option<Trigger> {
        let made = self.open_scratch(&self.scratch_of(path)?).and_then(|scratch| {
            self.clear(&scratch, path, None)?;
            scratch.write(Write::MakeFolder(folder_of(&place_of(path))))
        });
        failures.push((None, made.err()?));
        Some(Trigger::Gone)
    }

    pub(super) fn drop_copy(
        &self,
        scratch: &ScratchDir,
        path: &str,
        revision: &Revision,
    ) -> Result<()> {
        if revision.copy == ScratchCopy::None || self.machine.stat(&scratch.path_for(path)).is_err()
        {
            return Ok(());
        }
        self.clear(&self.open_scratch(scratch)?, path, Some(revision))?;
        self.erase_copy(scratch, path)
    }

    /// With its bytecode and its empty folders.
    pub(super) fn erase_copy(&self, scratch: &ScratchDir, path: &str) -> Result<()> {
        let scratch = RootedDir::new(self.machine, scratch.path());
        let place = ScratchDir::place_of(path).into_string();
        scratch.remove(&place)?;
        let _ = scratch.write(Write::RemoveTree(&format!("{}/__pycache__", folder_of(&place))));
        folders_of(&place).rev().for_each(|it| drop(scratch.write(Write::RemoveFolder(it))));
        Ok(())
    }

    /// Empties a file's place. A link on the way is removed, so that a write there lands where it says. A file that
    /// is not known to be archived is archived first.
    fn clear(&self, scratch: &RootedDir<'_>, path: &str, known: Option<&Revision>) -> Result<()> {
        let place = place_of(path);
        for part in folders_of(&place).chain([&*place]) {
            if scratch.stat(part)?.is_some_and(|stat| stat.kind == Kind::Link) {
                return scratch.remove(part);
            }
        }
        let Some(stat) = scratch.stat(&place)? else { return Ok(()) };
        if known.and_then(|known| known.copy.seen()) != Some(stat.fingerprint()) {
            let ReadResult::File(content) = scratch.read(&place, self.facts.entry_limit)? else {
                return Err(scratch.failed(&place)(std::io::ErrorKind::AlreadyExists.into()));
            };
            if known.is_none_or(|known| known.version.sha256 != content.version.sha256) {
                self.archive_in_place(&scratch.root().join(&place), &content)?;
            }
        }
        scratch.remove(&place)
    }
}

fn place_of(path: &str) -> String {
    ScratchDir::place_of(path).into_string()
}
