//! Calls of the shell.

use std::collections::BTreeSet;

use camino::Utf8Path;
use scratch_vault_scratch::SCRATCH_VARIABLE;
use scratch_vault_shellrewrite::{Analysis, Context, Origin, Output, Plan, analyze};

use super::settling::Changes;
use super::{Desk, Step};
use crate::error::Result;
use crate::source::{is_named, mentions};
use crate::state::Until;
use crate::tree::{file_name, folder_of, is_below};
use crate::{Decision, Mode, ShellCall, notes};

impl Desk<'_> {
    pub(super) fn before_shell(&mut self, call: &ShellCall<'_>, patient: bool) -> Result<Step> {
        // A shell that lives on has state that we cannot see, so there the command always runs as typed.
        let rewrite = self.core.options.mode == Mode::Redirect
            && self.may_rewrite()
            && call.persistent.is_none()
            && call.program.is_none();
        let context = Context::new(call.shell, self.session.workspace.as_str())
            .alias(self.real_workspace.as_str())
            .variable(SCRATCH_VARIABLE, self.scratch.path().as_str())
            .cwd(self.start_folder(call).as_deref())
            .persistent(call.persistent.is_some())
            .folder_exists(|folder| Utf8Path::new(folder).is_dir())
            .rewrite(rewrite);
        let context = match &self.core.options.home {
            Some(home) => context.variable("HOME", home.as_str()),
            None => context,
        };
        let analysis = analyze(call.command, &context);
        if rewrite && let Some(command) = self.by_workspace_paths(call.command, &analysis)? {
            return Ok(
                match self.before_shell(&ShellCall { command: &command, ..*call }, patient)? {
                    Step::Done(Decision::Pass) => Step::Done(Decision::Rewrite(command)),
                    step => step,
                },
            );
        }

        let mode = self.core.options.mode;
        if mode != Mode::Report {
            self.prepare_scratch(call, &analysis)?;
        }
        if mode != Mode::Redirect {
            for output in
                analysis.outputs().iter().filter(|output| output.origin == Origin::Written)
            {
                self.judge(&output.path).map_or(Ok(()), |why| self.report(&output.path, why))?;
            }
            return Ok(Step::Done(Decision::Pass));
        }

        self.release_shadowed()?;
        self.adopt_named(&analysis)?;
        let followed = call.persistent.filter(|_| call.cwd.is_none());
        let (plan, needs) =
            self.plan(call, &analysis, followed.map(|_| context.cwd(None)).as_ref())?;
        let (rewritten, lends): (BTreeSet<_>, BTreeSet<_>) = needs
            .into_keys()
            .partition(|path| plan.rewrites.iter().any(|rewrite| rewrite.script == *path));
        if patient
            && self
                .must_wait(lends.iter().chain(analysis.outputs().iter().map(|output| &output.path)))
        {
            return Ok(Step::Wait);
        }

        if analysis.stages_everything() {
            self.collect_early(&lends)?;
        }
        let until = if call.background || analysis.leaves_running() {
            Until::HostStops
        } else {
            self.loan_length()
        };
        let end_folder = analysis.final_cwd();
        self.lend_folders(call, &plan, end_folder.as_deref(), until)?;
        self.lend(&lends, until)?;
        rewritten.iter().for_each(|path| self.mark_used(path));
        self.expect_outputs(&analysis, until)?;
        if let Some(shell) = followed {
            self.state.shell_folders.insert(shell.to_owned(), end_folder);
        }
        Ok(Step::Done(if rewritten.is_empty() {
            Decision::Pass
        } else {
            Decision::Rewrite(plan.command)
        }))
    }

    fn start_folder(&self, call: &ShellCall<'_>) -> Option<String> {
        match (call.cwd, call.persistent.and_then(|shell| self.state.shell_folders.get(shell))) {
            (Some(cwd), _) => Some(self.session.workspace.join(cwd).into()),
            (None, Some(followed)) => followed.clone(),
            (None, None) => Some(self.session.workspace.to_string()),
        }
    }

    /// Scripts in the scratch folder are archived before they run as well as after, as the command may delete them.
    fn prepare_scratch(&mut self, call: &ShellCall<'_>, analysis: &Analysis<'_>) -> Result<()> {
        if !self.session.is_in_place() {
            self.scratch.create()?;
        }
        if self.restore_if_named(call.command)?
            || self.restore_if_named(call.cwd.unwrap_or_default())?
        {
            analysis.runs().iter().for_each(|path| self.watch_scratch_file(path));
            self.archive_scratch_files(&self.open_scratch()?)?;
        }
        Ok(())
    }

    fn adopt_named(&mut self, analysis: &Analysis<'_>) -> Result<()> {
        let written: BTreeSet<_> = analysis.outputs().iter().map(|output| &output.path).collect();
        for path in analysis.named() {
            let is_written = written.contains(&path);
            let path = self.spelled_as_held(path);
            // A file that the user asked for is new, whatever had its name before.
            if !(is_written && is_named(&self.state.named, &path)) {
                self.adopt(&path)?;
            }
        }
        Ok(())
    }

    /// A program may write into a script's folder without the shell naming it, so a hint is enough.
    fn lend_folders(
        &mut self,
        call: &ShellCall<'_>,
        plan: &Plan,
        end_folder: Option<&str>,
        until: Until,
    ) -> Result<()> {
        let runs_scripts = plan.executes || call.program.is_some();
        let hinted = |path: &&String| {
            self.own_folder(path)
                .is_some_and(|own| runs_scripts || mentions(call.command, file_name(own)))
        };
        let hints = self.state.held.keys().filter(hinted).map(|path| folder_of(path).to_owned());
        let folders: BTreeSet<_> = plan.folders.iter().cloned().chain(hints).collect();
        folders.iter().try_for_each(|folder| self.lend_folder(folder, until))?;
        // Removing the folder that a shell stands in would break its next command.
        let stands_in = end_folder
            .filter(|_| call.persistent.is_some())
            .and_then(|folder| self.relative(folder));
        match stands_in
            .filter(|folder| folders.iter().any(|lent| lent == folder || is_below(lent, folder)))
        {
            Some(folder) => self.lend_folder(&folder, Until::HostStops),
            None => Ok(()),
        }
    }

    fn expect_outputs(&mut self, analysis: &Analysis<'_>, until: Until) -> Result<()> {
        // As in `sed … a.py > next && mv next a.py`.
        let is_new = |output: &&Output| {
            output.origin == Origin::Written && !self.workspace.has(&output.path)
        };
        let new: BTreeSet<_> =
            analysis.outputs().iter().filter(is_new).map(|output| &output.path).collect();
        for output in analysis.outputs() {
            let path = self.spelled_as_held(output.path.clone());
            let is_the_agents = match &output.origin {
                Origin::Written => true,
                Origin::Moved { from: Some(from) } => {
                    self.own_loan(from).is_some() || new.contains(from)
                }
                _ => false,
            };
            if !is_the_agents && self.own_loan(&path).is_some() {
                // A real file is moved onto the script, and must not leave with it.
                self.bring_in_step(&path)?;
                self.let_go(&path)?;
            } else if !self.holds(&path) {
                match is_the_agents.then(|| self.judge(&path)).flatten() {
                    Some(why) => self.expect(&path, why, None, until),
                    None if self.join_if_contested(&path) => {}
                    None => self.writes_real_file(&path),
                }
            }
        }
        Ok(())
    }

    /// Takes out of the workspace what the command would sweep up unnamed, unless another command is using it.
    fn collect_early(&mut self, needed: &BTreeSet<String>) -> Result<()> {
        let is_running = |(_, id): &(String, String)| {
            self.state.calls.get(id).is_some_and(|call| call.source == "shell")
        };
        let mut idle = self.own_loans(|loan| {
            loan.until == Until::TurnEnds
                && !loan.calls.iter().any(is_running)
                && !loan.is_awaited()
        });
        idle.retain(|path| !needed.contains(path));
        self.settle(&idle, Changes::AreTheAgents)?;
        idle.iter().for_each(|path| self.note_about(path, notes::moved));

        // A running job has read its script, but may still be writing its data.
        let mut lasting = self.own_loans(|loan| {
            loan.until == Until::HostStops && loan.calls.is_empty() && loan.placed().is_some()
        });
        lasting.retain(|path| !needed.contains(path) && self.core.classifier.is_script(path));
        self.settle(&lasting, Changes::AreTheAgents)?;
        self.call.stepped_out.extend(lasting);
        Ok(())
    }
}
