//! `scratch-vault list`.

use std::process::ExitCode;
use std::time::SystemTime;

use scratch_vault_plugin::text::shortened;
use scratch_vault_plugin::tools::{ArchivedFile, FileList};
use scratch_vault_store::{Purge, Query};

use crate::args::{Global, days};
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, ahead, count};
use crate::table::Table;

const DEFAULT_LIMIT: u32 = 50;

/// List the files in the vault, newest first
///
/// The table has one row for each file, with its latest revision. It covers every workspace, unless `--here` or
/// `--workspace` picks one. `--json` gives every revision, of every workspace unless `--here`.
#[derive(Debug, Default, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault list --here
  scratch-vault list --newer-than-days 1 --text migrate")]
pub struct Args {
    /// Only this session's files
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only this repository's files
    #[arg(long)]
    here: bool,
    /// Only files stored within this many days
    #[arg(long, value_name = "N", value_parser = days)]
    newer_than_days: Option<f64>,
    /// Only files stored more than this many days ago
    #[arg(long, value_name = "N", value_parser = days)]
    older_than_days: Option<f64>,
    /// Only files with this text in their path, purpose, reason or content
    #[arg(long, visible_alias = "grep")]
    text: Option<String>,
    /// Only pinned files
    #[arg(long)]
    pinned: bool,
    /// Only files that will soon be deleted; with --revisions, old revisions and inline runs too
    #[arg(long, conflicts_with = "pinned")]
    expiring: bool,
    /// Give each revision a row of its own
    #[arg(long)]
    revisions: bool,
    /// The most rows to show
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
}

impl Args {
    fn query(&self, context: &CommandContext<'_>) -> anyhow::Result<Query> {
        let days_ago = |days| Purge::older_than_days(days).cutoff().unwrap_or_else(SystemTime::now);
        let mut query =
            if self.here { context.engine.query_here(context.session)? } else { Query::new() };
        if let Some(session) = &self.session {
            query = query.session(session);
        }
        if let Some(text) = &self.text {
            query = query.text(text);
        }
        if let Some(days) = self.newer_than_days {
            query = query.since(days_ago(days));
        }
        if let Some(days) = self.older_than_days {
            query = query.before(days_ago(days));
        }
        if self.expiring {
            query = context.engine.only_expiring(query, !self.revisions)?;
        }
        Ok(query.pinned(self.pinned).limit(self.limit as usize))
    }
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| {
        execute(
            context,
            Args { here: args.here || (global.names_workspace() && !global.json), ..args },
        )
    })
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let query = args.query(context)?;
    if context.json {
        return context.print_json(&context.engine.list(context.session, &query)?).map(|()| true);
    }

    let list = context.engine.files(context.session, &query.one_per_script(!args.revisions))?;
    if let Some(line) = &list.waiting_line {
        context.say(line)?;
        writeln!(context.out)?;
    }
    match (list.files.len(), list.stats.count) {
        (0, 0) if context.engine.vault().disk_usage()? > 0 => anyhow::bail!(
            "the ledger lists nothing, but the vault holds scripts; run `{} verify --repair`",
            context.program
        ),
        (0, 0) => context.say("The vault is empty.")?,
        (0, _) => context.say("No file matches.")?,
        _ => print(context, &list)?,
    }
    if list.unparsable_lines > 0 {
        let (lines, program) = (count(list.unparsable_lines, "line"), context.program);
        context.say(format!("{lines} of the ledger could not be read; run `{program} verify`"))?;
    }
    Ok(true)
}

pub fn print(context: &mut CommandContext<'_>, list: &FileList) -> anyhow::Result<()> {
    let mut table = Table::new(["ID", "STORED", "REVS", "FILE", "PURPOSE"]).right_align(2);
    for file @ ArchivedFile { entry, revisions, .. } in &list.files {
        let stored = entry.timestamp().map_or("unknown".into(), ago);
        let about = about(file.purpose.as_deref(), file.command.as_deref());
        table.row([entry.id(), &stored, &revisions.to_string(), &describe(file), &about]);
    }
    write!(context.out, "{table}")?;
    match list.matched - list.files.len() {
        0 => Ok(()),
        more => context.say(format!("and {more} more; raise --limit to see them")),
    }
}

/// What a file is for, and the command that last ran it, on one line.
pub fn about(purpose: Option<&str>, command: Option<&str>) -> String {
    let first_line =
        |text: &str| shortened(text.lines().next().unwrap_or_default(), 60).into_owned();
    let command = command.map(|command| format!("`{}`", first_line(command)));
    Vec::from_iter(purpose.map(first_line).into_iter().chain(command)).join("  ")
}

fn describe(file: &ArchivedFile) -> String {
    let text = file.path.clone();
    let expires = file.expires.map(|time| format!("expires {}", ahead(time)));
    let remarks = [
        (!file.entry.stored()).then_some("too large, not stored"),
        file.entry.was_replaced().then_some("overwritten by promote"),
        file.put_back.then_some("put back"),
        file.pinned.then_some("pinned"),
        expires.as_deref(),
    ];
    match &remarks.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => text,
        remarks => format!("{text} ({})", remarks.join(", ")),
    }
}
