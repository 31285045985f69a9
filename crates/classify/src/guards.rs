//! Grounds to keep a file that looks like scratch.

use crate::builtin::patterns::{self, Reach};
use crate::builtin::{conventions, lists};
use crate::name::Name;
use crate::suspect::Suspect;
use crate::text::{join, same_but_for_case, split};
use crate::verdict::Finding;
use crate::{Facts, Rule, Rules};

/// The file under suspicion, and the means to ask about it.
pub(crate) struct Guards<'a> {
    pub rules: &'a Rules,
    pub facts: &'a dyn Facts,
    pub relative: &'a str,
    pub folder: &'a str,
    pub name: &'a Name<'a>,
    /// The nearest project root, which is `folder` or lies above it.
    pub root: &'a str,
    pub peers: Peers,
}

/// Whether tracked scripts of the same pattern keep a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Peers {
    Count,
    /// They may be litter that was once committed, and the caller has better evidence.
    Ignore,
}

impl Guards<'_> {
    /// The first ground to keep the file. Git costs most to ask, so it comes last.
    pub fn objection(&self, suspect: &Suspect) -> Option<Finding> {
        self.layout(suspect).or_else(|| self.intent()).or_else(|| self.git(suspect))
    }

    fn layout(&self, suspect: &Suspect) -> Option<Finding> {
        let in_package = || Finding::new(Rule::PackageModule, "a module of a Python package");
        match suspect {
            Suspect::Folder { path, listed: false } => {
                let parent = split(path).0;
                (self.is_package(path) || (!parent.is_empty() && self.is_package(parent)))
                    .then(in_package)
                    .or_else(|| self.source_folder(path))
            }
            Suspect::Pattern(pattern) if pattern.reach == Reach::ProjectRoot => self.module_test(),
            Suspect::Pattern(_) => {
                let python = matches!(self.name.extension, "py" | "pyw");
                let module = self.folder != self.root || self.name.stem.starts_with('_');
                (python && module && self.is_package(self.folder)).then(in_package)
            }
            Suspect::BareRoot => conventions::entry_point(self.name).or_else(|| self.module_test()),
            Suspect::Folder { listed: true, .. } | Suspect::Regex(..) => None,
        }
    }

    /// Without a leading mark, these are also ordinary names for a package or a route.
    fn source_folder(&self, path: &str) -> Option<Finding> {
        let (parent, name) = split(path);
        let is_source = name.eq_ignore_ascii_case("tmp")
            || (name.eq_ignore_ascii_case("scratch")
                && (!self.rules.is_script(self.name.written)
                    || conventions::entry_point(self.name).is_some()));
        let in_project_root = || {
            matches!(parent, "" | "tmp")
                || self.facts.any_entry(parent, &lists::is_manifest) == Some(true)
        };
        (is_source && !in_project_root()).then(|| {
            Finding::new(
                Rule::SourceFolder,
                "a folder inside the source tree, not at a project's root",
            )
            .matching([path, "/"].concat())
        })
    }

    fn is_package(&self, folder: &str) -> bool {
        self.facts.neighbour_exists(&join(folder, "__init__.py"))
    }

    /// `test_cart.py` beside `cart.py` is how a flat project keeps its tests.
    fn module_test(&self) -> Option<Finding> {
        let (prefix, module) = self.name.written.split_at_checked("test_".len())?;
        let is_litter = |name: &Name| patterns::ALL.iter().any(|pattern| (pattern.matches)(name));
        (matches!(prefix, "test_" | "test-")
            && self.facts.neighbour_exists(&join(self.folder, module))
            && !Name::with(module, is_litter))
        .then(|| {
            Finding::new(Rule::ModuleTest, "the test of a module beside it")
                .matching(module.to_owned())
        })
    }

    fn intent(&self) -> Option<Finding> {
        if self.facts.promoted(self.relative) {
            return Some(Finding::new(Rule::Promoted, "it was promoted from the vault"));
        }
        let named = self.facts.named_by_user(self.relative);
        named.then(|| Finding::new(Rule::NamedByUser, "the user's message names it"))
    }

    fn git(&self, suspect: &Suspect) -> Option<Finding> {
        let finding = if self.facts.tracked(self.relative) {
            Finding::new(Rule::Tracked, "Git tracks a file at this path")
        } else {
            self.tracked_peers(suspect)?
        };
        Some(if self.facts.git_failed() {
            let why = "Git may track it or files like it, and could not be asked";
            Finding::new(Rule::GitUnavailable, why)
        } else {
            finding
        })
    }

    fn tracked_peers(&self, suspect: &Suspect) -> Option<Finding> {
        let alike = Finding::new(Rule::TrackedPeers, "Git tracks scripts like it in this folder");
        match suspect {
            Suspect::Folder { path, .. } => {
                let itself = &self.relative[path.len() + 1..];
                let is_source = |other: &str| {
                    !same_but_for_case(other, itself) && !lists::is_placeholder(split(other).1)
                };
                self.facts.any_tracked_below(path, &is_source).then(|| {
                    Finding::new(Rule::TrackedPeers, "Git tracks other files in this folder")
                        .matching([path, "/"].concat())
                })
            }
            _ if self.peers == Peers::Ignore => None,
            Suspect::Pattern(pattern) => self
                .any_tracked_script(|other| Name::with(other, |name| pattern.is_peer(name)))
                .then(|| alike.matching(pattern.spelling)),
            Suspect::Regex(_, regex) => self
                .any_tracked_script(|other| regex.is_match(other))
                .then(|| alike.matching(regex.source.clone())),
            Suspect::BareRoot => self.any_tracked_script(|_| true).then_some(alike),
        }
    }

    /// A tracked `.eslintrc.js` or `__init__.py` says nothing of the project's own naming.
    fn any_tracked_script(&self, test: impl Fn(&str) -> bool) -> bool {
        self.facts.any_tracked_in(self.folder, &|other| {
            self.rules.is_script(other)
                && !same_but_for_case(other, self.name.written)
                && test(other)
                && Name::with(other, |name| conventions::find(self.folder, name).is_none())
        })
    }
}
