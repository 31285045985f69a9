//! `scratch-vault find`.

use std::process::ExitCode;

use super::list;
use crate::args::Global;
use crate::context::{CommandContext, at_terminal};

/// Search this repository's archived files, best first
///
/// A word counts most in a file's purpose, then in its name, then in its last command and its content.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault find rounding error
  scratch-vault find 购物车")]
pub struct Args {
    /// A file needs only one of them
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    /// The most files to show
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let (engine, session, words) = (context.engine, context.session, args.words.join(" "));
    let found =
        engine.search(session, &engine.query_here(session)?, &words, args.limit as usize)?;
    if context.json {
        context.print_json(&found)?;
    } else if found.files.is_empty() {
        context.say("No file of this repository matches.")?;
    } else {
        list::print(context, &found)?;
    }
    Ok(true)
}
