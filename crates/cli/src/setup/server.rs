//! The entry that starts `scratch-vault mcp`, in JSON and in TOML settings.
//!
//! Keys that the user has added to the entry survive an update.

use anyhow::{Context, ensure};
use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;
use toml_edit::{Array, DocumentMut, Item, Table};

use super::binary::is_ours;
use super::{Part, SERVER_NAME, Syntax, json};

const LABEL: &str = "MCP server";
const TAKEN: &str = "it has an MCP server named scratch-vault that starts another program";

#[derive(Debug)]
pub struct JsonServer {
    pub file: Utf8PathBuf,
    pub syntax: Syntax,
    /// The top-level object that holds the servers.
    pub table: &'static str,
    /// Builds the entry. Its `command` is the binary, or a list that starts with it.
    pub entry: fn(&Utf8Path) -> Value,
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
            for (name, value) in (self.entry)(binary).as_object().into_iter().flatten() {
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
        let command = &json::value(text)?[self.table][SERVER_NAME]["command"];
        let program = command.as_str().or(command[0].as_str());
        Ok(program.filter(|program| is_ours(program)).map(Into::into))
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
const FORWARDED: [&str; 2] = ["DSH_HOME", "DSH_SCRATCH_VAULT_CONFIG"];

impl Part for TomlServer {
    fn label(&self) -> &'static str {
        LABEL
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        let registered = self.binary(text)?;
        if registered.as_deref() == Some(binary) {
            return Ok(text.to_owned());
        }
        let mut document: DocumentMut = text.parse()?;
        let mut headless = Table::new();
        headless.set_implicit(true);
        let servers = document.entry(TOML_TABLE).or_insert(headless.into()).as_table_like_mut();
        let servers = servers.with_context(|| format!("`{TOML_TABLE}` is not a table"))?;
        if let Some(entry) = servers.get_mut(SERVER_NAME) {
            let command = entry.get_mut("command").and_then(Item::as_value_mut);
            let command = command.filter(|_| registered.is_some()).context(TAKEN)?;
            let comments = command.decor().clone();
            *command = binary.as_str().into();
            *command.decor_mut() = comments;
        } else {
            let mut entry = Table::new();
            entry["command"] = binary.as_str().into();
            entry["args"] = Array::from_iter(["mcp"]).into();
            entry["env_vars"] = Array::from_iter(FORWARDED).into();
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
        let document: DocumentMut = text.parse()?;
        let entry = document.get(TOML_TABLE).and_then(|servers| servers.get(SERVER_NAME));
        let program = entry.and_then(|entry| entry.get("command")?.as_str());
        Ok(program.filter(|program| is_ours(program)).map(Into::into))
    }
}
