//! Putting files into the vault.

use camino::Utf8Path;
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::Draft;

use super::Executor;
use crate::error::Result;
use crate::life::Trigger;
use crate::machine::{Content, ReadResult, RootedDir};
use crate::model::{
    Access, FileVersion, KeepReason, Key, MatchedRule, PathRecord, Revision, ScratchCopy,
    StoredScript, Until,
};
use crate::paths::absolute;
use crate::source::can_be_served;

/// A file that has been read, and waits for the others of its round: the vault takes many for the price of one.
#[derive(Debug)]
pub(super) struct Read {
    key: Key,
    rule: MatchedRule,
    content: Content,
    is_copy: bool,
}

impl Executor<'_> {
    pub(super) fn read_file(
        &self,
        key: &Key,
        rule: MatchedRule,
        batch: &mut Vec<Read>,
    ) -> Option<Trigger> {
        let content = match self.workspace().read(&key.path, self.facts.entry_limit) {
            Ok(ReadResult::File(content)) => content,
            Ok(ReadResult::Absent) => return Some(Trigger::Gone),
            Ok(ReadResult::TooLarge) => return Some(Trigger::Keep(KeepReason::TooLarge)),
            Ok(ReadResult::Irregular) => return Some(Trigger::Keep(KeepReason::Irregular)),
            Err(error) => return Some(Trigger::Keep(KeepReason::Failed(error.to_string()))),
        };
        self.add(Read { key: key.clone(), rule, content, is_copy: false }, batch)
    }

    pub(super) fn read_copy(
        &self,
        key: &Key,
        rule: MatchedRule,
        batch: &mut Vec<Read>,
    ) -> Result<Option<Trigger>> {
        let scratch = RootedDir::new(self.machine, self.scratch_of(key).path());
        let place = ScratchDir::place_of(&key.path);
        Ok(match scratch.read(place.as_str(), self.facts.entry_limit)? {
            ReadResult::File(content) => {
                self.add(Read { key: key.clone(), rule, content, is_copy: true }, batch)
            }
            ReadResult::TooLarge => Some(Trigger::CopyNotArchived(KeepReason::TooLarge)),
            ReadResult::Absent | ReadResult::Irregular => None,
        })
    }

    /// Gives the outcome at once where the vault is not needed.
    fn add(&self, read: Read, batch: &mut Vec<Read>) -> Option<Trigger> {
        let FileVersion { sha256, mode, .. } = &read.content.version;
        let is_same = |old: &&Revision| old.version.sha256 == *sha256 && old.version.mode == *mode;
        if let Some(old) = self.revision_of(&read.key).filter(is_same) {
            return Some(self.archived(&read, old.entry.clone()));
        }
        if !can_be_served(self.facts, &read.key.path, &read.content.bytes) {
            return Some(refused(&read, KeepReason::NoLoans));
        }
        batch.push(read);
        None
    }

    pub(super) fn archive_all(&self, batch: Vec<Read>) -> Vec<(Key, Trigger)> {
        if batch.is_empty() {
            return Vec::new();
        }
        let drafts = batch.iter().map(|Read { key, rule, content, .. }| {
            (self.script_draft(key, rule, &content.version), &*content.bytes)
        });
        let entries = self.archive.record(&drafts.collect::<Vec<_>>(), self.facts.time_left());
        let outcome = |(read, entry): (Read, Result<String>)| {
            let trigger = match entry {
                Ok(entry) => self.archived(&read, entry),
                Err(error) => refused(&read, KeepReason::Failed(error.to_string())),
            };
            (read.key, trigger)
        };
        batch.into_iter().zip(entries).map(outcome).collect()
    }

    fn archived(&self, read: &Read, entry: String) -> Trigger {
        let Read { key, content, .. } = read;
        let old = self.revision_of(key);
        let copy = match old {
            _ if read.is_copy => ScratchCopy::Current(content.seen),
            Some(old) if old.version == content.version => old.copy,
            old => old.map_or(ScratchCopy::None, |old| old.copy.outdated()),
        };
        let revision = Revision {
            entry,
            version: content.version.clone(),
            rule: read.rule.clone(),
            author: old.and_then(|old| old.author.clone()),
            repository: self.facts.nested_repository(&key.path),
            copy,
        };
        if old.is_none_or(|old| old.entry != revision.entry || old.version != revision.version) {
            self.offer_for_adoption(key, &revision);
        }
        match read.is_copy {
            true => Trigger::CopyInStep(revision),
            false => Trigger::Archived(revision, content.seen),
        }
    }

    /// Failing costs only that a later session must promote the script.
    pub(super) fn offer_for_adoption(&self, key: &Key, revision: &Revision) {
        let Revision { entry, version: stamp, rule: why, author, .. } = revision.clone();
        let session = author.unwrap_or_else(|| key.session.clone());
        let record = PathRecord::Script { session, held: StoredScript { entry, stamp, why } };
        let _ = self.state_dir.save_path_record(&key.path, Some(&record));
    }

    pub(super) fn archive_again(
        &self,
        key: &Key,
        rule: &MatchedRule,
        content: &Content,
    ) -> Result<String> {
        self.record(self.script_draft(key, rule, &content.version), content)
    }

    /// Archives a file of the scratch folder under its own path there, so that it is nobody's revision.
    pub(super) fn archive_in_place(
        &self,
        key: &Key,
        file: &Utf8Path,
        content: &Content,
    ) -> Result<()> {
        let rule = MatchedRule {
            rule: "scratch-folder".into(),
            reason: "a script in the session's scratch folder".into(),
        };
        self.record(self.draft(key, file, file, &rule, &content.version), content).map(drop)
    }

    /// Here the key's path starts from the scratch folder.
    pub(super) fn archive_scratch_file(&self, key: &Key) -> Result<()> {
        let scratch = RootedDir::new(self.machine, self.scratch_of(key).path());
        match scratch.read(&key.path, self.facts.entry_limit)? {
            ReadResult::File(content) => {
                self.archive_in_place(key, &absolute(scratch.root(), &key.path), &content)
            }
            _ => Ok(()),
        }
    }

    fn record(&self, draft: Draft, content: &Content) -> Result<String> {
        let entries = self.archive.record(&[(draft, &content.bytes)], self.facts.time_left());
        entries.into_iter().collect()
    }

    fn script_draft(&self, key: &Key, rule: &MatchedRule, version: &FileVersion) -> Draft {
        let original = absolute(&self.facts.session.workspace, &key.path);
        self.draft(key, &original, &self.scratch_of(key).path_for(&key.path), rule, version)
    }

    fn draft(
        &self,
        key: &Key,
        original: &Utf8Path,
        scratch: &Utf8Path,
        rule: &MatchedRule,
        version: &FileVersion,
    ) -> Draft {
        // A write may be found to have landed before, or without, its own `after`.
        let holds = self.state.record(key).into_iter().flat_map(|record| &record.holds);
        let writer = holds
            .filter_map(|hold| match &hold.until {
                Until::CallEnds(id, Access::Writes) => {
                    self.state.sessions[&key.session].calls.get_key_value(id)
                }
                _ => None,
            })
            .next_back();
        let (call_id, kind) =
            writer.map_or((self.call_id, self.call_kind), |(id, call)| (Some(id), call.kind));
        let draft = Draft::new(&key.session, original.as_str(), kind.source())
            .workspace(&self.facts.session.workspace)
            .scratch_path(scratch)
            .rule(&rule.rule)
            .reason(&rule.reason)
            .mode(version.mode)
            .modified(version.modified);
        match call_id {
            Some(call_id) => draft.call_id(call_id),
            None => draft,
        }
    }
}

/// What cannot be archived must not live in the scratch folder alone.
fn refused(read: &Read, reason: KeepReason) -> Trigger {
    if read.is_copy { Trigger::CopyNotArchived(reason) } else { Trigger::Keep(reason) }
}
