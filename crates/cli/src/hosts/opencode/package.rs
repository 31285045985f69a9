//! The npm package for OpenCode. From Git it installs only a repository's root.

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::adapters::{self, DSH_PACKAGE_NAME};
use scratch_vault_system::path_of_url;
use serde_json::json;

use super::{OpenCode, SETTINGS_FILES};
use crate::setup::package::{self, File, Installed, Package};
use crate::setup::{self, Scope, Setup};

const NAME: &str = "scratch-vault-opencode";
const ENTRY: &str = "opencode/index.js";

impl Package for OpenCode {
    fn files(&self) -> Vec<File> {
        let manifest = package::manifest(json!({
            "name": NAME,
            "license": env!("CARGO_PKG_LICENSE"),
            "type": "module",
            "exports": { "./server": format!("./{ENTRY}") },
            "files": [package::PROGRAMS, "opencode"],
        }));
        vec![
            File::json("", package::NPM_MANIFEST, &manifest),
            // Wired to no binary, it starts the one that the package carries.
            File::text("", ENTRY, adapters::opencode_plugin("".into())),
        ]
    }

    fn installed(&self, workspace: &Utf8Path) -> anyhow::Result<Option<Installed>> {
        let project = self.folder(&Scope::Project(workspace.to_owned()))?;
        let folders = [self.folder(&Scope::User)?, workspace.to_owned(), project];
        for file in folders.iter().flat_map(|folder| SETTINGS_FILES.map(|name| folder.join(name))) {
            let settings = setup::read_json(&file)?;
            let plugins = settings["plugin"].as_array().into_iter().flatten();
            // An entry is a source, or a source with options.
            let mut sources = plugins.filter_map(|entry| entry.as_str().or(entry[0].as_str()));
            if let Some(folder) = sources.find_map(|source| our_folder(source, &file)) {
                let removal = format!("take it out of `plugin` in {file}");
                return Ok(Some(Installed { folder, hooks: None, removal, obstacles: Vec::new() }));
            }
        }
        Ok(None)
    }
}

/// Where the package lies that an entry of a settings file names, if it is ours.
fn our_folder(source: &str, settings: &Utf8Path) -> Option<Utf8PathBuf> {
    let named = settings.parent()?.join(path_of_url(source).unwrap_or_else(|| source.into()));
    let mut fetched = Scope::User.folder("XDG_CACHE_HOME", ".cache").ok()?;
    fetched.extend(["opencode", "packages"]);
    // Windows allows no colon in a folder's name.
    let source = if cfg!(windows) { source.replace(':', "_") } else { source.to_owned() };
    let installs = [fetched.join(&source), fetched.join(format!("{source}@latest"))];
    // On the branch the package has DSH's name.
    let modules = installs.iter().flat_map(|folder| {
        [NAME, DSH_PACKAGE_NAME].map(|name| folder.join("node_modules").join(name))
    });
    let is_ours = |it: &Utf8PathBuf| {
        it.join(ENTRY).is_file() && package::programs_in(it).join(package::NAME).is_file()
    };
    [named].into_iter().chain(modules).find(is_ours)
}
