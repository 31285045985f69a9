//! A new home and project for the tests of `init`, `doctor`, `hook` and `mcp`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_scratch-vault");
pub const HOSTS: [&str; 6] = ["claude", "codex", "gemini", "opencode", "copilot", "pi"];

pub struct Machine {
    pub root: Utf8PathBuf,
    pub binary: Utf8PathBuf,
    _folder: tempfile::TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        // A refusal may come before the input is read.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{self:#?}");
        self
    }

    /// What was printed, or `null` for nothing.
    pub fn json(&self) -> Value {
        if self.stdout.is_empty() {
            Value::Null
        } else {
            serde_json::from_str(&self.stdout).unwrap()
        }
    }
}

impl Machine {
    pub fn new() -> Self {
        // Beside the binary, so that it can be linked in.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let root = Utf8PathBuf::try_from(dunce::canonicalize(folder.path()).unwrap()).unwrap();
        let binary = dunce::canonicalize(BINARY).unwrap().try_into().unwrap();
        let machine = Self { root, binary, _folder: folder };
        for folder in ["home", "tmp", "project/sub", "project/.git/objects", "project/.git/refs"] {
            fs::create_dir_all(machine.path(folder)).unwrap();
        }
        machine.write("project/.git/HEAD", "ref: refs/heads/main\n");
        machine.write("project/pyproject.toml", "");
        machine
    }

    /// Uses the binary under another path from now on.
    pub fn move_binary(&mut self, folder: &str) {
        self.binary = self.path(folder).join(Utf8Path::new(BINARY).file_name().unwrap());
        fs::create_dir_all(self.path(folder)).unwrap();
        // Windows cannot delete any name of a program that is running.
        if cfg!(windows) {
            fs::copy(BINARY, &self.binary).map(drop)
        } else {
            fs::hard_link(BINARY, &self.binary)
        }
        .unwrap();
    }

    pub fn path(&self, relative: &str) -> Utf8PathBuf {
        relative.split('/').fold(self.root.clone(), |path, segment| path.join(segment))
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    #[cfg(unix)]
    pub fn copy_in(&self, from: &Utf8Path, to: &str) {
        if from.is_file() {
            return self.write(to, fs::read(from).unwrap());
        }
        for entry in from.read_dir_utf8().unwrap().map(Result::unwrap) {
            self.copy_in(entry.path(), &format!("{to}/{}", entry.file_name()));
        }
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn read_json(&self, relative: &str) -> Value {
        serde_json::from_str(&self.read(relative)).unwrap()
    }

    pub fn has(&self, relative: &str) -> bool {
        self.path(relative).exists()
    }

    pub fn settings(&self, text: &str) {
        self.write("dsh/scratch-vault/scratch-vault.json", text);
    }

    /// Every file below a folder, with its text.
    pub fn files(&self, relative: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in self.path(relative).read_dir_utf8().unwrap() {
            let name = format!("{relative}/{}", entry.unwrap().file_name());
            match self.path(&name).is_dir() {
                true => files.extend(self.files(&name)),
                false => files.extend([(name.clone(), self.read(&name))]),
            }
        }
        files
    }

    /// A program that starts in the project, and finds Git but no host.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path("project")).env_clear();
        command.envs(std::env::var_os("SystemRoot").map(|value| ("SystemRoot", value)));
        command.env("PATH", git_folder(self)).env("DSH_HOME", self.path("dsh"));
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.path("home"))));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(&self.binary);
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), b"")
    }

    /// Sends a hook an event of session `s1`, in the project unless it has its own `cwd`.
    pub fn hook(&self, host: &str, event: Value) -> Run {
        Run::of(&mut self.command(&format!("hook {host}")), self.payload(event).as_bytes())
    }

    pub fn payload(&self, event: Value) -> String {
        let mut payload = serde_json::json!({ "session_id": "s1", "cwd": self.path("project") });
        payload.as_object_mut().unwrap().extend(event.as_object().unwrap().clone());
        payload.to_string()
    }

    /// The vault's entries, newest first.
    pub fn entries(&self) -> Vec<Value> {
        let ledger =
            fs::read_to_string(self.path("dsh/scratch-vault/index.jsonl")).unwrap_or_default();
        ledger.lines().rev().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Output with this machine's paths replaced, for snapshots.
    pub fn portable(&self, text: &str) -> String {
        let [text, binary, root] =
            [text, self.binary.as_str(), self.root.as_str()].map(|it| it.replace('\\', "/"));
        text.replace(&binary, "[binary]").replace(&root, "")
    }
}

/// A folder with Git in it, and as little else as the system allows.
fn git_folder(machine: &Machine) -> std::path::PathBuf {
    let Ok(git) = which::which("git") else { return machine.path("path").into() };
    #[cfg(unix)]
    {
        if fs::create_dir(machine.path("path")).is_ok() {
            std::os::unix::fs::symlink(git, machine.path("path/git")).unwrap();
        }
        machine.path("path").into()
    }
    #[cfg(not(unix))]
    git.parent().unwrap().to_owned()
}
