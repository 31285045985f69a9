//! What the agent does in the scratch folder itself.

use camino::Utf8Path;
use scratch_vault_scratch::{SCRATCH_VARIABLE, ScratchDir};

use super::Step;
use crate::execute::Effect;
use crate::model::{Key, PathState, Record, Revision, ScratchCopy};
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
    step.held_paths().iter().for_each(|path| use_copy(step, path));
}

/// The call is sent to the copy in place of the file's own path.
pub(super) fn send_to_copy(step: &mut Step, path: &str) {
    use_copy(step, path);
    step.sent_to_copies.push(path.to_owned());
    let entry = step.own().revision(path).map(|revision| revision.entry.clone());
    step.effects.extend(entry.map(Effect::MarkUsed));
}

pub(super) fn use_copy(step: &mut Step, path: &str) {
    step.copies_needed.insert(step.key(path));
    step.call.copies.insert(path.to_owned());
}

/// Notes a path that the call writes or runs, if it is the agent's own file in the scratch folder.
pub(super) fn watch_file(step: &mut Step, given: &str) {
    let scratch = step.own().scratch_dir();
    if Utf8Path::new(given).is_absolute()
        && let Some(place) = relative_to(scratch.path(), given)
        // `run_script` has archived its own.
        && !ScratchDir::is_inline(&place)
        && !step.own().files.keys().any(|it| scratch.path_for(it) == absolute(scratch.path(), &place))
    {
        step.call.scratch_files.insert(place);
    }
}

pub(super) fn archive_watched_files(step: &mut Step) {
    let keys: Vec<_> = step.call.scratch_files.iter().map(|place| step.key(place)).collect();
    step.effects.extend(keys.into_iter().map(Effect::ArchiveScratchFile));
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

/// The held script whose copy is at this absolute path. That copy is ours no more, so that it stays readable.
pub fn give_up_copy(step: &mut Step, given: &str) -> Option<String> {
    let scratch = step.own().scratch_dir();
    let is_it = |path: &&str| scratch.path_for(path) == Utf8Path::new(given);
    let path = step.own().held().map(|(path, _)| path).find(is_it)?.to_owned();
    disown_copy(step.own_mut().files.get_mut(&path)?);
    Some(path)
}

fn disown_copy(record: &mut Record) -> Option<Revision> {
    let (PathState::Stored { revision } | PathState::Lent { revision, .. }) = &mut record.state
    else {
        return None;
    };
    Some(Revision {
        copy: std::mem::replace(&mut revision.copy, ScratchCopy::None),
        ..revision.clone()
    })
}

/// Looks at every stored file, its copy and its path.
pub fn watch_all(step: &mut Step) {
    let keys: Vec<_> = step.own().held().map(|(path, _)| step.key(path)).collect();
    step.watched.extend(keys);
}

/// The session goes on with another scratch folder. No copy stays behind, to pass for a newer one some day.
pub fn move_to(step: &mut Step, scratch: &ScratchDir) {
    let (old, id) = (step.own().scratch_dir(), step.session.clone());
    let effects: Vec<_> = (step.own_mut().files.iter_mut())
        .filter_map(|(path, it)| {
            Some(Effect::DropCopy(old.clone(), Key::new(&id, path), disown_copy(it)?))
        })
        .collect();
    step.effects.extend(effects);
    step.own_mut().scratch = scratch.path().to_owned();
}
