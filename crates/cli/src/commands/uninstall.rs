//! `scratch-vault uninstall`.

use std::process::ExitCode;

use crate::args::Global;
use crate::hosts::Target;
use crate::setup::report::Report;
use crate::setup::{self, Change, Scope, dsh};

/// Undo `init` for a host
///
/// Removes only what `init` added. The vault and its scripts stay.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The host to leave
    #[arg(value_parser = Target::parser(), ignore_case = true)]
    host: Target,
    /// Undo `init --project` in this project
    #[arg(long, conflicts_with = "profile")]
    project: bool,
    /// The DSH profile [default: all]
    #[arg(long, value_name = "P")]
    profile: Option<String>,
    /// Show the changes as a diff, and make none
    #[arg(long)]
    dry_run: bool,
}

const EXAMPLES: &str = "\
Examples:
  scratch-vault uninstall claude
  scratch-vault uninstall gemini --project --dry-run";

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let target = args.host;
    if let Some(status) = target.refuse_options(args.project, args.profile.is_some()) {
        return Ok(status);
    }
    let (scope, vault) = (Scope::new(global, args.project)?, setup::vault_folder());
    let mut report = Report::new(target.name(), args.dry_run);
    match target {
        Target::Dsh => dsh::uninstall(args.profile.as_deref(), &vault, &mut report)?,
        Target::Hooked(host) => {
            // At home the host's own folder stays, even empty: Codex does not start without it.
            let root = match &scope {
                Scope::User => host.folder(&scope)?,
                Scope::Project(root) => root.clone(),
            };
            for change in Change::removing(&host.parts(&scope)?, &vault)? {
                report.remove(&change, &vault, change.file.starts_with(&root).then_some(&root))?;
            }
        }
    }

    if report.changes_anything() {
        report
            .notes
            .push(format!("Restart {}. Your archived scripts stay in {vault}.", target.title()));
    } else if report.notes.is_empty() {
        report.notes.push("There was nothing to remove.".into());
    }
    let other = Scope::new(global, !args.project)?;
    if matches!(target, Target::Hooked(_)) && target.is_registered(&other) {
        let command = format!("scratch-vault uninstall {}{}", target.name(), other.flag());
        report.notes.push(format!("Another registration applies here; `{command}` removes it."));
    }
    if let Target::Hooked(host) = target
        && let Ok(Some(installed)) = host.installed_package(&global.workspace()?)
    {
        report
            .notes
            .push(format!("The package is still installed; to remove it, {}.", installed.removal));
    }
    report.print(global.json)?;
    Ok(ExitCode::SUCCESS)
}
