//! Copying the files that a call may delete.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use scratch_vault_classify::review::Requests;
use scratch_vault_shellrewrite::Risk;

use super::is_to_be_deleted;
use super::shelf::{Endangered, Held, Whose};
use crate::machine::{Kind, Stat};
use crate::model::{Fingerprint, PathState};
use crate::paths::{file_name, folders_of, is_below};
use crate::run::Run;

/// The most that is copied for one call: files, and bytes.
const LIMIT: (usize, u64) = (1000, 64 << 20);
/// The same for files that only something unknown puts at risk, as `rm "$f"` does.
const LIMIT_ON_A_GUESS: (usize, u64) = (200, 8 << 20);
/// Past this many, the folders that hold the files stand for them.
const MAX_WATCHED: usize = 5000;

/// `places` are as [`Deletions::places`](scratch_vault_shellrewrite::Deletions::places) gives them.
pub(super) fn copy(
    run: &Run<'_>,
    places: &[(&str, bool)],
    risk: impl Fn(&str) -> Option<Risk>,
    moved_to: impl Fn(&str) -> Vec<String>,
    held: &mut Held,
) {
    if places.is_empty() {
        return;
    }
    let (step, facts) = (&run.step, &run.facts);
    // The vault has these, and so Git need not be asked about them.
    let is_archived =
        |path: &str| match (step.state.record(path).map(|it| &it.state), facts.file(path)) {
            (Some(PathState::Lent { seen, .. }), Some(stat)) => stat.fingerprint() == *seen,
            _ => false,
        };
    let places: Vec<_> = places.iter().copied().filter(|(path, _)| !is_archived(path)).collect();
    let listed = facts.at_risk(&places);
    let requests = step.requests();
    let is_scratch = |path: &str| facts.root().join(path).starts_with(&step.own().scratch);
    let namesakes =
        ordered_namesakes(&requests, listed.files.iter().filter(|it| risk(it).is_some()));
    let is_ordered = |path: &str| {
        is_to_be_deleted(&requests, path)
            && !folders_of(path).chain([path]).any(|it| namesakes.contains(it))
    };
    let wanted = |path: String| {
        let risk = risk(&path).filter(|_| !is_ordered(&path) && !is_scratch(&path))?;
        Some((path, risk))
    };
    let mut files: Vec<_> = listed.files.into_iter().filter_map(wanted).collect();
    files.sort_by_key(|(path, risk)| (Reverse(*risk), folders_of(path).count()));
    let mut unlisted = listed.unlisted;
    for (path, _) in files.drain(MAX_WATCHED.min(files.len())..) {
        unlisted.extend(folders_of(&path).next_back().map(str::to_owned));
    }
    files.extend(unlisted.into_iter().filter_map(wanted).take(MAX_WATCHED));

    let examined =
        files.into_iter().filter(|(path, _)| !is_archived(path)).filter_map(|(path, risk)| {
            let stat = facts.entry(&path)?;
            Some((whose(run, &path, &stat), risk, stat, path))
        });
    let mut files: Vec<_> = examined.collect();
    // What cannot be made again comes first, and then as many as fit.
    files.sort_by_key(|(whose, risk, stat, _)| (Reverse(*risk), *whose == Whose::Made, stat.len));
    let (mut count, time_to_stop) = (0, facts.time_left() / 2);
    for (whose, risk, stat, path) in files {
        let (most_files, most_bytes) =
            if risk == Risk::Possible { LIMIT_ON_A_GUESS } else { LIMIT };
        let fits = stat.kind == Kind::File
            && count < most_files
            && held.bytes.len() as u64 + stat.len <= most_bytes
            && facts.time_left() >= time_to_stop;
        let content = fits.then(|| facts.content(&path)).flatten();
        count += usize::from(content.is_some());
        held.files.push(Endangered {
            whose,
            is_named: risk == Risk::Named,
            is_covered: risk > Risk::Possible,
            seen: content.as_ref().map_or(stat.fingerprint(), |it| it.seen),
            len: content.as_ref().map_or(stat.len, |it| it.bytes.len() as u64),
            modified: stat.modified,
            moved_to: moved_to(&path),
            folder_modes: content.as_ref().map_or(Vec::new(), |_| facts.folder_modes(&path)),
            copy: content.map(|content| {
                let start = held.bytes.len();
                held.bytes.extend(content.bytes);
                (start, content.version)
            }),
            path,
        });
    }
}

fn whose(run: &Run<'_>, path: &str, stat: &Stat) -> Whose {
    let (step, facts) = (&run.step, &run.facts);
    let turn = step.own().turn.as_ref();
    let record = step.state.record(path).filter(|it| it.is_used_by(&step.session));
    if let Some((record, evidence)) = record.zip(turn.and_then(|turn| turn.files.get(path)))
        && matches!(record.state, PathState::New { seen } if seen == stat.fingerprint())
    {
        // A copy may be of a file that the model is not to read.
        let (description, command) = (evidence.description.clone(), evidence.command.clone());
        return match evidence.copied_from.is_some() || evidence.is_moved {
            true => Whose::Made,
            false => Whose::Own { file: record.new_file.clone(), description, command },
        };
    }
    let Some(turn) = turn else { return Whose::Others };
    let is_of_earlier_turn = step.catalog.verdict(path).is_some_and(|it| {
        it.session == step.session
            && it.judged.is_own()
            && it.grounds().is_none()
            && (stat.modified <= it.time || turn.touched.contains_key(path))
    });
    // A file that is moved keeps its birth, and one that is unpacked its time. The disk's clock lags, which errs
    // towards telling the person.
    let is_new = stat.created.unwrap_or(stat.modified) >= turn.began;
    let was_there = || {
        let baseline = turn.has_baseline.then(|| facts.baseline(&step.session)).flatten();
        baseline.is_none_or(|it| it.contains(&Fingerprint::of(path.bytes())))
    };
    let is_output = || {
        stat.kind == Kind::Link
            || turn.folders.iter().any(|folder| is_below(path, folder))
            || (stat.modified >= turn.began && facts.is_ignored(path))
    };
    if is_of_earlier_turn || (is_new && !was_there() && is_output()) {
        Whose::Made
    } else {
        Whose::Others
    }
}

/// The files and folders below the root that share a bare name which the person ordered deleted. They meant one.
fn ordered_namesakes<'p>(
    requests: &Requests,
    files: impl Iterator<Item = &'p String>,
) -> BTreeSet<String> {
    if !requests.asks_to_delete_any() {
        return BTreeSet::new();
    }
    let mut by_name = BTreeMap::<_, BTreeSet<_>>::new();
    for path in files.flat_map(|it| folders_of(it).chain([&**it])) {
        if requests.asks_to_delete(file_name(path)) {
            by_name.entry(file_name(path)).or_default().insert(path);
        }
    }
    let shared = by_name.into_values().filter(|paths| paths.len() > 1).flatten();
    shared.filter(|path| path.contains('/')).map(str::to_owned).collect()
}
