//! Turns. This file has a turn's beginning and end.

mod new_files;
pub mod review;
pub mod telling;

use scratch_vault_classify::review::Requests;

use super::call::{self, commands, evidence};
use super::files::{holds, stored, uses};
use super::{Step, person};
use crate::execute::Effect;
use crate::model::{Access, CallKind, Grounds, Hold, Note, PendingCall, Standing, Until};
use crate::observe::Facts;
use crate::paths::{file_name, folders_of};
use crate::source::mentions;
use crate::{Mode, TurnEnd};

/// The call on whose account the scripts of commands that are still running are held.
const RUNNING: &str = "(running)";

/// A turn begins, unless the last was never ended, and so goes on. Returns what the person has asked for.
pub fn begin(
    step: &mut Step,
    facts: &Facts<'_>,
    hear: impl FnOnce(&Facts<'_>, &mut Requests),
) -> Requests {
    let mut requests = step.requests();
    hear(facts, &mut requests);
    if facts.options.mode != Mode::Off {
        step.own_mut().requests = requests.to_stored();
    }
    step.own_mut().active = Some(facts.now);
    call::doubt_pending(step, facts);
    if !step.turn().has_baseline && !step.own().skips_listing && evidence::is_gathered(facts) {
        take_baseline(step, facts);
    }
    requests
}

fn take_baseline(step: &mut Step, facts: &Facts<'_>) {
    let Some(listed) = facts.untracked() else { return };
    if listed.skipped.iter().any(String::is_empty) {
        // To try again would hold up every turn.
        return step.own_mut().skips_listing = true;
    }
    stored::look_for_lost_loans(step, &listed.untracked);
    let skipped = listed.skipped.iter().map(|folder| format!("{folder}/"));
    let paths = listed.untracked.into_iter().chain(skipped).collect();
    step.effects.push(Effect::SaveBaseline(step.session.clone(), paths));
    step.turn().has_baseline = true;
}

/// What the message asks for comes back for good. In place, what it only names comes back for the turn, since a host
/// reads a named file without telling us.
pub fn answer_request(step: &mut Step, facts: &Facts<'_>, requests: &Requests) {
    let live = step.state.files.iter().filter(|(_, it)| it.state.revision().is_some());
    let settled = step.catalog.paths(Standing::Stored).chain(step.catalog.paths(Standing::Named));
    let mut paths: std::collections::BTreeSet<_> =
        live.map(|(path, _)| &**path).chain(settled).collect();
    let is_in_wanted_folder = |path: &str| {
        folders_of(path).any(|folder| {
            requests.asks_back(folder, false)
                && step.catalog.verdict(path).is_some_and(|it| it.judged.folder() == Some(folder))
        })
    };
    paths.retain(|path| {
        requests.names_now(path) || requests.asks_back(path, true) || is_in_wanted_folder(path)
    });

    let is_recent = |path: &str| {
        let record =
            step.state.record(path).cloned().or_else(|| step.catalog.stored(path).map(|it| *it));
        let turn =
            record.and_then(|it| it.logged_in).or_else(|| Some(step.catalog.verdict(path)?.turn));
        turn.is_some() && turn == step.own().last_turn
    };
    let (asked, rest): (Vec<_>, Vec<_>) =
        (paths.into_iter().map(str::to_owned)).partition(|path| {
            facts.classifier.reviews()
                && (requests.asks_back(path, is_recent(path)) || is_in_wanted_folder(path))
        });
    person::put_back::keep_paths(step, facts, &asked, Grounds::AskedBack);
    let own = [step.session.clone()];
    for path in rest.iter().filter(|path| facts.session.is_in_place() && requests.names_now(path)) {
        if stored::recall_if_used(step, facts, path, &own) {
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
    call::doubt_pending(step, facts);
    for (id, call) in pending {
        match goes_on(&call) {
            true => call::outlive_turn(step, &id),
            false => call::drop_call(step, facts, &id),
        }
        users.extend(call.code_files);
    }
    if !end.running.is_empty() {
        call::load(step, RUNNING);
        step.call.outlived_turn = true;
        end.running.iter().for_each(|command| commands::keep_for_running(step, facts, command));
        call::remember(step, facts);
        (step.call_id, step.call) = Default::default();
    }
    uses::keep_used(step, facts, users);
    // The final message may hand over a script that an earlier turn set aside.
    stored::recall_mentioned(step, facts, end.final_message.unwrap_or_default());
}

/// The turn has been reviewed, so what was held for it may leave, and the person may hear of it.
pub fn close(step: &mut Step, facts: &Facts<'_>, end: &TurnEnd<'_>) {
    let session = step.session.clone();
    let only_talked = end.final_message.is_some_and(|it| !it.is_empty())
        && step.own().turn.as_ref().is_some_and(|it| it.files.is_empty() && it.touched.is_empty());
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
    if !step.own().requests.is_empty() {
        let mut requests = step.requests();
        if only_talked {
            requests.leave_open();
        }
        requests.end_turn();
        step.own_mut().requests = requests.to_stored();
    }
    step.own_mut().active = Some(facts.now);
    holds::release(step, Until::TurnEnds);
    for notice in &mut step.state.notices {
        notice.awaits.take_if(|awaited| *awaited == session);
    }
}

/// The host has stopped. What a job of its still writes to stays all the same, as any open file does.
pub fn stop(step: &mut Step, facts: &Facts<'_>) {
    step.own_mut().shell_folders.clear();
    let hold = Hold { session: step.session.clone(), until: Until::HostStops };
    let lent = step.state.paths_where(|record| record.holds.contains(&hold));
    let jobs = if lent.is_empty() { Vec::new() } else { facts.detached_commands(step.own().owner) };
    // Any script of a detached job may start the others, so all stay. Each later start looks again.
    if !lent.iter().any(|path| jobs.iter().any(|job| mentions(job, file_name(path)))) {
        holds::release(step, Until::HostStops);
    }
}
