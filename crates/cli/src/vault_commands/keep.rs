//! `scratch-vault keep`.

use std::process::ExitCode;

use super::promote;
use crate::args::Global;
use crate::changes;
use crate::context::{CommandContext, at_terminal};

/// Put files back for good, or stop them being named as litter
///
/// Nothing is overwritten. To put a file somewhere else, use `promote`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault keep debug_cart.py NOTES.md
  scratch-vault keep tmp/                      all that was set aside from that folder")]
pub struct Args {
    /// Paths in this workspace, or entries' ids
    #[arg(required_unless_present = "session", value_name = "NAME")]
    names: Vec<String>,
    // These two are for those who know `/scratch keep` as another name of `promote`.
    #[arg(long, hide = true, conflicts_with = "names")]
    session: Option<String>,
    #[arg(long, hide = true)]
    force: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let Args { mut names, session, force } = args;
    if session.is_some() || is_promotion(context, &names, force) {
        let name = (!names.is_empty()).then(|| names.remove(0));
        return promote::execute(context, promote::Args { name, rest: names, session, force });
    }
    anyhow::ensure!(
        !force,
        "keep never overwrites; `{} promote NAME --force` does",
        context.program
    );
    let changes = context.engine.put_back(context.session, &changes::names(&names))?;
    changes::report(context, &changes)
}

/// `/scratch keep ID TARGET` and `/scratch keep ID --force`, as released.
fn is_promotion(context: &CommandContext<'_>, names: &[String], force: bool) -> bool {
    let is_target = |word: &str| {
        !context.cwd.join(word).is_file() && context.engine.find(context.session, word).is_err()
    };
    !context.at_terminal
        && names.first().is_some_and(|first| context.engine.vault().find(first).is_ok())
        && (force || matches!(names, [_, second] if is_target(second)))
}
