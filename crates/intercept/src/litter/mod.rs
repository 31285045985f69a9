//! Gathering the evidence on files that may be litter, for a turn's review, `tidy` and `check` alike.

mod added;
pub(crate) mod instructions;
mod outside;
mod references;
mod report;
mod survey;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use scratch_vault_classify::review::{Judgement, Maker, NewFile, NewFolder, Outcome, Turn};
use scratch_vault_classify::{Classifier, Facts as _, Rule, purpose};
use scratch_vault_system::read_each;

use self::references::{References, Watched};
pub use self::report::{InUse, Item, Litter, Report};
pub use self::survey::{Error, Scope};
use crate::facts::DiskFacts;
use crate::model::{Evidence, Judged, MadeBy};
use crate::observe::{Facts, Reader};
use crate::paths::{all_below, folders_of};

const HEAD_BYTES: u64 = 16 << 10;
/// The rule by which the classifier names a whole folder.
const NEW_FOLDER: &str = "new-folder";

/// A file to be judged, with what is remembered of it.
#[derive(Debug, Default)]
pub(crate) struct Candidate {
    pub evidence: Evidence,
    /// Whether an earlier review pointed it out or set it aside.
    pub was_litter: bool,
    /// Whether that was for its folder.
    pub was_in_litter_folder: bool,
    /// Whether it is still set aside, and is judged only because the final message speaks of it.
    pub is_set_aside: bool,
    /// Whether only its name is of interest, which spares opening it.
    pub is_name_only: bool,
    /// Whether it is we who have Git ignore it just now.
    pub is_hidden: bool,
    pub link_to: Option<String>,
    pub head: Vec<u8>,
    pub is_ignored: bool,
    pub is_exact_copy: bool,
}

/// Some files to judge, and the project that they lie in.
pub(crate) struct Case<'a> {
    pub facts: &'a Facts<'a>,
    pub classifier: &'a Classifier,
    pub files: BTreeMap<String, Candidate>,
    /// For `tidy` and `check`, one in which nothing was said.
    pub turn: Turn<'a>,
    pub is_a_turn: bool,
    /// The untracked files that are not to be judged. Without them no folder is known to be new.
    pub older: Option<Vec<String>>,
    /// The folders that the turn's commands made.
    pub made_folders: BTreeSet<String>,
    /// The bytes that count for a path, where they are not those on disk: a held script's, or what is staged.
    pub elsewhere: HashMap<String, Vec<u8>>,
    pub is_wanted: &'a dyn Fn(&str) -> bool,
    /// Every file that could refer to another; `None` if they cannot be listed.
    pub project: &'a dyn Fn() -> Option<Vec<String>>,
}

/// What came of one file.
pub(crate) struct Finding {
    pub judged: Judged,
    pub is_sure: bool,
    pub needed_by: Option<String>,
    /// The outermost folder above it that holds only files of this case.
    pub new_folder: Option<String>,
}

impl Case<'_> {
    /// A first look tells whether anything is suspect. Only then is the project searched for what needs it.
    pub fn judge(mut self, progress: &mut dyn FnMut(usize)) -> Vec<Finding> {
        self.read_heads();
        let paths: HashSet<_> = self.files.keys().cloned().collect();
        let known =
            self.facts.on_disk().promoted(self.is_wanted).new_files(|it| paths.contains(it));
        let (folders, none) = (self.new_folders(&known), References::default());
        let mut judgements = self.review(&known, &folders, &none, "");
        let is_suspect =
            |it: &Judgement, file: &Candidate| it.outcome() > Outcome::Keep && !file.is_set_aside;
        let mut is_whole = true;
        if judgements.iter().zip(self.files.values()).any(|(it, file)| is_suspect(it, file)) {
            // Should a folder turn out to be needed, its files stand on their own.
            if judgements.iter().any(|it| it.rule() == NEW_FOLDER) {
                judgements = self.review(&known, &BTreeSet::new(), &none, "");
            }
            let mut watched = Vec::new();
            for ((path, file), it) in self.files.iter().zip(&judgements) {
                let may_be_litters =
                    file.evidence.maker.is_some() && it.rule() == Rule::NoRule.id();
                if is_suspect(it, file) || may_be_litters {
                    watched.push(Watched::file(path, it, &file.head));
                }
            }
            self.look_closer(&watched);
            watched.extend(folders.iter().map(|folder| Watched::folder(folder)));
            let references = references::find(&self, &watched, progress);
            let paths = watched.iter().filter(|it| it.is_suspect).map(|it| &*it.path);
            let instructions = instructions::above(self.facts, paths, self.is_a_turn);
            judgements = self.review(&known, &folders, &references, &instructions);
            is_whole = references.is_whole;
        }
        let finding = |(path, it): (String, Judgement)| {
            let new_folder = folders_of(&path).find(|it| folders.contains(*it)).map(str::to_owned);
            let mut judged = Judged::of(path, &it);
            judged.folder = new_folder.clone().filter(|_| it.rule() == NEW_FOLDER);
            if !is_whole && it.outcome() == Outcome::SetAside {
                judged =
                    judged.doubted("unsearched", "the project could not be searched for its uses");
            }
            let needed_by = it.needed_by().map(str::to_owned);
            Finding { judged, is_sure: it.is_sure() && is_whole, needed_by, new_folder }
        };
        self.files.into_keys().zip(judgements).map(finding).collect()
    }

    /// Of a file that no session made, only a mark matters until its name has made it a suspect.
    fn read_heads(&mut self) {
        let (facts, reader, elsewhere) = (self.facts, self.facts.reader(), &self.elsewhere);
        let files =
            self.files.iter_mut().filter(|(_, it)| !it.is_name_only && it.link_to.is_none());
        let files: Vec<_> = files.collect();
        let heads = read_each(&files, |(path, file)| {
            let head = head(reader, elsewhere, path);
            let is_marked = || purpose(path, &head).is_some_and(|it| it.is_mark);
            if file.evidence.maker.is_some() || is_marked() { head } else { Vec::new() }
        });
        for ((path, file), head) in files.into_iter().zip(heads) {
            let source = file.evidence.copied_from.as_deref();
            file.is_exact_copy = source.is_some_and(|source| facts.can_be_had_from(path, source));
            file.head = head;
        }
    }

    fn look_closer(&mut self, watched: &[Watched]) {
        for Watched { path, .. } in watched.iter().filter(|it| it.is_suspect) {
            let head = head(self.facts.reader(), &self.elsewhere, path);
            if let Some(file) = self.files.get_mut(path) {
                (file.head, file.is_ignored) =
                    (head, self.is_a_turn && !file.is_hidden && self.facts.is_ignored(path));
            }
        }
    }

    fn new_folders(&self, known: &DiskFacts<'_>) -> BTreeSet<String> {
        let Some(older) = &self.older else { return BTreeSet::new() };
        let mut is_new = HashMap::new();
        let occupied: HashSet<_> = older.iter().flat_map(|path| folders_of(path)).collect();
        let outermost = self.files.keys().filter_map(|path| {
            folders_of(path).find(|folder| {
                let find =
                    || !occupied.contains(folder) && !known.any_tracked_below(folder, &|_| true);
                *is_new.entry(*folder).or_insert_with(find)
            })
        });
        outermost.map(str::to_owned).collect()
    }

    fn review(
        &self,
        known: &DiskFacts<'_>,
        folders: &BTreeSet<String>,
        references: &References,
        instructions: &str,
    ) -> Vec<Judgement> {
        let folders = folders.iter().map(|path| {
            let mut folder = NewFolder::new(path);
            folder.is_made = self.made_folders.contains(path);
            let mut files = self.files.range(all_below(path));
            folder.was_litter = files.all(|(_, file)| file.was_in_litter_folder);
            folder.named_by = references.mentioned_by(path);
            folder
        });
        let mut turn = self.turn.clone();
        (turn.folders, turn.instructions) = (folders.collect(), instructions);
        let files = self.files.iter().map(|(path, candidate)| {
            let (evidence, mut file) = (&candidate.evidence, NewFile::new(path));
            file.maker = match evidence.maker {
                Some(MadeBy::FileTool) => Maker::FileTool,
                Some(MadeBy::Command) => Maker::Command,
                Some(MadeBy::Program) => Maker::Program,
                None => Maker::Unknown,
            };
            (file.head, file.ignored) = (&candidate.head, candidate.is_ignored);
            (file.copy_of, file.is_exact_copy) =
                (evidence.copied_from.as_deref(), candidate.is_exact_copy);
            file.is_typed_out = evidence.is_typed_out;
            (file.is_moved, file.link_to) = (evidence.is_moved, candidate.link_to.as_deref());
            (file.was_litter, file.is_set_aside) = (candidate.was_litter, candidate.is_set_aside);
            (file.ran, file.read, file.consumed) = (evidence.ran, evidence.read, evidence.consumed);
            let makers = evidence.made_by.iter().filter(|maker| self.files.contains_key(*maker));
            file.made_by = makers.map(String::as_str).collect();
            (file.used_by, file.mentioned_by) =
                (references.used_by(path), references.mentioned_by(path));
            file.used_by.extend(evidence.is_scheduled.then_some("a job or a service"));
            file
        });
        let files: Vec<_> = files.collect();
        self.classifier.review(&self.facts.classifier_root(), &turn, &files, known)
    }
}

fn head(reader: Reader<'_>, elsewhere: &HashMap<String, Vec<u8>>, path: &str) -> Vec<u8> {
    match elsewhere.get(path) {
        Some(bytes) => bytes[..bytes.len().min(HEAD_BYTES as usize)].to_vec(),
        None => reader.entry(path).map(|it| reader.head(path, &it, HEAD_BYTES)).unwrap_or_default(),
    }
}
