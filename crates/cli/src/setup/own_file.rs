//! A JavaScript file that is wholly ours, in a folder from which a host loads plugins.

use anyhow::ensure;
use camino::{Utf8Path, Utf8PathBuf};

use super::Part;
use super::binary::{below_home, expand_home};

/// Starts the first line, which ends with the binary's path as a JSON string. `~` is the home folder.
const MARK: &str = "// Written by `scratch-vault init`, which overwrites changes. Binary: ";

#[derive(Debug)]
pub struct OwnFile {
    pub file: Utf8PathBuf,
    pub content: fn(&Utf8Path) -> String,
}

impl Part for OwnFile {
    fn label(&self) -> &'static str {
        "plugin"
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, binary: &Utf8Path) -> anyhow::Result<String> {
        ensure!(text.is_empty() || text.starts_with(MARK), "`init` did not write it; move it away");
        let portable = below_home(binary).map(|rest| Utf8PathBuf::from(format!("~/{rest}")));
        let binary = portable.as_deref().unwrap_or(binary);
        // JSON leaves these two as they are, but they end a JavaScript comment.
        let path = serde_json::to_string(binary)?
            .replace('\u{2028}', r"\u2028")
            .replace('\u{2029}', r"\u2029");
        Ok(format!("{MARK}{path}\n{}", (self.content)(binary)))
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        Ok(if text.starts_with(MARK) { String::new() } else { text.to_owned() })
    }

    fn binary(&self, text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        let path = text.lines().next().and_then(|line| line.strip_prefix(MARK));
        let path: Option<String> = path.map(serde_json::from_str).transpose()?;
        Ok(path.as_deref().map(expand_home))
    }
}
