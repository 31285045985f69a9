//! What only litter made or names is litter, and a file that stays keeps what it needs.

use std::collections::HashMap;

use super::Positions;
use crate::review::context::Context;
use crate::review::message::asks::Ask;
use crate::review::subject::Subject;
use crate::review::{Judgement, Kind, Maker, NewFolder, Outcome};
use crate::text::{split, split_extension};

#[derive(Clone, Copy)]
enum Link {
    Uses,
    Mentions,
    Made,
}

pub(super) fn name_what_litter_made(
    subjects: &[Subject],
    context: &Context,
    judgements: &mut [Judgement],
    positions: &Positions,
) {
    let is_litter: Vec<_> = judgements.iter().map(|it| it.outcome > Outcome::Keep).collect();
    // No call need name a compiler's output, but it has the name of its source.
    let sources = subjects.iter().zip(&is_litter).filter(|(it, is)| **is && it.is(Kind::Source));
    let sources: HashMap<_, _> =
        sources.map(|(it, _)| (split_extension(it.new.path).0, it.new.path)).collect();
    for (subject, judgement) in subjects.iter().zip(judgements) {
        let new = subject.new;
        if judgement.rule != "no-rule" || judgement.doubt == Some("requested") || new.ignored {
            continue;
        }
        let source = sources.get(split_extension(new.path).0).filter(|_| subject.is(Kind::Binary));
        // A probe also imports the module that the turn was asked to write.
        let is_helper = subject.file.is_program()
            && subject.file.is_at_root()
            && (new.maker == Maker::Program || !context.turn.edited.is_empty())
            && !context.asks(Ask::Anything)
            && !subject.echoes_the_request(context);
        let is_stray_data = subject.is_data() && !subject.file.is_among_its_kind();
        let is_by_product = subject.is_own()
            && (subject.is(Kind::Binary)
                || ((is_stray_data || is_helper) && subject.is_passed_over(context)));
        let mut others = new.made_by.iter().chain(&new.used_by).chain(&new.mentioned_by);
        let first = others.clone().next().filter(|_| is_by_product);
        let only_litter = others.all(|other| positions.get(other).is_some_and(|&at| is_litter[at]));
        if let Some(other) = source.or(first.filter(|_| only_litter)) {
            let reason = format!("only {other}, which is litter, made or names it");
            let named = Judgement::new(Outcome::Name, judgement.kind, "of-litter", reason);
            *judgement = Judgement { is_own: subject.is_own(), ..named };
        }
    }
}

/// Each file's outcome falls at most twice, so the time is linear in the links.
pub(super) fn keep_what_is_needed(
    subjects: &[Subject],
    judgements: &mut [Judgement],
    positions: &Positions,
    in_folder: &[Option<&NewFolder>],
) {
    let mut links_from = vec![Vec::new(); subjects.len()];
    for (at, subject) in subjects.iter().enumerate() {
        let new = subject.new;
        // A trial project's `conf.py` is not the one that the real project speaks of.
        let lists = match in_folder[at] {
            Some(folder) => vec![(Link::Uses, &folder.named_by)],
            None => vec![
                (Link::Uses, &new.used_by),
                (Link::Mentions, &new.mentioned_by),
                (Link::Made, &new.made_by),
            ],
        };
        for (link, others) in lists {
            for other in others {
                match positions.get(other) {
                    Some(&from) if from != at => links_from[from].push((link, at)),
                    Some(_) => {}
                    None => drop(soften(&mut judgements[at], subject, link, other, Outcome::Keep)),
                }
            }
        }
    }
    let mut pending: Vec<_> = (0..subjects.len()).collect();
    while let Some(from) = pending.pop() {
        for &(link, at) in &links_from[from] {
            let outcome = judgements[from].outcome;
            if soften(&mut judgements[at], &subjects[at], link, subjects[from].new.path, outcome) {
                pending.push(at);
            }
        }
    }
}

/// Whether the judgement changed, given that `other` has this `link` to its file and this `outcome`.
fn soften(
    judgement: &mut Judgement,
    subject: &Subject,
    link: Link,
    other: &str,
    outcome: Outcome,
) -> bool {
    let name = split(other).1;
    let is_prose = matches!(split_extension(name).1, "md" | "markdown" | "rst" | "txt");
    let is_ignore_list = name.starts_with('.') && name.ends_with("ignore");
    let (rule, verb, outcome) = match (link, judgement.kind) {
        // Code that has the name of a log or a binary is what writes it.
        (Link::Mentions, Kind::Junk | Kind::Log | Kind::Binary) => return false,
        (Link::Uses, _) => ("in-use", "uses", outcome),
        (Link::Mentions, _) if outcome > Outcome::Keep || is_ignore_list => return false,
        (Link::Mentions, _) if subject.is_marked => ("marked", "refers to", Outcome::Name),
        // An agent lists its own reports and backups in the change log.
        (Link::Mentions, Kind::Document | Kind::Backup)
            if is_prose && judgement.is_sure && subject.is_own() =>
        {
            return false;
        }
        (Link::Mentions, _) => ("referred-to", "refers to", outcome),
        (Link::Made, Kind::Image | Kind::Data | Kind::Document | Kind::Binary)
            if outcome == Outcome::Keep && subject.is_own() && !subject.is_marked =>
        {
            ("output-of-kept", "made", outcome)
        }
        (Link::Made, _) => return false,
    };
    if outcome >= judgement.outcome {
        return false;
    }
    let reason = format!("{other}, which stays, {verb} it");
    let softened = Judgement::new(outcome, judgement.kind, rule, reason);
    *judgement = Judgement { needed_by: Some(other.to_owned()), ..softened };
    true
}
