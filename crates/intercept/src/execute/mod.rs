//! Carries out what was decided. Nothing else writes to the workspace or a scratch folder.

mod archiving;
mod exclude;
mod moving;
mod scratch_copies;

use std::collections::BTreeSet;

use camino::Utf8PathBuf;
use scratch_vault_scratch::ScratchDir;

use crate::error::{Error, Result};
use crate::life::{Action, Trigger};
use crate::machine::{Archive, Machine, RootedDir, Write};
use crate::model::{
    CallKind, Fingerprint, History, Key, PathRecord, ReviewedTurn, Revision, Sighting, State,
};
use crate::observe::Facts;
use crate::paths::folder_of;
use crate::persist::StateDir;

/// How many files are in memory at once.
const MAX_BATCH: usize = 64;
const MAX_SIGHTINGS: usize = 200;

#[derive(Debug)]
pub enum Effect {
    File(Key, Action),
    /// A session no longer has this revision, so later ones are not to adopt it.
    Release(Key, Revision),
    DropCopy(ScratchDir, Key, Revision),
    /// Deletes all that is remembered of a path, and its copies in these folders, without archiving anything.
    Erase(String, Vec<ScratchDir>),
    MakeScratch(ScratchDir),
    /// Archives a script that the agent itself put in the scratch folder.
    ArchiveScratchFile(Key),
    MarkUsed(String),
    MakeFolder(String),
    /// Removes it if it is empty.
    PruneFolder(String),
    /// The paths that the repository with this Git folder is to ignore on our account, from its top.
    Exclude(Utf8PathBuf, BTreeSet<String>),
    /// A copy that was only lent is to stay, so it must outlast a power cut.
    Sync(String),
    SetModified(String, std::time::SystemTime),
    MarkPromoted(String),
    Report(Sighting),
    SaveBaseline(String, Vec<Fingerprint>),
    AddTurn(ReviewedTurn),
    /// Remembers that these files are wanted, with a rule's id and a reason.
    RememberKept(Vec<String>, &'static str, &'static str),
}

impl Effect {
    /// Whether it puts something into the workspace that is to go again.
    pub fn lends(&self) -> bool {
        matches!(self, Self::File(_, Action::Place | Action::Refresh) | Self::MakeFolder(_))
    }

    /// Whether it takes a file out of the workspace, or out of Git's sight.
    pub fn takes_away(&self) -> bool {
        match self {
            Self::Exclude(_, paths) => !paths.is_empty(),
            effect => matches!(effect, Self::File(_, Action::Remove)),
        }
    }
}

#[derive(Debug)]
pub struct Executor<'a> {
    pub machine: &'a dyn Machine,
    pub archive: &'a dyn Archive,
    pub state_dir: &'a StateDir<'a>,
    pub facts: &'a Facts<'a>,
    pub state: &'a State,
    /// The call on whose account files are archived, for the ledger.
    pub call_id: Option<&'a str>,
    pub call_kind: CallKind,
}

/// What came of a round of effects.
#[derive(Debug, Default)]
pub struct Outcome {
    pub triggers: Vec<(Key, Trigger)>,
    /// Each with the file that it leaves stuck, if any.
    pub failures: Vec<(Option<Key>, Error)>,
}

impl Executor<'_> {
    pub fn run(&self, effects: Vec<Effect>) -> Outcome {
        let mut outcome = Outcome::default();
        let mut to_archive = Vec::new();
        for effect in effects {
            let Effect::File(key, action) = effect else {
                outcome.failures.extend(self.other(effect).err().map(|error| (None, error)));
                continue;
            };
            let done = match action {
                Action::Archive(rule) => Ok(self.read_file(&key, rule, &mut to_archive)),
                Action::ArchiveCopy(rule) => self.read_copy(&key, rule, &mut to_archive),
                Action::WriteCopy => self.refresh_copy(&key),
                Action::ClearCopy => Ok(self.make_room(&key, &mut outcome.failures)),
                Action::Place => Ok(self.place(&key)),
                Action::Refresh => self.refresh(&key),
                Action::Remove => Ok(self.remove(&key)),
                Action::Rescue(reason) => self.rescue(&key, reason).map(Some),
            };
            match done {
                Ok(trigger) => outcome.triggers.extend(trigger.map(|trigger| (key, trigger))),
                Err(error) => outcome.failures.push((Some(key), error)),
            }
            if to_archive.len() >= MAX_BATCH {
                outcome.triggers.extend(self.archive_all(std::mem::take(&mut to_archive)));
            }
        }
        outcome.triggers.extend(self.archive_all(to_archive));
        outcome
    }

    fn other(&self, effect: Effect) -> Result<()> {
        // The vault has all that matters, so none of these is worth failing an event for.
        let try_to = |write| self.workspace().write(write).or(Ok(()));
        match &effect {
            Effect::File(..) => Ok(()),
            Effect::Release(key, revision) => self.release(key, revision),
            Effect::DropCopy(scratch, key, revision) => self.drop_copy(scratch, key, revision),
            Effect::Erase(path, folders) => {
                folders.iter().try_for_each(|scratch| self.erase_copy(scratch, path))?;
                self.update_history(|history| history.forget(|_, other| other == path))?;
                self.state_dir.save_path_record(path, None)
            }
            Effect::MakeScratch(scratch) => self.open_scratch(scratch).map(drop),
            Effect::ArchiveScratchFile(key) => self.archive_scratch_file(key),
            Effect::MarkUsed(entry) => {
                self.archive.mark_used(entry);
                Ok(())
            }
            Effect::MakeFolder(folder) => try_to(Write::MakeFolder(folder)),
            Effect::PruneFolder(folder) => try_to(Write::RemoveFolder(folder)),
            Effect::Sync(path) => {
                try_to(Write::SyncFile(path)).and(try_to(Write::SyncFolder(folder_of(path))))
            }
            Effect::SetModified(path, time) => try_to(Write::SetModified(path, *time)),
            Effect::Exclude(git_dir, paths) => self.exclude(git_dir, paths),
            Effect::MarkPromoted(path) => {
                self.state_dir.save_path_record(path, Some(&PathRecord::Promoted))
            }
            Effect::Report(sighting) => self.report(sighting),
            Effect::SaveBaseline(session, paths) => self.state_dir.save_baseline(session, paths),
            Effect::AddTurn(turn) => self.update_history(|history| {
                history.add(turn.clone(), |path| !self.facts.is_free(path));
            }),
            Effect::RememberKept(paths, rule, reason) => self.update_history(|history| {
                paths.iter().for_each(|path| history.keep(path, rule, reason));
            }),
        }
    }

    fn release(&self, key: &Key, revision: &Revision) -> Result<()> {
        if matches!(self.state_dir.path_record(&key.path), Some(PathRecord::Script { session, .. })
            if session == *revision.author.as_ref().unwrap_or(&key.session))
        {
            self.state_dir.save_path_record(&key.path, None)?;
        }
        self.drop_copy(&self.scratch_of(key), key, revision)
    }

    fn report(&self, sighting: &Sighting) -> Result<()> {
        let mut sightings = self.unless_damaged(self.state_dir.sightings())?;
        sightings.retain(|earlier| earlier.path != sighting.path);
        sightings.insert(0, sighting.clone());
        sightings.truncate(MAX_SIGHTINGS);
        self.state_dir.save_sightings(&sightings)
    }

    fn update_history(&self, update: impl FnOnce(&mut History)) -> Result<()> {
        let mut history = self.unless_damaged(self.state_dir.history())?;
        update(&mut history);
        self.state_dir.save_history(&history)
    }

    fn unless_damaged<T: Default>(&self, loaded: Result<T>) -> Result<T> {
        crate::persist::unless_damaged(loaded.inspect_err(|error| self.state_dir.quarantine(error)))
    }

    fn workspace(&self) -> RootedDir<'_> {
        RootedDir::new(self.machine, self.facts.root())
    }

    fn scratch_of(&self, key: &Key) -> ScratchDir {
        self.state.sessions[&key.session].scratch_dir()
    }

    fn revision_of(&self, key: &Key) -> Option<&Revision> {
        self.state.record(key)?.state.revision()
    }
}
