//! What the agent does in the scratch folder itself.

use camino::Utf8Path;
use scratch_vault_scratch::{SCRATCH_VARIABLE, ScratchDir};

use crate::decide::Step;
use crate::execute::Effect;
use crate::model::{PathState, ScratchCopy};
use crate::observe::Facts;
use crate::paths::{absolute, relative_to};
use crate::source::mentions;

/// Whether a command or a path leads into the scratch folder.
pub(super) fn is_named(step: &Step, text: &str) -> bool {
    let scratch = &step.own().scratch;
    text.contains(SCRATCH_VARIABLE) || scratch.file_name().is_some_and(|name| mentions(text, name))
}

/// The call may use or change any copy there, so what was wiped is restored first.
pub(super) fn prepare(step: &mut Step) {
    step.effects.push(Effect::MakeScratch(step.own().scratch_dir()));
    for path in step.held_paths() {
        if may_use_copy(step, &path) {
            use_copy(step, &path);
        }
    }
}

/// The call is sent to the copy in place of the file's own path.
pub(super) fn send_to_copy(step: &mut Step, path: &str) {
    use_copy(step, path);
    step.sent_to_copies.push(path.to_owned());
    let entry = step.revision(path).map(|revision| revision.entry.clone());
    step.effects.extend(entry.map(Effect::MarkUsed));
}

/// A file has one copy. That cannot come to this session's folder while another's call is at work on it.
pub(super) fn may_use_copy(step: &Step, path: &str) -> bool {
    let Some(record) = step.record(path) else { return false };
    let others = step.state.sessions.iter().filter(|(id, _)| **id != step.session);
    record.scratch.as_ref() == Some(&step.own().scratch)
        || (!matches!(record.state, PathState::Redirected { .. })
            && !others.flat_map(|(_, it)| it.calls.values()).any(|call| call.copies.contains(path)))
}

pub(super) fn use_copy(step: &mut Step, path: &str) {
    let (session, folder) = (step.session.clone(), step.own().scratch.clone());
    if let Some(record) =
        step.record(path).filter(|it| it.scratch.as_ref() != Some(&folder)).cloned()
    {
        step.drop_copy(path, &record);
        disown_copy(step, path);
    }
    if let Some(record) = step.state.record(path)
        && (record.author() != Some(&session) || record.scratch.as_ref() != Some(&folder))
        && let Some(record) = step.state.record_mut(path)
    {
        // Whatever changes in a session's folder is that session's work.
        record.scratch = Some(folder);
        record.set_author(&session);
    }
    step.copies_needed.insert(path.to_owned());
    step.call.copies.insert(path.to_owned());
}

/// Notes a path that the call writes or runs, if it is the agent's own file in the scratch folder.
pub(super) fn watch_file(step: &mut Step, given: &str) {
    let scratch = step.own().scratch_dir();
    if Utf8Path::new(given).is_absolute()
        && let Some(place) = relative_to(scratch.path(), given)
        // `run_script` has archived its own.
        && !ScratchDir::is_inline(&place)
        && !step.state.files.keys().any(|it| scratch.path_for(it) == absolute(scratch.path(), &place))
    {
        step.call.scratch_files.insert(place);
    }
}

pub(super) fn archive_watched_files(step: &mut Step) {
    let (scratch, places) = (step.own().scratch_dir(), step.call.scratch_files.clone());
    step.effects
        .extend(places.into_iter().map(|it| Effect::ArchiveScratchFile(scratch.clone(), it)));
}

/// File tools expand no variables, and would make a folder of that name.
pub(super) fn expand_variable(step: &Step, facts: &Facts<'_>, given: &str) -> Option<String> {
    let name = SCRATCH_VARIABLE;
    // Tools that want absolute paths get the workspace put in front.
    let path = given.strip_prefix(facts.session.workspace.as_str()).unwrap_or(given);
    let path = path.trim_start_matches(['.', '/', '\\']);
    let spellings =
        [format!("${name}"), format!("${{{name}}}"), format!("$env:{name}"), format!("%{name}%")];
    let rest = spellings.iter().find_map(|spelling| path.strip_prefix(spelling))?;
    (rest.is_empty() || rest.starts_with(['/', '\\']))
        .then(|| format!("{}{rest}", step.own().scratch))
}

/// The held script whose copy is at this absolute path.
pub fn script_at(step: &mut Step, facts: &Facts<'_>, given: &str) -> Option<String> {
    if is_named(step, given) {
        crate::decide::files::stored::recall_mentioned(step, facts, given);
    }
    let scratch = step.own().scratch_dir();
    let is_it = |path: &&str| scratch.path_for(path) == Utf8Path::new(given);
    step.held().map(|(path, _)| path).find(is_it).map(str::to_owned)
}

/// Whatever lies at the file's place in the scratch folder is ours no more.
pub fn disown_copy(step: &mut Step, path: &str) {
    if let Some(revision) = step.state.record_mut(path).and_then(|it| it.state.revision_mut()) {
        revision.copy = ScratchCopy::None;
    }
}

/// Looks at each of the session's files that are in play, its copy and its path.
pub fn watch_all(step: &mut Step) {
    step.watched.extend(step.held_paths());
}
