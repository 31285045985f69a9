//! Searching all of a project's files for those that use or mention a suspect.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use scratch_vault_classify::review::{Judgement, Kind, Outcome};
use scratch_vault_system::read_each;

use super::{Candidate, Case, outside};
use crate::machine::Kind as EntryKind;
use crate::observe::{LARGEST_SOURCE, Reader};
use crate::paths::{file_name, folders_of, is_below};
use crate::source::{Source, defined_names, is_code, mentions, modules_of, names_folder};

/// Besides code, the files that link to a document or a picture, or load data.
const REFERRING_EXTENSIONS: &[&str] =
    &["md", "mdx", "rst", "adoc", "tex", "json", "xml", "css", "scss", "less"];
/// One file that stays is enough to keep another, but many of its users may be litter themselves.
const MAX_SUSPECT_USERS: usize = 8;
/// The fastest kind of search takes some kilobytes for each name.
const MAX_NEEDLES_IN_A_TABLE: usize = 1000;
/// Files are read together in batches, each of which is spared what the earlier ones have found.
const FILES_PER_BATCH: usize = 2048;

/// A file or a folder that is looked for.
pub(super) struct Watched {
    pub path: String,
    pub is_suspect: bool,
    by: By,
    /// What a marked source file defines. In Go and its like, a neighbour uses that with no import.
    defines: Vec<String>,
}

/// How a text can refer to it.
#[derive(Clone, Copy, PartialEq)]
enum By {
    /// It can be imported or run.
    Running,
    /// The same, or named; if `is_marked`, as a module or a class too.
    Compiling {
        is_marked: bool,
    },
    Name,
    /// Names such as `2` stand in many texts, and code that has a log's name is what writes it.
    LinkAlone,
    FolderName,
}

impl Watched {
    pub fn file(path: &str, judgement: &Judgement, head: &[u8]) -> Self {
        let is_suspect = judgement.outcome() > Outcome::Keep;
        let by = match judgement.kind() {
            Kind::Junk | Kind::Log | Kind::Binary => By::LinkAlone,
            Kind::Script | Kind::Source if !is_suspect && path.contains('/') => By::LinkAlone,
            Kind::Script => By::Running,
            Kind::Source => By::Compiling { is_marked: judgement.rule() == "marked" },
            Kind::Backup if is_code(path) => By::Running,
            _ => By::Name,
        };
        let defines = match by {
            By::Compiling { is_marked: true } => defined_names(&scratch_vault_system::text(head)),
            _ => Vec::new(),
        };
        Self { path: path.to_owned(), is_suspect, by, defines }
    }

    pub fn folder(path: &str) -> Self {
        Self { path: path.to_owned(), is_suspect: false, by: By::FolderName, defines: Vec::new() }
    }

    /// Every text that refers to it has one of these.
    fn needles(&self) -> impl Iterator<Item = &str> {
        let names = match self.by {
            By::LinkAlone => Vec::new(),
            By::Name | By::FolderName => vec![file_name(&self.path)],
            _ => modules_of(&self.path).map(file_name).collect(),
        };
        // A stylesheet that is only part of others is used without its `_`.
        let is_style = matches!(extension(&self.path), "scss" | "less");
        let names =
            names.into_iter().map(move |it| if is_style { it.trim_start_matches('_') } else { it });
        names.chain(self.defines.iter().map(String::as_str)).filter(|it| !it.is_empty())
    }
}

#[derive(Default)]
pub(super) struct References {
    uses: HashMap<String, Vec<String>>,
    mentions: HashMap<String, Vec<String>>,
    /// Whether every file of the project was searched.
    pub is_whole: bool,
}

impl References {
    pub fn used_by(&self, path: &str) -> Vec<&str> {
        self.uses.get(path).into_iter().flatten().map(String::as_str).collect()
    }

    pub fn mentioned_by(&self, path: &str) -> Vec<&str> {
        self.mentions.get(path).into_iter().flatten().map(String::as_str).collect()
    }

    fn has_enough_users(&self, path: &str) -> bool {
        self.uses.get(path).is_some_and(|users| users.len() > MAX_SUSPECT_USERS)
    }
}

pub(super) fn find(
    case: &Case<'_>,
    watched: &[Watched],
    progress: &mut dyn FnMut(usize),
) -> References {
    let Some(mut search) = Search::new(case, watched) else { return References::default() };
    let project = (case.project)();
    search.found.is_whole = project.is_some();
    // The turn's own files count even if Git ignores them.
    let own = case.files.keys().map(String::as_str).chain(case.turn.edited.iter().copied());
    let users: BTreeSet<_> = own.chain(project.iter().flatten().map(String::as_str)).collect();
    let (users, reader) = (Vec::from_iter(users), case.facts.reader());
    // What follows the review needs some of the time too.
    let reserve = case.facts.session.time_limit / 3;
    let mut count = 0;
    for batch in users.chunks(FILES_PER_BATCH) {
        let read = |user: &&str| (reader.time_left() >= reserve).then(|| search.read(reader, user));
        for (user, read) in batch.iter().zip(read_each(batch, read)) {
            match read {
                Some(Read::Link) => search.follow_link(user, case.facts.link_target(user)),
                Some(Read::Text(references)) => {
                    for Reference { path, is_use } in references {
                        if !search.found.has_enough_users(path) {
                            search.note(is_use, path, user);
                        }
                    }
                }
                None => search.found.is_whole = false,
            }
        }
        count += batch.len();
        progress(count);
    }
    for (caller, text) in outside::callers(case.facts) {
        for target in search.targets_in(&text) {
            if target.by == By::Running && caller.calls(case.facts, &text, &target.path) {
                search.note(true, &target.path, &caller.name);
            }
        }
    }
    search.found
}

/// What one file turned out to be.
enum Read<'a> {
    Link,
    Text(Vec<Reference<'a>>),
}

struct Reference<'a> {
    path: &'a str,
    /// Otherwise it is only mentioned.
    is_use: bool,
}

struct Search<'a> {
    files: &'a BTreeMap<String, Candidate>,
    elsewhere: &'a HashMap<String, Vec<u8>>,
    is_a_turn: bool,
    needles: AhoCorasick,
    by_needle: Vec<Vec<&'a Watched>>,
    by_path: HashMap<&'a str, &'a Watched>,
    edited: HashSet<&'a str>,
    found: References,
}

impl<'a> Search<'a> {
    fn new(case: &'a Case<'a>, watched: &'a [Watched]) -> Option<Self> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (needle, target) in
            watched.iter().flat_map(|it| it.needles().map(move |needle| (needle, it)))
        {
            groups.entry(needle).or_default().push(target);
        }
        let kind = (groups.len() <= MAX_NEEDLES_IN_A_TABLE).then_some(AhoCorasickKind::DFA);
        Some(Self {
            files: &case.files,
            elsewhere: &case.elsewhere,
            is_a_turn: case.is_a_turn,
            needles: AhoCorasick::builder().kind(kind).build(groups.keys()).ok()?,
            by_needle: groups.into_values().collect(),
            by_path: watched.iter().map(|it| (&*it.path, it)).collect(),
            edited: case.turn.edited.iter().copied().collect(),
            found: References::default(),
        })
    }

    fn targets_in(&self, text: &str) -> Vec<&'a Watched> {
        let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let whole = self.needles.find_overlapping_iter(text).filter(|it| {
            !text[..it.start()].ends_with(in_word) && !text[it.end()..].starts_with(in_word)
        });
        let needles: BTreeSet<_> = whole.map(|it| it.pattern().as_usize()).collect();
        needles.into_iter().flat_map(|at| &self.by_needle[at]).copied().collect()
    }

    fn read(&self, reader: Reader<'_>, user: &str) -> Read<'a> {
        let (elsewhere, entry) = (self.elsewhere.get(user), reader.entry(user));
        if elsewhere.is_none() && entry.as_ref().is_some_and(|it| it.kind == EntryKind::Link) {
            return Read::Link;
        }
        let extension = extension(user);
        let can_refer = is_code(user)
            || REFERRING_EXTENSIONS.contains(&extension)
            || (extension == "txt" && self.is_of_turn(user));
        let bytes = match (elsewhere, entry) {
            _ if self.by_needle.is_empty() || !can_refer || user.ends_with("ignore") => None,
            (Some(bytes), _) => Some(Cow::from(&bytes[..bytes.len().min(LARGEST_SOURCE as usize)])),
            (None, Some(entry)) if entry.len <= LARGEST_SOURCE => {
                Some(reader.head(user, &entry, LARGEST_SOURCE).into())
            }
            _ => None,
        };
        let references = bytes.map(|it| self.references_in(user, &scratch_vault_system::text(&it)));
        Read::Text(references.unwrap_or_default())
    }

    fn is_of_turn(&self, user: &str) -> bool {
        self.is_a_turn && (self.files.contains_key(user) || self.edited.contains(user))
    }

    fn references_in(&self, user: &str, text: &str) -> Vec<Reference<'a>> {
        let source = LazyCell::new(|| Source::new(user, text));
        let reference = |target: &'a Watched| {
            let (path, name) = (&*target.path, file_name(&target.path));
            let can_be_used = matches!(target.by, By::Running | By::Compiling { .. });
            if can_be_used && is_code(user) && source.uses(path) {
                return Some(Reference { path, is_use: true });
            }
            let is_mentioned = match target.by {
                // Old notes speak of many a `debug.py`, but a README tells people to run this one.
                By::Running => {
                    let is_readme = file_name(user).to_ascii_lowercase().starts_with("readme");
                    (is_readme || self.is_of_turn(user)) && mentions(text, name)
                }
                By::Compiling { is_marked: true } if extension(path) == extension(user) => {
                    self.is_of_turn(user) || !self.is_a_turn
                }
                By::FolderName => !is_below(user, path) && names_folder(text, name),
                _ => mentions(text, name),
            };
            is_mentioned.then_some(Reference { path, is_use: false })
        };
        let is_open = |it: &&Watched| it.path != user && !self.found.has_enough_users(&it.path);
        self.targets_in(text).into_iter().filter(is_open).filter_map(reference).collect()
    }

    /// A link needs the file that it leads to, or every file of the folder.
    fn follow_link(&mut self, link: &str, target: Option<String>) {
        let Some(target) = target else { return };
        let below = self.files.range(crate::paths::all_below(&target)).map(|(path, _)| &**path);
        for path in folders_of(&target).chain([&*target]).chain(below) {
            if let Some(watched) = self.by_path.get(path).filter(|_| !is_below(link, path)) {
                self.note(watched.by != By::FolderName, path, link);
            }
        }
    }

    fn note(&mut self, is_use: bool, path: &str, user: &str) {
        let lists = if is_use { &mut self.found.uses } else { &mut self.found.mentions };
        let users = lists.entry(path.to_owned()).or_default();
        let is_suspect = self.by_path.get(user).is_some_and(|it| it.is_suspect);
        if users.len() < MAX_SUSPECT_USERS + usize::from(!is_suspect) {
            users.push(user.to_owned());
        }
    }
}

fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |it| it.1)
}
