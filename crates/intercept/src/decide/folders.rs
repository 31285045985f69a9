//! Folders that exist only for scratch. They go with their last file.

use std::ops::Bound;

use scratch_vault_classify::{PathStyle, Rule};

use super::Step;
use crate::execute::Effect;
use crate::model::{Hold, Record, Until};
use crate::observe::{Facts, Found};
use crate::paths::{folder_of, folders_of, is_below};

/// The folders above `path` that are about to be made for it.
pub(super) fn note_missing(step: &mut Step, facts: &Facts<'_>, path: &str) {
    for folder in folders_of(path).filter(|folder| facts.is_free(folder)) {
        step.state.folders.entry(folder.to_owned()).or_default();
    }
}

/// Makes a folder that would be there if its scripts had not moved.
pub(super) fn lend(step: &mut Step, facts: &Facts<'_>, folder: &str, holds: &[Hold]) {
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
pub(super) fn own_folder<'p>(step: &Step, facts: &Facts<'_>, path: &'p str) -> Option<&'p str> {
    if !path.contains('/') {
        return None;
    }
    // A scratch folder may also hold what stays, such as notes.
    let by_its_folder =
        step.own().revision(path).is_some_and(|it| it.rule.rule == Rule::ScratchDir.id());
    let marked = by_its_folder.then(|| {
        facts.classifier.scratch_folder_of(path, PathStyle::NATIVE).unwrap_or(folder_of(path))
    });
    folders_of(path).find(|folder| {
        marked == Some(folder) || step.state.folders.contains_key(*folder) || facts.is_free(folder)
    })
}

/// Ends the loans of the folders that nothing needs, and returns whether there were any.
pub(super) fn finish_due(step: &mut Step) -> bool {
    let free = step.state.folders.iter().rev().filter(|(_, holds)| holds.is_empty());
    let free: Vec<_> = free.map(|(folder, _)| folder.clone()).collect();
    let count = step.state.folders.len();
    for folder in free {
        if records_below(step, &folder).any(|record| record.state.occupies_path())
            || step.state.folders.keys().any(|other| is_below(other, &folder))
        {
            continue;
        }
        step.state.folders.remove(&folder);
        // With no script left in it, the folder is simply one that the agent made.
        if records_below(step, &folder).next().is_some() {
            step.effects.push(Effect::PruneFolder(folder));
        }
    }
    step.state.folders.len() < count
}

fn records_below<'s>(step: &'s Step, folder: &'s str) -> impl Iterator<Item = &'s Record> {
    step.state.sessions.values().flat_map(move |session| {
        let from = session.files.range((Bound::Included(format!("{folder}/")), Bound::Unbounded));
        from.take_while(move |(path, _)| is_below(path, folder)).map(|(_, record)| &**record)
    })
}

/// The folders from `outermost` down to `path` were made for a file that turns out to be litter.
pub(super) fn note_made(step: &mut Step, outermost: &str, path: &str) {
    for folder in folders_of(path).filter(|folder| folder.len() >= outermost.len()) {
        step.state.folders.entry(folder.to_owned()).or_default();
    }
}
