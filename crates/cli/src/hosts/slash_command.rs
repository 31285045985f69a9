//! `/scratch` in a host whose commands can only expand to a prompt.
//!
//! A file makes the host accept the name. The hook then sees the prompt, answers it and stops it, so
//! the file's text reaches the model only if the hook has not run.

use camino::Utf8Path;

use crate::setup::{COMMAND_MARK, CommandFile, Scope};

pub const NAME: &str = "/scratch";

const DESCRIPTION: &str = "List, undo, keep or tidy what Scratch Vault set aside";
const IF_UNANSWERED: &str = "Scratch Vault's hook answers this command. If nothing has answered it, \
    do only this: tell the user that the hook did not run, and that `scratch-vault doctor` says why.";

/// What follows `name` on the prompt's first line, if the prompt starts with that word.
pub fn words_after(name: &str, prompt: &str) -> Option<String> {
    let rest = prompt.trim_start().lines().next()?.strip_prefix(name)?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then(|| rest.trim().into())
}

/// As a skill or a command in Markdown. Only the person can start it.
pub fn markdown() -> String {
    format!(
        "---\n# {COMMAND_MARK}\nname: scratch\ndescription: {DESCRIPTION}\n\
         argument-hint: \"[list | undo | keep NAME | tidy | help]\"\n\
         disable-model-invocation: true\n---\n{IF_UNANSWERED}\n"
    )
}

/// As a command of Gemini CLI, whose hook sees only the expanded prompt.
pub fn toml() -> String {
    format!(
        "# {COMMAND_MARK}\ndescription = \"{DESCRIPTION}\"\n\
         prompt = \"\"\"\n{NAME} {{{{args}}}}\n{IF_UNANSWERED}\"\"\"\n"
    )
}

/// Whose `/scratch` the host has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Nobody,
    Us,
    SomeoneElse,
}

impl Owner {
    /// Looks at the files below the host's folders that would define the command.
    pub fn find(host: &dyn super::Setup, workspace: &Utf8Path, files: &[&str]) -> Self {
        let scopes = [Scope::User, Scope::Project(workspace.to_owned())];
        let folders = scopes.iter().filter_map(|scope| host.folder(scope).ok());
        let paths = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        let owners = paths.filter(|path| path.is_file()).map(|path| {
            let text = std::fs::read_to_string(path).unwrap_or_default();
            if CommandFile::is_ours(&text) { Self::Us } else { Self::SomeoneElse }
        });
        owners.max().unwrap_or(Self::Nobody)
    }

    /// The command's name, if typing it reaches us. A package brings its own file.
    pub fn command(self, from_package: bool) -> Option<&'static str> {
        (self == Self::Us || (self == Self::Nobody && from_package)).then_some(NAME)
    }
}
