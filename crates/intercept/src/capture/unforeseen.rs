//! Noticing the untracked files that went during a turn, and of which no copy was made.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::deleted;
use super::shelf::{Endangered, Shelf};
use crate::error::Result;
use crate::model::{Fingerprint, NoticeKind, Standing};
use crate::observe::{Tracked, is_cache};
use crate::paths::{file_name, folder_of, folders_of};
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

pub(super) fn settle(run: &Run<'_>, mut settled: Settled, files: &[&Endangered]) -> Result<()> {
    if files.is_empty() {
        return Ok(());
    }
    settled.paths.extend(files.iter().map(|it| hash(&it.path)));
    settled.files.extend(files.iter().map(|it| (hash(&it.path), it.seen)));
    Shelf::of(run).save(SETTLED, &settled, false)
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

/// The call moves the files that pass `is_moved`, which is no loss.
pub(super) fn excuse(run: &Run<'_>, is_moved: impl Fn(&str) -> bool) -> Result<()> {
    let moved: Vec<_> = baseline(run).iter().filter(|it| is_moved(it)).map(|it| hash(it)).collect();
    if moved.is_empty() {
        return Ok(());
    }
    let mut settled = settled(run)?;
    settled.paths.extend(moved);
    Shelf::of(run).save(SETTLED, &settled, false)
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
            && !folders_of(path).chain([&***path]).any(|it| requests.asks_to_delete(it))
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
    let known: HashSet<_> = before.iter().collect();
    let now = facts.untracked().map(|it| it.untracked).unwrap_or_default();
    let new: Vec<_> = now.iter().filter(|path| !known.contains(path)).collect();
    let names = new.iter().map(|path| file_name(path));
    let names: HashSet<_> = names.flat_map(|it| [it, without_extension(it)]).collect();
    let is_old = |path: &&&String| facts.file(path).is_some_and(|it| it.modified < turn.began);
    let mut renamed: Vec<_> = new.iter().filter(is_old).map(|path| folder_of(path)).collect();
    renamed.sort_unstable();
    missing.retain(|path| {
        let name = file_name(path);
        let is_elsewhere = saved.contains(*path)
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
