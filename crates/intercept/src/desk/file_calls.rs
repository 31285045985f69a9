//! Calls of the file tools.

use scratch_vault_scratch::ScratchDir;
use scratch_vault_store::sha256_hex;

use super::{Desk, Step};
use crate::call::{Access, FileCall};
use crate::error::Result;
use crate::notes::{self, Stays};
use crate::source::is_named;
use crate::state::{Loan, Why};
use crate::tree::{folder_of, is_below};
use crate::{Decision, Mode};

const PASS: Step = Step::Done(Decision::Pass);

/// What a file call is about.
enum Target {
    Held,
    New(Why),
    /// A folder that would not be there but for held scripts.
    ScriptFolder,
    Real,
}

impl Desk<'_> {
    pub(super) fn before_file(&mut self, call: &FileCall<'_>, patient: bool) -> Result<Step> {
        let mode = self.core.options.mode;
        if mode != Mode::Report && self.restore_if_named(call.path)? {
            let expanded =
                self.expand_scratch_variable(call.path).filter(|_| !self.session.is_in_place());
            if call.access != Access::Read && self.core.classifier.is_script(call.path) {
                self.watch_scratch_file(expanded.as_deref().unwrap_or(call.path));
            }
            if let Some(path) = expanded {
                return Ok(Step::Done(Decision::Redirect(path)));
            }
        }
        if self.session.is_in_place() || mode != Mode::Redirect {
            return self.before_landing(&[*call], patient);
        }
        let Some(path) = self.relative(call.path) else { return Ok(PASS) };
        match self.target(&path, call)? {
            Target::Real => return Ok(PASS),
            Target::ScriptFolder => self
                .held_below(&path)
                .iter()
                .try_for_each(|script| self.current(script).map(drop))?,
            Target::Held => {
                self.bring_in_step(&path)?;
                self.mark_used(&path);
                if self.current(&path)?.is_none() {
                    return Ok(PASS);
                }
            }
            Target::New(why) => {
                self.discard_scratch_copy(&path, None, &why)?;
                self.open_scratch()?
                    .make_folder(folder_of(ScratchDir::place_of(&path).as_str()))?;
                self.call.draft = Some((path.clone(), why));
            }
        }
        Ok(Step::Done(Decision::Redirect(self.scratch.path_for(&path).into())))
    }

    /// For calls that run as they are: held scripts are lent, and new ones collected afterwards.
    pub(super) fn before_landing(&mut self, calls: &[FileCall<'_>], patient: bool) -> Result<Step> {
        let calls: Vec<_> =
            calls.iter().filter_map(|call| Some((self.relative(call.path)?, call))).collect();
        if self.core.options.mode != Mode::Redirect {
            return self.deny_or_report(&calls).map(Step::Done);
        }
        let wanted =
            calls.iter().filter(|(path, call)| call.access != Access::Read || self.holds(path));
        if patient && self.must_wait(wanted.map(|(path, _)| path)) {
            return Ok(Step::Wait);
        }
        let until = self.loan_length();
        for (path, call) in calls {
            match self.target(&path, call)? {
                Target::Real if call.access == Access::Read => {}
                Target::Real => drop(self.join_if_contested(&path)),
                Target::Held => self.lend([&path], until)?,
                Target::ScriptFolder => self.lend(&self.held_below(&path), until)?,
                Target::New(why) => self.expect(&path, why, call.content.map(sha256_hex), until),
            }
        }
        Ok(PASS)
    }

    fn deny_or_report(&mut self, calls: &[(String, &FileCall<'_>)]) -> Result<Decision> {
        for (path, call) in calls.iter().filter(|(_, call)| call.access != Access::Read) {
            let Some(why) = (call.access == Access::Write).then(|| self.judge(path)).flatten()
            else {
                self.writes_real_file(path);
                continue;
            };
            let refusal = notes::denied(path, &why.reason, self.scratch.path());
            self.report(path, why)?;
            if self.core.options.mode == Mode::Deny {
                return Ok(Decision::Deny(refusal));
            }
        }
        Ok(Decision::Pass)
    }

    fn target(&mut self, path: &str, call: &FileCall<'_>) -> Result<Target> {
        self.release_if_shadowed(path)?;
        if call.access != Access::Write {
            self.adopt(path)?;
        } else if self.holds(path) && is_named(&self.state.named, path) {
            self.keep(path, Stays::Named)?;
        }
        if self.own_loan(path).is_some_and(Loan::is_awaited) {
            self.bring_in_step(path)?;
        }
        if self.holds(path) {
            return Ok(Target::Held);
        }
        if call.access == Access::Read {
            let only_scripts = !self.held_below(path).is_empty()
                && (!self.workspace.has(path) || self.loans.contains_key(path));
            return Ok(if only_scripts { Target::ScriptFolder } else { Target::Real });
        }
        let fits = |content: &[u8]| {
            content.len() as u64 <= self.entry_limit() && self.can_be_served(path, content)
        };
        if call.access == Access::Write
            && call.content.is_none_or(fits)
            && let Some(why) = self.judge(path)
        {
            return Ok(Target::New(why));
        }
        self.writes_real_file(path);
        Ok(Target::Real)
    }

    fn held_below(&self, folder: &str) -> Vec<String> {
        self.state.held.keys().filter(|path| is_below(path, folder)).cloned().collect()
    }
}
