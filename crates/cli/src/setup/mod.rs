//! Registers the binary with a host, checks the registration, and removes it again.
//!
//! A host names its [`Part`]s, each of which edits the text of one file. All new texts are worked
//! out before the first is written, so a file that cannot be parsed leaves every file as it was.

mod binary;
mod change;
pub mod check;
mod command_file;
pub mod diagnosis;
pub mod dsh;
mod hook_command;
mod hook_file;
mod hook_start;
mod hook_table;
mod hooks;
mod host;
mod json;
mod own_file;
pub mod package;
mod receipt;
pub mod report;
mod server;
pub mod stand_by;
pub mod trial;

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::{Environment, Loaded};

pub use self::change::{Change, read_body};
pub use self::command_file::{COMMAND_MARK, CommandFile};
pub use self::hook_command::HookShell;
pub use self::hook_file::HookFile;
pub use self::hook_start::HookStart;
pub use self::hook_table::{HookTable, Registered};
pub use self::hooks::{Hook, Hooks};
pub use self::host::Setup;
pub use self::json::Syntax;
pub use self::own_file::OwnFile;
pub use self::server::{FORWARDED_VARIABLES, JsonServer, Launch, SERVER_ARGUMENTS, TomlServer};
use crate::args::Global;

/// The name under which hosts know the MCP server.
pub const SERVER_NAME: &str = "scratch-vault";

/// Whom a registration is for.
#[derive(Debug, Clone)]
pub enum Scope {
    User,
    Project(Utf8PathBuf),
}

impl Scope {
    pub fn new(global: &Global, project: bool) -> anyhow::Result<Self> {
        Ok(if project { Self::Project(global.workspace()?) } else { Self::User })
    }

    /// The folder `name` in the project or at home, unless `variable` moves the user's elsewhere.
    pub fn folder(&self, variable: &str, name: &str) -> anyhow::Result<Utf8PathBuf> {
        match self {
            Self::User => folder_from(variable).map_or_else(|| Ok(home()?.join(name)), Ok),
            Self::Project(root) => Ok(root.join(name)),
        }
    }

    /// What to add to an `init` or `uninstall` command to name this scope.
    pub fn flag(&self) -> &'static str {
        match self {
            Self::User => "",
            Self::Project(_) => " --project",
        }
    }
}

/// Our share of one of a host's files. An empty text stands for a file that does not exist.
pub trait Part {
    /// What the share is, for people: "hooks", "MCP server".
    fn label(&self) -> &'static str;

    fn file(&self) -> &Utf8Path;

    /// The text with our share added, or brought up to date.
    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String>;

    /// The text without our share.
    fn remove(&self, text: &str) -> anyhow::Result<String>;

    /// The binary that our share names, if the text has one.
    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>>;

    /// Each of our hooks in the text, with its event.
    fn hooks(&self, _text: &str) -> anyhow::Result<Vec<(String, HookStart)>> {
        Ok(Vec::new())
    }

    /// Whether the rest works without it.
    fn is_optional(&self) -> bool {
        false
    }

    /// Whether something of the user's stands in its place, and is left there.
    fn is_taken(&self, _text: &str) -> bool {
        false
    }

    /// The least that the file can hold.
    fn blank(&self) -> &'static str {
        if self.file().extension().is_some_and(|it| it.starts_with("json")) { "{}\n" } else { "" }
    }

    /// What in the text, a byte-order mark included, keeps the host itself from reading it.
    fn unreadable(&self, _text: &str) -> Option<&'static str> {
        None
    }
}

/// The user's home folder.
pub fn home() -> anyhow::Result<Utf8PathBuf> {
    Ok(std::env::home_dir().context("cannot find the home folder")?.try_into()?)
}

/// The folder that an environment variable names, unless it is unset or empty.
pub fn folder_from(variable: &str) -> Option<Utf8PathBuf> {
    camino::absolute_utf8(std::env::var(variable).ok()?).ok()
}

/// Creates a folder in the vault, and the vault with it, for this user alone.
pub fn own_folder(vault: &Utf8Path, name: &str) -> std::io::Result<Utf8PathBuf> {
    let folder = vault.join(name);
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder)?;
    Ok(folder)
}

/// A JSON settings file's content, or `null` if there is no such file.
pub fn read_json(file: &Utf8Path) -> anyhow::Result<serde_json::Value> {
    json::value(&read_body(file)?).with_context(|| format!("cannot parse {file}"))
}

/// The vault that the settings name.
pub fn vault_folder() -> Utf8PathBuf {
    Loaded::load(&Environment::from_process()).settings.vault_dir
}
