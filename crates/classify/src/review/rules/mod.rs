//! The review's rules, in their order. The first that applies decides.

mod copies;
mod delivered;
mod documents;
mod outputs;
mod programs;
mod wanted;

use super::context::Context;
use super::subject::Subject;
use super::{Judgement, Kind, Outcome};
use crate::guards::Peers;

struct Rule {
    id: &'static str,
    /// What the evidence allows. The kind's setting may allow less.
    outcome: Outcome,
    /// The kind that it gives the file, in place of the one that its extension gives.
    kind: Option<Kind>,
    reason: &'static str,
    applies: fn(&Subject, &Context) -> bool,
}

/// These need to know how a file came about, so they judge only what the session made.
static BY_THE_TURN: &[&[Rule]] =
    &[delivered::RULES, copies::RULES, programs::RULES, documents::RULES, outputs::RULES];

pub(super) fn judge(subject: &Subject, context: &Context) -> Judgement {
    let file = &subject.file;
    let is_ours = subject.new.maker.is_the_session();
    let first = |rules: &'static [Rule]| {
        let rule = rules.iter().find(|rule| (rule.applies)(subject, context))?;
        Some(Judgement::new(rule.outcome, rule.kind.unwrap_or(file.kind), rule.id, rule.reason))
    };
    let by_looks = || subject.look.map(|look| look.judgement(file));

    if let Some(judgement) = first(wanted::RULES) {
        return judgement;
    }
    if file.name_rule().is_users_choice {
        return Judgement::by_name(file.name_rule(), file.kind);
    }
    if is_ours && context.is_mute() && subject.is(Kind::Script) && !subject.is_backup() {
        let finding = file.classifier.judge_name(file.path, file.layout, Peers::Count);
        return Judgement::by_name(&finding, file.kind);
    }
    let rules = if is_ours && !subject.looks_like(Kind::Junk) { BY_THE_TURN } else { &[] };
    let judgement = rules.iter().copied().find_map(first).or_else(by_looks);
    judgement.unwrap_or_else(|| {
        Judgement::new(Outcome::Keep, file.kind, "no-rule", "nothing marks it as litter")
    })
}
