//! Acting on the classifier's review of a turn.

use scratch_vault_classify::review::Outcome;

use super::review_input::Input;
use super::{Step, folders};
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    Hold, Judged, KeepReason, MatchedRule, Notice, NoticeKind, PathState, ReviewedTurn,
    TIDY_SESSION, Until,
};
use crate::observe::{Facts, Tracked};
use crate::{Mode, TurnEnd};

/// What should become of each file that is new in the turn, given its end if that has come. A file is set aside
/// only if it is known to be the agent's, and nothing is writing to it.
pub(super) fn judge(step: &Step, facts: &Facts<'_>, end: Option<&TurnEnd<'_>>) -> Vec<Judged> {
    let Some(input) = Input::gather(step, facts, end) else { return Vec::new() };
    let can_be_taken = |path: &str| match step.record(path).map(|record| &record.state) {
        _ if input.is_from_earlier_turn(path) => true,
        _ if facts.options.mode != Mode::Redirect => false,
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
pub(super) fn set_aside(step: &mut Step, file: &Judged) {
    let evidence = step.own().turn.as_ref().and_then(|turn| turn.files.get(&file.path));
    if let Some(outermost) = evidence.and_then(|evidence| evidence.new_folder.clone()) {
        folders::note_made(step, &outermost, &file.path);
    }
    let rule = MatchedRule { rule: file.rule.clone(), reason: file.reason.clone() };
    step.fire(&step.key(&file.path), Trigger::SetAside(rule));
}

/// Keeps or archives each file. None leaves until its judgement has been [recorded](record).
pub fn apply(step: &mut Step, facts: &Facts<'_>, end: &TurnEnd<'_>) -> Vec<Judged> {
    let mut judged = judge(step, facts, Some(end));
    for file in &mut judged {
        let is_litter = file.outcome() != Outcome::Keep;
        if is_litter
            && facts.file(&file.path).is_some()
            && facts.tracked(&file.path) == Tracked::Yes
        {
            tell(step, facts, &file.path, NoticeKind::Committed);
            *file = file.clone().with_outcome(Outcome::Name);
            step.fire(&step.key(&file.path), Trigger::Keep(KeepReason::Reviewed));
            step.endings.insert(file.path.clone(), KeepReason::Tracked);
        } else if file.outcome() == Outcome::SetAside {
            hold_until_recorded(step, &file.path);
            set_aside(step, file);
        } else {
            step.fire(&step.key(&file.path), Trigger::Keep(KeepReason::Reviewed));
        }
    }
    // What was not judged, as the mode is off or the turn made too much, stays.
    let unjudged = step.own().turn.iter().flat_map(|turn| turn.files.keys());
    let unjudged = unjudged.filter(|path| !judged.iter().any(|file| file.path == **path));
    for key in unjudged.map(|path| step.key(path)).collect::<Vec<_>>() {
        step.fire(&key, Trigger::Keep(KeepReason::Reviewed));
    }
    judged
}

pub(super) fn hold_until_recorded(step: &mut Step, path: &str) {
    let hold = Hold { session: step.session.clone(), until: Until::TurnEnds };
    if let Some(record) = step.own_mut().files.get_mut(path).filter(|it| it.state.occupies_path()) {
        record.holds.insert(hold);
    }
}

/// Puts what really came of the judgements into the history, and queues the person's notices.
pub fn record(step: &mut Step, facts: &Facts<'_>, mut judged: Vec<Judged>) {
    for file in &mut judged {
        if file.outcome() == Outcome::SetAside {
            file.entry = step.own().revision(&file.path).map(|revision| revision.entry.clone());
            if file.entry.is_none() {
                *file = file.clone().with_outcome(Outcome::Name);
            }
        }
        let was_named =
            || facts.judgement(&file.path).is_some_and(|it| it.outcome() == Outcome::Name);
        let is_committed = step.endings.get(&file.path) == Some(&KeepReason::Tracked)
            && facts.tracked(&file.path) == Tracked::Yes;
        if file.outcome() == Outcome::Name && !is_committed && !was_named() {
            tell(step, facts, &file.path, NoticeKind::Named);
        }
    }
    judged.retain(|file| facts.classifier.reviews() || file.outcome() == Outcome::SetAside);
    remember(step, facts, judged);
}

pub(super) fn remember(step: &mut Step, facts: &Facts<'_>, files: Vec<Judged>) {
    if files.is_empty() {
        return;
    }
    let (id, session) = (step.turn_id(), step.session.clone());
    let by_tidy = session == TIDY_SESSION;
    step.effects.push(Effect::AddTurn(ReviewedTurn {
        id,
        session,
        time: facts.now,
        by_tidy,
        files,
    }));
}

/// With the review off, only what leaves is told of.
fn tell(step: &mut Step, facts: &Facts<'_>, path: &str, kind: NoticeKind) {
    let notice = Notice { path: path.to_owned(), kind, awaits: None };
    if facts.classifier.reviews() && !step.state.notices.contains(&notice) {
        step.state.notices.push(notice);
    }
}
