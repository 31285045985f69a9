//! Whether two spellings are one path. The disk decides: Linux can mount one that ignores letter
//! case, and macOS and Windows can have one that does not.

use std::borrow::Cow;

use camino::{Utf8Component, Utf8Path, Utf8PathBuf, Utf8Prefix};
use unicode_normalization::UnicodeNormalization;

use crate::{literal, real_path};

/// A key that is equal for all spellings that some disk would take for one name. It asks no disk,
/// so use it to find candidates, and [`same_path`] to decide.
pub fn fold(text: &str) -> Cow<'_, str> {
    if !text.is_ascii() {
        text.nfc().flat_map(char::to_lowercase).collect()
    } else if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

/// Whether two absolute paths lead to one place, whether or not anything lies there.
pub fn same_path(one: &Utf8Path, other: &Utf8Path) -> bool {
    one == other || same_real_path(&real_path(one), &real_path(other))
}

/// `path` from `root`, with `/`, if it lies strictly inside, however either is spelt. Links are
/// followed only on the way to the root.
pub fn path_below(root: &Utf8Path, path: &Utf8Path) -> Option<String> {
    let path = without_dots(&root.join(path));
    let rest = path.strip_prefix(spelling_of(root, &path)?).ok()?;
    Some(Vec::from_iter(rest).join("/")).filter(|rest| !rest.is_empty())
}

/// The start of the absolute `path` that leads to the folder `root`, if any does: through a link, a
/// mapped drive or another letter case.
pub fn spelling_of<'p>(root: &Utf8Path, path: &'p Utf8Path) -> Option<&'p Utf8Path> {
    if let Some(same) = path.ancestors().find(|above| *above == root) {
        return Some(same);
    }
    // Looking at a share logs in to it, which a path that was merely mentioned must not do.
    if server_of(path).is_some() && server_of(path) != server_of(&real_path(root)) {
        return None;
    }
    // The dot makes a final link be followed.
    let inside = |folder: &Utf8Path| folder.join(".");
    let from_the_top = Vec::from_iter(path.ancestors()).into_iter().rev();
    from_the_top.take_while(|it| it.is_dir()).find(|it| is_one_file(&inside(it), &inside(root)))
}

fn server_of(path: &Utf8Path) -> Option<String> {
    match path.components().next()? {
        Utf8Component::Prefix(prefix) => match prefix.kind() {
            Utf8Prefix::Disk(_) | Utf8Prefix::VerbatimDisk(_) => None,
            Utf8Prefix::UNC(server, _) | Utf8Prefix::VerbatimUNC(server, _) => {
                Some(server.to_lowercase())
            }
            _ => Some(prefix.as_str().into()),
        },
        _ => None,
    }
}

/// Whether `A` and `a` are one name in this folder. It only reads: it looks a name up in the other
/// case, in the nearest folder that has a name with a letter.
pub fn ignores_case(folder: &Utf8Path) -> bool {
    // Every hook asks, and this spares most of them a listing.
    if folder.join(".git").exists() {
        return is_one_file(&folder.join(".git"), &folder.join(".GIT"));
    }
    let answer = |folder: &Utf8Path| {
        let entry = (folder.read_dir_utf8().ok()?.flatten())
            .find(|entry| entry.file_name().bytes().any(|byte| byte.is_ascii_alphabetic()))?;
        let name = entry.file_name();
        let other = Some(name.to_ascii_uppercase()).filter(|upper| upper != name);
        let other = other.unwrap_or_else(|| name.to_ascii_lowercase());
        Some(is_one_file(entry.path(), &folder.join(other)))
    };
    folder.ancestors().find_map(answer).unwrap_or(false)
}

fn same_real_path(mut one: &Utf8Path, mut other: &Utf8Path) -> bool {
    // A folder that is mounted or shared has two real paths, under any names.
    while one != other && !(one.is_dir() && is_one_file(one, other)) {
        let (Some(above), Some(above_other)) = (one.parent(), other.parent()) else { return false };
        if !same_name(one, other, above) {
            return false;
        }
        (one, other) = (above, above_other);
    }
    true
}

fn same_name(one: &Utf8Path, other: &Utf8Path, folder: &Utf8Path) -> bool {
    let (Some(name), Some(other_name)) = (one.file_name(), other.file_name()) else { return false };
    if name == other_name || fold(name) != fold(other_name) {
        return name == other_name;
    }
    if [one, other].into_iter().any(|path| literal(path).symlink_metadata().is_ok()) {
        return is_one_file(one, other);
    }
    // Only writing would tell how a disk treats accents, and nobody means two files by one look.
    name.nfc().eq(other_name.nfc()) || ignores_case(folder)
}

#[cfg(unix)]
fn is_one_file(one: &Utf8Path, other: &Utf8Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |path: &Utf8Path| path.symlink_metadata().ok().map(|it| (it.dev(), it.ino()));
    identity(one).is_some_and(|it| Some(it) == identity(other))
}

#[cfg(windows)]
fn is_one_file(one: &Utf8Path, other: &Utf8Path) -> bool {
    // A file that another program has locked cannot be opened, but its real name can be had.
    let (one, other) = (literal(one), literal(other));
    one.canonicalize().is_ok_and(|real| other.canonicalize().is_ok_and(|it| it == real))
        || same_file::is_same_file(&*one, &*other).unwrap_or(false)
}

fn without_dots(path: &Utf8Path) -> Utf8PathBuf {
    let mut plain = Utf8PathBuf::new();
    for part in path.components() {
        match part {
            Utf8Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
