//! Folders that exist only for scratch. They go with their last file.

use scratch_vault_classify::{PathStyle, Rule};

use crate::decide::Step;
use crate::execute::Effect;
use crate::model::{Hold, Until};
use crate::observe::{Facts, Found};
use crate::paths::{all_below, folder_of, folders_of, is_below};

/// The folders above `path` that are about to be made for it.
pub(in crate::decide) fn note_missing(step: &mut Step, facts: &Facts<'_>, path: &str) {
    for folder in folders_of(path).filter(|folder| facts.is_free(folder)) {
        step.state.folders.entry(folder.to_owned()).or_default();
    }
}

/// Makes a folder that would be there if its scripts had not moved.
pub(in crate::decide) fn lend(step: &mut Step, facts: &Facts<'_>, folder: &str, holds: &[Hold]) {
    match facts.found(folder) {
        Found::Nothing => step.effects.push(Effect::MakeFolder(folder.to_owned())),
        Found::Folder => {}
        _ => return,
    }
    note_missing(step, facts, &format!("{folder}/"));
    if let Some(held) = step.state.folders.get_mut(folder) {
        held.extend(holds.iter().cloned());
    }
}

/// Removing the folder that the agent has moved to would send it back to the root.
pub fn hold_current(step: &mut Step, facts: &Facts<'_>) {
    let cwd = facts.session.cwd.as_ref().and_then(|cwd| facts.relative(cwd.as_str()));
    let Some(cwd) = cwd.map(|cwd| cwd + "/") else { return };
    let hold = Hold { session: step.session.clone(), until: Until::HostStops };
    // It may be one that a new file has just made, whose review is yet to come.
    let made = step.own().turn.iter().flat_map(|turn| turn.files.values());
    let is_new = made.filter_map(|it| it.new_folder.as_ref()).any(|top| is_below(&cwd, top));
    if is_new || folders_of(&cwd).any(|folder| step.state.folders.contains_key(folder)) {
        step.state.folders.entry(folder_of(&cwd).to_owned()).or_default().insert(hold);
    }
}

/// The outermost folder above a held script that is there for scratch alone.
pub(in crate::decide) fn own_folder<'p>(
    step: &Step,
    facts: &Facts<'_>,
    path: &'p str,
) -> Option<&'p str> {
    if !path.contains('/') {
        return None;
    }
    // A scratch folder may also hold what stays, such as notes.
    let by_name = || facts.classifier.scratch_folder_of(path, PathStyle::NATIVE);
    let marked = match step.state.record(path) {
        None => by_name(),
        Some(record) => (record.state.revision())
            .filter(|revision| revision.rule.rule == Rule::ScratchDir.id())
            .map(|_| by_name().unwrap_or(folder_of(path))),
    };
    folders_of(path).find(|folder| {
        marked == Some(folder) || step.state.folders.contains_key(*folder) || facts.is_free(folder)
    })
}

/// Ends the loans of the folders that nothing needs, and returns whether there were any.
pub(in crate::decide) fn finish_due(step: &mut Step) -> bool {
    let free = step.state.folders.iter().rev().filter(|(_, holds)| holds.is_empty());
    let free: Vec<_> = free.map(|(folder, _)| folder.clone()).collect();
    let count = step.state.folders.len();
    for folder in free {
        let mut records = step.state.files.range(all_below(&folder)).peekable();
        // With no script left in it, the folder is simply one that the agent made.
        let has_scripts = records.peek().is_some();
        if records.any(|(_, record)| record.state.occupies_path())
            || step.state.folders.range(all_below(&folder)).next().is_some()
        {
            continue;
        }
        step.state.folders.remove(&folder);
        if has_scripts || step.catalog.stored_below(&folder).next().is_some() {
            step.effects.push(Effect::PruneFolder(folder));
        }
    }
    step.state.folders.len() < count
}

/// The folders from `outermost` down to `path` were made for a file that turns out to be litter.
pub(in crate::decide) fn note_made(step: &mut Step, outermost: &str, path: &str) {
    for folder in folders_of(path).filter(|folder| folder.len() >= outermost.len()) {
        step.state.folders.entry(folder.to_owned()).or_default();
    }
}
