//! `scratch-vault check`.

use std::process::ExitCode;

use scratch_vault_plugin::settings::PROJECT_FILE;
use scratch_vault_plugin::tidy::{Item, Report, Tidy};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::table::Table;
use crate::vault_commands::tidy::listing;
use crate::{human, output};

/// Fail if the staged changes, or a branch, add litter
///
/// Exits 1 if a new file looks like litter, whoever made it. It needs no vault and no session, so it serves as a pre-commit hook and in CI. To allow a file, list it under excludeGlobs in .scratch-vault.json.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault check                       what is about to be committed
  scratch-vault check --base origin/main    what this branch adds")]
pub struct Args {
    /// Check the commits since this one, in place of the staged changes
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Print each file as a GitHub Actions annotation
    #[arg(long, conflicts_with = "json")]
    annotate: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let report = Tidy::new(context.engine, context.session).check(args.base.as_deref())?;
    report.warnings.iter().for_each(output::warn);
    let examined = human::count(report.examined, "new file");
    if context.json {
        context.print_json(&listing::to_json(context, &report))?;
    } else if report.files.is_empty() {
        context.say(format!("No litter in {examined}."))?;
    } else if args.annotate {
        report.items().try_for_each(|item| context.say(annotation(item)))?;
        context.say(format!("Litter: {} of {examined}.", report.files.len()))?;
    } else {
        describe(context, &report, args.base.is_some())?;
    }
    Ok(report.files.is_empty())
}

fn describe(
    context: &mut CommandContext<'_>,
    report: &Report,
    is_committed: bool,
) -> anyhow::Result<()> {
    let mut table = Table::new(["PATH", "REASON"]);
    report.items().for_each(|item| table.row([&item.path(), &item.first().reason]));
    writeln!(context.out, "{table}")?;
    context.say(format!(
        "Litter: {} of {}.",
        report.files.len(),
        human::count(report.examined, "new file")
    ))?;
    let then = if is_committed { ", and commit" } else { "" };
    let below = if report.items().any(|item| item.files.len() > 1) { " -r" } else { "" };
    context.say(format!("To leave a file out: git rm{below} --cached PATH{then}"))?;
    report
        .items()
        .take(1)
        .try_for_each(|item| context.say(format!("To allow a file, {}", how_to_allow(item))))
}

fn how_to_allow(item: Item<'_>) -> String {
    format!("list it in {PROJECT_FILE}: {}", json!({ "excludeGlobs": [item.path()] }))
}

/// The runner ends a message at a line break, and a property at a colon or a comma too.
fn annotation(item: Item<'_>) -> String {
    let file = item.first();
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let path = data(&file.path).replace(':', "%3A").replace(',', "%2C");
    let message = format!(
        "{} looks like litter: {}. To allow it, {}",
        item.path(),
        file.reason,
        how_to_allow(item)
    );
    format!("::error file={path},title=Litter::{}", data(&message))
}
