//! `scratch-vault doctor`.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use anstyle::AnsiColor;
use camino::Utf8Path;
use scratch_vault_plugin::settings::{Environment, InterceptMode, Loaded};
use scratch_vault_plugin::{Engine, Session};
use scratch_vault_scratch::{ScratchDir, default_root};
use scratch_vault_store::Vault;
use serde::Serialize;

use crate::args::Global;
use crate::context::CLI_SESSION;
use crate::hosts::Target;
use crate::output::{self, plain};
use crate::setup::check::{Check, Status};
use crate::setup::{diagnosis, dsh};

/// Check the settings, vault and hosts, and say what to fix
///
/// Exits with 1 if a check fails. Warnings do not count.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Check only this host, which has to be set up [default: all on this machine]
    #[arg(value_parser = Target::parser(), ignore_case = true)]
    host: Option<Target>,
}

const EXAMPLES: &str = "\
Examples:
  scratch-vault doctor
  scratch-vault doctor codex --json";

#[derive(Debug, Serialize)]
struct Finding {
    subject: &'static str,
    #[serde(flatten)]
    check: Check,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let workspace = global.workspace()?;
    let session = Session::new(CLI_SESSION, workspace.clone());
    let engine = Engine::load(&Environment::from_process()).for_session(&session);
    let loaded = engine.loaded();
    let mut findings = Vec::new();
    let mut add = |subject, checks: Vec<Check>| {
        findings.extend(checks.into_iter().map(|check| Finding { subject, check }));
    };
    add("settings", settings(loaded));
    add("vault", vec![vault(loaded, &workspace)]);
    add(
        "scratch",
        vec![scratch(&loaded.settings.scratch_root.clone().unwrap_or_else(default_root))],
    );

    add("git", Vec::from_iter(git(&workspace)));

    let targets: Vec<_> = args.host.map_or_else(|| Target::all().collect(), |host| vec![host]);
    let mut any_host = false;
    for target in targets {
        let mut checks = host(target, &workspace);
        let init = format!("run `scratch-vault init {}`", target.name());
        if checks.is_empty() && args.host.is_some() {
            checks.push(Check::failed("not set up", init));
        } else if checks.is_empty() && target.is_found() {
            checks.push(Check::warning("found, but not set up", init));
        }
        any_host |= !checks.is_empty();
        add(target.name(), checks);
    }
    if !any_host {
        add("hosts", vec![Check::warning("none was found", "run `scratch-vault init HOST`")]);
    }

    let ok = findings.iter().all(|finding| finding.check.status != Status::Failed);
    if global.json {
        output::json(&serde_json::json!({ "ok": ok, "checks": findings }))?;
    } else {
        print(&findings)?;
    }
    Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn settings(loaded: &Loaded) -> Vec<Check> {
    let problem = if loaded.broken { Check::failed } else { Check::warning };
    let mut checks: Vec<_> =
        loaded.warnings.iter().map(|it| problem(it.clone(), "fix the file")).collect();
    if checks.is_empty() {
        checks.push(Check::ok(
            loaded.path.as_ref().map_or("no file, so the defaults apply", |it| it.as_str()),
        ));
        checks.extend(loaded.project_path.as_ref().map(|file| Check::ok(file.as_str())));
    }
    let settings = &loaded.settings;
    let idle = [
        (!settings.enabled, "`enabled` is false"),
        (!settings.intercept_writes, "`interceptWrites` is false"),
        (settings.intercept_mode == InterceptMode::Report, "`interceptMode` is `report`"),
    ];
    checks.extend(idle.into_iter().find(|(applies, _)| *applies).map(|(_, why)| {
        Check::warning(
            format!("{why}, so scripts stay in the workspace"),
            "remove that setting, unless you mean it",
        )
    }));
    checks
}

fn vault(loaded: &Loaded, workspace: &Utf8Path) -> Check {
    let vault = Vault::new(&loaded.settings.vault_dir);
    let folder = vault.dir();
    for folder in [folder, &vault.private_dir()] {
        if let Err(error) = try_writing(folder) {
            let fix = "make it writable, or set `vaultDir` or DSH_HOME to another place";
            return Check::failed(format!("cannot write to {folder}: {error}"), fix);
        }
    }
    match vault.stats() {
        Ok(_) if scratch_vault_system::is_wiped_before(folder, workspace) => {
            let outcome = match loaded.vault_is_short_lived {
                true => "litter is only pointed out, and copies of deleted files do not last",
                false => "what is set aside would be lost",
            };
            Check::warning(
                format!(
                    "{folder} is wiped at a restart or with its container while the workspace stays, so {outcome}"
                ),
                "set `vaultDir` or DSH_HOME to a folder that lasts, such as one in a volume",
            )
        }
        Ok(_) => Check::ok(folder.as_str()),
        Err(error) => {
            Check::failed(format!("{:#}", anyhow::Error::from(error)), "run `scratch-vault verify`")
        }
    }
}

/// Tries the folder or, if it does not exist yet, the one in which it would be made.
fn try_writing(folder: &Utf8Path) -> std::io::Result<()> {
    let nearest = folder.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(folder);
    tempfile::tempfile_in(nearest)?.write_all(b"probe")
}

fn scratch(root: &Utf8Path) -> Check {
    let probe = ScratchDir::new(root, &format!("doctor-{}", std::process::id()));
    let usable = probe
        .create()
        .map_err(anyhow::Error::from)
        .and_then(|()| Ok(std::fs::remove_dir_all(probe.path())?));
    match usable {
        Ok(()) => Check::ok(root.as_str()),
        Err(error) => {
            Check::failed(format!("{error:#}"), "set `scratchRoot` to a folder of your own")
        }
    }
}

/// Without an answer from Git nothing is set aside, as a file may have been committed.
fn git(workspace: &Utf8Path) -> Option<Check> {
    if !workspace.join(".git").exists() {
        return None;
    }
    let mut git = Command::new("git");
    git.args(["rev-parse", "--git-dir"]).current_dir(workspace).stdin(Stdio::null());
    let (problem, fix) = match git.output() {
        Ok(answer) if answer.status.success() => return None,
        Ok(answer) => {
            (String::from_utf8_lossy(&answer.stderr).trim().into(), "make `git status` work there")
        }
        Err(error) => (error.to_string(), "install Git, and put it on PATH"),
    };
    Some(Check::failed(format!("Git gives no answer in {workspace}: {problem}"), fix))
}

fn host(target: Target, workspace: &Utf8Path) -> Vec<Check> {
    let checks = match target {
        Target::Dsh => dsh::checks(),
        Target::Hooked(host) => diagnosis::host(host, workspace),
    };
    checks.unwrap_or_else(|error| {
        vec![Check::failed(format!("{error:#}"), "fix that, then run `doctor` again")]
    })
}

fn print(findings: &[Finding]) -> anyhow::Result<()> {
    let mut out = output::stdout();
    for Finding { subject, check } in findings {
        let (word, colour) = match check.status {
            Status::Ok => ("ok", AnsiColor::Green),
            Status::Warning => ("warning", AnsiColor::Yellow),
            Status::Failed => ("FAILED", AnsiColor::Red),
        };
        let style = colour.on_default();
        let detail: Vec<_> = check.detail.lines().map(plain).collect();
        let indent = " ".repeat(19);
        writeln!(
            out,
            "{style}{word:<9}{style:#}{subject:<10}{}",
            detail.join(&format!("\n{indent}"))
        )?;
        if let Some(fix) = &check.fix {
            writeln!(out, "{indent}fix: {}", plain(fix))?;
        }
    }
    Ok(())
}
