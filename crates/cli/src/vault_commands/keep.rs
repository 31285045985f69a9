//! `scratch-vault keep`.

use std::process::ExitCode;

use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

/// Put files back for good, or stop them being pointed out
///
/// Nothing is overwritten. To put a file somewhere else, use `promote`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault keep debug_cart.py NOTES.md
  scratch-vault keep tmp/                      all that was set aside from that folder")]
pub struct Args {
    /// Paths in this workspace, or entries' ids
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let changes = context.engine.put_back(context.session, &changes::names(&args.names))?;
    changes::report(context, &changes)
}
