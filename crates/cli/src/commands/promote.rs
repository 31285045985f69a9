//! `scratch-vault promote`.

use std::process::ExitCode;

use camino::Utf8PathBuf;
use scratch_vault_plugin::NOTE_PREFIX;
use scratch_vault_plugin::tools::PromoteResult;
use scratch_vault_store::Query;
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};

/// Copy a script from the vault into the workspace, for good
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault promote 20261012093000-a1                    back to where it was written
  scratch-vault promote 20261012093000-a1 tools/report.py    to a better place
  scratch-vault promote --session scan-20261012              all that one session set aside")]
pub struct Args {
    /// The entry's id, or a unique start of it
    #[arg(required_unless_present = "session")]
    id: Option<String>,
    /// The file to write, or a folder to put it in [default: its original path]
    target: Option<Utf8PathBuf>,
    /// Put back the latest revision of each script of this session
    #[arg(long, value_name = "ID", conflicts_with = "id")]
    session: Option<String>,
    /// Overwrite a file that is already there
    #[arg(long)]
    force: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let Some(id) = args.id else {
        return whole_session(context, &args.session.unwrap_or_default(), args.force);
    };
    let mut target = args.target.map(|target| context.cwd.join(target));
    if let Some(folder) = target
        .as_mut()
        .filter(|target| target.is_dir() || target.as_str().ends_with(std::path::is_separator))
    {
        let entry = context.engine.vault().find(&id)?;
        anyhow::ensure!(
            !entry.is_inline(),
            "entry {} has no file name of its own; name a file, not the folder {folder}",
            entry.id()
        );
        folder.extend(entry.original_path().rsplit(['/', '\\']).next());
    }
    let result = context.engine.promote(
        context.session,
        &id,
        target.as_ref().map(|target| target.as_str()),
        args.force,
    )?;
    if context.json { context.print_json(&result) } else { describe(context, &result) }
        .map(|()| true)
}

/// One script that cannot go back does not stop the others.
fn whole_session(
    context: &mut CommandContext<'_>,
    session: &str,
    force: bool,
) -> anyhow::Result<bool> {
    let listing =
        context.engine.vault().list(&Query::new().session(session).one_per_script(true))?;
    let entries: Vec<_> = listing
        .items
        .iter()
        .rev()
        .map(|item| &item.entry)
        .filter(|entry| !entry.is_inline())
        .collect();
    anyhow::ensure!(!entries.is_empty(), "the vault has no script of the session {session:?}");
    let outcomes: Vec<_> = entries
        .iter()
        .map(|entry| (entry, context.engine.promote(context.session, entry.id(), None, force)))
        .collect();
    let mut results = Vec::new();
    for (entry, outcome) in &outcomes {
        match outcome {
            Ok(result) if context.json => results.push(json!(result)),
            Ok(result) => describe(context, result)?,
            Err(error) if context.json => results
                .push(json!({ "promoted": false, "id": entry.id(), "error": error.to_string() })),
            Err(error) => context.say(format!("Not promoted: {error}"))?,
        }
    }
    if context.json {
        context.print_json(&json!({ "results": results }))?;
    }
    Ok(outcomes.iter().all(|(_, outcome)| outcome.is_ok()))
}

fn describe(context: &mut CommandContext<'_>, result: &PromoteResult) -> anyhow::Result<()> {
    context.say(format!("Promoted {} to {}", result.id, result.relative_path))?;
    result
        .notes
        .iter()
        .try_for_each(|note| context.say(note.trim_start_matches(NOTE_PREFIX).trim_start()))
}
