//! The command line. Each command's options and help stand in its own module.

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::args::Global;
use crate::{commands, help, vault_commands};

/// Keeps coding agents' litter out of your repository, and archives it in a vault.
#[derive(Debug, Parser)]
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

#[derive(Debug, clap::Subcommand)]
enum Command {
    Undo(vault_commands::undo::Args),
    Redo(vault_commands::redo::Args),
    Log(vault_commands::log::Args),
    Keep(vault_commands::keep::Args),
    Rm(vault_commands::rm::Args),
    Run(commands::run::Args),
    List(vault_commands::list::Args),
    Find(vault_commands::find::Args),
    Show(vault_commands::show::Args),
    Status(vault_commands::status::Args),
    Diff(vault_commands::diff::Args),
    Rerun(commands::rerun::Args),
    Pin(vault_commands::pin::PinArgs),
    Unpin(vault_commands::pin::UnpinArgs),
    Promote(vault_commands::promote::Args),
    Import(vault_commands::import::Args),
    Purge(vault_commands::purge::Args),
    Tidy(vault_commands::tidy::Args),
    Check(commands::check::Args),
    Scan(commands::scan::Args),
    Verify(vault_commands::verify::Args),
    #[command(alias = "classify")]
    Why(commands::classify::Args),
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
        let matches = help::parse(Self::command(), std::env::args_os());
        matches.and_then(|matches| Self::from_arg_matches(&matches)).unwrap_or_else(|error| {
            help::print_usage(&error);
            std::process::exit(error.exit_code())
        })
    }

    pub fn has_command(word: &str) -> bool {
        <Command as clap::Subcommand>::has_subcommand(word)
    }

    /// What is wrong with this process's arguments, if anything.
    pub fn bad_usage() -> Option<clap::Error> {
        Self::try_parse().err().filter(clap::Error::use_stderr)
    }

    pub fn run(self) -> anyhow::Result<ExitCode> {
        let global = &self.global;
        let Some(command) = self.command else { return commands::lately::run(global) };
        match command {
            Command::Undo(args) => vault_commands::undo::run(global, args),
            Command::Redo(args) => vault_commands::redo::run(global, args),
            Command::Log(args) => vault_commands::log::run(global, args),
            Command::Keep(args) => vault_commands::keep::run(global, args),
            Command::Rm(args) => vault_commands::rm::run(global, args),
            Command::Run(args) => commands::run::run(global, args),
            Command::List(args) => vault_commands::list::run(global, args),
            Command::Find(args) => vault_commands::find::run(global, args),
            Command::Show(args) => vault_commands::show::run(global, args),
            Command::Status(args) => vault_commands::status::run(global, args),
            Command::Diff(args) => vault_commands::diff::run(global, args),
            Command::Rerun(args) => commands::rerun::run(global, args),
            Command::Pin(args) => vault_commands::pin::run(global, &args.names, true),
            Command::Unpin(args) => vault_commands::pin::run(global, &args.names, false),
            Command::Promote(args) => vault_commands::promote::run(global, args),
            Command::Import(args) => vault_commands::import::run(global, args),
            Command::Purge(args) => vault_commands::purge::run(global, args),
            Command::Tidy(args) => vault_commands::tidy::run(global, args),
            Command::Check(args) => commands::check::run(global, args),
            Command::Scan(args) => commands::scan::run(global, args),
            Command::Verify(args) => vault_commands::verify::run(global, args),
            Command::Why(args) => commands::classify::run(global, args),
            Command::Rewrite(args) => commands::rewrite::run(global, args),
            Command::Init(args) => commands::init::run(global, args),
            Command::Uninstall(args) => commands::uninstall::run(global, args),
            Command::Doctor(args) => commands::doctor::run(global, args),
            Command::Serve(args) => commands::serve::run(global, args),
            Command::Hook(args) => commands::hook::run(global, args),
            Command::Mcp(args) => commands::mcp::run(global, args),
            Command::Completions(args) => commands::completions::run(args, Self::command()),
            Command::Dist(args) => commands::dist::run(args, Self::command()),
        }
    }
}
