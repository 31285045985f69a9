//! Running inline code from the scratch folder as if it lay at the workspace's root.

use std::io::Write;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_shellrewrite::{Shell, quote};

use crate::dir::INLINE;
use crate::{Error, ScratchDir, clean_segment};

const NODE_LAUNCHER: &str = include_str!("node-launcher.mjs");
const PYTHON_LAUNCHER: &str = include_str!("python-launcher.py");

/// A language that inline code can be written in.
#[derive(Debug, Clone)]
pub struct Language {
    name: String,
    interpreter: String,
    extension: String,
}

impl Language {
    /// `interpreter` is a program's path, or a command with arguments such as `uv run python`.
    pub fn new(
        name: impl Into<String>,
        interpreter: impl Into<String>,
        extension: impl Into<String>,
    ) -> Self {
        Self { name: name.into(), interpreter: interpreter.into(), extension: extension.into() }
    }

    fn is_powershell(&self) -> bool {
        self.name == "powershell" || self.extension == ".ps1"
    }

    /// The suffix and text of the program that makes the script's imports start at the workspace's root.
    fn launcher(&self) -> Option<(&'static str, &'static str)> {
        match Utf8Path::new(self.interpreter.trim_matches(['"', '\''])).file_stem() {
            Some("node" | "nodejs") => Some((".launcher.mjs", NODE_LAUNCHER)),
            _ => (self.name == "python" || self.extension == ".py")
                .then_some((".launcher.py", PYTHON_LAUNCHER)),
        }
    }
}

/// Inline code that has been saved, and the way to run it.
#[derive(Debug, Clone)]
pub struct Launch {
    script: Utf8PathBuf,
    interpreter: String,
    arguments: Vec<String>,
}

impl Launch {
    /// Saves `code` under a fresh name in the scratch folder.
    pub fn save(
        scratch: &ScratchDir,
        workspace: &Utf8Path,
        language: &Language,
        code: &[u8],
    ) -> Result<Self, Error> {
        scratch.create()?;
        let folder = scratch.path().join(INLINE);
        std::fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        if folder.is_symlink() {
            return Err(Error::NotPrivate { path: folder });
        }
        // A shell would take a byte-order mark for part of the first command, while PowerShell 5 needs it.
        let code = code
            .strip_prefix("\u{feff}".as_bytes())
            .filter(|_| !language.is_powershell())
            .unwrap_or(code);
        let script = save_new(&folder, &clean_segment(&language.extension), code)?;
        let mut arguments = Vec::new();
        if language.is_powershell() {
            arguments.extend(["-NoProfile".into(), "-File".into()]);
        } else if let Some((suffix, text)) = language.launcher() {
            let launcher = save_new(&folder, suffix, text.as_bytes())?;
            arguments.extend([launcher.into(), workspace.to_string()]);
        }
        arguments.push(script.to_string());

        Ok(Self { script, interpreter: language.interpreter.clone(), arguments })
    }

    /// The way to run a script where it lies.
    pub fn existing(script: &Utf8Path, language: &Language) -> Self {
        let options: &[&str] =
            if language.is_powershell() { &["-NoProfile", "-File"] } else { &[] };
        let arguments = options.iter().copied().chain([script.as_str()]).map(Into::into).collect();
        Self { script: script.to_owned(), interpreter: language.interpreter.clone(), arguments }
    }

    /// Adds arguments for the script.
    #[must_use]
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// The saved script.
    pub fn script(&self) -> &Utf8Path {
        &self.script
    }

    /// The command for a host's shell. The interpreter setting is shell text; all else is quoted.
    pub fn command_line(&self, shell: Shell) -> String {
        let mut line = if self.names_a_file() {
            quote(shell, &self.interpreter).into()
        } else {
            self.interpreter.clone()
        };
        for argument in &self.arguments {
            line.push(' ');
            line.push_str(&quote(shell, argument));
        }
        if shell == Shell::PowerShell { format!("& {line}") } else { line }
    }

    /// The process to start where there is no shell in between.
    pub fn command(&self) -> Result<Command, Error> {
        // `cmd /c` would drop some of the quotes, and obey an `&` in an argument. Rust escapes them
        // for a batch file that is started as a program.
        if cfg!(windows) && self.interpreter == "cmd /c" {
            let mut command = Command::new(&self.script);
            command.args(&self.arguments[1..]);
            return Ok(command);
        }
        let words = if self.names_a_file() {
            Some(vec![self.interpreter.clone()])
        } else {
            shlex::split(&self.interpreter)
        };
        let Some((program, options)) = words.as_deref().and_then(<[String]>::split_first) else {
            return Err(Error::BadInterpreter { interpreter: self.interpreter.clone() });
        };
        let mut command = Command::new(program);
        command.args(options).args(&self.arguments);
        Ok(command)
    }

    fn names_a_file(&self) -> bool {
        let path = Utf8Path::new(&self.interpreter);
        path.is_absolute() && path.is_file()
    }
}

fn save_new(folder: &Utf8Path, suffix: &str, content: &[u8]) -> Result<Utf8PathBuf, Error> {
    let saved =
        tempfile::Builder::new().prefix("inline_").suffix(suffix).tempfile_in(folder).and_then(
            |mut file| {
                file.write_all(content)?;
                Ok(file.keep()?.1)
            },
        );
    Ok(saved.map_err(Error::at(folder))?.to_string_lossy().into_owned().into())
}
