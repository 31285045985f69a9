//! `scratch-vault run`.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Context;
use camino::Utf8PathBuf;
use scratch_vault_plugin::Session;
use scratch_vault_plugin::tools::{ScriptOutcome, ScriptRequest};

use crate::args::Global;
use crate::context::{CLI_SESSION, load_engine};
use crate::output;

const MOST_CODE: u64 = 512 << 20;
/// `--json` keeps this much of the end of each stream.
const MOST_OUTPUT: u64 = 1 << 20;
/// As `timeout` exits.
const TIMED_OUT: u8 = 124;

/// Run a throwaway script without putting it in the workspace, and archive it
///
/// It runs at the workspace's root and can import the project. The exit code is the script's, or 124 if it ran out of time.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  echo 'print(6 * 7)' | scratch-vault run --language python
  scratch-vault run --language bash --description 'count rows' count.sh -- data.csv")]
pub struct Args {
    /// python, node, powershell, bash, or a key of the interpreters setting
    #[arg(long, short, value_name = "L")]
    language: String,
    /// What it is for, to find it by later
    #[arg(long, short, value_name = "T")]
    description: Option<String>,
    /// How long it may run [default: runScriptTimeoutMs]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1000..=3_600_000))]
    timeout_ms: Option<u64>,
    /// The file to take the code from; - is standard input
    #[arg(default_value = "-")]
    file: Utf8PathBuf,
    /// Arguments for the script
    #[arg(last = true, value_name = "ARG")]
    args: Vec<String>,
}

pub fn run(global: &Global, args: Args) -> anyhow::Result<ExitCode> {
    let engine = load_engine();
    let session = Session::new(CLI_SESSION, global.workspace()?);
    let mut request = ScriptRequest::new(
        args.language,
        read_code(&args.file).with_context(|| format!("cannot read {}", args.file))?,
    );
    request.description = args
        .description
        .or_else(|| args.file.file_name().filter(|name| *name != "-").map(Into::into))
        .unwrap_or_default();
    request.args = args.args;
    request.timeout_ms = args.timeout_ms;
    let script = engine.prepare_script(&session, &request)?;

    let mut command = script.launch().command()?;
    command.current_dir(script.cwd()).envs(engine.variables(&session));
    // Files, not pipes: a process that the script leaves running would hold a pipe open.
    let captured = global
        .json
        .then(|| io::Result::Ok([tempfile::tempfile()?, tempfile::tempfile()?]))
        .transpose()?;
    if let Some([stdout, stderr]) = &captured {
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    }
    let program = command.get_program().display().to_string();
    let mut child = command.spawn().with_context(|| {
        format!("cannot start {program}; install it, or name another in the interpreters setting")
    })?;
    let status = wait(&mut child, script.timeout())?;

    let mut outcome = ScriptOutcome::default();
    outcome.exit_code = status.and_then(|status| status.code());
    outcome.timed_out = status.is_none();
    if let Some([stdout, stderr]) = captured {
        (outcome.stdout, outcome.stdout_truncated) = tail(stdout)?;
        (outcome.stderr, outcome.stderr_truncated) = tail(stderr)?;
        output::json(&script.result(outcome))?;
    } else {
        script.result(outcome).warning.iter().for_each(output::warn);
        if status.is_none() {
            output::error(format_args!(
                "the script was stopped after {:?}; --timeout-ms gives it longer",
                script.timeout()
            ));
        }
    }
    Ok(status.map_or(TIMED_OUT, exit_code).into())
}

fn read_code(file: &Utf8PathBuf) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == "-" { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut code = Vec::new();
    source.take(MOST_CODE + 1).read_to_end(&mut code)?;
    anyhow::ensure!(code.len() as u64 <= MOST_CODE, "it is larger than {} MiB", MOST_CODE >> 20);
    Ok(code)
}

/// `None` if it ran out of time, and was killed.
fn wait(child: &mut Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep((started.elapsed() / 20).min(Duration::from_millis(50)));
    }
    child.kill()?;
    child.wait().map(|_| None)
}

fn tail(mut file: File) -> io::Result<(String, bool)> {
    let skipped = file.metadata()?.len().saturating_sub(MOST_OUTPUT);
    file.seek(io::SeekFrom::Start(skipped))?;
    let mut bytes = Vec::new();
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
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
