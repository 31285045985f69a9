//! `scratch-vault rerun`.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::args::Global;
use crate::context::{load_engine, terminal_session};
use crate::{output, script_run};

/// How long a script has to stop by itself after Ctrl-C.
const INTERRUPT_TIMEOUT: Duration = Duration::from_secs(2);
/// As a shell reports Ctrl-C.
const INTERRUPTED: u8 = 130;

/// Run an archived script as if it lay at its old path
///
/// It is put there for the run, with the archived files that it imports or names, and all are taken back
/// afterwards. It starts in the current folder. The exit code is the script's, or 124 if it ran out of time.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  scratch-vault rerun debug_cart.py
  scratch-vault rerun debug_cart.py -- --verbose orders.csv")]
pub struct Args {
    /// The script's path, for its newest revision, or an entry's id
    name: String,
    /// How long it may run [default: no limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..))]
    timeout_ms: Option<u64>,
    /// Arguments for the script
    #[arg(last = true, value_name = "ARG")]
    args: Vec<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let session = terminal_session(global)?;
    let engine = load_engine(&session);
    let interrupted = outlive_interruption()?;
    let rerun = engine.prepare_rerun(&session, &args.name, &args.args)?;
    let mut command = rerun.command()?;
    command.current_dir(session.current_folder()).envs(engine.variables(&session));

    let (started, mut interrupted_at) = (Instant::now(), None);
    let (mut outcome, mut code) = script_run::run(command, global.json, || {
        if interrupted.load(Ordering::Relaxed) {
            return interrupted_at.get_or_insert_with(Instant::now).elapsed() >= INTERRUPT_TIMEOUT;
        }
        args.timeout_ms.is_some_and(|limit| started.elapsed() >= Duration::from_millis(limit))
    })?;
    outcome.aborted = interrupted.load(Ordering::Relaxed);
    if outcome.aborted && outcome.timed_out {
        (outcome.timed_out, code) = (false, INTERRUPTED.into());
    }

    let id = rerun.entry().id().to_owned();
    let left = rerun.finish();
    if global.json {
        let mut result = json!(outcome);
        (result["vaultId"], result["leftInWorkspace"]) = (id.into(), left.into());
        output::json(&result)?;
        return Ok(code);
    }
    if outcome.timed_out {
        output::error("the script was stopped, as --timeout-ms ran out");
    }
    for path in left {
        output::warn(format_args!("{path} changed during the run, so it stays in the workspace"));
    }
    Ok(code)
}

/// We must live to take the script back. The flag says that someone wants us to stop.
fn outlive_interruption() -> std::io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for signal in [
        SIGINT,
        SIGTERM,
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    Ok(interrupted)
}
