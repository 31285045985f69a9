//! Entry ids, which double as folder names.

const MAX_LENGTH: usize = 128;

/// Whether `id` names one folder directly below `entries/`, on every system.
pub(crate) fn is_safe(id: &str) -> bool {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.');
    (1..=MAX_LENGTH).contains(&id.len())
        && id.bytes().all(plain)
        // Windows drops a final dot, so `a.` would name the folder of `a`.
        && !id.ends_with('.')
        && !names_windows_device(id)
}

/// The ids in a file that has one a line. A last line without its end may be half an id.
pub(crate) fn in_whole_lines(text: &[u8]) -> impl Iterator<Item = String> {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let lines = lines.filter_map(|line| str::from_utf8(line.strip_suffix(b"\n")?).ok());
    lines.filter(|id| is_safe(id)).map(str::to_owned)
}

fn names_windows_device(id: &str) -> bool {
    let stem = id.split_once('.').map_or(id, |(stem, _)| stem).as_bytes();
    let is_one_of = |name: &[u8], devices: &[&str]| {
        devices.iter().any(|device| name.eq_ignore_ascii_case(device.as_bytes()))
    };
    match stem {
        [name @ .., b'0'..=b'9'] => is_one_of(name, &["com", "lpt"]),
        name => is_one_of(name, &["con", "prn", "aux", "nul"]),
    }
}

/// `YYYYMMDDHHMMSS-xxxxxx` for a record with this `ts`.
pub(crate) fn generate(ts: &str, random: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(random);
    let second = ts.chars().filter(char::is_ascii_digit).take(14);
    second.chain(['-']).chain(std::iter::repeat_with(|| rng.digit(36)).take(6)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_names_are_ids() {
        for id in ["20261225154122-9fbmmu", "a", "old_1.2", "console", "com10"] {
            assert!(is_safe(id), "{id}");
        }
        for id in ["", ".", "..", "../x", "/x", "a/b", r"a\b", "C:", "a.", "a ", "NUL", "com1.x"] {
            assert!(!is_safe(id), "{id}");
        }
    }
}
