//! `tidy` and `check`: the review with no turn to go by.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::SystemTime;

use scratch_vault_classify::review::{Kind as Sort, Outcome, Requests, Turn};

use super::{Candidate, Case, Finding, InUse, Litter, NEW_FOLDER, Report, added};
use crate::machine::Kind;
use crate::observe::{Facts, Tracked};
use crate::paths::folders_of;
use crate::{Interceptor, Judged, Session, WorkspaceView};

/// A folder of this many files is one item, even if each is litter on its own account.
const MIN_FILES_AS_FOLDER: usize = 6;
/// Version control that we cannot ask what it tracks.
const OTHER_SYSTEMS: &[&str] = &[".svn", ".jj", ".bzr", ".pijul", ".fslckout", "_darcs"];

/// Which files are searched for litter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope<'a> {
    /// Those that are neither tracked nor ignored.
    Untracked,
    /// Those that the workspace's own repository tracks.
    Tracked,
    /// The same, but only a file whose name makes it a suspect is opened.
    TrackedByName,
    /// Those that are staged as new, or that the commits since this one add.
    Added(Option<&'a str>),
}

/// Why litter could not be looked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Git is missing or failed.
    #[error("cannot ask Git what was added: {0}")]
    Git(String),
    /// The base names no commit, or none that shares history with `HEAD`.
    #[error(
        "{0:?} is no commit that shares history with HEAD; a shallow clone needs `git fetch --unshallow` first"
    )]
    UnknownBase(String),
    /// What is remembered of the workspace cannot be read.
    #[error(transparent)]
    State(#[from] crate::Error),
}

impl Interceptor {
    /// The litter at or below the paths `within`, or with none in the whole workspace. It changes nothing, and works
    /// with interception switched off. `progress` hears how many files have been searched for uses of the litter.
    pub fn find_litter(
        &self,
        session: &Session,
        scope: Scope<'_>,
        within: &[String],
        progress: &mut dyn FnMut(usize),
    ) -> Result<Report, Error> {
        let facts = &Facts::new(self, session, self.machine.now());
        // `check` needs no vault, but spares what one remembers as wanted.
        let view = match self.view(session.workspace()) {
            Err(_) if matches!(scope, Scope::Added(_)) => None,
            view => Some(view?),
        };
        let earlier = view.as_ref().map(Earlier::of).unwrap_or_default();
        let Files { mut judged, links, project, contents, warnings } = files_in(facts, scope)?;
        // A review also sees into a worktree that lies in an ignored folder.
        let is_unlisted = |path: &&String| {
            scope == Scope::Untracked
                && facts.nested_repository(path).is_some()
                && facts.tracked(path) == Tracked::No
        };
        judged.extend(earlier.files.keys().filter(is_unlisted).cloned());
        let within: HashSet<_> = within.iter().map(String::as_str).collect();
        let is_within = |path: &str| {
            within.is_empty() || folders_of(path).chain(["", path]).any(|it| within.contains(it))
        };
        let examined = if matches!(scope, Scope::Added(_)) { judged.len() } else { project.len() };
        let (older, judged): (Vec<_>, Vec<_>) = judged.into_iter().partition(|path| {
            scope == Scope::Untracked && view.as_ref().is_some_and(|view| view.is_on_loan(path))
        });
        let candidate = |path: String| {
            let reviewed = earlier.verdict(facts, &path).map(|(judged, _)| judged);
            let candidate = Candidate {
                was_litter: reviewed.is_some(),
                was_in_litter_folder: reviewed.is_some_and(|it| it.folder.is_some()),
                is_name_only: scope == Scope::TrackedByName || !is_within(&path),
                link_to: links.contains(&path).then(|| facts.read_link(&path).unwrap_or_default()),
                ..Candidate::default()
            };
            (path, candidate)
        };
        let requests = Requests::default();
        let case = Case {
            facts,
            classifier: &self.classifier.switched_on(),
            files: judged.into_iter().map(candidate).collect(),
            turn: Turn::new(&requests),
            is_a_turn: false,
            older: Some(older),
            made_folders: Default::default(),
            elsewhere: contents,
            is_wanted: &|path| view.as_ref().is_some_and(|view| view.is_wanted(path)),
            project: &|| Some(project.clone()),
        };
        let may_be_tracked = facts.in_repository(".gitignore").is_none()
            && OTHER_SYSTEMS.iter().any(|mark| !facts.is_free(mark));

        let mut report = Report { examined, warnings, ..Report::default() };
        let mut folder_sizes: HashMap<String, usize> = HashMap::new();
        for Finding { judged, is_sure, needed_by, new_folder } in case.judge(progress) {
            new_folder
                .iter()
                .for_each(|folder| *folder_sizes.entry(folder.clone()).or_default() += 1);
            let (path, Some(kind)) = (judged.path.clone(), judged.kind()) else { continue };
            if !is_within(&path) {
                continue;
            }
            if judged.outcome() == Outcome::Keep {
                report.in_use.extend(needed_by.map(|used_by| InUse { path, kind, used_by }));
                continue;
            }
            let stat = facts.entry(&path).filter(|stat| stat.kind == Kind::File);
            // A file that is staged and then deleted is committed all the same.
            if stat.is_none() && !matches!(scope, Scope::Added(_)) {
                continue;
            }
            let reviewed = earlier.verdict(facts, &path);
            let is_own = reviewed.is_some_and(|(it, time)| {
                it.is_own() && stat.is_some_and(|stat| stat.modified <= time) && needed_by.is_none()
            });
            // A review that only pointed a script out had its doubts, whatever the name.
            let was_doubted = reviewed.is_some() && kind == Sort::Script;
            let told = reviewed.map_or(&judged, |(it, _)| it);
            report.files.push(Litter {
                kind: told.kind().filter(|_| told.path == path).unwrap_or(kind),
                rule: told.rule.clone(),
                reason: told.reason.clone(),
                is_sure: is_sure && !may_be_tracked && !was_doubted,
                is_own: is_own && !may_be_tracked,
                folder: new_folder,
                bytes: stat.map_or(0, |stat| stat.len),
                modified: stat.map(|stat| stat.modified),
                path,
            });
        }
        keep_whole_folders(&mut report.files, &folder_sizes);
        Ok(report)
    }
}

#[derive(Default)]
struct Files {
    judged: Vec<String>,
    links: HashSet<String>,
    project: Vec<String>,
    contents: HashMap<String, Vec<u8>>,
    warnings: Vec<String>,
}

fn files_in(facts: &Facts<'_>, scope: Scope<'_>) -> Result<Files, Error> {
    if let Scope::Added(base) = scope {
        let added::Added { files, links, project, contents } = added::find(facts, base)?;
        let links = links.into_iter().collect();
        return Ok(Files { judged: files, links, project, contents, warnings: Vec::new() });
    }
    let listed = facts.every_file();
    let unsure = |why| format!("{why}; any file may be tracked, and so is left out");
    let judged = match scope {
        Scope::Untracked => listed.untracked.clone(),
        _ => listed
            .tracked
            .iter()
            .filter(|it| facts.nested_repository(it).is_none())
            .cloned()
            .collect(),
    };
    let warnings = listed.failures.iter().map(unsure).collect();
    Ok(Files {
        judged,
        project: [listed.tracked, listed.untracked].concat(),
        warnings,
        ..Files::default()
    })
}

/// What reviews have pointed out, and when.
#[derive(Default)]
struct Earlier {
    files: HashMap<String, (Judged, SystemTime)>,
    /// Of a large folder, a review sees only some files.
    folders: BTreeMap<String, (Judged, SystemTime)>,
}

impl Earlier {
    fn of(view: &WorkspaceView) -> Self {
        let mut earlier = Self::default();
        for (judged, time) in view.pointed_out_at() {
            earlier
                .folders
                .extend(judged.folder.clone().map(|folder| (folder, (judged.clone(), time))));
            earlier.files.insert(judged.path.clone(), (judged, time));
        }
        earlier
    }

    fn verdict(&self, facts: &Facts<'_>, path: &str) -> Option<(&Judged, SystemTime)> {
        let of_folder = || {
            let found = folders_of(path).find_map(|folder| self.folders.get(folder))?;
            facts.entry(path).is_some_and(|stat| stat.modified <= found.1).then_some(found)
        };
        self.files.get(path).or_else(of_folder).map(|(judged, time)| (judged, *time))
    }
}

/// Leaves a file its folder only if that is to be shown as one item.
fn keep_whole_folders(files: &mut [Litter], sizes: &HashMap<String, usize>) {
    for group in files.chunk_by_mut(|a, b| a.folder == b.folder) {
        let is_whole =
            group[0].folder.as_ref().is_some_and(|it| sizes.get(it) == Some(&group.len()));
        let least = if group[0].rule == NEW_FOLDER { 2 } else { MIN_FILES_AS_FOLDER };
        let is_alike = group.iter().all(|file| file.is_ticked() == group[0].is_ticked());
        if !(is_whole && is_alike && group.len() >= least) {
            group.iter_mut().for_each(|file| file.folder = None);
        }
    }
}
