//! Carries out what was decided. Nothing else writes to the workspace or a scratch folder.

mod archiving;
mod exclude;
mod index;
mod moving;
mod repository_id;
mod scratch_copies;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use camino::Utf8PathBuf;
pub use repository_id::{repository_label, restore_repository_id};
use scratch_vault_scratch::ScratchDir;

use crate::error::{Error, Result};
use crate::life::{Action, Trigger};
use crate::machine::{Archive, Machine, RootedDir, Write};
use crate::model::{Record, Revision, State};
use crate::observe::Facts;
use crate::paths::folder_of;
use crate::persist::StateDir;

/// How many files are in memory at once.
const MAX_BATCH: usize = 64;

#[derive(Debug)]
pub enum Effect {
    File(String, Action),
    /// Removes a file's copy, and archives it first if it is not this revision.
    DropCopy(ScratchDir, String, Revision),
    /// Removes it without archiving anything.
    EraseCopy(ScratchDir, String),
    MakeScratch(ScratchDir),
    /// Archives a script that the agent itself put at this place in the scratch folder.
    ArchiveScratchFile(ScratchDir, String),
    /// Takes the file out of the vault, if this revision of it is durable at this path. It waits until the state no
    /// longer needs that.
    Unarchive(String, Revision),
    MarkUsed(String),
    MakeFolder(String),
    /// Removes it if it is empty.
    PruneFolder(String),
    /// The paths that the repository with this Git folder is to ignore on our account, from its top.
    Exclude(Utf8PathBuf, BTreeSet<String>),
    /// A copy that was only lent is to stay, so it must outlast a power cut.
    Sync(String),
    SetMode(String, u32),
    SaveBaseline(String, Vec<String>),
    /// This command ran the file with this identity.
    NoteRun {
        file: String,
        command: String,
        description: Option<String>,
    },
    /// Deletes every revision of a file that the person has had the agent delete.
    Erase(Revision),
    /// Enters these paths in Git's index with no content, so that a command can unstage them.
    Mark(Vec<String>),
    /// Does so with those that Git does not ignore after all, in a way that `git add` passes over.
    MarkUnlessIgnored(Vec<String>),
    /// Takes those that still have no content out again.
    Unmark(Vec<String>),
    /// Takes these paths out of Git's index.
    Unstage(Vec<String>),
    /// Puts these paths into it, each with its mode and object.
    Stage(Vec<(String, String)>),
}

impl Effect {
    /// Whether it puts something into the workspace that is to go again.
    pub fn lends(&self) -> bool {
        matches!(self, Self::File(_, Action::Place | Action::Refresh) | Self::MakeFolder(_))
    }

    pub fn changes_index(&self) -> bool {
        use Effect::{Mark, MarkUnlessIgnored, Stage, Unmark, Unstage};
        matches!(self, Stage(_) | Unstage(_) | Mark(_) | MarkUnlessIgnored(_) | Unmark(_))
    }

    /// Whether it takes a file out of the workspace, or out of Git's sight.
    pub fn takes_away(&self) -> bool {
        match self {
            Self::Exclude(_, paths) => !paths.is_empty(),
            Self::Mark(_) | Self::MarkUnlessIgnored(_) => true,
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
    /// On whose account files are archived, for the ledger, where no call under way is writing them.
    pub session: &'a str,
    pub call_id: Option<&'a str>,
    pub source: &'a str,
    pub repository: &'a OnceCell<Option<String>>,
}

/// What came of a round of effects.
#[derive(Debug, Default)]
pub struct Outcome {
    pub triggers: Vec<(String, Trigger)>,
    /// Each with the file that it leaves stuck, if any.
    pub failures: Vec<(Option<String>, Error)>,
}

impl Executor<'_> {
    pub fn run(&self, effects: Vec<Effect>) -> Outcome {
        let mut outcome = Outcome::default();
        let mut to_archive = Vec::new();
        for effect in effects {
            let Effect::File(path, action) = effect else {
                outcome.failures.extend(self.other(effect).err().map(|error| (None, error)));
                continue;
            };
            let done = match action {
                Action::Archive(rule) => Ok(self.read_file(&path, rule, &mut to_archive)),
                Action::ArchiveCopy(rule) => self.read_copy(&path, rule, &mut to_archive),
                Action::WriteCopy => self.refresh_copy(&path),
                Action::ClearCopy => Ok(self.make_room(&path, &mut outcome.failures)),
                Action::Place => Ok(self.place(&path)),
                Action::Refresh => self.refresh(&path),
                Action::Remove => Ok(self.remove(&path)),
                Action::Rescue(reason) => self.rescue(&path, reason).map(Some),
            };
            match done {
                Ok(trigger) => outcome.triggers.extend(trigger.map(|trigger| (path, trigger))),
                Err(error) => outcome.failures.push((Some(path), error)),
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
            Effect::DropCopy(scratch, path, revision) => self.drop_copy(scratch, path, revision),
            Effect::EraseCopy(scratch, path) => self.erase_copy(scratch, path),
            Effect::MakeScratch(scratch) => self.open_scratch(scratch).map(drop),
            Effect::ArchiveScratchFile(scratch, place) => self.archive_scratch_file(scratch, place),
            Effect::Unarchive(path, revision) => {
                self.unarchive(path, revision);
                Ok(())
            }
            Effect::MarkUsed(entry) => {
                self.archive.mark_used(entry);
                Ok(())
            }
            Effect::MakeFolder(folder) => try_to(Write::MakeFolder(folder)),
            Effect::PruneFolder(folder) => try_to(Write::RemoveFolder(folder)),
            Effect::Sync(path) => {
                try_to(Write::SyncFile(path)).and(try_to(Write::SyncFolder(folder_of(path))))
            }
            Effect::SetMode(path, mode) => try_to(Write::SetMode(path, *mode)),
            Effect::Exclude(git_dir, paths) => self.exclude(git_dir, paths),
            Effect::SaveBaseline(session, paths) => self.state_dir.save_baseline(session, paths),
            Effect::Erase(revision) => self.archive.remove(revision, self.facts.time_left()),
            Effect::NoteRun { file, command, description } => {
                self.archive.note_run(file, command, description.as_deref());
                Ok(())
            }
            Effect::Mark(paths) => self.mark(paths, false),
            Effect::MarkUnlessIgnored(paths) => self.mark(paths, true),
            Effect::Unmark(paths) => self.unmark(paths),
            Effect::Unstage(paths) => self.unstage(paths),
            Effect::Stage(entries) => self.stage(entries),
        }
    }

    fn workspace(&self) -> RootedDir<'_> {
        RootedDir::new(self.machine, self.facts.root())
    }

    fn scratch_of(&self, path: &str) -> Option<ScratchDir> {
        self.state.record(path).and_then(Record::scratch_dir)
    }

    /// The bytes of the path's latest revision, unless they have expired.
    fn stored(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.state.record(path).map_or(Ok(None), |record| self.facts.stored(path, record))
    }
}
