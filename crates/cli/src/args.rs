//! The options and values that commands share.

use anyhow::Context;
use camino::Utf8PathBuf;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Engine, workspace_around};

/// The options that every command takes.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// The project to work on [default: the enclosing repository, else the current folder]
    #[arg(long, global = true, value_name = "DIR")]
    workspace: Option<Utf8PathBuf>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

impl Global {
    /// The workspace, as an absolute path.
    pub fn workspace(&self) -> anyhow::Result<Utf8PathBuf> {
        if let Some(named) = &self.workspace {
            let real = dunce::canonicalize(named)
                .with_context(|| format!("cannot open the workspace {named}"))?;
            anyhow::ensure!(real.is_dir(), "the workspace {named} is not a folder");
            return Ok(real.try_into()?);
        }
        let (cwd, environment) = (current_dir()?, Environment::from_process());
        let top = workspace_around(&cwd, &environment);
        // DSH's workspace may be a subfolder of the repository.
        let used =
            (top != cwd).then(|| Engine::load(&environment).interceptor().last_used(&cwd, top));
        Ok(used.flatten().unwrap_or(top).to_owned())
    }

    /// Whether `--workspace` was given.
    pub fn names_workspace(&self) -> bool {
        self.workspace.is_some()
    }
}

/// The folder that the binary was started in.
pub fn current_dir() -> anyhow::Result<Utf8PathBuf> {
    Ok(std::env::current_dir().context("cannot read the current folder")?.try_into()?)
}

/// Reads a number of days.
pub fn days(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|days: &f64| days.is_finite() && *days >= 0.0)
        .ok_or("expected a number of days, 0 or more")
}
