//! The classifier's answer.

use std::borrow::Cow;

/// What should become of a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    /// It belongs in the workspace.
    Keep,
    /// It is scratch.
    Vault,
}

impl Action {
    /// `keep` or `vault`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Keep => "keep",
            Self::Vault => "vault",
        }
    }
}

/// The rule or guard that decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Keep: the classifier is switched off.
    Disabled,
    /// Keep: the path is not strictly inside the workspace.
    OutsideWorkspace,
    /// Keep: the user's allowlist names it.
    Excluded,
    /// Keep: it is already on disk.
    ExistingFile,
    /// Keep: it lies below a protected folder.
    ProtectedDir,
    /// Vault: it lies below a scratch folder.
    ScratchDir,
    /// Vault: a script with a name that marks it as scratch.
    ScratchName,
    /// Vault: a script at a project's root, named as agents name their throwaway ones.
    RootScratchName,
    /// Vault: a script at the root of a workspace that has no manifest.
    BareRootScript,
    /// Keep: nothing marks it as scratch.
    NoRule,
    /// Keep: it is a project manifest.
    Manifest,
    /// Keep: a language, tool or framework gives its name a meaning.
    ConventionalName,
    /// Keep: it is a module of a package.
    PackageModule,
    /// Keep: its `tmp/` or `scratch/` lies inside the source tree.
    SourceFolder,
    /// Keep: it is named as the test of a module beside it.
    ModuleTest,
    /// Keep: it was promoted from the vault.
    Promoted,
    /// Keep: the user's own message names it.
    NamedByUser,
    /// Keep: Git tracks a file at that path.
    Tracked,
    /// Keep: Git tracks files like it in that folder.
    TrackedPeers,
    /// Keep: Git may track it or files like it, and could not be asked.
    GitUnavailable,
}

impl Rule {
    /// The stable name that JSON output and the ledger use.
    pub fn id(self) -> &'static str {
        match self {
            Self::Disabled => "disabled",
            Self::OutsideWorkspace => "outside-workspace",
            Self::Excluded => "excluded",
            Self::ExistingFile => "existing-file",
            Self::ProtectedDir => "protected-dir",
            Self::ScratchDir => "scratch-dir",
            Self::ScratchName => "scratch-name",
            Self::RootScratchName => "root-scratch-name",
            Self::BareRootScript => "bare-root-script",
            Self::NoRule => "no-rule",
            Self::Manifest => "manifest",
            Self::ConventionalName => "conventional-name",
            Self::PackageModule => "package-module",
            Self::SourceFolder => "source-folder",
            Self::ModuleTest => "module-test",
            Self::Promoted => "promoted",
            Self::NamedByUser => "named-by-user",
            Self::Tracked => "tracked",
            Self::TrackedPeers => "tracked-peers",
            Self::GitUnavailable => "git-unavailable",
        }
    }

    /// What the rule does with a file.
    pub fn action(self) -> Action {
        match self {
            Self::ScratchDir | Self::ScratchName | Self::RootScratchName | Self::BareRootScript => {
                Action::Vault
            }
            _ => Action::Keep,
        }
    }

    /// The key in the settings file that governs the rule, if one does.
    pub fn setting(self) -> Option<&'static str> {
        match self {
            Self::Excluded => Some("excludeGlobs"),
            Self::ProtectedDir => Some("protectDirs"),
            Self::ScratchDir => Some("scratchDirNames"),
            Self::ScratchName => Some("scriptNamePatterns"),
            Self::RootScratchName => Some("rootScratchPatterns"),
            Self::BareRootScript => Some("treatBareRootScriptsAsScratch"),
            _ => None,
        }
    }
}

/// A rule that fired, with its grounds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Finding {
    pub rule: Rule,
    /// Whether a list that the user wrote takes the file.
    pub is_users_choice: bool,
    why: &'static str,
    pattern: Option<Cow<'static, str>>,
}

impl Finding {
    pub fn new(rule: Rule, why: &'static str) -> Self {
        Self { rule, is_users_choice: false, why, pattern: None }
    }

    pub fn matching(self, pattern: impl Into<Cow<'static, str>>) -> Self {
        Self { pattern: Some(pattern.into()), ..self }
    }

    pub fn takes(&self) -> bool {
        self.rule.action() == Action::Vault
    }

    pub fn reason(&self) -> String {
        match &self.pattern {
            Some(pattern) => format!("{} ({pattern})", self.why),
            None => self.why.to_owned(),
        }
    }
}

/// What should become of a path, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) finding: Finding,
    pub(crate) relative: Option<String>,
}

impl Verdict {
    /// Keep or vault.
    pub fn action(&self) -> Action {
        self.finding.rule.action()
    }

    /// The rule or guard that decided.
    pub fn rule(&self) -> Rule {
        self.finding.rule
    }

    /// The glob, regex, folder name or built-in pattern that the rule matched, if it matches any.
    pub fn pattern(&self) -> Option<&str> {
        self.finding.pattern.as_deref()
    }

    /// The grounds, as a phrase for a person or a model. The wording may change.
    pub fn reason(&self) -> String {
        self.finding.reason()
    }

    /// The `/`-separated path from the workspace root, unless it lies outside.
    pub fn relative_path(&self) -> Option<&str> {
        self.relative.as_deref()
    }
}
