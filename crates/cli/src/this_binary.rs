//! Finds the path by which hosts and people should start this program.

use anyhow::Context;
use camino::Utf8PathBuf;

pub const NAME: &str = env!("CARGO_PKG_NAME");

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
