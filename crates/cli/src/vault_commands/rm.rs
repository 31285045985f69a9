//! `scratch-vault rm`.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use scratch_vault_plugin::tools::{ChangeStatus, Changes};

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::{changes, output};

/// Delete every revision and scratch copy of files, for good
///
/// Use it for a script with a password in it. A pinned file is refused, and a file that was put back stays in the
/// workspace.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault rm _login.py
  scratch-vault rm --yes _login.py 20261012093000-a1")]
pub struct Args {
    /// Paths, each for the newest file of that name here, or entries' ids
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Also the older files that had these paths
    #[arg(long)]
    all: bool,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let mut names = args.names;
    if args.all {
        names.extend(namesakes(context, &names)?);
    }
    let names = changes::names(&names);
    if !args.yes {
        let planned = context.engine.remove(context.session, &names, true)?;
        let can_ask =
            context.at_terminal && io::stdin().is_terminal() && io::stderr().is_terminal();
        if !planned.succeeded() || !can_ask {
            changes::report(context, &planned)?;
            let is_possible =
                planned.results.iter().any(|it| it.status == ChangeStatus::WouldRemove);
            if is_possible && (context.at_terminal || !context.json) {
                context.refuse("nothing was removed; add --yes to go ahead")?;
            }
            return Ok(false);
        }
        anyhow::ensure!(confirm(&planned)?, "nothing was removed");
    }
    let changes = context.engine.remove(context.session, &names, false)?;
    changes::report(context, &changes)
}

/// The ids of the other files with these names. A name that stands for none is refused later.
fn namesakes(context: &CommandContext<'_>, names: &[String]) -> anyhow::Result<Vec<String>> {
    let (engine, session) = (context.engine, context.session);
    let named: Vec<_> = names.iter().filter_map(|name| engine.find(session, name).ok()).collect();
    let mut seen: HashSet<_> = named.iter().map(|entry| entry.file_id().to_owned()).collect();
    let mut ids = Vec::new();
    for entry in &named {
        let others = engine.namesakes(session, entry)?.into_iter();
        ids.extend(
            others.filter(|it| seen.insert(it.file_id().into())).map(|it| it.id().to_owned()),
        );
    }
    Ok(ids)
}

fn confirm(planned: &Changes) -> io::Result<bool> {
    let mut terminal = io::stderr().lock();
    for file in &planned.results {
        writeln!(
            terminal,
            "{} ({})",
            output::plain(&file.path),
            file.detail.as_deref().unwrap_or_default()
        )?;
    }
    write!(terminal, "Delete for good? [y/N] ")?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}
