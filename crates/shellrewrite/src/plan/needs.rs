//! Resolving each of a command's uses, and offering it to the held scripts.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use super::by_path::ByPath;
use super::held::{Held, Target};
use super::mentions;
use crate::facts::{Facts, Family, Role, Trust, Use};
use crate::path::{Workspace, file_name, is_below, stem_and_extension, tail};
use crate::programs::tests_started_in_code;
use crate::syntax::UNKNOWN;
use crate::{Analysis, Script, glob};

/// How many of a command's paths are looked up on disk, for links on their way.
const MAX_LINKS: usize = 64;
/// How often a script is tried against a word or a pattern. Past that only whole paths name one, and
/// the others are guarded.
const MAX_TRIES: usize = 2_000_000;

pub(super) fn needs<'s>(analysis: &Analysis<'_>, scripts: &'s [Script]) -> Vec<Held<'s>> {
    let Analysis { workspace, facts, .. } = analysis;
    let held: Vec<_> = scripts.iter().map(|script| Held::new(script, workspace.style)).collect();
    let mut matcher = Matcher {
        analysis,
        facts,
        workspace,
        by_path: ByPath::of(&held),
        tries_left: MAX_TRIES,
        held,
        copied: false,
        listed: BTreeSet::new(),
        links_left: MAX_LINKS,
    };
    if scripts.is_empty() {
        return matcher.held;
    }
    if analysis.declined().is_some() {
        matcher.text(Role::Code, &workspace.style.fold(analysis.command));
    }
    let mut trees = facts.uses.iter().filter(|used| matches!(used.role, Role::Tree { .. }));
    matcher.copied = trees.any(|used| matcher.covers_workspace(used));
    // Text that is written to a file is run later, when a script that it names may be another.
    for stored in [false, true] {
        let uses = facts.uses.iter().filter(|used| (used.role == Role::Stored) == stored);
        uses.for_each(|used| matcher.visit(used));
    }
    if matcher.tries_left == 0 {
        matcher.held.iter_mut().for_each(|held| (held.is_met, held.may_change) = (true, true));
    }
    matcher.held
}

/// Whether a use may stand for more than the workspace as a whole, or one file that is named in full.
pub(super) fn is_inexact(analysis: &Analysis<'_>, used: &Use) -> bool {
    let Analysis { workspace, facts, .. } = analysis;
    let text = analysis.text(used);
    match used.role {
        Role::Data => return false,
        Role::Stored => return facts.programs > 0,
        Role::Code | Role::FileNames | Role::Module => return true,
        Role::Run(_) | Role::Argument if mentions::is_module_name(text) => {
            return !text.starts_with('-');
        }
        _ if is_any_name(text) => return false,
        _ if text.contains(UNKNOWN) || text.contains("/..") => return true,
        _ if used.trust != Trust::Sure && !workspace.is_absolute(text) => return true,
        _ => {}
    }
    let Some(path) = workspace.resolve(facts.folder(used.folder), text) else { return true };
    match workspace.relative(&path) {
        // A copy of the whole workspace has its scripts under another root.
        None | Some("") => matches!(used.role, Role::Tree { .. }),
        Some(pattern) if used.pattern => {
            !glob::is_broad(pattern) || pattern.trim_start_matches("**/").contains('/')
        }
        Some(path) => match used.role {
            Role::Run(_) => false,
            // Its folder may be one that exists only for held scripts.
            Role::Overwrite { surely } => {
                !surely || path.contains('/') || stem_and_extension(path).1.is_empty()
            }
            Role::Enter | Role::Tests(_) | Role::Found => true,
            _ => stem_and_extension(text).1.is_empty() || text.starts_with('-'),
        },
    }
}

struct Matcher<'m, 's> {
    analysis: &'m Analysis<'m>,
    facts: &'m Facts,
    workspace: &'m Workspace,
    held: Vec<Held<'s>>,
    /// The workspace is copied whole, so its scripts may be named under another root.
    copied: bool,
    /// The patterns whose folder has been listed.
    listed: BTreeSet<String>,
    links_left: usize,
    by_path: Option<ByPath>,
    tries_left: usize,
}

impl Matcher<'_, '_> {
    fn visit(&mut self, used: &Use) {
        if used.role == Role::Data || used.role == Role::Stored && self.facts.programs == 0 {
            return;
        }
        let text = self.workspace.style.fold(self.analysis.text(used));
        match used.role {
            Role::Code | Role::Stored | Role::Module | Role::FileNames => {
                self.text(used.role, &text)
            }
            Role::Run(_) | Role::Argument | Role::Tests(Family::Python) => {
                self.text(used.role, &text);
                self.path(used, &text);
            }
            _ => self.path(used, &text),
        }
    }

    /// Whether every script may be tried once more.
    fn may_try_all(&mut self) -> bool {
        self.tries_left = self.tries_left.saturating_sub(self.held.len());
        self.tries_left > 0
    }

    fn text(&mut self, role: Role, text: &str) {
        if !self.may_try_all() {
            return;
        }
        let names = |held: &Held<'_>| match (role, held.script.only_by_name) {
            (Role::FileNames, _) => mentions::names_file(text, &held.path),
            (Role::Run(_) | Role::Argument, true) if !mentions::is_module_name(text) => false,
            (Role::Run(_) | Role::Argument | Role::Tests(_), _) => {
                mentions::as_module(file_name(text), &held.path)
            }
            (Role::Code | Role::Stored, true) => {
                mentions::names_file(text, &held.path) || mentions::imports(text, &held.path)
            }
            _ => mentions::in_code(text, &held.path),
        };
        for held in self.held.iter_mut().filter(|held| !held.replaced && names(held)) {
            (held.lend, held.may_change) = (true, true);
            held.executes |= !matches!(role, Role::FileNames | Role::Argument);
        }
        if matches!(role, Role::Code | Role::Stored) {
            self.tests_started_by(text);
            self.folders_named_by(text);
        }
    }

    /// As in `os.listdir("tmp")` and `import tmp.rows`.
    fn folders_named_by(&mut self, code: &str) {
        let mut answers = BTreeMap::new();
        for held in &mut self.held {
            let Some(folder) = held.own_folder().filter(|_| !held.replaced) else { continue };
            let folder = folder.to_owned();
            let (is_quoted, is_imported) =
                *answers.entry(folder.clone()).or_insert_with_key(|it| {
                    (mentions::quotes_folder(code, it), mentions::imports(code, it))
                });
            if is_quoted {
                (held.guessed, held.may_change) = (true, true);
            } else if is_imported {
                held.reach(&folder);
            }
        }
    }

    fn tests_started_by(&mut self, code: &str) {
        if self.held.iter().any(|held| mentions::is_test(&held.path, Family::Any)) {
            for family in tests_started_in_code(code) {
                let present = self.held.iter_mut().filter(|held| !held.script.only_by_name);
                let tests = present.filter(|held| mentions::is_test(&held.path, family));
                tests.for_each(|test| test.guessed = true);
            }
        }
    }

    /// A pattern with no match is passed on as it is, and the program fails.
    fn lend_if_nothing_else_matches(&mut self, pattern: &str) {
        let Some(list_folder) = self.analysis.list_folder else { return };
        let (folder, name) = pattern.rsplit_once('/').unwrap_or(("", pattern));
        let matches = |held: &Held<'_>| {
            !held.lend && !held.script.only_by_name && Target::Pattern(pattern).matches(&held.path)
        };
        if folder.contains(['*', '?', '['])
            || !self.may_try_all()
            || !self.held.iter().any(matches)
            || !self.listed.insert(pattern.to_owned())
        {
            return;
        }
        let style = self.workspace.style;
        let names = list_folder(&style.display(&format!("{}/{folder}", self.workspace.root())));
        let is_visible = |other: &&String| !other.starts_with('.') || name.starts_with('.');
        if !names.iter().filter(is_visible).any(|other| glob::matches(name, &style.fold(other))) {
            self.held.iter_mut().filter(|held| matches(held)).for_each(|held| held.lend = true);
        }
    }

    fn path(&mut self, used: &Use, text: &str) {
        self.pass_through(used, text);
        self.follow_links(used, text);
        if is_any_name(text)
            && !matches!(used.role, Role::Enter | Role::Overwrite { .. })
            && self.may_try_all()
        {
            self.held.iter_mut().for_each(|held| held.is_met = true);
        }
        let unknown = if used.pattern { text.rfind(UNKNOWN) } else { None };
        let unknown_folder = unknown
            .is_some_and(|at| at == 0 || text[..at].contains(UNKNOWN) || text[at..].contains('/'));
        let path = if unknown_folder { None } else { self.resolve(used, text) };
        let mut certain =
            path.is_some() && (used.trust == Trust::Sure || self.workspace.is_absolute(text));
        match path.as_deref().map(|path| (path, self.workspace.relative(path))) {
            Some((_, Some(relative))) => {
                certain =
                    certain || used.trust == Trust::Unchecked && self.is_in_existing_folder(used);
                let target =
                    if used.pattern { Target::Pattern(relative) } else { Target::Path(relative) };
                if !is_any_name(relative) {
                    self.offer(used, target, certain);
                }
                if matches!(used.role, Role::Matched { .. }) {
                    self.lend_if_nothing_else_matches(relative);
                }
            }
            Some((path, None)) => self.outside(used, path),
            None => {}
        }
        if !certain || self.copied && !matches!(used.role, Role::Tree { .. }) {
            let pattern = if certain { file_name(text) } else { tail(text, unknown) };
            if !pattern.is_empty() && !is_any_name(pattern) {
                let root = self.workspace.style.fold(self.workspace.root());
                self.offer(used, Target::Tail { pattern, root: root.trim_matches('/') }, false);
            } else if matches!(used.role, Role::Tests(_))
                || used.role == Role::Fed && !certain && unknown.is_none()
            {
                self.offer(used, Target::Path(""), false);
            }
        }
    }

    fn offer(&mut self, used: &Use, target: Target<'_>, certain: bool) {
        let mut site =
            if let Role::Run(site) = used.role { site.filter(|_| certain) } else { None };
        let only = match target {
            Target::Path(path) => self.by_path.as_mut().and_then(|it| it.only(path)),
            _ => None,
        };
        if let Some(only) = only {
            only.into_iter().for_each(|at| self.held[at].meet(used.role, target, &mut site));
        } else if self.may_try_all() {
            self.held.iter_mut().for_each(|held| held.meet(used.role, target, &mut site));
        }
    }

    fn follow_links(&mut self, used: &Use, text: &str) {
        let is_asked = self.analysis.real_path.is_some() && self.links_left > 0;
        if !is_asked || used.role == Role::Enter || text.contains(UNKNOWN) {
            return;
        }
        self.links_left -= 1;
        let path = self.workspace.resolve(self.facts.folder(used.folder), self.analysis.text(used));
        if let Some(real) = path.and_then(|path| self.analysis.through_links(&path)) {
            let real = self.workspace.style.fold(&real);
            let target = if used.pattern { Target::Pattern(&real) } else { Target::Path(&real) };
            self.offer(used, target, false);
        }
    }

    /// `tmp/../a.py` needs `tmp`.
    fn pass_through(&mut self, used: &Use, text: &str) {
        if text.contains("/..")
            && let Some(path) = text.split_once("/..").and_then(|(way, _)| self.resolve(used, way))
            && let Some(relative) = self.workspace.relative(&path)
            && self.may_try_all()
        {
            self.held.iter_mut().for_each(|held| held.reach(relative));
        }
    }

    fn outside(&mut self, used: &Use, path: &str) {
        let workspace = self.workspace;
        match used.role {
            Role::Tests(_) | Role::Fed | Role::Searched | Role::Tree { .. }
                if self.covers_workspace(used) =>
            {
                self.offer(used, Target::Path(""), false)
            }
            // A script may be run by the path where it is kept.
            Role::Run(_) if self.may_try_all() => {
                for held in &mut self.held {
                    let kept =
                        held.script.moved.as_ref().and_then(|to| workspace.resolve(None, to));
                    held.executes |= kept.is_some_and(|kept| workspace.style.same(&kept, path));
                }
            }
            _ => {}
        }
    }

    /// The normal path, in the spelling that is compared.
    fn resolve(&self, used: &Use, text: &str) -> Option<String> {
        let path = self.workspace.resolve(self.facts.folder(used.folder), text)?;
        Some(match self.workspace.style.fold(&path) {
            Cow::Owned(folded) => folded,
            Cow::Borrowed(_) => path,
        })
    }

    fn covers_workspace(&self, used: &Use) -> bool {
        let root = self.workspace.style.fold(self.workspace.root());
        self.resolve(used, self.analysis.text(used)).is_some_and(|path| {
            self.workspace.relative(&path) == Some("")
                || is_below(&root, path.trim_end_matches('/'))
        })
    }

    /// A `cd` into the workspace, or into a folder that holds a script, cannot have failed.
    fn is_in_existing_folder(&self, used: &Use) -> bool {
        let Some(folder) = self.resolve(used, ".") else { return false };
        self.workspace.relative(&folder).is_some_and(|folder| {
            folder.is_empty() || self.held.iter().any(|held| is_below(&held.path, folder))
        })
    }
}

/// A variable that stands for a whole name is not taken to mean every script.
fn is_any_name(path: &str) -> bool {
    path.contains(UNKNOWN) && path.chars().all(|c| matches!(c, UNKNOWN | '.'))
}
