//! `scratch-vault show`.

use std::io::Write;
use std::process::ExitCode;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, size};
use crate::output::plain;
use crate::table::fields;

/// Show one entry and its source
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault show 20261012093000-a1
  scratch-vault show 20261012093000-a1 --raw | python -")]
pub struct Args {
    /// The entry's id, or a unique start of it
    id: String,
    /// Print only the source, byte for byte
    #[arg(long, conflicts_with = "json")]
    raw: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| {
        if !args.raw {
            return execute(context, args);
        }
        // Not through the usual stream, which strips escape sequences from what goes to a file.
        let vault = context.engine.vault();
        std::io::stdout().write_all(&vault.content(&vault.find(&args.id)?)?)?;
        Ok(true)
    })
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    if context.json {
        return context.print_json(&context.engine.show(&args.id, true)?).map(|()| true);
    }
    let vault = context.engine.vault();
    let entry = vault.find(&args.id)?;

    let mut rows = vec![
        ("id", entry.id().to_owned()),
        ("script", context.path_of(&entry).to_owned()),
        (
            "stored",
            entry.timestamp().map_or("unknown".into(), |time| {
                format!("{} ({})", ago(time), entry.timestamp_text())
            }),
        ),
        ("session", entry.session_id().to_owned()),
        ("size", size(entry.bytes())),
    ];
    rows.extend(entry.reason().map(|reason| ("reason", reason.to_owned())));
    let revisions = vault.revisions(&entry)?;
    if revisions.len() > 1 {
        let place = revisions.iter().position(|revision| revision.id() == entry.id()).unwrap_or(0);
        let latest = if place == 0 {
            String::new()
        } else {
            format!("; the latest is {}", revisions[0].id())
        };
        rows.push((
            "revision",
            format!("{} of {}{latest}", revisions.len() - place, revisions.len()),
        ));
    }
    fields(context.out, &rows)?;
    writeln!(context.out)?;
    let Some(content) = entry.stored().then(|| vault.content(&entry)).transpose()? else {
        return context.say("Its content was too large to store.").map(|()| true);
    };
    for line in String::from_utf8_lossy(&content).lines() {
        writeln!(context.out, "{}", line.split('\t').map(plain).collect::<Vec<_>>().join("\t"))?;
    }
    Ok(true)
}
