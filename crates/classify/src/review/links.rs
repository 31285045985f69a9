//! A file that stays keeps what it needs, and a compiler's output follows its source.

use std::collections::HashMap;

use super::subject::Subject;
use super::{Judgement, Kind, Outcome};
use crate::text::{split, split_extension};

#[derive(Clone, Copy)]
enum Link {
    Uses,
    Mentions,
    Made,
}

/// Each file's outcome falls at most twice, so the time is linear in the links.
pub(super) fn follow(subjects: &[Subject], judgements: &mut [Judgement]) {
    let positions: HashMap<_, _> =
        subjects.iter().enumerate().map(|(at, it)| (it.new.path, at)).collect();
    name_binaries(subjects, judgements, &positions);
    let mut links_from = vec![Vec::new(); subjects.len()];
    for (at, subject) in subjects.iter().enumerate() {
        let new = subject.new;
        let lists = [
            (Link::Uses, &new.used_by),
            (Link::Mentions, &new.mentioned_by),
            (Link::Made, &new.made_by),
        ];
        for (link, other) in
            lists.into_iter().flat_map(|(link, list)| list.iter().map(move |it| (link, *it)))
        {
            match positions.get(other) {
                Some(&from) if from != at => links_from[from].push((link, at)),
                Some(_) => {}
                None => drop(soften(&mut judgements[at], subject, link, other, Outcome::Keep)),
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

fn name_binaries(
    subjects: &[Subject],
    judgements: &mut [Judgement],
    positions: &HashMap<&str, usize>,
) {
    for (at, subject) in subjects.iter().enumerate() {
        let is_litter = |source: &&&str| {
            positions.get(**source).is_some_and(|&from| judgements[from].outcome > Outcome::Keep)
        };
        if subject.is(Kind::Binary)
            && judgements[at].rule == "no-rule"
            && !subject.new.ignored
            && let Some(source) = subject.new.made_by.iter().find(is_litter)
        {
            let reason = format!("compiled from {source}, which is litter");
            judgements[at] = Judgement::new(Outcome::Name, Kind::Binary, "probe-binary", reason);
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
    let (rule, verb) = match (link, judgement.kind) {
        (Link::Uses, _) => ("in-use", "uses"),
        // Short names such as `2` and `nul` stand in many texts.
        (Link::Mentions, Kind::Junk | Kind::Backup | Kind::Log) => return false,
        (Link::Mentions, Kind::Document) if is_prose && judgement.is_sure => return false,
        (Link::Mentions, _) if outcome == Outcome::Keep && !is_ignore_list => {
            ("referred-to", "refers to")
        }
        (Link::Made, Kind::Image | Kind::Data | Kind::Document | Kind::Binary)
            if outcome == Outcome::Keep && subject.new.maker.is_the_session() =>
        {
            ("output-of-kept", "made")
        }
        _ => return false,
    };
    if outcome >= judgement.outcome {
        return false;
    }
    *judgement =
        Judgement::new(outcome, judgement.kind, rule, format!("{other}, which stays, {verb} it"));
    true
}
