//! `scratch-vault dist`: the generated files of a release.

use std::process::ExitCode;
use std::{fs, io};

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use clap::CommandFactory;
use scratch_vault_plugin::adapters::dsh_package;

use crate::args::{Cli, Global};
use crate::hosts::HOSTS;
use crate::setup::package::{self, File};

/// Write the man pages and every host's package, without the binaries
#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub struct Args {
    /// The folder to put them in: `man`, `dsh` and `packages`, which has DSH's at its root too
    out: Utf8PathBuf,
}

pub fn run(_global: &Global, Args { out }: Args) -> anyhow::Result<ExitCode> {
    write_all(&out).with_context(|| format!("cannot write to {out}"))?;
    Ok(ExitCode::SUCCESS)
}

fn write_all(out: &Utf8Path) -> io::Result<()> {
    fs::create_dir_all(out.join("man"))?;
    clap_mangen::generate_to(Cli::command().disable_help_subcommand(true), out.join("man"))?;
    for file in dsh_package(None) {
        let file = File::text("", file.name, file.content);
        write(&out.join("dsh"), &file)?;
        write(&out.join("packages"), &file)?;
    }
    let mut files = HOSTS.iter().filter_map(|host| host.package()).flat_map(package::all_files);
    files.try_for_each(|file| write(&out.join("packages"), &file))
}

fn write(folder: &Utf8Path, file: &File) -> io::Result<()> {
    let path = folder.join(&file.path);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(&path, &file.content)?;
    if file.is_executable() {
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
