//! `undo` and `redo`.

use std::collections::{HashMap, HashSet};

use super::put_back::grant;
use super::set_aside::log_and_remove;
use crate::decide::person::put_back::{self, Course, Which, Wish};
use crate::decide::person::set_aside;
use crate::error::Result;
use crate::execute::Effect;
use crate::model::{Grounds, Log, Moved, Operation, OperationKind};
use crate::run::Run;
use crate::view::is_away;
use crate::{Handled, Handling, Interceptor, Session};

impl Interceptor {
    /// Puts back, for good, all that a [turn](crate::ReviewedTurn) took, or else what the latest operation did
    /// whose files are still away. In a host it starts with the session's own. Nothing is overwritten.
    pub fn undo(&self, session: &Session, turn_id: Option<&str>) -> Result<Vec<Handled>> {
        self.request(session, "edit", |run| {
            let log = run.log()?;
            let mut candidates = standing(run, &log);
            candidates.retain(|(it, _)| it.kind.takes());
            if let Some((id, &(latest, _))) = turn_id.zip(candidates.first()) {
                let origins = log.origins();
                let origin = |file: &Moved| origins.get(file.identity()).map(|(it, _)| *it);
                let mut files = Vec::from_iter(candidates.into_iter().flat_map(|(_, files)| files));
                files.retain(|file| origin(file).is_some_and(|it| it.turn == id));
                let operation = files.first().and_then(|file| origin(file)).unwrap_or(latest);
                candidates = vec![(operation, files)];
            }
            candidates.iter_mut().for_each(|(_, files)| files.retain(|it| it.revision.is_some()));
            let is_blocked = |file: &Moved| {
                matches!(put_back::choose(&run.step, &run.facts, &wish(file)), Course::Refuse(_))
            };
            let Some((operation, mut files)) = choose(session, candidates.clone(), is_blocked)
            else {
                return Ok(Vec::new());
            };
            // One line told of all that a turn's calls deleted and its review took. Of two files at one path, the
            // older is the person's.
            let is_of_turn =
                |it: &Operation| it.turn == operation.turn && it.number != operation.number;
            for (_, others) in candidates.iter().filter(|(it, _)| is_of_turn(it)) {
                let paths: HashSet<_> = others.iter().map(|file| &file.path).collect();
                files.retain(|file| !paths.contains(&file.path));
                files.extend(others);
            }
            let wishes: Vec<_> = files.iter().map(|file| wish(file)).collect();
            let handled = grant(run, &wishes, OperationKind::Undo, Grounds::Kept);

            let is_back =
                |it: &Handled| matches!(it.result, Handling::Done | Handling::AlreadyThere);
            let back = files.iter().zip(&handled).filter(|(_, it)| is_back(it));
            let staged: Vec<_> =
                back.filter_map(|(it, _)| Some((it.path.clone(), it.staged.clone()?))).collect();
            if !staged.is_empty() {
                run.decide(|step, _| step.effects.push(Effect::Stage(staged)));
            }
            note_attempt(run, operation, !handled.iter().all(is_back));
            Ok(handled)
        })
    }

    /// Takes the latest `undo` or `keep` back, and the mark of being wanted with it. A file that has changed stays.
    pub fn redo(&self, session: &Session) -> Result<Vec<Handled>> {
        self.request(session, "tidy", |run| {
            let log = run.log()?;
            let mut candidates = standing(run, &log);
            candidates
                .retain(|(it, _)| matches!(it.kind, OperationKind::Undo | OperationKind::Keep));
            let has_changed = |file: &Moved| {
                let found = || run.facts.content(&file.path).map(|it| it.version.sha256);
                file.revision
                    .as_ref()
                    .is_some_and(|it| found().as_ref() != Some(&it.version.sha256))
            };
            let Some((operation, files)) = choose(session, candidates, has_changed) else {
                return Ok(Vec::new());
            };

            // The file leaves as it did before: as whose it was, and out of Git's index if it was taken from there.
            let takings = log.0.iter().filter(|it| it.kind.takes());
            let takings = takings
                .flat_map(|it| it.files.iter().map(move |file| (file.identity(), (it, file))));
            let takings: HashMap<_, _> = takings.collect();
            let (mut results, mut leaving, mut unmarked) = (HashMap::new(), Vec::new(), Vec::new());
            run.decide(|step, facts| {
                for &file in &files {
                    let earlier = takings.get(file.identity());
                    let again = earlier.map_or(file.clone(), |(_, it)| Moved {
                        path: file.path.clone(),
                        revision: file.revision.clone(),
                        ..(*it).clone()
                    });
                    let by_review = earlier.filter(|(it, _)| it.kind == OperationKind::Review);
                    let sessions = Vec::from_iter(by_review.map(|(it, _)| it.session.clone()));
                    match set_aside::take_back(step, facts, &again, sessions) {
                        Ok(()) if file.revision.is_some() => leaving.push(again),
                        Ok(()) => unmarked.push(again),
                        Err(why) => drop(results.insert(file.path.clone(), Handling::Refused(why))),
                    }
                }
            });
            results.extend(unmarked.iter().map(|it| (it.path.clone(), Handling::AlreadyThere)));
            run.log_taking(OperationKind::Redo, unmarked);
            results.extend(
                log_and_remove(run, OperationKind::Redo, leaving)
                    .into_iter()
                    .map(|(path, it)| (path, it.result)),
            );
            note_attempt(
                run,
                operation,
                results.values().any(|it| matches!(it, Handling::Refused(_))),
            );
            let handled = |file: &&Moved| {
                Some(Handled::new(&file.path, file.entry(), results.remove(&file.path)?))
            };
            Ok(files.iter().filter_map(handled).collect())
        })
    }
}

type Candidate<'l> = (&'l Operation, Vec<&'l Moved>);

fn standing<'l>(run: &Run<'_>, log: &'l Log) -> Vec<Candidate<'l>> {
    log.standing(|file| is_away(&run.step.state, &run.step.catalog, file))
}

/// One that was tried, and can get no further, is passed over while there is another.
fn choose<'l>(
    session: &Session,
    mut candidates: Vec<Candidate<'l>>,
    is_blocked: impl Fn(&Moved) -> bool,
) -> Option<Candidate<'l>> {
    candidates.retain(|(_, files)| !files.is_empty());
    candidates.into_iter().min_by_key(|(operation, files)| {
        let is_stuck = operation.was_tried && files.iter().all(|file| is_blocked(file));
        (is_stuck, session.is_terminal || operation.session != session.id)
    })
}

fn note_attempt(run: &mut Run<'_>, operation: &Operation, fell_short: bool) {
    if fell_short && !operation.was_tried {
        run.save_operation(&mut Operation { was_tried: true, ..operation.clone() });
    }
}

fn wish(file: &Moved) -> Wish {
    Wish { revision: file.revision.clone(), which: Which::File, ..Wish::by_name(&file.path) }
}
