//! The review's answer.

use std::borrow::Cow;

use crate::kinds::{Kind, Outcome};
use crate::verdict::Finding;

/// What becomes of one file, and why.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Judgement {
    pub(crate) outcome: Outcome,
    pub(crate) kind: Kind,
    pub(crate) rule: &'static str,
    pub(crate) reason: Cow<'static, str>,
    pub(crate) is_sure: bool,
    pub(crate) is_own: bool,
    /// Whether it is kept for itself, and so speaks for its folder too.
    pub(crate) is_spoken_for: bool,
    pub(crate) doubt: Option<&'static str>,
    pub(crate) needed_by: Option<String>,
}

impl Judgement {
    /// `outcome` is what the evidence allows, before the kind's setting limits it.
    pub(crate) fn new(
        outcome: Outcome,
        kind: Kind,
        rule: &'static str,
        reason: impl Into<Cow<'static, str>>,
    ) -> Self {
        let (reason, is_sure) = (reason.into(), outcome == Outcome::SetAside);
        let (is_own, is_spoken_for, doubt, needed_by) = Default::default();
        Self { outcome, kind, rule, reason, is_sure, is_own, is_spoken_for, doubt, needed_by }
    }

    /// A project's settings move only what the `users` own rules are sure of, and tick nothing more.
    pub(crate) fn limit_to(&mut self, users: &Self) {
        if users.outcome == Outcome::Keep && users.is_spoken_for {
            *self = users.clone();
        } else if !users.is_sure {
            self.doubt = self.doubt.or(self.is_sure.then_some("project-settings"));
            (self.outcome, self.is_sure) = (self.outcome.min(Outcome::Name), false);
            self.is_own &= users.is_own && users.outcome > Outcome::Keep;
        }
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

    /// Whether it is the session's own file, and not one that the person may have made or need.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    /// The stable id of what kept it from being set aside, if it is only named for that.
    pub fn doubt(&self) -> Option<&'static str> {
        self.doubt.filter(|_| self.outcome == Outcome::Name)
    }

    /// The file that stays and needs it, if it would be litter but for that.
    pub fn needed_by(&self) -> Option<&str> {
        self.needed_by.as_deref()
    }
}
