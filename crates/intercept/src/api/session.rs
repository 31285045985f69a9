use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};

/// How a host lets scripts be moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Placement {
    /// The host applies changed arguments, so a script never lands in the workspace.
    #[default]
    Redirect,
    /// No call is ever changed. A script lands, and is collected when the turn ends.
    InPlace,
}

/// One conversation in one workspace. Subagents use their top session's id, and so share its scripts.
#[derive(Debug, Clone)]
pub struct Session {
    pub(crate) id: String,
    pub(crate) workspace: Utf8PathBuf,
    pub(crate) placement: Placement,
    pub(crate) owner: u32,
    pub(crate) read_only: bool,
    pub(crate) scratch_visible: bool,
    pub(crate) is_terminal: bool,
    pub(crate) confirms_delivery: bool,
    pub(crate) command: Option<String>,
    pub(crate) cwd: Option<Utf8PathBuf>,
    pub(crate) watched: Option<bool>,
    pub(crate) time_limit: Duration,
}

impl Session {
    /// A session that this process owns. `workspace` is absolute.
    pub fn new(id: impl Into<String>, workspace: impl Into<Utf8PathBuf>) -> Self {
        Self {
            id: id.into(),
            workspace: workspace.into(),
            placement: Placement::default(),
            owner: std::process::id(),
            read_only: false,
            scratch_visible: true,
            is_terminal: false,
            confirms_delivery: false,
            command: None,
            cwd: None,
            watched: None,
            time_limit: Duration::from_secs(5),
        }
    }

    /// The person at a terminal, who is in no conversation.
    pub fn terminal(workspace: impl Into<Utf8PathBuf>) -> Self {
        Self { is_terminal: true, ..Self::new("cli", workspace) }
    }

    /// How the host lets scripts be moved.
    #[must_use]
    pub fn placement(self, placement: Placement) -> Self {
        Self { placement, ..self }
    }

    /// The host's process. Once it has gone, the next start settles its loans.
    #[must_use]
    pub fn owner(self, pid: u32) -> Self {
        Self { owner: pid, ..self }
    }

    /// Whether the host forbids changes to files.
    #[must_use]
    pub fn read_only(self, read_only: bool) -> Self {
        Self { read_only, ..self }
    }

    /// Whether the host's shell can see the scratch folder. If not, scripts are lent and never rewritten.
    #[must_use]
    pub fn scratch_visible(self, scratch_visible: bool) -> Self {
        Self { scratch_visible, ..self }
    }

    /// Whether the host calls [`delivered`](crate::Interceptor::delivered) once it has passed a line on. Until it
    /// does, the line goes on waiting.
    #[must_use]
    pub fn confirms_delivery(self, confirms_delivery: bool) -> Self {
        Self { confirms_delivery, ..self }
    }

    /// What the person types before `undo` or `tidy` in this host, such as `/scratch`. The default is `scratch-vault`.
    #[must_use]
    pub fn command(self, command: impl Into<String>) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    /// The absolute folder that the agent has moved to. Notes give paths from there, and `run_script` starts there.
    /// The paths in calls still start from the workspace.
    #[must_use]
    pub fn cwd(self, cwd: impl Into<Utf8PathBuf>) -> Self {
        Self { cwd: Some(cwd.into()), ..self }
    }

    /// Whether the person will see the line that this event returns. One that is not seen waits for an event that is.
    /// Unless this is said, only the end of a turn counts as seen.
    #[must_use]
    pub fn watched(self, watched: bool) -> Self {
        Self { watched: Some(watched), ..self }
    }

    /// How long one event may wait, in all, for locks, Git and other sessions (5 seconds). Keep it under the host's
    /// own limit.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Another session of the same host and workspace.
    #[must_use]
    pub fn with_id(&self, id: impl Into<String>) -> Self {
        Self { id: id.into(), ..self.clone() }
    }

    /// The session's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The workspace's root.
    pub fn workspace(&self) -> &Utf8Path {
        &self.workspace
    }

    /// The folder that the agent is in.
    pub fn current_folder(&self) -> &Utf8Path {
        self.cwd.as_deref().unwrap_or(&self.workspace)
    }

    /// What the person types before `undo` or `tidy`.
    pub fn typed_command(&self) -> &str {
        self.command.as_deref().unwrap_or("scratch-vault")
    }

    /// What the host [said](Self::watched) of whether the person will see this event's line.
    pub fn is_watched(&self) -> Option<bool> {
        self.watched
    }

    /// How long one event may wait in all.
    pub fn wait_limit(&self) -> Duration {
        self.time_limit
    }

    /// Whether the host forbids changes to files.
    pub fn is_read_only(&self) -> bool {
        self.read_only
    }

    /// Whether the host's shell can see the scratch folder.
    pub fn is_scratch_visible(&self) -> bool {
        self.scratch_visible
    }

    /// Whether no call is ever changed.
    pub fn is_in_place(&self) -> bool {
        self.placement == Placement::InPlace
    }
}
