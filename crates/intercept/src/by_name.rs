//! What the person, or the agent on their behalf, asks for by name. Paths are absolute, or start from the workspace.

use scratch_vault_classify::review::Outcome;

use crate::decide::person::{self, Grounds};
use crate::decide::{scratch, telling};
use crate::error::Result;
use crate::model::{PathRecord, TIDY_SESSION};
use crate::run::Run;
use crate::{Handled, Handling, Interceptor, Judged, Notes, Session};

/// Tells the notes that a request gives rise to from those that wait for the model's next call.
const REQUEST: &str = "(request)";

impl Interceptor {
    /// The agent is handing these files to the person. Held ones go back for good, and none is set aside or named
    /// again while it exists.
    pub fn keep(&self, session: &Session, paths: &[&str]) -> Result<Notes> {
        self.on_behalf_of(session, &session.id, |run| {
            run.decide(|step, _| scratch::watch_all(step));
            let own_path = |given: &&str| {
                scratch::give_up_copy(&mut run.step, given).unwrap_or(given.to_string())
            };
            let paths: Vec<_> = paths.iter().map(own_path).collect();
            put_back(run, &Vec::from_iter(paths.iter().map(String::as_str)), person::HANDED_OVER);
            Notes::default()
        })
    }

    /// The person wants these files. As [`keep`](Self::keep), but says what came of each. Nothing is overwritten.
    pub fn put_back(&self, session: &Session, paths: &[&str]) -> Result<Vec<Handled>> {
        self.on_behalf_of(session, &session.id, |run| put_back(run, paths, person::KEPT))
    }

    /// Puts back, for good, what a [turn](crate::ReviewedTurn) set aside: by default the last that set anything
    /// aside. Nothing is overwritten, and undoing a turn again changes nothing.
    pub fn undo(&self, session: &Session, turn_id: Option<&str>) -> Result<Vec<Handled>> {
        let view = self.view(&session.workspace)?;
        let turn = match turn_id {
            Some(id) => view.turns().iter().find(|turn| turn.id == id),
            None => view.history().last_taking(),
        };
        let Some(turn) = turn else { return Ok(Vec::new()) };
        self.on_behalf_of(session, &turn.session, |run| {
            let files = turn.files.iter().filter(|file| file.outcome() == Outcome::SetAside);
            let is_in_the_way = |file: &&Judged| {
                run.facts.file(&file.path).is_some()
                    && run.step.state.occupant(&file.path).is_none()
                    && !view.history().kept.contains_key(&file.path)
                    && !file.entry().is_some_and(|entry| run.facts.matches_entry(&file.path, entry))
            };
            let (refused, free): (Vec<_>, Vec<_>) = files.partition(is_in_the_way);
            let paths: Vec<_> = free.iter().map(|file| file.path()).collect();
            let results = put_back(run, &paths, person::KEPT).into_iter().map(|it| it.result);
            let refusal = Handling::Refused("another file has its path now".into());
            let results = results.chain(std::iter::repeat(refusal));
            let handled = |(file, result): (&Judged, _)| Handled {
                path: file.path.clone(),
                entry: file.entry.clone(),
                result,
            };
            free.into_iter().chain(refused).zip(results).map(handled).collect()
        })
    }

    /// Archives these files and removes them, as one batch that [`undo`](Self::undo) reverses. Each comes back when a
    /// call needs it. A file that Git tracks or may track, or that is in use, stays.
    pub fn set_aside(&self, session: &Session, files: &[Judged]) -> Result<Vec<Handled>> {
        self.on_behalf_of(session, TIDY_SESSION, |run| {
            let (mut inside, mut outside) = (Vec::new(), Vec::new());
            for file in files {
                match run.facts.relative(&file.path) {
                    Some(path) => inside.push(file.clone().at(path)),
                    None => outside.push(outside_workspace(&file.path)),
                }
            }
            let files = inside;
            run.decide(|step, facts| person::archive(step, facts, &files));
            run.decide(|step, facts| person::record_batch(step, facts, &files));
            run.decide(|step, _| person::let_batch_leave(step));
            [person::batch_outcome(&mut run.step, &files), outside].concat()
        })
    }

    /// Deletes every session's copy of a file that was set aside, and all that is remembered of it. The caller then
    /// removes its entries from the vault.
    pub fn forget(&self, session: &Session, path: &str) -> Result<()> {
        self.on_behalf_of(session, &session.id, |run| {
            let Some(path) = run.facts.relative(path) else { return };
            run.decide(|step, _| person::recall(step, &path));
            let scratch = |id: &str| self.scratch_dir(&session.with_id(id));
            run.decide(|step, facts| person::forget(step, facts, &path, scratch));
        })
    }

    /// A script was promoted to this workspace-relative path. It stays there from now on, with the scripts that it uses.
    pub fn promoted(&self, session: &Session, relative: &str) -> Result<Notes> {
        let holder = match self.view(&session.workspace)?.path_record(relative) {
            Some(PathRecord::Script { session, .. }) => session,
            _ => session.id.clone(),
        };
        self.on_behalf_of(session, &holder, |run| {
            run.step.call_id = Some(REQUEST.into());
            let waiting = std::mem::take(&mut run.step.own_mut().notes);
            run.decide(|step, facts| person::promoted(step, facts, relative));
            let model = telling::for_model(&mut run.step, &run.facts);
            run.step.own_mut().notes = waiting;
            Notes { model, person: None }
        })
    }

    /// Acts for the session `id` without taking it over: its host may be another process, or gone.
    fn on_behalf_of<T>(
        &self,
        session: &Session,
        id: &str,
        act: impl FnOnce(&mut Run<'_>) -> T,
    ) -> Result<T> {
        let mut run = Run::open(self, session, self.machine.now())?;
        let was_active = run.enter(id)?;
        if !was_active {
            run.step.own_mut().owner = run.facts.owner();
        }
        run.decide(|_, _| ());
        let done = act(&mut run);
        if !was_active {
            run.step.own_mut().notes.clear();
            run.rest();
        }
        run.finish().map(|()| done)
    }
}

fn put_back(run: &mut Run<'_>, given: &[&str], grounds: Grounds) -> Vec<Handled> {
    let paths: Vec<_> = given.iter().map(|path| run.facts.relative(path)).collect();
    let inside: Vec<_> = paths.iter().flatten().cloned().collect();
    run.decide(|step, _| person::watch(step, &inside));
    let is_there =
        |path: &&String| run.facts.file(path).is_some() && run.step.state.occupant(path).is_none();
    let were_there: std::collections::HashSet<_> = inside.iter().filter(is_there).collect();
    run.decide(|step, facts| person::keep(step, facts, &inside, grounds));
    let handled = |(given, path): (&&str, &Option<String>)| match path {
        Some(path) => {
            let result = person::kept(&run.step, &run.facts, path, were_there.contains(path));
            Handled { path: path.clone(), entry: None, result }
        }
        None => outside_workspace(given),
    };
    given.iter().zip(&paths).map(handled).collect()
}

fn outside_workspace(path: &str) -> Handled {
    let result = Handling::Refused("it lies outside the workspace".into());
    Handled { path: path.to_owned(), entry: None, result }
}
