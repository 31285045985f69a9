//! `scratch-vault scan`.

mod batch;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use scratch_vault_classify::Classifier;
use scratch_vault_plugin::scan::{Report, Scan};
use serde_json::{Value, json};

use self::batch::Batch;
use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::meter::Meter;
use crate::table::Table;
use crate::{human, output};

/// List the untracked throwaway scripts that are already in the workspace
///
/// `tidy` lists every kind of litter. Changes nothing without --import. What Git tracks or ignores is left out, and so is a script that the project imports or runs.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault scan             see what is there
  scratch-vault scan --import    move it to the vault, after asking")]
pub struct Args {
    /// Move the litter to the vault, from which one command puts it all back
    #[arg(long)]
    import: bool,
    /// Do not ask first
    #[arg(long, short, requires = "import")]
    yes: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| {
        let report = find(context, args.import)?;
        let hint = |command| {
            format!("scratch-vault {command}{}", batch::workspace_option(global, context))
        };
        let (import_command, promote_command) = (hint("scan --import"), hint("promote"));
        let tidy_command = hint("tidy");
        let mut json = to_json(context, &report);
        if !context.json {
            describe(context.out, &report)?;
        }
        let mut complete = true;
        if args.import && !report.litter.is_empty() {
            if !args.yes {
                confirm(context, &report)?;
            }
            let batch = Batch::import(context, &report.litter, &promote_command)?;
            complete = batch.is_complete();
            if context.json { batch.add_to(&mut json) } else { batch.describe(context)? }
        } else if !context.json && !report.litter.is_empty() {
            context.say(format!("To move them to the vault: {import_command}"))?;
        }
        if !context.json && !args.import {
            context
                .say(format!("To look for reports, logs and other litter too: {tidy_command}"))?;
        }
        if context.json {
            context.print_json(&json)?;
        }
        Ok(complete)
    })
}

fn find(context: &CommandContext<'_>, thorough: bool) -> anyhow::Result<Report> {
    let root = context.session.workspace();
    // A scan is asked for by name, so it works with interception switched off too.
    let classifier = Classifier::new(&context.engine.settings().rules().enabled(true));
    let view = context.engine.interceptor().view(root)?;
    let mut meter = Meter::new(context);
    let report = Scan::new(root, &classifier)
        .thorough(thorough)
        .spare(|path| view.is_promoted(path) || view.is_on_loan(path))
        .on_progress(|progress| meter.scanning(progress))
        .run();
    drop(meter);
    report.warnings.iter().for_each(output::warn);
    Ok(report)
}

fn describe(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    if !report.litter.is_empty() {
        let mut table = Table::new(["PATH", "CHANGED", "SIZE", "REASON"]).right_align(2);
        for file in &report.litter {
            let changed = file.modified.map(human::ago).unwrap_or_default();
            table.row([&file.path, &changed, &human::size(file.bytes), &file.verdict.reason()]);
        }
        writeln!(out, "{table}")?;
    }
    for file in &report.in_use {
        let (path, user) = (output::plain(&file.path), output::plain(&file.used_by));
        writeln!(out, "Left out {path}, which {user} uses.")?;
    }
    let examined = human::count(report.examined, "file");
    match report.litter.len() {
        0 => writeln!(out, "No throwaway scripts in {examined}."),
        found => writeln!(
            out,
            "Throwaway scripts: {found} of {examined}, {}.",
            human::size(bytes(report))
        ),
    }
}

fn to_json(context: &CommandContext<'_>, report: &Report) -> Value {
    let litter = report.litter.iter().map(|file| {
        json!({
            "path": file.path,
            "rule": file.verdict.rule().id(),
            "reason": file.verdict.reason(),
            "bytes": file.bytes,
            "modified": file.modified.and_then(human::timestamp),
        })
    });
    let in_use =
        report.in_use.iter().map(|file| json!({ "path": file.path, "usedBy": file.used_by }));
    json!({
        "workspaceRoot": context.session.workspace(),
        "examined": report.examined,
        "count": report.litter.len(),
        "bytes": bytes(report),
        "litter": litter.collect::<Value>(),
        "inUse": in_use.collect::<Value>(),
    })
}

fn confirm(context: &CommandContext<'_>, report: &Report) -> anyhow::Result<()> {
    anyhow::ensure!(
        io::stdin().is_terminal() && io::stderr().is_terminal(),
        "nothing was moved, as there is no terminal to ask at; add --yes to go ahead"
    );
    let mut terminal = anstream::stderr();
    if context.json || !io::stdout().is_terminal() {
        describe(&mut terminal, report)?;
    }
    write!(terminal, "Move {} to the vault? [y/N] ", human::count(report.litter.len(), "file"))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    anyhow::ensure!(matches!(&*answer.trim().to_lowercase(), "y" | "yes"), "nothing was moved");
    Ok(())
}

fn bytes(report: &Report) -> u64 {
    report.litter.iter().map(|file| file.bytes).sum()
}
