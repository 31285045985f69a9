//! What a host's own installer takes: the same hooks, server and command that `init` registers,
//! beside the binaries. All packages lie in one tree, which is published as a branch.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use super::Hooks;
use super::check::Check;

pub const NAME: &str = "scratch-vault";
pub const ABOUT: &str =
    "Keeps an agent's throwaway files out of your repository, and archives them in a vault";
/// Claude Code and Codex share this folder, and with it one copy of the binaries.
pub const PLUGIN_FOLDER: &str = "plugin";
pub const NPM_MANIFEST: &str = "package.json";
/// Tells `hook` and `mcp` that a package has started them.
pub const FLAG: &str = "--package";

/// They pick this machine's binary from `bin/<platform>-<arch>/`.
const LAUNCHERS: [(&str, &str); 2] = [
    ("bin/scratch-vault", include_str!("launcher.sh")),
    ("bin/scratch-vault.cmd", include_str!("launcher.cmd")),
];

pub trait Package {
    /// Its folder in the tree. The binaries go in its `bin`.
    fn root(&self) -> &'static str;

    fn files(&self) -> Vec<File>;

    /// The copy that the host has installed for this workspace, if any.
    fn installed(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>>;
}

#[derive(Debug)]
pub struct Installed {
    pub folder: Utf8PathBuf,
    /// What the user does to remove it.
    pub removal: String,
    /// What could keep it from working.
    pub obstacles: Vec<Check>,
}

impl Installed {
    pub fn launcher(&self) -> Utf8PathBuf {
        self.folder.join("bin").join(NAME)
    }
}

/// One file of the tree.
#[derive(Debug)]
pub struct File {
    pub path: Utf8PathBuf,
    pub content: String,
}

impl File {
    pub fn text(folder: &str, name: &str, content: String) -> Self {
        Self { path: Utf8Path::new(folder).join(name), content }
    }

    pub fn json(folder: &str, name: &str, content: &Value) -> Self {
        Self::text(folder, name, format!("{content:#}\n"))
    }

    pub fn is_executable(&self) -> bool {
        self.content.starts_with("#!")
    }
}

/// A package's files, with its launchers.
pub fn all_files(package: &dyn Package) -> Vec<File> {
    let launcher = |(name, text): (_, &str)| File::text(package.root(), name, text.into());
    package.files().into_iter().chain(LAUNCHERS.map(launcher)).collect()
}

/// What every manifest starts with, and then `fields`.
pub fn manifest(fields: Value) -> Value {
    let mut manifest =
        json!({ "name": NAME, "version": env!("CARGO_PKG_VERSION"), "description": ABOUT });
    for (name, value) in fields.as_object().into_iter().flatten() {
        manifest[name] = value.clone();
    }
    manifest
}

/// `root` is how the host's files spell the package's folder.
pub fn launcher(root: &str) -> String {
    format!("{root}/{}", LAUNCHERS[0].0)
}

/// For a POSIX shell. It has no `args`, which other hosts that load these plugins would drop.
pub fn hook_command(hooks: &Hooks, root: &str) -> String {
    format!("exec \"{}\" hook {} {FLAG}", launcher(root), hooks.host)
}

pub fn hooks(hooks: &Hooks, root: &str) -> Value {
    hooks.file(|hook| hooks.handler(hook, &hook_command(hooks, root)))
}

/// Whether `plugin@marketplace` is ours, from whichever marketplace.
pub fn is_our_id(id: &str) -> bool {
    id.split_once('@').is_some_and(|(plugin, _)| plugin == NAME)
}
