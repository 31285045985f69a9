//! Laying a project's `.scratch-vault.json` over the user's settings.
//!
//! It comes with a clone, so it can say what is litter and ask for less, but gains no power.

use camino::Utf8Path;

use super::file::Content;
use super::keys::{self, Slot};
use super::members::Reading;
use super::{Environment, InterceptMode, Loaded, Settings, Source};
use crate::text::plain;

/// The name of a project's settings file, at the root of its workspace.
pub const PROJECT_FILE: &str = ".scratch-vault.json";

impl Loaded {
    pub(crate) fn with_project(
        &self,
        path: &Utf8Path,
        content: &Content,
        environment: &Environment,
    ) -> Self {
        if *content == Content::Absent {
            return self.clone();
        }
        let (project_path, users_rules) = (Some(path.to_owned()), Some(self.settings.rules()));
        let mut loaded = Self { project_path, users_rules, ..self.clone() };
        let members = content.members().unwrap_or_else(|why| {
            loaded.broken = true;
            let why = plain(&why);
            loaded.warnings.push(format!("{path} {why}. Until it is fixed, nothing is moved here"));
            None
        });
        let defaults = Settings::defaults(environment);
        let members = members.unwrap_or_default();
        let mut project = Reading::of(path, &members, Source::Project, defaults, environment);
        for (name, line) in project.set.clone() {
            let Some((_, slot)) = keys::find(name) else { continue };
            let is_users = self.sources.contains_key(name);
            let (user, theirs) = (slot(&mut loaded.settings), slot(&mut project.settings));
            let (source, is_whole) = lay_over(user, theirs, is_users);
            loaded.sources.extend(source.map(|source| (name, source)));
            if !is_whole {
                project.warn(line, || {
                    format!(
                        "`{name}` would turn on what your own settings turn off, so that is ignored"
                    )
                });
            }
        }
        loaded.keeping_in_doubt |= project.has_mistaken(keys::KEEPING_KEYS);
        loaded.warnings.extend(project.take_warnings());
        loaded
    }
}

/// Where the value now comes from, if that has changed, and whether the project got all that it asked.
fn lay_over(user: Slot<'_>, project: Slot<'_>, is_users: bool) -> (Option<Source>, bool) {
    match (user, project) {
        (Slot::Switch(user), Slot::Switch(project)) if *user || !*project => *user = *project,
        (Slot::Mode(user), Slot::Mode(project)) if reach(*project) <= reach(*user) => {
            *user = *project;
        }
        // These lists say what is kept, and a rule to keep always wins.
        (Slot::List(user), Slot::List(project)) if is_users => {
            project.retain(|item| !user.contains(item));
            user.append(project);
            return (Some(Source::Both), true);
        }
        (Slot::List(user), Slot::List(project)) => std::mem::swap(user, project),
        (Slot::ExtensionList(user), Slot::ExtensionList(project))
            if !user.is_empty() || project.is_empty() =>
        {
            std::mem::swap(user, project);
        }
        (Slot::Override(user), Slot::Override(project))
        | (Slot::Patterns(user), Slot::Patterns(project))
            if user.as_ref().is_none_or(|list| !list.is_empty()) || user == project =>
        {
            std::mem::swap(user, project);
        }
        (Slot::Kinds(user), Slot::Kinds(project)) => {
            let asked = project.len();
            project.retain(|kind, outcome| user.get(kind).is_none_or(|most| *outcome <= *most));
            let source = if is_users { Source::Both } else { Source::Project };
            let laid = ((!project.is_empty()).then_some(source), project.len() == asked);
            user.append(project);
            return laid;
        }
        _ => return (None, false),
    }
    (Some(Source::Project), true)
}

/// How much a mode does to a workspace.
fn reach(mode: InterceptMode) -> u8 {
    match mode {
        InterceptMode::Report => 0,
        InterceptMode::Deny => 1,
        InterceptMode::Redirect => 2,
    }
}
