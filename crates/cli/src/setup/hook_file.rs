//! Hooks in a file that is wholly ours, in Copilot CLI's shape:
//! `{"version": 1, "hooks": {"event": [{"type": "command", "bash": "…"}]}}`.

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Map, Value, json};

use super::{Hook, HookStart, Hooks, Part, json};

const SHELL_KEY: &str = if cfg!(windows) { "powershell" } else { "bash" };

#[derive(Debug)]
pub struct HookFile {
    pub file: Utf8PathBuf,
    pub hooks: &'static Hooks,
}

impl HookFile {
    /// For each hook in the text, the binary of ours that it starts.
    fn binaries(&self, text: &str) -> anyhow::Result<Vec<Option<Utf8PathBuf>>> {
        let settings = json::value(text)?;
        let lists = settings["hooks"].as_object().into_iter().flat_map(Map::values);
        let binary = |handler: &Value| {
            let line = handler["bash"].as_str().or(handler["powershell"].as_str())?;
            self.hooks.binary_in(&HookStart::line(line))
        };
        Ok(lists.filter_map(Value::as_array).flatten().map(binary).collect())
    }

    fn is_ours_alone(&self, text: &str) -> anyhow::Result<bool> {
        Ok(self.binaries(text)?.iter().all(Option::is_some))
    }
}

const SHARED: &str = "it has hooks that `init` did not write; move them to another file";

impl Part for HookFile {
    fn label(&self) -> &'static str {
        "hooks"
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        ensure!(self.is_ours_alone(text)?, SHARED);
        let entry = |hook: &Hook| {
            let command = self.hooks.start(hook, binary).command;
            let seconds = self.hooks.timeout(hook.event).map(|it| it.as_secs());
            let handler = json!({ "type": "command", SHELL_KEY: command, "timeoutSec": seconds });
            (hook.event.to_owned(), json!([handler]))
        };
        let hooks = Map::from_iter(self.hooks.events.iter().map(entry));
        Ok(format!("{:#}\n", json!({ "version": 1, "hooks": hooks })))
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        if self.binary(text)?.is_none() {
            return Ok(text.to_owned());
        }
        ensure!(self.is_ours_alone(text)?, SHARED);
        Ok(String::new())
    }

    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        Ok(self.binaries(text)?.into_iter().flatten().next())
    }

    fn hooks(&self, text: &str) -> anyhow::Result<Vec<(String, HookStart)>> {
        let settings = json::value(text)?;
        let ours = |hook: &Hook| {
            let start = HookStart::line(settings["hooks"][hook.event][0][SHELL_KEY].as_str()?);
            self.hooks.binary_in(&start).map(|_| (hook.event.to_owned(), start))
        };
        Ok(self.hooks.events.iter().filter_map(ours).collect())
    }
}
