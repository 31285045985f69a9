//! Acting on the classifier's review of a turn.

use std::collections::HashSet;

use scratch_vault_classify::review::Outcome;

use super::review_input::Input;
use crate::decide::Step;
use crate::decide::files::{folders, holds};
use crate::life::Trigger;
use crate::model::{Judged, KeepReason, Moved, Notice, NoticeKind, PathState, Standing};
use crate::observe::{Facts, Tracked};
use crate::{Mode, TurnEnd};

/// What should become of each file that is new in the turn, given its end if that has come. A file is set aside
/// only if it is known to be the agent's, and nothing is writing to it. The mode plays no part.
pub(in crate::decide) fn judge(
    step: &Step,
    facts: &Facts<'_>,
    end: Option<&TurnEnd<'_>>,
) -> Vec<Judged> {
    let Some(input) = Input::gather(step, facts, end) else { return Vec::new() };
    let can_be_taken = |path: &str| match step.record(path).map(|record| &record.state) {
        _ if input.is_from_earlier_turn(path) => true,
        Some(PathState::Stored { .. }) => true,
        state => state.is_some() && facts.is_being_written(path) != Some(true),
    };
    let allowed = |file: Judged| match file.outcome() {
        Outcome::SetAside if !can_be_taken(&file.path) => Some(file.with_outcome(Outcome::Name)),
        // One that was set aside before has been judged, and can only turn out to be wanted.
        Outcome::SetAside | Outcome::Name if input.is_from_earlier_turn(&file.path) => None,
        _ => Some(file),
    };
    input.review(step, facts).into_iter().filter_map(allowed).collect()
}

/// Has a new file archived. It stays for as long as it is held.
pub(in crate::decide) fn set_aside(step: &mut Step, file: &Judged) {
    let evidence = step.own().turn.as_ref().and_then(|turn| turn.files.get(&file.path));
    if let Some(outermost) = evidence.and_then(|evidence| evidence.new_folder.clone()) {
        folders::note_made(step, &outermost, &file.path);
    }
    step.fire(&file.path, Trigger::SetAside(file.matched_rule()));
}

/// A file's judgement, and what was made of it.
#[derive(Debug)]
pub struct Applied {
    file: Judged,
    /// Whether the mode alone kept it from being set aside.
    would_move: bool,
    /// Whether the person has had it pointed out, now or before.
    is_told: bool,
}

/// Keeps or archives each file. None leaves until it has been logged.
pub fn apply(step: &mut Step, facts: &Facts<'_>, end: &TurnEnd<'_>) -> Vec<Applied> {
    let mut applied = Vec::new();
    for mut file in judge(step, facts, Some(end)) {
        let path = file.path.clone();
        file = file.own(step.record(&path).is_some());
        let is_committed = file.outcome() != Outcome::Keep
            && facts.file(&path).is_some()
            && facts.tracked(&path) == Tracked::Yes;
        let is_litter = file.outcome() == Outcome::SetAside && !is_committed;
        let would_move = is_litter && facts.options.mode != Mode::Redirect;
        let is_told = is_committed || step.catalog.standing(&path) == Some(Standing::Named);
        if is_committed {
            tell(step, facts, &path, NoticeKind::Committed);
        }
        if is_committed || would_move {
            file = file.with_outcome(Outcome::Name);
        }
        if file.outcome() == Outcome::SetAside {
            holds::until_logged(step, &path);
            set_aside(step, &file);
        } else if step.record(&path).is_some() {
            step.fire(&path, Trigger::Keep(KeepReason::Reviewed));
        }
        if is_committed {
            step.endings.insert(path, KeepReason::Tracked);
        }
        applied.push(Applied { file, would_move, is_told });
    }
    // What was not judged, as the mode is off or the turn made too much, stays.
    let judged: HashSet<_> = applied.iter().map(|it| &it.file.path).collect();
    let made = step.own().turn.iter().flat_map(|turn| turn.files.keys());
    let unjudged = made.filter(|path| !judged.contains(path) && step.record(path).is_some());
    for path in unjudged.cloned().collect::<Vec<_>>() {
        step.fire(&path, Trigger::Keep(KeepReason::Reviewed));
    }
    applied
}

/// Remembers what stayed, and queues the person's notices. Returns the files that are ready to leave.
pub fn record(step: &mut Step, facts: &Facts<'_>, applied: Vec<Applied>) -> Vec<Moved> {
    if !applied.is_empty() {
        step.own_mut().last_turn = Some(step.turn_id());
        forget_absent(step, facts);
    }
    let mut leaving = Vec::new();
    for Applied { mut file, would_move, is_told } in applied {
        if let Some(revision) =
            step.revision(&file.path).filter(|_| file.outcome() == Outcome::SetAside)
        {
            let revision = Some(revision.clone());
            leaving.push(Moved { path: file.path, revision, kind: file.kind, ..Moved::default() });
            continue;
        }
        if file.outcome() == Outcome::SetAside {
            file = file.with_outcome(Outcome::Name);
        }
        if file.outcome() == Outcome::Name && !is_told {
            tell(step, facts, &file.path, NoticeKind::Named);
        }
        if facts.classifier.reviews() || would_move {
            step.remember(file, would_move);
        }
    }
    leaving
}

/// A later file of the same name is not the one that was pointed out.
fn forget_absent(step: &mut Step, facts: &Facts<'_>) {
    let absent = step.catalog.paths(Standing::Named).filter(|path| facts.is_free(path));
    let absent = absent.filter(|path| step.catalog.verdict(path).is_none_or(|it| !it.would_move));
    for path in absent.map(str::to_owned).collect::<Vec<_>>() {
        step.catalog.set(&path, None);
    }
}

/// With the review off, only what leaves is told of.
fn tell(step: &mut Step, facts: &Facts<'_>, path: &str, kind: NoticeKind) {
    let notice = Notice::new(path, kind);
    if facts.classifier.reviews() && !step.state.notices.contains(&notice) {
        step.state.notices.push(notice);
    }
}
