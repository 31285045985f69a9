//! Which files are new in a turn.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::decide::Step;
use crate::litter::Candidate;
use crate::model::{Evidence, Fingerprint, MadeBy, PathState, Turn};
use crate::observe::{Facts, Tracked, crowded_folders};
use crate::paths::{file_name, folders_of, join};
use crate::source::mentions;

/// Past this many that no call named, as when a project is generated, the fullest folders are only sampled.
const MAX_FILES: usize = 1000;
const SAMPLE: usize = 20;
const MAX_MESSAGE_BYTES: usize = 128 << 10;

#[derive(Debug, Default)]
pub(super) struct NewFiles {
    pub files: BTreeMap<String, Candidate>,
    /// The other untracked files, if they are known.
    pub older: Option<Vec<String>>,
    /// The folders in which only what the turn touched was looked at.
    pub skipped: Vec<String>,
}

/// How a baseline says that it lacks the files of a folder.
pub(super) fn mark_of_skipped(folder: &str) -> Fingerprint {
    Fingerprint::of(folder.bytes().chain(*b"/"))
}

/// The files that the turn's calls are known to have made. Before a command, those that it is about to make too.
pub(super) fn followed(step: &Step, facts: &Facts<'_>, turn: &Turn, is_over: bool) -> NewFiles {
    let exists = |path: &str| match step.record(path).map(|record| &record.state) {
        Some(PathState::Claimed { .. }) => !is_over,
        Some(PathState::Redirected { .. }) => false,
        Some(_) => true,
        None => facts.file(path).is_some() && step.state.occupant(path).is_none(),
    };
    let was_there = |path: &str| {
        let baseline = turn.has_baseline.then(|| facts.baseline(&step.session)).flatten();
        baseline.is_some_and(|it| it.contains(&Fingerprint::of(path.bytes())))
    };
    let made = turn.files.iter().filter(|(path, it)| it.maker.is_some() && exists(path));
    let candidate = |(path, evidence): (&String, &Evidence)| {
        let (was_litter, is_hidden) = (evidence.is_rewrite, step.state.hidden.contains_key(path));
        let mut evidence = evidence.clone();
        // A copy of the person's file is theirs, once the original has gone.
        if evidence.copied_from.as_ref().is_some_and(|from| facts.is_free(from) && was_there(from))
        {
            evidence.maker = None;
        }
        (path.clone(), Candidate { evidence, was_litter, is_hidden, ..Candidate::default() })
    };
    let files = made.map(candidate).collect();
    NewFiles { files, ..NewFiles::default() }
}

impl NewFiles {
    /// The final message may hand over a script that an earlier turn set aside.
    pub fn add_spoken_of(&mut self, step: &Step, message: &str) {
        let message = &message[..message.floor_char_boundary(MAX_MESSAGE_BYTES)];
        for (path, _) in step
            .held()
            .filter(|(path, _)| {
                !self.files.contains_key(*path) && mentions(message, file_name(path))
            })
            .collect::<Vec<_>>()
        {
            let evidence =
                Evidence { maker: Some(MadeBy::FileTool), ran: true, ..Default::default() };
            self.files.insert(
                path.to_owned(),
                Candidate { evidence, is_set_aside: true, ..Default::default() },
            );
        }
    }

    /// Adds the other files that were not there as the turn began, but for those that are another session's to judge.
    pub fn add_unfollowed(&mut self, step: &Step, facts: &Facts<'_>, turn: &Turn) {
        let mut new = self.appeared(step, facts, turn);
        new.retain(|path| !self.files.contains_key(path) && step.state.occupant(path).is_none());
        let crowded = HashSet::<_>::from_iter(crowded_folders(&new, MAX_FILES));
        new.sort_by_cached_key(|path| (folders_of(path).count(), path.clone()));
        let mut taken: HashMap<String, usize> = HashMap::new();
        new.retain(|path| {
            let top = folders_of(path).next().unwrap_or_default();
            let count = taken.entry(top.to_owned()).or_default();
            *count += 1;
            !crowded.contains(top) || *count <= if top.is_empty() { MAX_FILES } else { SAMPLE }
        });
        new.truncate(2 * MAX_FILES);
        self.skipped.extend(BTreeSet::from_iter(crowded));

        let others = step.state.sessions.iter().filter(|(id, _)| **id != step.session);
        let theirs = others.flat_map(|(_, other)| &other.turn).flat_map(|turn| &turn.files);
        let theirs: HashSet<_> =
            theirs.filter(|(_, it)| it.maker.is_some()).map(|(path, _)| path).collect();
        let own_turn = step.turn_id();
        for path in new.into_iter().filter(|path| facts.file(path).is_some()) {
            // A wanted file stays so through a stash, and one that was judged meanwhile is another session's.
            let is_settled = step
                .catalog
                .verdict(&path)
                .is_some_and(|it| it.turn != own_turn && (it.is_wanted() || it.time >= turn.began));
            if is_settled || theirs.contains(&path) {
                self.older.iter_mut().for_each(|older| older.push(path.clone()));
            } else {
                let evidence = turn.files.get(&path).cloned().unwrap_or_default();
                self.files.insert(path, Candidate { evidence, ..Candidate::default() });
            }
        }
    }

    /// The listing has the answer, but for the folders that it or the baseline skipped. There, files beside what the
    /// turn touched go by their age.
    fn appeared(&mut self, step: &Step, facts: &Facts<'_>, turn: &Turn) -> Vec<String> {
        let baseline = turn.has_baseline.then(|| facts.baseline(&step.session)).flatten();
        let listed = baseline.as_ref().and_then(|_| facts.untracked());
        let is_listed = listed.is_some();
        let listed = listed.unwrap_or_default();
        self.skipped = if step.own().skips_listing { vec![String::new()] } else { listed.skipped };
        let skipped: HashSet<_> =
            self.skipped.iter().map(|folder| mark_of_skipped(folder)).collect();
        let is_skipped = |path: &str| {
            let mut marks = folders_of(path).chain([""]).map(mark_of_skipped);
            marks.any(|mark| {
                skipped.contains(&mark) || baseline.as_ref().is_some_and(|it| it.contains(&mark))
            })
        };
        let (older, mut new): (Vec<_>, Vec<_>) = listed.untracked.into_iter().partition(|path| {
            is_skipped(path)
                || baseline.as_ref().is_some_and(|it| it.contains(&Fingerprint::of(path.bytes())))
        });
        let unlisted = self.skipped.iter().map(|folder| format!("{folder}/"));
        self.older = is_listed.then(|| older.into_iter().chain(unlisted).collect());

        let touched = turn.touched.keys().chain(turn.files.keys());
        let folders: BTreeSet<_> = touched.flat_map(|path| folders_of(path).chain([""])).collect();
        for folder in folders.into_iter().filter(|folder| is_skipped(&join(folder, "_"))) {
            new.extend(facts.names_in(folder).map(|name| join(folder, &name)).filter(|path| {
                facts.file(path).is_some_and(|it| it.created.unwrap_or(it.modified) >= turn.began)
                    && !turn.touched.contains_key(path)
                    && facts.tracked(path) == Tracked::No
            }));
        }
        new
    }
}
