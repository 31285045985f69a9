//! The driver of one event: lock, load, then decide and execute in turn, then save.

use std::time::SystemTime;

use crate::decide::{Step, look};
use crate::error::{Error, Result};
use crate::execute::{Effect, Executor, Origin};
use crate::life::Action;
use crate::machine::LockGuard;
use crate::model::{SessionState, State};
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
    /// Without the lock, as in a vault that is read-only, nothing is saved. Held scripts are still served.
    lock: Option<LockGuard>,
}

impl<'a> Run<'a> {
    /// `began` is when the event did, which may be several attempts ago.
    pub fn open(core: &'a Interceptor, session: &'a Session, began: SystemTime) -> Result<Self> {
        let (machine, vault) = (&*core.machine, core.vault.dir());
        let facts = Facts::new(core, session, began);
        let dir = StateDir::of(machine, vault, facts.root());
        let locked = dir.lock(facts.time_left()).or_else(|error| match error {
            Error::Busy { .. } => Err(error),
            _ if dir.exists() => Err(error),
            _ => {
                StateDir::create(machine, &*core.archive, vault, facts.root(), facts.time_left())?;
                let lock = dir.lock(facts.time_left())?;
                dir.update_identity(facts.root()).map(|()| lock)
            }
        });
        let (lock, failure) = match locked {
            Ok(lock) => (Some(lock), None),
            Err(error @ Error::Busy { .. }) => return Err(error),
            Err(error) => (None, Some(error)),
        };
        let state =
            dir.state().inspect_err(|error| lock.iter().for_each(|_| dir.quarantine(error)))?;
        let step = Step::new(state.clone(), &session.id, began);
        Ok(Self { core, facts, step, dir, failure, saved: state, lock })
    }

    /// Makes `id` the session that is decided for. Returns whether it was in the state already.
    pub fn enter(&mut self, id: &str, has_legacy_loans: bool) -> Result<bool> {
        self.step.session = id.to_owned();
        let was_there = self.step.state.sessions.contains_key(id);
        let entered = self.load_session(id, was_there, has_legacy_loans);
        entered.inspect_err(|error| self.lock.iter().for_each(|_| self.dir.quarantine(error)))?;
        Ok(was_there)
    }

    fn load_session(&mut self, id: &str, was_there: bool, has_legacy_loans: bool) -> Result<()> {
        if !was_there {
            let session = self.dir.resting_session(id)?.unwrap_or_else(|| {
                let session = self.facts.session.with_id(id);
                let scratch = self.core.scratch_dir_for(&session, self.facts.root());
                SessionState { scratch: scratch.path().to_owned(), ..SessionState::default() }
            });
            self.step.state.sessions.insert(id.to_owned(), session);
        }
        if self.dir.import(id, &mut self.step.state, has_legacy_loans)? && self.save(true) {
            self.dir.drop_imported(id)?;
        }
        Ok(())
    }

    /// Moves the session to a file of its own, unless something of it is still under way.
    pub fn rest(&mut self) {
        let id = self.step.session.clone();
        let has_holds = self.step.state.holds().any(|hold| hold.session == id);
        if self.step.own().is_at_rest() && !has_holds && self.lock.is_some() {
            match self.dir.save_resting_session(&id, self.step.own()) {
                Ok(()) => drop(self.step.state.sessions.remove(&id)),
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
        // A removal that the person has yet to hear of, and a change to Git's files, must outlast a power cut.
        let must_sync = |effect: &Effect| match effect {
            Effect::File(key, Action::Remove) => {
                self.step.state.notices.iter().any(|it| it.path == key.path)
            }
            effect => matches!(effect, Effect::Exclude(..)),
        };
        if effects.iter().any(Effect::needs_journal) {
            let must_sync = effects.iter().any(must_sync);
            if !self.save(must_sync) {
                // A copy that nobody remembers only stays, so scripts are lent all the same.
                effects.retain(|effect| match effect {
                    Effect::File(key, Action::Remove) => !self.step.stuck.insert(key.clone()),
                    effect => !matches!(effect, Effect::Exclude(..)) || !effect.needs_journal(),
                });
            }
        }
        let source = Some(&*self.step.call.source).filter(|it| matches!(*it, "write" | "edit"));
        let origin =
            Origin { call_id: self.step.call_id.clone(), source: source.unwrap_or("shell").into() };
        let outcome = Executor {
            machine: &*self.core.machine,
            archive: &*self.core.archive,
            state_dir: &self.dir,
            facts: &self.facts,
            state: &self.step.state,
            origin: &origin,
        }
        .run(effects);
        self.facts.forget_files();
        for (key, error) in outcome.failures {
            self.step.stuck.extend(key);
            self.fail(error);
        }
        outcome.triggers.into_iter().for_each(|(key, trigger)| self.step.fire(&key, trigger));
    }

    /// Returns whether the state on disk is now that of the step.
    pub fn save(&mut self, sync: bool) -> bool {
        if self.step.state == self.saved && !sync {
            return true;
        }
        let saved = self.lock.as_ref().map(|_| self.dir.save_state(&self.step.state, sync));
        match saved {
            Some(Ok(())) => self.saved = self.step.state.clone(),
            Some(Err(error)) => return (self.fail(error), false).1,
            None => return false,
        }
        true
    }

    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
    }

    /// Saves what was done, and gives the first failure.
    pub fn finish(mut self) -> Result<()> {
        self.save(false);
        self.failure.map_or(Ok(()), Err)
    }
}
