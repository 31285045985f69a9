//! One session's work on one workspace, for the length of one event and under the workspace's lock.

mod adoption;
mod events;
mod file_calls;
mod holding;
mod indirect;
mod judging;
mod keeping;
mod lending;
mod planning;
mod scratch_files;
mod settling;
mod shell_calls;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::{PathStyle, Workspace};
use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::FileLock;

use crate::error::Result;
use crate::interceptor::real_path;
use crate::state::{self, Loan, Loans, PendingCall, SessionState, StateDir};
use crate::tree::Tree;
use crate::{Decision, Interceptor, Session};

/// The outcome of one attempt to decide a call.
#[derive(Debug)]
pub enum Step {
    Done(Decision),
    /// Another session has a path that the call needs.
    Wait,
}

/// Paths here are workspace-relative and written with `/`, unless their name says otherwise.
#[derive(Debug)]
pub struct Desk<'a> {
    core: &'a Interceptor,
    session: &'a Session,
    real_workspace: Utf8PathBuf,
    workspace: Tree,
    scratch: ScratchDir,
    dir: StateDir,
    state: SessionState,
    loans: Loans,
    saved: (SessionState, Loans),
    /// The call in hand, if any.
    call_id: Option<String>,
    call: PendingCall,
    _lock: FileLock,
}

impl<'a> Desk<'a> {
    pub fn open(core: &'a Interceptor, session: &'a Session) -> Result<Self> {
        let real_workspace = real_path(&session.workspace);
        let workspace = Tree::open(&real_workspace)?;
        let dir = StateDir::of(&core.vault, &real_workspace);
        let lock = dir.lock(&core.vault)?;
        let state: SessionState = state::load(&dir.session_file(&session.id))?.unwrap_or_default();
        let loans: Loans = state::load(&dir.loans_file())?.unwrap_or_default();
        Ok(Self {
            core,
            session,
            scratch: core.scratch_dir_outside(session, &real_workspace),
            real_workspace,
            workspace,
            dir,
            saved: (state.clone(), loans.clone()),
            state,
            loans,
            call_id: None,
            call: PendingCall::default(),
            _lock: lock,
        })
    }

    /// Does the work, and saves what it got done even if it then failed.
    pub fn run<T>(mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outcome = work(&mut self);
        self.state.news.append(&mut self.call.notes);
        let saved = self.save();
        outcome.and_then(|value| saved.map(|()| value))
    }

    pub fn loans(&self) -> impl Iterator<Item = &Loan> {
        self.loans.values()
    }

    /// The session goes first, so that no loan is journalled for a script that is not yet held.
    fn save(&mut self) -> Result<()> {
        if self.state != self.saved.0 {
            state::save(&self.dir.session_file(&self.session.id), &self.state)?;
            self.saved.0 = self.state.clone();
        }
        if self.loans != self.saved.1 {
            state::save(&self.dir.loans_file(), &self.loans)?;
            self.saved.1 = self.loans.clone();
        }
        Ok(())
    }

    /// The scratch folder, made anew if it was wiped.
    fn open_scratch(&self) -> Result<Tree> {
        self.scratch.create()?;
        Tree::open(self.scratch.path())
    }

    /// A path as a tool was given it, if it lies in the workspace.
    fn relative(&self, given: &str) -> Option<String> {
        let path =
            below(&self.session.workspace, given).or_else(|| below(&self.real_workspace, given))?;
        Some(self.spelled_as_held(path))
    }

    /// Windows ignores letter case, so one script can be named in many ways.
    fn spelled_as_held(&self, path: String) -> String {
        let mut known = self.state.held.keys().chain(self.loans.keys());
        let same =
            cfg!(windows).then(|| known.find(|known| known.to_lowercase() == path.to_lowercase()));
        same.flatten().cloned().unwrap_or(path)
    }

    fn holds(&self, path: &str) -> bool {
        self.state.held.contains_key(path)
    }

    fn held_paths(&self) -> Vec<String> {
        self.state.held.keys().cloned().collect()
    }

    fn own_loan(&self, path: &str) -> Option<&Loan> {
        self.loans.get(path).filter(|loan| loan.session == self.session.id)
    }

    fn entry_limit(&self) -> u64 {
        self.core.vault.entry_limit()
    }

    fn note(&mut self, note: String) {
        if !self.call.notes.contains(&note) {
            self.call.notes.push(note);
        }
    }
}

fn below(root: &Utf8Path, given: &str) -> Option<String> {
    Workspace::new(root.as_str(), PathStyle::NATIVE).relative(given)
}

/// A relative path with this system's separators.
fn native(path: &str) -> Utf8PathBuf {
    path.split('/').collect()
}

/// Adds to a list that forgets its oldest items.
fn remember(list: &mut Vec<String>, item: String, most: usize) {
    if !list.contains(&item) {
        list.push(item);
        list.drain(..list.len().saturating_sub(most));
    }
}
