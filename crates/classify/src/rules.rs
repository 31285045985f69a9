//! The classifier's options.

use std::collections::BTreeMap;

use crate::builtin::lists;
use crate::kinds::{Kind, Outcome};
use crate::regexes;
use crate::text::{same_but_for_case, split_extension};

/// What a [`Classifier`](crate::Classifier) goes by. A list that is set replaces the built-in one,
/// and is taken at its word: the built-in exceptions for conventional names do not apply to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    pub(crate) enabled: bool,
    pub(crate) review: bool,
    pub(crate) kinds: BTreeMap<Kind, Outcome>,
    pub(crate) bare_root_scripts: bool,
    pub(crate) exclude_globs: Vec<String>,
    pub(crate) script_extensions: Option<Vec<String>>,
    pub(crate) script_name_patterns: Option<Vec<String>>,
    pub(crate) root_scratch_patterns: Option<Vec<String>>,
    pub(crate) scratch_dir_names: Option<Vec<String>>,
    pub(crate) protect_dirs: Option<Vec<String>>,
    pub(crate) project_manifests: Option<Vec<String>>,
    pub(crate) users: Option<Box<Rules>>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            enabled: true,
            review: true,
            kinds: BTreeMap::new(),
            bare_root_scripts: true,
            exclude_globs: Vec::new(),
            script_extensions: None,
            script_name_patterns: None,
            root_scratch_patterns: None,
            scratch_dir_names: None,
            protect_dirs: None,
            project_manifests: None,
            users: None,
        }
    }
}

impl Rules {
    /// The built-in script extensions, each with its dot.
    pub const SCRIPT_EXTENSIONS: &[&str] = lists::SCRIPT_EXTENSIONS;
    /// The built-in protected folder names.
    pub const PROTECT_DIRS: &[&str] = lists::PROTECT_DIRS;

    /// With `false`, everything is kept.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, users: self.users.map(|it| it.enabled(enabled).into()), ..self }
    }

    /// Says that these rules are the `users` own with a project's laid over them. A project's come
    /// with a clone, so they can keep more and name more, but move only what the user's are sure of.
    #[must_use]
    pub fn laid_over(self, users: Self) -> Self {
        Self { users: (users != self).then(|| users.into()), ..self }
    }

    /// With `false`, names alone decide, at the workspace's root alone, and only scripts and scratch
    /// folders are taken.
    #[must_use]
    pub fn review(self, review: bool) -> Self {
        Self { review, users: self.users.map(|it| it.review(review).into()), ..self }
    }

    /// The most that the review does with litter of this kind, marked or not.
    #[must_use]
    pub fn kind(mut self, kind: Kind, outcome: Outcome) -> Self {
        self.kinds.insert(kind, outcome);
        self
    }

    pub(crate) fn outcome_for(&self, kind: Kind) -> Outcome {
        self.kinds.get(&kind).copied().unwrap_or(kind.default_outcome())
    }

    /// Whether a script at the root of a workspace that has no manifest is scratch.
    #[must_use]
    pub fn treat_bare_root_scripts_as_scratch(self, bare_root_scripts: bool) -> Self {
        Self { bare_root_scripts, ..self }
    }

    /// What is always kept, written as in `.gitignore`.
    #[must_use]
    pub fn exclude_globs(self, globs: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { exclude_globs: owned(globs), ..self }
    }

    /// The extensions of scripts, in any letter case, with or without the dot.
    #[must_use]
    pub fn script_extensions(self, extensions: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let dotted = |e: &String| format!(".{}", e.trim_start_matches('.').to_lowercase());
        Self { script_extensions: Some(owned(extensions).iter().map(dotted).collect()), ..self }
    }

    pub(crate) fn is_script(&self, path: &str) -> bool {
        let start = path.bytes().rposition(|b| b == b'/' || b == b'\\').map_or(0, |at| at + 1);
        let extension = split_extension(&path[start..]).1;
        match &self.script_extensions {
            Some(listed) => listed.iter().any(|e| same_but_for_case(&e[1..], extension)),
            None => lists::SCRIPT_EXTENSIONS.iter().any(|e| e[1..].eq_ignore_ascii_case(extension)),
        }
    }

    /// Regexes, which ignore case, for the file names of scratch scripts at any depth.
    #[must_use]
    pub fn script_name_patterns(self, regexes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { script_name_patterns: Some(owned(regexes)), ..self }
    }

    /// Regexes, which ignore case, for the file names of scratch scripts at a project's root.
    #[must_use]
    pub fn root_scratch_patterns(self, regexes: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { root_scratch_patterns: Some(owned(regexes)), ..self }
    }

    /// The names of folders below which a file of any type is scratch.
    #[must_use]
    pub fn scratch_dir_names(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { scratch_dir_names: Some(owned(names)), ..self }
    }

    /// The folders below which everything is kept, written as in `.gitignore`. `.git` always is one.
    #[must_use]
    pub fn protect_dirs(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { protect_dirs: Some(owned(names)), ..self }
    }

    /// The names whose presence at the root makes a workspace a project.
    #[must_use]
    pub fn project_manifests(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { project_manifests: Some(owned(names)), ..self }
    }

    /// A sentence for each regex that cannot be compiled, and so matches nothing.
    pub fn warnings(&self) -> Vec<String> {
        let settings = [
            ("scriptNamePatterns", &self.script_name_patterns),
            ("rootScratchPatterns", &self.root_scratch_patterns),
        ];
        let mut warnings = Vec::new();
        for (setting, patterns) in settings {
            warnings.extend(patterns.iter().flatten().filter_map(|pattern| {
                let fault = regexes::fault(pattern)?;
                Some(format!(
                    "{setting}: `{pattern}` is ignored, as Rust's regex cannot compile it: {fault}"
                ))
            }));
        }
        warnings
    }
}

fn owned(items: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    items.into_iter().map(|item| item.as_ref().to_owned()).filter(|s| !s.is_empty()).collect()
}
