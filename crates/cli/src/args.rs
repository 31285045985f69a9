//! The command line. Each command's options and help stand in its own module.

use std::process::ExitCode;

use anyhow::Context;
use camino::Utf8PathBuf;
use clap::{CommandFactory, FromArgMatches};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::workspace_around;

use crate::{commands, help};

/// Keeps coding agents' litter out of your repository, and archives it in a vault.
#[derive(Debug, clap::Parser)]
#[command(name = "scratch-vault", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  scratch-vault init claude           set up a host; `init` alone lists them
  scratch-vault                       see what has happened here lately
  scratch-vault keep debug_cart.py    put a file back for good";

/// The options that every command takes.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// The project to work on [default: the enclosing repository, else the current folder]
    #[arg(long, global = true, value_name = "DIR")]
    workspace: Option<Utf8PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    /// The workspace, as an absolute path.
    pub fn workspace(&self) -> anyhow::Result<Utf8PathBuf> {
        if let Some(named) = &self.workspace {
            let real = dunce::canonicalize(named)
                .with_context(|| format!("cannot open the workspace {named}"))?;
            anyhow::ensure!(real.is_dir(), "the workspace {named} is not a folder");
            return Ok(real.try_into()?);
        }
        Ok(workspace_around(&current_dir()?, &Environment::from_process()).to_owned())
    }

    /// Whether `--workspace` was given.
    pub fn names_workspace(&self) -> bool {
        self.workspace.is_some()
    }
}

/// The folder that the binary was started in.
pub fn current_dir() -> anyhow::Result<Utf8PathBuf> {
    Ok(std::env::current_dir().context("cannot read the current folder")?.try_into()?)
}

/// Reads a number of days.
pub fn days(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|days: &f64| days.is_finite() && *days >= 0.0)
        .ok_or("expected a number of days, 0 or more")
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Undo(commands::undo::Args),
    Keep(commands::keep::Args),
    Rm(commands::rm::Args),
    Run(commands::run::Args),
    List(commands::list::Args),
    Show(commands::show::Args),
    Status(commands::status::Args),
    Diff(commands::diff::Args),
    Rerun(commands::rerun::Args),
    Pin(commands::pin::PinArgs),
    Unpin(commands::pin::UnpinArgs),
    Promote(commands::promote::Args),
    Import(commands::import::Args),
    Purge(commands::purge::Args),
    Tidy(commands::tidy::Args),
    Check(commands::check::Args),
    Scan(commands::scan::Args),
    Verify(commands::verify::Args),
    Classify(commands::classify::Args),
    Rewrite(commands::rewrite::Args),
    Init(commands::init::Args),
    Uninstall(commands::uninstall::Args),
    Doctor(commands::doctor::Args),
    Serve(commands::serve::Args),
    Hook(commands::hook::Args),
    Mcp(commands::mcp::Args),
    Completions(commands::completions::Args),
    Dist(commands::dist::Args),
}

impl Cli {
    pub fn parse_or_exit() -> Self {
        let matches = help::grouped(Self::command()).try_get_matches();
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|error| {
            help::print_usage(&error);
            std::process::exit(error.exit_code())
        })
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let global = &self.global;
        let Some(command) = self.command else { return commands::lately::run(global) };
        match command {
            Command::Undo(args) => commands::undo::run(global, args),
            Command::Keep(args) => commands::keep::run(global, args),
            Command::Rm(args) => commands::rm::run(global, args),
            Command::Run(args) => commands::run::run(global, args),
            Command::List(args) => commands::list::run(global, args),
            Command::Show(args) => commands::show::run(global, args),
            Command::Status(args) => commands::status::run(global, args),
            Command::Diff(args) => commands::diff::run(global, args),
            Command::Rerun(args) => commands::rerun::run(global, args),
            Command::Pin(args) => commands::pin::run(global, &args.names, true),
            Command::Unpin(args) => commands::pin::run(global, &args.names, false),
            Command::Promote(args) => commands::promote::run(global, args),
            Command::Import(args) => commands::import::run(global, args),
            Command::Purge(args) => commands::purge::run(global, args),
            Command::Tidy(args) => commands::tidy::run(global, args),
            Command::Check(args) => commands::check::run(global, args),
            Command::Scan(args) => commands::scan::run(global, args),
            Command::Verify(args) => commands::verify::run(global, args),
            Command::Classify(args) => commands::classify::run(global, args),
            Command::Rewrite(args) => commands::rewrite::run(global, args),
            Command::Init(args) => commands::init::run(global, args),
            Command::Uninstall(args) => commands::uninstall::run(global, args),
            Command::Doctor(args) => commands::doctor::run(global, args),
            Command::Serve(args) => commands::serve::run(global, args),
            Command::Hook(args) => commands::hook::run(global, args),
            Command::Mcp(args) => commands::mcp::run(global, args),
            Command::Completions(args) => commands::completions::run(global, args),
            Command::Dist(args) => commands::dist::run(global, args),
        }
    }
}
