//! Calls of the file tools.

use scratch_vault_store::sha256_hex;

use super::{claims, evidence, scratch};
use crate::call::{FileCall, Operation};
use crate::decide::Step;
use crate::decide::files::{holds, stored};
use crate::model::{Access, Evidence, MadeBy, PathState};
use crate::observe::Facts;
use crate::paths::is_below;
use crate::source::can_be_served;
use crate::{Decision, Mode, wording};

/// Recalls the stored files that the calls name, so that they are decided on what is true now. A write needs none.
pub fn recall(step: &mut Step, facts: &Facts<'_>, calls: &[FileCall<'_>]) {
    for call in calls {
        if scratch::is_named(step, call.path) {
            stored::recall_mentioned(step, facts, call.path);
        }
        let Some(path) = step.relative(facts, call.path) else { continue };
        let replaces = matches!(call.operation, Operation::Write | Operation::MoveOnto);
        if !replaces || step.state.revision(&path).is_some() {
            stored::recall(step, facts, &path);
        }
        if !replaces && step.own().has_scripts && is_for_scripts(step, facts, &path) {
            let below: Vec<_> = step.catalog.stored_below(&path).map(str::to_owned).collect();
            let own = [step.session.clone()];
            for script in below.iter().chain(&held_below(step, &path)) {
                stored::recall_if_used(step, facts, script, &own);
            }
        }
    }
}

/// A call on one file, which can be sent elsewhere.
pub fn single(step: &mut Step, facts: &Facts<'_>, call: &FileCall<'_>) -> Decision {
    let may_redirect = !facts.session.is_in_place();
    if scratch::is_named(step, call.path) {
        scratch::prepare(step);
        let expanded = scratch::expand_variable(step, facts, call.path).filter(|_| may_redirect);
        if call.operation != Operation::Read && facts.classifier.is_script(call.path) {
            scratch::watch_file(step, expanded.as_deref().unwrap_or(call.path));
        }
        if let Some(path) = expanded {
            return Decision::Redirect(path);
        }
    }
    match step.relative(facts, call.path).filter(|_| may_redirect) {
        Some(path) if redirect(step, facts, &path, call) => {
            Decision::Redirect(step.own().scratch_dir().path_for(&path).into())
        }
        _ => in_workspace(step, facts, &[*call]),
    }
}

/// Returns whether the call is to go to the scratch folder.
fn redirect(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) -> bool {
    if step.state.record(path).is_some() && !scratch::may_use_copy(step, path) {
        return false;
    }
    match step.record(path).map(|record| &record.state) {
        Some(PathState::Redirected { .. }) => {
            let holds = holds::of_call(step, access_of(call), None);
            step.state.add_holds(path, holds);
            scratch::send_to_copy(step, path);
            true
        }
        Some(PathState::Claimed { .. } | PathState::New { .. }) => false,
        Some(_) => {
            if call.operation == Operation::Write {
                holds::overwrite(step, path);
            }
            scratch::send_to_copy(step, path);
            note_reading(step, facts, path, call);
            true
        }
        None if call.operation == Operation::Read => {
            let mut scripts = script_folder(step, facts, path);
            if !scripts.iter().all(|script| scratch::may_use_copy(step, script)) {
                scripts.clear();
            }
            scripts.iter().for_each(|script| scratch::use_copy(step, script));
            !scripts.is_empty()
        }
        None => {
            let may_take = call.operation == Operation::Write
                && facts.options.mode == Mode::Redirect
                && facts.is_free(path)
                && fits(facts, path, call);
            let rule = may_take.then(|| claims::judge(step, facts, path, call.content)).flatten();
            rule.map(|rule| claims::redirect(step, path, rule)).is_some()
        }
    }
}

/// For calls that run as they are: held scripts are lent, and new files followed.
pub fn in_workspace(step: &mut Step, facts: &Facts<'_>, calls: &[FileCall<'_>]) -> Decision {
    let calls: Vec<_> =
        calls.iter().filter_map(|call| Some((step.relative(facts, call.path)?, call))).collect();
    let lasting = holds::usual_length(facts);
    for (path, call) in calls {
        let creates = matches!(call.operation, Operation::Write | Operation::Unknown);
        if creates && claims::is_open(step, facts, &path) {
            if let Some(refusal) = create(step, facts, &path, call) {
                return Decision::Deny(refusal);
            }
            continue;
        }
        if call.operation == Operation::Write {
            holds::overwrite(step, &path);
        }
        holds::hold(step, facts, &path, access_of(call), lasting.clone());
        note_reading(step, facts, &path, call);
        let is_scratch = step.revision(&path).is_some();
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
    Decision::Pass
}

/// Returns the reason, if the write is refused.
fn create(step: &mut Step, facts: &Facts<'_>, path: &str, call: &FileCall<'_>) -> Option<String> {
    // A tool of unknown habits may not write at all, so it is never refused.
    let is_write = call.operation == Operation::Write;
    let rule = claims::judge(step, facts, path, call.content)
        .filter(|_| facts.options.mode != Mode::Redirect || fits(facts, path, call));
    match &rule {
        Some(rule) if is_write && facts.options.mode == Mode::Deny => {
            claims::report_denied(step, path, rule);
            return Some(wording::denied(path, &rule.reason, &step.own().scratch));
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
    if is_for_scripts(step, facts, folder) { held_below(step, folder) } else { Vec::new() }
}

fn is_for_scripts(step: &Step, facts: &Facts<'_>, folder: &str) -> bool {
    facts.is_free(folder) || step.state.folders.contains_key(folder)
}

fn held_below(step: &Step, folder: &str) -> Vec<String> {
    let below = step.held().filter(|(path, _)| is_below(path, folder));
    below.map(|(path, _)| path.to_owned()).collect()
}
