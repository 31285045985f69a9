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
