//! The file that makes a host accept `/scratch`.

use camino::{Utf8Path, Utf8PathBuf};

use super::Part;

/// A comment near the top of the file has this.
pub const COMMAND_MARK: &str = "Written by Scratch Vault, which overwrites changes.";

/// A command that the user has under the same name is left as it is.
#[derive(Debug)]
pub struct CommandFile {
    file: Utf8PathBuf,
    content: fn() -> String,
}

impl CommandFile {
    pub fn new(folder: &Utf8Path, name: &str, content: fn() -> String) -> Self {
        Self { file: name.split('/').fold(folder.to_owned(), |path, it| path.join(it)), content }
    }

    pub fn is_ours(text: &str) -> bool {
        text.contains(COMMAND_MARK)
    }
}

impl Part for CommandFile {
    fn label(&self) -> &'static str {
        "/scratch"
    }

    fn file(&self) -> &Utf8Path {
        &self.file
    }

    fn add(&self, text: &str, _binary: &Utf8Path) -> anyhow::Result<String> {
        Ok(if text.is_empty() || Self::is_ours(text) { (self.content)() } else { text.to_owned() })
    }

    fn remove(&self, text: &str) -> anyhow::Result<String> {
        Ok(if Self::is_ours(text) { String::new() } else { text.to_owned() })
    }

    fn binary(&self, _text: &str) -> anyhow::Result<Option<Utf8PathBuf>> {
        Ok(None)
    }

    fn is_optional(&self) -> bool {
        true
    }

    fn is_taken(&self, text: &str) -> bool {
        !text.is_empty() && !Self::is_ours(text)
    }
}
