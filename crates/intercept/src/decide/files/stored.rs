//! Taking a file that was set aside out of the catalog when something names it, and putting it there again.

use super::names::Names;
use crate::decide::Step;
use crate::model::{ScratchCopy, Settled, Standing};
use crate::observe::Facts;

/// Gives the path's stored file a live record, unless the path has one. Returns whether it has one now.
pub fn load(step: &mut Step, path: &str) -> bool {
    if step.state.record(path).is_none()
        && let Some(record) = step.catalog.stored(path)
    {
        step.state.insert(path, *record);
    }
    // Its copy may have changed, or another file have taken its path.
    step.state.revision(path).is_some() && {
        step.watched.insert(path.to_owned());
        true
    }
}

/// A call names this path, so a file that was set aside from there is the session's to use.
pub(in crate::decide) fn recall(step: &mut Step, facts: &Facts<'_>, path: &str) {
    let is_free = facts.is_free(path);
    // A claim whose call was refused must not hide the file that it was to replace.
    if step.state.record(path).is_some_and(|it| it.state.revision().is_none())
        && is_free
        && step.catalog.standing(path) == Some(Standing::Stored)
        && step.state.record(path).is_some_and(|it| facts.copy(it, path).is_none())
    {
        step.fire(path, crate::life::Trigger::Gone);
    }
    // Most calls name files that are there, and do without the catalog.
    if (!is_free && step.state.record(path).is_none()) || !load(step, path) {
        return;
    }
    let (session, own_scratch) = (step.session.clone(), step.own().scratch.clone());
    let Some(record) = step.state.record(path).filter(|it| !it.is_private) else { return };
    let has_no_copy = record.is_stored() && facts.copy(record, path).is_none();
    if let Some(record) = step.state.record_mut(path) {
        record.add_reader(&session);
        if let Some(revision) = record.state.revision_mut().filter(|_| has_no_copy) {
            (revision.copy, record.scratch) = (ScratchCopy::None, Some(own_scratch));
        }
    }
    step.own_mut().has_scripts = true;
}

/// The same for a path that the call only seems to mean. That brings back no file that these sessions never used.
pub(in crate::decide) fn recall_if_used(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    sessions: &[String],
) -> bool {
    let known =
        step.state.record(path).cloned().or_else(|| step.catalog.stored(path).map(|it| *it));
    let is_used = known.is_some_and(|it| sessions.iter().any(|session| it.is_used_by(session)));
    if is_used {
        recall(step, facts, path);
    }
    is_used && step.revision(path).is_some()
}

/// Recalls the session's files whose names may be in the text.
pub(in crate::decide) fn recall_mentioned(step: &mut Step, facts: &Facts<'_>, text: &str) {
    if !step.own().has_scripts || text.is_empty() {
        return;
    }
    let (names, own) = (Names::of(step.catalog.paths(Standing::Stored)), [step.session.clone()]);
    for path in names.candidates_in(text) {
        recall_if_used(step, facts, path, &own);
    }
}

/// Another file is about to be written at the path. The stored one gives up its place in the scratch folder.
pub(in crate::decide) fn make_way(step: &mut Step, path: &str) {
    let Some(mut record) = step.catalog.stored(path) else { return };
    step.drop_copy(path, &record);
    if let Some(revision) = record.state.revision_mut() {
        revision.copy = ScratchCopy::None;
    }
    step.catalog.set(path, Some(&Settled::Stored(record)));
}

/// A copy that was lent while the state could not be saved is ours all the same, and these may be such copies.
pub(in crate::decide) fn look_for_lost_loans(step: &mut Step, untracked: &[String]) {
    for path in untracked {
        if step.catalog.standing(path) == Some(Standing::Stored) {
            load(step, path);
        }
    }
}

/// Moves the records with which nothing is going on out of the live state.
pub fn settle(step: &mut Step) {
    // Saving the catalog costs a sync, so what only changed in passing waits for the turn's end.
    let is_mid_turn = step.own().turn.is_some();
    for path in
        step.state.paths_where(|it| it.is_stored() && it.holds.is_empty() && it.logged_in.is_some())
    {
        let mut calls = step.state.sessions.values().flat_map(|it| it.calls.values());
        if step.state.awaits_review(&path) || calls.any(|call| call.copies.contains(&path)) {
            continue;
        }
        let Some(record) = step.state.record(&path).cloned() else { continue };
        if !record.is_private {
            let settled = Settled::Stored(Box::new(record));
            if is_mid_turn && !step.catalog.has(&path, &settled) {
                continue;
            }
            step.catalog.set(&path, Some(&settled));
        }
        step.state.files.remove(&path);
    }
}
