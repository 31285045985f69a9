//! `scratch-vault doctor`.

use std::process::ExitCode;

use crate::args::Global;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_global: &Global, _args: Args) -> anyhow::Result<ExitCode> {
    anyhow::bail!("`doctor` is not built yet")
}
