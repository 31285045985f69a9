//! `scratch-vault scan`: `tidy` for scripts alone.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, SystemTime};

use scratch_vault_classify::review::Kind;
use scratch_vault_intercept::Handled;
use scratch_vault_plugin::tidy::{Report, Tidy};
use scratch_vault_shellrewrite::{Shell, quote};
use serde_json::{Value, json};
use time::OffsetDateTime;
use time::macros::format_description;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human;
use crate::vault_commands::tidy::{self, listing};

/// List the untracked throwaway scripts in the workspace
///
/// These are the scripts that `tidy --apply` would take; `tidy` lists every kind of litter. Changes nothing without --import.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault scan             see what is there
  scratch-vault scan --import    set it aside, after asking")]
pub struct Args {
    /// Set the scripts aside; `undo` puts them back
    #[arg(long)]
    import: bool,
    /// Do not ask first
    #[arg(long, short, requires = "import")]
    yes: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| {
        let mut report = tidy::find(context, Vec::new(), false)?;
        report.files.retain(|file| file.kind == Kind::Script && file.is_ticked());
        report.files.iter_mut().for_each(|file| file.folder = None);
        report.in_use.retain(|file| file.kind == Kind::Script);
        let shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Bash };
        let root = quote(shell, context.session.workspace().as_str());
        let option =
            if global.names_workspace() { format!(" --workspace {root}") } else { String::new() };

        let mut json = listing::to_json(context, &report);
        json["litter"] = json.as_object_mut().and_then(|it| it.shift_remove("files")).into();
        (json["count"], json["bytes"]) =
            (report.files.len().into(), listing::bytes(&report).into());
        if !context.json {
            describe(context, &report)?;
        }
        let mut handled = Vec::new();
        if args.import && !report.files.is_empty() {
            anyhow::ensure!(args.yes || is_confirmed(&report)?, "nothing was set aside");
            // With a session of their own, the files can be put back together whatever has been set aside since.
            let stamp = format_description!("[year][month][day][hour][minute][second]");
            let id =
                format!("scan-{}-{}", OffsetDateTime::now_utc().format(stamp)?, std::process::id());
            handled = Tidy::new(context.engine, &context.session.with_id(&id))
                .set_aside(&report.files)?;
            add_results(context, &mut json, &handled, &id, &option);
            if !context.json {
                tidy::describe_batch(context, &handled, &option)?;
            }
        }
        if context.json {
            context.print_json(&json)?;
        } else if !args.import {
            if !report.files.is_empty() {
                context.say(format!("To set them aside: scratch-vault scan --import{option}"))?;
            }
            context.say(format!(
                "To look for reports, logs and other litter too: scratch-vault tidy{option}"
            ))?;
        }
        Ok(tidy::is_complete(&handled))
    })
}

fn describe(context: &mut CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    listing::write_table(context, report)?;
    listing::write_in_use(context, report)?;
    let (examined, size) =
        (human::count(report.examined, "file"), human::size(listing::bytes(report)));
    context.say(match report.files.len() {
        0 => format!("No throwaway scripts in {examined}."),
        found => format!("Throwaway scripts: {found} of {examined}, {size}."),
    })
}

fn is_confirmed(report: &Report) -> anyhow::Result<bool> {
    anyhow::ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal(),
        "nothing was set aside, as there is no terminal to ask at; add --yes to go ahead"
    );
    let question = format!("Set aside {}?", human::count(report.files.len(), "file"));
    Ok(inquire::Confirm::new(&question).with_default(false).prompt_skippable()? == Some(true))
}

fn add_results(
    context: &CommandContext<'_>,
    json: &mut Value,
    handled: &[Handled],
    id: &str,
    option: &str,
) {
    let mut summary: BTreeMap<_, usize> = BTreeMap::new();
    let results = handled.iter().map(|it| {
        let detail = tidy::refusal(it);
        let status = if detail.is_some() { "refused" } else { "imported" };
        *summary.entry(status).or_default() += 1;
        json!({ "path": it.path, "status": status, "id": it.entry, "originalRemoved": detail.is_none(), "detail": detail })
    });
    let results: Value = results.collect();
    json["import"] = json!({ "requested": handled.len(), "summary": summary, "results": results });
    if summary.contains_key("imported") {
        let settings = context.engine.settings();
        let expires = (settings.auto_purge && settings.retain_days > 0.0)
            .then(|| SystemTime::now() + Duration::from_secs_f64(settings.retain_days * 86_400.0));
        (json["sessionId"], json["expires"]) =
            (id.into(), expires.and_then(human::timestamp).into());
        json["restoreCommand"] = format!("scratch-vault promote{option} --session {id}").into();
    }
}
