//! The process's surroundings, as a value that tests can make.

use std::collections::BTreeMap;

use camino::{Utf8Path, Utf8PathBuf};

use super::paths::{absolute, after_tilde};

const HOME: &str = if cfg!(windows) { "USERPROFILE" } else { "HOME" };
const TEMP: &[&str] = if cfg!(windows) { &["TMP", "TEMP", "TMPDIR"] } else { &["TMPDIR"] };

/// Environment variables and a current folder.
#[derive(Clone, PartialEq, Eq)]
pub struct Environment {
    cwd: Utf8PathBuf,
    vars: BTreeMap<String, String>,
}

impl Environment {
    /// Those of this process. A value that is not UTF-8 counts as unset.
    pub fn from_process() -> Self {
        let cwd = std::env::current_dir().ok().and_then(|cwd| Utf8PathBuf::try_from(cwd).ok());
        let mut this = Self::new(cwd.unwrap_or_else(|| ".".into()));
        for (name, value) in std::env::vars_os() {
            if let (Ok(name), Ok(value)) = (name.into_string(), value.into_string()) {
                this = this.var(name, value);
            }
        }
        if this.get(HOME).is_none()
            && let Some(home) = std::env::home_dir().as_deref().and_then(|home| home.to_str())
        {
            this = this.var(HOME, home);
        }
        this
    }

    /// No variables, and the absolute path `cwd` as the current folder.
    pub fn new(cwd: impl Into<Utf8PathBuf>) -> Self {
        Self { cwd: cwd.into(), vars: BTreeMap::new() }
    }

    /// Sets a variable.
    #[must_use]
    pub fn var(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.vars.insert(key(name.into()), value.into());
        self
    }

    /// A variable's value. An empty one counts as unset.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.vars.get(&key(name.to_owned())).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The current folder.
    pub fn cwd(&self) -> &Utf8Path {
        &self.cwd
    }

    /// The user's home folder, if there is one.
    pub fn home(&self) -> Option<Utf8PathBuf> {
        self.get(HOME).or_else(|| self.get("HOME")).map(|home| absolute(&self.cwd, home))
    }

    /// `$DSH_HOME`, else `.dsh` in the home folder or, for a user with none, the temporary folder.
    pub fn dsh_home(&self) -> Utf8PathBuf {
        self.path("DSH_HOME")
            .unwrap_or_else(|| self.home().unwrap_or_else(|| self.temp_dir()).join(".dsh"))
    }

    /// The system's folder for temporary files.
    pub fn temp_dir(&self) -> Utf8PathBuf {
        let usual = if cfg!(windows) { r"C:\Windows\Temp" } else { "/tmp" };
        absolute(&self.cwd, TEMP.iter().find_map(|name| self.get(name)).unwrap_or(usual))
    }

    /// The absolute path that a variable names.
    pub(super) fn path(&self, name: &str) -> Option<Utf8PathBuf> {
        let value = self.get(name).filter(|value| !value.trim().is_empty())?;
        Some(match (after_tilde(value), self.home()) {
            (Some(rest), Some(home)) => absolute(&home, rest),
            _ => absolute(&self.cwd, value),
        })
    }
}

/// Values are left out, as they may be secrets.
impl std::fmt::Debug for Environment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Environment").field("cwd", &self.cwd).finish_non_exhaustive()
    }
}

fn key(name: String) -> String {
    if cfg!(windows) { name.to_uppercase() } else { name }
}
