//! Matching a command's uses against the held scripts.

use std::borrow::Cow;

use super::mentions;
use crate::facts::{Role, Trust, Use};
use crate::path::{Workspace, ancestors, file_name};
use crate::syntax::UNKNOWN;
use crate::{Analysis, Script, glob};

/// What the command needs of one script.
#[derive(Debug, Default)]
pub(super) struct Need {
    pub lend: bool,
    /// The sites that run it.
    pub sites: Vec<usize>,
    pub executes: bool,
    /// How many of the folders above it are reached.
    depth: usize,
}

impl Need {
    pub fn folders<'s>(&self, script: &'s Script) -> impl Iterator<Item = String> + 's {
        let used = self.lend || !self.sites.is_empty();
        let reached = ancestors(&script.path).take(if used { usize::MAX } else { self.depth });
        reached.skip(real_depth(script)).map(str::to_owned)
    }
}

/// How many of the folders above a script exist without it.
fn real_depth(script: &Script) -> usize {
    script
        .own_folder
        .as_ref()
        .map_or(usize::MAX, |own| ancestors(own.trim_end_matches('/')).count())
}

/// A held script, in the spelling that is compared.
struct Held<'s> {
    path: Cow<'s, str>,
    moved_to: Option<String>,
    real_depth: usize,
    need: Need,
}

/// Where a use points.
enum Target<'t> {
    /// A workspace-relative path or pattern: empty for the workspace.
    Inside(&'t str),
    /// A pattern for the last parts of an absolute path.
    Tail(&'t str),
}

pub(super) fn needs(analysis: &Analysis<'_>, scripts: &[Script]) -> Vec<Need> {
    let workspace = &analysis.workspace;
    let fold = |text| workspace.style.fold(text);
    let held = scripts.iter().map(|script| Held {
        path: fold(&script.path),
        moved_to: script.moved.as_ref().map(|(to, _)| to.clone()),
        real_depth: real_depth(script),
        need: Need::default(),
    });
    let mut matcher = Matcher { analysis, workspace, held: held.collect(), copied: false };
    if analysis.declined().is_some() {
        matcher.text(Role::Code, analysis.command);
    } else if !scripts.is_empty() {
        let uses = &analysis.facts.uses;
        matcher.copied =
            uses.iter().any(|used| used.role == Role::Tree && matcher.covers_workspace(used));
        uses.iter().for_each(|used| matcher.visit(used));
    }
    matcher.held.into_iter().map(|held| held.need).collect()
}

struct Matcher<'m> {
    analysis: &'m Analysis<'m>,
    workspace: &'m Workspace,
    held: Vec<Held<'m>>,
    /// The workspace is copied whole, so its scripts may be named under another root.
    copied: bool,
}

impl Matcher<'_> {
    fn resolve(&self, used: &Use, text: &str) -> Option<String> {
        let path = self.workspace.resolve(self.analysis.facts.folder(used.folder), text)?;
        Some(match self.workspace.style.fold(&path) {
            Cow::Owned(folded) => folded,
            Cow::Borrowed(_) => path,
        })
    }

    fn covers_workspace(&self, used: &Use) -> bool {
        let root = self.workspace.style.fold(self.workspace.root());
        self.resolve(used, self.analysis.facts.text(used)).is_some_and(|path| {
            self.workspace.relative(&path) == Some("") || path == "/" || is_below(&root, &path)
        })
    }

    fn visit(&mut self, used: &Use) {
        let text = self.analysis.facts.text(used);
        match used.role {
            Role::Data => {}
            Role::Stored if self.analysis.facts.programs == 0 => {}
            Role::Code | Role::Stored | Role::Module | Role::FileNames => {
                self.text(used.role, text)
            }
            Role::Run(_) | Role::Argument => {
                self.text(used.role, text);
                self.path(used, text);
            }
            _ => self.path(used, text),
        }
    }

    fn text(&mut self, role: Role, text: &str) {
        let text = self.workspace.style.fold(text);
        let mentions = match role {
            Role::FileNames => mentions::names_file,
            Role::Run(_) | Role::Argument => mentions::as_module,
            _ => mentions::in_code,
        };
        for held in &mut self.held {
            if mentions(&text, &held.path) {
                held.need.lend = true;
                held.need.executes |= !matches!(role, Role::FileNames | Role::Argument);
            }
        }
    }

    fn path(&mut self, used: &Use, text: &str) {
        // `tmp/../a.py` passes through `tmp`.
        if let Some((through, _)) = text.split_once("/..")
            && let Some(path) = self.resolve(used, through)
            && let Some(relative) = self.workspace.relative(&path)
        {
            self.held.iter_mut().for_each(|held| held.reach(relative));
        }
        let unknown = if used.pattern { text.rfind(UNKNOWN) } else { None };
        let unknown_folder = unknown
            .is_some_and(|at| at == 0 || text[..at].contains(UNKNOWN) || text[at..].contains('/'));
        let path = if unknown_folder { None } else { self.resolve(used, text) };
        let mut certain =
            path.is_some() && (used.trust == Trust::Sure || self.workspace.is_absolute(text));
        // A variable that stands for a whole name is not taken to mean every script.
        let is_wholly_unknown = |path: &str| path.chars().all(|c| c == UNKNOWN);
        if let Some(path) = &path {
            match self.workspace.relative(path) {
                Some(relative) => {
                    // A `cd` into a folder that holds a script cannot have failed.
                    certain |= used.trust == Trust::Unchecked && self.is_beside_a_script(used);
                    if relative.is_empty() || !is_wholly_unknown(relative) {
                        self.compare(used, &Target::Inside(relative), certain);
                    }
                }
                None if matches!(used.role, Role::Tests(_)) && self.covers_workspace(used) => {
                    self.compare(used, &Target::Inside(""), certain);
                }
                None => self.outside(used, path),
            }
        }
        if !certain || self.copied && used.role != Role::Tree {
            let tail = if certain { file_name(text) } else { tail(text, unknown) };
            let tail = self.workspace.style.fold(tail);
            if !is_wholly_unknown(&tail) {
                self.compare(used, &Target::Tail(&tail), false);
            } else if matches!(used.role, Role::Tests(_)) && (text.len() == 1 || path.is_none()) {
                self.compare(used, &Target::Inside(""), false);
            }
        }
    }

    fn is_beside_a_script(&self, used: &Use) -> bool {
        let Some(folder) = self.resolve(used, ".") else { return false };
        self.workspace.relative(&folder).is_some_and(|folder| {
            folder.is_empty() || self.held.iter().any(|held| is_below(&held.path, folder))
        })
    }

    /// A script may be run by the path where it is kept.
    fn outside(&mut self, used: &Use, path: &str) {
        if matches!(used.role, Role::Run(_)) {
            for held in &mut self.held {
                let moved_to =
                    held.moved_to.as_ref().and_then(|to| self.workspace.resolve(None, to));
                held.need.executes |=
                    moved_to.is_some_and(|to| self.workspace.style.same(&to, path));
            }
        }
    }

    fn compare(&mut self, used: &Use, target: &Target<'_>, certain: bool) {
        let (pattern, wild) = match *target {
            Target::Inside(path) => (Cow::from(path), used.pattern),
            // What lies above the workspace is left out, so only the last part is compared.
            Target::Tail(tail) => (format!("**/{tail}").into(), true),
        };
        let root = self.workspace.style.fold(self.workspace.root());
        let matches = |path: &str| match target {
            Target::Inside(_) => *path == *pattern || wild && glob::matches(&pattern, path),
            Target::Tail(tail) if tail.contains('/') => {
                glob::matches(&pattern, &format!("{}/{path}", root.trim_matches('/')))
            }
            Target::Tail(_) => {
                file_name(path) == file_name(&pattern) || glob::matches(&pattern, path)
            }
        };
        let last = file_name(&pattern);
        let exact = !used.pattern || !last.contains(['*', '?', '[', UNKNOWN]);
        let narrow = exact || !glob::is_broad(last);
        let mut claimed = false;
        for held in &mut self.held {
            if let Target::Inside(path) = target {
                held.reach(path);
            }
            let is_it = matches(&held.path);
            // How many folders lie above the one that is named.
            let above = if pattern.is_empty() {
                Some(None)
            } else {
                ancestors(&held.path).position(matches).map(Some)
            };
            let is_folder = matches!(above, Some(Some(_)));
            let names_own_folder =
                narrow && ancestors(&held.path).skip(held.real_depth).any(matches);
            if let Some(Some(depth)) = above
                && narrow
            {
                held.need.depth = held.need.depth.max(depth + 1);
            }
            let lend = match used.role {
                Role::Run(Some(site)) if is_it && certain && !claimed => {
                    claimed = true;
                    held.need.sites.push(site);
                    false
                }
                Role::Enter => false,
                Role::Tree => is_it || is_folder,
                Role::Sweep => is_it || above.is_some(),
                Role::Tests(family) => {
                    is_it
                        || names_own_folder
                        || above.is_some() && mentions::is_test(&held.path, family)
                }
                Role::Listed | Role::Found => {
                    let within_own = ancestors(&held.path)
                        .nth(held.real_depth)
                        .is_some_and(|own| is_below(&pattern, own));
                    let singled_out = if used.role == Role::Found { exact } else { narrow };
                    is_it && (singled_out || within_own) || names_own_folder
                }
                _ => is_it || names_own_folder,
            };
            held.need.lend |= lend;
            held.need.executes |= matches!(used.role, Role::Run(_)) && is_it
                || matches!(used.role, Role::Tests(_)) && lend;
        }
    }
}

impl Held<'_> {
    /// The command reaches this workspace-relative path, and so every folder on the way.
    fn reach(&mut self, path: &str) {
        let shared =
            ancestors(&self.path).take_while(|folder| path == *folder || is_below(path, folder));
        self.need.depth = self.need.depth.max(shared.count());
    }
}

fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The last parts of a path that hold wherever it starts: those after its last `.` or `..`, and
/// after its last unknown folder.
fn tail(text: &str, unknown: Option<usize>) -> &str {
    let text = text.trim_end_matches('/');
    let mut start = text.len();
    for part in text.rsplit('/') {
        let at = if start == text.len() { start - part.len() } else { start - part.len() - 1 };
        let is_unknown = unknown.is_some_and(|unknown| (at..at + part.len()).contains(&unknown));
        if matches!(part, "" | "." | "..") || is_unknown && start < text.len() {
            break;
        }
        start = at;
        if is_unknown {
            break;
        }
    }
    &text[start..]
}
