//! What follows from a change of state: for the model, for the person, for the log, and as evidence for the review.

use scratch_vault_classify::review::Outcome;

use crate::decide::Step;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{
    CallKind, Evidence, Judged, KeepReason, MadeBy, Moved, Note, Notice, NoticeKind, OperationKind,
    PathState, Record, Revision,
};
use crate::source::is_code;
use crate::wording;

pub fn transition(step: &mut Step, path: &str, before: &Record, trigger: &Trigger) {
    let has_ended = step.state.record(path).is_none();
    if let (Trigger::Keep(_), PathState::Stored { .. } | PathState::Lent { .. }) =
        (trigger, &before.state)
    {
        log_return(step, path, before);
    }
    match (trigger, &before.state) {
        (Trigger::Archived(revision, _) | Trigger::CopyInStep(revision), state)
            if state.revision().is_none_or(|it| it.version.sha256 != revision.version.sha256) =>
        {
            archived(step, path, before, revision);
        }
        (Trigger::Keep(reason) | Trigger::Rescued(reason), _)
        | (Trigger::Placed { .. }, PathState::Restoring { keep: Some(reason), .. })
            if has_ended =>
        {
            kept(step, path, before, reason);
        }
        (Trigger::NotPlaced(cause), PathState::Restoring { keep, .. }) => {
            note(step, before, Note::NotRestored(path.to_owned(), cause.clone()));
            step.endings.insert(path.to_owned(), KeepReason::Failed(cause.clone()));
            // A command says so itself.
            if keep.is_some() && step.source.is_none() {
                step.state.notices.push(Notice::new(path, NoticeKind::NotRestored(cause.clone())));
            }
            step.stuck.insert(path.to_owned());
        }
        (Trigger::Gone | Trigger::Expired, state) => {
            for turn in step.state.sessions.values_mut().flat_map(|it| &mut it.turn) {
                turn.files.remove(path);
            }
            // One that had already left is still told of.
            if let PathState::Lent { revision, .. } = state {
                drop_notice(step, path);
                let is_deleted =
                    before.writer().is_some_and(|(session, _)| session == step.session);
                if is_deleted && step.requests().asks_to_delete(path) {
                    step.effects.push(Effect::Erase(revision.clone()));
                }
            }
            if *trigger == Trigger::Expired {
                note(step, before, Note::Expired(path.to_owned()));
            }
        }
        _ => {}
    }
}

/// A file that never left for good, or that was only here for a rerun, has no return to speak of.
fn log_return(step: &mut Step, path: &str, record: &Record) {
    let was_set_aside = record.logged_in.as_ref().is_some_and(|id| *id != step.turn_id());
    if step.returning_as != OperationKind::Wanted || (was_set_aside && !record.is_private) {
        let (path, revision) = (path.to_owned(), record.state.revision().cloned());
        step.returning.push(Moved {
            path,
            revision,
            is_private: record.is_private,
            ..Moved::default()
        });
    }
}

/// The person's notice is queued now, so that it is saved before the file can leave.
fn archived(step: &mut Step, path: &str, before: &Record, revision: &Revision) {
    // What the person sets aside is no session's, and their command tells them of it.
    let author = before.writer().map(|(session, _)| session).or(before.author());
    let is_persons = step.source.is_some() && matches!(before.state, PathState::New { .. });
    let author = author.filter(|it| !is_persons && step.state.sessions.contains_key(*it));
    let Some(author) = author else { return };
    if let Some(record) = step.state.record_mut(path) {
        record.set_author(author);
        record.logged_in = None;
    }
    step.state.sessions.entry(author.to_owned()).or_default().has_scripts = true;
    let mut is_rewrite = false;
    // A new file is archived by its review. Any other was just written, and has a review to come.
    if !matches!(before.state, PathState::New { .. }) {
        let maker =
            if step.call.kind == CallKind::Shell { MadeBy::Command } else { MadeBy::FileTool };
        let evidence = step.turn_of(author).files.entry(path.to_owned()).or_default();
        if evidence.maker.is_none() {
            let is_rewrite = before.state.revision().is_some_and(|it| it.file == revision.file);
            *evidence = Evidence { maker: Some(maker), is_rewrite, ..evidence.clone() };
        }
        is_rewrite = evidence.is_rewrite;
        step.note(author, Note::Archived(path.to_owned()));
    }
    let is_untold = |it: &Notice| it.path == path && matches!(it.kind, NoticeKind::SetAside(_));
    let kind = match is_rewrite && !step.state.notices.iter().any(is_untold) {
        true => NoticeKind::SetAsideAgain,
        false => NoticeKind::SetAside(revision.entry.clone()),
    };
    drop_notice(step, path);
    let awaits = step.state.sessions[author].turn.is_some().then(|| author.to_owned());
    step.state.notices.push(Notice { awaits, ..Notice::new(path, kind) });
}

fn kept(step: &mut Step, path: &str, before: &Record, reason: &KeepReason) {
    if before.state.revision().is_some() {
        drop_notice(step, path);
        unarchive_if_it_never_left(step, path, before);
    }
    step.endings.insert(path.to_owned(), reason.clone());
    for (id, session) in &mut step.state.sessions {
        session.notes.retain(|(_, note)| note.subject() != Some(path));
        if is_code(path) && before.is_used_by(id) {
            session.remember_code_file(path);
        }
        let evidence = session.turn.as_mut().and_then(|turn| turn.files.get_mut(path));
        if let Some(evidence) = evidence.filter(|_| *reason == KeepReason::Foreign) {
            evidence.maker = None;
        }
    }
    match reason {
        KeepReason::Asked(grounds) => step.want(path, *grounds),
        // It was about to leave, and its notice has just been dropped.
        KeepReason::Busy | KeepReason::Failed(_)
            if step.source.is_none() && before.state.revision().is_some() =>
        {
            let why = "it was to be set aside, but it was in use or could not be moved";
            step.remember(Judged::by_rule(path, Outcome::Name, "not-moved", why).own(true), false);
            step.state.notices.push(Notice::new(path, NoticeKind::Named));
        }
        KeepReason::UsedBy(_) => {
            let reason = wording::keep_reason(reason);
            step.remember(Judged::by_rule(path, Outcome::Keep, "used", &reason), false);
        }
        _ => {}
    }
    let is_models_to_clear = matches!(
        reason,
        KeepReason::Busy
            | KeepReason::TooLarge
            | KeepReason::Irregular
            | KeepReason::NoLoans
            | KeepReason::Failed(_)
    );
    if is_models_to_clear && !matches!(before.state, PathState::New { .. }) {
        note(step, before, Note::Stays(path.to_owned(), reason.clone()));
    }
}

/// A file that was archived only in case it was litter must not live on unseen, once the person deletes it.
fn unarchive_if_it_never_left(step: &mut Step, path: &str, record: &Record) {
    let turns = step.state.sessions.values().flat_map(|session| &session.turn);
    let is_new = turns.filter_map(|turn| turn.files.get(path)).any(|it| !it.is_rewrite);
    let is_logged = record.logged_in.is_some() || step.returning_as != OperationKind::Wanted;
    if let Some(revision) = record.state.revision().filter(|_| is_new && !is_logged) {
        step.effects.push(Effect::Unarchive(path.to_owned(), revision.clone()));
    }
}

/// For the session whose event this is if it knows the file, else for the one that wrote it.
fn note(step: &mut Step, record: &Record, note: Note) {
    let own = Some(step.session.clone()).filter(|own| record.is_used_by(own));
    if let Some(session) = own.as_deref().or(record.author()) {
        step.note(session, note);
    }
}

fn drop_notice(step: &mut Step, path: &str) {
    step.state.notices.retain(|notice| notice.path != path || !notice.kind.is_removal());
}
