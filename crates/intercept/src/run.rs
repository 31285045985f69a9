//! The driver of one event or command: lock, load, then decide and execute in turn, then save.

use std::cell::OnceCell;

use crate::decide::Step;
use crate::decide::files::{look, stored};
use crate::error::{Error, Result};
use crate::execute::{Effect, Executor, restore_repository_id};
use crate::life::Action;
use crate::machine::LockGuard;
use crate::model::{
    KeepReason, Log, Moved, Operation, OperationKind, PathState, SessionState, State, Until,
};
use crate::observe::Facts;
use crate::persist::{Catalog, StateDir, migrate};
use crate::{Interceptor, Session};

/// No file's way from one resting state to another has more steps. It bounds the work if the disk changes under us.
const MAX_ROUNDS: usize = 16;

#[derive(Debug)]
pub struct Run<'a> {
    pub core: &'a Interceptor,
    pub facts: Facts<'a>,
    pub step: Step,
    pub dir: StateDir<'a>,
    /// The first thing that went wrong, if the event could go on without it.
    pub failure: Option<Error>,
    saved: State,
    /// Whether the state has what must outlast a power cut: a turn's end, or the notice of a redirected script.
    owes_sync: bool,
    /// What it has logged, which is corrected at the end if some file did not move after all.
    operations: Vec<Operation>,
    repository: OnceCell<Option<String>>,
    /// The effects that wait for the last save.
    afterwards: Vec<Effect>,
    /// Without the lock, as in a vault that is read-only, nothing is saved. Held scripts are still served.
    lock: Option<LockGuard>,
}

impl<'a> Run<'a> {
    /// For a call, in the middle of a session.
    pub fn open(core: &'a Interceptor, session: &'a Session) -> Result<Self> {
        Self::load(core, session, false)
    }

    /// For what may come after any pause, in which another repository may have taken the workspace's path.
    pub fn open_afresh(core: &'a Interceptor, session: &'a Session) -> Result<Self> {
        Self::load(core, session, true)
    }

    fn load(core: &'a Interceptor, session: &'a Session, is_afresh: bool) -> Result<Self> {
        let (machine, vault) = (&*core.machine, core.vault.dir());
        let facts = Facts::new(core, session, machine.now());
        let dir = StateDir::of(machine, vault, facts.root());
        let create =
            || StateDir::create(machine, &*core.archive, vault, facts.root(), facts.time_left());
        let is_anothers = || is_afresh && dir.is_anothers(facts.root());
        let is_replaced = is_anothers() && {
            restore_repository_id(machine, &dir, facts.root());
            is_anothers()
        };
        let locked = match is_replaced {
            true => Ok(create()?),
            false => dir
                .lock(facts.time_left())
                .or_else(|it| if dir.exists() { Err(it) } else { create() }),
        };
        let (mut lock, mut failure) = match locked {
            Ok(lock) => (Some(lock), None),
            Err(error @ Error::Busy { .. }) => return Err(error),
            Err(error) => (None, Some(error)),
        };
        let (mut state, catalog) = match dir.state() {
            Ok(Some(state)) => (state, Catalog::of(core.machine.clone(), &dir)),
            Ok(None) => {
                let mut earlier = migrate::read(core, &dir, session)?;
                if let Some(Err(error)) = lock.as_ref().map(|_| earlier.save(&dir, facts.root())) {
                    (lock, failure) = (None, Some(error));
                }
                (earlier.state, earlier.catalog)
            }
            Err(error @ Error::DamagedState { .. }) if lock.is_some() => {
                migrate::rebuild(core, &dir, session, &error)?;
                return Err(error);
            }
            Err(error) => return Err(error),
        };
        let saved = state.clone();
        // Whoever took these was killed before logging its files, which therefore stay.
        state.release(|hold| hold.until == Until::Logged);
        let step = Step::new(state, catalog, &session.id, facts.now);
        let (operations, repository) = Default::default();
        Ok(Self {
            core,
            facts,
            step,
            dir,
            failure,
            saved,
            owes_sync: false,
            operations,
            repository,
            afterwards: Vec::new(),
            lock,
        })
    }

    /// Makes `id` the session that is decided for.
    pub fn enter(&mut self, id: &str) -> Result<()> {
        self.step.session = id.to_owned();
        if !self.step.state.sessions.contains_key(id) {
            let resting = self.dir.resting_session(id).inspect_err(|error| {
                self.lock.iter().for_each(|_| self.dir.quarantine(error));
            })?;
            let session = resting.unwrap_or_else(|| {
                let session = self.facts.session.with_id(id);
                let scratch = self.core.scratch_dir_for(&session, self.facts.root());
                SessionState { scratch: scratch.path().to_owned(), ..SessionState::default() }
            });
            self.step.state.sessions.insert(id.to_owned(), session);
        }
        Ok(())
    }

    /// Moves the session to a file of its own, unless something of it is still under way.
    pub fn rest(&mut self) {
        let (id, own) = (self.step.session.clone(), self.step.own());
        let has_holds = self.step.state.holds().any(|hold| hold.session == id);
        if own.turn.is_none() && own.calls.is_empty() && !has_holds && self.lock.is_some() {
            match self.dir.save_resting_session(&id, own) {
                Ok(()) => self.step.state.sessions.retain(|other, _| *other != id),
                Err(error) => self.fail(error),
            }
        }
    }

    /// Makes one decision, and carries out all that follows from it.
    pub fn decide<T>(&mut self, decide: impl FnOnce(&mut Step, &Facts<'a>) -> T) -> T {
        let decided = decide(&mut self.step, &self.facts);
        for _ in 0..MAX_ROUNDS {
            if self.step.effects.is_empty() && !look::look(&mut self.step, &self.facts) {
                break;
            }
            self.log_returns();
            self.execute();
        }
        self.log_returns();
        decided
    }

    pub fn log(&self) -> Result<Log> {
        match self.lock {
            Some(_) => self.dir.log(),
            None => Ok(self.core.view(&self.facts.session.workspace)?.into_log()),
        }
    }

    /// Logs that these files, which the vault has, are set aside. Only then may they leave: if the log cannot be
    /// written, they stay or come back.
    pub fn log_taking(&mut self, kind: OperationKind, files: Vec<Moved>) -> bool {
        let paths: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
        let is_logged = !files.is_empty() && self.add_to_log(kind, files);
        let turn = is_logged.then(|| self.step.turn_id());
        for path in paths.iter().filter(|_| is_logged) {
            self.step.state.record_mut(path).into_iter().for_each(|it| it.logged_in = turn.clone());
        }
        self.owes_sync |= is_logged;
        is_logged
    }

    /// A file comes back even if the log cannot say so.
    fn log_returns(&mut self) {
        if !self.step.returning.is_empty() {
            let files = std::mem::take(&mut self.step.returning);
            self.add_to_log(self.step.returning_as, files);
            self.owes_sync = true;
        }
    }

    fn add_to_log(&mut self, kind: OperationKind, files: Vec<Moved>) -> bool {
        let (session, turn) = (self.step.session.clone(), self.step.turn_id());
        let begun = self.operations.iter().position(|it| it.kind == kind && it.turn == turn);
        let mut operation = begun.map(|at| self.operations.remove(at)).unwrap_or_else(|| {
            let time = self.facts.now;
            Operation { number: 0, kind, session, turn, time, files: Vec::new(), was_tried: false }
        });
        operation.files.extend(files);
        let is_saved = self.save_operation(&mut operation);
        self.operations.push(operation);
        is_saved
    }

    pub fn save_operation(&mut self, operation: &mut Operation) -> bool {
        let saved = self.lock.as_ref().map(|_| self.dir.save_operation(operation));
        saved.is_some_and(|saved| saved.map_err(|error| self.fail(error)).is_ok())
    }

    /// Takes the files that did not move after all out of what was logged.
    fn correct_log(&mut self) {
        for mut operation in std::mem::take(&mut self.operations) {
            let (count, kind) = (operation.files.len(), operation.kind);
            operation.files.retain(|file| match self.step.endings.get(&file.path) {
                _ if kind == OperationKind::Deletion => true,
                ending if kind.takes() => ending.is_none(),
                Some(KeepReason::Failed(_)) => false,
                ending => ending.is_some() || self.facts.file(&file.path).is_some(),
            });
            if operation.files.len() < count {
                self.save_operation(&mut operation);
            }
        }
    }

    fn execute(&mut self) {
        let mut effects = std::mem::take(&mut self.step.effects);
        self.afterwards.extend(
            effects.extract_if(.., |it| matches!(it, Effect::Unarchive(..) | Effect::Erase(_))),
        );
        if effects.is_empty() {
            return;
        }
        self.owes_sync |= effects.iter().any(|effect| {
            matches!(effect, Effect::File(path, Action::ArchiveCopy(_))
                if self.step.state.record(path).is_some_and(|it| matches!(it.state, PathState::Redirected { .. })))
        });
        if !self.journal(&effects) {
            // A copy that nobody remembers only stays, so scripts are lent all the same. Nothing is taken or hidden.
            for effect in effects.extract_if(.., |effect| effect.takes_away()) {
                if let Effect::File(path, _) = effect {
                    self.step.stuck.insert(path);
                }
            }
        }
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let changes_index = effects.iter().any(Effect::changes_index);
        let outcome = Executor {
            machine: &*self.core.machine,
            archive: &*self.core.archive,
            state_dir: &self.dir,
            facts: &self.facts,
            state: &self.step.state,
            session: &self.step.session,
            call_id: self.step.call_id.as_deref(),
            source: self.step.source.unwrap_or(self.step.call.kind.source()),
            repository: &self.repository,
        }
        .run(effects);
        self.facts.forget_files();
        if changes_index {
            self.facts.forget_git();
        }
        for (path, error) in outcome.failures {
            self.step.stuck.extend(path);
            self.fail(error);
        }
        for (path, trigger) in outcome.triggers {
            self.step.fire(&path, trigger);
        }
    }

    /// Saves the state if only that could undo these effects after a crash. Returns whether they may go ahead.
    fn journal(&mut self, effects: &[Effect]) -> bool {
        // A removal that the person has yet to hear of, and a change to Git's files, must outlast a power cut.
        let must_sync = effects.iter().filter(|it| it.takes_away()).any(|effect| match effect {
            Effect::File(path, _) => {
                self.owes_sync || self.step.state.notices.iter().any(|it| it.path == *path)
            }
            _ => true,
        });
        !effects.iter().any(|it| it.takes_away() || it.lends()) || self.save(must_sync)
    }

    /// Returns whether what is on disk is now that of the step. The catalog comes first: a record that is in both
    /// counts as live, and one that is in neither would be forgotten.
    pub fn save(&mut self, sync: bool) -> bool {
        if self.lock.is_none() {
            return self.step.state == self.saved && !sync;
        }
        let is_current = self.step.state == self.saved && !sync;
        let saved = self.step.catalog.save().and_then(|()| match is_current {
            true => Ok(()),
            false => self.dir.save_state(&self.step.state, sync),
        });
        match saved {
            Ok(()) if is_current => return true,
            Ok(()) => self.saved = self.step.state.clone(),
            Err(error) => {
                self.fail(error);
                return false;
            }
        }
        self.owes_sync &= !sync;
        true
    }

    /// Saves all that was done, and syncs it if it must outlast a power cut.
    pub fn conclude(&mut self) {
        self.correct_log();
        stored::settle(&mut self.step);
        let afterwards = std::mem::take(&mut self.afterwards);
        if self.save(self.owes_sync || !afterwards.is_empty()) && !afterwards.is_empty() {
            self.carry_out(afterwards);
        }
    }

    /// The state as it is on disk.
    pub fn saved(&self) -> &State {
        &self.saved
    }

    pub fn owes_sync(&self) -> bool {
        self.owes_sync
    }

    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    /// Saves what was done, and gives the first failure.
    pub fn finish(mut self) -> Result<()> {
        self.conclude();
        self.failure.map_or(Ok(()), Err)
    }
}
