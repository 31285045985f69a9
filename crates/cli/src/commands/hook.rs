//! `scratch-vault hook`.
//!
//! Hosts block a call when its hook exits with 2, and Gemini CLI with anything above 1. So whatever
//! happens here, the status is 0 or 1.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;

use anyhow::{Context, ensure};
use camino::Utf8PathBuf;
use clap::Parser;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::args::{Cli, Global};
use crate::{hosts, output};

const MOST_INPUT_MIB: u64 = 64;

/// Handle one event of a host's hooks
///
/// Reads the event as JSON on standard input. `init` registers this command; you need not run it.
/// It never changes or approves a call, and exits with 0 or 1 whatever happens.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The host that sends the event, as named for `init`
    host: String,
}

/// Handles `hook HOST` without building the command line's parser, as it runs for each tool call.
/// Gives `None` if the parser is to have the arguments.
pub fn fast_path() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != "hook" {
        return None;
    }
    let only = arguments.next().filter(|_| arguments.next().is_none());
    match only.as_deref().and_then(|it| it.to_str()).filter(|it| !it.starts_with('-')) {
        Some(host) => Some(contained(|| handle(host, None))),
        None => {
            let bad_usage = Cli::try_parse().err().filter(clap::Error::use_stderr)?;
            // With standard error closed there is nobody left to tell.
            let _ = bad_usage.print();
            Some(ExitCode::FAILURE)
        }
    }
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let workspace = global.names_workspace().then(|| global.workspace()).transpose()?;
    Ok(contained(|| handle(&args.host, workspace)))
}

fn contained(work: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => output::error(format_args!("scratch-vault hook: {error:#}")),
        // The panic has printed its own message.
        Err(_) => {}
    }
    ExitCode::FAILURE
}

fn handle(name: &str, workspace: Option<Utf8PathBuf>) -> anyhow::Result<()> {
    let host = hosts::named(name).with_context(|| {
        let names: Vec<_> = hosts::HOSTS.iter().map(|host| host.name()).collect();
        format!("`{name}` is not one of {}", names.join(", "))
    })?;
    if let Some(reply) = hosts::answer(host, &read_payload()?, workspace) {
        io::stdout().write_all(format!("{reply}\n").as_bytes())?;
    }
    Ok(())
}

fn read_payload() -> anyhow::Result<Value> {
    let mut bytes = Vec::with_capacity(4096);
    let limit = MOST_INPUT_MIB << 20;
    let size = io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(size as u64 <= limit, "the event is larger than {MOST_INPUT_MIB} MiB");

    let text = String::from_utf8_lossy(&bytes);
    let fields: BTreeMap<String, &RawValue> =
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .context("the event is not a JSON object")?;
    // A host may cut a tool's output in the middle of a surrogate pair. That spoils only its field.
    let parsed = |raw: &RawValue| serde_json::from_str::<Value>(raw.get()).unwrap_or_default();
    Ok(fields.into_iter().map(|(name, raw)| (name, parsed(raw))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_ordinary_failure() {
        assert_eq!(contained(|| panic!("on purpose")), ExitCode::FAILURE);
    }
}
