//! One held script, and what a path that the command uses means for it.

use std::borrow::Cow;

use super::mentions;
use crate::facts::Role;
use crate::path::{PathStyle, ancestors, file_name, is_below};
use crate::syntax::UNKNOWN;
use crate::{Script, glob};

/// Where a use points.
#[derive(Debug, Clone, Copy)]
pub(super) enum Target<'t> {
    /// A workspace-relative path: empty for the workspace.
    Path(&'t str),
    /// A workspace-relative pattern.
    Pattern(&'t str),
    /// A pattern for the last parts of an absolute path, and the workspace's own.
    Tail { pattern: &'t str, root: &'t str },
}

impl Target<'_> {
    fn text(&self) -> &str {
        let (Self::Path(text) | Self::Pattern(text) | Self::Tail { pattern: text, .. }) = self;
        text
    }

    pub fn matches(&self, path: &str) -> bool {
        match *self {
            Self::Path(own) => own == path,
            Self::Pattern(pattern) => pattern == path || glob::matches(pattern, path),
            Self::Tail { pattern, root } => {
                glob::matches(file_name(pattern), file_name(path))
                    && glob::matches(&format!("**/{pattern}"), &format!("{root}/{path}"))
            }
        }
    }

    /// Whether it spells out a whole file name.
    fn is_exact(&self) -> bool {
        matches!(self, Self::Path(_)) || !file_name(self.text()).contains(['*', '?', '[', UNKNOWN])
    }

    /// Whether it picks files by their names, and not merely by their kind.
    fn is_narrow(&self) -> bool {
        self.is_exact() || !glob::is_broad(self.text())
    }
}

/// A script, and what the command has so far been found to need of it.
#[derive(Debug)]
pub(super) struct Held<'s> {
    pub script: &'s Script,
    /// Its path, in the spelling that is compared.
    pub path: Cow<'s, str>,
    pub lend: bool,
    /// The command handles many files, and it may be one of them.
    pub guessed: bool,
    /// The command does not use it, but would come across it.
    pub is_met: bool,
    pub may_change: bool,
    /// Git's arguments name it.
    pub staged: bool,
    /// The sites that run it.
    pub sites: Vec<usize>,
    pub executes: bool,
    /// It counts as gone, and the command has written another file at its path.
    pub replaced: bool,
    /// How many of the folders above it exist without it.
    real_folders: usize,
    /// How many of the folders above it can be named without naming it.
    general_folders: usize,
    /// How many of the folders above it the command reaches.
    reached_folders: usize,
}

impl<'s> Held<'s> {
    pub fn new(script: &'s Script, style: PathStyle) -> Self {
        let depth = |folder: &Option<String>| {
            folder.as_ref().map_or(usize::MAX, |it| ancestors(it.trim_end_matches('/')).count())
        };
        let real_folders = depth(&script.own_folder);
        Self {
            script,
            path: style.fold(&script.path),
            lend: false,
            guessed: false,
            is_met: false,
            may_change: false,
            staged: false,
            sites: Vec::new(),
            executes: false,
            replaced: false,
            real_folders,
            general_folders: real_folders.min(depth(&script.scratch_folder)),
            reached_folders: 0,
        }
    }

    /// The outermost folder above it that is there for throwaway files.
    pub fn own_folder(&self) -> Option<&str> {
        ancestors(&self.path).nth(self.general_folders)
    }

    fn is_used(&self) -> bool {
        self.lend || !self.sites.is_empty()
    }

    /// Its own folders that must exist.
    pub fn folders(&self) -> impl Iterator<Item = String> {
        let reached = if self.is_used() { usize::MAX } else { self.reached_folders };
        ancestors(&self.script.path).take(reached).skip(self.real_folders).map(str::to_owned)
    }

    /// The command reaches this workspace-relative path, and so every folder on the way.
    pub fn reach(&mut self, path: &str) {
        let on_the_way = |folder: &&str| path == *folder || is_below(path, folder);
        let reached = ancestors(&self.path).take_while(on_the_way).count();
        self.reached_folders = self.reached_folders.max(reached);
    }

    /// Takes one use into account. If it runs this script from `site`, it takes that too.
    pub fn meet(&mut self, role: Role, target: Target<'_>, site: &mut Option<usize>) {
        if let Target::Path(path) | Target::Pattern(path) = target {
            self.reach(path);
        }
        let is_script = target.matches(&self.path);
        let named_folders =
            ancestors(&self.path).enumerate().filter(|(_, folder)| target.matches(folder));
        let folder = named_folders.last().map(|(index, _)| index);
        let is_above = folder.is_some() || target.text().is_empty();
        if !is_script && !is_above {
            return;
        }
        let within_own_folder = self.own_folder().is_some_and(|own| is_below(target.text(), own));
        let named_folder = folder.filter(|_| target.is_narrow() || within_own_folder);
        let names_own_folder = named_folder.is_some_and(|index| index >= self.general_folders);
        if self.script.only_by_name {
            let is_named = is_script && (target.is_narrow() || within_own_folder);
            if let Role::Overwrite { surely } = role {
                self.replaced |=
                    surely && is_script && matches!(target, Target::Path(_)) && !self.is_used();
                return;
            }
            if self.replaced || !is_named && !names_own_folder {
                return;
            }
        }
        let opens = matches!(
            role,
            Role::Read | Role::Edit | Role::Argument | Role::Matched { opened: true }
        );
        let reached = if opens { folder } else { named_folder };
        self.reached_folders = self.reached_folders.max(reached.map_or(0, |index| index + 1));
        let lend = match role {
            Role::Run(_) if is_script && site.is_some() => {
                self.sites.extend(site.take());
                false
            }
            Role::Enter => false,
            Role::Tree { .. } => is_script || folder.is_some(),
            Role::Tests(family) => {
                is_script || names_own_folder || mentions::is_test(&self.path, family)
            }
            Role::Pathspec { expanded } => {
                self.staged |= is_script && (expanded || target.is_narrow()) || names_own_folder;
                false
            }
            Role::Listed | Role::Searched | Role::Found | Role::Matched { .. } | Role::Fed => {
                self.guessed |=
                    role == Role::Fed || is_script && role == Role::Matched { opened: true };
                let singled_out = match role {
                    Role::Found if !self.script.only_by_name => target.is_exact(),
                    _ => target.is_narrow(),
                };
                is_script && (singled_out || within_own_folder) || names_own_folder
            }
            _ => is_script || names_own_folder,
        };
        self.lend |= lend;
        self.is_met |= match role {
            Role::Searched | Role::Tree { .. } => true,
            Role::Listed | Role::Found | Role::Matched { .. } => is_script,
            _ => false,
        };
        self.may_change |= !role.only_reads() && (lend || !matches!(role, Role::Tests(_)));
        self.executes |= match role {
            Role::Run(_) => is_script,
            Role::Tests(_) => lend,
            _ => false,
        };
    }
}
