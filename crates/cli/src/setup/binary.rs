//! Knows this program again in a host's settings.

use std::path::PathBuf;

use camino::{Utf8Path, Utf8PathBuf};

use crate::this_binary::NAME;

/// Whether a program named in a host's settings is this one, at whatever place and version.
pub fn is_ours(program: &str) -> bool {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    let own_name = std::env::current_exe().ok().and_then(|path| Utf8PathBuf::try_from(path).ok());
    name.to_ascii_lowercase().starts_with(NAME)
        || own_name.as_deref().and_then(Utf8Path::file_name) == Some(name)
}

/// What a registration that names `binary` starts on this machine.
pub fn resolve(binary: &Utf8Path) -> Option<PathBuf> {
    let on_path = || which::which_global(NAME).ok().filter(|it| cfg!(unix) && it.is_absolute());
    which::which_global(binary).or_else(|_| which::which(binary)).ok().or_else(on_path)
}

/// The path from the home folder, if it lies there and this system's shells know `~`.
pub fn below_home(binary: &Utf8Path) -> Option<String> {
    let home = super::home().ok().filter(|home| cfg!(unix) && home.parent().is_some())?;
    let real = || binary.strip_prefix(scratch_vault_system::real_path(&home)).ok();
    binary.strip_prefix(&home).ok().or_else(real).map(Utf8Path::to_string)
}

/// A path from a host's settings, which may start at the home folder.
pub fn expand_home(path: &str) -> Utf8PathBuf {
    let rest = ["~/", "$HOME/", "${HOME}/"].iter().find_map(|start| path.strip_prefix(start));
    rest.and_then(|rest| Some(super::home().ok()?.join(rest))).unwrap_or_else(|| path.into())
}
