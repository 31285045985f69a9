//! Saying that a call needs a file at its path.

use crate::decide::Step;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{Access, Hold, KeepReason, PathState, Record, Until};
use crate::observe::{Facts, Found};

/// How long a file that a call needs stays once the call has ended.
pub fn usual_length(facts: &Facts<'_>) -> Option<Until> {
    // In place, a host may check that a file is there before it tells us of the next call.
    facts.session.is_in_place().then_some(Until::TurnEnds)
}

pub fn of_call(step: &Step, access: Access, lasting: Option<Until>) -> Vec<Hold> {
    let of_call = step.call_id.clone().map(|id| Until::CallEnds(id, access));
    let hold = |until| Hold { session: step.session.clone(), until };
    of_call.into_iter().chain(lasting).map(hold).collect()
}

/// Keeps the file at `path` in the workspace, or brings it there.
pub fn hold(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    access: Access,
    lasting: Option<Until>,
) {
    let Some(record) = step.state.record(path) else { return };
    let is_known = record.is_used_by(&step.session);
    match record.state {
        PathState::Redirected { .. } => return,
        PathState::Stored { .. } if !is_known => return,
        PathState::Stored { .. } if !facts.options.lend_scripts => {
            return step.fire(path, Trigger::Keep(KeepReason::NoLoans));
        }
        _ => {}
    }
    // Any session may edit a script that the vault has. What another has yet to review becomes nobody's.
    let may_write = is_known || (record.state.revision().is_some() && !record.is_private);
    let access = match access {
        Access::Writes if !may_write => Access::Replaces,
        Access::Writes if !is_as_last_seen(facts, path, record) => Access::Reads,
        access => access,
    };
    let used = record.state.revision().map(|revision| Effect::MarkUsed(revision.entry.clone()));
    step.effects.extend(used);
    let holds = of_call(step, access, lasting);
    step.state.add_holds(path, holds);
}

/// The call writes the whole file anew. Unless this turn made what was there, that is another file.
pub fn overwrite(step: &mut Step, path: &str) {
    if step.state.revision(path).is_some() && !step.is_of_this_turn(path) {
        let file = step.new_file(path);
        step.state.record_mut(path).into_iter().for_each(|it| it.new_file = Some(file.clone()));
    }
}

fn is_as_last_seen(facts: &Facts<'_>, path: &str, record: &Record) -> bool {
    match (&record.state, facts.found(path)) {
        (PathState::New { seen } | PathState::Lent { seen, .. }, Found::File(stat)) => {
            stat.fingerprint() == *seen
        }
        (_, found) => found == Found::Nothing,
    }
}

/// A file must not leave between being archived and being logged.
pub fn until_logged(step: &mut Step, path: &str) {
    let hold = Hold { session: step.session.clone(), until: Until::Logged };
    if step.state.occupant(path).is_some() {
        step.state.add_holds(path, [hold]);
    }
}

/// Drops the session's holds that last this long.
pub fn release(step: &mut Step, until: Until) {
    let Step { state, session, .. } = step;
    state.release(|hold| hold.session == *session && hold.until == until);
}
