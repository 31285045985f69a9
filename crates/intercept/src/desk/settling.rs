//! Taking loans back, and collecting new scripts.

use super::Desk;
use crate::error::Result;
use crate::facts::DiskFacts;
use crate::notes::Stays;
use crate::state::{Lent, Loan, Until};
use crate::tree::{Content, Found, is_below};

/// Who is taken to have made a change to a lent file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Changes {
    AreTheAgents,
    /// Nobody was watching, so it may have been anyone.
    AreTheUsers,
}

impl Desk<'_> {
    /// This session's loans, each after those below it.
    pub(super) fn own_loans(&self, wanted: impl Fn(&Loan) -> bool) -> Vec<String> {
        let own = self
            .loans
            .iter()
            .rev()
            .filter(|(_, loan)| loan.session == self.session.id && wanted(loan));
        own.map(|(path, _)| path.clone()).collect()
    }

    /// Archives changes to the loans that go on, and settles those that have run out.
    pub(super) fn settle_due(&mut self) -> Result<()> {
        let lasting = self.own_loans(|loan| loan.calls.is_empty() && loan.until != Until::CallEnds);
        let in_step = lasting.iter().try_for_each(|path| self.bring_in_step(path));
        self.settle(&self.own_loans(Loan::is_due), Changes::AreTheAgents).and(in_step)
    }

    pub fn settle_abandoned(&mut self, is_abandoned: impl Fn(&Loan) -> bool) -> Result<()> {
        self.settle(&self.own_loans(is_abandoned), Changes::AreTheUsers)
    }

    pub(super) fn yield_changed_loans(&mut self) -> Result<()> {
        for path in self.own_loans(|loan| loan.until == Until::TurnEnds && loan.calls.is_empty()) {
            self.inspect(&path, Changes::AreTheUsers)?;
        }
        Ok(())
    }

    /// Ends these loans. One that cannot be ended is forgotten all the same, and its file is left alone.
    pub(super) fn settle(&mut self, paths: &[String], changes: Changes) -> Result<()> {
        let (folders, files): (Vec<_>, Vec<_>) = paths
            .iter()
            .partition(|path| self.own_loan(path).is_some_and(|loan| loan.lent == Lent::Folder));
        if !files.is_empty() {
            let facts = DiskFacts::new(&self.real_workspace);
            let leaving: Vec<_> =
                files.iter().map(|path| self.prepare_return(path, changes, &facts)).collect();
            self.save()?;
            let mut outcome = Ok(());
            for (path, leaving) in files.into_iter().zip(leaving) {
                outcome = outcome.and(leaving.and_then(|content| {
                    content.map_or(Ok(()), |content| self.finish_return(path, &content))
                }));
                self.loans.remove(path);
            }
            outcome?;
        }
        folders.into_iter().for_each(|folder| self.settle_folder(folder));
        Ok(())
    }

    fn settle_folder(&mut self, folder: &str) {
        if self.loans.keys().any(|path| is_below(path, folder)) {
            return;
        }
        // With no script left in it, the folder is simply one that the agent made.
        if self.state.held.keys().any(|path| is_below(path, folder)) {
            self.workspace.prune(folder);
        }
        self.loans.remove(folder);
    }

    /// Returns the content of a copy that is archived and may go.
    fn prepare_return(
        &mut self,
        path: &str,
        changes: Changes,
        facts: &DiskFacts<'_>,
    ) -> Result<Option<Content>> {
        let Some(content) = self.inspect(path, changes)? else { return Ok(None) };
        // Without an answer from Git, the facts take every file for tracked, and no loan would ever end.
        if facts.is_tracked(path) && facts.git_failure().is_none() {
            return self.leave(path, Stays::Tracked).map(|()| None);
        }
        if self.core.classifier.off_limits(&self.classifier_root(), path).is_some() {
            return self.leave(path, Stays::Excluded).map(|()| None);
        }
        // Retention may have dropped the entry while the script was out.
        if let Some(held) = self.state.held.get(path)
            && self.archived(held)?.is_none()
        {
            self.store(path, &content, held.why.clone())?;
        }
        self.set_leaving(path, &content);
        Ok(Some(content))
    }

    fn finish_return(&mut self, path: &str, content: &Content) -> Result<()> {
        // With a small cap, storing the others may have evicted this one.
        if self.state.held.get(path).is_some_and(|held| self.core.vault.find(&held.entry).is_err())
        {
            return self.leave(path, Stays::Evicted);
        }
        if self.remove_copy(path, content)? {
            self.workspace.remove_bytecode(path);
        }
        Ok(())
    }

    fn set_leaving(&mut self, path: &str, copy: &Content) {
        self.set_lent(path, Lent::InTransit { leaving: Some(copy.stamp.sha256.clone()) });
    }

    /// Removes a copy that is saved as leaving, if it still holds `archived`.
    fn remove_copy(&self, path: &str, archived: &Content) -> Result<bool> {
        let is_same = matches!(self.workspace.read(path, self.entry_limit())?, Found::File(now) if now.bytes == archived.bytes);
        if is_same {
            self.workspace.remove(path)?;
        }
        Ok(is_same)
    }

    /// Makes the lent copy and the scratch copy agree, whichever has changed.
    pub(super) fn bring_in_step(&mut self, path: &str) -> Result<()> {
        let Some(lent) = self.inspect(path, Changes::AreTheAgents)? else { return Ok(()) };
        let Some(current) = self.current(path)? else { return Ok(()) };
        if current.bytes == lent.bytes {
            return Ok(());
        }
        self.set_leaving(path, &lent);
        self.save()?;
        if self.remove_copy(path, &lent)? { self.write_copy(path, &current) } else { Ok(()) }
    }

    /// Looks at a lent file and archives any change. Returns its content if it is still a script that we hold.
    fn inspect(&mut self, path: &str, changes: Changes) -> Result<Option<Content>> {
        let Some(loan) = self.own_loan(path).filter(|loan| loan.lent != Lent::Folder).cloned()
        else {
            return Ok(None);
        };
        let content = match self.workspace.read(path, self.entry_limit()) {
            Ok(Found::File(content)) => content,
            Ok(Found::Absent) => return self.found_absent(path, &loan).map(|()| None),
            Ok(Found::TooLarge) => return self.leave(path, Stays::TooLarge).map(|()| None),
            Ok(Found::Irregular) => return self.leave(path, Stays::Irregular).map(|()| None),
            Err(error) => return self.leave(path, Stays::Unarchived(&error)).map(|()| None),
        };
        let is_as_left = match &loan.lent {
            Lent::Placed(stamp) if *stamp == content.stamp && self.holds(path) => {
                return Ok(Some(content));
            }
            Lent::Placed(stamp) => stamp.sha256 == content.stamp.sha256,
            Lent::Expected { sha256, .. } => sha256.as_ref() == Some(&content.stamp.sha256),
            Lent::InTransit { leaving } => {
                return self.found_in_transit(path, content, leaving.as_deref());
            }
            Lent::Folder => return Ok(None),
        };
        if !is_as_left && loan.contested {
            self.leave(path, Stays::Contested)?;
        } else if (!is_as_left && changes == Changes::AreTheUsers)
            || !self.can_be_served(path, &content.bytes)
        {
            self.let_go(path)?;
        } else if let Err(error) = self.collect(path, &content, loan.lent) {
            self.leave(path, Stays::Unarchived(&error))?;
        }
        Ok(Some(content).filter(|_| self.holds(path)))
    }

    fn found_absent(&mut self, path: &str, loan: &Loan) -> Result<()> {
        match loan.lent {
            // A running job or a parallel call may write it yet.
            Lent::Expected { .. } if loan.until == Until::HostStops || !loan.calls.is_empty() => {
                return Ok(());
            }
            Lent::Placed(_) if !loan.contested => self.release(path)?,
            _ => {}
        }
        self.loans.remove(path);
        Ok(())
    }

    /// We were killed while swapping the copy. It is ours if it is the one that was leaving, or the start of the script.
    fn found_in_transit(
        &mut self,
        path: &str,
        found: Content,
        leaving: Option<&str>,
    ) -> Result<Option<Content>> {
        if let Some(held) = self.state.held.get(path)
            && (leaving == Some(&found.stamp.sha256)
                || self
                    .archived(held)?
                    .is_some_and(|script| script.bytes.starts_with(&found.bytes)))
        {
            return Ok(Some(found));
        }
        self.let_go(path).map(|()| None)
    }

    /// Makes the file in the workspace the script's latest revision.
    fn collect(&mut self, path: &str, content: &Content, lent: Lent) -> Result<()> {
        let (why, archived) = match (self.state.held.get(path), lent) {
            (Some(held), _) => (held.why.clone(), Some(held.stamp.sha256.clone())),
            (None, Lent::Expected { why, .. }) => (why, None),
            (None, _) => return self.let_go(path),
        };
        // The old copy goes first, so that after a crash it cannot pass for a newer revision.
        self.discard_scratch_copy(path, archived.as_deref(), &why)?;
        self.store(path, content, why)?;
        self.set_lent(path, Lent::Placed(content.stamp.clone()));
        self.write_scratch_copy(&self.open_scratch()?, path, content)
    }
}
