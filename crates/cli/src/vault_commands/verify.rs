//! `scratch-vault verify`.

use std::process::ExitCode;

use scratch_vault_plugin::Error;
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::count;

/// Check the vault for damaged, missing and stray content
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault verify
  scratch-vault verify --repair    also rebuilds a lost ledger from the entries")]
pub struct Args {
    /// Fix what can be fixed. Nothing is deleted: what cannot be used goes to set-aside/ in the vault
    #[arg(long)]
    repair: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    if args.repair && context.session.is_read_only() {
        return Err(Error::ReadOnly.into());
    }
    let report = context.engine.vault().verify(args.repair)?;
    if context.json {
        let problems = report.problems.iter().map(|problem| {
            json!({ "kind": problem.kind.as_str(), "id": problem.id, "line": problem.line, "detail": problem.detail, "repaired": problem.repaired })
        });
        context.print_json(&json!({ "ok": report.is_sound(), "records": report.records, "problems": problems.collect::<Vec<_>>() }))?;
        return Ok(report.is_sound());
    }
    for problem in &report.problems {
        context.say(format!(
            "{}: {problem}",
            if problem.repaired { "repaired" } else { problem.kind.as_str() }
        ))?;
    }
    let records = count(report.records, "record");
    match report.problems.iter().filter(|problem| !problem.repaired).count() {
        0 => context.say(format!("{records}, all sound."))?,
        left if args.repair => context
            .say(format!("{records}, and {} that cannot be fixed.", count(left, "problem")))?,
        left => context.say(format!(
            "{records}, and {}. Try `{} verify --repair`.",
            count(left, "problem"),
            context.program
        ))?,
    }
    Ok(report.is_sound())
}
