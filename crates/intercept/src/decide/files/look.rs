//! Comparing each record with the disk and with its holds, to find what has happened to the file or must.

use std::collections::BTreeSet;

use scratch_vault_store::sha256_hex;

use super::folders;
use crate::decide::Step;
use crate::life::Trigger;
use crate::machine::hidden_sibling;
use crate::model::{
    Fingerprint, Hold, KeepReason, Notice, NoticeKind, PathState, Record, Revision, ScratchCopy,
    Until,
};
use crate::observe::{Facts, Found, Tracked};

enum Sight {
    Fire(Trigger),
    /// It is due, but Git gave no answer, for this cause.
    Postpone(String),
}

/// Returns whether there was anything to do.
pub fn look(step: &mut Step, facts: &Facts<'_>) -> bool {
    let in_play = step.state.files.iter().filter(|(path, it)| {
        !it.is_stored() || !it.holds.is_empty() || !may_be_away(step, path, it)
    });
    let mut paths: BTreeSet<_> = in_play.map(|(path, _)| path).collect();
    paths.extend(step.watched.union(&step.copies_needed));
    let paths: Vec<_> = paths.into_iter().filter(|it| !step.stuck.contains(*it)).cloned().collect();

    let mut has_changed = false;
    for path in paths {
        match sight(step, facts, &path) {
            None => continue,
            Some(Sight::Postpone(cause)) => postpone(step, &path, cause),
            Some(Sight::Fire(trigger)) => {
                if trigger == Trigger::Needed {
                    folders::note_missing(step, facts, &path);
                }
                step.fire(&path, trigger);
            }
        }
        has_changed = true;
    }
    has_changed || folders::finish_due(step)
}

/// No file leaves for good unless the log has it, so that `undo` always knows the way back.
fn may_be_away(step: &Step, path: &str, record: &Record) -> bool {
    record.logged_in.is_some() || step.state.awaits_review(path)
}

fn sight(step: &Step, facts: &Facts<'_>, path: &str) -> Option<Sight> {
    let record = step.state.record(path)?;
    let unlogged = || Some(Sight::Fire(Trigger::Keep(KeepReason::Reviewed)));
    let fire = |trigger| Some(Sight::Fire(trigger));
    let found = facts.found(path);
    match &record.state {
        _ if found == Found::Unknown => None,
        PathState::Claimed { sha256, .. } => {
            let announced = sha256.as_ref().and_then(|sha256| {
                facts.content(path).filter(|content| content.version.sha256 == *sha256)
            });
            match announced {
                Some(content) => fire(Trigger::AgentWrote(content.seen)),
                None if record.has_writer() => None,
                None => fire(Trigger::Gone),
            }
        }
        PathState::Redirected { .. } => match facts.copy(record, path) {
            Some(_) => fire(Trigger::AgentWroteCopy),
            None if record.has_writer() => None,
            None => fire(Trigger::Gone),
        },
        PathState::New { .. } if record.has_writer() => None,
        PathState::New { seen } => match found {
            Found::File(stat) if stat.fingerprint() == *seen => None,
            Found::Nothing => fire(Trigger::Gone),
            _ => fire(Trigger::Keep(KeepReason::Foreign)),
        },
        PathState::Lent { revision, seen, index } => {
            let is_as_left = matches!(found, Found::File(stat) if stat.fingerprint() == *seen);
            if !is_as_left && !record.has_writer() {
                return fire(changed_unwatched(step, facts, path, revision, index.is_some()));
            }
            match copy_trigger(step, facts, path, revision) {
                Some(trigger) => fire(trigger),
                None if record.holds.is_empty() && !may_be_away(step, path, record) => unlogged(),
                None if record.holds.is_empty() => {
                    let due = Trigger::Due(revision.version.sha256.clone());
                    Some(obstacle(facts, path, *index).unwrap_or(Sight::Fire(due)))
                }
                None => None,
            }
        }
        PathState::Stored { revision } => {
            let is_orphan = revision.repository.as_ref().is_some_and(|it| facts.is_free(it));
            let lost_loan = (facts.file(path))
                .filter(|stat| stat.modified == revision.version.modified && !record.is_private)
                .and_then(|_| facts.content(path))
                .filter(|content| content.version == revision.version);
            match (copy_trigger(step, facts, path, revision), lost_loan) {
                (Some(Trigger::AgentWroteCopy), _) => fire(Trigger::AgentWroteCopy),
                // Only we give a copy its time too. This one was lent while the state could not be saved.
                (_, Some(content)) => fire(Trigger::Placed { seen: content.seen, index: None }),
                // A file of the person's at its path always wins.
                _ if is_orphan || found != Found::Nothing => fire(Trigger::Gone),
                _ if !record.holds.is_empty() => fire(Trigger::Needed),
                _ if !may_be_away(step, path, record) => unlogged(),
                (trigger, _) => trigger.map(Sight::Fire),
            }
        }
        // An effect ends each of these states, so only a crash leaves one to be looked at.
        PathState::Restoring { .. } if is_empty(found) && !is_empty_script(record) => {
            fire(Trigger::Due(sha256_hex(b"")))
        }
        PathState::Restoring { .. } | PathState::Refreshing { .. } => fire(Trigger::Interrupted),
        PathState::Removing { .. } => {
            if found == Found::Nothing || !facts.is_free(&hidden_sibling(path, "out")) {
                fire(Trigger::Interrupted)
            } else {
                match obstacle(facts, path, None) {
                    Some(Sight::Postpone(_)) if !record.holds.is_empty() => None,
                    sight => sight.or(fire(Trigger::Interrupted)),
                }
            }
        }
    }
}

/// A lent file is not as we left it, and no call was writing it.
fn changed_unwatched(
    step: &Step,
    facts: &Facts<'_>,
    path: &str,
    revision: &Revision,
    is_our_copy: bool,
) -> Trigger {
    // We sync neither our copies nor their removal, so after a power cut one may be empty or missing.
    let has_crashed = || {
        let holds = step.state.record(path).into_iter().flat_map(|record| &record.holds);
        let mut holders =
            holds.filter_map(|hold| step.state.sessions.get(&hold.session)).peekable();
        holders.peek().is_none() || holders.any(|session| !facts.is_alive(session.owner))
    };
    match (facts.found(path), facts.content(path)) {
        (Found::Nothing, _) if has_crashed() => Trigger::Vanished,
        (Found::Nothing, _) => Trigger::Gone,
        // Reading it again to archive it could take a save of the person's for the agent's.
        (_, Some(content)) if content.version == revision.version => {
            Trigger::Archived(revision.clone(), content.seen)
        }
        (_, Some(content)) if content.version.sha256 == revision.version.sha256 => {
            let (version, copy) = (content.version, revision.copy.outdated());
            Trigger::Archived(Revision { version, copy, ..revision.clone() }, content.seen)
        }
        (found, Some(content)) if is_empty(found) && is_our_copy && has_crashed() => {
            match obstacle(facts, path, None) {
                None => Trigger::Due(content.version.sha256),
                Some(_) => Trigger::Keep(KeepReason::Foreign),
            }
        }
        (Found::File(_), _) => Trigger::Keep(KeepReason::Foreign),
        _ => Trigger::Keep(KeepReason::Irregular),
    }
}

/// What the scratch copy calls for, if the event concerns it.
fn copy_trigger(
    step: &Step,
    facts: &Facts<'_>,
    path: &str,
    revision: &Revision,
) -> Option<Trigger> {
    let (record, is_needed) = (step.state.record(path)?, step.copies_needed.contains(path));
    if !is_needed && !step.watched.contains(path) && record.holds.is_empty() {
        return None;
    }
    let copy = facts.copy(record, path);
    if let Some((copy, seen)) = copy.zip(revision.copy.seen())
        && copy.fingerprint() != seen
        // A power cut can empty a copy, or bring an older one back. Neither is an edit.
        && copy.len > 0
        && copy.modified >= revision.version.modified
    {
        return Some(Trigger::AgentWroteCopy);
    }
    let is_current = copy.is_some_and(|it| revision.copy == ScratchCopy::Current(it.fingerprint()));
    (is_needed && !is_current).then_some(Trigger::CopyNeeded)
}

/// What speaks against removing a file. `index` is Git's index as it was when we put that very file there.
fn obstacle(facts: &Facts<'_>, path: &str, index: Option<Fingerprint>) -> Option<Sight> {
    let keep = |reason| Some(Sight::Fire(Trigger::Keep(reason)));
    if facts.classifier.off_limits(&facts.classifier_root(), path).is_some_and(|verdict| {
        // Litter may lie in a protected folder or be a trial project's manifest, but is never what the settings exclude.
        use scratch_vault_classify::Rule;
        !matches!(verdict.rule(), Rule::ProtectedDir | Rule::Manifest)
    }) {
        return keep(KeepReason::Excluded);
    }
    if index.is_none() || index != facts.index_fingerprint(path) {
        match facts.tracked(path) {
            Tracked::Yes => return keep(KeepReason::Tracked),
            Tracked::Unsure(cause) => return Some(Sight::Postpone(cause)),
            Tracked::No => {}
        }
    }
    // Asking costs a look at every process, and nothing appends to a script.
    let may_be_open = index.is_none() || !facts.classifier.is_script(path);
    if may_be_open && facts.may_be_written(path) {
        return keep(KeepReason::Busy);
    }
    None
}

/// The file stays until the next turn ends, so that a stalled Git delays one event and not each.
fn postpone(step: &mut Step, path: &str, cause: String) {
    let Some(session) = step.state.sessions.get(&step.session) else {
        // A command of the person's has no turn, so it leaves the file to the next event.
        step.stuck.insert(path.to_owned());
        return;
    };
    let notice = Notice::new(path, NoticeKind::GitUnsure(cause));
    if !session.warned_of_git && !step.state.notices.contains(&notice) {
        step.state.notices.push(notice);
    }
    step.state.add_holds(path, [Hold { session: step.session.clone(), until: Until::TurnEnds }]);
}

fn is_empty(found: Found) -> bool {
    matches!(found, Found::File(stat) if stat.len == 0)
}

fn is_empty_script(record: &Record) -> bool {
    record.state.revision().is_some_and(|revision| revision.version.sha256 == sha256_hex(b""))
}
