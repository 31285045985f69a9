//! Keeping a held script's scratch copy and its vault entry in step.

use camino::Utf8Path;
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::{Draft, Error as VaultError};

use super::{Desk, native};
use crate::error::Result;
use crate::notes::{self, Stays, Subject};
use crate::state::{self, Held, Known, Until, Why};
use crate::tree::{Content, Found, Tree, folders_of};

impl Desk<'_> {
    /// Archives `content` as the script's latest revision, and holds the script.
    pub(super) fn store(&mut self, path: &str, content: &Content, why: Why) -> Result<()> {
        let entry = self.record_script(path, content, &why)?;
        let is_revision =
            self.state.held.get(path).is_none_or(|held| held.stamp.sha256 != content.stamp.sha256);
        self.hold(path, Held { entry, stamp: content.stamp.clone(), why })?;
        if is_revision {
            self.state.set_aside.insert(path.to_owned());
            let stays_for_now =
                self.own_loan(path).is_some_and(|loan| loan.until > Until::CallEnds);
            self.note_about(path, if stays_for_now { notes::pending } else { notes::moved });
        }
        Ok(())
    }

    pub(super) fn hold(&mut self, path: &str, held: Held) -> Result<()> {
        state::save(
            &self.dir.known_file(path),
            &Known::Script { session: self.session.id.clone(), held: held.clone() },
        )?;
        self.state.held.insert(path.to_owned(), held);
        Ok(())
    }

    fn record_script(&self, path: &str, content: &Content, why: &Why) -> Result<String> {
        self.record(
            &self.session.workspace.join(native(path)),
            &self.scratch.path_for(path),
            content,
            why,
        )
    }

    /// Returns the entry's id, once it is durable.
    pub(super) fn record(
        &self,
        original: &Utf8Path,
        scratch: &Utf8Path,
        content: &Content,
        why: &Why,
    ) -> Result<String> {
        let source = if self.call.source.is_empty() { "shell" } else { &self.call.source };
        let mut draft = Draft::new(&self.session.id, original.as_str(), source)
            .workspace(self.session.workspace.as_str())
            .scratch_path(scratch.as_str())
            .rule(&why.rule)
            .reason(&why.reason)
            .mode(content.stamp.mode)
            .modified(content.stamp.modified);
        if let Some(call_id) = &self.call_id {
            draft = draft.call_id(call_id);
        }
        Ok(self.core.vault.record(&draft, &content.bytes)?.entry.id().to_owned())
    }

    /// Says where a held script is, in place of anything said about that earlier in the call.
    pub(super) fn note_about(&mut self, path: &str, word: fn(&Subject<'_>) -> String) {
        if let Some(held) = self.state.held.get(path) {
            self.call.notes.retain(|note| !notes::is_about(note, path));
            self.call.notes.push(word(&Subject {
                path,
                real: &self.scratch.path_for(path),
                entry: &held.entry,
            }));
        }
    }

    /// A redirected write of a new script has run. If the host ignored the redirect, there is nothing to find.
    pub(super) fn finish_draft(&mut self, path: &str, why: Why) -> Result<()> {
        match self.open_scratch()?.read(ScratchDir::place_of(path).as_str(), u64::MAX)? {
            Found::File(content) => self.store_or_keep(path, content, why).map(drop),
            _ => Ok(()),
        }
    }

    /// A script that cannot be archived, or served from where it is, must not live in the scratch folder alone.
    fn store_or_keep(&mut self, path: &str, content: Content, why: Why) -> Result<Option<Content>> {
        if content.bytes.len() as u64 > self.entry_limit() {
            self.put_back(path, &content, Stays::TooLarge)?;
        } else if !self.can_be_served(path, &content.bytes) {
            self.put_back(path, &content, Stays::NoLoans)?;
        } else if let Err(error) = self.store(path, &content, why) {
            self.put_back(path, &content, Stays::Unarchived(&error))?;
        } else {
            return Ok(Some(content));
        }
        Ok(None)
    }

    /// The script as it is now: archived if it changed, restored if it was wiped. `None` if it is no longer held.
    pub(super) fn current(&mut self, path: &str) -> Result<Option<Content>> {
        let scratch = self.open_scratch()?;
        match self.archive_change(&scratch, path)? {
            None => self.restore(&scratch, path),
            content => Ok(content),
        }
    }

    pub(super) fn archive_change(&mut self, scratch: &Tree, path: &str) -> Result<Option<Content>> {
        let Some(held) = self.state.held.get(path) else { return Ok(None) };
        let Found::File(content) = scratch.read(ScratchDir::place_of(path).as_str(), u64::MAX)?
        else {
            return Ok(None);
        };
        if content.stamp == held.stamp {
            return Ok(Some(content));
        }
        self.store_or_keep(path, content, held.why.clone())
    }

    fn restore(&mut self, scratch: &Tree, path: &str) -> Result<Option<Content>> {
        let Some(held) = self.state.held.get(path) else { return Ok(None) };
        let Some(content) = self.archived(held)? else {
            self.release(path)?;
            self.note(notes::expired(path));
            return Ok(None);
        };
        self.write_scratch_copy(scratch, path, &content)?;
        Ok(Some(content))
    }

    pub(super) fn write_scratch_copy(
        &mut self,
        scratch: &Tree,
        path: &str,
        content: &Content,
    ) -> Result<()> {
        let stamp = scratch.replace(ScratchDir::place_of(path).as_str(), content)?;
        self.state.held.entry(path.to_owned()).and_modify(|held| held.stamp = stamp);
        Ok(())
    }

    /// The script's latest revision, unless the vault no longer has it whole.
    pub(super) fn archived(&self, held: &Held) -> Result<Option<Content>> {
        let vault = &self.core.vault;
        match vault.find(&held.entry).and_then(|entry| vault.content(&entry)) {
            Ok(bytes) => Ok(Some(Content { bytes, stamp: held.stamp.clone() })),
            Err(error @ VaultError::Io { .. }) => Err(error.into()),
            Err(_) => Ok(None),
        }
    }

    /// Spares the script from retention for a while. Failing to is no reason to fail a call.
    pub(super) fn mark_used(&self, path: &str) {
        if let Some(held) = self.state.held.get(path) {
            let _ = self.core.vault.mark_used(&held.entry);
        }
    }

    /// Stops holding a script. The vault keeps its history.
    pub(super) fn release(&mut self, path: &str) -> Result<()> {
        let Some(held) = self.state.held.get(path).cloned() else { return Ok(()) };
        let known = self.dir.known_file(path);
        if matches!(state::load(&known)?, Some(Known::Script { session, .. }) if session == self.session.id)
        {
            state::remove(&known)?;
        }
        self.discard_scratch_copy(path, Some(&held.stamp.sha256), &held.why)?;
        self.state.held.remove(path);
        Ok(())
    }

    /// Removes the scratch copy, after archiving it unless its hash is `archived`.
    pub(super) fn discard_scratch_copy(
        &self,
        path: &str,
        archived: Option<&str>,
        why: &Why,
    ) -> Result<()> {
        let (scratch, place) = (self.open_scratch()?, ScratchDir::place_of(path));
        scratch.clear_way(place.as_str())?;
        let Found::File(content) = scratch.read(place.as_str(), self.entry_limit())? else {
            return Ok(());
        };
        if archived != Some(&content.stamp.sha256) {
            self.record_script(path, &content, why)?;
        }
        scratch.remove(place.as_str())?;
        scratch.remove_bytecode(place.as_str());
        folders_of(place.as_str()).rev().for_each(|folder| scratch.prune(folder));
        Ok(())
    }

    /// A file of the user's at a held script's path always wins.
    pub(super) fn release_if_shadowed(&mut self, path: &str) -> Result<()> {
        if self.holds(path) && !self.loans.contains_key(path) && self.workspace.is_taken(path) {
            self.release(path)?;
        }
        Ok(())
    }

    pub(super) fn release_shadowed(&mut self) -> Result<()> {
        self.held_paths().iter().try_for_each(|path| self.release_if_shadowed(path))
    }
}
