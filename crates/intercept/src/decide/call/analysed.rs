//! A command, analysed as the session's shell would run it.

use std::collections::BTreeSet;

use camino::Utf8Path;
use scratch_vault_scratch::SCRATCH_VARIABLE;
use scratch_vault_shellrewrite::{Analysis, Context, PathStyle, analyze};

use super::scratch;
use crate::ShellCall;
use crate::decide::Step;
use crate::decide::files::holds;
use crate::machine::{is_folder, leads_to, names_in};
use crate::model::Until;
use crate::observe::Facts;

/// Each costs a look at the disk.
const MAX_PATHS_TRIED: usize = 32;

#[derive(Debug)]
pub struct Command<'c> {
    pub call: ShellCall<'c>,
    pub analysis: Analysis<'c>,
    pub context: Context,
    /// The absolute folder that it starts in, if that is known.
    pub(super) start_folder: Option<String>,
    /// The lent scripts that Git's own arguments name.
    pub(super) staged: Vec<String>,
    pub(super) may_rewrite: bool,
    /// Most commands plainly need no held script, and are not planned.
    pub(super) may_need_scripts: bool,
}

impl<'c> Command<'c> {
    pub fn new(step: &Step, facts: &Facts<'_>, call: ShellCall<'c>) -> Self {
        let workspace = &facts.session.workspace;
        let followed = call.persistent.and_then(|shell| step.own().shell_folders.get(shell));
        let start_folder = match (call.cwd, followed) {
            (Some(cwd), _) => Some(workspace.join(cwd).into()),
            (None, Some(followed)) => followed.clone(),
            (None, None) if call.persistent.is_some() => {
                Some(facts.session.current_folder().to_string())
            }
            (None, None) => Some(workspace.to_string()),
        };
        // A shell that lives on has state that we cannot see, so there the command always runs as typed.
        let may_rewrite =
            facts.may_rewrite() && call.persistent.is_none() && call.program.is_none();
        let mut context = Context::new(call.shell, workspace.as_str())
            .alias(facts.root().as_str())
            .variable(SCRATCH_VARIABLE, step.own().scratch.as_str())
            .cwd(start_folder.as_deref())
            .persistent(call.persistent.is_some())
            .folder_exists(is_folder)
            .list_folder(names_in)
            .real_path(leads_to)
            .hides_loans(true)
            .rewrite(may_rewrite);
        for spelling in other_spellings(facts, call.command, start_folder.as_deref()) {
            context = context.alias(spelling);
        }
        if PathStyle::NATIVE == PathStyle::Posix && facts.ignores_case() {
            context = context.style(PathStyle::PosixIgnoringCase);
        }
        if let Some(home) = &facts.options.home {
            context = context.variable("HOME", home.as_str());
        }
        if let Some(folder) = facts.options.temporary_folders.first() {
            for name in if cfg!(windows) { &["TEMP", "TMP"][..] } else { &["TMPDIR"] } {
                context = context.variable(name, folder.as_str());
            }
        }
        let (analysis, staged) = (analyze(call.command, &context), Vec::new());
        Self { call, analysis, context, start_folder, staged, may_rewrite, may_need_scripts: true }
    }

    /// Whether anything runs that could open a file which the command does not name.
    pub fn starts_programs(&self) -> bool {
        self.analysis.starts_programs() || self.call.program.is_some()
    }

    /// The path and text of each of the session's own scripts that it runs.
    pub fn own_programs(
        &self,
        step: &Step,
        facts: &Facts<'_>,
    ) -> impl Iterator<Item = (String, String)> {
        let paths = self.analysis.runs().into_iter().filter_map(|it| step.relative(facts, &it));
        paths.filter(|path| step.record(path).is_some()).filter_map(|path| {
            let text = scratch_vault_system::text(&step.bytes_of(facts, &path)?).into_owned();
            Some((path, text))
        })
    }

    /// Whether its shell lives on, in a folder that only we keep track of.
    pub(super) fn is_followed(&self) -> bool {
        self.call.persistent.is_some() && self.call.cwd.is_none()
    }

    /// How long the files that it needs stay once the call has ended.
    pub(super) fn lasting(&self, facts: &Facts<'_>) -> Option<Until> {
        let goes_on = self.call.background || self.analysis.leaves_running();
        if goes_on { Some(Until::HostStops) } else { holds::usual_length(facts) }
    }

    /// Applying a patch changes the files that it names, as running a program may.
    pub(super) fn patches(&self) -> impl Iterator<Item = String> {
        let named = self.analysis.named().into_iter();
        named.filter(|path| path.ends_with(".patch") || path.ends_with(".diff"))
    }

    pub(super) fn names_scratch(&self, step: &Step) -> bool {
        [self.call.command, self.call.cwd.unwrap_or_default()]
            .iter()
            .any(|text| scratch::is_named(step, text))
    }
}

/// How the command's absolute paths spell the workspace, where that is through a link such as macOS's `/tmp`.
fn other_spellings<'c>(
    facts: &Facts<'_>,
    command: &'c str,
    cwd: Option<&'c str>,
) -> BTreeSet<&'c str> {
    let quoted = command.split(['\'', '"']).skip(1);
    let bare = command.split(|c: char| c.is_whitespace() || "=;&|<>()".contains(c));
    let is_other = |path: &&Utf8Path| {
        path.is_absolute()
            && !path.starts_with(facts.root())
            && !path.starts_with(&facts.session.workspace)
    };
    let paths = cwd.into_iter().chain(bare).chain(quoted).map(Utf8Path::new).filter(is_other);
    let below = |folder: &Utf8Path| facts.relative(folder.join("_").as_str());
    let inside = paths.take(MAX_PATHS_TRIED).filter_map(|path| Some((path, below(path)?)));
    let roots = inside.filter_map(|(path, rest)| path.ancestors().nth(rest.matches('/').count()));
    // With `..` in the path, that may be another folder.
    roots.filter(|root| below(root).as_deref() == Some("_")).map(Utf8Path::as_str).collect()
}
