//! The copies of held files in a session's scratch folder.

use scratch_vault_scratch::ScratchDir;

use super::Executor;
use crate::error::{Error, Result};
use crate::life::Trigger;
use crate::machine::{Kind, Put, ReadResult, RootedDir, Write};
use crate::model::{Key, Revision, ScratchCopy};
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

    pub(super) fn refresh_copy(&self, key: &Key) -> Result<Option<Trigger>> {
        let Some(revision) = self.revision_of(key) else { return Ok(None) };
        let Some(bytes) = self.facts.script(&self.state.sessions[&key.session], &key.path) else {
            // If the vault cannot be read just now, this says why.
            self.archive.read(&revision.entry, &revision.version.sha256)?;
            return Ok(Some(Trigger::Expired));
        };
        let copy = self.write_copy(key, revision, &bytes)?;
        Ok(Some(Trigger::CopyInStep(Revision { copy, ..revision.clone() })))
    }

    pub(super) fn write_copy(
        &self,
        key: &Key,
        revision: &Revision,
        bytes: &[u8],
    ) -> Result<ScratchCopy> {
        let (scratch, place) = (self.open_scratch(&self.scratch_of(key))?, place_of(key));
        self.clear(&scratch, key, Some(revision))?;
        scratch.put(&place, bytes, Put { version: Some(&revision.version), ..Put::default() })?;
        let seen = scratch.stat(&place)?.map(|stat| stat.fingerprint());
        Ok(seen.map_or(ScratchCopy::None, ScratchCopy::Current))
    }

    /// A redirect is called off if its place cannot be made ready.
    pub(super) fn make_room(
        &self,
        key: &Key,
        failures: &mut Vec<(Option<Key>, Error)>,
    ) -> Option<Trigger> {
        let made = self.open_scratch(&self.scratch_of(key)).and_then(|scratch| {
            self.clear(&scratch, key, None)?;
            scratch.write(Write::MakeFolder(folder_of(&place_of(key))))
        });
        failures.push((None, made.err()?));
        Some(Trigger::Gone)
    }

    pub(super) fn drop_copy(
        &self,
        scratch: &ScratchDir,
        key: &Key,
        revision: &Revision,
    ) -> Result<()> {
        if revision.copy == ScratchCopy::None || self.facts.copy(scratch, &key.path).is_none() {
            return Ok(());
        }
        self.clear(&self.open_scratch(scratch)?, key, Some(revision))?;
        self.erase_copy(scratch, &key.path)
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
    fn clear(&self, scratch: &RootedDir<'_>, key: &Key, known: Option<&Revision>) -> Result<()> {
        let place = place_of(key);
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
                self.archive_in_place(key, &scratch.root().join(&place), &content)?;
            }
        }
        scratch.remove(&place)
    }
}

fn place_of(key: &Key) -> String {
    ScratchDir::place_of(&key.path).into_string()
}
