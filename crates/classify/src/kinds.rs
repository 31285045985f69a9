//! The sorts of file, and what can become of each.

/// What becomes of a file. The order is from mildest to strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// It may be wanted, and stays.
    Keep,
    /// It is probably litter. It stays, and the person is told.
    Name,
    /// It is litter that this session made. It is archived and leaves.
    SetAside,
}

impl Outcome {
    /// `keep`, `name` or `set-aside`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Name => "name",
            Self::SetAside => "set-aside",
        }
    }

    /// The inverse of [`id`](Self::id).
    pub fn from_id(id: &str) -> Option<Self> {
        [Self::Keep, Self::Name, Self::SetAside].into_iter().find(|outcome| outcome.id() == id)
    }
}

/// What sort of file it is. [`Rules::kind`](crate::Rules::kind) sets what becomes of each sort's
/// litter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A file with a script's extension, or with none and a `#!` line.
    Script,
    /// `nul`, a redirect accident, a tool's temporary file, an exact backup of a tracked file or a
    /// used commit message.
    Junk,
    /// Any other backup copy.
    Backup,
    /// Markdown and other prose.
    Document,
    /// A command's captured output.
    Log,
    /// A picture or a recording.
    Image,
    /// A diff.
    Patch,
    /// Source that is not a script: a compiled language, a component, a page.
    Source,
    /// What a compiler made.
    Binary,
    /// JSON, tables, archives, and whatever is of no other kind.
    Data,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Script,
        Self::Junk,
        Self::Backup,
        Self::Document,
        Self::Log,
        Self::Image,
        Self::Patch,
        Self::Source,
        Self::Binary,
        Self::Data,
    ];

    /// The stable name that settings and JSON output use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Script => "script",
            Self::Junk => "junk",
            Self::Backup => "backup",
            Self::Document => "document",
            Self::Log => "log",
            Self::Image => "image",
            Self::Patch => "patch",
            Self::Source => "source",
            Self::Binary => "binary",
            Self::Data => "data",
        }
    }

    /// The inverse of [`id`](Self::id).
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.id() == id)
    }

    /// The most that happens to litter of this kind, unless the rules say otherwise.
    pub fn default_outcome(self) -> Outcome {
        match self {
            Self::Script | Self::Junk => Outcome::SetAside,
            _ => Outcome::Name,
        }
    }
}
