//! Running a script for `run` and `rerun`.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Command, ExitCode, ExitStatus};

use anyhow::Context;
use scratch_vault_plugin::tools::ScriptOutcome;

use crate::process_tree::ProcessTree;

/// `--json` keeps this much of the end of each stream.
const MAX_OUTPUT: u64 = 1 << 20;
/// As `timeout` exits.
const TIMED_OUT: u8 = 124;

/// Runs it until it ends, or until `must_stop`, which counts as running out of time. Its output
/// goes into the outcome if that is to be `captured`.
pub fn run(
    mut command: Command,
    captured: bool,
    must_stop: impl FnMut() -> bool,
) -> anyhow::Result<(ScriptOutcome, ExitCode)> {
    // Files, not pipes: a process that the script leaves running would hold a pipe open.
    let files = captured.then(|| io::Result::Ok([tempfile::tempfile()?, tempfile::tempfile()?]));
    let files = files.transpose()?;
    if let Some([stdout, stderr]) = &files {
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    }
    let program = command.get_program().display().to_string();
    let script = ProcessTree::spawn(&mut command).with_context(|| {
        format!("cannot start {program}; install it, or name another in the interpreters setting")
    })?;
    let status = script.wait(must_stop)?;

    let mut outcome = ScriptOutcome::default();
    outcome.exit_code = status.and_then(|status| status.code());
    outcome.timed_out = status.is_none();
    if let Some([stdout, stderr]) = files {
        (outcome.stdout, outcome.stdout_truncated) = tail(stdout)?;
        (outcome.stderr, outcome.stderr_truncated) = tail(stderr)?;
    }
    Ok((outcome, status.map_or(TIMED_OUT, exit_code).into()))
}

fn tail(mut file: File) -> io::Result<(String, bool)> {
    let skipped = file.metadata()?.len().saturating_sub(MAX_OUTPUT);
    file.seek(io::SeekFrom::Start(skipped))?;
    let mut bytes = Vec::new();
    file.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok((String::from_utf8_lossy(&bytes).into_owned(), skipped > 0))
}

/// As a shell reports it.
fn exit_code(status: ExitStatus) -> u8 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal as u8;
    }
    status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)
}
