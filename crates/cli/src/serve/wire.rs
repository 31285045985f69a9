//! The protocol's requests. Unknown fields are passed over, so that a newer client can talk to this server.

use camino::Utf8PathBuf;
use scratch_vault_plugin::{Call, Change, Notes, Placement, Session, Shell, ShellCall};
use serde::Deserialize;
use serde_json::{Value, json};

/// Raised only by a change that would break a client.
pub const PROTOCOL: u64 = 1;

#[derive(Debug)]
pub struct Failure {
    pub code: &'static str,
    pub message: String,
}

impl Failure {
    pub fn bad_request(message: impl ToString) -> Self {
        Self { code: "bad-request", message: message.to_string() }
    }

    pub fn failed(message: impl ToString) -> Self {
        Self { code: "failed", message: message.to_string() }
    }
}

impl From<scratch_vault_plugin::Error> for Failure {
    fn from(error: scratch_vault_plugin::Error) -> Self {
        Self::failed(error)
    }
}

#[derive(Debug, Deserialize)]
pub struct Request {
    #[serde(default)]
    pub id: Value,
    protocol: Option<u64>,
    pub method: String,
    #[serde(default)]
    pub params: Value,
}

impl Request {
    pub fn parse(line: &str) -> Result<Self, (Value, Failure)> {
        let value: Value = serde_json::from_str(line)
            .map_err(|error| (Value::Null, Failure::bad_request(error)))?;
        let id = value["id"].clone();
        match serde_json::from_value(value) {
            Ok(Self { protocol: Some(wanted), .. }) if wanted > PROTOCOL => {
                let message = format!(
                    "the host speaks protocol {wanted} and this scratch-vault speaks {PROTOCOL}; upgrade scratch-vault"
                );
                Err((id, Failure { code: "unsupported-protocol", message }))
            }
            request => request.map_err(|error| (id, Failure::bad_request(error))),
        }
    }

    pub fn required<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<T, Failure> {
        self.optional(name)?
            .ok_or_else(|| Failure::bad_request(format!("{} needs params.{name}", self.method)))
    }

    pub fn optional<'a, T: Deserialize<'a>>(&'a self, name: &str) -> Result<Option<T>, Failure> {
        Option::deserialize(&self.params[name])
            .map_err(|error| Failure::bad_request(format!("params.{name}: {error}")))
    }

    pub fn session(&self) -> Result<Session, Failure> {
        let given: WireSession = self.required("session")?;
        if !given.workspace.is_absolute() {
            return Err(Failure::bad_request("params.session.workspace must be an absolute path"));
        }
        let placement = if given.placement == Some(WirePlacement::InPlace) {
            Placement::InPlace
        } else {
            Placement::Redirect
        };
        let mut session = Session::new(given.id, given.workspace)
            .placement(placement)
            .confirms_delivery(true)
            .read_only(given.read_only == Some(true))
            .scratch_visible(given.scratch_visible != Some(false));
        if let Some(owner) = given.owner.or_else(parent_process) {
            session = session.owner(owner);
        }
        if let Some(command) = given.command {
            session = session.command(command);
        }
        if let Some(cwd) = given.cwd {
            let cwd = session.workspace().join(cwd);
            session = session.cwd(cwd);
        }
        if let Some(watched) = given.watched {
            session = session.watched(watched);
        }
        Ok(session)
    }
}

/// The host's process, so that its loans outlive a restart of this one.
fn parent_process() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    return None;
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireSession {
    id: String,
    workspace: Utf8PathBuf,
    placement: Option<WirePlacement>,
    owner: Option<u32>,
    read_only: Option<bool>,
    scratch_visible: Option<bool>,
    command: Option<String>,
    cwd: Option<Utf8PathBuf>,
    watched: Option<bool>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum WirePlacement {
    Redirect,
    InPlace,
}

#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WireShell {
    #[default]
    Bash,
    #[serde(alias = "powershell")]
    Pwsh,
}

impl From<WireShell> for Shell {
    fn from(shell: WireShell) -> Self {
        match shell {
            WireShell::Bash => Self::Bash,
            WireShell::Pwsh => Self::PowerShell,
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum WireCall {
    Write {
        path: String,
        content: String,
    },
    Edit {
        path: String,
    },
    Read {
        path: String,
    },
    Patch {
        #[serde(default)]
        added: Vec<String>,
        #[serde(default)]
        updated: Vec<String>,
        #[serde(default)]
        deleted: Vec<String>,
        #[serde(default)]
        moved: Vec<WireMove>,
        text: Option<String>,
    },
    Other {
        paths: Vec<String>,
    },
    Shell {
        command: String,
        #[serde(default)]
        shell: WireShell,
        cwd: Option<String>,
        #[serde(default)]
        background: bool,
        persistent: Option<String>,
        description: Option<String>,
    },
}

#[derive(Debug, Deserialize)]
pub struct WireMove {
    from: String,
    to: String,
}

impl WireCall {
    pub fn call(&self) -> Call<'_> {
        match self {
            Self::Write { path, content } => Call::write(path, content.as_bytes()),
            Self::Edit { path } => Call::edit(path),
            Self::Read { path } => Call::read(path),
            Self::Patch { added, updated, deleted, moved, .. } => {
                let added = added.iter().map(|path| Change::Add(path));
                let updated = updated.iter().map(|path| Change::Update(path));
                let deleted = deleted.iter().map(|path| Change::Delete(path));
                let moved = moved.iter().map(|WireMove { from, to }| Change::Move { from, to });
                Call::patch(added.chain(updated).chain(deleted).chain(moved))
            }
            Self::Other { paths } => Call::other(paths.iter().map(String::as_str)),
            Self::Shell { command, shell, cwd, background, persistent, description } => {
                Call::shell(
                    ShellCall::new((*shell).into(), command)
                        .cwd(cwd.as_deref())
                        .background(*background)
                        .persistent(persistent.as_deref())
                        .description(description.as_deref()),
                )
            }
        }
    }
}

pub fn notes(notes: Notes) -> Value {
    json!({ "model": notes.model, "person": notes.person })
}
