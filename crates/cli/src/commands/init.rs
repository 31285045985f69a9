//! `scratch-vault init`.

use std::io::Write;
use std::process::ExitCode;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::json;

use crate::args::Global;
use crate::hosts::Host;
use crate::hosts::Target;
use crate::output;
use crate::setup::report::Report;
use crate::setup::{self, Change, Scope, diagnosis, dsh};
use crate::this_binary::this_binary;

/// Set up a host, or list those on this machine
///
/// Registers this binary by its path, so run it again after you move or update the binary. It keeps
/// your other settings and grants no permission.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The host to set up
    #[arg(value_parser = Target::parser(), ignore_case = true)]
    host: Option<Target>,
    /// Set it up for this project only (not dsh)
    #[arg(long, requires = "host", conflicts_with_all = ["profile", "out"])]
    project: bool,
    /// The DSH profile [default: all that exist]
    #[arg(long, requires = "host", value_name = "P")]
    profile: Option<String>,
    /// Only write the DSH package, to this folder
    #[arg(long, requires = "host", value_name = "DIR")]
    out: Option<Utf8PathBuf>,
    /// Show the changes as a diff, and make none
    #[arg(long, requires = "host")]
    dry_run: bool,
}

const EXAMPLES: &str = "\
Examples:
  scratch-vault init                        list the hosts on this machine
  scratch-vault init claude --dry-run       see what would change
  scratch-vault init codex --project        set up Codex for this project only
  scratch-vault init dsh --profile web      set up one profile of DeepSeek Harness";

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let Some(target) = args.host else { return list_hosts(global) };
    if let Some(status) =
        target.refuse_options(args.project, args.profile.is_some() || args.out.is_some())
    {
        return Ok(status);
    }
    let (binary, vault) = (this_binary()?, setup::vault_folder());
    let mut report = Report::new(target.name(), args.dry_run);
    match (target, args.out) {
        (Target::Dsh, Some(out)) => {
            dsh::write_package(&camino::absolute_utf8(&out)?, &binary, &vault, &mut report)?;
        }
        (Target::Dsh, None) => dsh::install(args.profile.as_deref(), &binary, &vault, &mut report)?,
        (Target::Hooked(host), _) => {
            register(host, &Scope::new(global, args.project)?, &binary, &vault, &mut report)?;
            if let Ok(Some(installed)) = host.installed_package(&global.workspace()?) {
                report.warnings.push(format!(
                    "{} has our package too, which stands by from now on; to remove it, {}",
                    host.title(),
                    installed.removal
                ));
            }
        }
    }
    report.print(global.json)?;
    Ok(ExitCode::SUCCESS)
}

fn register(
    host: &'static dyn Host,
    scope: &Scope,
    binary: &Utf8Path,
    vault: &Utf8Path,
    report: &mut Report,
) -> anyhow::Result<()> {
    let parts = host.parts(scope)?;
    for part in &parts {
        if setup::read_body(part.file()).is_ok_and(|text| part.is_taken(&text)) {
            report.warnings.push(diagnosis::taken(part.label(), part.file()));
        }
    }
    for change in Change::adding(&parts, binary)? {
        report.apply(&change, vault)?;
        report
            .warnings
            .extend(change.unreadable.map(|it| diagnosis::unreadable(host, &change.file, it)));
    }
    if let Scope::Project(_) = scope {
        report
            .notes
            .push("These files name this machine's binary, so keep them out of commits.".into());
        if Target::Hooked(host).is_registered(&Scope::User) {
            report
                .warnings
                .push(format!("{} is set up for all your projects already", host.title()));
        }
    }
    report.notes.push(match report.changes_anything() {
        true => host.next_step(scope),
        false => format!(
            "{} is set up already. `scratch-vault doctor` checks that it works.",
            host.title()
        ),
    });
    Ok(())
}

fn list_hosts(global: &Global) -> anyhow::Result<ExitCode> {
    let workspace = global.workspace()?;
    let scopes = [Scope::User, Scope::Project(workspace.clone())];
    let has_package = |target| match target {
        Target::Hooked(host) => matches!(host.installed_package(&workspace), Ok(Some(_))),
        Target::Dsh => false,
    };
    let hosts = Target::all().map(|target| {
        let registered =
            scopes.iter().any(|scope| target.is_registered(scope)) || has_package(target);
        (target, registered || target.is_found(), registered)
    });
    if global.json {
        let hosts = hosts.map(|(target, found, registered)| {
            json!({ "host": target.name(), "title": target.title(), "found": found, "registered": registered })
        });
        output::json(&json!({ "hosts": hosts.collect::<Vec<_>>() }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let found: Vec<_> = hosts.filter(|(_, found, _)| *found).collect();
    let mut out = output::stdout();
    if found.is_empty() {
        let names: Vec<_> = Target::all().map(Target::name).collect();
        writeln!(out, "No host was found. To set one up anyway, name it:\n{}", names.join(", "))?;
    }
    for (target, _, registered) in found {
        let state = match registered {
            true => "set up".into(),
            false => format!("to set it up: scratch-vault init {}", target.name()),
        };
        writeln!(out, "{:<18}{state}", target.title())?;
    }
    Ok(ExitCode::SUCCESS)
}
