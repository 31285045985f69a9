//! What sort of folder a file lies in.

use super::File;
use super::name::words;
use super::vocabulary::{
    COLLECTION_DIRS, PLAN_DIRS, TEST_DIRS, TOOL_DIRS, TOOL_OUTPUT_DIRS, UNJUDGED_DIRS,
};
use crate::Rule;
use crate::builtin::lists;
use crate::builtin::words::TEMPORARY;
use crate::text::{segments, split};

impl<'a> File<'a> {
    /// The nearest project root.
    pub fn root(&self) -> &'a str {
        self.root.get_or_init(|| self.layout.nearest_root(self.folder))
    }

    pub fn is_at_root(&self) -> bool {
        self.folder.is_empty() || self.layout.is_project(self.folder)
    }

    /// At the root of a project with a language's manifest. A repository of notes, pictures or
    /// loose scripts keeps its content at its root.
    pub fn is_at_root_of_code(&self) -> bool {
        self.is_at_root() && self.is_in_code_project()
    }

    pub fn is_in_code_project(&self) -> bool {
        let mut manifests = lists::NESTED_MANIFESTS.iter().filter(|name| **name != ".git");
        manifests.any(|name| self.layout.has(self.root(), name))
    }

    /// In a folder of exercises or recipes, where any verb may open a name.
    pub fn is_among_many_scripts(&self) -> bool {
        self.layout.is_collection(self.folder, |name| self.classifier.is_script(name))
    }

    /// Below the root, beside tracked files of its extension: one more of `messages/*.json`.
    pub fn is_among_its_kind(&self) -> bool {
        let is_alike = |other: &str| other.ends_with(&format!(".{}", self.name.extension));
        !self.is_at_root() && self.layout.facts.any_tracked_in(self.folder, &is_alike)
    }

    /// Directly in `scripts/` or its like.
    pub fn is_in_tool_folder(&self) -> bool {
        is_among(split(self.folder).1, TOOL_DIRS)
    }

    pub fn is_in_test_folder(&self) -> bool {
        segments(self.folder).any(|name| is_among(name, TEST_DIRS))
    }

    pub fn is_in_unjudged_folder(&self) -> bool {
        segments(self.folder).any(|name| is_among(name, UNJUDGED_DIRS))
    }

    pub fn is_in_tool_output_folder(&self) -> bool {
        let mut folders = segments(self.folder);
        let (top, next) = (folders.next().unwrap_or_default(), folders.next().unwrap_or_default());
        segments(self.folder).any(|name| is_among(name, TOOL_OUTPUT_DIRS))
            || (top.starts_with('.') && next == "artifacts")
    }

    /// A folder for plans, or a hidden one, where agents' frameworks keep their rules and notes.
    pub fn is_in_plan_folder(&self) -> bool {
        let is_for_plans = |name: &str| name.starts_with('.') || is_among(name, PLAN_DIRS);
        segments(self.folder).any(is_for_plans)
            && segments(self.folder_below_root()).any(is_for_plans)
    }

    /// `migrations/`, `examples/`, or a tool's hidden folder such as `.github/`.
    pub fn is_in_collection(&self) -> bool {
        let collects = |name: &str| name.starts_with('.') || is_among(name, COLLECTION_DIRS);
        segments(self.folder).any(collects) && segments(self.folder_below_root()).any(collects)
    }

    pub fn is_in_protected_folder(&self) -> bool {
        let protection = self.classifier.protection(self.path, self.root(), self.layout.style);
        protection.is_some_and(|finding| finding.rule == Rule::ProtectedDir)
    }

    pub fn is_in_package(&self) -> bool {
        !self.is_at_root() && self.layout.has(self.folder, "__init__.py")
    }

    /// The folder at a project's root, in which Git tracks nothing, whose name says that it will
    /// not last: `tmp`, `scratchpad`, `.tmp-inspect-48`.
    pub fn temporary_folder(&self) -> Option<&'a str> {
        if self.classifier.rules.scratch_dir_names.is_some() {
            return None;
        }
        self.untracked_top_folder(|name, words| {
            let is_temporary =
                |word: &String| TEMPORARY.contains(&word.as_str()) || word == "scratchpad";
            let is_marked = name.starts_with(['.', '_'])
                || words[0] == "tmp"
                || is_among(name, &["temp", "scratch", "scratchpad"]);
            is_marked && words.iter().any(is_temporary)
        })
    }

    fn untracked_top_folder(&self, test: impl Fn(&str, &[String]) -> bool) -> Option<&'a str> {
        let mut end = 0;
        segments(self.folder).find_map(|name| {
            let parent = self.folder[..end].trim_end_matches('/');
            let folder = &self.folder[..end + name.len()];
            end += name.len() + 1;
            let words = words(name);
            let is_source = |other: &str| !lists::is_placeholder(split(other).1);
            (!words.is_empty()
                && test(name, &words)
                && (parent.is_empty() || self.layout.is_project(parent))
                && !self.layout.has(folder, "__init__.py")
                && !self.layout.facts.any_tracked_below(folder, &is_source))
            .then_some(folder)
        })
    }

    pub fn folder_below_root(&self) -> &'a str {
        self.folder[self.root().len()..].trim_start_matches('/')
    }
}

fn is_among(name: &str, list: &[&str]) -> bool {
    list.iter().any(|it| it.eq_ignore_ascii_case(name))
}
