//! Putting a file at its path in the workspace, and taking it away. Each is safe to do again after a crash.

use scratch_vault_scratch::ScratchDir;

use super::Executor;
use crate::error::{Error, Result};
use crate::life::Trigger;
use crate::machine::{Content, Put, ReadResult, Write, hidden_sibling};
use crate::model::{KeepReason, PathState, Revision, ScratchCopy};
use crate::paths::{file_name, folder_of, folders_of, join};

impl Executor<'_> {
    pub(super) fn place(&self, path: &str) -> Option<Trigger> {
        let PathState::Restoring { revision, keep } = &self.state.record(path)?.state else {
            return None;
        };
        let placed = self.try_place(path, revision, keep.is_some());
        Some(placed.unwrap_or_else(|error| Trigger::NotPlaced(error.to_string())))
    }

    fn try_place(&self, path: &str, revision: &Revision, for_good: bool) -> Result<Trigger> {
        let workspace = self.workspace();
        match workspace.read(path, self.facts.entry_limit)? {
            ReadResult::Absent => {}
            ReadResult::File(found) if found.version.sha256 == revision.version.sha256 => {
                workspace.remove(&hidden_sibling(path, "in"))?;
                return Ok(Trigger::Placed { seen: found.seen, index: None });
            }
            _ => return workspace.remove(&hidden_sibling(path, "in")).map(|()| Trigger::Gone),
        }
        let Some(bytes) = self.stored(path)? else {
            return Ok(Trigger::Expired);
        };
        let index = self.facts.index_fingerprint(path);
        let how = Put { version: Some(&revision.version), sync: for_good, ..Put::default() };
        self.make_folders(path, revision)?;
        workspace.put(path, &bytes, how)?;
        // Without a fingerprint, the next look compares the bytes.
        let seen = workspace.stat(path).ok().flatten().map(|stat| stat.fingerprint());
        Ok(Trigger::Placed { seen: seen.unwrap_or_default(), index })
    }

    /// A folder that went with its last file comes back as private as it was.
    fn make_folders(&self, path: &str, revision: &Revision) -> Result<()> {
        let workspace = self.workspace();
        for (folder, mode) in folders_of(path).zip(&revision.folder_modes) {
            if workspace.stat(folder)?.is_none() {
                workspace.write(Write::MakeFolder(folder))?;
                // Some mounts keep no modes.
                let _ = workspace.write(Write::SetMode(folder, mode | 0o700));
            }
        }
        Ok(())
    }

    pub(super) fn refresh(&self, path: &str) -> Result<Option<Trigger>> {
        let Some(PathState::Refreshing { revision, leaving }) =
            self.state.record(path).map(|it| &it.state)
        else {
            return Ok(None);
        };
        let (workspace, aside) = (self.workspace(), hidden_sibling(path, "out"));
        let latest = &revision.version.sha256;
        let hash_of = |path| {
            Ok::<_, Error>(match workspace.read(path, self.facts.entry_limit)? {
                ReadResult::Absent => None,
                ReadResult::File(found) => Some(found.version.sha256),
                ReadResult::TooLarge | ReadResult::Irregular => Some(String::new()),
            })
        };
        let clear_aside = || match hash_of(&aside)? {
            Some(found) if found == *leaving || found == *latest => workspace.remove(&aside),
            _ => Ok(()),
        };
        if hash_of(path)?.as_ref() == Some(leaving) && leaving != latest {
            clear_aside()?;
            let Some(bytes) = self.stored(path)? else {
                return Ok(Some(Trigger::Expired));
            };
            workspace.put(
                &aside,
                &bytes,
                Put { version: Some(&revision.version), replace: false, sync: true },
            )?;
            workspace.write(Write::Exchange(&aside, path))?;
        }
        // What came out is someone's save, made since we looked.
        if hash_of(&aside)?.is_some_and(|found| found != *leaving && found != *latest) {
            workspace.write(Write::Exchange(&aside, path))?;
        }
        clear_aside()?;
        Ok(Some(match workspace.read(path, self.facts.entry_limit)? {
            ReadResult::Absent => Trigger::Removed(revision.clone()),
            ReadResult::File(found) if found.version.sha256 == *latest => {
                Trigger::Placed { seen: found.seen, index: None }
            }
            _ => Trigger::Keep(KeepReason::Foreign),
        }))
    }

    pub(super) fn remove(&self, path: &str) -> Option<Trigger> {
        let PathState::Removing { revision, leaving } = &self.state.record(path)?.state else {
            return None;
        };
        let mut revision = revision.clone();
        Some(match self.take_away(path, &mut revision, leaving) {
            Ok(true) => Trigger::Removed(revision),
            Ok(false) => Trigger::Keep(KeepReason::Foreign),
            Err(error) => Trigger::Keep(KeepReason::Failed(error.to_string())),
        })
    }

    /// Returns whether the file has gone. It stays unless it has the hash `leaving`.
    fn take_away(&self, path: &str, revision: &mut Revision, leaving: &str) -> Result<bool> {
        let workspace = self.workspace();
        let aside = hidden_sibling(path, "out");
        let read_if_same = |path| {
            Ok::<_, Error>(match workspace.read(path, self.facts.entry_limit)? {
                ReadResult::File(found) if found.version.sha256 == leaving => Some(found),
                _ => None,
            })
        };
        if workspace.stat(&aside)?.is_none() {
            if workspace.stat(path)?.is_none() {
                return Ok(true);
            }
            let Some(content) = read_if_same(path)? else { return Ok(false) };
            self.secure(path, revision, &content)?;
            // A save between the comparison and the deletion would be lost. Under a name that nobody knows, what is
            // compared is what is deleted.
            workspace.write(Write::Rename { from: path, to: &aside })?;
        }
        let removed = read_if_same(&aside).and_then(|same| match same {
            Some(_) => workspace.remove(&aside).map(|()| true),
            None => Ok(false),
        });
        match removed {
            Ok(true) => self.remove_bytecode(path),
            _ => workspace.write(Write::RenameNew { from: &aside, to: path })?,
        }
        removed
    }

    /// Makes sure that the vault still has what is about to leave, and gives the scratch folder its copy.
    fn secure(&self, path: &str, revision: &mut Revision, content: &Content) -> Result<()> {
        // Otherwise it is a copy that a crash left empty.
        if content.version.sha256 != revision.version.sha256 {
            return Ok(());
        }
        if self.archive.read(&revision.entry, &revision.version.sha256)?.is_none() {
            revision.entry = self.archive_again(path, revision, content)?;
        }
        if !matches!(revision.copy, ScratchCopy::Current(_))
            && let Ok(copy) = self.write_copy(path, revision, &content.bytes)
        {
            revision.copy = copy;
        }
        Ok(())
    }

    /// Moves a scratch copy that the vault cannot take into the workspace, for good.
    pub(super) fn rescue(&self, path: &str, reason: KeepReason) -> Result<Trigger> {
        let Some(scratch) = self.scratch_of(path) else { return Ok(Trigger::Gone) };
        let (workspace, scratch) = (self.workspace(), self.open_scratch(&scratch)?);
        if let Some(PathState::Lent { revision, .. }) = self.state.record(path).map(|it| &it.state)
        {
            self.take_away(path, &mut revision.clone(), &revision.version.sha256)?;
        }
        let place = ScratchDir::place_of(path);
        let ReadResult::File(content) = scratch.read(place.as_str(), u64::MAX)? else {
            return Ok(Trigger::Gone);
        };
        let how = Put { version: Some(&content.version), sync: true, ..Put::default() };
        workspace.put(path, &content.bytes, how)?;
        scratch.remove(place.as_str())?;
        Ok(Trigger::Rescued(reason))
    }

    /// Removes what Python compiled from the script at `path`.
    fn remove_bytecode(&self, path: &str) {
        let Some(module) = file_name(path).strip_suffix(".py") else { return };
        let (workspace, cache) = (self.workspace(), join(folder_of(path), "__pycache__"));
        for (name, _) in workspace.list(&cache) {
            if name.ends_with(".pyc")
                && name.strip_prefix(module).is_some_and(|rest| rest.starts_with('.'))
            {
                let _ = workspace.remove(&join(&cache, &name));
                let _ = workspace.write(Write::RemoveFolder(&cache));
            }
        }
    }
}
