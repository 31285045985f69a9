//! What each event does, in order.

use std::time::SystemTime;

use super::settling::Changes;
use super::{Desk, Step, remember};
use crate::call::{Access, Kind};
use crate::error::Result;
use crate::notes::{self, Stays};
use crate::source::{file_names_in, is_named};
use crate::state::Until;
use crate::{Call, Mode, Notes};

const MOST_NAMES: usize = 2000;
const MOST_NOTES: usize = 10;

impl Desk<'_> {
    pub fn start(&mut self) -> Result<Notes> {
        self.finish_drafts()?;
        self.state.calls.clear();
        self.state.shell_folders.clear();
        self.scratch.create()?;
        Ok(self.deliver())
    }

    pub fn prompt(&mut self, message: &str) -> Result<Notes> {
        let names: Vec<_> = file_names_in(message).take(MOST_NAMES).collect();
        names.iter().for_each(|name| remember(&mut self.state.named, name.clone(), MOST_NAMES));
        if self.core.options.mode != Mode::Redirect {
            return Ok(self.deliver());
        }
        // If the last turn's end was missed, the person has had the files since.
        self.yield_changed_loans()?;
        self.release_shadowed()?;
        let named = self.held_paths().into_iter().filter(|path| is_named(&names, path));
        // A script that has not left yet need not.
        let (there, away): (Vec<_>, Vec<_>) = named
            .partition(|path| self.state.set_aside.contains(path) && self.own_loan(path).is_some());
        there.iter().try_for_each(|path| self.keep(path, Stays::Named))?;
        if self.session.is_in_place() {
            let free: Vec<_> = away.iter().filter(|path| !self.loans.contains_key(*path)).collect();
            self.lend(free, Until::TurnEnds)?;
        }
        // The message may ask to keep it, so the person is told again if it is still held when the turn ends.
        self.state.set_aside.extend(away);
        Ok(self.deliver())
    }

    /// `patient` says whether the call may still wait for another session.
    pub fn before(&mut self, call_id: &str, call: &Call<'_>, patient: bool) -> Result<Step> {
        self.finish_drafts()?;
        self.take_up(call_id);
        self.call.source = match &call.0 {
            Kind::Shell(_) => "shell",
            Kind::File(file) if file.access == Access::Write => "write",
            Kind::Patch(files) if files.iter().any(|file| file.access == Access::Write) => "write",
            Kind::File(_) | Kind::Patch(_) => "edit",
        }
        .into();
        let step = match &call.0 {
            Kind::File(file) => self.before_file(file, patient),
            Kind::Patch(files) => self.before_landing(files, patient),
            Kind::Shell(shell) => self.before_shell(shell, patient),
        };
        self.put_down(call_id);
        step
    }

    pub fn after(&mut self, call_id: &str) -> Result<Notes> {
        self.take_up(call_id);
        let mut returning = std::mem::take(&mut self.call.stepped_out);
        returning.retain(|path| !self.workspace.has(path));
        self.lend(&returning, Until::HostStops)?;
        for loan in self.loans.values_mut() {
            loan.calls.retain(|(session, id)| *session != self.session.id || id != call_id);
        }
        if let Some((path, why)) = self.call.draft.take() {
            self.finish_draft(&path, why)?;
        }
        self.catch_up()?;
        Ok(self.deliver())
    }

    /// Ends the loans that last no longer than `end`.
    pub fn wind_up(&mut self, end: Until) -> Result<Notes> {
        self.finish_drafts()?;
        // Where calls are redirected, a subagent's may outlive the turn, and each gets its `after`.
        if self.session.is_in_place() || end == Until::HostStops {
            self.abandon_calls(end)?;
        }
        self.catch_up()?;

        let set_aside = std::mem::take(&mut self.state.set_aside);
        let (lent, gone): (Vec<_>, Vec<_>) =
            set_aside.into_iter().partition(|path| self.own_loan(path).is_some());
        self.state.set_aside.extend(lent);
        let scripts = self.absent_scripts(&gone);
        if scripts.is_empty() {
            return Ok(Notes::default());
        }
        let person = Some(notes::set_aside(&scripts, &self.session.promote_command));
        if self.session.is_in_place() {
            self.state.collected.extend(gone);
        }
        Ok(Notes { model: Vec::new(), person })
    }

    fn catch_up(&mut self) -> Result<()> {
        self.settle_due()?;
        self.archive_scratch_changes()?;
        self.keep_what_real_files_use()
    }

    /// Calls that were refused or cut short never report back.
    fn abandon_calls(&mut self, end: Until) -> Result<()> {
        let unfinished = std::mem::take(&mut self.state.calls);
        self.call.real_files.extend(unfinished.into_values().flat_map(|call| call.real_files));
        let unconfirmed =
            self.own_loans(|loan| loan.is_awaited() && !loan.calls.is_empty() && loan.until <= end);
        self.settle(&unconfirmed, Changes::AreTheUsers)?;
        for loan in self.loans.values_mut() {
            loan.calls.retain(|(session, _)| *session != self.session.id);
            if loan.session == self.session.id && loan.until <= end {
                loan.until = Until::CallEnds;
            }
        }
        Ok(())
    }

    fn take_up(&mut self, call_id: &str) {
        self.call_id = Some(call_id.to_owned());
        self.call = self.state.calls.remove(call_id).unwrap_or_default();
    }

    /// Remembers the call until its `after`. Most calls concern no script, and cost no write.
    fn put_down(&mut self, call_id: &str) {
        let mut call = std::mem::take(&mut self.call);
        let has_work = call.draft.is_some()
            || !call.notes.is_empty()
            || !call.scratch_files.is_empty()
            || !call.stepped_out.is_empty();
        let may_change_scripts = !self.state.held.is_empty()
            && (!self.session.is_in_place() || !call.real_files.is_empty());
        let has_loan =
            self.loans.values().any(|loan| loan.calls.iter().any(|(_, id)| id == call_id));
        if !(has_work || may_change_scripts || has_loan) {
            return;
        }
        if self.state.calls.len() >= self.core.options.max_pending_calls
            && let Some(oldest) = self
                .state
                .calls
                .iter()
                .min_by_key(|(_, call)| call.started)
                .map(|(id, _)| id.clone())
        {
            self.state.calls.remove(&oldest);
        }
        call.started.get_or_insert_with(SystemTime::now);
        self.state.calls.insert(call_id.to_owned(), call);
    }

    /// Takes over the scripts whose redirected write has landed though its `after` has not come.
    fn finish_drafts(&mut self) -> Result<()> {
        let drafts: Vec<_> = self
            .state
            .calls
            .iter()
            .filter_map(|(id, call)| Some((id.clone(), call.draft.clone()?)))
            .collect();
        for (call_id, (path, why)) in drafts {
            self.take_up(&call_id);
            let finished = self.finish_draft(&path, why);
            if self.holds(&path) {
                self.call.draft = None;
            }
            self.state.calls.insert(call_id, std::mem::take(&mut self.call));
            self.call_id = None;
            finished?;
        }
        Ok(())
    }

    /// Those of `paths` that are held and out of the workspace, each with its entry.
    fn absent_scripts<'p>(&'p self, paths: &'p [String]) -> Vec<(&'p str, &'p str)> {
        let absent = paths.iter().filter(|path| !self.workspace.has(path));
        absent.filter_map(|path| Some((&**path, &*self.state.held.get(path)?.entry))).collect()
    }

    fn deliver(&mut self) -> Notes {
        let mut model = std::mem::take(&mut self.state.news);
        let collected = std::mem::take(&mut self.state.collected);
        let scripts = self.absent_scripts(&collected);
        model.extend((!scripts.is_empty()).then(|| notes::collected(&scripts)));
        model.append(&mut self.call.notes);
        if model.len() > MOST_NOTES {
            let more = model.split_off(MOST_NOTES - 1).len();
            model.push(notes::more(more));
        }
        Notes { model, person: None }
    }
}
