//! What follows from a change of state: for the model, for the person, and as evidence for the review.

use super::Step;
use crate::life::Trigger;
use crate::model::{
    CallKind, Evidence, KeepReason, Key, MadeBy, Note, Notice, NoticeKind, PathState,
};
use crate::source::is_code;

pub(super) fn transition(step: &mut Step, key: &Key, before: &PathState, trigger: &Trigger) {
    let has_ended = step.state.record(key).is_none();
    match (trigger, before) {
        (Trigger::Archived(revision, _) | Trigger::CopyInStep(revision), _)
            if before.revision().is_none_or(|it| it.version.sha256 != revision.version.sha256) =>
        {
            archived(step, key, before, &revision.entry);
        }
        (Trigger::Keep(reason) | Trigger::Rescued(reason), _)
        | (Trigger::Placed { .. }, PathState::Restoring { keep: Some(reason), .. })
            if has_ended =>
        {
            kept(step, key, before, reason);
        }
        (Trigger::NotPlaced(cause), PathState::Restoring { keep, .. }) => {
            step.note(&key.session, Note::NotRestored(key.path.clone(), cause.clone()));
            step.endings.insert(key.path.clone(), KeepReason::Failed(cause.clone()));
            if keep.is_some() {
                let kind = NoticeKind::NotRestored(cause.clone());
                step.state.notices.push(Notice { path: key.path.clone(), kind, awaits: None });
            }
        }
        (Trigger::Gone | Trigger::Expired, _) => {
            if let Some(turn) = &mut step.session_of(key).turn {
                turn.files.remove(&key.path);
            }
            // One that had already left is still told of.
            if matches!(before, PathState::Lent { .. }) {
                drop_notice(step, &key.path);
            }
            if *trigger == Trigger::Expired {
                step.note(&key.session, Note::Expired(key.path.clone()));
            }
        }
        _ => {}
    }
}

/// The person's notice is queued now, so that it is saved before the file can leave.
fn archived(step: &mut Step, key: &Key, before: &PathState, entry: &str) {
    let mut is_rewrite = false;
    // A new file is archived by its review. Any other was just written, and has a review to come.
    if !matches!(before, PathState::New { .. }) {
        let maker =
            if step.call.kind == CallKind::Shell { MadeBy::Command } else { MadeBy::FileTool };
        let evidence = step.turn_of(&key.session).files.entry(key.path.clone()).or_default();
        if evidence.maker.is_none() {
            let is_rewrite = before.revision().is_some();
            *evidence = Evidence { maker: Some(maker), is_rewrite, ..evidence.clone() };
        }
        is_rewrite = evidence.is_rewrite;
        step.note(&key.session, Note::Archived(key.path.clone()));
    }
    let is_untold = |it: &Notice| it.path == key.path && matches!(it.kind, NoticeKind::SetAside(_));
    let kind = match is_rewrite && !step.state.notices.iter().any(is_untold) {
        true => NoticeKind::SetAsideAgain,
        false => NoticeKind::SetAside(entry.to_owned()),
    };
    drop_notice(step, &key.path);
    let awaits = step.session_of(key).turn.is_some().then(|| key.session.clone());
    step.state.notices.push(Notice { path: key.path.clone(), kind, awaits });
}

fn kept(step: &mut Step, key: &Key, before: &PathState, reason: &KeepReason) {
    if before.revision().is_some() {
        drop_notice(step, &key.path);
    }
    step.endings.insert(key.path.clone(), reason.clone());
    let session = step.session_of(key);
    session.notes.retain(|(_, note)| note.subject() != Some(&key.path));
    if is_code(&key.path) {
        session.remember_code_file(&key.path);
    }
    match reason {
        KeepReason::Foreign => {
            if let Some(evidence) =
                session.turn.as_mut().and_then(|turn| turn.files.get_mut(&key.path))
            {
                evidence.maker = None;
            }
        }
        KeepReason::Reviewed => {}
        _ if matches!(before, PathState::New { .. }) => {}
        _ => step.note(&key.session, Note::Stays(key.path.clone(), reason.clone())),
    }
}

fn drop_notice(step: &mut Step, path: &str) {
    step.state.notices.retain(|notice| notice.path != path || !notice.kind.is_removal());
}
