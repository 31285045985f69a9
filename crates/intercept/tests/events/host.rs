//! A host whose commands are closures, so that the tests need no shell.

use std::cell::Cell;
use std::fs;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::{Classifier, Rules};
use scratch_vault_intercept::{
    Call, Decision, Interceptor, Options, Placement, Session, Shell, ShellCall, TurnEnd,
};
use scratch_vault_store::{Query, Vault};

pub const LIMIT: usize = 2048;
/// No process has this id.
pub const DEAD: u32 = 0x3fff_fff0;

pub struct Host {
    pub root: Utf8PathBuf,
    pub interceptor: Interceptor,
    pub session: Session,
    calls: Cell<u32>,
    _guard: Option<tempfile::TempDir>,
}

impl Host {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn in_place() -> Self {
        let host = Self::new();
        Self { session: host.session.clone().placement(Placement::InPlace), ..host }
    }

    pub fn with(configure: impl FnOnce(&mut Options)) -> Self {
        let guard = tempfile::tempdir().unwrap();
        let root = Utf8PathBuf::try_from(dunce::canonicalize(guard.path()).unwrap()).unwrap();
        let host = Self { _guard: Some(guard), ..Self::at(&root, configure) };
        host.put("pyproject.toml", "");
        host
    }

    pub fn at(root: &Utf8Path, configure: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::default();
        options.scratch_roots = vec![root.join("scratch")];
        configure(&mut options);
        let vault = Vault::new(root.join("vault")).max_entry_bytes(LIMIT as u64);
        let interceptor = Interceptor::new(vault, Classifier::new(&Rules::default()), options);
        Self {
            root: root.to_owned(),
            interceptor,
            session: Session::new("one", root.join("project")),
            calls: Cell::new(0),
            _guard: None,
        }
    }

    /// Another session in the same workspace.
    pub fn other(&self, id: &str) -> Self {
        Self { session: self.session.with_id(id), ..Self::at(&self.root, |_| {}) }
    }

    pub fn path(&self, relative: &str) -> Utf8PathBuf {
        self.session.workspace().join(relative)
    }

    pub fn scratch_copy(&self, relative: &str) -> Utf8PathBuf {
        self.interceptor.scratch_dir(&self.session).path_for(relative)
    }

    /// Writes a file behind the interceptor's back.
    pub fn put(&self, relative: &str, content: &str) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
    }

    pub fn get(&self, relative: &str) -> Option<String> {
        fs::read_to_string(self.path(relative)).ok()
    }

    /// What the workspace's root holds besides its manifest.
    pub fn litter(&self) -> Vec<String> {
        let names = self
            .session
            .workspace()
            .read_dir_utf8()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().to_owned());
        let mut names: Vec<_> =
            names.filter(|name| name != "pyproject.toml" && name != ".git").collect();
        names.sort();
        names
    }

    /// The content of each vault entry, oldest first.
    pub fn archive(&self) -> Vec<String> {
        let vault = self.interceptor.vault();
        let items = vault.list(&Query::new()).unwrap().items;
        items
            .iter()
            .rev()
            .map(|item| String::from_utf8(vault.content(&item.entry).unwrap()).unwrap())
            .collect()
    }

    pub fn begin(&self, call: &Call<'_>) -> (String, Decision) {
        let id = format!("call-{}", self.calls.replace(self.calls.get() + 1));
        let decision = self.interceptor.before(&self.session, &id, call).unwrap();
        (id, decision)
    }

    /// Returns the notes.
    pub fn finish(&self, id: &str) -> String {
        self.interceptor.after(&self.session, id).unwrap().model.join("\n")
    }

    pub fn write(&self, relative: &str, content: &str) -> String {
        let (id, decision) = self.begin(&Call::write(relative, content.as_bytes()));
        self.apply(relative, decision, content);
        self.finish(&id)
    }

    pub fn edit(&self, relative: &str, content: &str) -> String {
        let (id, decision) = self.begin(&Call::edit(relative));
        self.apply(relative, decision, content);
        self.finish(&id)
    }

    pub fn apply(&self, relative: &str, decision: Decision, content: &str) {
        match decision {
            Decision::Redirect(path) => fs::write(path, content).unwrap(),
            Decision::Pass => self.put(relative, content),
            _ => {}
        }
    }

    pub fn read(&self, relative: &str) -> Option<String> {
        let (id, decision) = self.begin(&Call::read(relative));
        let content = if let Decision::Redirect(path) = decision {
            fs::read_to_string(path).ok()
        } else {
            self.get(relative)
        };
        self.finish(&id);
        content
    }

    pub fn begin_shell(&self, command: &str) -> (String, Decision) {
        self.begin(&Call::shell(ShellCall::new(Shell::Bash, command)))
    }

    /// `effect` does what the command would. Returns the notes.
    pub fn shell(&self, command: &str, effect: impl FnOnce()) -> String {
        let (id, _) = self.begin_shell(command);
        effect();
        self.finish(&id)
    }

    pub fn prompt(&self, message: &str) {
        self.interceptor.prompt(&self.session, message).unwrap();
    }

    /// Ends the turn, and returns the line for the person.
    pub fn stop(&self, final_message: &str) -> Option<String> {
        let end = TurnEnd::default().final_message(Some(final_message));
        self.interceptor.turn_end_with(&self.session, &end).unwrap().person
    }

    /// Returns whether Git is there to run.
    pub fn git(&self, args: &[&str]) -> bool {
        let ran = Command::new("git")
            .args(args)
            .current_dir(self.session.workspace())
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .output();
        let worked = ran.is_ok_and(|output| output.status.success());
        assert!(worked || std::env::var_os("CI").is_none(), "git {args:?} failed");
        worked
    }
}
