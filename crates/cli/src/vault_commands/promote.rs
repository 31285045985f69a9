//! `scratch-vault promote`.

use std::process::ExitCode;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::NOTE_PREFIX;
use scratch_vault_plugin::tools::PromoteResult;
use scratch_vault_store::{Entry, Query};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};

/// Copy an archived file to its old path or another, for good
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault promote debug_cart.py tools/report.py            to a better place
  scratch-vault promote 20261012093000-a1 20261012093512-k2      each back to where it was written
  scratch-vault promote --session scan-20261012                  all that one session set aside")]
pub struct Args {
    /// The file's path, for its newest revision, or an entry's id
    #[arg(required_unless_present = "session")]
    pub name: Option<String>,
    /// The file to write or a folder to put it in [default: its original path], or more ids
    #[arg(value_name = "TARGET")]
    pub rest: Vec<String>,
    /// Put back the latest revision of each script of this session
    #[arg(long, value_name = "ID", conflicts_with = "name")]
    pub session: Option<String>,
    /// Overwrite a file that is already there, after archiving it
    #[arg(long)]
    pub force: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let Some(name) = args.name else {
        let ids = ids_of_session(context, &args.session.unwrap_or_default())?;
        return each_to_its_path(context, &ids, args.force);
    };
    let target = match &args.rest[..] {
        [] => None,
        ids if ids.iter().all(|word| is_id(context, word)) => {
            return each_to_its_path(context, &[&[name], ids].concat(), args.force);
        }
        [target] => Some(target_file(context, &name, target)?),
        _ => anyhow::bail!(
            "promote takes one name and a target, or several ids; `{} keep` puts several files back",
            context.program
        ),
    };
    let target = target.as_ref().map(|target| target.as_str());
    let result = context.engine.promote(context.session, &name, target, args.force)?;
    if context.json { context.print_json(&result) } else { describe(context, &result) }
        .map(|()| true)
}

/// Whether it is an id, or has the form of one's start. A mistyped id must not name a new file either.
pub fn is_id(context: &CommandContext<'_>, word: &str) -> bool {
    let (time, random) = word.split_once('-').unwrap_or((word, ""));
    let has_form = (if random.is_empty() { 8..=14 } else { 14..=14 }).contains(&time.len())
        && time.bytes().all(|byte| byte.is_ascii_digit())
        && random.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (has_form && !context.cwd.join(word).is_dir())
        || context.engine.vault().find(word).is_ok_and(|entry| entry.id() == word)
}

fn target_file(
    context: &CommandContext<'_>,
    name: &str,
    typed: &str,
) -> anyhow::Result<Utf8PathBuf> {
    let entry = context.engine.find(context.session, name)?;
    let mut target = context.cwd.join(typed);
    if target.is_dir() || typed.ends_with(std::path::is_separator) {
        anyhow::ensure!(
            !entry.is_inline(),
            "entry {} has no file name of its own; name a file, not the folder {target}",
            entry.id()
        );
        target.extend(entry.original_path().rsplit(['/', '\\']).next());
    }
    // Two archived files' names more likely mean both than one under the other's name.
    let is_another = |other: Entry| {
        other.original_path() == target && other.original_path() != entry.original_path()
    };
    let is_plain =
        !is_id(context, name) && !typed.starts_with("./") && Utf8Path::new(typed).is_relative();
    anyhow::ensure!(
        !is_plain
            || target.exists()
            || !context.engine.find(context.session, typed).is_ok_and(is_another),
        "{typed} is an archived file too; `{} keep` puts both back, and ./{typed} makes it the target",
        context.program
    );
    Ok(target)
}

fn ids_of_session(context: &CommandContext<'_>, session: &str) -> anyhow::Result<Vec<String>> {
    let listing =
        context.engine.vault().list(&Query::new().session(session).one_per_script(true))?;
    let entries = listing.items.iter().rev().map(|item| &item.entry);
    let files = entries.filter(|entry| !entry.is_inline() && !entry.was_replaced());
    let ids: Vec<_> = files.map(|entry| entry.id().to_owned()).collect();
    anyhow::ensure!(!ids.is_empty(), "the vault has no script of the session {session:?}");
    Ok(ids)
}

/// One file that cannot go back does not stop the others.
fn each_to_its_path(
    context: &mut CommandContext<'_>,
    ids: &[String],
    force: bool,
) -> anyhow::Result<bool> {
    let outcomes: Vec<_> = ids
        .iter()
        .map(|id| (id, context.engine.promote(context.session, id, None, force)))
        .collect();
    let mut results = Vec::new();
    for (id, outcome) in &outcomes {
        match outcome {
            Ok(result) if context.json => results.push(json!(result)),
            Ok(result) => describe(context, result)?,
            Err(error) if context.json => {
                results.push(json!({ "promoted": false, "id": id, "error": error.to_string() }));
            }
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
