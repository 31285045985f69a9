//! `scratch-vault show`.

use std::io::Write;
use std::process::ExitCode;

use scratch_vault_plugin::text::as_text;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, ahead, size};
use crate::output::plain_with_tabs;
use crate::table::fields;

/// Show an archived file, and why it was set aside
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault show debug_cart.py
  scratch-vault show 20261012093000-a1 --raw | python -")]
pub struct Args {
    /// A path, for the newest file of that name, or an entry's id
    name: String,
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
        let entry = context.engine.find(context.session, &args.name)?;
        std::io::stdout().write_all(&context.engine.vault().content(&entry)?)?;
        Ok(true)
    })
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let entry = context.engine.find(context.session, &args.name)?;
    if context.json {
        return context.print_json(&context.engine.show(entry.id(), true)?).map(|()| true);
    }
    let vault = context.engine.vault();

    let mut rows =
        vec![("id", entry.id().to_owned()), ("file", context.path_of(&entry).to_owned())];
    let purpose = context.engine.purpose(&entry);
    rows.extend(purpose.clone().map(|purpose| ("purpose", purpose)));
    rows.extend(vault.last_command(entry.file_id()).map(|command| ("last run", command)));
    rows.extend([
        (
            "stored",
            entry.timestamp().map_or("unknown".into(), |time| {
                format!("{} ({})", ago(time), entry.timestamp_text())
            }),
        ),
        ("session", entry.session_id().to_owned()),
        ("size", size(entry.bytes())),
    ]);
    rows.extend(
        entry
            .reason()
            .filter(|it| Some(*it) != purpose.as_deref())
            .map(|reason| ("reason", reason.to_owned())),
    );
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
    if vault.is_pinned(&entry)? {
        rows.push(("expires", "never, as it is pinned".into()));
    }
    rows.extend(context.engine.expiring()?.get(entry.id()).map(|&time| ("expires", ahead(time))));
    fields(context.out, &rows)?;
    writeln!(context.out)?;
    let Some(content) = entry.stored().then(|| vault.content(&entry)).transpose()? else {
        return context.say("Its content was too large to store.").map(|()| true);
    };
    let Some(text) = as_text(&content) else {
        let (program, id) = (context.program, entry.id());
        let hint = format!("It is binary. `{program} promote {id} FILE` writes it to a file.");
        return context.say(hint).map(|()| true);
    };
    for line in text.lines() {
        writeln!(context.out, "{}", plain_with_tabs(line))?;
    }
    Ok(true)
}
