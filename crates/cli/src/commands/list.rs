//! `scratch-vault list`.

use std::process::ExitCode;

use scratch_vault_store::{Purge, Query};

use crate::args::{Global, days};
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, count, size};
use crate::table::Table;

/// List the scripts in the vault, newest first
///
/// The table has one row for each script, with its latest revision. It covers every workspace, unless `--here` or
/// `--workspace` picks one. `--json` gives what `scratch_list` does: every revision, of every workspace unless `--here`.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault list --here
  scratch-vault list --newer-than-days 1 --text migrate")]
pub struct Args {
    /// Only this session's scripts
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only this workspace's scripts
    #[arg(long)]
    here: bool,
    /// Only scripts stored within this many days
    #[arg(long, value_name = "N", value_parser = days)]
    newer_than_days: Option<f64>,
    /// Only scripts stored more than this many days ago
    #[arg(long, value_name = "N", value_parser = days)]
    older_than_days: Option<f64>,
    /// Only scripts with this text in their path, reason or content
    #[arg(long, visible_alias = "grep")]
    text: Option<String>,
    /// Give each revision a row of its own
    #[arg(long)]
    revisions: bool,
    /// The most rows to show
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..))]
    limit: u32,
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
    let days_ago =
        |days| Purge::older_than_days(days).cutoff().unwrap_or_else(std::time::SystemTime::now);
    let mut query = Query::new().limit(args.limit as usize);
    query = args.session.into_iter().fold(query, Query::session);
    query = args.text.into_iter().fold(query, Query::text);
    query = args.newer_than_days.map(days_ago).into_iter().fold(query, Query::since);
    query = args.older_than_days.map(days_ago).into_iter().fold(query, Query::before);
    if args.here {
        query = query.workspace(context.session.workspace());
    }
    if context.json {
        return context.print_json(&context.engine.list(context.session, &query)?).map(|()| true);
    }

    let listing = context.engine.vault().list(&query.one_per_script(!args.revisions))?;
    let mut table =
        Table::new(["ID", "STORED", "SIZE", "REVS", "SCRIPT"]).right_align(2).right_align(3);
    for item in &listing.items {
        let entry = &item.entry;
        let mut script = context.path_of(entry).to_owned();
        script.extend(
            entry.reason().filter(|_| entry.is_inline()).map(|reason| format!(" {reason}")),
        );
        script.extend((!entry.stored()).then_some(" (too large, not stored)"));
        let stored = entry.timestamp().map_or("unknown".into(), ago);
        table.row([
            entry.id(),
            &stored,
            &size(entry.bytes()),
            &item.revisions.to_string(),
            &script,
        ]);
    }
    match (listing.items.len(), listing.stats.count) {
        (0, 0) if context.engine.vault().disk_usage()? > 0 => anyhow::bail!(
            "the ledger lists nothing, but the vault holds scripts; run `{} verify --repair`",
            context.program
        ),
        (0, 0) => context.say("The vault is empty.")?,
        (0, _) => context.say("No script matches.")?,
        _ => write!(context.out, "{table}")?,
    }
    if listing.matched > listing.items.len() {
        context.say(format!(
            "and {} more; raise --limit to see them",
            listing.matched - listing.items.len()
        ))?;
    }
    if listing.unparsable_lines > 0 {
        context.say(format!(
            "{} of the ledger could not be read; run `scratch-vault verify`",
            count(listing.unparsable_lines, "line")
        ))?;
    }
    Ok(true)
}
