//! What is remembered about a workspace, for those who only look.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::review::Outcome;
use scratch_vault_store::Entry;

use crate::decide::turn::telling;
use crate::error::Result;
use crate::facts::repositories::paths_in;
use crate::machine::{GitQuery, Machine};
use crate::model::{Log, Moved, OperationKind, Record, Standing, State, Verdict};
use crate::observe::Checkout;
use crate::paths::relative_to;
use crate::persist::{Catalog, StateDir, migrate, unless_damaged};
use crate::source::{Source, is_code};
use crate::{Interceptor, Judged, Operation, Session, wording};

/// What is remembered about one workspace. Paths start from its root, and are written with `/`.
#[derive(Debug)]
pub struct WorkspaceView {
    machine: Arc<dyn Machine>,
    root: Utf8PathBuf,
    checkout: Option<Checkout>,
    /// Its own, and the former ones that no other folder has taken.
    roots: Vec<Utf8PathBuf>,
    /// When it took the path of another repository.
    since: Option<SystemTime>,
    state: State,
    catalog: Catalog,
    log: Log,
    turns: OnceLock<Vec<ReviewedTurn>>,
}

/// What one turn's review, or one command, set aside or left.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedTurn {
    /// What [`undo`](Interceptor::undo) knows it by.
    pub id: String,
    /// The session's id.
    pub session: String,
    /// When it was reviewed.
    pub time: SystemTime,
    /// Whether the person set these files aside.
    pub by_tidy: bool,
    /// What it set aside, and what it kept or pointed out that has not been judged since. A file that was set aside
    /// and put back has its entry, and the outcome `Keep`.
    pub files: Vec<Judged>,
}

/// A file that `report` or `deny` mode would have moved.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// When it was judged.
    pub time: SystemTime,
    /// The session that wrote it.
    pub session: String,
    /// The file, and why.
    pub file: Judged,
}

impl Interceptor {
    /// Reads what is remembered about a workspace. Changes nothing, and what is damaged counts as empty.
    pub fn view(&self, workspace: &Utf8Path) -> Result<WorkspaceView> {
        let (machine, vault) = (&*self.machine, self.vault.dir());
        let root = machine.real_path(workspace);
        let (own, found) =
            (StateDir::of(machine, vault, &root), StateDir::find(machine, vault, &root));
        let (mut roots, mut since) = (vec![root.clone()], None);
        let (state, catalog, log) = match &found {
            None => {
                since = own.exists().then(|| machine.now());
                (State::default(), Catalog::empty(self.machine.clone(), &own), Log::default())
            }
            Some(dir) => {
                let identity = dir.identity(&root);
                roots.extend(
                    identity.former_roots.into_iter().filter(|it| machine.stat(it).is_err()),
                );
                since = identity.since.or(since);
                match dir.state() {
                    Ok(None) => {
                        let earlier = migrate::read(self, dir, &Session::new("", workspace))?;
                        (earlier.state, earlier.catalog, earlier.log)
                    }
                    state => {
                        let state = unless_damaged(state)?.unwrap_or_default();
                        (state, Catalog::of(self.machine.clone(), dir), dir.log()?)
                    }
                }
            }
        };
        catalog.check()?;
        let (machine, checkout) = (self.machine.clone(), Checkout::at(machine, &root));
        Ok(WorkspaceView {
            machine,
            root,
            checkout,
            roots,
            since,
            state,
            catalog,
            log,
            turns: OnceLock::new(),
        })
    }

    /// Of the folders from `folder` up to `top`, the one in which something was last set aside or put back. A host
    /// may have taken any of them for its workspace.
    pub fn last_used<'f>(&self, folder: &'f Utf8Path, top: &Utf8Path) -> Option<&'f Utf8Path> {
        let last_use = |folder: &'f Utf8Path| {
            let dir =
                StateDir::of(&*self.machine, self.vault.dir(), &self.machine.real_path(folder));
            let view = dir.exists().then(|| self.view(folder).ok())??;
            Some((view.turns().last()?.time, folder))
        };
        let mut folders = folder.ancestors().take_while(|it| it.starts_with(top)).peekable();
        folders.peek().filter(|it| **it != top)?;
        folders.filter_map(last_use).max().map(|(_, folder)| folder)
    }
}

impl WorkspaceView {
    /// Whether an entry is from this workspace, in any checkout of its repository and under any of its names.
    pub fn owns(&self, entry: &Entry) -> bool {
        match self.checkout.as_ref().zip(entry.repository()) {
            Some((checkout, label)) => checkout.label().is_some_and(|own| own == label),
            None => {
                self.since.is_none_or(|since| {
                    entry.repository().is_none() && entry.timestamp() >= Some(since)
                }) && entry.workspace().map(Utf8Path::new).is_some_and(|root| {
                    root.is_absolute() && self.roots.contains(&self.machine.real_path(root))
                })
            }
        }
    }

    /// The path that an entry's file has here, if it is one of this workspace's.
    pub fn path_of(&self, entry: &Entry) -> Option<String> {
        let recorded = Utf8Path::new(entry.workspace().filter(|_| !entry.is_inline())?);
        let mut roots = [recorded].into_iter().chain(self.roots.iter().map(|root| &**root));
        let path = roots.find_map(|root| relative_to(root, entry.original_path()))?;
        match self.checkout.as_ref().zip(entry.repository()) {
            Some((checkout, label)) => checkout.path_of(label, &path),
            None => self.owns(entry).then_some(path),
        }
    }

    /// Whether the file at this path is a session's, there for the time being or yet to be reviewed.
    pub fn is_on_loan(&self, relative: &str) -> bool {
        self.state.occupant(relative).is_some() || self.state.folders.contains_key(relative)
    }

    /// Whether the file is there, and a review, `keep`, `undo` or `promote` has said that it is wanted.
    pub fn is_wanted(&self, relative: &str) -> bool {
        (self.catalog.verdict(relative).is_some_and(|it| it.is_wanted())
            || self.catalog.is_promoted(relative))
            && self.machine.stat(&self.root.join(relative)).is_ok()
    }

    /// Whether someone has asked for the file to stay, as opposed to a review's leaving it.
    pub fn was_kept(&self, relative: &str) -> bool {
        self.catalog.verdict(relative).is_some_and(|verdict| verdict.grounds().is_some())
    }

    /// Whether a file that was set aside from this path can be put back, if only from its scratch copy.
    pub fn is_set_aside(&self, relative: &str) -> bool {
        self.file_at(relative).is_some()
    }

    pub(crate) fn file_at(&self, path: &str) -> Option<String> {
        file_at(&self.state, &self.catalog, path)
    }

    /// Whether a script was promoted to this path.
    pub fn is_promoted(&self, relative: &str) -> bool {
        self.catalog.is_promoted(relative)
    }

    /// The latest that was decided about a file.
    pub fn judgement(&self, relative: &str) -> Option<Judged> {
        self.catalog.verdict(relative).map(|verdict| verdict.judged).or_else(|| {
            let stored = self.catalog.stored(relative)?;
            let why = &stored.state.revision()?.rule;
            Some(Judged::by_rule(relative, Outcome::SetAside, &why.rule, &why.reason))
        })
    }

    /// The same for a file of the person's that an agent has deleted.
    pub fn deletion(&self, relative: &str) -> Option<Judged> {
        let files = self.turns().iter().rev().flat_map(|turn| &turn.files);
        files.filter(|it| it.rule() == crate::DELETED).find(|it| it.path() == relative).cloned()
    }

    /// The files that their latest review pointed out.
    pub fn pointed_out(&self) -> impl Iterator<Item = Judged> {
        self.pointed_out_at().map(|(judged, _)| judged)
    }

    pub(crate) fn pointed_out_at(&self) -> impl Iterator<Item = (Judged, SystemTime)> {
        self.catalog.verdicts(Standing::Named).map(|verdict| (verdict.judged, verdict.time))
    }

    /// The files that a turn which is still under way has kept out of the workspace.
    pub fn awaiting_review(&self) -> Vec<String> {
        self.state.paths_where(|record| record.is_stored() && record.logged_in.is_none())
    }

    /// The log, oldest first.
    pub fn operations(&self) -> &[Operation] {
        &self.log.0
    }

    /// The turns that were reviewed, and the commands that set files aside, oldest first. A file is in the last that
    /// set it aside, a `redo` apart. One that was put back has the path that it was put at.
    pub fn turns(&self) -> &[ReviewedTurn] {
        self.turns.get_or_init(|| {
            let mut turns: HashMap<String, ReviewedTurn> = HashMap::new();
            let mut add = |id: &str, session: &str, time, by_tidy, file| {
                let (id, session) = (id.to_owned(), session.to_owned());
                let new =
                    ReviewedTurn { id: id.clone(), session, time, by_tidy, files: Vec::new() };
                turns.entry(id).or_insert(new).files.push(file);
            };
            let standing = self.standing();
            let returns = standing.iter().filter(|(it, _)| !it.kind.takes());
            let returned: HashMap<_, _> =
                returns.flat_map(|(_, files)| files).map(|it| (it.identity(), *it)).collect();
            let mut put_back = HashSet::new();
            for (identity, (it, file)) in self.log.origins() {
                let Some(revision) = &file.revision else { continue };
                let back = returned.get(identity).map(|it| &it.path);
                let outcome = if back.is_some() { Outcome::Keep } else { Outcome::SetAside };
                let (path, rule) = (back.unwrap_or(&file.path), &revision.rule);
                let mut judged = Judged::by_rule(path, outcome, &rule.rule, &rule.reason);
                (judged.kind, judged.entry) = (file.kind.clone(), Some(revision.entry.clone()));
                put_back.extend(back);
                let by_tidy = !matches!(it.kind, OperationKind::Review | OperationKind::Deletion);
                add(&it.turn, &it.session, it.time, by_tidy, judged);
            }
            for standing in [Standing::Kept, Standing::Named] {
                for verdict in self.catalog.verdicts(standing) {
                    let path = &verdict.judged.path;
                    // A file that the person kept stays with the turn that pointed it out.
                    let kept = returned.get(&**path).filter(|_| verdict.grounds().is_some());
                    let first = kept.and_then(|it| it.verdict.as_ref()).unwrap_or(&verdict);
                    if standing == Standing::Named || !put_back.contains(path) {
                        add(&first.turn, &first.session, first.time, false, verdict.judged.clone());
                    }
                }
            }
            let mut turns = Vec::from_iter(turns.into_values());
            turns.sort_by(|a, b| (a.time, &a.id).cmp(&(b.time, &b.id)));
            turns.iter_mut().for_each(|turn| turn.files.sort_by(|a, b| a.path.cmp(&b.path)));
            turns
        })
    }

    /// The files that a [`redo`](Interceptor::redo) in this session would act on.
    pub fn redoable(&self, session: &Session) -> Vec<&Moved> {
        let mut returns = self.standing();
        returns.retain(|(it, files)| {
            matches!(it.kind, OperationKind::Undo | OperationKind::Keep) && !files.is_empty()
        });
        let first =
            returns.into_iter().min_by_key(|(it, _)| (it.was_tried, it.session != session.id));
        first.map(|(_, files)| files).unwrap_or_default()
    }

    fn standing(&self) -> Vec<(&Operation, Vec<&Moved>)> {
        self.log.standing(|file| is_away(&self.state, &self.catalog, file))
    }

    /// The paths that the workspace's repository tracks now. There are none if Git gives no answer.
    pub fn tracked(&self, session: &Session) -> HashSet<String> {
        let listing = self.machine.git(&self.root, GitQuery::Tracked, session.wait_limit());
        paths_in(&listing.unwrap_or_default()).map(Into::into).collect()
    }

    /// The line that the person has not been shown yet.
    pub fn waiting_line(&self, session: &Session) -> Option<String> {
        let due = self.state.notices.iter().filter(|notice| telling::is_due(&self.state, notice));
        let due: Vec<_> = due.cloned().collect();
        (!due.is_empty()).then(|| wording::line(&due, session))
    }

    /// The files that `report` or `deny` mode would have moved, newest first.
    pub fn sightings(&self) -> Vec<Sighting> {
        let verdicts = self.catalog.verdicts(Standing::Named).filter(|verdict| verdict.would_move);
        let sighting =
            |it: Verdict| Sighting { time: it.time, session: it.session, file: it.judged };
        let mut sightings: Vec<_> = verdicts.map(sighting).collect();
        sightings.sort_by_key(|sighting| std::cmp::Reverse(sighting.time));
        sightings
    }

    pub(crate) fn into_log(self) -> Log {
        self.log
    }
}

/// Whether the path's record still has this very file as set aside.
pub(crate) fn is_away(state: &State, catalog: &Catalog, file: &Moved) -> bool {
    file_at(state, catalog, &file.path).is_some_and(|identity| identity == file.identity())
}

/// The identity of the archived file that the path's record is of.
fn file_at(state: &State, catalog: &Catalog, path: &str) -> Option<String> {
    let file_of = |record: &Record| Some(record.state.revision()?.file.clone());
    state.record(path).map_or_else(|| file_of(catalog.stored(path)?.as_ref()), file_of)
}

/// Whether the file at `path`, which holds `text`, imports or runs `script`. Both paths are workspace-relative.
///
/// ```
/// use scratch_vault_intercept::file_uses_script;
///
/// assert!(file_uses_script("shop/fees.py", "import _rates", "_rates.py"));
/// assert!(!file_uses_script("NOTES.md", "python _rates.py", "_rates.py"));
/// ```
pub fn file_uses_script(path: &str, text: &str, script: &str) -> bool {
    is_code(path) && Source::uses_in(path, text, script)
}
