//! Keeping the copies of the files that a call has turned out to delete.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use camino::Utf8Path;

use super::shelf::{Endangered, Held, Whose};
use super::{DELETED, draft, file_id, record, unforeseen, with_purpose};
use crate::error::Result;
use crate::machine::{Kind, Stat};
use crate::model::{MatchedRule, Moved, Notice, NoticeKind, OperationKind, Revision, ScratchCopy};
use crate::observe::Found;
use crate::paths::absolute;
use crate::run::Run;

const REASON: &str = "the agent deleted it";
/// The line names no more.
const MAX_NAMED: usize = 5;
/// How many new files of its length a deleted one is compared with.
const MAX_COMPARED: usize = 8;

/// Returns whether some files lie in a stash or outside the workspace, where they may yet be lost unseen.
pub(super) fn archive(run: &mut Run<'_>, held: &Held, has_run: bool) -> Result<bool> {
    if held.files.is_empty() {
        return Ok(false);
    }
    let settled = unforeseen::settled(run)?;
    let (mut gone, mut lost, mut accounted) = (Vec::new(), Vec::new(), Vec::new());
    let began = run.step.own().turn.as_ref().map_or(run.facts.now, |turn| turn.began);
    let stashed = if held.stashes { run.facts.committed_since(began) } else { BTreeSet::new() };
    let (new_files, mut some_are_away) = (LazyCell::new(|| new_files_by_length(run)), false);
    // An earlier call that was refused may hold the same file.
    for file in held.files.iter().filter(|it| !settled.has_file(&it.path, it.seen)) {
        let is_free = run.facts.is_free(&file.path);
        // A call that never reported back was most likely refused, and a change since is another's.
        if !(is_free || has_run && is_replaced(run, file)) {
            continue;
        }
        let moved = place_after_move(run, file);
        if stashed.contains(&file.path) || moved.is_some_and(|to| run.facts.relative(to).is_none())
        {
            some_are_away = true;
            continue;
        }
        // What a command makes anew where it has just cleared is no news, and nor is a file under a new name.
        let is_told = file.whose == Whose::Others
            && (is_free || file.is_named)
            && !lives_on(run, file, &new_files);
        match held.copy_of(file) {
            _ if moved.is_some() => accounted.push(file),
            Some(copy) => gone.push((file, copy, is_told)),
            None => {
                accounted.push(file);
                lost.extend(is_told.then(|| file.path.clone()));
            }
        }
    }

    drop(new_files);

    let identity = |run: &Run<'_>, file: &Endangered| match &file.whose {
        Whose::Own { file: Some(id), .. } => id.clone(),
        _ => file_id(run, &format!("{} {}", file.path, file.seen.0)),
    };
    let drafts = gone.iter().map(|&(file, (bytes, version), _)| {
        let path = absolute(&run.facts.session.workspace, &file.path);
        let draft = draft(run, path.as_str(), DELETED, REASON).file(identity(run, file));
        let draft = draft.mode(version.mode).modified(version.modified);
        match &file.whose {
            Whose::Own { description, .. } => {
                (with_purpose(draft, &file.path, bytes, description.as_deref()), bytes)
            }
            _ => (draft.private(true), bytes),
        }
    });
    let (entries, mut moved, mut outcome) = (record(run, drafts.collect()), Vec::new(), Ok(()));
    for (&(file, (_, version), is_told), entry) in gone.iter().zip(entries) {
        let Ok(entry) = entry.map_err(|error| outcome = Err(error)) else { continue };
        if let Whose::Own { command: Some(command), .. } = &file.whose {
            run.core.archive.note_run(&identity(run, file), command, None);
        }
        if !is_told {
            accounted.push(file);
            continue;
        }
        let revision = Revision {
            entry,
            version: version.clone(),
            rule: MatchedRule { rule: DELETED.into(), reason: REASON.into() },
            file: identity(run, file),
            repository: None,
            copy: ScratchCopy::None,
            folder_modes: file.folder_modes.clone(),
        };
        let (path, revision) = (file.path.clone(), Some(revision));
        moved.push((file, Moved { path, revision, is_private: true, ..Moved::default() }));
    }

    let (files, moved): (Vec<_>, Vec<_>) = moved.into_iter().unzip();
    if run.log_taking(OperationKind::Deletion, moved) {
        tell(run, files.iter().map(|file| file.path.clone()).collect(), NoticeKind::Deleted);
        accounted.extend(files);
    } else if !files.is_empty() {
        outcome = outcome.and(run.failure.take().map_or(Ok(()), Err));
    }
    tell(run, lost, NoticeKind::DeletedUncopied);
    outcome.and(unforeseen::settle(run, &accounted)).map(|()| some_are_away)
}

/// Queues the part of the line that counts these files, for when the turn has ended.
pub(super) fn tell(run: &mut Run<'_>, paths: Vec<String>, kind: fn(usize) -> NoticeKind) {
    let awaits = run.step.own().turn.is_some().then(|| run.step.session.clone());
    let named = paths.iter().take(MAX_NAMED).map(|path| Notice::new(path, kind(1)));
    let more = paths.len().checked_sub(MAX_NAMED).filter(|more| *more > 0);
    let notices = named.chain(more.map(|more| Notice::new("", kind(more))));
    run.step.state.notices.extend(notices.map(|it| Notice { awaits: awaits.clone(), ..it }));
}

/// Whether something else has the file's path now.
fn is_replaced(run: &Run<'_>, file: &Endangered) -> bool {
    let differs = || {
        let now = run.facts.content(&file.path).map(|it| it.version.sha256);
        file.copy.as_ref().is_some_and(|(_, old)| now.as_ref() != Some(&old.sha256))
    };
    match run.facts.found(&file.path) {
        Found::File(stat) if file.copy.is_none() => {
            file.is_named && stat.fingerprint() != file.seen
        }
        Found::File(stat) => file.is_covered && stat.fingerprint() != file.seen && differs(),
        Found::Folder | Found::Irregular => file.copy.is_some(),
        Found::Nothing | Found::Unknown => false,
    }
}

/// Where it lies if it was only moved. A move keeps a file's length and time.
fn place_after_move<'f>(run: &Run<'_>, file: &'f Endangered) -> Option<&'f str> {
    let is_it =
        |it: Stat| it.modified == file.modified && (it.len == file.len || it.kind == Kind::Folder);
    file.moved_to
        .iter()
        .map(String::as_str)
        .find(|to| run.core.machine.stat(Utf8Path::new(to)).is_ok_and(is_it))
}

/// Whether the call moved it and then edited it, or a new file has its bytes.
fn lives_on(run: &Run<'_>, file: &Endangered, new_files: &HashMap<u64, Vec<String>>) -> bool {
    let mut places = file.moved_to.iter().filter_map(|to| run.facts.relative(to));
    let has_its_bytes = |path: &String| {
        let both = run.facts.content(path).zip(file.copy.as_ref());
        both.is_some_and(|(other, (_, own))| other.version.sha256 == own.sha256)
    };
    let mut alike =
        new_files.get(&file.len).filter(|_| file.len > 0).into_iter().flatten().take(MAX_COMPARED);
    places.any(|to| run.facts.file(&to).is_some()) || alike.any(has_its_bytes)
}

fn new_files_by_length(run: &Run<'_>) -> HashMap<u64, Vec<String>> {
    let mut by_length = HashMap::<_, Vec<_>>::new();
    for path in unforeseen::new_files(run) {
        if let Some(stat) =
            run.facts.file(&path).filter(|_| run.step.state.revision(&path).is_none())
        {
            by_length.entry(stat.len).or_default().push(path);
        }
    }
    by_length
}
