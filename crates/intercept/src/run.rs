//! The driver of one event: lock, load, then decide and execute in turn, then save.

use std::time::SystemTime;

use crate::decide::{Step, look};
use crate::error::{Error, Result};
use crate::execute::{Effect, Executor};
use crate::life::Action;
use crate::machine::LockGuard;
use crate::model::{PathState, SessionState, State};
use crate::observe::Facts;
use crate::persist::StateDir;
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
    /// Whether the state has what must outlast a power cut: a judgement, or the notice of a redirected script.
    owes_sync: bool,
    /// Without the lock, as in a vault that is read-only, nothing is saved. Held scripts are still served.
    lock: Option<LockGuard>,
}

impl<'a> Run<'a> {
    /// `began` is when the event did, which may be several attempts ago.
    pub fn open(core: &'a Interceptor, session: &'a Session, began: SystemTime) -> Result<Self> {
        let (machine, vault) = (&*core.machine, core.vault.dir());
        let facts = Facts::new(core, session, began);
        let dir = StateDir::of(machine, vault, facts.root());
        let locked = match dir.lock(facts.time_left()) {
            Err(_) if !dir.exists() => {
                StateDir::create(machine, &*core.archive, vault, facts.root(), facts.time_left())
            }
            locked => locked,
        };
        let (lock, failure) = match locked {
            Ok(lock) => (Some(lock), None),
            Err(error @ Error::Busy { .. }) => return Err(error),
            Err(error) => (None, Some(error)),
        };
        let state = dir.state();
        if let (Err(error), Some(_)) = (&state, &lock) {
            dir.quarantine(error);
        }
        let state = state?;
        let step = Step::new(state.clone(), &session.id, began);
        Ok(Self { core, facts, step, dir, failure, saved: state, owes_sync: false, lock })
    }

    /// Makes `id` the session that is decided for. Returns whether it was in the state already.
    pub fn enter(&mut self, id: &str) -> Result<bool> {
        self.step.session = id.to_owned();
        if self.step.state.sessions.contains_key(id) {
            return Ok(true);
        }
        let resting = self.dir.resting_session(id).inspect_err(|error| self.quarantine(error))?;
        let session = resting.unwrap_or_else(|| {
            let scratch =
                self.core.scratch_dir_for(&self.facts.session.with_id(id), self.facts.root());
            SessionState { scratch: scratch.path().to_owned(), ..SessionState::default() }
        });
        self.step.state.sessions.insert(id.to_owned(), session);
        Ok(false)
    }

    /// Takes over what 0.4 knows of the entered session.
    pub fn import(&mut self, has_loans: bool) -> Result<()> {
        let id = self.step.session.clone();
        let imported = self.dir.import(&id, &mut self.step.state, has_loans);
        if imported.inspect_err(|error| self.quarantine(error))? && self.save(true) {
            self.dir.drop_imported(&id)?;
        }
        Ok(())
    }

    fn quarantine(&self, error: &Error) {
        if self.lock.is_some() {
            self.dir.quarantine(error);
        }
    }

    /// Moves the session to a file of its own, unless something of it is still under way.
    pub fn rest(&mut self) {
        let id = self.step.session.clone();
        let has_holds = self.step.state.holds().any(|hold| hold.session == id);
        if self.step.own().is_at_rest() && !has_holds && self.lock.is_some() {
            match self.dir.save_resting_session(&id, self.step.own()) {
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
            self.execute();
        }
        decided
    }

    fn execute(&mut self) {
        let mut effects = std::mem::take(&mut self.step.effects);
        if effects.is_empty() {
            return;
        }
        self.owes_sync |= effects.iter().any(|effect| match effect {
            Effect::File(key, Action::ArchiveCopy(_)) => self
                .step
                .state
                .record(key)
                .is_some_and(|it| matches!(it.state, PathState::Redirected { .. })),
            _ => matches!(effect, Effect::AddTurn(_) | Effect::RememberKept(..)),
        });
        if !self.journal(&effects) {
            // A copy that nobody remembers only stays, so scripts are lent all the same. Nothing is taken or hidden.
            for effect in effects.extract_if(.., |effect| effect.takes_away()) {
                if let Effect::File(key, _) = effect {
                    self.step.stuck.insert(key);
                }
            }
        }
        let outcome = Executor {
            machine: &*self.core.machine,
            archive: &*self.core.archive,
            state_dir: &self.dir,
            facts: &self.facts,
            state: &self.step.state,
            call_id: self.step.call_id.as_deref(),
            call_kind: self.step.call.kind,
        }
        .run(effects);
        self.facts.forget_files();
        for (key, error) in outcome.failures {
            self.step.stuck.extend(key);
            self.fail(error);
        }
        for (key, trigger) in outcome.triggers {
            self.step.fire(&key, trigger);
        }
    }

    /// Saves the state if only that could undo these effects after a crash. Returns whether they may go ahead.
    fn journal(&mut self, effects: &[Effect]) -> bool {
        // A removal that the person has yet to hear of, and a change to Git's files, must outlast a power cut.
        let must_sync =
            effects.iter().filter(|effect| effect.takes_away()).any(|effect| match effect {
                Effect::File(key, _) => {
                    self.step.state.notices.iter().any(|it| it.path == key.path)
                }
                _ => true,
            });
        !effects.iter().any(|it| it.takes_away() || it.lends()) || self.save(must_sync)
    }

    /// Returns whether the state on disk is now that of the step.
    pub fn save(&mut self, sync: bool) -> bool {
        if self.step.state == self.saved && !sync {
            return true;
        }
        if self.lock.is_none() {
            return false;
        }
        if let Err(error) = self.dir.save_state(&self.step.state, sync) {
            self.fail(error);
            return false;
        }
        self.saved = self.step.state.clone();
        self.owes_sync &= !sync;
        true
    }

    /// Saves and syncs, if the state has something new that must outlast a power cut.
    pub fn sync_if_owed(&mut self) {
        if self.owes_sync {
            self.save(true);
        }
    }

    /// The state as it is on disk.
    pub fn saved(&self) -> &State {
        &self.saved
    }

    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    /// Saves what was done, and gives the first failure.
    pub fn finish(mut self) -> Result<()> {
        self.save(self.owes_sync);
        self.failure.map_or(Ok(()), Err)
    }
}
