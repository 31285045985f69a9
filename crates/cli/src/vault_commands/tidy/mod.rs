//! `scratch-vault tidy`.

mod checklist;
pub mod listing;

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use camino::Utf8PathBuf;
use scratch_vault_intercept::{Handled, Handling};
use scratch_vault_plugin::tidy::{Litter, Report, Tidy};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::meter::Meter;
use crate::{human, output};

/// A person can wait for thousands of files, where a tool call cannot.
const SET_ASIDE_TIMEOUT: Duration = Duration::from_secs(600);

/// List the litter in the workspace, and set it aside
///
/// Lists what reviews have named, and what looks like litter by itself: scripts, reports, logs, backups, screenshots. At a terminal it offers a checklist. What Git tracks or ignores is left out, and so is what the project uses or you have kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault tidy                 choose what to set aside
  scratch-vault tidy --apply docs    set aside all that it lists in docs/
  scratch-vault undo                 put it back")]
pub struct Args {
    /// Look only at these files and folders
    #[arg(value_name = "PATH")]
    paths: Vec<Utf8PathBuf>,
    /// Set aside all that is listed, without asking
    #[arg(long)]
    apply: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

/// Asks, and shows progress, only where the process's streams are the person's terminal.
pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let streams =
        [io::stdin().is_terminal(), io::stdout().is_terminal(), io::stderr().is_terminal()];
    let asks = context.at_terminal && streams == [true; 3] && !args.apply && !context.json;
    let report = find(context, &args, asks || args.apply)?;
    if !asks || report.files.is_empty() {
        return finish(context, &args, &report);
    }
    listing::write_in_use(context, &report)?;
    let handled = set_aside(context, &checklist::choose(&report.files)?)?;
    describe_batch(context, &handled)?;
    Ok(is_complete(&handled))
}

fn find(context: &CommandContext<'_>, args: &Args, thorough: bool) -> anyhow::Result<Report> {
    let from_root = |typed: &Utf8PathBuf| {
        let real = dunce::canonicalize(context.cwd.join(typed))
            .with_context(|| format!("cannot open {typed}"))?;
        let real = Utf8PathBuf::try_from(real)?;
        let root = dunce::canonicalize(context.session.workspace())?;
        let below = real
            .strip_prefix(root)
            .ok()
            .with_context(|| format!("{typed} is not in the workspace"))?;
        anyhow::Ok(below.iter().collect::<Vec<_>>().join("/"))
    };
    let within: Vec<_> = args.paths.iter().map(from_root).collect::<Result<_, _>>()?;
    let mut meter = Meter::new(context);
    let tidy = Tidy::new(context.engine, context.session).within(within).thorough(thorough);
    let report = tidy.on_progress(move |progress| meter.scanning(progress)).list()?;
    report.warnings.iter().for_each(output::warn);
    Ok(report)
}

fn finish(context: &mut CommandContext<'_>, args: &Args, report: &Report) -> anyhow::Result<bool> {
    let handled = if args.apply { set_aside(context, &report.files)? } else { Vec::new() };
    if context.json {
        let mut json = listing::to_json(context, report);
        if args.apply {
            let result = |it: &Handled| json!({ "path": it.path, "setAside": refusal(it).is_none(), "id": it.entry, "detail": refusal(it) });
            json["results"] = handled.iter().map(result).collect();
        }
        context.print_json(&json)?;
        return Ok(is_complete(&handled));
    }
    listing::write_table(context, report)?;
    listing::write_in_use(context, report)?;
    let (program, found) = (context.program, human::count(report.files.len(), "file"));
    match report.files.len() {
        0 if args.paths.is_empty() => {
            context.say(format!("No litter in {}.", human::count(report.examined, "file")))?
        }
        0 => context.say("No litter there.")?,
        _ if args.apply => describe_batch(context, &handled)?,
        _ => {
            let bytes = human::size(report.files.iter().map(|file| file.bytes).sum());
            let paths = if args.paths.is_empty() { "" } else { " PATH…" };
            context.say(format!(
                "Litter: {found}, {bytes}. To set it aside: {program} tidy --apply{paths}"
            ))?;
            context.say(format!("To stop a file being listed: {program} keep PATH"))?;
        }
    }
    Ok(is_complete(&handled))
}

fn set_aside(context: &CommandContext<'_>, files: &[Litter]) -> anyhow::Result<Vec<Handled>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let mut meter = Meter::new(context);
    meter.show(&format!("Setting aside {}", human::count(files.len(), "file")));
    let session = context.session.clone().time_limit(SET_ASIDE_TIMEOUT);
    Ok(Tidy::new(context.engine, &session).set_aside(files)?)
}

fn describe_batch(context: &mut CommandContext<'_>, handled: &[Handled]) -> anyhow::Result<()> {
    for (file, why) in handled.iter().filter_map(|file| Some((file, refusal(file)?))) {
        context.say(format!("Left {}: {why}", file.path))?;
    }
    match handled.iter().filter(|file| refusal(file).is_none()).count() {
        0 => context.say("Nothing was set aside."),
        moved => context.say(format!(
            "Set aside {}. To put it all back: {} undo",
            human::count(moved, "file"),
            context.program
        )),
    }
}

fn refusal(file: &Handled) -> Option<&str> {
    match &file.result {
        Handling::Done => None,
        Handling::Refused(why) => Some(why),
        _ => Some("it could not be set aside"),
    }
}

fn is_complete(handled: &[Handled]) -> bool {
    handled.iter().all(|file| refusal(file).is_none())
}
