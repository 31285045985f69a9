//! `scratch-vault dist`: the generated files of a release.

use std::fs;
use std::process::ExitCode;

use anyhow::Context;
use camino::Utf8PathBuf;
use clap::CommandFactory;
use scratch_vault_plugin::adapters::dsh_package;

use crate::args::{Cli, Global};

/// Write the man pages, and the DSH package wired to no binary
#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub struct Args {
    /// The folder to put `man` and `dsh` in
    out: Utf8PathBuf,
}

pub fn run(_global: &Global, Args { out }: Args) -> anyhow::Result<ExitCode> {
    let write = || {
        fs::create_dir_all(out.join("man"))?;
        clap_mangen::generate_to(Cli::command().disable_help_subcommand(true), out.join("man"))?;
        dsh_package(None).iter().try_for_each(|file| {
            let path = out.join("dsh").join(file.name);
            fs::create_dir_all(path.parent().unwrap_or(&out))?;
            fs::write(path, &file.content)
        })
    };
    write().with_context(|| format!("cannot write to {out}"))?;
    Ok(ExitCode::SUCCESS)
}
