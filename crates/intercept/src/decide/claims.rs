//! A call is about to write a path that is free.

use scratch_vault_classify::Action;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use super::{Step, evidence, folders, holds, uses};
use crate::Mode;
use crate::execute::Effect;
use crate::life::Trigger;
use crate::model::{Access, Evidence, MadeBy, MatchedRule, PathState, Record, Sighting, Until};
use crate::observe::Facts;
use crate::paths::folders_of;

/// No file system takes a longer path, and each of its folders may be remembered.
const MAX_PATH_BYTES: usize = 4096;
const MAX_DEPTH: usize = 64;
/// Past this many new files in one turn, only those whose names mark them as scratch are followed.
const MAX_NEW_FILES: usize = 500;

/// Why a file about to be written at `path` is throwaway by its name and place, if it is.
pub(super) fn judge(step: &Step, facts: &Facts<'_>, path: &str) -> Option<MatchedRule> {
    if facts.options.mode == Mode::Off || !is_plausible(path) {
        return None;
    }
    // A file that lands in place stays until the review, which asks Git and looks for its users.
    let can_wait = facts.session.is_in_place() && facts.options.mode == Mode::Redirect;
    let known = facts.for_classifier().asks_git(!can_wait);
    let known = known.named_by_user(|path| step.requests().names(path));
    let verdict = facts.classifier.classify(&facts.classifier_root(), path, &known);
    let is_scratch = verdict.action() == Action::Vault
        && facts.classifier.holds_at_write(&verdict)
        && (can_wait && facts.classifier.reviews() || !uses::has_real_user(step, facts, path));
    is_scratch.then(|| MatchedRule { rule: verdict.rule().id().into(), reason: verdict.reason() })
}

/// Follows a file that the call writes in the workspace. With a `rule`, it is archived as soon as it is there.
pub(super) fn claim(
    step: &mut Step,
    facts: &Facts<'_>,
    path: &str,
    (rule, sha256): (Option<MatchedRule>, Option<String>),
    evidence: Evidence,
    lasting: Option<Until>,
) {
    let rule = rule.filter(|_| facts.options.mode == Mode::Redirect);
    let count = step.own().turn.as_ref().map_or(0, |turn| turn.files.len());
    let is_reviewed = evidence::is_gathered(facts) && count < MAX_NEW_FILES && is_plausible(path);
    if rule.is_none() && !is_reviewed {
        return;
    }
    if rule.is_some() {
        folders::note_missing(step, facts, path);
    }
    let new_folder = folders_of(path).find(|folder| facts.is_free(folder)).map(str::to_owned);
    step.turn().files.insert(path.to_owned(), Evidence { new_folder, ..evidence });
    let holds = holds::of_call(step, Access::Writes, lasting).into_iter().collect();
    let record = Record { state: PathState::Claimed { rule, sha256 }, holds };
    step.own_mut().files.insert(path.to_owned(), Box::new(record));
}

/// Follows a file that the call writes in the scratch folder instead.
pub(super) fn redirect(step: &mut Step, path: &str, rule: MatchedRule) {
    let evidence = Evidence { maker: Some(MadeBy::FileTool), ..Evidence::default() };
    step.turn().files.insert(path.to_owned(), evidence);
    let holds = holds::of_call(step, Access::Writes, None).into_iter().collect();
    let record = Record { state: PathState::Redirected { rule }, holds };
    step.own_mut().files.insert(path.to_owned(), Box::new(record));
    step.fire(&step.key(path), Trigger::CopyNeeded);
    super::scratch::send_to_copy(step, path);
}

/// Whether a call may claim the path. A claim that was refused, and tried again, is claimed anew.
pub(super) fn is_open(step: &Step, facts: &Facts<'_>, path: &str) -> bool {
    let is_own_claim = |record: &Record| {
        matches!(record.state, PathState::Claimed { .. } | PathState::Redirected { .. })
    };
    facts.is_free(path)
        && step.record(path).is_none_or(is_own_claim)
        && step.state.occupant(path).is_none_or(|(key, _)| key.session == step.session)
}

/// Keeps the record that `report` and `deny` modes keep.
pub(super) fn report(step: &mut Step, facts: &Facts<'_>, path: &str, rule: &MatchedRule) {
    if matches!(facts.options.mode, Mode::Report | Mode::Deny) {
        let time = OffsetDateTime::from(facts.now).truncate_to_millisecond();
        step.effects.push(Effect::Report(Sighting {
            ts: time.format(&Rfc3339).unwrap_or_default(),
            session_id: step.session.clone(),
            path: path.to_owned(),
            rule: rule.rule.clone(),
            reason: rule.reason.clone(),
        }));
    }
}

fn is_plausible(path: &str) -> bool {
    path.len() <= MAX_PATH_BYTES && folders_of(path).count() <= MAX_DEPTH
}
