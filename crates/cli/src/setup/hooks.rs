//! The events for which a host starts `hook`. Both `init` and the host's package are made from this.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value, json};

use super::hook_command::{self, HookShell, IfMissing};

/// One event to register for.
#[derive(Debug)]
pub struct Hook {
    pub event: &'static str,
    /// A regular expression for the tools' names.
    pub matcher: Option<&'static str>,
    seconds: u32,
}

impl Hook {
    pub const fn on(event: &'static str) -> Self {
        Self { event, matcher: None, seconds: 30 }
    }

    pub const fn matching(self, tools: &'static str) -> Self {
        Self { matcher: Some(tools), ..self }
    }

    /// How long the host waits for it.
    pub const fn seconds(self, seconds: u32) -> Self {
        Self { seconds, ..self }
    }

    /// The entry of an event's list that runs this one handler.
    pub fn group(&self, handler: Value) -> Value {
        match self.matcher {
            Some(matcher) => json!({ "matcher": matcher, "hooks": [handler] }),
            None => json!({ "hooks": [handler] }),
        }
    }
}

/// All of one host's.
#[derive(Debug)]
pub struct Hooks {
    pub host: &'static str,
    pub shell: HookShell,
    /// The first is the session's start.
    pub events: &'static [Hook],
    /// What the host shows in place of the command.
    pub name: Option<&'static str>,
    pub timeout_units_per_second: u32,
    /// The host remembers hooks by position, so a group of ours that others follow is only emptied.
    pub keep_positions: bool,
}

impl Hooks {
    pub const fn new(host: &'static str, shell: HookShell, events: &'static [Hook]) -> Self {
        Self { host, shell, events, name: None, timeout_units_per_second: 1, keep_positions: false }
    }

    pub fn timeout(&self, event: &str) -> Option<Duration> {
        let hook = self.events.iter().find(|hook| hook.event == event)?;
        Some(Duration::from_secs(hook.seconds.into()))
    }

    /// A missing program is reported once, as a session starts.
    pub fn command(&self, hook: &Hook, binary: &Utf8Path) -> String {
        let is_start = hook.event == self.events[0].event;
        let if_missing = if is_start { IfMissing::Complain } else { IfMissing::Pass };
        self.shell.command(binary, &format!("hook {}", self.host), if_missing)
    }

    /// The binary that a command starts, if it starts this host's hook and does nothing else.
    pub fn binary_in(&self, command: &str) -> Option<Utf8PathBuf> {
        hook_command::binary_in(command, &format!("hook {}", self.host))
    }

    pub fn handler(&self, hook: &Hook, command: &str) -> Value {
        let timeout = hook.seconds * self.timeout_units_per_second;
        let mut handler = json!({ "type": "command", "command": command, "timeout": timeout });
        if let Some(name) = self.name {
            handler["name"] = name.into();
        }
        handler
    }

    /// A file that holds these hooks alone.
    pub fn file(&self, handler: impl Fn(&Hook) -> Value) -> Value {
        let entry = |hook: &Hook| (hook.event.to_owned(), json!([hook.group(handler(hook))]));
        json!({ "hooks": Map::from_iter(self.events.iter().map(entry)) })
    }
}
