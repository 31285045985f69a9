//! Saying that a call needs a file at its path.

use super::{Step, adoption};
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{Access, Hold, KeepReason, Key, Note, PathState, Record, Until};
use crate::observe::{Facts, Found};

/// How long a file that a call needs stays once the call has ended.
pub(super) fn usual_length(facts: &Facts<'_>) -> Option<Until> {
    // In place, a host may check that a file is there before it tells us of the next call.
    facts.session.is_in_place().then_some(Until::TurnEnds)
}

pub(super) fn of_call(step: &Step, access: Access, lasting: Option<Until>) -> Vec<Hold> {
    let of_call = step.call_id.clone().map(|id| Until::CallEnds(id, access));
    let hold = |until| Hold { session: step.session.clone(), until };
    of_call.into_iter().chain(lasting).map(hold).collect()
}

/// Keeps the file at `path` in the workspace, or brings the session's own there. A loan never overwrites, so a call
/// runs on another session's file if that has the path.
pub(super) fn hold(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    access: Access,
    lasting: Option<Until>,
) {
    // Another session's claim may have been refused. If not, its write makes the file nobody's, and it stays.
    if let Some((claim, Record { state: PathState::Claimed { .. }, .. })) =
        step.state.occupant(path)
        && facts.is_free(path)
        && step.own().revision(path).is_some()
    {
        step.fire(&claim, Trigger::Gone);
    }
    let key = step.state.occupant(path).map_or_else(|| step.key(path), |(key, _)| key);
    let Some(record) = step.state.record(&key) else { return };
    if matches!(record.state, PathState::Redirected { .. }) {
        return;
    }
    if matches!(record.state, PathState::Stored { .. }) && !facts.options.lend_scripts {
        return step.fire(&key, Trigger::Keep(KeepReason::NoLoans));
    }
    // A change is the agent's only if it came during a call of the session whose file it is.
    let is_own = key.session == step.session;
    let access = match access {
        Access::Writes if !is_own => Access::Replaces,
        Access::Writes if !is_as_last_seen(facts, path, record) => Access::Reads,
        access => access,
    };
    let used = record.state.revision().map(|revision| Effect::MarkUsed(revision.entry.clone()));
    let is_there = record.state.revision().is_some() && !facts.is_free(path);
    if !is_own && access == Access::Replaces && is_there && step.own().revision(path).is_some() {
        step.call.borrowed.insert(path.to_owned());
    }
    if has_rival(step, &key) {
        step.note(&step.session.clone(), Note::Shared(path.to_owned()));
    }
    step.effects.extend(used);
    let holds = of_call(step, access, lasting);
    step.state.add_holds(&key, holds);
}

/// The session that is worth waiting for: only calls keep its file at the path, and this session wants its own there.
pub(super) fn blocker(step: &Step, facts: &Facts<'_>, path: &str, writes: bool) -> Option<String> {
    let (key, record) = step.state.occupant(path).filter(|(key, _)| key.session != step.session)?;
    let session = &step.state.sessions[&key.session];
    let ends_soon = |hold: &Hold| match &hold.until {
        Until::CallEnds(id, _) => session.calls.get(id).is_some_and(|call| !call.outlived_turn),
        _ => false,
    };
    let is_worth_it = || record.holds.iter().all(ends_soon) || !facts.is_alive(session.owner);
    (record.state.revision().is_some() && (writes || has_rival(step, &key)) && is_worth_it())
        .then_some(key.session)
}

/// Whether this session has another script of the same name as the one at `key`.
fn has_rival(step: &Step, key: &Key) -> bool {
    let own = step.key(&key.path);
    step.state.record(&own).is_some() && adoption::author(step, &own) != adoption::author(step, key)
}

fn is_as_last_seen(facts: &Facts<'_>, path: &str, record: &Record) -> bool {
    match (&record.state, facts.found(path)) {
        (PathState::New { seen } | PathState::Lent { seen, .. }, Found::File(stat)) => {
            stat.fingerprint() == *seen
        }
        (_, found) => found == Found::Nothing,
    }
}

/// Drops the session's holds that last this long.
pub(super) fn release(step: &mut Step, until: Until) {
    let session = step.session.clone();
    step.state
        .update_holds(|hold| (hold.session != session || hold.until != until).then_some(hold));
}
