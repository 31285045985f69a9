//! Gathering what the classifier's review needs to know of a turn.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use scratch_vault_classify::review::{self, Maker, NewFile};

use crate::decide::Step;
use crate::decide::call::evidence::CLOCK_LAG;
use crate::decide::files::uses;
use crate::model::{Evidence, Fingerprint, Judged, MadeBy, PathState, Turn};
use crate::observe::{Facts, Tracked};
use crate::paths::file_name;
use crate::source::{Source, is_code, mentions};
use crate::{Mode, TurnEnd};

const HEAD_BYTES: u64 = 16 << 10;
/// Past this many, as when a project is generated, the files that no call named are left unjudged, and stay.
const MAX_FILES: usize = 1000;
/// One user is enough to keep a file, but the first few may be litter themselves.
const MAX_USERS: usize = 8;

#[derive(Debug, Default)]
struct Candidate {
    evidence: Evidence,
    during_call: bool,
    from_earlier_turn: bool,
    size: u64,
    head: Vec<u8>,
    used_by: Vec<String>,
    mentioned_by: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Input<'t> {
    files: BTreeMap<String, Candidate>,
    edited: Vec<String>,
    end: Option<&'t TurnEnd<'t>>,
}

impl<'t> Input<'t> {
    /// `None` if there is nothing to judge.
    pub fn gather(step: &Step, facts: &Facts<'_>, end: Option<&'t TurnEnd<'t>>) -> Option<Self> {
        let turn = step.own().turn.as_ref().filter(|_| facts.options.mode != Mode::Off)?;
        let mut files = followed(step, facts, turn, end.is_some());
        if let Some(end) = end {
            let room = MAX_FILES.saturating_sub(files.len());
            for path in unfollowed(step, facts, turn).into_iter().flatten().take(room) {
                files.entry(path).or_insert_with_key(|path| found_by_listing(facts, turn, path));
            }
            // The final message may hand over a script that an earlier turn set aside.
            let message =
                end.final_message.filter(|_| facts.classifier.reviews()).unwrap_or_default();
            for (path, _) in step.held().filter(|(path, _)| mentions(message, file_name(path))) {
                let evidence =
                    Evidence { maker: Some(MadeBy::FileTool), ran: true, ..Default::default() };
                let earlier = Candidate { evidence, from_earlier_turn: true, ..Default::default() };
                files.entry(path.to_owned()).or_insert(earlier);
            }
        }
        if files.is_empty() {
            return None;
        }
        let has_changed = |(path, before): &(&String, &Fingerprint)| {
            !files.contains_key(*path)
                && facts.file(path).is_none_or(|it| it.fingerprint() != **before)
        };
        let edited =
            turn.touched.iter().filter(has_changed).map(|(path, _)| path.clone()).collect();
        let mut input = Self { files, edited, end };
        input.read_files(step, facts);
        Some(input)
    }

    pub fn is_from_earlier_turn(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|file| file.from_earlier_turn)
    }

    /// Reads each file's start, and finds what refers to it.
    fn read_files(&mut self, step: &Step, facts: &Facts<'_>) {
        let mut texts: BTreeMap<String, Rc<str>> = BTreeMap::new();
        for (path, file) in &mut self.files {
            let is_stored = step.record(path).is_some_and(|it| !it.state.occupies_path());
            if is_stored {
                file.head = step.bytes_of(facts, path).unwrap_or_default();
                file.size = file.head.len() as u64;
                texts.insert(path.clone(), scratch_vault_system::text(&file.head).into());
                file.head.truncate(HEAD_BYTES as usize);
            } else if let Some(stat) = facts.file(path) {
                (file.size, file.head) = (stat.len, facts.head(path, HEAD_BYTES));
                let is_cut = file.size > HEAD_BYTES && is_code(path) && !file.head.contains(&0);
                let whole = is_cut.then(|| facts.text(path)).flatten();
                texts.insert(
                    path.clone(),
                    whole.unwrap_or_else(|| scratch_vault_system::text(&file.head).into()),
                );
            }
        }
        let may_mention: HashSet<_> = texts.keys().chain(&self.edited).cloned().collect();
        let build_files = uses::build_files(facts, self.files.keys().map(String::as_str));
        for path in self.edited.iter().chain(&step.own().code_files).chain(&build_files) {
            if !texts.contains_key(path) && step.revision(path).is_none() {
                texts.extend(facts.text(path).map(|text| (path.clone(), text)));
            }
        }
        let names: Vec<_> = self.files.keys().map(|path| file_name(path).to_owned()).collect();
        let stems =
            names.iter().map(|name| name.rsplit_once('.').map_or(&**name, |(stem, _)| stem));
        let finders: Vec<_> = stems.map(memchr::memmem::Finder::new).collect();
        for (user, text) in &texts {
            let source = std::cell::LazyCell::new(|| Source::new(user, text));
            for ((path, file), stem) in self.files.iter_mut().zip(&finders) {
                let is_full = file.used_by.len().max(file.mentioned_by.len()) >= MAX_USERS;
                if path == user
                    || (is_full && !file.used_by.is_empty())
                    || stem.find(text.as_bytes()).is_none()
                {
                    continue;
                }
                if is_code(user) && source.uses(path) {
                    file.used_by.push(user.clone());
                } else if may_mention.contains(user) && mentions(text, file_name(path)) {
                    file.mentioned_by.push(user.clone());
                }
            }
        }
    }

    pub fn review(&self, step: &Step, facts: &Facts<'_>) -> Vec<Judged> {
        let requests = step.requests();
        let mut turn = review::Turn::new(&requests);
        turn.final_message = self.end.and_then(|end| end.final_message);
        turn.is_over = self.end.is_some();
        turn.edited = self.edited.iter().map(String::as_str).collect();
        let files: Vec<_> = self.files.iter().map(|(path, it)| it.describe(facts, path)).collect();
        let known = (facts.for_classifier(&step.catalog))
            .named_by_user(|path| requests.names(path))
            .new_files(|path| self.files.contains_key(path));
        let judgements = facts.classifier.review(&facts.classifier_root(), &turn, &files, &known);
        let judged = |(path, it): (&String, review::Judgement)| {
            Judged::new(path, it.kind(), it.rule(), it.reason()).with_outcome(it.outcome())
        };
        self.files.keys().zip(judgements).map(judged).collect()
    }
}

impl Candidate {
    fn describe<'c>(&'c self, facts: &Facts<'_>, path: &'c str) -> NewFile<'c> {
        let (evidence, mut file) = (&self.evidence, NewFile::new(path));
        file.maker = match evidence.maker {
            Some(MadeBy::FileTool) => Maker::FileTool,
            Some(MadeBy::Command) => Maker::Command,
            Some(MadeBy::Program) => Maker::Program,
            None if self.during_call => Maker::DuringCall,
            None => Maker::Unknown,
        };
        (file.size, file.head, file.ignored) = (self.size, &self.head, facts.is_ignored(path));
        if let Some((source, sha256)) = &evidence.copy_of {
            file.copy_of = Some(source);
            file.is_exact_copy =
                facts.content(path).is_some_and(|it| Some(it.version.sha256) == *sha256)
                    && facts.tracked(source) == Tracked::Yes;
        }
        (file.ran, file.read, file.consumed) = (evidence.ran, evidence.read, evidence.consumed);
        file.made_by = evidence.made_by.iter().map(String::as_str).collect();
        file.used_by = self.used_by.iter().map(String::as_str).collect();
        file.mentioned_by = self.mentioned_by.iter().map(String::as_str).collect();
        file
    }
}

/// The files that the turn's calls are known to have made. Before a command, those that it is about to make too.
fn followed(
    step: &Step,
    facts: &Facts<'_>,
    turn: &Turn,
    is_over: bool,
) -> BTreeMap<String, Candidate> {
    let exists = |path: &str| match step.record(path).map(|record| &record.state) {
        Some(PathState::Claimed { .. }) => !is_over,
        Some(PathState::Redirected { .. }) => false,
        Some(_) => true,
        None => facts.file(path).is_some() && step.state.occupant(path).is_none(),
    };
    let made = turn.files.iter().filter(|(path, it)| it.maker.is_some() && exists(path));
    let candidate = |it: &Evidence| Candidate { evidence: it.clone(), ..Candidate::default() };
    made.map(|(path, evidence)| (path.clone(), candidate(evidence))).collect()
}

/// The other files that were not there as the turn began, but for those that are another session's to judge.
fn unfollowed(step: &Step, facts: &Facts<'_>, turn: &Turn) -> Option<BTreeSet<String>> {
    let baseline = turn.has_baseline.then(|| facts.baseline(&step.session))??;
    let mut new = BTreeSet::from_iter(facts.untracked()?);
    new.retain(|path| !baseline.contains(&Fingerprint::of(path.bytes())));
    new.retain(|path| step.state.occupant(path).is_none() && facts.file(path).is_some());
    if new.is_empty() {
        return None;
    }
    let own_turn = step.turn_id();
    // A wanted file stays so through a stash, and one that was judged meanwhile is another session's.
    new.retain(|path| {
        step.catalog
            .verdict(path)
            .is_none_or(|it| it.turn == own_turn || (!it.is_wanted() && it.time < turn.began))
    });
    let others = step.state.sessions.iter().filter(|(id, _)| **id != step.session);
    let theirs = others.flat_map(|(_, other)| &other.turn).flat_map(|turn| &turn.files);
    let theirs = theirs.filter(|(_, evidence)| evidence.maker.is_some()).map(|(path, _)| path);
    for path in theirs {
        new.remove(path);
    }
    Some(new)
}

fn found_by_listing(facts: &Facts<'_>, turn: &Turn, path: &str) -> Candidate {
    let mut evidence = turn.files.get(path).cloned().unwrap_or_default();
    let modified = facts.file(path).map(|stat| stat.modified);
    let run = turn.runs.iter().rfind(|run| {
        modified.is_some_and(|time| time + CLOCK_LAG >= run.from && time <= run.to)
            && !run.files.contains(path)
    });
    evidence.made_by.extend(run.iter().flat_map(|run| run.files.iter().cloned()));
    Candidate { evidence, during_call: run.is_some(), ..Candidate::default() }
}
