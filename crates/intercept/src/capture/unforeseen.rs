//! Noticing the untracked files that went during a turn, and of which no copy was made.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::shelf::{Endangered, Shelf};
use super::{deleted, is_to_be_deleted};
use crate::error::Result;
use crate::model::{Fingerprint, MadeBy, NoticeKind, Standing};
use crate::observe::{Tracked, is_cache};
use crate::paths::{file_name, folder_of};
use crate::run::Run;

/// It is there once the turn has started something that might delete a file unseen. Until then, one that goes was
/// the person's own doing.
const EXPECTED: &str = "expected";
const SETTLED: &str = "settled";

/// What has been dealt with in this turn.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Settled {
    paths: HashSet<Fingerprint>,
    files: HashSet<(Fingerprint, Fingerprint)>,
}

impl Settled {
    pub fn has_file(&self, path: &str, seen: Fingerprint) -> bool {
        self.files.contains(&(hash(path), seen))
    }
}

fn hash(path: &str) -> Fingerprint {
    Fingerprint::of(path.bytes())
}

pub(super) fn settled(run: &Run<'_>) -> Result<Settled> {
    Shelf::of(run).load(SETTLED)
}

pub(super) fn settle(run: &Run<'_>, files: &[&Endangered]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    update_each(run, |settled| {
        settled.paths.extend(files.iter().map(|it| hash(&it.path)));
        settled.files.extend(files.iter().map(|it| (hash(&it.path), it.seen)));
    })
}

/// Any other session that is at work here will miss the same files.
fn update_each(run: &Run<'_>, change: impl Fn(&mut Settled)) -> Result<()> {
    let sessions = run.step.state.sessions.iter();
    let at_work = sessions.filter(|(_, it)| it.turn.as_ref().is_some_and(|turn| turn.has_baseline));
    for id in BTreeSet::from_iter(at_work.map(|(id, _)| id).chain([&run.step.session])) {
        let shelf = Shelf::of_session(run, id);
        let mut settled = shelf.load(SETTLED)?;
        change(&mut settled);
        shelf.save(SETTLED, &settled, false)?;
    }
    Ok(())
}

/// The untracked files that were not there as the turn began.
pub(super) fn new_files(run: &Run<'_>) -> Vec<String> {
    let before = has_baseline(run).then(|| run.facts.baseline(&run.step.session)).flatten();
    let now = before.as_ref().and_then(|_| run.facts.untracked()).unwrap_or_default().untracked;
    now.into_iter()
        .filter(|path| before.as_ref().is_some_and(|it| !it.contains(&hash(path))))
        .collect()
}

fn has_baseline(run: &Run<'_>) -> bool {
    run.step.own().turn.as_ref().is_some_and(|turn| turn.has_baseline)
}

fn baseline(run: &Run<'_>) -> Vec<String> {
    if has_baseline(run) { run.dir.baseline_paths(&run.step.session) } else { Vec::new() }
}

/// The call starts something whose deletions cannot be foreseen.
pub(super) fn expect(run: &Run<'_>) -> Result<()> {
    let shelf = Shelf::of(run);
    let is_due = has_baseline(run) && run.dir.has_baseline_paths(&run.step.session);
    if is_due && !shelf.has(EXPECTED) { shelf.save(EXPECTED, &true, false) } else { Ok(()) }
}

/// The call moves the files that pass `is_moved`, or deletes them as it was asked to, which is no loss.
pub(super) fn excuse(run: &Run<'_>, is_moved: impl Fn(&str) -> bool) -> Result<()> {
    let moved: Vec<_> = baseline(run).iter().filter(|it| is_moved(it)).map(|it| hash(it)).collect();
    if moved.is_empty() {
        return Ok(());
    }
    update_each(run, |settled| settled.paths.extend(&moved))
}

pub(super) fn tell(run: &mut Run<'_>) {
    let Some(turn) = run.step.own().turn.as_ref().filter(|_| Shelf::of(run).has(EXPECTED)) else {
        return;
    };
    let (step, facts, before) = (&run.step, &run.facts, baseline(run));
    let is_missing =
        |path: &&String| !path.ends_with('/') && !is_cache(path) && facts.is_free(path);
    let mut missing: Vec<_> = before.iter().filter(is_missing).collect();
    if missing.is_empty() {
        return;
    }
    let (settled, requests) = (settled(run).unwrap_or_default(), step.requests());
    missing.retain(|path| {
        !settled.paths.contains(&hash(path))
            && step.state.revision(path).is_none()
            && step.catalog.standing(path) != Some(Standing::Stored)
            && !is_to_be_deleted(&requests, path)
            && facts.tracked(path) != Tracked::Yes
    });
    if missing.is_empty() {
        return;
    }

    // Another session may have deleted it, and Git may have it in a stash or on another branch.
    let log = run.log().unwrap_or_default();
    let recent = log.0.iter().filter(|it| it.time >= turn.began).flat_map(|it| &it.files);
    let mut saved = facts.committed_since(turn.began);
    saved.extend(recent.map(|file| file.path.clone()));
    // A program that moves or packs a file leaves its name, and one that renames it leaves its time.
    let mut new = new_files(run);
    new.retain(|path| turn.files.get(path).is_none_or(|it| it.maker != Some(MadeBy::FileTool)));
    let names = new.iter().map(|path| file_name(path));
    let names: HashSet<_> = names.flat_map(|it| [it, without_extension(it)]).collect();
    let is_old = |path: &&String| facts.file(path).is_some_and(|it| it.modified < turn.began);
    let mut renamed: Vec<_> = new.iter().filter(is_old).map(|path| folder_of(path)).collect();
    renamed.sort_unstable();
    let all_are_renamed = renamed.len() == missing.len();
    missing.retain(|path| {
        let name = file_name(path);
        let is_elsewhere = all_are_renamed
            || saved.contains(*path)
            || names.contains(name)
            || name.strip_suffix(".gz").is_some_and(|unpacked| names.contains(unpacked))
            || renamed.binary_search(&folder_of(path)).map(|at| renamed.remove(at)).is_ok();
        !is_elsewhere
    });
    let missing = missing.into_iter().cloned().collect();
    deleted::tell(run, missing, NoticeKind::Vanished);
}

fn without_extension(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
