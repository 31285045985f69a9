//! Comparing each record with the disk and with its holds, to find what has happened to the file or must.

use scratch_vault_store::sha256_hex;

use super::{Step, folders, person};
use crate::life::Trigger;
use crate::machine::{Stat, hidden_sibling};
use crate::model::{
    Fingerprint, Hold, KeepReason, Key, Notice, NoticeKind, PathState, Record, Revision,
    ScratchCopy, Until,
};
use crate::observe::{Facts, Found, Tracked};

enum Sight {
    Fire(Trigger),
    /// It is due, but Git gave no answer, for this cause.
    Postpone(String),
}

/// Returns whether there was anything to do.
pub fn look(step: &mut Step, facts: &Facts<'_>) -> bool {
    let is_in_play =
        |it: &Record| !matches!(it.state, PathState::Stored { .. }) || !it.holds.is_empty();
    let mut keys = step.state.keys_where(is_in_play);
    keys.extend(step.watched.union(&step.copies_needed).cloned());
    keys.sort();
    keys.dedup();
    keys.retain(|key| !step.stuck.contains(key));

    let mut has_changed = false;
    for key in keys {
        match sight(step, facts, &key) {
            None => continue,
            Some(Sight::Postpone(cause)) => postpone(step, &key, cause),
            Some(Sight::Fire(trigger)) => {
                if trigger == Trigger::Needed {
                    folders::note_missing(step, facts, &key.path);
                }
                step.fire(&key, trigger);
            }
        }
        has_changed = true;
    }
    has_changed || folders::finish_due(step)
}

fn sight(step: &Step, facts: &Facts<'_>, key: &Key) -> Option<Sight> {
    let (record, path) = (step.state.record(key)?, &*key.path);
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
        PathState::Redirected { .. } => match copy_of(step, facts, key) {
            Some(_) => fire(Trigger::AgentWroteCopy),
            None if record.has_writer()
                && (found == Found::Nothing || step.state.occupant(path).is_some()) =>
            {
                None
            }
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
                return fire(changed_unwatched(step, facts, key, revision, index.is_some()));
            }
            match copy_trigger(step, facts, key, revision) {
                Some(trigger) => fire(trigger),
                None if record.holds.is_empty() => {
                    let due = Trigger::Due(revision.version.sha256.clone());
                    Some(obstacle(facts, path, *index).unwrap_or(Sight::Fire(due)))
                }
                None => None,
            }
        }
        PathState::Stored { revision } => {
            let is_orphan = revision.repository.as_ref().is_some_and(|it| facts.is_free(it));
            let occupant = step.state.occupant(path);
            match copy_trigger(step, facts, key, revision) {
                Some(Trigger::AgentWroteCopy) => fire(Trigger::AgentWroteCopy),
                // A file of the person's at its path always wins.
                _ if is_orphan || (found != Found::Nothing && occupant.is_none()) => {
                    fire(Trigger::Gone)
                }
                _ if !record.holds.is_empty() && occupant.is_none() => fire(Trigger::Needed),
                trigger => trigger.map(Sight::Fire),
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
            } else if person::is_kept(facts, path) {
                fire(Trigger::Keep(KeepReason::Asked))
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
    key: &Key,
    revision: &Revision,
    is_our_copy: bool,
) -> Trigger {
    // We sync neither our copies nor their removal, so after a power cut one may be empty or missing.
    let has_crashed = || !facts.is_alive(step.state.sessions[&key.session].owner);
    match (facts.found(&key.path), facts.content(&key.path)) {
        (Found::Nothing, _) if has_crashed() => Trigger::Vanished,
        (Found::Nothing, _) => Trigger::Gone,
        (_, Some(content)) if content.version.sha256 == revision.version.sha256 => {
            Trigger::AgentWrote(content.seen)
        }
        (found, Some(content)) if is_empty(found) && is_our_copy && has_crashed() => {
            match obstacle(facts, &key.path, None) {
                None => Trigger::Due(content.version.sha256),
                Some(_) => Trigger::Keep(KeepReason::Foreign),
            }
        }
        (Found::File(_), _) => Trigger::Keep(KeepReason::Foreign),
        _ => Trigger::Keep(KeepReason::Irregular),
    }
}

/// What the scratch copy calls for, if the event concerns it.
fn copy_trigger(step: &Step, facts: &Facts<'_>, key: &Key, revision: &Revision) -> Option<Trigger> {
    let is_needed = step.copies_needed.contains(key);
    if !is_needed && !step.watched.contains(key) && step.state.record(key)?.holds.is_empty() {
        return None;
    }
    let copy = copy_of(step, facts, key);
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
        // The review may take litter from a protected folder, but never what the settings exclude.
        verdict.rule() != scratch_vault_classify::Rule::ProtectedDir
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
    if may_be_open && facts.is_being_written(path) == Some(true) {
        return keep(KeepReason::Busy);
    }
    None
}

/// The file stays until the next turn ends, so that a stalled Git delays one event and not each.
fn postpone(step: &mut Step, key: &Key, cause: String) {
    let hold = Hold { session: key.session.clone(), until: Until::TurnEnds };
    step.state.add_holds(key, [hold]);
    let notice =
        Notice { path: key.path.clone(), kind: NoticeKind::GitUnsure(cause), awaits: None };
    if !step.session_of(key).warned_of_git && !step.state.notices.contains(&notice) {
        step.state.notices.push(notice);
    }
}

fn copy_of(step: &Step, facts: &Facts<'_>, key: &Key) -> Option<Stat> {
    facts.copy(&step.state.sessions[&key.session].scratch_dir(), &key.path)
}

fn is_empty(found: Found) -> bool {
    matches!(found, Found::File(stat) if stat.len == 0)
}

fn is_empty_script(record: &Record) -> bool {
    record.state.revision().is_some_and(|revision| revision.version.sha256 == sha256_hex(b""))
}
