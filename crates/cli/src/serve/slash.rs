//! `/scratch …`: the vault's commands, typed in a host.

use clap::{Parser, Subcommand};
use scratch_vault_plugin::{Engine, Session};

use crate::commands::{import, list, promote, purge, show, status, verify};
use crate::context::CommandContext;

/// The throwaway scripts that were set aside. With no command, lists this workspace's.
#[derive(Debug, Parser)]
#[command(name = "/scratch", bin_name = "/scratch", no_binary_name = true, term_width = 100)]
struct Slash {
    #[arg(long, global = true, hide = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    List(list::Args),
    Show(show::Args),
    #[command(visible_alias = "keep")]
    Promote(promote::Args),
    Import(import::Args),
    Purge(purge::Args),
    Status(status::Args),
    Verify(verify::Args),
}

/// Whether a line that starts with this word is one of the commands.
pub fn knows(word: &str) -> bool {
    word == "help" || Command::has_subcommand(word)
}

/// Returns whether it succeeded, and its plain text.
pub fn run(engine: &Engine, session: &Session, line: &str) -> (bool, String) {
    let line = if line.trim().is_empty() { "list --here" } else { line };
    // A backslash here is a Windows path's, never an escape.
    let Some(words) =
        shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() })
    else {
        return (false, "A quote is not closed.".into());
    };
    let slash = match Slash::try_parse_from(words) {
        Ok(slash) => slash,
        Err(usage) => {
            return (
                !usage.use_stderr(),
                usage.render().to_string().replace("scratch-vault ", "/scratch "),
            );
        }
    };
    let mut out = anstream::StripStream::new(Vec::new());
    let context = &mut CommandContext {
        engine,
        session,
        cwd: session.workspace().to_owned(),
        json: slash.json,
        program: "/scratch",
        out: &mut out,
    };
    let outcome = match slash.command {
        Command::List(args) => list::execute(context, args),
        Command::Show(args) => show::execute(context, args),
        Command::Promote(args) => promote::execute(context, args),
        Command::Import(args) => import::execute(context, args),
        Command::Purge(args) => purge::execute(context, args),
        Command::Status(args) => status::execute(context, args),
        Command::Verify(args) => verify::execute(context, args),
    };
    match outcome {
        Ok(done) => (done, String::from_utf8_lossy(&out.into_inner()).trim_end().to_owned()),
        Err(error) => (false, format!("{error:#}")),
    }
}
