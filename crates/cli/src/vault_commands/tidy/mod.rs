//! `scratch-vault tidy`.

mod checklist;
pub mod listing;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Context;
use camino::Utf8PathBuf;
use scratch_vault_intercept::{Handled, Handling};
use scratch_vault_plugin::tidy::{Litter, Report, Tidy};
use serde_json::json;

use crate::args::Global;
use crate::context::{CommandContext, at_terminal};
use crate::meter::Meter;
use crate::{human, output};

const MAX_UNSURE_SHOWN: usize = 5;

/// List the litter in the workspace, and set it aside
///
/// Lists what reviews have pointed out, and what looks like litter by itself: scripts, reports, logs, backups, screenshots. At a terminal it offers a checklist. What Git tracks or ignores is left out, and so is what the project uses or you have kept.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault tidy                 choose what to set aside
  scratch-vault tidy --apply         set aside what is sure
  scratch-vault tidy --apply docs    set aside all that it lists in docs/
  scratch-vault tidy --tracked       the same for litter that was committed
  scratch-vault undo                 put it back")]
pub struct Args {
    /// Look only at these files and folders, and take all that is listed there
    #[arg(value_name = "PATH")]
    paths: Vec<Utf8PathBuf>,
    /// Set aside what the checklist would start with ticked, without asking
    #[arg(long)]
    apply: bool,
    /// Take what is not sure too
    #[arg(long)]
    all: bool,
    /// Look at what Git tracks instead. The removal is staged, and not committed
    #[arg(long)]
    tracked: bool,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    at_terminal(global, |context| execute(context, args))
}

/// Asks, and shows progress, only where the process's streams are the person's terminal.
pub fn execute(context: &mut CommandContext<'_>, args: Args) -> anyhow::Result<bool> {
    let streams =
        [io::stdin().is_terminal(), io::stdout().is_terminal(), io::stderr().is_terminal()];
    let asks = context.at_terminal && streams == [true; 3] && !args.apply && !context.json;
    let report = find(context, within(context, &args.paths)?, args.tracked)?;
    if !asks || report.files.is_empty() {
        return finish(context, &args, &report);
    }
    listing::write_in_use(context, &report)?;
    let handled = set_aside(context, &args, &checklist::choose(&report, args.all)?)?;
    describe_batch(context, &handled, "")?;
    describe_tracked(context, &args, &handled)?;
    Ok(is_complete(&handled))
}

/// The typed paths, from the workspace's root.
fn within(context: &CommandContext<'_>, typed: &[Utf8PathBuf]) -> anyhow::Result<Vec<String>> {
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
    typed.iter().map(from_root).collect()
}

pub fn find(
    context: &CommandContext<'_>,
    within: Vec<String>,
    tracked: bool,
) -> anyhow::Result<Report> {
    let mut meter = Meter::new(context);
    let tidy = Tidy::new(context.engine, context.session).within(within).tracked(tracked);
    let report = tidy.on_progress(move |files| meter.searching(files)).list()?;
    report.warnings.iter().for_each(output::warn);
    Ok(report)
}

fn finish(context: &mut CommandContext<'_>, args: &Args, report: &Report) -> anyhow::Result<bool> {
    let is_taken = |file: &Litter| args.all || !args.paths.is_empty() || file.is_ticked();
    let (taken, unsure): (Vec<_>, Vec<_>) = report.files.iter().cloned().partition(is_taken);
    let handled = if args.apply { set_aside(context, args, &taken)? } else { Vec::new() };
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
    let tidy = format!("{program} tidy{}", if args.tracked { " --tracked" } else { "" });
    match report.files.len() {
        0 if args.paths.is_empty() => {
            context.say(format!("No litter in {}.", human::count(report.examined, "file")))?
        }
        0 => context.say("No litter there.")?,
        _ if args.apply => describe_batch(context, &handled, "")?,
        _ => {
            let bytes = human::size(listing::bytes(report));
            let (what, more) = match (taken.len(), unsure.len()) {
                _ if !args.paths.is_empty() => ("it".into(), " PATH…"),
                (_, 0) if !args.all => ("it".into(), ""),
                (0, _) | (_, 0) => ("it".into(), " --all"),
                (sure, _) => (format!("the {sure} sure"), ""),
            };
            context.say(format!(
                "Litter: {found}, {bytes}. To set {what} aside: {tidy} --apply{more}"
            ))?;
            context.say(format!("To stop a file being listed: {program} keep PATH"))?;
        }
    }
    if !unsure.is_empty() && (args.apply || !taken.is_empty()) {
        let paths: Vec<_> = unsure.iter().take(MAX_UNSURE_SHOWN).map(|file| &*file.path).collect();
        let more = if unsure.len() > paths.len() { ", …" } else { "" };
        context.say(format!(
            "Not sure of {}{more}. To take all: {tidy} --apply --all",
            paths.join(", ")
        ))?;
    }
    describe_tracked(context, args, &handled)?;
    Ok(is_complete(&handled))
}

fn describe_tracked(
    context: &mut CommandContext<'_>,
    args: &Args,
    handled: &[Handled],
) -> anyhow::Result<()> {
    if args.tracked && handled.iter().any(|file| refusal(file).is_none()) {
        context.say("The removal is staged, for you to commit.")?;
    } else if !args.tracked
        && args.paths.is_empty()
        && Tidy::new(context.engine, context.session).sees_tracked_litter()
    {
        context.say(format!(
            "Git tracks files that look like litter: {} tidy --tracked",
            context.program
        ))?;
    }
    Ok(())
}

fn set_aside(
    context: &CommandContext<'_>,
    args: &Args,
    files: &[Litter],
) -> anyhow::Result<Vec<Handled>> {
    if files.is_empty() {
        return Ok(Vec::new());
    }
    let mut meter = Meter::new(context);
    meter.show(&format!("Setting aside {}", human::count(files.len(), "file")));
    Ok(Tidy::new(context.engine, context.session).tracked(args.tracked).set_aside(files)?)
}

/// `option` is what `undo` needs to find the same workspace.
pub fn describe_batch(
    context: &mut CommandContext<'_>,
    handled: &[Handled],
    option: &str,
) -> anyhow::Result<()> {
    for (file, why) in handled.iter().filter_map(|file| Some((file, refusal(file)?))) {
        context.say(format!("Left {}: {why}", file.path))?;
    }
    match handled.iter().filter(|file| refusal(file).is_none()).count() {
        0 => context.say("Nothing was set aside."),
        moved => context.say(format!(
            "Set aside {}. To put it all back: {} undo{option}",
            human::count(moved, "file"),
            context.program
        )),
    }
}

pub fn refusal(file: &Handled) -> Option<&str> {
    match &file.result {
        Handling::Done => None,
        Handling::Refused(why) => Some(why),
        _ => Some("it could not be set aside"),
    }
}

pub fn is_complete(handled: &[Handled]) -> bool {
    handled.iter().all(|file| refusal(file).is_none())
}
