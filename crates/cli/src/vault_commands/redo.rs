//! `scratch-vault redo`.

use std::process::ExitCode;

use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

/// Take the last `undo` or `keep` back
///
/// The files are set aside again, and no longer count as wanted. One that has changed since stays.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  scratch-vault redo")]
pub struct Args {}

pub fn run(global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, execute)
}

pub fn execute(context: &mut CommandContext<'_>) -> anyhow::Result<bool> {
    let changes = context.engine.redo(context.session)?;
    if changes.results.is_empty() && !context.json {
        context.say(format!("There is nothing to redo in {}.", context.session.workspace()))?;
    }
    changes::report(context, &changes)
}
