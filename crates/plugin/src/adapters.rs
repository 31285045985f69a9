//! The thin JavaScript adapters, as files to install. They hold no rules: each talks to `scratch-vault serve`.

use camino::Utf8Path;
use serde_json::json;

/// The name of the DSH package. It differs from the original plugin's, so that neither replaces the other unasked.
pub const DSH_PACKAGE_NAME: &str = "scratch-vault-dsh";

const CLIENT: &str = include_str!("../adapters/shared/client.js");
const UNWIRED: &str = "const WIRED_BINARY = ''";

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../adapters/", $name)))),*] };
}

const DSH_FILES: &[(&str, &str)] = files![
    "dsh/calls.js",
    "dsh/command.js",
    "dsh/cordis.patch.yml",
    "dsh/freshness.js",
    "dsh/host.js",
    "dsh/icon.svg",
    "dsh/index.js",
    "dsh/locale/en.json",
    "dsh/locale/zh-TW.json",
    "dsh/locale/zh.json",
    "dsh/panel/card.js",
    "dsh/panel/changes.js",
    "dsh/panel/client.js",
    "dsh/panel/controls.js",
    "dsh/panel/engine.js",
    "dsh/panel/history.js",
    "dsh/panel/index.js",
    "dsh/panel/language.js",
    "dsh/panel/panel.css",
    "dsh/panel/react.js",
    "dsh/panel/row.js",
    "dsh/panel/settings.js",
    "dsh/panel/signal.js",
    "dsh/panel/tab.js",
    "dsh/panel/turn.js",
    "dsh/panel/viewer.js",
    "dsh/panel/words-en.js",
    "dsh/panel/words-zh-hans.js",
    "dsh/panel/words-zh-hant.js",
    "dsh/prompt.js",
    "dsh/routes.js",
    "dsh/sandbox.js",
    "dsh/sessions.js",
    "dsh/shells.js",
    "dsh/tools.js",
    "dsh/translate.js",
    "dsh/turns.js"
];

/// One file of a package.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackageFile {
    /// Its path in the package, with `/`. It may be in a subfolder.
    pub name: &'static str,
    /// Its text.
    pub content: String,
}

/// The package for `dsh plugin add`. It starts `binary` if that is given and exists; else one that the package
/// carries in `plugin/bin`; else the one on `PATH`.
///
/// ```
/// let files = scratch_vault_plugin::adapters::dsh_package(Some("/opt/bin/scratch-vault".into()));
/// assert!(files.iter().any(|file| file.content.contains("/opt/bin/scratch-vault")));
/// ```
pub fn dsh_package(binary: Option<&Utf8Path>) -> Vec<PackageFile> {
    let manifest = json!({
        "name": DSH_PACKAGE_NAME,
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Keeps an agent's throwaway scripts out of the workspace, and archives them in a vault",
        "license": "MIT",
        "type": "module",
        "main": "./dsh/index.js",
        "exports": {
            ".": "./dsh/index.js",
            "./client": "./dsh/panel/client.js",
            "./icon": "./dsh/icon.svg",
            "./locale/*.json": "./dsh/locale/*.json",
            "./package.json": "./package.json",
        },
        "engines": { "node": ">=22" },
        "dsh": {
            "bundle": { "patch": "./dsh/cordis.patch.yml" },
            "client": { "platform": "web", "inject": ["@deepseek-ai/dsh-client-ui-conversation"] },
        },
        "files": ["dsh", "shared", "plugin/bin"],
    });
    let generated =
        [("package.json", format!("{manifest:#}\n")), ("shared/client.js", client(binary))];
    let copied = DSH_FILES.iter().map(|&(name, content)| (name, content.to_owned()));
    generated
        .into_iter()
        .chain(copied)
        .map(|(name, content)| PackageFile { name, content })
        .collect()
}

/// The OpenCode plugin as one file, wired to `binary`. With an empty path it starts the binary that its package carries.
pub fn opencode_plugin(binary: &Utf8Path) -> String {
    one_file(
        binary,
        files![
            "in-place/conversations.js",
            "opencode/calls.js",
            "opencode/screen.js",
            "opencode/index.js"
        ],
    )
}

/// The pi extension as one file, wired to `binary`.
pub fn pi_extension(binary: &Utf8Path) -> String {
    one_file(binary, files!["in-place/conversations.js", "pi/index.js"])
}

/// Joins the `serve` client and these modules, of which only the last keeps its exports. Each import has to be one
/// line, and no two modules may declare the same name.
fn one_file(binary: &Utf8Path, modules: &[(&str, &str)]) -> String {
    let client = client(Some(binary));
    let texts = [client.as_str()].into_iter().chain(modules.iter().map(|(_, text)| *text));
    let mut imports = std::collections::HashSet::new();
    let mut joined = String::new();
    for (index, text) in texts.enumerate() {
        for line in text.split_inclusive('\n') {
            if line.starts_with("import ") && (line.contains(" from '.") || !imports.insert(line)) {
                continue;
            }
            joined +=
                line.strip_prefix("export ").filter(|_| index < modules.len()).unwrap_or(line);
        }
    }
    joined
}

fn client(binary: Option<&Utf8Path>) -> String {
    binary.map_or(CLIENT.into(), |binary| {
        CLIENT.replacen(UNWIRED, &format!("const WIRED_BINARY = {}", json!(binary)), 1)
    })
}
