//! Where a path lies, judged by its text alone.

use typed_path::{Utf8WindowsPath, Utf8WindowsPrefix};

/// Whose rules a path follows. Either can be used on any platform.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PathStyle {
    /// `/` separates, and letter case matters.
    Posix,
    /// `/` and `\` separate, letter case does not matter, and a path may name a drive or a share.
    Windows,
}

impl PathStyle {
    /// The style of the platform that this was built for.
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// Whether two names stand for the same file.
    pub(crate) fn same(self, a: &str, b: &str) -> bool {
        match self {
            Self::Posix => a == b,
            Self::Windows => same_but_for_case(a, b),
        }
    }

    fn segments(self, path: &str) -> impl Iterator<Item = &str> {
        let windows = self == Self::Windows;
        path.split(move |c| c == '/' || (windows && c == '\\'))
            // Windows drops a name's trailing dots and spaces, so `src.` is `src`.
            .map(move |s| if windows && s != ".." { s.trim_end_matches(['.', ' ']) } else { s })
            .filter(|segment| !matches!(*segment, "" | "."))
    }

    fn split_volume(self, path: &str) -> (Option<Volume>, &str) {
        if self == Self::Posix {
            return (None, path);
        }
        let components = Utf8WindowsPath::new(path).components();
        let Some(prefix) = components.prefix() else {
            return (None, path);
        };
        let volume = match prefix.kind() {
            Utf8WindowsPrefix::Disk(letter) | Utf8WindowsPrefix::VerbatimDisk(letter) => {
                Volume::Drive(letter.to_ascii_lowercase())
            }
            Utf8WindowsPrefix::UNC(server, share)
            | Utf8WindowsPrefix::VerbatimUNC(server, share) => {
                Volume::Named(format!("{server}/{share}").to_lowercase())
            }
            Utf8WindowsPrefix::Verbatim(name) | Utf8WindowsPrefix::DeviceNS(name) => {
                match name.as_bytes() {
                    [letter, b':'] => Volume::Drive(letter.to_ascii_lowercase().into()),
                    _ => Volume::Named(name.to_lowercase()),
                }
            }
        };
        (Some(volume), path.get(prefix.as_str().len()..).unwrap_or_default())
    }
}

pub(crate) fn same_but_for_case(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b)
        || (!a.is_ascii() && !b.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Volume {
    Drive(char),
    Named(String),
}

/// The folder that an agent works in.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Workspace {
    root: String,
    style: PathStyle,
    volume: Option<Volume>,
    segments: Vec<String>,
}

impl Workspace {
    /// A workspace at the absolute path `root`.
    pub fn new(root: &str, style: PathStyle) -> Self {
        let (volume, rest) = style.split_volume(root);
        let segments = resolve(style.segments(rest)).into_iter().map(str::to_owned).collect();
        Self { root: root.to_owned(), style, volume, segments }
    }

    /// The root, as it was given.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The rules that its paths follow.
    pub fn style(&self) -> PathStyle {
        self.style
    }

    /// `path`, which is absolute or starts from the root, as a `/`-separated path from the root.
    /// `None` unless it lies strictly inside. Links are not resolved.
    ///
    /// ```
    /// use scratch_vault_classify::{PathStyle, Workspace};
    ///
    /// let workspace = Workspace::new(r"C:\shop", PathStyle::Windows);
    /// assert_eq!(workspace.relative(r"\\?\c:\Shop\tools\a.py").as_deref(), Some("tools/a.py"));
    /// assert_eq!(workspace.relative(r"tools\..\..\a.py"), None);
    /// ```
    pub fn relative(&self, path: &str) -> Option<String> {
        let (volume, rest) = self.style.split_volume(path);
        if volume.is_some() && volume != self.volume {
            return None;
        }
        let rooted =
            rest.starts_with('/') || (self.style == PathStyle::Windows && rest.starts_with('\\'));
        if volume.is_some() && !rooted {
            // `C:a.py` starts from that drive's current folder, which is not known here.
            return None;
        }
        let start = if rooted { &[] } else { &self.segments[..] };
        let all = resolve(start.iter().map(String::as_str).chain(self.style.segments(rest)));
        let (root, below) = all.split_at_checked(self.segments.len())?;
        let inside = root.iter().zip(&self.segments).all(|(a, b)| self.style.same(a, b));
        (inside && !below.is_empty()).then(|| below.join("/"))
    }
}

fn resolve<'a>(segments: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut resolved = Vec::with_capacity(16);
    for segment in segments {
        if segment == ".." {
            resolved.pop();
        } else {
            resolved.push(segment);
        }
    }
    resolved
}

/// The folder (empty for the root) and the file name of a workspace-relative path.
pub(crate) fn split(relative: &str) -> (&str, &str) {
    relative.rsplit_once('/').unwrap_or(("", relative))
}

/// The inverse of [`split`].
pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}
