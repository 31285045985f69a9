//! Calls of the file tools.

use scratch_vault_store::sha256_hex;

use super::{Attempt, Step, adoption, claims, evidence, holds, scratch};
use crate::call::{FileCall, Operation};
use crate::model::{Access, Evidence, MadeBy, PathState};
use crate::observe::Facts;
use crate::paths::is_below;
use crate::source::can_be_served;
use crate::{Decision, Mode, wording};

/// Asks for a look at the stored files that the calls name, so that they are decided on what is true now.
pub fn watch(step: &mut Step, facts: &Facts<'_>, calls: &[FileCall<'_>]) {
    for path in calls.iter().filter_map(|call| step.relative(facts, call.path)).collect::<Vec<_>>()
    {
        let keys = held_below(step, &path).into_iter().chain([path]).map(|it| step.key(&it));
        step.watched.extend(keys.collect::<Vec<_>>());
    }
}

/// A call on one file, which can be sent elsewhere.
pub fn single(step: &mut Step, facts: &Facts<'_>, call: &FileCall<'_>, may_wait: bool) -> Attempt {
    let may_redirect = !facts.session.is_in_place();
    if scratch::is_named(step, call.path) {
        scratch::prepare(step);
        let expanded = scratch::expand_variable(step, facts, call.path).filter(|_| may_redirect);
        if call.operation != Operation::Read && facts.classifier.is_script(call.path) {
            scratch::watch_file(step, expanded.as_deref().unwrap_or(call.path));
        }
        if let Some(path) = expanded {
            return Attempt::Decided(Decision::Redirect(path));
        }
    }
    match step.relative(facts, call.path).filter(|_| may_redirect) {
        Some(path) if redirect(step, facts, &path, call) => {
            Attempt::Decided(Decision::Redirect(step.own().scratch_dir().path_for(&path).into()))
        }
        _ => in_workspace(step, facts, &[*call], may_wait),
    }
}

/// Returns whether the call is to go to the scratch folder.
fn redirect(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) -> bool {
    catch_up(step, facts, path, call);
    match step.record(path).map(|record| &record.state) {
        Some(PathState::Redirected { .. }) => {
            let holds = holds::of_call(step, access_of(call), None);
            step.state.add_holds(&step.key(path), holds);
            scratch::send_to_copy(step, path);
            true
        }
        Some(PathState::Claimed { .. } | PathState::New { .. }) => false,
        Some(_) => {
            scratch::send_to_copy(step, path);
            note_reading(step, facts, path, call);
            true
        }
        None if call.operation == Operation::Read => {
            let scripts = script_folder(step, facts, path);
            scripts.iter().for_each(|script| scratch::use_copy(step, script));
            !scripts.is_empty()
        }
        None => {
            // Each session has its own script, even while another's is lent.
            let is_free = facts.is_free(path)
                || step.state.occupant(path).is_some_and(|(_, it)| it.state.revision().is_some());
            let may_take = call.operation == Operation::Write
                && facts.options.mode == Mode::Redirect
                && is_free
                && fits(facts, path, call);
            let rule = may_take.then(|| claims::judge(step, facts, path)).flatten();
            rule.map(|rule| claims::redirect(step, path, rule)).is_some()
        }
    }
}

/// For calls that run as they are: held scripts are lent, and new files followed.
pub fn in_workspace(
    step: &mut Step,
    facts: &Facts<'_>,
    calls: &[FileCall<'_>],
    may_wait: bool,
) -> Attempt {
    let calls: Vec<_> =
        calls.iter().filter_map(|call| Some((step.relative(facts, call.path)?, call))).collect();
    let blocker = calls.iter().find_map(|(path, call)| {
        holds::blocker(step, facts, path, call.operation == Operation::Write)
    });
    if let Some(session) = blocker.filter(|_| may_wait) {
        return Attempt::WaitFor(session);
    }
    let lasting = holds::usual_length(facts);
    for (path, call) in calls {
        catch_up(step, facts, &path, call);
        let creates = matches!(call.operation, Operation::Write | Operation::Unknown);
        if creates && claims::is_open(step, facts, &path) {
            if let Some(refusal) = create(step, facts, &path, call) {
                return Attempt::Decided(Decision::Deny(refusal));
            }
            continue;
        }
        holds::hold(step, facts, &path, access_of(call), lasting.clone());
        note_reading(step, facts, &path, call);
        let is_scratch = step.own().revision(&path).is_some();
        match call.operation {
            Operation::Read | Operation::Unknown if !is_scratch => {
                for script in script_folder(step, facts, &path) {
                    holds::hold(step, facts, &script, Access::Reads, lasting.clone());
                }
                if call.operation == Operation::Unknown {
                    evidence::may_change(step, facts, &path);
                }
            }
            Operation::Write | Operation::Edit if is_scratch => {}
            Operation::Read | Operation::Unknown => {}
            _ => evidence::writes_real_file(step, facts, &path),
        }
    }
    Attempt::Decided(Decision::Pass)
}

/// Returns the reason, if the write is refused.
fn create(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) -> Option<String> {
    // A tool of unknown habits may not write at all, so it is never refused.
    let is_write = call.operation == Operation::Write;
    let rule = claims::judge(step, facts, path)
        .filter(|_| facts.options.mode != Mode::Redirect || fits(facts, path, call));
    match &rule {
        Some(rule) if is_write => {
            claims::report(step, facts, path, rule);
            if facts.options.mode == Mode::Deny {
                return Some(wording::denied(path, &rule.reason, &step.own().scratch));
            }
        }
        None if is_write => evidence::writes_real_file(step, facts, path),
        _ => {}
    }
    let maker = Some(if is_write { MadeBy::FileTool } else { MadeBy::Program });
    let (expected, evidence) =
        ((rule, call.content.map(sha256_hex)), Evidence { maker, ..Default::default() });
    claims::claim(step, facts, path, expected, evidence, holds::usual_length(facts));
    None
}

/// A call that needs what a file held gets the latest that any session made of it.
fn catch_up(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) {
    if matches!(call.operation, Operation::Read | Operation::Edit | Operation::Unknown) {
        adoption::adopt(step, facts, path);
        adoption::follow_edits(step, facts, path);
    }
}

fn access_of(call: &FileCall<'_>) -> Access {
    match call.operation {
        Operation::Read => Access::Reads,
        Operation::MoveOnto => Access::Replaces,
        Operation::Write | Operation::Edit | Operation::Unknown => Access::Writes,
    }
}

fn note_reading(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) {
    if call.operation == Operation::Read
        && let Some(evidence) = evidence::on(step, facts, path)
    {
        evidence.read = true;
    }
}

fn fits(facts: &Facts<'_>, path: &str, call: &FileCall<'_>) -> bool {
    call.content
        .is_none_or(|it| it.len() as u64 <= facts.entry_limit && can_be_served(facts, path, it))
}

/// The held scripts below `folder`, if it would not be there but for them.
fn script_folder(step: &Step, facts: &Facts<'_>, folder: &str) -> Vec<String> {
    let mut scripts = held_below(step, folder);
    scripts.retain(|_| facts.is_free(folder) || step.state.folders.contains_key(folder));
    scripts
}

fn held_below(step: &Step, folder: &str) -> Vec<String> {
    let below = step.own().held().filter(|(path, _)| is_below(path, folder));
    below.map(|(path, _)| path.to_owned()).collect()
}
