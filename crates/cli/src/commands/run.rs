//! `scratch-vault run`.

use std::fs::File;
use std::io::{self, Read};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Context;
use camino::Utf8PathBuf;
use scratch_vault_plugin::Session;
use scratch_vault_plugin::tools::ScriptRequest;

use crate::args::Global;
use crate::context::{CLI_SESSION, load_engine};
use crate::{output, script_run};

const MAX_CODE: u64 = 512 << 20;

/// Run a script from outside the workspace, and archive it
///
/// It runs at the workspace's root and can import the project. The exit code is the script's, or 124 if it ran out of time;
/// then all that it started is stopped too.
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
    let session = Session::new(CLI_SESSION, global.workspace()?);
    let engine = load_engine(&session);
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
    let started = Instant::now();
    let (outcome, code) =
        script_run::run(command, global.json, || started.elapsed() >= script.timeout())?;

    let result = script.result(outcome);
    if global.json {
        return output::json(&result).map(|()| code);
    }
    result.warning.iter().for_each(output::warn);
    if result.outcome.timed_out {
        output::error(format_args!(
            "the script was stopped after {:?}; --timeout-ms gives it longer",
            script.timeout()
        ));
    }
    Ok(code)
}

fn read_code(file: &Utf8PathBuf) -> anyhow::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == "-" { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut code = Vec::new();
    source.take(MAX_CODE + 1).read_to_end(&mut code)?;
    anyhow::ensure!(code.len() as u64 <= MAX_CODE, "it is larger than {} MiB", MAX_CODE >> 20);
    Ok(code)
}
