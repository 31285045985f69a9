//! `scratch-vault pin` and `unpin`.

use std::process::ExitCode;

use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

/// Keep files in the vault for ever
///
/// No purge, no cap and no `rm` removes any revision of a pinned file. `list --pinned` shows them.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  scratch-vault pin debug_cart.py 20261012093000-a1")]
pub struct PinArgs {
    /// Paths in this workspace, or entries' ids
    #[arg(required = true, value_name = "NAME")]
    pub names: Vec<String>,
}

/// Let pinned files expire again
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  scratch-vault unpin debug_cart.py")]
pub struct UnpinArgs {
    /// Paths in this workspace, or entries' ids
    #[arg(required = true, value_name = "NAME")]
    pub names: Vec<String>,
}

pub fn run(global: &Global, names: &[String], pinned: bool) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, names, pinned))
}

pub fn execute(
    context: &mut CommandContext<'_>,
    names: &[String],
    pinned: bool,
) -> anyhow::Result<bool> {
    let changes = context.engine.pin(context.session, &changes::names(names), pinned)?;
    changes::report(context, &changes)
}
