//! A call is about to write a path that is free.

use scratch_vault_classify::review::{Maker, NewFile, Outcome, Turn};

use super::{evidence, staging};
use crate::Mode;
use crate::decide::Step;
use crate::decide::files::{folders, holds, stored, uses};
use crate::life::Trigger;
use crate::litter::instructions;
use crate::model::{
    Access, Evidence, Fingerprint, Judged, MadeBy, MatchedRule, PathState, Record, Standing, Until,
};
use crate::observe::Facts;
use crate::paths::folders_of;

/// No file system takes a longer path, and each of its folders may be remembered.
const MAX_PATH_BYTES: usize = 4096;
const MAX_DEPTH: usize = 64;
/// Past this many new files in one turn, only those whose names mark them as scratch are followed.
const MAX_NEW_FILES: usize = 500;

/// Why a file about to be written at `path` is litter for sure, if it is. Any other waits for the review.
pub(super) fn judge(
    step: &Step,
    facts: &Facts<'_>,
    path: &str,
    content: Option<&[u8]>,
) -> Option<MatchedRule> {
    if facts.options.mode == Mode::Off || !is_plausible(path) || was_there(step, facts, path) {
        return None;
    }
    // A file that lands in place stays until the review, which asks Git and looks for its users.
    let can_wait = facts.session.is_in_place() && facts.options.mode == Mode::Redirect;
    let known = facts.for_classifier(&step.catalog).asks_git(!can_wait);
    let (requests, mut file) = (step.requests(), NewFile::new(path));
    let known = known.named_by_user(|path| requests.names(path));
    (file.maker, file.head) = (Maker::FileTool, content.unwrap_or_default());
    let judge = |instructions| {
        let mut turn = Turn::new(&requests);
        let touched = step.own().turn.iter().flat_map(|turn| turn.touched.keys());
        (turn.is_over, turn.edited, turn.instructions) =
            (false, touched.map(String::as_str).collect(), instructions);
        facts.classifier.judge_write(&facts.classifier_root(), &turn, &file, &known)
    };
    // Few files are suspects, and only for those are the project's instructions read.
    judge("")?;
    let instructions = instructions::above(facts, [path].into_iter(), true);
    let judgement = judge(&instructions)?;
    (can_wait && facts.classifier.reviews() || !uses::has_real_user(step, facts, path))
        .then(|| MatchedRule { rule: judgement.rule().into(), reason: judgement.reason() })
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
    let count = step.own().turn.as_ref().map_or(0, |turn| turn.files.len());
    let is_reviewed = evidence::is_gathered(facts) && count < MAX_NEW_FILES && is_plausible(path);
    if (rule.is_none() && !is_reviewed) || was_there(step, facts, path) {
        return;
    }
    let rule = rule.filter(|_| facts.options.mode == Mode::Redirect);
    if rule.is_some() {
        folders::note_missing(step, facts, path);
    }
    let new_folder = folders_of(path).find(|folder| facts.is_free(folder)).map(str::to_owned);
    step.turn().files.insert(path.to_owned(), Evidence { new_folder, ..evidence });
    let is_scratch = rule.is_some();
    begin(step, path, PathState::Claimed { rule, sha256 }, lasting);
    if is_scratch {
        staging::hide_from_others(step, facts, path);
    }
}

/// Whatever is written anew is another file than one that was set aside from its path.
fn begin(step: &mut Step, path: &str, state: PathState, lasting: Option<Until>) {
    stored::make_way(step, path);
    let record = Record {
        holds: holds::of_call(step, Access::Writes, lasting).into_iter().collect(),
        sessions: vec![step.session.clone()],
        scratch: Some(step.own().scratch.clone()),
        new_file: Some(step.new_file(path)),
        ..Record::new(state)
    };
    step.state.insert(path, record);
}

/// A path that the person's file had as the turn began is theirs, though it is free just now.
fn was_there(step: &Step, facts: &Facts<'_>, path: &str) -> bool {
    step.own().turn.as_ref().is_some_and(|turn| turn.has_baseline)
        && facts
            .baseline(&step.session)
            .is_some_and(|it| it.contains(&Fingerprint::of(path.bytes())))
        && step.catalog.standing(path) != Some(Standing::Stored)
}

/// Follows a file that the call writes in the scratch folder instead.
pub(super) fn redirect(step: &mut Step, path: &str, rule: MatchedRule) {
    let evidence = Evidence { maker: Some(MadeBy::FileTool), ..Evidence::default() };
    step.turn().files.insert(path.to_owned(), evidence);
    begin(step, path, PathState::Redirected { rule }, None);
    step.fire(path, Trigger::CopyNeeded);
    super::scratch::send_to_copy(step, path);
}

/// Whether a call may claim the path. A claim that was refused, and tried again, is claimed anew.
pub(super) fn is_open(step: &Step, facts: &Facts<'_>, path: &str) -> bool {
    let is_own_claim = |record: &Record| {
        matches!(record.state, PathState::Claimed { .. } | PathState::Redirected { .. })
            && record.is_used_by(&step.session)
    };
    facts.is_free(path) && step.state.record(path).is_none_or(is_own_claim)
}

/// A write that `deny` mode refuses leaves no file for the review to report.
pub(super) fn report_denied(step: &mut Step, path: &str, rule: &MatchedRule) {
    if step.catalog.standing(path) != Some(Standing::Stored) {
        step.remember(Judged::by_rule(path, Outcome::Name, &rule.rule, &rule.reason), true);
    }
}

fn is_plausible(path: &str) -> bool {
    path.len() <= MAX_PATH_BYTES && folders_of(path).count() <= MAX_DEPTH
}
