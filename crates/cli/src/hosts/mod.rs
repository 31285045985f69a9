//! Every host but DSH.
//!
//! Each is one module that says where it is registered and turns its wire format into events.
//! No call is ever rewritten in these hosts: that would make the user's permission rules miss it.

mod claude;
mod codex;
mod copilot;
mod gemini;
mod opencode;
mod pi;

mod calls;
mod dispatch;
mod event;
mod guidance;
mod mcp_caller;
pub mod patch;
pub mod payload;
mod process;
mod session_record;
mod slash_command;
pub mod surrogates;
mod target;
mod transcript;
mod workspaces;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::{Placement, Session};

pub use self::copilot::is_the_caller as is_called_by_copilot;
pub use self::dispatch::{Invocation, answer};
pub use self::event::NATIVE_SHELL;
use self::event::{Reply, Request};
pub use self::mcp_caller::McpCaller;
use self::payload::Payload;
pub use self::target::Target;
use crate::setup::Setup;

pub const HOSTS: &[&dyn Host] = &[
    &claude::Claude,
    &codex::Codex,
    &gemini::Gemini,
    &opencode::OpenCode,
    &copilot::Copilot,
    &pi::Pi,
];

pub fn named(name: &str) -> Option<&'static dyn Host> {
    HOSTS.iter().copied().find(|host| host.name().eq_ignore_ascii_case(name))
}

/// What a host sends to `hook`, and what it takes back.
pub trait Host: Setup {
    /// Reads a hook's input. An event or tool that does not concern us gives `None`.
    fn request(&self, _payload: &Payload<'_>) -> Option<Request> {
        None
    }

    /// What the hook prints.
    fn reply(&self, payload: &Payload<'_>, reply: Reply) -> String {
        reply.in_common_form(payload).to_string()
    }

    /// Whether the person sees the line with which a start, a prompt or a turn's end is answered.
    fn is_watched(&self, _payload: &Payload<'_>) -> bool {
        true
    }

    /// What the person types in this host before `undo`, if that would reach us.
    fn own_command(&self, _workspace: &Utf8Path, _from_package: bool) -> Option<&'static str> {
        None
    }

    /// How often the history has been compacted, in a host that has no event for it.
    fn compactions(&self, _payload: &Payload<'_>) -> usize {
        0
    }

    /// A file for `export` lines, if the session's shell reads it and can write to the scratch folder.
    fn variables_file(&self, _started_in: &Utf8Path) -> Option<Utf8PathBuf> {
        None
    }
}

/// A session of the host that started this process.
pub fn session_in(id: &str, workspace: Utf8PathBuf) -> Session {
    Session::new(id, workspace).placement(Placement::InPlace).owner(process::host_pid())
}
