//! Files that nobody meant to make.

use crate::review::Kind;
use crate::review::file::File;

/// What follows a stray `>` or `=>` in commands and in code.
const STRAY_WORDS: &[&str] =
    &["0", "1", "2", "echo", "cat", "EOF", "void", "null", "undefined", "true", "false"];

const HOME_FILES: &[&str] = &[
    ".bashrc",
    ".bash_profile",
    ".profile",
    ".zshrc",
    ".zprofile",
    ".gitconfig",
    ".ripgreprc",
    ".codex",
];

/// Under bash, `>nul` and `>$null` make a file.
pub(super) fn is_null_device(file: &File) -> bool {
    file.name.written.eq_ignore_ascii_case("nul") || file.name.written == "$null"
}

/// `pip install a>=1.0` makes `=1.0`, `>2` makes `2`, and an unquoted `=>` makes anything.
pub(super) fn is_redirect_accident(file: &File) -> bool {
    let name = file.name.written;
    let is_unbalanced =
        |(open, close): (char, char)| name.matches(open).count() != name.matches(close).count();
    // `-10.csv` was meant.
    let is_odd = (name.starts_with(['=', '&', '-', ',']) && !has_extension(file))
        || STRAY_WORDS.contains(&name)
        || name.strip_suffix(['s', '%']).is_some_and(|number| number.parse::<u32>().is_ok())
        || name.chars().all(|c| !c.is_alphanumeric() && c != '_')
        || [('(', ')'), ('[', ']'), ('{', '}')].into_iter().any(is_unbalanced)
        || (file.name.extension.is_empty() && name.contains(" -"));
    let is_a_version = name.strip_prefix('=').is_some_and(|it| it.starts_with(char::is_numeric));
    file.kind == Kind::Data && is_odd && (is_a_version || file.is_at_root())
}

/// A line of an answer or of a commit message, which some command took for a path.
pub(super) fn is_sentence(file: &File) -> bool {
    file.name.written.split(' ').count() > 2 && !has_extension(file) && file.is_at_root()
}

fn has_extension(file: &File) -> bool {
    let extension = &file.name.extension;
    extension.starts_with(char::is_alphabetic) && extension.chars().all(char::is_alphanumeric)
}

/// What hosts, bundlers, editors and crashes leave behind.
pub(super) fn is_tool_leftover(file: &File) -> bool {
    let (name, written) = (&file.name, file.name.written);
    (written.starts_with("tmpclaude-") && written.ends_with("-cwd"))
        || (name.stem.contains(".timestamp-") && name.extension_is(&["mjs", "cjs", "js"]))
        || name.stem.ends_with(".vitest-temp")
        || name.extension_is(&["swp", "swo", "stackdump"])
        || (name.stem.starts_with("hs_err_pid") && name.extension == "log")
        || (name.stem == "core" && name.extension.len() > 2 && name.extension.bytes().all(|b| b.is_ascii_digit()))
        // A host that writes atomically and is interrupted: `cart.py.tmp.4711.1767000000000`.
        || written.split_once(".tmp.").is_some_and(|(_, rest)| rest.bytes().all(|b| b.is_ascii_digit() || b == b'.'))
}

/// What a database or a syncing program keeps beside a file. It may hold the only copy of something.
pub(super) fn is_side_file(file: &File) -> bool {
    let name = &file.name;
    name.extension.rsplit_once('-').is_some_and(|(_, it)| matches!(it, "wal" | "shm" | "journal"))
        || ["sync-conflict-", "conflicted copy"].iter().any(|it| name.stem.contains(it))
}

/// A sandbox hides these by mounting an empty file over each, and may leave that file behind.
pub(super) fn is_sandbox_stub(file: &File) -> bool {
    HOME_FILES.contains(&file.name.written) && file.head.is_empty() && file.is_at_root()
}
