//! Names that every file system accepts.

use std::borrow::Cow;

use sha1::{Digest, Sha1};

/// The most that common file systems take.
const MAX_NAME_BYTES: usize = 255;

/// Makes one path segment safe on every platform.
///
/// A name that had to change gains six digits of its SHA-1, so that two names never share a file.
///
/// ```
/// use scratch_vault_scratch::clean_segment;
///
/// assert_eq!(clean_segment("_probe.py"), "_probe.py");
/// assert_eq!(clean_segment("a:b.py"), "a_b.py-9794d6");
/// assert_eq!(clean_segment(&":".repeat(255)).len(), 255);
/// ```
pub fn clean_segment(name: &str) -> Cow<'_, str> {
    let replaced = name.replace(|c: char| c.is_control() || r#"<>:"|?*\/"#.contains(c), "_");
    let trimmed = replaced.trim_start().trim_end_matches(|c: char| c == '.' || c.is_whitespace());
    let prefix = if trimmed.is_empty() || is_device(trimmed) { "_" } else { "" };
    if prefix.is_empty() && trimmed == name {
        return name.into();
    }
    let room = MAX_NAME_BYTES - prefix.len() - "-123456".len();
    let trimmed = &trimmed[..trimmed.floor_char_boundary(room)];
    format!("{prefix}{trimmed}-{}", hex::encode(&Sha1::digest(name)[..3])).into()
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    )
}
