//! `scratch-vault rewrite`.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Context as _;
use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use scratch_vault_scratch::{SCRATCH_VARIABLE, ScratchDir, default_root};
use scratch_vault_shellrewrite::{Context, Script, Shell, analyze};

use crate::args::Global;
use crate::output;

/// Show what would happen to a shell command, without running it
///
/// A held script that the command only runs is rewritten to its path in the scratch folder. One
/// that it uses in any other way is lent to its own path while the command runs. Nothing on disk
/// is changed.
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The language of the command
    #[arg(long, value_enum, default_value = "bash", ignore_case = true)]
    shell: Language,
    /// The folder that the command starts in, absolute or from the workspace [default: the workspace]
    #[arg(long, value_name = "DIR")]
    cwd: Option<Utf8PathBuf>,
    /// A self-contained script that is held, absolute or from the workspace; may be repeated
    #[arg(long, value_name = "PATH")]
    held: Vec<Utf8PathBuf>,
    /// The command, as one argument, or - to read it from standard input
    command: String,
}

const EXAMPLES: &str = "\
Examples:
  scratch-vault rewrite --held _probe.py 'python _probe.py | tail -5'
  scratch-vault rewrite --held _probe.py --cwd src 'cat ../_probe.py'
  scratch-vault rewrite --shell pwsh --json - < command.ps1";

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Language {
    #[value(alias = "sh")]
    Bash,
    #[value(alias = "powershell")]
    Pwsh,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    command: &'a str,
    rewrites: Vec<Rewrite<'a>>,
    lends: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    guards: &'a [String],
    creates: Vec<&'a str>,
    folders: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    declined: Option<String>,
}

#[derive(serde::Serialize)]
struct Rewrite<'a> {
    from: &'a str,
    to: &'a str,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let workspace = global.workspace()?;
    let command = if args.command == "-" { read_command()? } else { args.command };
    let scratch = ScratchDir::new(&default_root(), "cli");
    let mut scripts = Vec::new();
    for path in &args.held {
        let script = held_script(&workspace, &scratch, path)?;
        if !scripts.contains(&script) {
            scripts.push(script);
        }
    }

    let shell = match args.shell {
        Language::Bash => Shell::Bash,
        Language::Pwsh => Shell::PowerShell,
    };
    let cwd = absolute(&workspace, args.cwd.as_deref().unwrap_or(&workspace));
    let mut context = Context::new(shell, workspace.as_str())
        .cwd(Some(cwd.as_str()))
        .folder_exists(|path| Utf8Path::new(path).is_dir())
        .list_folder(names_in)
        .hides_loans(true)
        .variable(SCRATCH_VARIABLE, scratch.path().as_str());
    if let Some(root) = root_above(&workspace, &cwd) {
        context = context.alias(root.as_str());
    }
    if let Some(home) = std::env::home_dir().as_deref().and_then(|home| home.to_str()) {
        context = context.variable("HOME", home);
    }

    let analysis = analyze(&command, &context);
    let plan = analysis.plan(&scripts);
    let report = Report {
        command: &plan.command,
        rewrites: plan.rewrites.iter().map(|r| Rewrite { from: &r.from, to: &r.to }).collect(),
        lends: &plan.lends,
        guards: &plan.guards,
        creates: analysis.outputs().iter().map(|output| &*output.path).collect(),
        folders: &plan.folders,
        declined: analysis.declined().map(|reason| reason.to_string()),
    };
    if global.json {
        output::json(&report)?
    } else {
        print(&report)?
    }
    Ok(ExitCode::SUCCESS)
}

fn read_command() -> anyhow::Result<String> {
    let text = io::read_to_string(io::stdin()).context("cannot read the command from stdin")?;
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}

fn names_in(folder: &str) -> Vec<String> {
    let entries = Utf8Path::new(folder).read_dir_utf8().into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name().to_owned()).collect()
}

fn held_script(
    workspace: &Utf8Path,
    scratch: &ScratchDir,
    path: &Utf8Path,
) -> anyhow::Result<Script> {
    let absolute = absolute(workspace, path);
    let relative =
        root_above(workspace, &absolute).and_then(|root| absolute.strip_prefix(root).ok());
    let relative = relative.filter(|path| path.file_name().is_some());
    let relative =
        relative.with_context(|| format!("{path} is not a file in the workspace {workspace}"))?;
    let slashed = |path: &Utf8Path| path.iter().collect::<Vec<_>>().join("/");
    let name = slashed(relative);
    let script = Script::new(&name).moved_to(scratch.path_for(&name));
    let absent = relative.ancestors().skip(1).filter(|folder| !workspace.join(folder).exists());
    Ok(absent.fold(script, |script, folder| script.own_folder(slashed(folder))))
}

/// The path need not exist, so `..` is resolved by its spelling.
fn absolute(workspace: &Utf8Path, path: &Utf8Path) -> Utf8PathBuf {
    let mut resolved = Utf8PathBuf::new();
    for part in workspace.join(path).components() {
        if part == Utf8Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
        }
    }
    resolved
}

/// The workspace as `path` spells it, which may be through a symbolic link.
fn root_above<'p>(workspace: &Utf8Path, path: &'p Utf8Path) -> Option<&'p Utf8Path> {
    path.ancestors().find(|above| dunce::canonicalize(above).is_ok_and(|real| real == workspace))
}

fn print(report: &Report<'_>) -> io::Result<()> {
    let mut out = output::stdout();
    for line in report.command.lines() {
        let cells: Vec<_> = line.split('\t').map(output::plain).collect();
        writeln!(out, "{}", cells.join("\t"))?;
    }
    writeln!(out)?;
    let rewrites = report.rewrites.iter().map(|r| ("rewrites", format!("{} -> {}", r.from, r.to)));
    let mut rows: Vec<_> = rewrites.collect();
    rows.extend(report.lends.iter().map(|path| ("lends", path.clone())));
    rows.extend(report.guards.iter().map(|path| ("guards", path.clone())));
    rows.extend(report.folders.iter().map(|path| ("folder", path.clone())));
    rows.extend(report.creates.iter().map(|&path| ("creates", path.to_owned())));
    rows.extend(report.declined.iter().map(|why| ("declined", why.clone())));
    if rows.is_empty() {
        writeln!(out, "It needs no held script and names no output in the workspace.")?;
    }
    let bold = anstyle::Style::new().bold();
    for (label, text) in rows {
        writeln!(out, "{bold}{label:8}{bold:#}  {}", output::plain(&text))?;
    }
    Ok(())
}
