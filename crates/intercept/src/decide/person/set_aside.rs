//! Setting aside files that lie in the workspace as the project's.

use std::collections::HashMap;

use crate::decide::Step;
use crate::decide::files::{folders, holds, stored};
use crate::life::Trigger;
use crate::model::{
    Judged, KeepReason, Moved, OperationKind, PathState, Record, ScratchCopy, Settled,
};
use crate::observe::{Facts, Tracked};
use crate::paths::folders_of;
use crate::{Handled, Handling, wording};

/// Has each file archived, and notes the reason for each that cannot be. Of the files that Git tracks, it takes
/// those in `staged`.
pub fn archive(
    step: &mut Step,
    facts: &Facts<'_>,
    files: &[Judged],
    staged: &HashMap<String, String>,
    kind: OperationKind,
) {
    for file in files {
        let path = &*file.path;
        let Some(seen) = may_take(step, facts, path, staged.contains_key(path)) else { continue };
        let verdict = step.catalog.verdict(path).filter(|it| it.judged.is_own() || file.is_own());
        let sessions = Vec::from_iter(verdict.map(|it| it.session));
        // A script still runs by its old name. Any other file that no session made is the person's alone.
        let is_private = kind == OperationKind::Import
            || (sessions.is_empty() && !facts.classifier.is_script(path));
        let new_file = Some(step.new_file(path));
        take(
            step,
            path,
            Record { sessions, is_private, new_file, ..Record::new(PathState::New { seen }) },
        );
        if kind == OperationKind::Tidy {
            prune_folders(step, path);
        }
        step.fire(path, Trigger::SetAside(file.matched_rule()));
    }
}

/// Takes the mark of being wanted off a file that `undo` or `keep` put back, and has it leave again if it had.
pub fn take_back(
    step: &mut Step,
    facts: &Facts<'_>,
    file: &Moved,
    sessions: Vec<String>,
) -> Result<(), String> {
    let path = &*file.path;
    let Some(revision) = file.revision.clone() else {
        step.catalog.set(path, file.verdict.clone().map(|it| Settled::Judged(it.into())).as_ref());
        return Ok(());
    };
    match facts.content(path) {
        Some(found) if found.version.sha256 == revision.version.sha256 => {}
        _ if facts.is_free(path) => return Err("it is no longer there".into()),
        _ => return Err("it has changed since it was put back".into()),
    }
    let Some(seen) = may_take(step, facts, path, file.staged.is_some()) else {
        return Err(step.endings.get(path).map(wording::keep_reason).unwrap_or_default());
    };
    let revision = crate::model::Revision { copy: ScratchCopy::None, ..revision };
    let record = Record::new(PathState::Lent { revision, seen, index: None });
    take(step, path, Record { sessions, is_private: file.is_private, ..record });
    prune_folders(step, path);
    Ok(())
}

fn may_take(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    may_be_tracked: bool,
) -> Option<crate::model::Fingerprint> {
    let refusal = match (facts.file(path), facts.tracked(path)) {
        _ if step.state.occupant(path).is_some() => KeepReason::Busy,
        (None, _) => KeepReason::Irregular,
        (_, Tracked::Yes) if !may_be_tracked => KeepReason::Tracked,
        (_, Tracked::Unsure(cause)) => KeepReason::Failed(cause),
        _ if facts.may_be_written(path) => KeepReason::Busy,
        (Some(stat), _) => return Some(stat.fingerprint()),
    };
    step.endings.insert(path.to_owned(), refusal);
    None
}

fn take(step: &mut Step, path: &str, record: Record) {
    stored::make_way(step, path);
    step.state.insert(path, record);
    holds::until_logged(step, path);
}

/// As after `git clean`, a folder goes with its last file.
fn prune_folders(step: &mut Step, path: &str) {
    folders_of(path).take(1).for_each(|top| folders::note_made(step, top, path));
}

/// The file as the log is to have it, if the vault has taken it.
pub fn archived(step: &Step, file: Moved) -> Option<Moved> {
    let record =
        step.state.record(&file.path).filter(|_| !step.endings.contains_key(&file.path))?;
    Some(Moved {
        revision: Some(record.state.revision()?.clone()),
        is_private: record.is_private,
        ..file
    })
}

/// What came of setting a file aside. What was decided about it before goes with it.
pub fn outcome(step: &mut Step, path: &str, entry: Option<&str>) -> Handled {
    let result = match (step.endings.get(path), step.state.record(path)) {
        (Some(KeepReason::Reviewed), _) => Handling::Refused("the log cannot be written".into()),
        (Some(reason), _) => Handling::Refused(wording::keep_reason(reason)),
        (None, Some(record)) if record.is_stored() => Handling::Done,
        (None, Some(_)) => Handling::Refused("it cannot be removed just now".into()),
        (None, None) => Handling::Refused("it is gone".into()),
    };
    if result == Handling::Done {
        step.catalog.set(path, None);
        step.state.notices.retain(|notice| notice.path != path || notice.kind.is_removal());
    }
    Handled::new(path, entry, result)
}
