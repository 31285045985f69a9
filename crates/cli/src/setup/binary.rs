//! Finds the path by which hosts should start this program, and knows it again in their settings.

use anyhow::Context;
use camino::{Utf8Path, Utf8PathBuf};

const NAME: &str = env!("CARGO_BIN_NAME");

/// This program's absolute path.
///
/// A link on `PATH` is preferred to its target, which package managers change with each version.
pub fn this_binary() -> anyhow::Result<Utf8PathBuf> {
    let real = std::env::current_exe()
        .and_then(dunce::canonicalize)
        .context("cannot find this program's own path")?;
    let on_path = which::which_global(NAME).ok().filter(|found| {
        found.is_absolute() && dunce::canonicalize(found).is_ok_and(|target| target == real)
    });
    Ok(on_path.unwrap_or(real).try_into()?)
}

/// Whether a program named in a host's settings is this one, at whatever place and version.
pub fn is_ours(program: &str) -> bool {
    let name = program.rsplit(['/', '\\']).next().unwrap_or(program);
    let own_name = std::env::current_exe().ok().and_then(|path| Utf8PathBuf::try_from(path).ok());
    name.to_ascii_lowercase().starts_with(NAME)
        || own_name.as_deref().and_then(Utf8Path::file_name) == Some(name)
}
