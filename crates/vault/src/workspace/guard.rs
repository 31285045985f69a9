//! What the caller knows about a workspace and this crate does not.

/// Answers questions about paths in a workspace. Any `Fn(&str) -> Judgement` is one.
pub trait Guard {
    /// Judges a workspace-relative path with `/` separators, as if no file were there yet.
    ///
    /// When a link is on the way, the real location is among the paths asked about.
    fn judge(&self, relative_path: &str) -> Judgement;
}

impl<F: Fn(&str) -> Judgement> Guard for F {
    fn judge(&self, relative_path: &str) -> Judgement {
        self(relative_path)
    }
}

/// A [`Guard`]'s answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// What the classifier would do with the path. It is only reported.
    pub action: String,
    /// The id of the rule that says so. It is only reported.
    pub rule: String,
    /// Why the file must stay where it is, if it must.
    pub protection: Option<Protection>,
}

impl Judgement {
    /// The classifier's verdict on a path that nothing protects.
    pub fn new(action: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { action: action.into(), rule: rule.into(), protection: None }
    }

    /// Protects the path. Where several apply, give [`Protection::ProtectedFolder`].
    #[must_use]
    pub fn protection(self, protection: impl Into<Option<Protection>>) -> Self {
        Self { protection: protection.into(), ..self }
    }
}

/// Why import refuses a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Protection {
    /// It is in a protected folder. Promote also refuses to reach one through a link.
    ProtectedFolder,
    /// The user's settings exclude it.
    Excluded,
    /// It is a project manifest.
    Manifest,
    /// Git tracks it.
    Tracked,
}

impl Protection {
    pub(crate) fn explain(self) -> &'static str {
        match self {
            Self::ProtectedFolder => "is in a protected folder",
            Self::Excluded => "matches excludeGlobs",
            Self::Manifest => "is a project manifest",
            Self::Tracked => "is tracked by Git",
        }
    }
}
