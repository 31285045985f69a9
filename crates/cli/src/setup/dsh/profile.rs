//! DSH's profiles. Each is a pnpm package that lists its plugins, and only `dsh plugin` changes one.

use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use camino::Utf8PathBuf;
use scratch_vault_plugin::settings::Environment;
use serde_json::Value;

use crate::setup;

/// Only the desktop app may change this profile.
pub const DESKTOP: &str = "desktop";

pub fn profiles_folder() -> Utf8PathBuf {
    Environment::from_process().dsh_home().join("profiles")
}

#[derive(Debug)]
pub struct Profile {
    pub name: String,
    pub folder: Utf8PathBuf,
    /// `null` until DSH has created the profile.
    manifest: Value,
}

impl Profile {
    pub fn named(name: &str) -> anyhow::Result<Self> {
        let is_name =
            !matches!(name, "" | "." | ".." | "node_modules") && !name.contains(['/', '\\']);
        ensure!(is_name && !name.starts_with('-'), "`{name}` cannot be the name of a profile");
        let folder = profiles_folder().join(name);
        let manifest = setup::read_json(&folder.join("package.json"))?;
        Ok(Self { name: name.to_owned(), folder, manifest })
    }

    /// Those that exist, by name.
    pub fn all() -> anyhow::Result<Vec<Self>> {
        let mut names: Vec<_> = (profiles_folder().read_dir_utf8().into_iter().flatten().flatten())
            .filter(|entry| entry.path().join("package.json").is_file())
            .map(|entry| entry.file_name().to_owned())
            .collect();
        names.sort();
        names.iter().map(|name| Self::named(name)).collect()
    }

    pub fn depends_on(&self, package: &str) -> bool {
        self.manifest["dependencies"][package].is_string()
    }

    /// Whether DSH loads the package at start.
    pub fn mounts(&self, package: &str) -> bool {
        let bundles = self.manifest["dsh"]["profile"]["bundles"].as_array();
        bundles.is_some_and(|bundles| bundles.iter().any(|bundle| bundle == package))
    }

    pub fn package_folder(&self, package: &str) -> Utf8PathBuf {
        self.folder.join("node_modules").join(package)
    }

    pub fn plugin_command(&self, verb: &str, package: &str) -> Vec<String> {
        ["dsh", "plugin", "--profile", &self.name, verb, package].map(String::from).into()
    }
}

/// Runs a [`Profile::plugin_command`]. Its output is shown only if it fails.
pub fn run(command: &[String]) -> anyhow::Result<()> {
    let line = shlex::try_join(command.iter().map(String::as_str))?;
    let program = which::which_global(&command[0])
        .ok()
        .with_context(|| format!("`dsh` is not on PATH; where you have it, run: {line}"))?;
    let dsh = || {
        let mut dsh = Command::new(&program);
        // The `dsh` from PyPI has no default home.
        dsh.env("DSH_HOME", Environment::from_process().dsh_home()).stdin(Stdio::null());
        dsh
    };
    // On Windows DSH 0.1 hands its arguments to pnpm through a shell, unquoted. 0.2 uses no shell.
    let uses_a_shell = || {
        let version = dsh().arg("--version").output().map(|it| it.stdout).unwrap_or_default();
        String::from_utf8_lossy(&version).split_whitespace().any(|word| word.starts_with("0.1."))
    };
    let quoted = |word: &String| match cfg!(windows) && word.starts_with("link:") && uses_a_shell()
    {
        true => format!("\"{word}\""),
        false => word.clone(),
    };
    let output = dsh()
        .args(command[1..].iter().map(quoted))
        .output()
        .with_context(|| format!("cannot run `{line}`"))?;
    let said = [output.stdout, output.stderr].concat();
    ensure!(output.status.success(), "`{line}` failed:\n{}", String::from_utf8_lossy(&said).trim());
    Ok(())
}
