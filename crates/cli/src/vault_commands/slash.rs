//! `/scratch …`: the vault's commands, typed in a host.

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use scratch_vault_plugin::text::plain;
use scratch_vault_plugin::{Engine, Session};

use super::{
    diff, find, import, keep, list, log, pin, promote, purge, redo, rm, show, status, tidy, undo,
    verify,
};
use crate::cli::Cli;
use crate::commands::{classify, lately};
use crate::context::CommandContext;
use crate::help;

/// The program's name in the help's examples, and a session's command unless its host gave one.
const BINARY: &str = "scratch-vault";

/// The files that were set aside. With no command, says what has happened here lately.
#[derive(Debug, Parser)]
#[command(name = BINARY, bin_name = BINARY, no_binary_name = true, term_width = 100)]
struct Slash {
    #[arg(long, global = true, hide = true)]
    json: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

/// None runs a script, as that would escape the host's sandbox.
#[derive(Debug, Subcommand)]
enum Command {
    Undo(undo::Args),
    Redo(redo::Args),
    Log(log::Args),
    Keep(keep::Args),
    Tidy(tidy::Args),
    List(list::Args),
    Find(find::Args),
    Show(show::Args),
    #[command(alias = "classify")]
    Why(classify::Args),
    Diff(diff::Args),
    Pin(pin::PinArgs),
    Unpin(pin::UnpinArgs),
    Rm(rm::Args),
    Promote(promote::Args),
    Import(import::Args),
    Purge(purge::Args),
    Status(status::Args),
    Verify(verify::Args),
}

/// Whether a line that starts with this word is a command.
pub fn knows(word: &str) -> bool {
    word == "help" || Command::has_subcommand(word)
}

/// Returns whether it succeeded, and its plain text.
pub fn run(engine: &Engine, session: &Session, line: &str) -> (bool, String) {
    let program = Some(session.typed_command()).filter(|it| *it != BINARY).unwrap_or("/scratch");
    // A backslash here is a Windows path's, never an escape.
    let Some(words) =
        shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() })
    else {
        return (false, "A quote is not closed.".into());
    };
    if let Some(word) = words.first().filter(|word| !knows(word) && Cli::has_command(word)) {
        return (false, format!("`{word}` needs a terminal: run `{BINARY} {word}` there."));
    }
    let parsed = help::parse(Slash::command(), words);
    let slash = match parsed.and_then(|matches| Slash::from_arg_matches(&matches)) {
        Ok(slash) => slash,
        Err(usage) => {
            let text = help::usage_text(&usage).replace("scratch-vault ", &format!("{program} "));
            return (!usage.use_stderr(), text);
        }
    };
    let mut out = anstream::StripStream::new(Vec::new());
    let context = &mut CommandContext {
        engine: &engine.for_session(session),
        session,
        cwd: session.current_folder().to_owned(),
        json: slash.json,
        program,
        at_terminal: false,
        out: &mut out,
    };
    let outcome = match slash.command {
        Some(command) => execute(context, command),
        None => lately::execute(context),
    };
    let text = String::from_utf8_lossy(&out.into_inner()).into_owned();
    match outcome {
        Ok(done) => (done, text.trim_end().to_owned()),
        Err(error) => (false, text + &plain(&format!("{error:#}"))),
    }
}

fn execute(context: &mut CommandContext<'_>, command: Command) -> anyhow::Result<bool> {
    match command {
        Command::Undo(_) => undo::execute(context),
        Command::Redo(_) => redo::execute(context),
        Command::Log(args) => log::execute(context, args),
        Command::Keep(args) => keep::execute(context, args),
        Command::Rm(args) => rm::execute(context, args),
        Command::Tidy(args) => tidy::execute(context, args),
        Command::List(args) => list::execute(context, args),
        Command::Find(args) => find::execute(context, args),
        Command::Show(args) => show::execute(context, args),
        Command::Why(args) => classify::execute(context, &args).map(|()| true),
        Command::Diff(args) => diff::execute(context, args),
        Command::Pin(args) => pin::execute(context, &args.names, true),
        Command::Unpin(args) => pin::execute(context, &args.names, false),
        Command::Promote(args) => promote::execute(context, args),
        Command::Import(args) => import::execute(context, args),
        Command::Purge(args) => purge::execute(context, args),
        Command::Status(args) => status::execute(context, args),
        Command::Verify(args) => verify::execute(context, args),
    }
}
