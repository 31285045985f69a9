//! `scratch-vault undo`.

use std::process::ExitCode;

use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

/// Put back what was last set aside here
///
/// Each `undo` goes one operation further back. The files stay for good, and nothing is overwritten.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  scratch-vault undo")]
pub struct Args {}

pub fn run(global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, execute)
}

pub fn execute(context: &mut CommandContext<'_>) -> anyhow::Result<bool> {
    let changes = context.engine.undo(context.session, None)?;
    if changes.results.is_empty() && !context.json {
        let (workspace, program) = (context.session.workspace(), context.program);
        context.say(format!(
            "There is nothing to undo in {workspace}. `{program} list` shows what the vault holds."
        ))?;
    }
    changes::report(context, &changes)
}
