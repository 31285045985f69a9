//! `scratch-vault dist`: the generated files of a release.

use std::process::ExitCode;
use std::{fs, io};

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::adapters::dsh_package;
use serde_json::{Value, json};

use crate::hosts::HOSTS;
use crate::setup::package::{self, File, NPM_MANIFEST};

/// Write the man pages and every host's package, with this program in it
#[derive(Debug, clap::Args)]
#[command(hide = true)]
pub struct Args {
    /// The folder to put them in: `man`, `packages` with all in one tree, and for npm `dsh` and `opencode`
    out: Utf8PathBuf,
}

pub fn run(Args { out }: Args, command_line: clap::Command) -> anyhow::Result<ExitCode> {
    write_all(&out, command_line).with_context(|| format!("cannot write to {out}"))?;
    Ok(ExitCode::SUCCESS)
}

fn write_all(out: &Utf8Path, command_line: clap::Command) -> anyhow::Result<()> {
    fs::create_dir_all(out.join("man"))?;
    clap_mangen::generate_to(command_line.disable_help_subcommand(true), out.join("man"))?;

    let dsh = dsh_package(None).into_iter().map(|file| File::text("", file.name, file.content));
    let packages = HOSTS.iter().filter_map(|it| Some((it.name(), it.package()?.files())));
    let mut shared_manifest = Value::Null;
    for (host, files) in [("dsh", dsh.collect())].into_iter().chain(packages) {
        let manifest = files.iter().find(|file| file.path == NPM_MANIFEST);
        if let Some(manifest) = manifest {
            files.iter().try_for_each(|file| write(&out.join(host), file))?;
            add_program(&out.join(host))?;
            add_entry_points(&mut shared_manifest, serde_json::from_str(&manifest.content)?);
        }
        files.iter().try_for_each(|file| write(&out.join("packages"), file))?;
    }
    add_program(&out.join("packages"))?;
    Ok(write(&out.join("packages"), &File::json("", NPM_MANIFEST, &shared_manifest))?)
}

fn add_program(package: &Utf8Path) -> io::Result<()> {
    write(package, &package::launcher_file())?;
    let program = package.join(package::PROGRAMS).join(package::own_program());
    fs::create_dir_all(program.parent().unwrap_or(package))?;
    fs::copy(std::env::current_exe()?, program).map(drop)
}

/// The tree's root has one manifest: the first, with the others' `exports` and `files` added.
fn add_entry_points(shared: &mut Value, manifest: Value) {
    if shared.is_null() {
        *shared = manifest;
        if shared["exports"].is_null() {
            shared["exports"] = json!({ ".": shared["main"], "./*": "./*" });
        }
        return;
    }
    for (name, file) in manifest["exports"].as_object().into_iter().flatten() {
        shared["exports"][name] = file.clone();
    }
    if let Some(files) = shared.get_mut("files").and_then(Value::as_array_mut) {
        let more = manifest["files"].as_array().into_iter().flatten();
        files.extend(Vec::from_iter(more.filter(|name| !files.contains(name)).cloned()));
    }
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
