//! Keeping the copies of the files that a call has turned out to delete.

use camino::Utf8Path;

use super::shelf::{Endangered, Held, Whose};
use super::{DELETED, draft, file_id, record, unforeseen, with_purpose};
use crate::error::Result;
use crate::machine::Kind;
use crate::model::{MatchedRule, Moved, Notice, NoticeKind, OperationKind, Revision, ScratchCopy};
use crate::observe::Found;
use crate::paths::absolute;
use crate::run::Run;

const REASON: &str = "the agent deleted it";
/// The line names no more.
const MAX_NAMED: usize = 5;

pub(super) fn archive(run: &mut Run<'_>, held: &Held, has_run: bool) -> Result<()> {
    if held.files.is_empty() {
        return Ok(());
    }
    let settled = unforeseen::settled(run)?;
    let (mut gone, mut lost, mut accounted) = (Vec::new(), Vec::new(), Vec::new());
    // An earlier call that was refused may hold the same file.
    for file in held.files.iter().filter(|it| !settled.has_file(&it.path, it.seen)) {
        let is_free = run.facts.is_free(&file.path);
        // A call that never reported back was most likely refused, and a change since is another's.
        if !(is_free || has_run && is_replaced(run, file)) {
            continue;
        }
        // What a command makes anew where it has just cleared is no news.
        let is_told = file.whose == Whose::Others && (is_free || file.is_named);
        match held.copy_of(file) {
            _ if was_only_moved(run, file) => accounted.push(file),
            Some(copy) => gone.push((file, copy, is_told)),
            None => {
                accounted.push(file);
                lost.extend(is_told.then(|| file.path.clone()));
            }
        }
    }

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
            run.core.archive.note_command(&identity(run, file), command);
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
    outcome.and(unforeseen::settle(run, settled, &accounted))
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

/// A move keeps a file's length and time.
fn was_only_moved(run: &Run<'_>, file: &Endangered) -> bool {
    let mut places =
        file.moved_to.iter().filter_map(|to| run.core.machine.stat(Utf8Path::new(to)).ok());
    places.any(|it| it.modified == file.modified && (it.len == file.len || it.kind == Kind::Folder))
}
