//! Which held scripts a command needs, and which of those can stay where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use camino::Utf8Path;
use scratch_vault_classify::PathStyle;
use scratch_vault_shellrewrite::{Plan, Script, analyze, started_by_program};

use super::analysed::Command;
use super::scratch;
use crate::decide::Step;
use crate::decide::files::folders::own_folder;
use crate::model::PathState;
use crate::observe::Facts;
use crate::paths::{absolute, is_below};
use crate::source::{Source, runs_anywhere};

/// The held scripts that a command needs, and whether each can run from the scratch folder.
type Needs = BTreeMap<String, bool>;

/// The plan, with every script that must be at its path among its `lends`.
pub(super) fn plan(step: &Step, facts: &Facts<'_>, command: &Command<'_>) -> Plan {
    let analysis = &command.analysis;
    let unmoved = scripts(step, facts, &Needs::new());
    let outline = analysis.plan(&unmoved);
    let mut in_place = BTreeSet::from_iter(needed_indirectly(step, facts, command, &unmoved));
    in_place.extend(from_any_folder(command, &unmoved));

    // `git add -f . _a.py` must not bring back, and so add, what `_a.py` would have run.
    let follows = command.starts_programs() && (outline.executes || !analysis.stages_everything());
    let mut used: Vec<_> = outline.lends.iter().chain(&in_place).cloned().collect();
    let mut needs = Needs::new();
    while let Some(path) = used.pop() {
        if needs.contains_key(&path) {
            continue;
        }
        // A script that nothing may run is not read, however large it is.
        let bytes = follows.then(|| step.bytes_of(facts, &path)).flatten().unwrap_or_default();
        let text = scratch_vault_system::text(&bytes);
        let others = match bytes.is_empty() {
            false => needed_by(step, facts, command, (&path, &text), &unmoved),
            true => Vec::new(),
        };
        let is_stored =
            step.record(&path).is_some_and(|it| matches!(it.state, PathState::Stored { .. }));
        let is_free = is_stored
            && scratch::may_use_copy(step, &path)
            && others.is_empty()
            && !bytes.is_empty();
        needs.insert(path.clone(), is_free && runs_anywhere(facts, &path, &bytes));
        in_place.extend(others.iter().cloned());
        used.extend(others);
    }
    needs.extend(in_place.into_iter().map(|path| (path, false)));
    // Git removes a folder when it takes the last file out, so the others there must be in place.
    let may_empty_a_folder = outline.staged.iter().any(|it| own_folder(step, facts, it).is_some());
    let is_movable = needs.values().any(|moves| *moves) && !may_empty_a_folder;
    let mut plan = if is_movable { analysis.plan(&scripts(step, facts, &needs)) } else { outline };

    let mut lends: BTreeSet<_> = needs.into_keys().collect();
    if plan.rewrites.is_empty() {
        lends.extend(rest_of_folders(step, facts, command, &plan, &lends));
    }
    for rewrite in &plan.rewrites {
        lends.remove(&rewrite.script);
    }
    plan.guards.retain(|path| !lends.contains(path));
    plan.lends = lends.into_iter().collect();
    plan
}

/// The folder of a shell that lives on is only a guess, so it gets what any folder might need.
pub(super) fn from_any_folder(command: &Command<'_>, scripts: &[Script]) -> Vec<String> {
    let anywhere = command.is_followed().then(|| command.context.clone().cwd(None));
    anywhere.map(|it| analyze(command.call.command, &it).plan(scripts).lends).unwrap_or_default()
}

/// The session's own scripts, and those that other sessions have in the workspace.
pub(super) fn scripts(step: &Step, facts: &Facts<'_>, needs: &Needs) -> Vec<Script> {
    let describe = |path| match (script(step, facts, path), needs.get(path)) {
        (script, Some(true)) => script.moved_to(step.own().scratch_dir().path_for(path)),
        (script, _) => script,
    };
    visible(step).map(describe).collect()
}

pub(super) fn script(step: &Step, facts: &Facts<'_>, path: &str) -> Script {
    let is_gone =
        step.state.record(path).is_some_and(|it| it.is_stored()) && !step.is_of_this_turn(path);
    let script = Script::new(path).only_by_name(is_gone);
    let scratch_folder = facts.classifier.scratch_folder_of(path, PathStyle::NATIVE);
    let script = scratch_folder.into_iter().fold(script, Script::scratch_folder);
    own_folder(step, facts, path).into_iter().fold(script, Script::own_folder)
}

fn visible(step: &Step) -> impl Iterator<Item = &str> {
    let visible = step.state.files.iter().filter(|(_, record)| match record.state {
        PathState::Lent { .. } => true,
        _ => record.state.revision().is_some() && record.is_used_by(&step.session),
    });
    visible.map(|(path, _)| &**path)
}

/// Tools find their settings and modules beside what they are given, so a scripts' folder comes whole.
fn rest_of_folders(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    plan: &Plan,
    lends: &BTreeSet<String>,
) -> Vec<String> {
    let stands_in = command.analysis.final_cwd().and_then(|folder| facts.relative(&folder));
    let is_entered =
        |own: &str| stands_in.as_ref().is_some_and(|it| it == own || is_below(it, own));
    let runs = plan.executes && !command.analysis.stages_everything();
    let run: BTreeSet<_> =
        lends.iter().filter(|_| runs).filter_map(|path| own_folder(step, facts, path)).collect();
    let comes = |path: &&str| {
        own_folder(step, facts, path).is_some_and(|own| run.contains(own) || is_entered(own))
    };
    visible(step).filter(comes).map(str::to_owned).collect()
}

/// The programs and patches that the command starts and that are not held, each with its text.
pub(super) fn other_programs(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
) -> Vec<(String, Rc<str>)> {
    let patches = command.patches().map(|path| absolute(facts.root(), &path).into_string());
    let files = BTreeSet::from_iter(command.analysis.runs().into_iter().chain(patches));
    let read = |file: &String| match step.relative(facts, file) {
        Some(path) if step.revision(&path).is_some() => None,
        Some(path) => facts.text(&path).map(|text| (path, text)),
        // Outside the workspace, a name with no extension is nearly always a compiled program.
        None => {
            let file = Some(Utf8Path::new(file)).filter(|file| file.extension().is_some())?;
            let scratch = step.own().scratch_dir();
            if step.held().any(|(path, _)| scratch.path_for(path) == file) {
                return None;
            }
            Some((file.file_name()?.to_owned(), facts.text_at(file)?))
        }
    };
    files.iter().filter_map(read).collect()
}

/// What the inline program, and the scripts, patches and tasks that are not held, may open.
fn needed_indirectly(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    scripts: &[Script],
) -> Vec<String> {
    let needed_by = |program| needed_by(step, facts, command, program, scripts);
    let mut needed = command.call.program.map(needed_by).unwrap_or_default();
    // These are guesses, and `git add -f` or `npm pack` would take up a wrong one.
    if !command.analysis.stages_everything() {
        let programs = other_programs(step, facts, command);
        needed.extend(
            programs.iter().flat_map(|(path, text)| {
                self::needed_by(step, facts, command, (path, text), scripts)
            }),
        );
    }
    // A test runner must not pass by finding no tests.
    let tasks: Vec<_> =
        command.analysis.task_files().iter().filter_map(|it| facts.text(it)).collect();
    let tasks: Vec<_> = tasks.iter().map(|text| &**text).collect();
    needed.extend(command.analysis.tests_started(&tasks, scripts));
    needed
}

/// The held scripts that a program, given by its path and text, may open when it runs.
fn needed_by(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    (path, text): (&str, &str),
    scripts: &[Script],
) -> Vec<String> {
    let source = Source::new(path, text);
    let may_open = |other: &&str| {
        source.may_need(other)
            || own_folder(step, facts, other).is_some_and(|own| source.may_enter(own))
    };
    let name = format!("program.{}", source.extension());
    let started = started_by_program(&name, text, &command.context, scripts);
    visible(step).filter(may_open).map(str::to_owned).chain(started).collect()
}
