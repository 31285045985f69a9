//! The events for which a host starts `hook`. Both `init` and the host's package are made from this.

use std::time::Duration;

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value, json};

use super::HookStart;
use super::binary::{expand_home, is_ours};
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
    pub fn start(&self, hook: &Hook, binary: &Utf8Path) -> HookStart {
        if let HookShell::GitBashOrPowerShell = self.shell {
            return HookStart::program(binary.as_str(), &["hook", self.host]);
        }
        let is_start = hook.event == self.events[0].event;
        let if_missing = if is_start { IfMissing::Complain } else { IfMissing::Pass };
        HookStart::line(self.shell.command(binary, &format!("hook {}", self.host), if_missing))
    }

    /// The binary that is started, if it is for this host's hook and nothing else is done.
    pub fn binary_in(&self, HookStart { command, args }: &HookStart) -> Option<Utf8PathBuf> {
        match args {
            None => hook_command::binary_in(command, &format!("hook {}", self.host)),
            Some(args) => {
                (*args == ["hook", self.host] && is_ours(command)).then(|| expand_home(command))
            }
        }
    }

    pub fn handler(&self, hook: &Hook, start: &HookStart) -> Value {
        let mut handler = json!({ "type": "command" });
        for (name, value) in start.fields() {
            handler[name] = value;
        }
        handler["timeout"] = (hook.seconds * self.timeout_units_per_second).into();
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
