//! The outcome for one file, with its reason.

use scratch_vault_classify::review::{Judgement, Kind, Outcome};
use serde::{Deserialize, Serialize};

use super::MatchedRule;

/// What was decided about one file, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    #[serde(default, skip_serializing)]
    pub(crate) path: String,
    outcome: String,
    pub(crate) kind: String,
    pub(crate) rule: String,
    pub(crate) reason: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) entry: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_own: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    doubt: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) folder: Option<String>,
}

impl Judged {
    /// A file for [`set_aside`](crate::Interceptor::set_aside). `rule` is a stable id, and `reason` a phrase for people.
    pub fn new(
        path: impl Into<String>,
        kind: Kind,
        rule: impl Into<String>,
        reason: impl Into<String>,
    ) -> Self {
        Self {
            path: path.into(),
            outcome: Outcome::SetAside.id().into(),
            kind: kind.id().into(),
            rule: rule.into(),
            reason: reason.into(),
            entry: None,
            is_own: false,
            doubt: None,
            folder: None,
        }
    }

    pub(crate) fn of(path: String, it: &Judgement) -> Self {
        let judged = Self::new(path, it.kind(), it.rule(), it.reason()).with_outcome(it.outcome());
        Self { is_own: it.is_own(), doubt: it.doubt().map(str::to_owned), ..judged }
    }

    /// It is only pointed out after all, for this reason with this id.
    pub(crate) fn doubted(self, id: &str, why: &str) -> Self {
        let reason = format!("{}, but {why}", self.reason);
        Self { doubt: Some(id.into()), reason, ..self.with_outcome(Outcome::Name) }
    }

    /// The stable id of what kept it from being set aside, if it is only pointed out for that.
    pub fn doubt(&self) -> Option<&str> {
        self.doubt.as_deref()
    }

    /// The new folder that was pointed out as a whole, with this file in it.
    pub fn folder(&self) -> Option<&str> {
        self.folder.as_deref()
    }

    /// Says whether a session is known to have made it. The model never sees any other in the vault.
    #[must_use]
    pub fn own(self, is_own: bool) -> Self {
        Self { is_own, ..self }
    }

    /// Whether a session is known to have made it.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// For a file whose kind is not known.
    pub(crate) fn by_rule(path: &str, outcome: Outcome, rule: &str, reason: &str) -> Self {
        Self {
            kind: String::new(),
            ..Self::new(path, Kind::Data, rule, reason).with_outcome(outcome)
        }
    }

    pub(crate) fn matched_rule(&self) -> MatchedRule {
        MatchedRule { rule: self.rule.clone(), reason: self.reason.clone() }
    }

    pub(crate) fn with_outcome(self, outcome: Outcome) -> Self {
        Self { outcome: outcome.id().into(), ..self }
    }

    pub(crate) fn at(self, path: String) -> Self {
        Self { path, ..self }
    }

    /// Its path in the workspace, with `/`.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Whether it was kept, named or set aside.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_id(&self.outcome).unwrap_or(Outcome::Keep)
    }

    /// What sort of file it is, if that is known.
    pub fn kind(&self) -> Option<Kind> {
        Kind::from_id(&self.kind)
    }

    /// The id of the rule that decided.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The grounds, as a phrase for a person.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Its vault entry, if it was set aside.
    pub fn entry(&self) -> Option<&str> {
        self.entry.as_deref()
    }
}
