//! Searching all of a project's files for those that use or mention a suspect.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use scratch_vault_classify::review::{Judgement, Kind, Outcome};

use super::{Case, outside};
use crate::machine::Kind as EntryKind;
use crate::observe::LARGEST_SOURCE;
use crate::paths::{file_name, folders_of, is_below};
use crate::source::{Source, defined_names, is_code, mentions, modules_of, names_folder};

/// Besides code, the files that link to a document or a picture, or load data.
const REFERRING_EXTENSIONS: &[&str] =
    &["md", "mdx", "rst", "adoc", "tex", "json", "xml", "css", "scss", "less"];
/// One file that stays is enough to keep another, but many of its users may be litter themselves.
const MAX_SUSPECT_USERS: usize = 8;
/// The fastest kind of search takes some kilobytes for each name.
const MAX_NEEDLES_IN_A_TABLE: usize = 1000;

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
    for (count, user) in users.into_iter().enumerate() {
        // What follows the review needs some of the time too.
        if case.facts.time_left() < case.facts.session.time_limit / 3 {
            search.found.is_whole = false;
            break;
        }
        search.read(user);
        progress(count + 1);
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

struct Search<'a> {
    case: &'a Case<'a>,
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
            case,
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

    fn read(&mut self, user: &str) {
        let case = self.case;
        let (elsewhere, entry) = (case.elsewhere.get(user), case.facts.entry(user));
        if elsewhere.is_none() && entry.as_ref().is_some_and(|it| it.kind == EntryKind::Link) {
            return self.follow_link(user);
        }
        let is_of_turn =
            case.is_a_turn && (case.files.contains_key(user) || self.edited.contains(user));
        let (is_code, extension) = (is_code(user), extension(user));
        let can_refer = is_code
            || REFERRING_EXTENSIONS.contains(&extension)
            || (is_of_turn && extension == "txt");
        if self.by_needle.is_empty() || !can_refer || user.ends_with("ignore") {
            return;
        }
        let bytes = match (elsewhere, entry) {
            (Some(bytes), _) => Cow::from(&bytes[..bytes.len().min(LARGEST_SOURCE as usize)]),
            (None, Some(entry)) if entry.len <= LARGEST_SOURCE => {
                case.facts.head(user, &entry, LARGEST_SOURCE).into()
            }
            _ => return,
        };
        let text = scratch_vault_system::text(&bytes);
        let source = LazyCell::new(|| Source::new(user, &text));
        // Old notes speak of many a `debug.py`, but a README tells people to run this one.
        let speaks_for_scripts =
            is_of_turn || file_name(user).to_ascii_lowercase().starts_with("readme");
        for target in self.targets_in(&text).into_iter().filter(|it| it.path != user) {
            let (path, name) = (&*target.path, file_name(&target.path));
            if self.found.uses.get(path).is_some_and(|users| users.len() > MAX_SUSPECT_USERS) {
                continue;
            }
            if matches!(target.by, By::Running | By::Compiling { .. })
                && is_code
                && source.uses(path)
            {
                self.note(true, path, user);
                continue;
            }
            let is_mentioned = match target.by {
                By::Running => speaks_for_scripts && mentions(&text, name),
                By::Compiling { is_marked: true } if self::extension(path) == extension => {
                    is_of_turn || !case.is_a_turn
                }
                By::FolderName => !is_below(user, path) && names_folder(&text, name),
                _ => mentions(&text, name),
            };
            if is_mentioned {
                self.note(false, path, user);
            }
        }
    }

    /// A link needs the file that it leads to, or every file of the folder.
    fn follow_link(&mut self, link: &str) {
        let Some(target) = self.case.facts.link_target(link) else { return };
        let below =
            self.case.files.range(crate::paths::all_below(&target)).map(|(path, _)| &**path);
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
