//! `scratch-vault purge`.

use std::process::ExitCode;

use crate::args::Global;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`purge` is not built yet")
}
