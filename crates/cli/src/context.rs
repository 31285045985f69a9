//! Who a vault command works for: the person at a terminal, or one who typed `/scratch` in a host.

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use camino::Utf8PathBuf;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Engine, Session};
use scratch_vault_store::Entry;

use crate::args::{Global, current_dir};
use crate::output;
use crate::typed_command::typed_command;

/// The session of everything done from the command line.
pub const CLI_SESSION: &str = "cli";

/// How long a command waits for locks and Git. No host is waiting for it.
const COMMAND_TIMEOUT: Duration = Duration::from_secs(60);

/// A command's surroundings.
pub struct CommandContext<'a> {
    pub engine: &'a Engine,
    pub session: &'a Session,
    /// Where relative paths start.
    pub cwd: Utf8PathBuf,
    pub json: bool,
    /// How the person starts a command, for hints.
    pub program: &'a str,
    /// Whether this process's own streams are the person's.
    pub at_terminal: bool,
    pub out: &'a mut dyn Write,
}

/// Loads the engine for the session's workspace, and prints what is wrong with the settings.
pub fn load_engine(session: &Session) -> Engine {
    let engine = Engine::load(&Environment::from_process()).for_session(session);
    engine.loaded().warnings.iter().for_each(output::warn);
    engine
}

pub fn terminal_session(global: &Global) -> anyhow::Result<Session> {
    let workspace = global.workspace()?;
    // From outside the workspace, a relative path can only be meant from its root.
    let cwd = Some(current_dir()?).filter(|cwd| cwd.starts_with(&workspace));
    let cwd = cwd.unwrap_or_else(|| workspace.clone());
    Ok(Session::terminal(workspace).cwd(cwd).command(typed_command()).time_limit(COMMAND_TIMEOUT))
}

/// Runs a command for the terminal. It returns whether it did all that was asked.
pub fn at_terminal(
    global: &Global,
    command: impl FnOnce(&mut CommandContext<'_>) -> anyhow::Result<bool>,
) -> anyhow::Result<ExitCode> {
    let session = terminal_session(global)?;
    let (engine, out) = (&load_engine(&session), &mut output::stdout());
    let done = command(&mut CommandContext {
        engine,
        session: &session,
        cwd: session.current_folder().to_owned(),
        json: global.json,
        program: typed_command(),
        at_terminal: true,
        out,
    })?;
    Ok(if done { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl CommandContext<'_> {
    pub fn print_json(&mut self, value: &impl serde::Serialize) -> anyhow::Result<()> {
        Ok(writeln!(self.out, "{}", output::plain_json(&serde_json::to_string_pretty(value)?))?)
    }

    /// Prints one line, escaped.
    pub fn say(&mut self, line: impl AsRef<str>) -> anyhow::Result<()> {
        Ok(writeln!(self.out, "{}", output::plain(line.as_ref()))?)
    }

    /// Says why a part of the work was not done, where the rest goes on.
    pub fn refuse(&mut self, why: &str) -> anyhow::Result<()> {
        if !self.at_terminal {
            return self.say(format!("Not done: {why}"));
        }
        output::error(output::plain(why));
        Ok(())
    }

    /// An entry's path: from the root if it is of this workspace, else whole.
    pub fn path_of<'e>(&self, entry: &'e Entry) -> &'e str {
        let inside = entry.original_path().strip_prefix(self.session.workspace().as_str());
        inside.and_then(|rest| rest.strip_prefix(['/', '\\'])).unwrap_or(entry.original_path())
    }
}
