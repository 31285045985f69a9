//! Where a path lies, judged by its text alone.

use typed_path::{Utf8WindowsPath, Utf8WindowsPrefix};

use crate::text::{pieces, same_but_for_case};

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
    #[inline]
    pub(crate) fn same(self, a: &str, b: &str) -> bool {
        match self {
            Self::Posix => a == b,
            Self::Windows => same_but_for_case(a, b),
        }
    }

    fn is_separator(self, byte: u8) -> bool {
        byte == b'/' || (byte == b'\\' && self == Self::Windows)
    }

    /// Walks `path` on from the folder `segments`.
    fn walk<'a>(self, segments: &mut Vec<&'a str>, path: &'a str) {
        for segment in pieces(path, |byte| self.is_separator(byte)) {
            match segment {
                "." => {}
                ".." => drop(segments.pop()),
                // Windows drops a name's trailing dots and spaces, so `src.` is `src`.
                _ if self == Self::Windows && segment.ends_with(['.', ' ']) => {
                    let name = segment.trim_end_matches(['.', ' ']);
                    segments.extend((!name.is_empty()).then_some(name));
                }
                _ => segments.push(segment),
            }
        }
    }

    fn split_volume(self, path: &str) -> (Option<Volume>, &str) {
        match (self, path.as_bytes()) {
            (Self::Windows, [letter, b':', ..]) if letter.is_ascii_alphabetic() => {
                (Some(Volume::Drive(letter.to_ascii_lowercase().into())), &path[2..])
            }
            (Self::Windows, [b'/' | b'\\', b'/' | b'\\', ..]) => Self::split_long_prefix(path),
            _ => (None, path),
        }
    }

    fn split_long_prefix(path: &str) -> (Option<Volume>, &str) {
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
        let mut segments = Vec::new();
        style.walk(&mut segments, rest);
        let segments = segments.into_iter().map(str::to_owned).collect();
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
        let rooted = rest.bytes().next().is_some_and(|byte| self.style.is_separator(byte));
        if volume.is_some() && !rooted {
            // `C:a.py` starts from that drive's current folder, which is not known here.
            return None;
        }
        let mut all = Vec::with_capacity(16);
        if !rooted {
            all.extend(self.segments.iter().map(String::as_str));
        }
        self.style.walk(&mut all, rest);
        let (root, below) = all.split_at_checked(self.segments.len())?;
        let inside = root.iter().zip(&self.segments).all(|(a, b)| self.style.same(a, b));
        (inside && !below.is_empty()).then(|| below.join("/"))
    }
}
