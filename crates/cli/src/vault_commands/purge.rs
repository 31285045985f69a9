//! `scratch-vault purge`.

use std::process::ExitCode;

use scratch_vault_plugin::Engine;

use crate::args::{Global, days};
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, count, size};
use crate::table::Table;

const MAX_SHOWN: usize = 20;

/// List old entries and idle scratch folders; --apply deletes them
///
/// It covers every workspace, unless `--here` or `--workspace` picks one. Pinned files stay, and so does what a
/// running session holds.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault purge                               see what has expired
  scratch-vault purge --older-than-days 3 --apply")]
pub struct Args {
    /// The age from which entries go; 0 removes nothing [default: retainDays]
    #[arg(long, value_name = "N", value_parser = days)]
    older_than_days: Option<f64>,
    /// Only this workspace's entries, and no scratch folders
    #[arg(long)]
    here: bool,
    /// Really delete them
    #[arg(long)]
    apply: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let here = args.here || global.names_workspace();
    at_terminal(global, |context| execute(context, Args { here, ..args }))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let purge = if args.here { Engine::purge_here } else { Engine::purge };
    let result = purge(context.engine, context.session, args.older_than_days, !args.apply)?;
    let done = !result.busy && result.undeletable_ids.is_empty();
    if context.json {
        return context.print_json(&result).map(|()| done);
    }
    let removed = format!(
        "{} ({}), leaving {}",
        count(result.removed_count, "entry"),
        size(result.removed_bytes),
        result.kept_count
    );
    if !args.apply && result.removed_count > 0 {
        let mut table = Table::new(["ID", "STORED", "FILE"]);
        for entry in result
            .removed_ids
            .iter()
            .take(MAX_SHOWN)
            .filter_map(|id| context.engine.vault().find(id).ok())
        {
            table.row([
                entry.id(),
                &entry.timestamp().map(ago).unwrap_or_default(),
                context.path_of(&entry),
            ]);
        }
        write!(context.out, "{table}")?;
    }
    match (result.removed_count, args.apply) {
        _ if result.busy => {}
        (0, _) if args.older_than_days.unwrap_or(context.engine.settings().retain_days) == 0.0 => {
            context.say("An age of 0 removes nothing.")?
        }
        (0, _) if !result.notes.is_empty() => context.say("No entry is due to go.")?,
        (0, _) if args.here => context.say("No entry of this workspace has expired.")?,
        (0, _) => context.say("No entry has expired.")?,
        (_, true) => context.say(format!("Removed {removed}."))?,
        (_, false) => context.say(format!("Would remove {removed}. Add --apply to do so."))?,
    }
    result.notes.iter().try_for_each(|note| context.say(note))?;
    Ok(done)
}
