//! The part of a hook's entry that says what the host starts.

use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct HookStart {
    /// A line for the host's shell or, with `args`, a program.
    pub command: String,
    pub args: Option<Vec<String>>,
}

/// Copilot CLI runs Claude Code's hooks too, but gives `command` to a shell without `args`, and
/// denies the call if that fails. It prefers these keys, which Claude Code ignores.
const COPILOTS_KEYS: [&str; 2] = ["bash", "powershell"];

impl HookStart {
    /// Every key that [`Self::fields`] may give besides `command`.
    pub const OPTIONAL_KEYS: [&str; 3] = ["args", COPILOTS_KEYS[0], COPILOTS_KEYS[1]];

    pub fn line(command: impl Into<String>) -> Self {
        Self { command: command.into(), args: None }
    }

    pub fn program(path: impl Into<String>, args: &[&str]) -> Self {
        Self { command: path.into(), args: Some(args.iter().map(|&it| it.into()).collect()) }
    }

    pub fn of(handler: &Value) -> Option<Self> {
        Self::deserialize(handler).ok()
    }

    pub fn fields(&self) -> Map<String, Value> {
        let mut fields = Map::from_iter([("command".into(), self.command.clone().into())]);
        if let Some(args) = &self.args {
            fields.insert("args".into(), args.clone().into());
            fields.extend(COPILOTS_KEYS.map(|key| (key.into(), "exit 0".into())));
        }
        fields
    }
}
