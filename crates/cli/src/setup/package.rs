//! What a host's own installer takes: the same hooks, server and command that `init` registers,
//! beside the binaries. All packages lie in one tree, which is published as a branch.
//!
//! Where both a package and `init` have set a host up, the package stands by.

use camino::{Utf8Path, Utf8PathBuf};
use serde_json::{Value, json};

use super::check::{Check, Status};
use super::{Hooks, Part, Scope, read_body};
use crate::hosts::Host;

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

pub fn installed(host: &dyn Host, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
    host.package().map_or(Ok(None), |package| package.installed(workspace))
}

/// Whether the host also sends its events to what `init` has registered, and that would run.
pub fn stands_by(host: &dyn Host, workspace: &Utf8Path) -> bool {
    scopes(workspace).iter().any(|scope| {
        let is_free = |checks: Vec<Check>| checks.iter().all(|it| it.status != Status::Failed);
        host.parts(scope)
            .is_ok_and(|parts| parts.first().is_some_and(|it| would_start(it.as_ref())))
            && host.obstacles(scope, workspace).is_ok_and(is_free)
    })
}

/// The same for the MCP server.
pub fn server_stands_by(host: &dyn Host, workspace: &Utf8Path) -> bool {
    let mut parts = scopes(workspace).into_iter().flat_map(|it| host.parts(&it)).flatten();
    parts.any(|part| part.label() == super::server::LABEL && would_start(part.as_ref()))
}

fn scopes(workspace: &Utf8Path) -> [Scope; 2] {
    [Scope::User, Scope::Project(workspace.to_owned())]
}

fn would_start(part: &dyn Part) -> bool {
    // This runs for every event, and few files name us at all.
    let text = read_body(part.file()).ok().filter(|text| text.contains(NAME));
    let binary = text.and_then(|text| part.binary(&text).ok()?);
    binary.is_some_and(|binary| super::binary::resolve(&binary).is_some())
}
