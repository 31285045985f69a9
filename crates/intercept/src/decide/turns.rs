//! A turn's beginning and end.

use scratch_vault_classify::review::{Outcome, Requests};

use super::{Step, calls, commands, evidence, holds, person, uses};
use crate::TurnEnd;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    Access, CallKind, Fingerprint, KeepReason, Note, PathState, PendingCall, Record, Until,
};
use crate::observe::Facts;

/// The call on whose account the scripts of commands that are still running are held.
const RUNNING: &str = "(running)";

/// A turn begins, unless the last was never ended, and so goes on.
pub fn begin(step: &mut Step, facts: &Facts<'_>, hear: impl FnOnce(&mut Requests)) {
    let mut requests = step.requests();
    hear(&mut requests);
    step.own_mut().requests = requests.to_stored();
    step.own_mut().active = Some(facts.now);
    calls::doubt_pending(step, facts);

    if step.turn().has_baseline || step.own().skips_listing || !evidence::is_gathered(facts) {
        return;
    }
    let Some(paths) = facts.untracked() else { return step.own_mut().skips_listing = true };
    let paths = paths.iter().map(|path| Fingerprint::of(path.bytes())).collect();
    step.effects.push(Effect::SaveBaseline(step.session.clone(), paths));
    step.turn().has_baseline = true;
}

/// What the message asks for comes back for good. In place, what it only names comes back for the turn, since a host
/// reads a named file without telling us.
pub fn answer_request(step: &mut Step, facts: &Facts<'_>) {
    let (requests, history) = (step.requests(), facts.history());
    let last = history.turns.iter().rfind(|turn| turn.session == step.session);
    let is_recent =
        |path: &str| last.is_some_and(|it| it.files.iter().any(|file| file.path == path));
    let judged = history.judgements().into_iter().filter(|(_, it)| it.outcome() != Outcome::Keep);
    let mut paths = std::collections::BTreeSet::from_iter(step.held_paths());
    paths.extend(judged.map(|(path, _)| path.to_owned()));

    let (asked, rest): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .partition(|path| facts.classifier.reviews() && requests.asks_back(path, is_recent(path)));
    person::keep(step, facts, &asked, person::ASKED_BACK);
    for path in rest.iter().filter(|path| requests.names_now(path)) {
        if facts.session.is_in_place() && step.own().revision(path).is_some() {
            super::adoption::follow_edits(step, facts, path);
            holds::hold(step, facts, path, Access::Reads, Some(Until::TurnEnds));
        }
    }
}

/// Calls that were refused or cut short never report back. Those that may still be running get one more turn.
pub fn end_calls(step: &mut Step, facts: &Facts<'_>, end: &TurnEnd<'_>) {
    let in_place = facts.session.is_in_place();
    let goes_on = |call: &PendingCall| {
        end.calls_go_on.unwrap_or(!in_place)
            && !call.outlived_turn
            && (!in_place || call.kind == CallKind::Shell)
    };
    let (mut users, pending) = (std::collections::BTreeSet::new(), step.own().calls.clone());
    calls::doubt_pending(step, facts);
    for (id, call) in pending {
        match goes_on(&call) {
            true => step.own_mut().calls.entry(id).or_default().outlived_turn = true,
            false => calls::drop_call(step, facts, &id),
        }
        users.extend(call.code_files);
    }
    if !end.running.is_empty() {
        calls::load(step, RUNNING);
        step.call.outlived_turn = true;
        end.running.iter().for_each(|command| commands::keep_for_running(step, facts, command));
        calls::remember(step, facts);
        (step.call_id, step.call) = Default::default();
    }
    uses::keep_used(step, facts, users);
}

/// The turn has been reviewed, so what was held for it may leave, and the person may hear of it.
pub fn close(step: &mut Step, facts: &Facts<'_>) {
    let session = step.session.clone();
    let made = step.own_mut().turn.take().map(|turn| turn.files).unwrap_or_default();
    let is_in_workspace =
        |path: &String| step.record(path).is_some_and(|it| it.state.occupies_path());
    let leaving: Vec<_> = made.into_keys().filter(is_in_workspace).collect();
    if !leaving.is_empty() {
        step.own_mut()
            .notes
            .retain(|(_, note)| !leaving.iter().any(|it| note.subject() == Some(it)));
        step.note(&session, Note::Collected(leaving));
    }
    let mut requests = step.requests();
    requests.end_turn();
    step.own_mut().requests = requests.to_stored();
    step.own_mut().active = Some(facts.now);
    holds::release(step, Until::TurnEnds);
    for notice in &mut step.state.notices {
        notice.awaits.take_if(|awaited| *awaited == session);
    }
}

/// The host has stopped, but what it started in the background may not have.
pub fn stop(step: &mut Step, facts: &Facts<'_>) {
    let lasts = |it: &Record| it.holds.iter().any(|hold| hold.until == Until::HostStops);
    for key in step.state.keys_where(|it| lasts(it) && matches!(it.state, PathState::Lent { .. })) {
        // Where the system cannot tell, any data of a job may still be written to.
        if key.session == step.session
            && !facts.classifier.is_script(&key.path)
            && facts.is_being_written(&key.path).is_none()
        {
            step.fire(&key, Trigger::Keep(KeepReason::Busy));
        }
    }
    step.own_mut().shell_folders.clear();
    holds::release(step, Until::HostStops);
}
