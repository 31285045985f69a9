//! Turning one form of a path into another.

use std::borrow::Cow;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf, Utf8Prefix};

/// The path with its links and mapped drives resolved, as far as it exists.
pub fn real_path(path: &Utf8Path) -> Utf8PathBuf {
    let resolve = |base: &Utf8Path| {
        let real = Utf8PathBuf::try_from(dunce::canonicalize(base).ok()?).ok()?;
        // Git and the shells cannot work in the long form of a share.
        let share = real.as_str().strip_prefix(r"\\?\UNC\").map(|it| format!(r"\\{it}").into());
        let real = share.unwrap_or(real);
        Some(real.components().chain(path.strip_prefix(base).ok()?.components()).collect())
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}

/// An absolute path in the form that the system takes at its word. Windows otherwise takes a file
/// called `nul` for the device, and `a.` for `a`.
pub fn literal(path: &Utf8Path) -> Cow<'_, Utf8Path> {
    let mut parts = path.components();
    let Some(Utf8Component::Prefix(prefix)) = parts.next() else { return path.into() };
    let mut literal = Utf8PathBuf::from(match prefix.kind() {
        Utf8Prefix::Disk(letter) if path.is_absolute() => format!(r"\\?\{}:\", char::from(letter)),
        Utf8Prefix::UNC(server, share) => format!(r"\\?\UNC\{server}\{share}\"),
        _ => return path.into(),
    });
    literal.extend(parts);
    literal.into()
}

/// The path that a `file:` URL stands for.
pub fn path_of_url(url: &str) -> Option<Utf8PathBuf> {
    let address = percent_encoding::percent_decode_str(url.strip_prefix("file://")?);
    let address = address.decode_utf8().ok()?;
    let (server, path) = address.split_at(address.find('/')?);
    match (server, cfg!(windows)) {
        ("" | "localhost", false) => Some(path.into()),
        ("" | "localhost", true) => Some(path[1..].replace('/', r"\").into()),
        (_, true) => Some(format!(r"\\{server}{}", path.replace('/', r"\")).into()),
        (_, false) => None,
    }
}
