//! `scratch-vault serve`.

use std::io;
use std::process::ExitCode;

use scratch_vault_plugin::Engine;
use scratch_vault_plugin::settings::Environment;

use crate::args::Global;

/// Serve a host with lines of JSON on standard input and output
///
/// Hosts start this themselves. The protocol is in docs/contributing/serve.md.
#[derive(Debug, clap::Args)]
#[command(after_help = r#"Example:
  echo '{"id":1,"method":"hello"}' | scratch-vault serve"#)]
pub struct Args {}

pub fn run(_global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    let engine = Engine::load(&Environment::from_process());
    crate::serve::serve(&engine, io::stdin().lock(), io::stdout())?;
    Ok(ExitCode::SUCCESS)
}
