//! Questions that change nothing.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::Rule;
use scratch_vault_classify::review::Outcome;

use crate::decide::telling;
use crate::error::Result;
use crate::machine::Machine;
use crate::model::{History, PathRecord, State};
use crate::persist::StateDir;
use crate::source::{Source, is_code};
use crate::{Interceptor, Judged, ReviewedTurn, Session, Sighting, wording};

/// What is remembered about one workspace. Paths start from its root, and are written with `/`.
#[derive(Debug)]
pub struct WorkspaceView {
    machine: Arc<dyn Machine>,
    root: Utf8PathBuf,
    dir: Utf8PathBuf,
    state: State,
    legacy_loans: HashSet<String>,
    former_roots: Vec<Utf8PathBuf>,
    history: History,
    judgements: OnceLock<HashMap<String, Judged>>,
}

impl Interceptor {
    /// Reads what is remembered about a workspace. Changes nothing, and what is damaged counts as empty.
    pub fn view(&self, workspace: &Utf8Path) -> Result<WorkspaceView> {
        let (machine, vault) = (&*self.machine, self.vault.dir());
        let root = machine.real_path(workspace);
        let dir = StateDir::find(machine, vault, &root);
        let dir = dir.unwrap_or_else(|| StateDir::of(machine, vault, &root));
        Ok(WorkspaceView {
            machine: self.machine.clone(),
            state: crate::persist::unless_damaged(dir.state())?,
            history: crate::persist::unless_damaged(dir.history())?,
            legacy_loans: dir.legacy_loans().into_iter().map(|(path, ..)| path).collect(),
            former_roots: dir.identity(&root).former_roots,
            judgements: OnceLock::new(),
            dir: dir.path().to_owned(),
            root,
        })
    }
}

impl WorkspaceView {
    /// Whether a script was promoted to this path.
    pub fn is_promoted(&self, relative: &str) -> bool {
        self.dir().is_promoted(relative)
    }

    /// Whether the file at this path is a session's, there for the time being or yet to be reviewed.
    pub fn is_on_loan(&self, relative: &str) -> bool {
        self.state.occupant(relative).is_some()
            || self.state.folders.contains_key(relative)
            || self.legacy_loans.contains(relative)
    }

    /// Whether the file is there, and a review, `keep`, `undo` or `promote` has said that it is wanted.
    pub fn is_wanted(&self, relative: &str) -> bool {
        let is_on_evidence =
            |it: &Judged| it.outcome() == Outcome::Keep && it.rule() != Rule::NoRule.id();
        (self.judgement(relative).is_some_and(is_on_evidence) || self.is_promoted(relative))
            && self.machine.stat(&self.root.join(relative)).is_ok()
    }

    /// Whether the person, or the agent on their behalf, has since asked to keep the file, and it is there.
    pub fn was_put_back(&self, relative: &str) -> bool {
        self.history.kept.contains_key(relative) && self.is_wanted(relative)
    }

    /// The latest that was decided about a file.
    pub fn judgement(&self, relative: &str) -> Option<&Judged> {
        let judgements = self.judgements.get_or_init(|| {
            let latest = self.history.judgements().into_iter();
            latest.map(|(path, judged)| (path.to_owned(), judged.clone())).collect()
        });
        judgements.get(relative)
    }

    /// The turns that were reviewed, and the runs of `tidy`, oldest first.
    pub fn turns(&self) -> &[ReviewedTurn] {
        &self.history.turns
    }

    /// The line that the person has not been shown yet.
    pub fn waiting_line(&self, session: &Session) -> Option<String> {
        let due: Vec<_> = telling::due(&self.state).cloned().collect();
        (!due.is_empty()).then(|| wording::line(&due, &self.history, session))
    }

    /// Where the workspace was before its folder was renamed, oldest first.
    pub fn former_roots(&self) -> &[Utf8PathBuf] {
        &self.former_roots
    }

    /// The files that `report` or `deny` mode would have moved, newest first.
    pub fn sightings(&self) -> Result<Vec<Sighting>> {
        crate::persist::unless_damaged(self.dir().sightings())
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn path_record(&self, relative: &str) -> Option<PathRecord> {
        self.dir().path_record(relative)
    }

    fn dir(&self) -> StateDir<'_> {
        StateDir::at(&*self.machine, &self.dir)
    }
}

/// Whether a file of this name is worth reading for [`file_uses_script`]: code is, prose and data are not.
pub fn file_can_use_scripts(path: &str) -> bool {
    is_code(path)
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
