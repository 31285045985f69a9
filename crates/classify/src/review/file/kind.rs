//! Telling a file's kind from its name and first bytes.

use super::name::FileName;
use super::vocabulary::{BACKUP, OUTPUT};
use crate::review::Kind;

#[rustfmt::skip]
const EXTENSIONS: &[(Kind, &[&str])] = &[
    (Kind::Document, &["md", "markdown", "mdx", "rst", "adoc", "org", "pdf", "docx"]),
    (Kind::Log, &["log", "err", "stdout", "stderr"]),
    (Kind::Patch, &["patch", "diff", "rej"]),
    (Kind::Image, &["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "ico", "webm", "mp4"]),
    (Kind::Binary, &["class", "o", "obj", "exe", "pdb", "ilk", "rlib", "rmeta"]),
    (Kind::Source, &[
        "rs", "go", "c", "cc", "cpp", "cxx", "h", "hpp", "java", "kt", "kts", "scala", "groovy", "cs",
        "csx", "fs", "fsx", "swift", "m", "dart", "zig", "nim", "hs", "ml", "ex", "exs", "erl", "clj",
        "f90", "cu", "tsx", "jsx", "vue", "svelte", "html", "htm", "css", "scss", "less",
        "ipynb",
    ]),
];

/// How ELF, Mach-O and Java class files start.
const EXECUTABLE_MARKS: &[&[u8]] = &[b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

/// Junk is not told here: it takes more than a name.
pub(super) fn of(name: &FileName, is_script: bool, head: &[u8]) -> Kind {
    if has_backup_extension(name) {
        return Kind::Backup;
    }
    if is_script || (name.extension.is_empty() && head.starts_with(b"#!")) {
        return Kind::Script;
    }
    if matches!(name.written, "a.out" | "rust_out")
        || EXECUTABLE_MARKS.iter().any(|mark| head.starts_with(mark))
    {
        return Kind::Binary;
    }
    match name.extension.as_str() {
        "out" => Kind::Log,
        "txt" if name.has(OUTPUT) => Kind::Log,
        "txt" => Kind::Document,
        _ => EXTENSIONS
            .iter()
            .find(|(_, list)| name.extension_is(list))
            .map_or(Kind::Data, |(kind, _)| *kind),
    }
}

/// `cart.py.bak`, `cart.py~`, `cart.py.backup-20260101`, `cart.py.orig.2`.
fn has_backup_extension(name: &FileName) -> bool {
    let mut extensions = name.written.trim_start_matches('.').rsplit('.');
    let is_number =
        |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'-' | b'_'));
    let last = extensions.find(|part| !is_number(part)).unwrap_or_default();
    let word = last.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    name.written.ends_with('~')
        || (extensions.next().is_some() && BACKUP.iter().any(|it| it.eq_ignore_ascii_case(word)))
}
