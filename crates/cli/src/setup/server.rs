//! The entry that starts `scratch-vault mcp`, in JSON and in TOML settings.
//!
//! Keys that the user has added to the entry survive an update.

use anyhow::{Context, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;
use toml_edit::{Array, DocumentMut, Item, Table};

use super::binary::{below_home, expand_home, is_ours};
use super::hook_command::{HookShell, IfMissing, binary_in};
use super::{Part, SERVER_NAME, Syntax, json};

pub(super) const LABEL: &str = "MCP server";
const TAKEN: &str = "it has an MCP server named scratch-vault that starts another program";

/// Wherever we register the server, we register the hooks too.
pub const SERVER_ARGUMENTS: [&str; 2] = ["mcp", "--beside-hooks"];

const SHELL: &str = "/bin/sh";

/// How a host starts the server. A shell finds a binary in the home folder, wherever that is.
#[derive(Debug, PartialEq)]
pub struct Launch {
    pub program: String,
    pub args: Vec<String>,
}

impl Launch {
    fn of(binary: &Utf8Path) -> Self {
        if below_home(binary).is_none() {
            return Self {
                program: binary.to_string(),
                args: SERVER_ARGUMENTS.map(Into::into).into(),
            };
        }
        let script =
            HookShell::Posix.command(binary, &SERVER_ARGUMENTS.join(" "), IfMissing::Complain);
        Self { program: SHELL.into(), args: vec!["-c".into(), script] }
    }

    fn from_words<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        let mut words = words.map(String::from);
        Self { program: words.next().unwrap_or_default(), args: words.collect() }
    }

    pub fn words(&self) -> Vec<&String> {
        [&self.program].into_iter().chain(&self.args).collect()
    }

    /// The binary of ours that it starts.
    fn binary(&self) -> Option<Utf8PathBuf> {
        match &self.args[..] {
            [flag, script] if self.program == SHELL && flag == "-c" => {
                binary_in(script, &SERVER_ARGUMENTS.join(" ")).or_else(|| binary_in(script, "mcp"))
            }
            _ => is_ours(&self.program).then(|| expand_home(&self.program)),
        }
    }
}

#[derive(Debug)]
pub struct JsonServer {
    pub file: Utf8PathBuf,
    pub syntax: Syntax,
    /// The top-level object that holds the servers.
    pub table: &'static str,
    /// Builds the entry. Its `command` is the program, or a list that starts with it.
    pub entry: fn(&Launch) -> Value,
}

impl Part for JsonServer {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        let ours = self.binary(text)?.is_some();
        json::edit(text, |top| {
            let servers = json::object_at(top, self.table)?;
            ensure!(ours || json::property(&servers, SERVER_NAME).is_none(), TAKEN);
            let entry = json::object_at(&servers, SERVER_NAME)?;
            for (name, value) in (self.entry)(&Launch::of(binary)).as_object().into_iter().flatten()
            {
                json::set(&entry, name, value);
            }
            Ok(())
        })
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        let ours = self.binary(text)?.is_some();
        json::edit(text, |top| {
            if let Some(servers) = json::property(top, self.table).filter(|_| ours)
                && let Some(entry) = json::property(&servers.object_value_or_set(), SERVER_NAME)
            {
                entry.remove();
                json::remove_if_empty(servers);
            }
            Ok(())
        })
    }

    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        let entry = &json::value(text)?[self.table][SERVER_NAME];
        let listed = ["command", "args"].into_iter().filter_map(|name| entry[name].as_array());
        let words = [&entry["command"]].into_iter().chain(listed.flatten());
        Ok(Launch::from_words(words.filter_map(Value::as_str)).binary())
    }

    fn unreadable(&self, text: &str) -> Option<&'static str> {
        self.syntax.excess(text)
    }
}

/// `[mcp_servers.scratch-vault]`.
#[derive(Debug)]
pub struct TomlServer {
    pub file: Utf8PathBuf,
}

const TOML_TABLE: &str = "mcp_servers";

/// The server starts with a bare environment, and would otherwise open another vault than the hooks.
pub const FORWARDED_VARIABLES: [&str; 2] = ["DSH_HOME", "DSH_SCRATCH_VAULT_CONFIG"];

impl Part for TomlServer {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        let mut document: DocumentMut = text.parse()?;
        let (wanted, registered) = (Launch::of(binary), launch_in(&document));
        if registered.as_ref() == Some(&wanted) {
            return Ok(text.to_owned());
        }
        let is_ours = registered.is_some_and(|launch| launch.binary().is_some());
        let args = Array::from_iter(&wanted.args);
        let mut headless = Table::new();
        headless.set_implicit(true);
        let servers = document.entry(TOML_TABLE).or_insert(headless.into()).as_table_like_mut();
        let servers = servers.with_context(|| format!("`{TOML_TABLE}` is not a table"))?;
        if let Some(entry) = servers.get_mut(SERVER_NAME) {
            let command = entry.get_mut("command").and_then(Item::as_value_mut);
            let command = command.filter(|_| is_ours).context(TAKEN)?;
            let comments = command.decor().clone();
            *command = wanted.program.into();
            *command.decor_mut() = comments;
            entry["args"] = args.into();
        } else {
            let mut entry = Table::new();
            entry["command"] = wanted.program.into();
            entry["args"] = args.into();
            entry["env_vars"] = Array::from_iter(FORWARDED_VARIABLES).into();
            servers.insert(SERVER_NAME, entry.into());
        }
        Ok(document.to_string())
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        if self.binary(text)?.is_none() {
            return Ok(text.to_owned());
        }
        let mut document: DocumentMut = text.parse()?;
        if let Some(servers) = document[TOML_TABLE].as_table_like_mut() {
            servers.remove(SERVER_NAME);
        }
        Ok(document.to_string())
    }

    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        Ok(launch_in(&text.parse()?).and_then(|launch| launch.binary()))
    }
}

fn launch_in(document: &DocumentMut) -> Option<Launch> {
    let entry = document.get(TOML_TABLE)?.get(SERVER_NAME)?;
    let args = entry.get("args").and_then(Item::as_array).into_iter().flatten();
    let program = entry.get("command")?.as_str()?;
    Some(Launch::from_words([program].into_iter().chain(args.filter_map(|it| it.as_str()))))
}
