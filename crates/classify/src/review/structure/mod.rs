//! What follows for a file from the files around it.

mod folders;
mod links;

use std::collections::HashMap;

use super::Judgement;
use super::context::Context;
use super::subject::Subject;

/// Structure can name a file or keep it, and never sets one aside.
pub(super) fn apply(subjects: &[Subject], context: &Context, judgements: &mut [Judgement]) {
    let positions: Positions =
        subjects.iter().enumerate().map(|(at, it)| (it.new.path, at)).collect();
    links::name_what_litter_made(subjects, context, judgements, &positions);
    let in_folder = folders::name_whole(subjects, context, judgements, &positions);
    links::keep_what_is_needed(subjects, judgements, &positions, &in_folder);
}

/// Where each new file stands among the subjects.
type Positions<'a> = HashMap<&'a str, usize>;
