//! `scratch-vault hook`.
//!
//! Hosts block a call when its hook exits with 2, Gemini CLI with anything above 1, and Copilot CLI
//! with anything but 0. So whatever happens here, the status is 0 or 1, and under Copilot CLI 0.

use std::io::{self, IsTerminal, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::Context;

use crate::args::Global;
use crate::hosts::payload::{self, Payload};
use crate::hosts::{self, Invocation};
use crate::output;
use crate::setup::{package, trial};

/// Handle one event of a host's hooks
///
/// Reads the event as JSON on standard input. `init` registers this command; you need not run it.
/// It never changes or approves a call, and exits with 0 or 1 whatever happens.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The host that sends the event, as named for `init`
    host: String,
    /// Do nothing where `init` has registered the hooks too
    #[arg(long, hide = true)]
    package: bool,
}

/// Handles `hook HOST` without building the command line's parser, as it runs for each tool call.
/// Gives `None` if the parser is to have the arguments.
pub fn fast_path(bad_usage: fn() -> Option<clap::Error>) -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    let Some(first) = arguments.next() else { return without_arguments() };
    if first != "hook" {
        return None;
    }
    let (host, flag) = (arguments.next(), arguments.next());
    let is_plain = flag.as_ref().is_none_or(|it| it == package::FLAG) && arguments.next().is_none();
    match host.as_deref().and_then(|it| it.to_str()).filter(|it| is_plain && !it.starts_with('-')) {
        Some(host) => {
            let invocation = Invocation { workspace: None, from_package: flag.is_some() };
            Some(contained(|| handle(host, invocation, io::stdin(), io::stdout())))
        }
        None => {
            crate::help::print_usage(&bad_usage()?);
            Some(failure())
        }
    }
}

/// A host that runs Claude Code's hooks but knows no `args` starts the bare program, and would block
/// the call on bad usage.
fn without_arguments() -> Option<ExitCode> {
    let is_set = |name| std::env::var_os(name).is_some();
    let invocation = Invocation { workspace: None, from_package: is_set("CLAUDE_PLUGIN_ROOT") };
    (is_set("CLAUDE_PROJECT_DIR") && !io::stdin().is_terminal())
        .then(|| contained(|| handle("claude", invocation, io::stdin(), io::stdout())))
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let workspace = global.names_workspace().then(|| global.workspace()).transpose()?;
    let invocation = Invocation { workspace, from_package: args.package };
    Ok(contained(|| handle(&args.host, invocation, io::stdin(), io::stdout())))
}

fn contained(work: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => output::error(format_args!("scratch-vault hook: {error:#}")),
        // The panic has printed its own message.
        Err(_) => {}
    }
    failure()
}

fn failure() -> ExitCode {
    if hosts::is_called_by_copilot() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Reads one event of the named host, and writes the reply.
pub fn handle(
    name: &str,
    invocation: Invocation,
    input: impl Read,
    mut output: impl Write,
) -> anyhow::Result<()> {
    let host = hosts::named(name).with_context(|| {
        let names: Vec<_> = hosts::HOSTS.iter().map(|host| host.name()).collect();
        format!("`{name}` is not one of {}", names.join(", "))
    })?;
    let event = payload::read(input)?;
    let event = Payload::parse(&event)?;
    Ok(match event.text(trial::ECHO_KEY) {
        Some(echo) => writeln!(output, "{echo}"),
        None => hosts::answer(host, &event, invocation, output),
    }?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_ordinary_failure() {
        assert_eq!(contained(|| panic!("on purpose")), failure());
    }
}
