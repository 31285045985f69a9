//! Calls of the shell.

use std::collections::BTreeSet;

use camino::Utf8Path;
use scratch_vault_shellrewrite::Plan;

use super::analysed::Command;
use super::{command_files, needs, scratch};
use crate::decide::Step;
use crate::decide::files::folders::{self, own_folder};
use crate::decide::files::{holds, stored};
use crate::execute::Effect;
use crate::model::{Access, Hold, Record, Until};
use crate::observe::Facts;
use crate::paths::{absolute, file_name, folder_of, is_below};
use crate::source::{mentions, runs_anywhere};
use crate::{Decision, ShellCall};

/// Notes and tracebacks show a script's scratch path, and the model may run it by that. If the script needs its
/// place, this gives the command with the workspace path instead.
pub fn by_workspace_paths(step: &Step, facts: &Facts<'_>, command: &Command<'_>) -> Option<String> {
    let runs = command.may_rewrite.then(|| command.analysis.runs()).filter(|it| !it.is_empty())?;
    let scratch = step.own().scratch_dir();
    let pair = |(path, _)| {
        let copy = Some(scratch.path_for(path))
            .filter(|copy| runs.iter().any(|run| Utf8Path::new(run) == copy))?;
        let stays = runs_anywhere(facts, path, &step.bytes_of(facts, path)?);
        let is_ours = facts.is_free(path) || step.state.occupant(path).is_some();
        (is_ours && !stays).then(|| (copy, absolute(&facts.session.workspace, path)))
    };
    let pairs: Vec<_> = step.held().filter_map(pair).collect();
    let pairs: Vec<_> = pairs.iter().map(|(copy, own)| (copy.as_str(), own.as_str())).collect();
    command.analysis.run_by_own_paths(&pairs)
}

/// Asks for a look at the stored files if the command may need any.
pub fn watch(step: &mut Step, facts: &Facts<'_>, command: &mut Command<'_>) {
    let analysis = &command.analysis;
    // What it replaces is in play if another session's turn is still at work on it.
    for output in analysis.outputs() {
        if step.state.revision(&output.path).is_some() {
            stored::recall(step, facts, &output.path);
        }
    }
    let scripts = needs::scripts(step, facts, &Default::default());
    command.may_need_scripts = !scripts.is_empty() && {
        let mut outline = analysis.plan(&scripts);
        outline.guards.retain(|path| !stays_anyway(step, path));
        let lists = [outline.lends, outline.guards, outline.folders, analysis.task_files()];
        lists.iter().chain([&analysis.runs()]).any(|list| !list.is_empty())
            || !analysis.outputs().is_empty()
            || command.call.program.is_some()
            || command.is_followed()
            || command.patches().next().is_some()
    };
    if command.may_need_scripts {
        scratch::watch_all(step);
    }
}

pub fn decide(step: &mut Step, facts: &Facts<'_>, command: &mut Command<'_>) -> Decision {
    let plan =
        if command.may_need_scripts { needs::plan(step, facts, command) } else { Plan::default() };
    if command.names_scratch(step) {
        scratch::prepare(step);
        // They are archived before they run as well as after, as the command may delete them.
        command.analysis.runs().iter().for_each(|path| scratch::watch_file(step, path));
        scratch::archive_watched_files(step);
    } else if !facts.session.is_in_place() && facts.options.mode != crate::Mode::Off {
        step.effects.push(Effect::MakeScratch(step.own().scratch_dir()));
    }
    plan.rewrites.iter().for_each(|rewrite| scratch::send_to_copy(step, &rewrite.script));
    lend_folders(step, facts, command, &plan);
    command.staged = command_files::follow(step, facts, command, &plan);
    if facts.options.lend_scripts {
        lend_guards(step, facts, command, &plan.guards);
    }
    if let Some(shell) = command.call.persistent.filter(|_| command.is_followed()) {
        step.own_mut().shell_folders.insert(shell.to_owned(), command.analysis.final_cwd());
    }
    command.staged.extend(plan.staged);
    if plan.rewrites.is_empty() { Decision::Pass } else { Decision::Rewrite(plan.command) }
}

fn lend_guards(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>, guards: &[String]) {
    for path in guards {
        // A formatter changes what it comes across, and nobody else knows of a file that is here for one call.
        let is_ours = command.starts_programs() && step.record(path).is_some_and(Record::is_stored);
        if !stays_anyway(step, path) {
            let access = if is_ours { Access::Writes } else { Access::Reads };
            holds::hold(step, facts, path, access, None);
            step.call.guarded.insert(path.clone());
        }
    }
}

/// Whether the file is at its path until the session's turn has ended.
fn stays_anyway(step: &Step, path: &str) -> bool {
    let lasts = |hold: &Hold| hold.session == step.session && hold.until == Until::TurnEnds;
    step.state.occupant(path).is_some_and(|record| record.holds.iter().any(lasts))
}

/// A program may write into a script's folder without the shell naming it, so a hint is enough.
fn lend_folders(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>, plan: &Plan) {
    let Command { call, analysis, .. } = command;
    let starts_programs = plan.executes || command.starts_programs();
    let is_hinted = |(path, revision): &(&str, &crate::model::Revision)| {
        own_folder(step, facts, path)
            .is_some_and(|own| starts_programs || mentions(call.command, file_name(own)))
            && revision.repository.as_ref().is_none_or(|top| !facts.is_free(top))
    };
    let hints = step.held().filter(is_hinted).map(|(path, _)| folder_of(path).to_owned());
    let lent: BTreeSet<_> = plan.folders.iter().cloned().chain(hints).collect();
    let goes_on = command.lasting(facts).filter(|until| *until == Until::HostStops);
    let holds = holds::of_call(step, Access::Reads, goes_on);
    lent.iter().for_each(|folder| folders::lend(step, facts, folder, &holds));

    // Removing the folder that a shell stands in would break its next command.
    let stands_in = call.persistent.and_then(|_| facts.relative(&analysis.final_cwd()?));
    if let Some(folder) = stands_in
        && (step.state.folders.keys().any(|ours| *ours == folder || is_below(ours, &folder)))
    {
        let holds = holds::of_call(step, Access::Reads, Some(Until::HostStops));
        folders::lend(step, facts, &folder, &holds);
    }
}

/// A command goes on though its call has returned, so what it needs stays as if that call were still under way.
pub fn keep_for_running(step: &mut Step, facts: &Facts<'_>, text: &str) {
    let call = ShellCall::new(crate::call::NATIVE_SHELL, text).persistent(Some(""));
    let command = Command::new(step, facts, call);
    let new_files = command_files::plan_for_new_files(step, facts, &command).lends;
    for path in needs::plan(step, facts, &command).lends.iter().chain(&new_files) {
        if step.state.occupant(path).is_some() {
            holds::hold(step, facts, path, Access::Reads, None);
        }
    }
}
