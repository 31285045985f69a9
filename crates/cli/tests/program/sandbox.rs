//! Runs the binary with an empty environment, a new home and a new workspace.
#![allow(clippy::print_stderr, reason = "a skipped test says so")]

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fmt, fs};

use camino::Utf8PathBuf;
use serde_json::Value;

pub struct Sandbox {
    _guard: tempfile::TempDir,
    pub root: Utf8PathBuf,
    pub workspace: Utf8PathBuf,
    pub vault: Utf8PathBuf,
}

/// How a run went. It displays with the sandbox's paths made the same on every machine.
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
    root: Utf8PathBuf,
}

impl Sandbox {
    /// The workspace is a project with a manifest, and no Git repository.
    pub fn new() -> Self {
        let guard = tempfile::tempdir().unwrap();
        let root = Utf8PathBuf::try_from(dunce::canonicalize(guard.path()).unwrap()).unwrap();
        let sandbox = Self {
            workspace: root.join("project"),
            vault: root.join("home").join("scratch-vault"),
            root,
            _guard: guard,
        };
        fs::create_dir(sandbox.root.join("tmp")).unwrap();
        sandbox.write("pyproject.toml", "");
        sandbox
    }

    /// Writes a file in the workspace.
    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.workspace.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.workspace.join(path)).ok()
    }

    pub fn settings(&self, text: &str) {
        fs::create_dir_all(&self.vault).unwrap();
        fs::write(self.vault.join("scratch-vault.json"), text).unwrap();
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scratch-vault"));
        command.args(args).current_dir(&self.workspace).env_clear();
        // Wine and version managers need their own variables to start anything.
        let is_kept = |name: &str| {
            ["PATH", "PATHEXT", "SYSTEMROOT", "PYENV_ROOT"].contains(&&*name.to_uppercase())
                || name.starts_with("WINE")
        };
        command.envs(std::env::vars().filter(|(name, _)| is_kept(name)));
        command
            .envs(["HOME", "USERPROFILE", "DSH_HOME"].map(|name| (name, self.root.join("home"))));
        command.envs(["TMPDIR", "TEMP", "TMP"].map(|name| (name, self.root.join("tmp"))));
        command
    }

    /// Runs Git in the workspace, with none of this machine's settings.
    pub fn git(&self, args: &[&str]) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=dev", "-c", "user.email=dev@example.com"]).args(args);
        git.env("GIT_CONFIG_NOSYSTEM", "1").env("GIT_CONFIG_GLOBAL", self.root.join("none"));
        let output = git.current_dir(&self.workspace).output().unwrap();
        assert!(output.status.success(), "git {args:?}: {output:?}");
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self
            .command(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that refuses its arguments never reads.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            code: output.status.code().unwrap_or(-1),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
            root: self.root.clone(),
        }
    }
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }
}

impl fmt::Display for Ran {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = format!("exit {}\n{}", self.code, self.stdout);
        if !self.stderr.is_empty() {
            text = format!("{text}--- stderr\n{}", self.stderr);
        }
        text = text.replace(env!("CARGO_BIN_EXE_scratch-vault"), "scratch-vault");
        if cfg!(windows) {
            text = text
                .replace(r"\\", "/")
                .replace('\\', "/")
                .replace("/u{", r"\u{")
                .replace("scratch-vault.exe", "scratch-vault");
        }
        f.write_str(&text.replace(&self.root.as_str().replace('\\', "/"), "[ROOT]"))
    }
}

/// Whether a program can be started. In CI a missing one is a failure.
pub fn has(program: &str) -> bool {
    let found = Command::new(program)
        .arg("--version")
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|output| !output.stdout.is_empty());
    assert!(found || std::env::var_os("CI").is_none(), "{program} is missing");
    if !found {
        eprintln!("skipped: {program} is missing");
    }
    found
}
