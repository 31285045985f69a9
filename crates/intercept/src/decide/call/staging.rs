//! Keeping litter out of a command that takes up untracked files, such as `git add -A`.

use std::collections::{BTreeMap, BTreeSet};

use scratch_vault_classify::review::Outcome;

use super::analysed::Command;
use crate::Mode;
use crate::decide::Step;
use crate::decide::files::holds;
use crate::decide::turn::review;
use crate::execute::Effect;
use crate::model::{Access, Hold, Note, PathState, Record, Until};
use crate::observe::Facts;

/// Reviews the turn on the evidence so far, and returns the session's litter. What of that no call is using leaves
/// now, and what is wanted comes back. Nothing is final until the turn ends.
pub fn withhold(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>) -> BTreeSet<String> {
    let (mut litter, mut wanted) = (BTreeSet::from_iter(step.held_paths()), Vec::new());
    for file in review::judge(step, facts, None) {
        if file.outcome() != Outcome::SetAside || facts.options.mode != Mode::Redirect {
            litter.remove(&file.path);
            wanted.push(file);
        } else if !command.staged.contains(&file.path) {
            review::set_aside(step, &file);
            litter.insert(file.path);
        }
    }
    let until_turn_ends = Hold { session: step.session.clone(), until: Until::TurnEnds };
    for path in &litter {
        if let Some(record) = step.state.record_mut(path) {
            record.holds.remove(&until_turn_ends);
        }
    }
    let is_leaving = |path: &&String| {
        step.record(path).is_some_and(|it| it.state.occupies_path() && it.holds.is_empty())
    };
    let leaving: Vec<_> = litter.iter().filter(is_leaving).cloned().collect();
    if !leaving.is_empty() {
        step.note(&step.session.clone(), Note::Collected(leaving));
    }

    if command.analysis.adds_unnamed() {
        for (path, evidence) in step.own_mut().turn.iter_mut().flat_map(|turn| &mut turn.files) {
            evidence.is_withheld |= litter.contains(path) && !command.staged.contains(path);
        }
        for file in &wanted {
            holds::hold(step, facts, &file.path, Access::Reads, Some(Until::TurnEnds));
        }
        // A pre-commit hook's `check` is about to ask.
        wanted.retain(|file| file.outcome() == Outcome::Keep);
        wanted.into_iter().for_each(|file| step.remember(file, false));
    }
    litter
}

/// Has Git ignore, for this one call, the litter that could not leave: it is in use, or another session's.
pub fn hide(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>, litter: &BTreeSet<String>) {
    let is_scratch = |record: &Record| {
        matches!(record.state, PathState::Lent { .. } | PathState::Claimed { rule: Some(_), .. })
    };
    let others = step.state.paths_where(|it| is_scratch(it) && !it.is_used_by(&step.session));
    let own = litter.iter().filter(|path| step.state.occupant(path).is_some()).cloned();
    let mut paths: Vec<_> = others.into_iter().chain(own).collect();
    paths.retain(|path| !command.staged.contains(path));
    if let [hold] = &*holds::of_call(step, Access::Reads, None)
        && !facts.session.read_only
    {
        step.call.adds_unnamed = true;
        step.state.hidden.extend(paths.iter().map(|path| (path.clone(), hold.clone())));
        update_excludes(step, facts, &paths);
        // A `!` rule of the project's outranks ours.
        if !paths.is_empty() {
            step.call.marked.extend(paths.iter().cloned());
            step.effects.push(Effect::MarkUnlessIgnored(paths));
        }
    }
}

/// The agent takes what `git add -A` passed over to be staged, and Git fails to unstage a path that it does not know.
pub fn allow_unstaging(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>) {
    if facts.session.read_only {
        return;
    }
    let Some(turn) = &step.own().turn else { return };
    let is_withheld = |path: &&String| turn.files.get(*path).is_some_and(|it| it.is_withheld);
    let paths: Vec<_> = command.staged.iter().filter(is_withheld).cloned().collect();
    if !paths.is_empty() {
        step.call.marked.extend(paths.iter().cloned());
        step.effects.push(Effect::Mark(paths));
    }
}

/// Takes out of Git's index what was put there for the session's calls that pass `test`.
pub fn unmark(step: &mut Step, test: impl Fn(&str) -> bool) {
    let calls = step.own_mut().calls.iter_mut().filter(|(id, _)| test(id));
    let paths: Vec<_> = calls.flat_map(|(_, call)| std::mem::take(&mut call.marked)).collect();
    if !paths.is_empty() {
        step.effects.push(Effect::Unmark(paths));
    }
}

/// A script is being written while another session's `git add -A` has yet to run, as when that waits for approval.
pub(super) fn hide_from_others(step: &mut Step, facts: &Facts<'_>, path: &str) {
    let mut others = step.state.sessions.iter().filter(|(id, _)| **id != step.session);
    let adding = others.find_map(|(session, state)| {
        let (id, _) = state.calls.iter().find(|(_, it)| it.adds_unnamed && !it.outlived_turn)?;
        Some(Hold { session: session.clone(), until: Until::CallEnds(id.clone(), Access::Reads) })
    });
    if let Some(hold) = adding {
        step.state.hidden.insert(path.to_owned(), hold);
        update_excludes(step, facts, &[path.to_owned()]);
    }
}

/// Git must see a file that the command adds by name, even if an earlier call never reported back.
pub fn unhide_staged(step: &mut Step, facts: &Facts<'_>, command: &Command<'_>) {
    unhide(step, facts, |path, _| command.staged.iter().any(|staged| staged == path));
}

pub(in crate::decide) fn unhide(
    step: &mut Step,
    facts: &Facts<'_>,
    test: impl Fn(&str, &Hold) -> bool,
) {
    let shown = step.state.hidden.extract_if(.., |path, hold| test(path, hold));
    let shown: Vec<_> = shown.map(|(path, _)| path).collect();
    update_excludes(step, facts, &shown);
}

/// Takes our block out of the workspace's own repository, should a fault have left it there.
pub fn clear_stale_block(step: &mut Step, facts: &Facts<'_>) {
    update_excludes(step, facts, &[".gitignore".into()]);
}

/// Rewrites our block in each repository that holds one of `changed`.
fn update_excludes(step: &mut Step, facts: &Facts<'_>, changed: &[String]) {
    let repositories = changed.iter().filter_map(|path| facts.exclude_place(path));
    let mut blocks: BTreeMap<_, _> = repositories.map(|(dir, _)| (dir, BTreeSet::new())).collect();
    for (dir, path) in step.state.hidden.keys().filter_map(|path| facts.exclude_place(path)) {
        if let Some(block) = blocks.get_mut(&dir) {
            block.insert(path);
        }
    }
    step.effects.extend(blocks.into_iter().map(|(dir, paths)| Effect::Exclude(dir, paths)));
}
