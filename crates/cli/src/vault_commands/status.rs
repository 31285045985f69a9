//! `scratch-vault status`.

use std::process::ExitCode;

use scratch_vault_plugin::settings::{Loaded, PROJECT_FILE, Source};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::human::{ago, count, size};
use crate::table::{Table, fields};

/// Show the settings and where each came from, and the vault's size
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault status
  scratch-vault status --json")]
pub struct Args {}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

pub fn execute(context: &mut CommandContext<'_>, _args: Args) -> anyhow::Result<bool> {
    let status = context.engine.status(context.session)?;
    if context.json {
        return context.print_json(&status).map(|()| true);
    }
    let mode = match (status.enabled, status.active, status.intercept_writes) {
        (false, ..) => "off (enabled is false)",
        (_, false, _) => "off until the settings are fixed",
        (.., false) => "off (interceptWrites is false)",
        _ => status.intercept_mode,
    };
    let retention = match (context.engine.settings().retain_days > 0.0, status.auto_purge) {
        (false, _) => "for ever".into(),
        (true, true) if context.engine.settings().expiry_notice => {
            format!("{} days; a last copy goes a week after you are told", status.retain_days)
        }
        (true, true) => format!("{} days", status.retain_days),
        (true, false) => format!("{} days, when you run purge", status.retain_days),
    };
    let absent = if context.engine.loaded().path.is_none() {
        " (not there, so the defaults apply)"
    } else {
        ""
    };
    let (entries, sessions) =
        (count(status.stats.count, "entry"), count(status.stats.sessions, "session"));
    let mut rows = vec![
        ("mode", mode.to_owned()),
        ("workspace", status.workspace_root.to_string()),
        ("scratch root", status.scratch_root.to_string()),
        ("vault", status.vault_dir.to_string()),
        ("contents", format!("{entries} from {sessions}, {}", size(status.disk_usage_bytes))),
        ("retention", retention),
        ("settings", format!("{}{absent}", status.config_path)),
    ];
    rows.extend(status.project_config_path.as_ref().map(|path| ("project", path.to_string())));
    // A terminal has been shown those of the file already.
    let shown = if context.at_terminal { context.engine.loaded().warnings.len() } else { 0 };
    rows.extend(
        status.config_warnings.iter().skip(shown).map(|warning| ("warning", warning.clone())),
    );
    fields(context.out, &rows)?;

    if !status.config_sources.is_empty() {
        write!(context.out, "\n{}", sources(context.engine.loaded()))?;
        context.say("Every other setting has its default.")?;
    }

    if !status.reported.is_empty() {
        let mut table = Table::new(["WOULD HAVE MOVED", "WRITTEN", "REASON"]);
        for seen in &status.reported {
            let written = OffsetDateTime::parse(&seen.ts, &Rfc3339)
                .map_or("unknown".into(), |time| ago(time.into()));
            table.row([&seen.path, &written, &seen.reason]);
        }
        write!(context.out, "\n{table}")?;
    }
    Ok(true)
}

fn sources(loaded: &Loaded) -> Table<3> {
    let mut table = Table::new(["SETTING", "FROM", "VALUE"]);
    for (key, value) in loaded.values() {
        let from = match loaded.sources.get(key.as_str()) {
            None => continue,
            Some(Source::User) => "your settings",
            Some(Source::Project) => PROJECT_FILE,
            Some(_) => "both",
        };
        table.row([&key, from, &value.to_string()]);
    }
    table
}
