//! Putting files into the vault.

use camino::Utf8Path;
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::Draft;

use super::{Executor, repository_label};
use crate::capture::with_purpose;
use crate::error::Result;
use crate::life::Trigger;
use crate::machine::{Content, ReadResult, RootedDir, Write};
use crate::model::{Evidence, FileVersion, KeepReason, MatchedRule, Revision, ScratchCopy};
use crate::paths::{absolute, folders_of};
use crate::persist::key;
use crate::source::can_be_served;

/// A file that has been read, and waits for the others of its round: the vault takes many for the price of one.
#[derive(Debug)]
pub(super) struct Read {
    path: String,
    /// The identity that it is archived under.
    file: String,
    rule: MatchedRule,
    content: Content,
    is_copy: bool,
}

impl Executor<'_> {
    pub(super) fn read_file(
        &self,
        path: &str,
        rule: MatchedRule,
        batch: &mut Vec<Read>,
    ) -> Option<Trigger> {
        let content = match self.workspace().read(path, self.facts.entry_limit) {
            Ok(ReadResult::File(content)) => content,
            Ok(ReadResult::Absent) => return Some(Trigger::Gone),
            Ok(ReadResult::TooLarge) => return Some(Trigger::Keep(KeepReason::TooLarge)),
            Ok(ReadResult::Irregular) => return Some(Trigger::Keep(KeepReason::Irregular)),
            Err(error) => return Some(Trigger::Keep(KeepReason::Failed(error.to_string()))),
        };
        self.add(self.read(path, rule, content, false), batch)
    }

    pub(super) fn read_copy(
        &self,
        path: &str,
        rule: MatchedRule,
        batch: &mut Vec<Read>,
    ) -> Result<Option<Trigger>> {
        let Some(scratch) = self.scratch_of(path) else { return Ok(None) };
        let scratch = RootedDir::new(self.machine, scratch.path());
        let place = ScratchDir::place_of(path);
        Ok(match scratch.read(place.as_str(), self.facts.entry_limit)? {
            ReadResult::File(content) => self.add(self.read(path, rule, content, true), batch),
            ReadResult::TooLarge => Some(Trigger::CopyNotArchived(KeepReason::TooLarge)),
            ReadResult::Absent | ReadResult::Irregular => None,
        })
    }

    fn read(&self, path: &str, rule: MatchedRule, content: Content, is_copy: bool) -> Read {
        let new = self.state.record(path).and_then(|record| record.new_file.clone());
        let file = new.or_else(|| Some(self.state.revision(path)?.file.clone()));
        let file = file
            .unwrap_or_else(|| key(&format!("{} {path} {:?}", self.facts.root(), self.facts.now)));
        Read { path: path.to_owned(), file, rule, content, is_copy }
    }

    /// Gives the outcome at once where the vault is not needed.
    fn add(&self, read: Read, batch: &mut Vec<Read>) -> Option<Trigger> {
        let FileVersion { sha256, mode, .. } = &read.content.version;
        let is_same = |old: &&Revision| old.version.sha256 == *sha256 && old.version.mode == *mode;
        if let Some(old) = self.state.revision(&read.path).filter(is_same) {
            return Some(
                self.archived(&Read { file: old.file.clone(), ..read }, old.entry.clone()),
            );
        }
        if !can_be_served(self.facts, &read.path, &read.content.bytes) {
            return Some(refused(&read, KeepReason::NoLoans));
        }
        batch.push(read);
        None
    }

    pub(super) fn archive_all(&self, batch: Vec<Read>) -> Vec<(String, Trigger)> {
        if batch.is_empty() {
            return Vec::new();
        }
        let drafts = batch.iter().map(|Read { path, file, rule, content, .. }| {
            let draft = self.script_draft(path, rule, &content.version).file(file);
            let description = self.evidence(path).and_then(|it| it.description.as_deref());
            (with_purpose(draft, path, &content.bytes, description), &*content.bytes)
        });
        let entries = self.archive.record(&drafts.collect::<Vec<_>>(), self.facts.time_left());
        let outcome = |(read, entry): (Read, Result<String>)| {
            let trigger = match entry {
                Ok(entry) => {
                    let command = self.evidence(&read.path).and_then(|it| it.command.as_ref());
                    command.into_iter().for_each(|it| self.archive.note_run(&read.file, it, None));
                    self.archived(&read, entry)
                }
                Err(error) => refused(&read, KeepReason::Failed(error.to_string())),
            };
            (read.path, trigger)
        };
        batch.into_iter().zip(entries).map(outcome).collect()
    }

    fn evidence(&self, path: &str) -> Option<&Evidence> {
        self.state.sessions.get(self.session)?.turn.as_ref()?.files.get(path)
    }

    fn archived(&self, read: &Read, entry: String) -> Trigger {
        let Read { path, content, .. } = read;
        let old = self.state.revision(path);
        let copy = match old {
            _ if read.is_copy => ScratchCopy::Current(content.seen),
            Some(old) if old.version == content.version => old.copy,
            old => old.map_or(ScratchCopy::None, |old| old.copy.outdated()),
        };
        let revision = Revision {
            entry,
            version: content.version.clone(),
            rule: read.rule.clone(),
            file: read.file.clone(),
            repository: self.facts.nested_repository(path),
            copy,
            folder_modes: self.facts.folder_modes(path),
        };
        match read.is_copy {
            true => Trigger::CopyInStep(revision),
            false => Trigger::Archived(revision, content.seen),
        }
    }

    pub(super) fn archive_again(
        &self,
        path: &str,
        revision: &Revision,
        content: &Content,
    ) -> Result<String> {
        self.record(
            self.script_draft(path, &revision.rule, &content.version).file(&revision.file),
            content,
        )
    }

    /// Failing costs only that the entries stay until they expire.
    pub(super) fn unarchive(&self, path: &str, revision: &Revision) {
        let workspace = self.workspace();
        let folders = [""].into_iter().chain(folders_of(path)).map(Write::SyncFolder);
        let is_durable = matches!(workspace.read(path, self.facts.entry_limit),
            Ok(ReadResult::File(content)) if content.version.sha256 == revision.version.sha256)
            && folders.chain([Write::SyncFile(path)]).all(|sync| workspace.write(sync).is_ok());
        if is_durable && self.state.record(path).is_none() {
            let _ = self.archive.remove(revision, self.facts.time_left());
        }
    }

    /// Archives a file of the scratch folder under its own path there, so that it is nobody's revision.
    pub(super) fn archive_in_place(&self, file: &Utf8Path, content: &Content) -> Result<()> {
        let rule = MatchedRule {
            rule: "scratch-folder".into(),
            reason: "a script in the session's scratch folder".into(),
        };
        self.record(self.draft("", file, &rule, &content.version).scratch_path(file), content)
            .map(drop)
    }

    pub(super) fn archive_scratch_file(&self, scratch: &ScratchDir, place: &str) -> Result<()> {
        match RootedDir::new(self.machine, scratch.path()).read(place, self.facts.entry_limit)? {
            ReadResult::File(content) => {
                self.archive_in_place(&absolute(scratch.path(), place), &content)
            }
            _ => Ok(()),
        }
    }

    fn record(&self, draft: Draft, content: &Content) -> Result<String> {
        let entries = self.archive.record(&[(draft, &content.bytes)], self.facts.time_left());
        entries.into_iter().collect()
    }

    fn script_draft(&self, path: &str, rule: &MatchedRule, version: &FileVersion) -> Draft {
        let draft = self.draft(path, &absolute(&self.facts.session.workspace, path), rule, version);
        self.scratch_of(path)
            .into_iter()
            .fold(draft, |it, scratch| it.scratch_path(scratch.path_for(path)))
    }

    fn draft(
        &self,
        path: &str,
        original: &Utf8Path,
        rule: &MatchedRule,
        version: &FileVersion,
    ) -> Draft {
        // A write may be found to have landed before, or without, its own `after`.
        let record = self.state.record(path);
        let writer = record.and_then(|record| record.writer()).and_then(|(session, id)| {
            Some((
                session,
                Some(id),
                self.state.sessions.get(session)?.calls.get(id)?.kind.source(),
            ))
        });
        let author = record.and_then(|record| record.author()).unwrap_or(self.session);
        let (session, call_id, source) = writer.unwrap_or((author, self.call_id, self.source));
        let draft = Draft::new(session, original.as_str(), source)
            .workspace(&self.facts.session.workspace)
            .rule(&rule.rule)
            .reason(&rule.reason)
            .private(writer.is_none() && record.is_some_and(|it| it.sessions.is_empty()))
            .mode(version.mode)
            .modified(version.modified);
        let repository = self.repository.get_or_init(|| {
            repository_label(self.machine, self.state_dir, self.facts.session, self.facts.options)
        });
        let draft = repository.iter().fold(draft, |it, label| it.repository(label));
        call_id.into_iter().fold(draft, Draft::call_id)
    }
}

/// What cannot be archived must not live in the scratch folder alone.
fn refused(read: &Read, reason: KeepReason) -> Trigger {
    if read.is_copy { Trigger::CopyNotArchived(reason) } else { Trigger::Keep(reason) }
}
