//! The rules, in their order.

use crate::builtin::{conventions, lists, patterns};
use crate::globs::Globs;
use crate::guards::{Guards, Peers};
use crate::layout::Layout;
use crate::name::Name;
use crate::regexes::LazyRegex;
use crate::suspect::Suspect;
use crate::text::{same_but_for_case, segments, split};
use crate::verdict::Finding;
use crate::{Facts, PathStyle, Rule, Rules, Verdict, Workspace};

/// Judges paths by a set of [`Rules`]. Making one is cheap: the built-in patterns need no
/// compiling, and the user's are compiled when first used.
#[derive(Debug, Clone)]
pub struct Classifier {
    pub(crate) rules: Rules,
    /// The user's own rules, where a project's are laid over them.
    pub(crate) users: Option<Box<Classifier>>,
    excluded: Globs,
    protected: Globs,
    name_regexes: Option<Vec<LazyRegex>>,
    root_regexes: Option<Vec<LazyRegex>>,
}

impl Default for Classifier {
    fn default() -> Self {
        Self::new(&Rules::default())
    }
}

impl Classifier {
    /// A classifier that goes by `rules`.
    pub fn new(rules: &Rules) -> Self {
        let lazy = |sources: &Vec<String>| sources.iter().map(|s| LazyRegex::new(s)).collect();
        Self {
            excluded: Globs::new(&rules.exclude_globs),
            protected: Globs::new(rules.protect_dirs.as_deref().unwrap_or_default()),
            users: rules.users.as_ref().map(|users| Self::new(users).into()),
            name_regexes: rules.script_name_patterns.as_ref().map(lazy),
            root_regexes: rules.root_scratch_patterns.as_ref().map(lazy),
            rules: rules.clone(),
        }
    }

    /// Judges a write to `path`, which is absolute or starts from the workspace root.
    pub fn classify(&self, workspace: &Workspace, path: &str, facts: &impl Facts) -> Verdict {
        let relative = workspace.relative(path);
        let finding = match &relative {
            _ if !self.rules.enabled => {
                Finding::new(Rule::Disabled, "interception is switched off")
            }
            None => Finding::new(Rule::OutsideWorkspace, "not inside the workspace"),
            Some(relative) => {
                self.judge(relative, &Layout::new(&self.rules, workspace.style(), facts))
            }
        };
        let users = self.users.as_ref().filter(|_| finding.takes());
        let kept =
            users.map(|it| it.classify(workspace, path, facts)).filter(|it| !it.finding.takes());
        kept.unwrap_or(Verdict { finding, relative })
    }

    /// A verdict to keep `path` if it is outside the workspace, excluded, below a protected folder
    /// or a manifest. That holds whatever the facts, and with the classifier switched off too.
    pub fn off_limits(&self, workspace: &Workspace, path: &str) -> Option<Verdict> {
        let relative = workspace.relative(path);
        let finding = match &relative {
            None => Finding::new(Rule::OutsideWorkspace, "not inside the workspace"),
            Some(relative) => self
                .exclusion(relative, workspace.style())
                .or_else(|| self.protection(relative, "", workspace.style()))?,
        };
        Some(Verdict { finding, relative })
    }

    /// Whether `path` has a script's extension.
    pub fn is_script(&self, path: &str) -> bool {
        self.rules.is_script(path)
    }

    /// Whether `file_name` is a project manifest, built in or listed by the user.
    pub fn is_manifest(&self, file_name: &str) -> bool {
        let mut listed = self.rules.project_manifests.iter().flatten();
        lists::is_manifest(file_name) || listed.any(|name| same_but_for_case(name, file_name))
    }

    /// Whether everything below a folder called `folder_name` is kept.
    pub fn is_protected_dir(&self, folder_name: &str, style: PathStyle) -> bool {
        folder_name.eq_ignore_ascii_case(".git")
            || match &self.rules.protect_dirs {
                Some(_) => self.protected.find(folder_name, style).is_some(),
                None => lists::PROTECT_DIRS.iter().any(|name| style.same(name, folder_name)),
            }
    }

    /// The outermost folder above the script at the workspace-relative `path` whose name marks it as scratch.
    pub fn scratch_folder_of<'p>(&self, path: &'p str, style: PathStyle) -> Option<&'p str> {
        match self.scratch_dir(split(path).0, true, style)? {
            Suspect::Folder { path, .. } => Some(path),
            _ => None,
        }
    }

    fn judge(&self, relative: &str, layout: &Layout) -> Finding {
        if let Some(excluded) = self.exclusion(relative, layout.style) {
            return excluded;
        }
        if layout.facts.exists(relative) {
            return Finding::new(Rule::ExistingFile, "the file already exists");
        }
        self.judge_name(relative, layout, Peers::Count)
    }

    /// What the name rules and their guards make of a path that is new and not excluded.
    pub(crate) fn judge_name(&self, relative: &str, layout: &Layout, peers: Peers) -> Finding {
        let (folder, file_name) = split(relative);
        let script = self.is_script(file_name);
        let scratch_dir = self.scratch_dir(folder, script, layout.style);
        // Finding the nearest root costs a look at the disk, so a name must match first.
        let is_suspect = || scratch_dir.is_some() || (script && self.would_take_at_root(file_name));
        let nested = self.rules.review && !folder.is_empty() && is_suspect();
        let root = if nested { layout.nearest_root(folder) } else { "" };
        if let Some(protected) = self.protection(relative, root, layout.style) {
            return protected;
        }
        if !script && scratch_dir.is_none() {
            return Finding::new(Rule::NoRule, "not a script");
        }
        Name::with(file_name, |name| {
            let suspect = scratch_dir.or_else(|| self.scratch_script(folder, root, name, layout));
            if !suspect.as_ref().is_some_and(Suspect::is_users_choice)
                && let Some(convention) = conventions::find(folder, name)
            {
                return convention;
            }
            let Some(suspect) = suspect else {
                return Finding::new(Rule::NoRule, "nothing marks this script as scratch");
            };
            let facts = layout.facts;
            let guards = Guards { rules: &self.rules, facts, relative, folder, name, root, peers };
            guards.objection(&suspect).unwrap_or_else(|| suspect.finding())
        })
    }

    /// What a project's own folders and patterns make of a path, wherever it lies.
    pub(crate) fn listed_by_project(&self, relative: &str, style: PathStyle) -> Option<Finding> {
        let (users, (folder, name)) = (&self.users.as_ref()?.rules, split(relative));
        let has_folders = self.rules.scratch_dir_names != users.scratch_dir_names;
        let has_names = self.rules.script_name_patterns != users.script_name_patterns;
        let by_name = || {
            let regexes =
                self.name_regexes.as_deref().filter(|_| has_names && self.is_script(name));
            let regex = regexes?.iter().find(|regex| regex.is_match(name))?;
            Some(Suspect::Regex(Rule::ScratchName, regex))
        };
        let by_folder = self.scratch_dir(folder, false, style).filter(|_| has_folders);
        by_folder.or_else(by_name).map(|suspect| suspect.finding())
    }

    pub(crate) fn exclusion(&self, relative: &str, style: PathStyle) -> Option<Finding> {
        let glob = self.excluded.find(relative, style)?;
        Some(Finding::new(Rule::Excluded, "listed in excludeGlobs").matching(glob.to_owned()))
    }

    /// `packages/` and its like protect nothing in a project that has its `root` below them.
    pub(crate) fn protection(
        &self,
        relative: &str,
        root: &str,
        style: PathStyle,
    ) -> Option<Finding> {
        let (folder, file_name) = split(relative);
        let holds_projects = |name: &str| {
            self.rules.protect_dirs.is_none()
                && lists::PROJECT_HOLDERS.iter().any(|it| style.same(it, name))
        };
        if let Some(glob) = self.protected.find(relative, style) {
            let finding = Finding::new(Rule::ProtectedDir, "below a protected folder");
            return Some(finding.matching([glob.trim_end_matches('/'), "/"].concat()));
        }
        let above = segments(root).filter(|name| !holds_projects(name));
        let mut names = above.chain(segments(&folder[root.len()..]));
        if let Some(name) = names.find(|name| self.is_protected_dir(name, style)) {
            let finding = Finding::new(Rule::ProtectedDir, "below a protected folder");
            return Some(finding.matching([name, "/"].concat()));
        }
        self.is_manifest(file_name).then(|| Finding::new(Rule::Manifest, "a project manifest"))
    }

    fn scratch_dir<'a>(
        &self,
        folder: &'a str,
        script: bool,
        style: PathStyle,
    ) -> Option<Suspect<'a>> {
        let mut start = 0;
        for segment in segments(folder) {
            let among = |names: &[&str]| names.iter().any(|name| style.same(name, segment));
            let marked = match &self.rules.scratch_dir_names {
                Some(listed) => listed.iter().any(|name| style.same(name, segment)),
                None => among(lists::SCRATCH_DIRS) || (script && among(lists::TEMPORARY_DIRS)),
            };
            if marked {
                let listed = self.rules.scratch_dir_names.is_some();
                return Some(Suspect::Folder { path: &folder[..start + segment.len()], listed });
            }
            start += segment.len() + 1;
        }
        None
    }

    fn scratch_script(
        &self,
        folder: &str,
        root: &str,
        name: &Name,
        layout: &Layout,
    ) -> Option<Suspect<'_>> {
        let at_root = folder == root;
        let marked = match_name(Rule::ScratchName, self.name_regexes.as_deref(), name, at_root);
        if marked.is_some() || !at_root {
            return marked;
        }
        if layout.is_project(root) {
            match_name(Rule::RootScratchName, self.root_regexes.as_deref(), name, at_root)
        } else {
            self.rules.bare_root_scripts.then_some(Suspect::BareRoot)
        }
    }

    fn would_take_at_root(&self, file_name: &str) -> bool {
        Name::with(file_name, |name| {
            match_name(Rule::ScratchName, self.name_regexes.as_deref(), name, true).is_some()
                || match_name(Rule::RootScratchName, self.root_regexes.as_deref(), name, true)
                    .is_some()
        })
    }
}

/// Matches a name against the user's regexes for `rule` or, with none set, its built-in patterns.
fn match_name<'a>(
    rule: Rule,
    regexes: Option<&'a [LazyRegex]>,
    name: &Name,
    at_root: bool,
) -> Option<Suspect<'a>> {
    match regexes {
        Some(all) => all.iter().find(|r| r.is_match(name.written)).map(|r| Suspect::Regex(rule, r)),
        None => patterns::find(rule, name, at_root).map(Suspect::Pattern),
    }
}
