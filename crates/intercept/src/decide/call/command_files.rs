//! What a command does with the files that are followed: which it makes, may change, runs and reads.

use std::collections::BTreeSet;

use camino::Utf8Path;
use scratch_vault_shellrewrite::{Origin, Output, Plan, Script};

use super::analysed::Command;
use super::{claims, evidence, needs};
use crate::decide::Step;
use crate::decide::files::holds;
use crate::execute::Effect;
use crate::model::{Access, Evidence, MadeBy, PathState, Record};
use crate::observe::Facts;
use crate::paths::{absolute, file_name, folder_of};
use crate::source::{is_code, mentions, paths_in};

/// The most paths that are taken from the text of a command, or of one of its programs.
const MAX_MENTIONED: usize = 200;
/// Any further output is left for the listing at the turn's end to find.
const MAX_OUTPUTS: usize = 5000;
/// Past this many files, as a pattern matches, only those that are named count as run.
const MAX_TRIED: usize = 20;
/// Of a command or a description, which wait in the state that every event reads.
const MAX_NOTED_CHARS: usize = 200;

/// Returns those of the turn's new files that Git's own arguments name.
pub(super) fn follow(
    step: &mut Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    plan: &Plan,
) -> Vec<String> {
    let analysis = &command.analysis;
    let lasting = command.lasting(facts);
    let runs = analysis.runs().into_iter().filter_map(|path| step.relative(facts, &path));
    let runs: BTreeSet<_> = runs.chain(analysis.compiles()).collect();
    let mut written = BTreeSet::new();
    let mut replaced = BTreeSet::new();
    let named = BTreeSet::from_iter(analysis.named());
    let made = analysis.outputs().iter().filter(|output| output.origin == Origin::Written);
    let made: BTreeSet<_> = made.map(|output| &*output.path).collect();
    for (index, output) in analysis.outputs().iter().enumerate() {
        if index >= MAX_OUTPUTS && step.state.record(&output.path).is_none() {
            continue;
        }
        let Some(path) = step.own_spelling(facts, output.path.clone()) else { continue };
        let is_agents = take_output(step, facts, command, (&named, &made), &path, output);
        (if is_agents { &mut written } else { &mut replaced }).insert(path);
    }
    // A script that is only run is not changed by that, whatever else may change it meanwhile.
    let only_run = only_run(step, facts, command, &runs);
    let is_only_run = |path: &str| only_run.contains(path);

    let Plan { lends: new_files, staged, only_read, .. } = plan_for_new_files(step, facts, command);
    let mut only_read: BTreeSet<_> = only_read.iter().chain(&plan.only_read).collect();
    let mut used = BTreeSet::from_iter(new_files);
    used.extend(plan.lends.iter().chain(&written).chain(&replaced).cloned());
    for path in mentioned(step, facts, command, plan, &runs) {
        only_read.remove(&path);
        if claims::is_open(step, facts, &path) && !used.contains(&path) && !is_only_run(&path) {
            let evidence = Evidence { maker: Some(MadeBy::Program), ..Evidence::default() };
            claims::claim(step, facts, &path, (None, None), evidence, lasting.clone());
        } else if step.record(&path).is_some_and(is_new) {
            used.insert(path);
        } else if is_code(&path) && facts.file(&path).is_some() && step.record(&path).is_none() {
            // Agents edit real code with programs too.
            evidence::may_change(step, facts, &path);
        }
    }
    for path in &used {
        let access = if replaced.contains(path) {
            Access::Replaces
        } else if (is_only_run(path) || only_read.contains(path)) && !written.contains(path) {
            Access::Reads
        } else {
            Access::Writes
        };
        holds::hold(step, facts, path, access, lasting.clone());
        if step.record(path).is_some_and(is_new) {
            evidence::may_change(step, facts, path);
        }
    }
    evidence::makes_folders(step, facts, analysis.folders_made());
    analysis.edits().iter().for_each(|path| evidence::may_change(step, facts, path));

    used.extend(plan.rewrites.iter().map(|rewrite| rewrite.script.clone()));
    used.extend(named);
    note_uses(step, facts, command, &used, &runs);
    describe(step, command, &written, &runs);
    evidence::may_schedule(step, command.call.command);
    staged
}

/// The programs that the command names once, and that none of its other programs or patches names.
fn only_run<'r>(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    runs: &'r BTreeSet<String>,
) -> BTreeSet<&'r str> {
    let patches: Vec<_> = command.patches().collect();
    let is_named_by_another = |path: &String| {
        let others = patches.iter().chain(runs).filter(|other| *other != path).take(MAX_TRIED);
        let mut texts = others.filter_map(|other| step.bytes_of(facts, other));
        texts.any(|text| mentions(&scratch_vault_system::text(&text), file_name(path)))
    };
    let named_once = runs.iter().take(MAX_MENTIONED).filter(|path| times_named(command, path) == 1);
    let is_alone =
        |(index, path): &(usize, &String)| *index >= MAX_TRIED || !is_named_by_another(path);
    named_once.enumerate().filter(is_alone).map(|(_, path)| &**path).collect()
}

/// Claims an output if its path is free. Returns whether what lands there is the agent's own work.
fn take_output(
    step: &mut Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    (named, made): (&BTreeSet<String>, &BTreeSet<&str>),
    path: &str,
    output: &Output,
) -> bool {
    let is_agents_own =
        |from: &str| step.record(from).is_some() || (facts.is_free(from) && made.contains(from));
    let source = match &output.origin {
        Origin::Written => None,
        // As in `sed … a.py > next && mv next a.py`.
        Origin::Moved { from: Some(from) } if is_agents_own(from) => Some(from),
        // A real file that is moved may be the only copy, and must never leave.
        _ => {
            evidence::writes_real_file(step, facts, path);
            return false;
        }
    };
    let is_open = claims::is_open(step, facts, path);
    let rule = is_open.then(|| claims::judge(step, facts, path, None)).flatten();
    if rule.is_none() && step.state.revision(path).is_none() {
        evidence::writes_real_file(step, facts, path);
    }
    if output.replaces_whole && source.is_none() && !is_open && !named.contains(path) {
        holds::overwrite(step, path);
    }
    // Giving a throwaway script a proper name makes it a file of the project.
    let is_promoted = rule.is_none() && source.is_some_and(|it| step.revision(it).is_some());
    if is_open && !is_promoted {
        let earlier = source.and_then(|from| step.own().turn.as_ref()?.files.get(from).cloned());
        let evidence = Evidence {
            maker: Some(MadeBy::Command),
            copied_from: output.copy_of.clone(),
            is_moved: source.is_some(),
            is_typed_out: output.is_typed_out,
            is_rewrite: false,
            ..earlier.unwrap_or_default()
        };
        claims::claim(step, facts, path, (rule, None), evidence, command.lasting(facts));
    }
    true
}

/// Its `lends` are the files that any session has made in its turn, and that the command uses.
pub(super) fn plan_for_new_files(step: &Step, facts: &Facts<'_>, command: &Command<'_>) -> Plan {
    let paths = step.state.paths_where(is_new);
    let scripts: Vec<_> = paths.iter().map(|path| needs::script(step, facts, path)).collect();
    if scripts.is_empty() { Plan::default() } else { command.analysis.plan(&scripts) }
}

fn is_new(record: &Record) -> bool {
    matches!(record.state, PathState::New { .. } | PathState::Claimed { .. })
}

/// The workspace paths in the text of a command that starts programs, and in that of the session's own programs.
fn mentioned(
    step: &Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    plan: &Plan,
    runs: &BTreeSet<String>,
) -> BTreeSet<String> {
    let program = command.call.program.map(|(_, text)| text);
    if !command.analysis.starts_programs() && program.is_none() {
        return BTreeSet::new();
    }
    let rewritten = plan.rewrites.iter().map(|rewrite| &rewrite.script);
    let patches: Vec<_> = command.patches().collect();
    let own = runs.iter().chain(rewritten).filter(|path| step.record(path).is_some());
    let own: BTreeSet<_> = own.chain(&patches).collect();

    let folders = BTreeSet::from_iter(
        command.start_folder.clone().into_iter().chain(command.analysis.final_cwd()),
    );
    let mut paths = BTreeSet::new();
    let mut add = |text: &str, beside: Option<&String>| {
        let folders = || folders.iter().chain(beside).map(Utf8Path::new);
        let found = paths_in(text).flat_map(|word| folders().map(move |folder| folder.join(word)));
        paths.extend(
            found.take(MAX_MENTIONED).filter_map(|path| step.relative(facts, path.as_str())),
        );
    };
    [command.call.command].into_iter().chain(program).for_each(|text| add(text, None));
    for path in own.into_iter().take(MAX_TRIED) {
        let bytes = step.bytes_of(facts, path).unwrap_or_default();
        // A script may also look beside itself.
        add(
            &scratch_vault_system::text(&bytes),
            Some(&absolute(facts.root(), folder_of(path)).into()),
        );
    }
    paths
}

fn note_uses(
    step: &mut Step,
    facts: &Facts<'_>,
    command: &Command<'_>,
    used: &BTreeSet<String>,
    runs: &BTreeSet<String>,
) {
    let (analysis, consumed) =
        (&command.analysis, BTreeSet::from_iter(command.analysis.consumes()));
    let outputs: BTreeSet<_> = analysis.outputs().iter().map(|output| &output.path).collect();
    for path in used.iter().chain(runs).chain(&consumed) {
        let Some(evidence) = evidence::on(step, facts, path) else { continue };
        // As a module, say, or a test that a runner finds.
        let ran = runs.contains(path)
            || (used.len() <= MAX_TRIED && analysis.plan(&[Script::new(path)]).executes);
        evidence.ran |= ran;
        evidence.consumed |= consumed.contains(path);
        let is_output = outputs.contains(path);
        evidence.read |= !ran
            && match used.len() <= MAX_MENTIONED {
                true => times_named(command, path) > usize::from(is_output),
                false => !is_output,
            };
        if ran {
            step.call.runs.insert(path.clone());
        }
    }
}

/// What a file is for, and what last ran it, go to the vault with it.
fn describe(
    step: &mut Step,
    command: &Command<'_>,
    written: &BTreeSet<String>,
    runs: &BTreeSet<String>,
) {
    let cut = |text: &str| text.trim().chars().take(MAX_NOTED_CHARS).collect::<String>();
    for path in runs.iter().chain(written).take(MAX_TRIED) {
        let typed = runs.contains(path).then(|| cut(command.call.command));
        let file =
            step.revision(path).filter(|_| !written.contains(path)).map(|it| it.file.clone());
        let evidence = step.own_mut().turn.as_mut().and_then(|turn| turn.files.get_mut(path));
        if let Some(evidence) = evidence.filter(|it| it.maker.is_some()) {
            evidence.description =
                evidence.description.take().or(command.call.description.map(cut));
            if typed.is_some() {
                evidence.command = typed.clone().filter(|_| file.is_none());
            }
        }
        let description = command.call.description.map(cut);
        let note = |(file, command)| Effect::NoteRun { file, command, description };
        step.effects.extend(file.zip(typed).map(note));
    }
}

fn times_named(command: &Command<'_>, path: &str) -> usize {
    command.call.command.matches(file_name(path)).take(2).count()
}
