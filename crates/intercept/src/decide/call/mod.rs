//! Tool calls. This file has a call's beginning and end, whatever its kind.

pub mod analysed;
mod claims;
mod command_files;
pub mod commands;
pub mod evidence;
pub mod file_calls;
mod needs;
pub mod recall;
pub mod scratch;
pub mod staging;

use self::evidence::CLOCK_LAG;
use super::Step;
use super::files::uses;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    Access, CallKind, Hold, KeepReason, MadeBy, PathState, PendingCall, Record, Until,
};
use crate::observe::{Facts, Found};

/// Takes a call in hand, with what is remembered of it.
pub fn load(step: &mut Step, call_id: &str) {
    step.call_id = Some(call_id.to_owned());
    step.call = step.own().calls.get(call_id).cloned().unwrap_or_default();
}

/// Remembers the call until its `after`. Most calls concern no file, and cost no write.
pub fn remember(step: &mut Step, facts: &Facts<'_>) {
    let Some(id) = step.call_id.clone() else { return };
    if !step.own().has_scripts && step.state.files.is_empty() {
        step.call.code_files.clear();
    }
    let is_its = |hold: &Hold| hold.access_of(&step.session, &id).is_some();
    let PendingCall { copies, scratch_files, code_files, runs, marked, .. } = &step.call;
    if [copies, scratch_files, code_files, runs, marked].iter().all(|paths| paths.is_empty())
        && !step.call.adds_unnamed
        && !step.state.holds().any(is_its)
    {
        return;
    }
    let mut call = step.call.clone();
    call.started.get_or_insert(facts.now);
    step.own_mut().active = Some(facts.now);
    step.own_mut().calls.insert(id, call);
    let calls = &step.own().calls;
    if calls.len() > facts.options.max_pending_calls.max(1)
        && let Some((oldest, _)) = calls.iter().min_by_key(|(_, call)| call.started)
    {
        drop_call(step, facts, &oldest.clone());
    }
}

/// The call has ended, so what it was to write is the agent's.
pub fn confirm_writes(step: &mut Step, facts: &Facts<'_>) {
    let Some(id) = step.call_id.clone() else { return };
    let session = step.session.clone();
    let access =
        |it: &Record| it.holds.iter().filter_map(|hold| hold.access_of(&session, &id)).max();
    for path in step.state.paths_where(|record| access(record) > Some(Access::Reads)) {
        if let Some(record) = step.state.record(&path)
            && let Some(trigger) =
                written(step, facts, &path, record, access(record) == Some(Access::Replaces))
        {
            step.fire(&path, trigger);
        }
    }
    for path in step.call.copies.clone() {
        if may_have_changed_copy(step, facts, &path) {
            step.fire(&path, Trigger::AgentWroteCopy);
        }
    }
    scratch::archive_watched_files(step);
    note_run(step);
}

fn written(
    step: &Step,
    facts: &Facts<'_>,
    path: &str,
    record: &Record,
    is_replaced: bool,
) -> Option<Trigger> {
    let evidence = step.own().turn.as_ref().and_then(|turn| turn.files.get(path));
    let is_only_mentioned = evidence.is_some_and(|it| it.maker == Some(MadeBy::Program));
    match (&record.state, facts.found(path)) {
        (PathState::New { .. } | PathState::Lent { .. }, Found::Nothing) => Some(Trigger::Gone),
        (PathState::New { seen } | PathState::Lent { seen, .. }, Found::File(stat))
            if is_replaced =>
        {
            (stat.fingerprint() != *seen).then_some(Trigger::Keep(KeepReason::Foreign))
        }
        // A program that renames or unpacks a file leaves its time as it was.
        (PathState::Claimed { .. }, Found::File(stat))
            if is_replaced
                || is_only_mentioned && Some(stat.modified + CLOCK_LAG) < step.call.started =>
        {
            Some(Trigger::Gone)
        }
        (
            PathState::Claimed { .. } | PathState::New { .. } | PathState::Lent { .. },
            Found::File(stat),
        ) => Some(Trigger::AgentWrote(stat.fingerprint())),
        _ => None,
    }
}

fn may_have_changed_copy(step: &Step, facts: &Facts<'_>, path: &str) -> bool {
    let known = step.revision(path).and_then(|revision| revision.copy.seen());
    let found = step.record(path).and_then(|it| facts.copy(it, path)).map(|it| it.fingerprint());
    // If both changed, the file in the workspace comes first.
    let is_being_archived =
        |effect: &Effect| matches!(effect, Effect::File(other, _) if other == path);
    // An edit of the same length, within one tick of the clock, changes no fingerprint.
    let writes = matches!(step.call.kind, CallKind::Write | CallKind::Edit);
    known.is_some()
        && found.is_some()
        && (found != known || writes)
        && !step.effects.iter().any(is_being_archived)
}

/// What ran in this call made the files that it claimed.
fn note_run(step: &mut Step) {
    let Some(id) = step.call_id.clone() else { return };
    let (files, session) = (step.call.runs.clone(), step.session.clone());
    let (records, own) = (&step.state.files, step.state.sessions.get_mut(&session));
    let Some(turn) = own.and_then(|it| it.turn.as_mut()).filter(|_| !files.is_empty()) else {
        return;
    };
    for (path, evidence) in turn.files.iter_mut().filter(|(path, _)| !files.contains(*path)) {
        let writes = |hold: &Hold| hold.access_of(&session, &id) == Some(Access::Writes);
        if evidence.maker != Some(MadeBy::FileTool)
            && records.get(path).is_some_and(|record| record.holds.iter().any(writes))
        {
            evidence.made_by.extend(files.iter().cloned());
        }
    }
}

/// Keeps what the project has come to use, and lets go of the rest.
pub fn finish(step: &mut Step, facts: &Facts<'_>) {
    let users = std::mem::take(&mut step.call.code_files);
    uses::keep_used(step, facts, users);
    if let Some(id) = step.call_id.clone() {
        drop_call(step, facts, &id);
    }
}

/// The call goes on after its turn, and from now on finds only the scripts that it names.
pub(in crate::decide) fn outlive_turn(step: &mut Step, id: &str) {
    let session = step.session.clone();
    let Some(call) = step.own_mut().calls.get_mut(id) else { return };
    call.outlived_turn = true;
    for path in std::mem::take(&mut call.guarded) {
        if let Some(record) = step.state.record_mut(&path) {
            record.holds.retain(|hold| hold.access_of(&session, id).is_none());
        }
    }
}

pub(in crate::decide) fn drop_call(step: &mut Step, facts: &Facts<'_>, id: &str) {
    staging::unmark(step, |call| call == id);
    if step.own_mut().calls.remove(id).is_some() {
        let session = step.session.clone();
        step.state.release(|hold| hold.access_of(&session, id).is_some());
        staging::unhide(step, facts, |_, hold| hold.access_of(&session, id).is_some());
    }
}

/// The turn in which the session's pending calls began is over, or was cut short. They may never report back, so no
/// later change counts as theirs. A redirected write lands where nobody else writes, and still does.
pub(in crate::decide) fn doubt_pending(step: &mut Step, facts: &Facts<'_>) {
    let session = step.session.clone();
    let doubt = |hold: Hold| match hold.until {
        Until::CallEnds(id, Access::Writes) if hold.session == session => {
            Hold { until: Until::CallEnds(id, Access::Reads), ..hold }
        }
        _ => hold,
    };
    for path in step.state.paths_where(|it| it.state.occupies_path() && it.has_writer()) {
        if let Some(record) = step.state.record_mut(&path) {
            record.holds = std::mem::take(&mut record.holds).into_iter().map(doubt).collect();
        }
    }
    staging::unhide(step, facts, |_, hold| hold.session == session);
    staging::unmark(step, |_| true);
}
