//! What a host's own installer takes: the same hooks, server and command that `init` registers,
//! beside the binaries. All packages lie in one tree, which is published as a branch.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use super::check::Check;

pub const NAME: &str = "scratch-vault";
pub const ABOUT: &str =
    "Keeps an agent's throwaway files out of your repository, and archives them in a vault";
/// Claude Code and Codex copy only this folder, and Gemini CLI only a whole tree.
pub const PLUGIN_FOLDER: &str = "plugin";
pub const NPM_MANIFEST: &str = "package.json";
/// Tells `hook` and `mcp` that a package has started them.
pub const FLAG: &str = "--package";

/// The one copy of the programs, which every host can reach there.
pub const PROGRAMS: &str = "plugin/bin";

pub trait Package {
    fn files(&self) -> Vec<File>;

    /// The copy that the host has installed for this workspace, if any.
    fn installed(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>>;
}

#[derive(Debug)]
pub struct Installed {
    pub folder: Utf8PathBuf,
    /// The file of its hooks, and the variable by which they know the folder.
    pub hooks: Option<(&'static str, &'static str)>,
    /// What the user does to remove it.
    pub removal: String,
    /// What could keep it from working.
    pub obstacles: Vec<Check>,
}

impl Installed {
    pub fn launcher(&self) -> Utf8PathBuf {
        programs_in(&self.folder).join(NAME)
    }
}

/// Where an installed package has its programs, whether it is the whole tree or the plugin's folder.
pub fn programs_in(package: &Utf8Path) -> Utf8PathBuf {
    let in_tree = package.join(PLUGIN_FOLDER).join("bin");
    if in_tree.is_dir() { in_tree } else { package.join("bin") }
}

/// Where this build lies among the programs. Windows starts no launcher, but adds `.exe` to its
/// name, and runs the one program on Arm too.
pub fn own_program() -> String {
    let system = if cfg!(target_os = "macos") { "darwin" } else { std::env::consts::OS };
    let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
    if cfg!(windows) { format!("{NAME}.exe") } else { format!("{system}-{processor}/{NAME}") }
}

/// It picks this machine's program.
pub fn launcher_file() -> File {
    File::text(PROGRAMS, NAME, include_str!("launcher.sh").into())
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

/// What every manifest starts with, and then `fields`.
pub fn manifest(fields: Value) -> Value {
    let mut manifest =
        json!({ "name": NAME, "version": env!("CARGO_PKG_VERSION"), "description": ABOUT });
    for (name, value) in fields.as_object().into_iter().flatten() {
        manifest[name] = value.clone();
    }
    manifest
}

/// `plugin` is how the host's files spell the plugin's folder.
pub fn launcher(plugin: &str) -> String {
    format!("{plugin}/bin/{NAME}")
}

/// Whether `plugin@marketplace` is ours, from whichever marketplace.
pub fn is_our_id(id: &str) -> bool {
    id.split_once('@').is_some_and(|(plugin, _)| plugin == NAME)
}
