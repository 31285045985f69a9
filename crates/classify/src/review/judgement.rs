//! The review's answer.

use std::borrow::Cow;

use crate::verdict::Finding;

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

/// What becomes of one file, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    pub(crate) outcome: Outcome,
    pub(crate) kind: Kind,
    pub(crate) rule: &'static str,
    pub(crate) reason: Cow<'static, str>,
    pub(crate) is_sure: bool,
}

impl Judgement {
    /// `outcome` is what the evidence allows, before the kind's setting limits it.
    pub(crate) fn new(
        outcome: Outcome,
        kind: Kind,
        rule: &'static str,
        reason: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { outcome, kind, rule, reason: reason.into(), is_sure: outcome == Outcome::SetAside }
    }

    pub(crate) fn by_name(finding: &Finding, kind: Kind) -> Self {
        let outcome = if finding.takes() { Outcome::SetAside } else { Outcome::Keep };
        Self::new(outcome, kind, finding.rule.id(), finding.reason())
    }

    /// Keep, name or set aside.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// What sort of file it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The stable id of the rule that decided.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The grounds, as a phrase for a person or a model. The wording may change.
    pub fn reason(&self) -> String {
        self.reason.to_string()
    }

    /// Whether it is litter beyond reasonable doubt, even if its kind is only named.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }
}
