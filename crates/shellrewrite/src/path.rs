//! Paths as a shell spells them, resolved without asking the disk.
//!
//! A *normal* path is absolute, has `/` between its parts, and holds no `.` or `..`.

use std::borrow::Cow;

use crate::Shell;

/// The rules that paths follow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathStyle {
    /// One root, `/` as the separator, and letter case matters.
    Posix,
    /// The same on a disk where letter case does not matter, as is usual on macOS.
    PosixIgnoringCase,
    /// Drives and shares, either separator, and letter case does not matter.
    Windows,
}

impl PathStyle {
    /// The style of the platform that this was compiled for.
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The spelling in which equal names have equal bytes.
    pub(crate) fn fold(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Posix => text.into(),
            _ if text.is_ascii() => text.to_ascii_lowercase().into(),
            _ => text.chars().flat_map(char::to_lowercase).collect(),
        }
    }

    pub(crate) fn same(self, a: &str, b: &str) -> bool {
        match self {
            Self::Posix => a == b,
            _ if a.is_ascii() => a.eq_ignore_ascii_case(b),
            _ => self.fold(a) == self.fold(b),
        }
    }

    /// A normal path as the platform writes it.
    pub(crate) fn display(self, normal: &str) -> String {
        match self {
            Self::Windows => normal.replace('/', "\\"),
            _ => normal.to_owned(),
        }
    }
}

/// The workspace's spellings, and the rules for resolving paths against it.
#[derive(Debug, Clone)]
pub(crate) struct Workspace {
    pub shell: Shell,
    pub style: PathStyle,
    roots: Vec<String>,
}

impl Workspace {
    pub fn new(shell: Shell, style: PathStyle, roots: &[String]) -> Self {
        let mut workspace = Self { shell, style, roots: Vec::new() };
        workspace.roots = roots.iter().filter_map(|root| workspace.resolve(None, root)).collect();
        workspace
    }

    pub fn root(&self) -> &str {
        self.roots.first().map_or("", |root| root)
    }

    /// `text` with `/` for every separator. PowerShell takes `\` as one on every platform.
    pub fn slashed<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let backslashes = self.style == PathStyle::Windows || self.shell == Shell::PowerShell;
        if backslashes && text.contains('\\') {
            text.replace('\\', "/").into()
        } else {
            text.into()
        }
    }

    pub fn is_absolute(&self, text: &str) -> bool {
        self.split_root(&self.slashed(text)).is_some()
    }

    /// The normal path that `text` names from the normal folder `base`.
    pub fn resolve(&self, base: Option<&str>, text: &str) -> Option<String> {
        let text = self.slashed(text);
        let (root, below, rest) = match self.split_root(&text) {
            Some((root, rest)) => (root, "", rest),
            None => {
                let (root, below) = self.split_root(base?)?;
                (root, if text.starts_with('/') { "" } else { below }, &*text)
            }
        };
        let mut path = String::with_capacity(root.len() + below.len() + rest.len() + 2);
        path.push_str(&root);
        for part in below.split('/').chain(rest.split('/')) {
            match part {
                "" | "." => {}
                ".." => path.truncate(path.rfind('/').unwrap_or(0).max(root.len())),
                _ => path.extend(["/", part]),
            }
        }
        if path.len() == root.len() {
            path.push('/');
        }
        Some(path)
    }

    /// Splits an absolute path into its drive or share, empty on POSIX, and the rest.
    fn split_root<'t>(&self, text: &'t str) -> Option<(Cow<'t, str>, &'t str)> {
        if self.style != PathStyle::Windows {
            return text.starts_with('/').then_some(("".into(), text));
        }
        let share = text.strip_prefix("//?/UNC/");
        let text = text.strip_prefix("//?/").unwrap_or(text);
        if let Some(share) = share.or_else(|| text.strip_prefix("//")) {
            let end = share.match_indices('/').nth(1).map_or(share.len(), |(at, _)| at);
            return Some((format!("//{}", &share[..end]).into(), &share[end..]));
        }
        match *text.as_bytes() {
            [drive, b':'] | [drive, b':', b'/', ..] if drive.is_ascii_alphabetic() => {
                Some((text[..2].into(), &text[2..]))
            }
            // Git Bash spells `C:\` as `/c/`.
            [b'/', drive] | [b'/', drive, b'/', ..]
                if drive.is_ascii_alphabetic() && self.shell == Shell::Bash =>
            {
                Some((format!("{}:", char::from(drive.to_ascii_uppercase())).into(), &text[2..]))
            }
            _ => None,
        }
    }

    /// The part of a normal path below the workspace: empty for the workspace itself.
    pub fn relative<'p>(&self, normal: &'p str) -> Option<&'p str> {
        self.roots.iter().find_map(|root| {
            let root = root.trim_end_matches('/');
            let (head, rest) = normal.split_at_checked(root.len())?;
            let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
            self.style.same(head, root).then_some(rest)
        })
    }
}

/// The last part of a path, under either separator.
pub(crate) fn file_name(path: &str) -> &str {
    let is_separator = |byte| matches!(byte, b'/' | b'\\');
    path.bytes().rposition(is_separator).map_or(path, |at| &path[at + 1..])
}

/// A path's file name without its extension, and that extension, which may be empty.
pub(crate) fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

/// The folders above a relative path, outermost first.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    path.bytes().enumerate().filter(|&(_, byte)| byte == b'/').map(|(at, _)| &path[..at])
}

/// Whether `path` lies somewhere in `folder`.
pub(crate) fn is_below(path: &str, folder: &str) -> bool {
    path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// The last parts of a path that hold wherever it starts: those after its last `.` or `..`, and
/// after its last unknown folder.
pub(crate) fn tail(text: &str, unknown: Option<usize>) -> &str {
    let text = text.trim_end_matches('/');
    let mut start = text.len();
    for part in text.rsplit('/') {
        let at = if start == text.len() { start - part.len() } else { start - part.len() - 1 };
        let is_unknown = unknown.is_some_and(|unknown| (at..at + part.len()).contains(&unknown));
        if matches!(part, "" | "." | "..") || is_unknown && start < text.len() {
            break;
        }
        start = at;
        if is_unknown {
            break;
        }
    }
    &text[start..]
}
