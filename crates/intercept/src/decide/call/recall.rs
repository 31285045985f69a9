//! Which of the files that earlier turns set aside a command names. No other comes back for it.

use std::collections::BTreeSet;

use scratch_vault_shellrewrite::{Script, started_by_program};

use super::analysed::Command;
use super::needs;
use crate::decide::Step;
use crate::decide::files::folders::own_folder;
use crate::decide::files::stored;
use crate::model::Standing;
use crate::observe::Facts;
use crate::source::Source;

pub fn for_command(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>) {
    let analysis = &command.analysis;
    let changed =
        analysis.outputs().iter().filter(|it| !it.replaces_whole).map(|it| it.path.clone());
    let mut named = BTreeSet::from_iter(analysis.named().into_iter().chain(changed));
    named = named.into_iter().filter_map(|path| step.own_spelling(facts, path)).collect();
    named.iter().for_each(|path| stored::recall(step, facts, path));
    if command.names_scratch(step) {
        stored::recall_mentioned(step, facts, command.call.command);
    }
    if !step.own().has_scripts {
        return;
    }

    let own = vec![step.session.clone()];
    let mut programs: Vec<_> = needs::other_programs(step, facts, command)
        .into_iter()
        .chain(command.call.program.map(|(name, text)| (name.to_owned(), text.into())))
        .map(|(path, text)| (path, text.to_string(), own.clone()))
        .collect();
    named.retain(|path| step.revision(path).is_some());
    if programs.is_empty()
        && named.is_empty()
        && !analysis.may_name_others()
        && !command.is_followed()
    {
        return;
    }
    let away = away(step, facts);
    let scripts: Vec<_> = away.iter().map(|(_, script)| script.clone()).collect();
    let plan = analysis.plan(&scripts);
    let in_folders = plan.folders.iter().flat_map(|folder| step.catalog.stored_below(folder));
    let meant: Vec<_> = in_folders.map(str::to_owned).chain(plan.lends).collect();
    let meant = meant.into_iter().chain(needs::from_any_folder(command, &scripts));
    named.extend(meant.filter(|path| stored::recall_if_used(step, facts, path, &own)));
    // A pattern, or a test runner, may start those of this turn too.
    named.extend(analysis.plan(&needs::scripts(step, facts, &Default::default())).lends);

    // A script brings what it may open, of the files that were used along with it.
    let mut unread = Vec::from_iter(named.iter().cloned());
    while !away.is_empty() && command.starts_programs() {
        programs.extend(unread.drain(..).filter_map(|path| {
            let sessions = step.state.record(&path)?.sessions.clone();
            let text = scratch_vault_system::text(&step.bytes_of(facts, &path)?).into_owned();
            Some((path, text, sessions))
        }));
        let Some((path, text, sessions)) = programs.pop() else { break };
        let source = Source::new(&path, &text);
        let may_open = |other: &&str| {
            source.may_need(other)
                || own_folder(step, facts, other).is_some_and(|own| source.may_enter(own))
        };
        let name = format!("program.{}", source.extension());
        let mut needed = started_by_program(&name, &text, &command.context, &scripts);
        needed.extend(away.iter().map(|(path, _)| &**path).filter(may_open).map(str::to_owned));
        for other in needed {
            if !named.contains(&other) && stored::recall_if_used(step, facts, &other, &sessions) {
                named.insert(other.clone());
                unread.push(other);
            }
        }
    }
}

/// The files that are out of the workspace and that the session does not have in play.
fn away(step: &Step, facts: &Facts<'_>) -> Vec<(String, Script)> {
    let live = step.state.files.iter().filter(|(_, it)| it.is_stored()).map(|(path, _)| &**path);
    let paths: BTreeSet<_> = live.chain(step.catalog.paths(Standing::Stored)).collect();
    let paths = paths.into_iter().filter(|path| step.record(path).is_none());
    paths
        .map(|path| (path.to_owned(), needs::script(step, facts, path).only_by_name(true)))
        .collect()
}
