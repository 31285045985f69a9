//! Putting things into the workspace for a while. Each is journalled before it is touched.

use std::collections::BTreeSet;

use super::Desk;
use super::settling::Changes;
use crate::error::Result;
use crate::notes::{self, Stays};
use crate::state::{Lent, Loan, Owner, Until, Why};
use crate::tree::{Content, folders_of};

impl Desk<'_> {
    /// Whether it is worth waiting for another session to return one of these paths.
    pub(super) fn must_wait<'p>(&self, paths: impl IntoIterator<Item = &'p String>) -> bool {
        let mut loans = paths.into_iter().filter_map(|path| self.loans.get(path));
        loans.any(|loan| {
            loan.session != self.session.id
                && loan.lent != Lent::Folder
                && (loan.until != Until::HostStops || !loan.owner.is_alive())
        })
    }

    pub(super) fn loan_length(&self) -> Until {
        if self.session.is_in_place() { Until::TurnEnds } else { Until::CallEnds }
    }

    /// Puts a copy of each of these held scripts at its own path.
    pub(super) fn lend<'p>(
        &mut self,
        paths: impl IntoIterator<Item = &'p String>,
        until: Until,
    ) -> Result<()> {
        let mut paths = paths.into_iter().map(String::as_str);
        if self.core.options.lend_scripts {
            self.place(paths, until)
        } else {
            paths.try_for_each(|path| self.keep(path, Stays::NoLoans))
        }
    }

    /// One write of the journal serves them all, or a command with many scripts would take quadratic time.
    pub(super) fn place<'p>(
        &mut self,
        paths: impl IntoIterator<Item = &'p str>,
        until: Until,
    ) -> Result<()> {
        let mut copies = Vec::new();
        for path in paths {
            copies.extend(self.journal_copy(path, until)?.map(|content| (path, content)));
        }
        if !copies.is_empty() {
            self.save()?;
        }
        copies.iter().try_for_each(|(path, content)| self.write_copy(path, content))
    }

    /// Returns what is to be written, unless a copy is there already.
    fn journal_copy(&mut self, path: &str, until: Until) -> Result<Option<Content>> {
        if self.join_if_contested(path) {
            return Ok(None);
        }
        self.mark_used(path);
        match self.own_loan(path).map(|loan| &loan.lent) {
            Some(Lent::InTransit { .. }) => {
                self.settle(&[path.to_owned()], Changes::AreTheUsers)?
            }
            Some(_) => self.bring_in_step(path)?,
            None => {}
        }
        if self.loans.contains_key(path) {
            folders_of(path).chain([path]).for_each(|lent| self.join(lent, until));
            return Ok(None);
        }
        let content = self.current(path)?;
        if content.is_some() {
            self.journal(path, Lent::InTransit { leaving: None }, until);
        }
        Ok(content)
    }

    /// Writes the copy of a loan that is saved as in transit.
    pub(super) fn write_copy(&mut self, path: &str, content: &Content) -> Result<()> {
        let stamp = self.workspace.create(path, content)?;
        self.set_lent(path, Lent::Placed(stamp));
        Ok(())
    }

    /// The call is about to write a new script, which is to be collected.
    pub(super) fn expect(&mut self, path: &str, why: Why, sha256: Option<String>, until: Until) {
        if !self.join_if_contested(path) {
            self.journal(path, Lent::Expected { why, sha256 }, until);
        }
    }

    /// Makes a folder that would be there if its scripts had not moved.
    pub(super) fn lend_folder(&mut self, folder: &str, until: Until) -> Result<()> {
        if self.workspace.obstacle(folder).is_some() {
            return Ok(());
        }
        self.journal_folders(folders_of(folder).chain([folder]), until);
        if !self.workspace.has(folder) {
            self.save()?;
            self.workspace.make_folder(folder)?;
        }
        Ok(())
    }

    fn journal(&mut self, path: &str, lent: Lent, until: Until) {
        self.journal_folders(folders_of(path), until);
        self.open_loan(path).lent = lent;
        self.join(path, until);
    }

    fn journal_folders<'p>(&mut self, folders: impl Iterator<Item = &'p str>, until: Until) {
        for folder in folders {
            if !self.workspace.has(folder) {
                self.open_loan(folder);
            }
            self.join(folder, until);
        }
    }

    fn open_loan(&mut self, path: &str) -> &mut Loan {
        self.loans.entry(path.to_owned()).or_insert_with(|| Loan {
            session: self.session.id.clone(),
            owner: Owner::of(self.session.owner),
            until: Until::CallEnds,
            calls: BTreeSet::new(),
            lent: Lent::Folder,
            contested: false,
        })
    }

    pub(super) fn set_lent(&mut self, path: &str, lent: Lent) {
        self.loans.entry(path.to_owned()).and_modify(|loan| loan.lent = lent);
    }

    fn join(&mut self, path: &str, until: Until) {
        let Some(loan) = self.loans.get_mut(path) else { return };
        loan.calls.extend(self.call_id.clone().map(|id| (self.session.id.clone(), id)));
        if loan.session == self.session.id {
            loan.until = loan.until.max(until);
            loan.owner = Owner::of(self.session.owner);
        }
    }

    /// A loan never overwrites, so a call that cannot wait any longer runs on the other session's file.
    pub(super) fn join_if_contested(&mut self, path: &str) -> bool {
        let Some(loan) = self.loans.get_mut(path).filter(|loan| loan.session != self.session.id)
        else {
            return false;
        };
        loan.contested = true;
        self.join(path, Until::CallEnds);
        self.note(notes::contested(path));
        true
    }
}
