//! Grounds to do less than a rule allows.

use super::Outcome::{self, Keep, Name};
use super::context::Context;
use super::file::Hint;
use super::message::asks::Ask;
use super::message::final_message::Mention;
use super::subject::Subject;
use super::{Judgement, Kind, Maker};

struct Doubt {
    /// The most that may happen.
    limit: Outcome,
    /// Goes on from the rule's reason.
    reason: &'static str,
    applies: fn(&Subject, &Context, &Judgement) -> bool,
}

static DOUBTS: &[Doubt] = &[
    Doubt {
        limit: Keep,
        reason: "but Git ignores it",
        applies: |s, _, j| {
            let is_spent = s.new.ran && s.file.hint() >= Hint::Scratch && s.file.is_at_root();
            s.new.ignored
                && j.kind != Kind::Junk
                && !is_spent
                && !s.file.name_rule().is_users_choice
        },
    },
    Doubt {
        limit: Name,
        reason: "but the agent was not seen to make it",
        applies: |s, _, _| !s.new.maker.is_the_session(),
    },
    Doubt {
        limit: Name,
        reason: "but it may have been meant",
        applies: |s, _, _| {
            s.looks_like(Kind::Junk)
                && (s.new.maker == Maker::FileTool || s.mention > Mention::None)
        },
    },
    Doubt {
        limit: Name,
        reason: "but it lies among the project's sources",
        applies: |s, _, j| {
            j.kind != Kind::Junk
                && s.file.is_program()
                && s.file.hint() < Hint::Scratch
                && (s.file.is_in_protected_folder() || s.file.is_in_package())
        },
    },
    Doubt {
        limit: Name,
        reason: "but the request is in a language that the review cannot read",
        applies: |s, c, j| {
            let is_beside_work = !c.turn.edited.is_empty() && s.new.ran && s.is_passed_over(c);
            j.kind != Kind::Junk
                && c.is_in_unknown_language()
                && s.file.hint() < Hint::Temporary
                && !is_beside_work
        },
    },
    Doubt {
        limit: Name,
        reason: "but it reads as a lasting test",
        applies: |s, c, _| {
            let is_misplaced = s.file.hint() == Hint::Scratch && s.is_passed_over(c);
            s.file.is_program()
                && s.file.hint() < Hint::Temporary
                && !is_misplaced
                && !s.file.is_named_for_the_task()
                && s.file.reads_as_a_suite()
        },
    },
    Doubt {
        limit: Name,
        reason: "but it takes options, as a tool does",
        applies: |s, _, _| {
            s.file.is_program()
                && s.file.hint() < Hint::Temporary
                && !s.file.has_test_name()
                && s.file.takes_options()
        },
    },
    Doubt {
        limit: Name,
        reason: "but it is all that the turn made, and is named after the request",
        applies: |s, c, _| {
            s.file.is_program()
                && s.file.hint() < Hint::Temporary
                && c.has_one_change()
                && s.file.name.words.len() > 1
                && s.echoes_the_request(c)
        },
    },
    Doubt {
        limit: Name,
        reason: "but it made what the turn delivers",
        applies: |s, c, _| s.file.hint() < Hint::Scratch && c.producers.contains(s.new.path),
    },
    Doubt {
        limit: Name,
        reason: "but the turn has nothing else to show",
        applies: |s, c, _| {
            let may_be_the_point =
                !c.requests.ask_for(Ask::Answer) && !c.has_product && s.file.hint() < Hint::Scratch;
            s.file.is_program()
                && s.file.hint() < Hint::Temporary
                && !c.has_other_work
                && (s.mention == Mention::AsProof || may_be_the_point)
        },
    },
    Doubt {
        limit: Name,
        reason: "but it may be the script that was spoken of",
        applies: |s, c, _| {
            let was_asked = (c.requests.asked_last_turn_for(Ask::Script) && c.has_one_change())
                || (c.requests.ask_for(Ask::PerhapsScript) && !c.has_other_work && !c.has_product);
            s.is(Kind::Script)
                && s.file.hint() < Hint::Temporary
                && (c.offers_an_unnamed_script || was_asked)
        },
    },
];

pub(super) fn apply(judgement: &mut Judgement, subject: &Subject, context: &Context) {
    for doubt in DOUBTS {
        if judgement.outcome > doubt.limit && (doubt.applies)(subject, context, judgement) {
            judgement.outcome = doubt.limit;
            judgement.is_sure = false;
            judgement.reason = format!("{}, {}", judgement.reason, doubt.reason).into();
        }
    }
}
