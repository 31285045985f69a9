//! The hosts that reach the engine through hooks.
//!
//! Each is one module that says where it is registered and turns its wire format into [`Event`]s.
//! No call is ever rewritten in these hosts: that would make the user's permission rules miss it.

mod claude;
mod codex;
mod gemini;
mod opencode;

pub mod caller;
mod dispatch;
mod event;
mod patch;
mod process;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::{Placement, Session};
use serde_json::Value;

pub use self::dispatch::answer;
pub use self::event::NATIVE_SHELL;
use self::event::{Action, Event, Reply, Request};
use crate::setup::check::Check;
use crate::setup::{Part, Scope};

/// Every host but DSH, which has a package of its own.
pub const HOSTS: &[&dyn Host] =
    &[&claude::Claude, &codex::Codex, &gemini::Gemini, &opencode::OpenCode];

pub fn named(name: &str) -> Option<&'static dyn Host> {
    HOSTS.iter().copied().find(|host| host.name().eq_ignore_ascii_case(name))
}

pub trait Host: Sync + std::fmt::Debug {
    /// Its name on our command line, which is also its program's.
    fn name(&self) -> &'static str;

    /// Its name for people.
    fn title(&self) -> &'static str;

    /// The folder of its settings.
    fn folder(&self, scope: &Scope) -> anyhow::Result<Utf8PathBuf>;

    /// What `init` adds to its files.
    fn parts(&self, scope: &Scope) -> anyhow::Result<Vec<Box<dyn Part>>>;

    /// What the user must still do after `init`.
    fn next_step(&self, scope: &Scope) -> String;

    /// What else could keep a complete registration from working.
    fn obstacles(&self, _scope: &Scope) -> anyhow::Result<Vec<Check>> {
        Ok(Vec::new())
    }

    /// Reads a hook's input. An event or tool that does not concern us gives `None`.
    fn request<'a>(&self, payload: &'a Value) -> Option<Request<'a>>;

    /// What the hook prints.
    fn reply(&self, payload: &Value, reply: Reply) -> Value {
        reply.in_common_form(payload)
    }

    /// A file for `export` lines, if the session's shell reads it and can write to the scratch folder.
    fn variables_file(&self, _folder: &Utf8Path) -> Option<Utf8PathBuf> {
        None
    }
}

/// A session of the host that started this process.
pub fn session_in(id: &str, workspace: Utf8PathBuf) -> Session {
    Session::new(id, workspace).placement(Placement::InPlace).owner(process::host_pid())
}

/// The workspace of a host that was started in `folder`: as on the command line, the enclosing
/// repository. A repository of dotfiles does not make the home folder everyone's workspace.
pub fn workspace_around(folder: &Utf8Path) -> &Utf8Path {
    repository_around(folder).unwrap_or(folder)
}

fn repository_around(folder: &Utf8Path) -> Option<&Utf8Path> {
    let repository = folder.ancestors().find(|folder| folder.join(".git").exists())?;
    (std::env::home_dir().as_deref() != Some(repository.as_std_path())).then_some(repository)
}
