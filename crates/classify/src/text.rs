//! Taking short paths apart. At these lengths, plain loops over bytes beat `str`'s searchers.

/// The non-empty runs between separators, which must be ASCII.
pub(crate) fn pieces(text: &str, is_separator: impl Fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let mut start = 0;
    text.as_bytes().split(move |&byte| is_separator(byte)).filter_map(move |run| {
        let piece = &text[start..start + run.len()];
        start += run.len() + 1;
        (!piece.is_empty()).then_some(piece)
    })
}

/// The segments of a workspace-relative path.
pub(crate) fn segments(relative: &str) -> impl Iterator<Item = &str> {
    pieces(relative, |byte| byte == b'/')
}

/// The folder (empty for the root) and the file name of a workspace-relative path.
pub(crate) fn split(relative: &str) -> (&str, &str) {
    match relative.bytes().rposition(|byte| byte == b'/') {
        Some(slash) => (&relative[..slash], &relative[slash + 1..]),
        None => ("", relative),
    }
}

/// The inverse of [`split`].
pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}

/// The stem, and the extension without its dot. A leading dot starts none, so `.env` has none.
pub(crate) fn split_extension(name: &str) -> (&str, &str) {
    match name.bytes().rposition(|byte| byte == b'.') {
        Some(dot) if dot > 0 => (&name[..dot], &name[dot + 1..]),
        _ => (name, ""),
    }
}

#[inline]
pub(crate) fn same_but_for_case(a: &str, b: &str) -> bool {
    a.len() == b.len()
        && (a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase()))
}
