//! The grounds to think that a file is wanted.

use super::Wanted::{self, Maybe, No, Yes};
use super::{Grade, request};
use crate::review::context::Context;
use crate::review::file::Hint;
use crate::review::message::asks::Ask;
use crate::review::message::final_message::Mention;
use crate::review::subject::Subject;
use crate::review::{Kind, Maker};
use crate::text::split;

/// Who or what speaks for a file, which settles what can outweigh it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::review) enum Voice {
    /// The person, of this very file. Nothing outweighs that.
    Person,
    /// The request or the final message. Against the agent's own mark it is only a doubt.
    Turn,
    /// What projects and agents usually do. The mark outweighs it, and so does a folder of litter.
    Custom,
}

pub(in crate::review) struct Ground {
    pub voice: Voice,
    pub id: &'static str,
    pub reason: &'static str,
    grade: fn(&Subject, &Context) -> Wanted,
}

/// The strongest ground, and of those the first.
pub(in crate::review) fn of(
    subject: &Subject,
    context: &Context,
    name: Grade,
) -> Option<(Wanted, &'static Ground)> {
    let mut doubt = None;
    for ground in GROUNDS {
        let most = match ground.voice {
            Voice::Person | Voice::Custom if subject.new.is_set_aside => continue,
            Voice::Person => Yes,
            // `tidy` asks this of every file of a project, and most are plain.
            _ if name == Grade::Plain && !subject.is_own() && context.is_mute() => continue,
            _ if subject.looks_like(Kind::Junk) && !subject.is_marked => continue,
            Voice::Turn if subject.is_marked => Maybe,
            Voice::Custom if subject.new.was_litter && !subject.is_own() => continue,
            Voice::Custom if subject.is_marked || subject.listed.is_some() => continue,
            _ => Yes,
        };
        match (ground.grade)(subject, context).min(most) {
            Yes => return Some((Yes, ground)),
            Maybe => doubt = doubt.or(Some((Maybe, ground))),
            No => {}
        }
    }
    doubt
}

fn yes(holds: bool) -> Wanted {
    if holds { Yes } else { No }
}

fn maybe(holds: bool) -> Wanted {
    if holds { Maybe } else { No }
}

static GROUNDS: &[Ground] = &[
    Ground {
        voice: Voice::Person,
        id: "promoted",
        reason: "it was put back or kept before",
        grade: |s, _| yes(s.file.layout.facts.promoted(s.file.path)),
    },
    Ground {
        voice: Voice::Person,
        id: "named-by-user",
        reason: "your message, or the project's instructions, name it",
        grade: is_named,
    },
    Ground {
        voice: Voice::Person,
        id: "asked-to-keep",
        reason: "you asked to keep the working files",
        grade: |s, c| yes(c.asks(Ask::WorkingFiles) && !s.looks_like(Kind::Junk)),
    },
    Ground {
        voice: Voice::Person,
        id: "unclear-wish",
        reason: "you may have asked to keep it",
        grade: |s, c| maybe(c.asks(Ask::PerhapsWorkingFiles) && s.file.is_program()),
    },
    Ground {
        voice: Voice::Person,
        id: "maybe-meant",
        reason: "it may have been meant",
        grade: |s, _| {
            let is_meant = s.new.maker == Maker::FileTool || s.mention > Mention::None;
            maybe(s.looks_like(Kind::Junk) && is_meant)
        },
    },
    Ground {
        voice: Voice::Turn,
        id: "requested",
        reason: "you asked for a thing of its kind",
        grade: request::answers,
    },
    Ground {
        voice: Voice::Turn,
        id: "handed-over",
        reason: "the final message tells you how to use it",
        grade: |s, _| {
            let is_report = s.is(Kind::Document) && s.look.is_some();
            yes(s.mention == Mention::HandedOver && !is_report && !s.is_backup())
        },
    },
    Ground {
        voice: Voice::Turn,
        id: "unread-message",
        reason: "the final message may hand it over",
        grade: |s, c| {
            maybe(
                c.message.is_cut || (s.mention > Mention::None && c.message.is_in_unknown_language),
            )
        },
    },
    Ground {
        voice: Voice::Turn,
        id: "put-in-place",
        reason: "it was moved or copied into place",
        grade: |s, _| maybe(s.is_marked && (s.new.is_moved || s.new.copy_of.is_some())),
    },
    Ground {
        voice: Voice::Turn,
        id: "may-be-delivered",
        reason: "the final message may offer it to you",
        grade: |s, c| maybe(s.is_marked && !s.new.ran && is_offered_though_marked(s, c)),
    },
    Ground {
        voice: Voice::Custom,
        id: "presented",
        reason: "the final message presents it as part of the work",
        grade: is_presented,
    },
    Ground {
        voice: Voice::Custom,
        id: "standing-name",
        reason: "projects keep a file of this name",
        grade: |s, _| {
            yes(!s.is(Kind::Backup) && (s.file.has_standing_name() || s.file.is_placeholder()))
        },
    },
    Ground {
        voice: Voice::Custom,
        id: "project-test",
        reason: "it reads as a test or a check that the project would keep",
        grade: is_lasting_test,
    },
    Ground {
        voice: Voice::Custom,
        id: "plan-folder",
        reason: "a document in a folder for plans or notes",
        grade: |s, _| {
            let is_notes = || s.file.temporary_folder().is_some() && s.new.maker != Maker::Command;
            yes(s.is(Kind::Document)
                && s.look.is_none()
                && !s.file.has_draft_name()
                && (s.file.is_in_plan_folder() || is_notes()))
        },
    },
    Ground {
        voice: Voice::Custom,
        id: "ignored",
        reason: "Git ignores it",
        grade: |s, _| {
            let is_spent = s.new.ran && s.file.hint() >= Hint::Scratch && s.file.is_at_root();
            yes(s.new.ignored && !is_spent)
        },
    },
    Ground {
        voice: Voice::Custom,
        id: "only-change",
        reason: "the turn has nothing else to show",
        grade: is_the_point,
    },
    Ground {
        voice: Voice::Custom,
        id: "lasting-program",
        reason: "it lies among the sources, takes options or made what the turn delivers",
        grade: |s, c| {
            let (file, hint) = (&s.file, s.file.hint());
            let is_source = || file.is_in_protected_folder() || file.is_in_package();
            let is_tool = || !file.has_test_name() && file.takes_options();
            maybe(
                file.is_program()
                    && !s.is_backup()
                    && ((hint < Hint::Scratch
                        && (is_source() || c.producers.contains(s.new.path)))
                        || (hint < Hint::Temporary && is_tool())),
            )
        },
    },
    Ground {
        voice: Voice::Custom,
        id: "unclear-request",
        reason: "it may be what the request or the final message speaks of",
        grade: may_be_spoken_of,
    },
];

fn is_named(subject: &Subject, context: &Context) -> Wanted {
    let (path, requests) = (subject.file.path, context.turn.requests);
    let has_its_name = requests.names(path)
        || (!subject.is(Kind::Backup) && requests.name_stem_of(path))
        || context.instructions.name(path)
        || subject.file.layout.facts.named_by_user(path);
    yes((has_its_name && !(subject.is_marked && subject.may_be_confused(context)))
        || subject.file.temporary_folder().is_some_and(|folder| requests.name_folder(folder)))
}

/// It is all that the turn has to show, or the person is to run it by its target's or its package's name.
fn is_offered_though_marked(subject: &Subject, context: &Context) -> bool {
    let (file, message) = (&subject.file, context.message);
    let is_the_answer = context.has_one_change()
        && subject.mention >= Mention::Listed
        && !context.asks(Ask::Answer);
    let package =
        Some(split(file.folder).1).filter(|_| file.is_entry_point() || file.name.stem == "main");
    let words = [&*file.name.stem, "script"].into_iter().chain(package);
    is_the_answer || (file.is_program() && words.into_iter().any(|word| message.tells_to_run(word)))
}

/// An agent lists its checks and its reports as proudly as its work.
fn is_presented(subject: &Subject, context: &Context) -> Wanted {
    let (file, mention) = (&subject.file, subject.mention);
    let is_leading = mention >= Mention::Leading;
    let is_check = file.hint() >= Hint::Throwaway;
    match file.kind {
        _ if subject.is(Kind::Backup) || subject.is_backup() || subject.is_named_as_backup() => No,
        Kind::Document if file.has_report_name() => yes(is_leading && !context.has_other_work),
        Kind::Document => yes(is_leading && !context.is_one_of_many_documents(subject)),
        _ if mention == Mention::AsDisposable => maybe(file.hint() < Hint::Temporary),
        _ if mention == Mention::AsProof => maybe(file.hint() < Hint::Scratch),
        _ if mention < Mention::Listed => No,
        _ if file.hint() == Hint::Temporary && subject.new.ran => Maybe,
        _ if is_check && subject.new.ran && !is_leading => Maybe,
        // In a language that cannot be read, a mention may be no more than a list of changes.
        _ if file.hint() >= Hint::Scratch && context.message.is_in_unknown_language => Maybe,
        _ => Yes,
    }
}

fn is_lasting_test(subject: &Subject, context: &Context) -> Wanted {
    let (file, hint) = (&subject.file, subject.file.hint());
    if !file.is_program() || hint == Hint::Temporary || subject.is_backup() {
        return No;
    }
    let is_offered =
        context.message.offers_tests && file.has_test_name() && file.reads_as_a_suite();
    let is_misplaced = hint == Hint::Scratch && subject.is_passed_over(context);
    yes((file.is_in_a_suite() && !file.is_named_as_probe())
        || is_offered
        || file.follows_the_projects_habit())
    .max(maybe(!is_misplaced && !file.is_named_for_the_task() && file.reads_as_a_suite()))
}

fn is_the_point(subject: &Subject, context: &Context) -> Wanted {
    let (file, hint) = (&subject.file, subject.file.hint());
    if !subject.is_own() || subject.new.was_litter {
        return No;
    }
    if !file.is_program() {
        let is_product =
            matches!(file.kind, Kind::Document | Kind::Image | Kind::Patch | Kind::Data);
        let looks_fine = subject.look.is_none_or(|it| !it.is_sure && subject.is(Kind::Document));
        let is_means = subject.new.consumed
            || subject.is_backup()
            || (subject.new.read && subject.is_saved_output());
        return yes(is_product && looks_fine && !is_means && context.has_one_change());
    }
    let is_named_after_request = context.has_one_change()
        && file.name.words.len() > 1
        && subject.echoes_the_request(context);
    let may_be_the_point =
        !context.asks(Ask::Answer) && !context.has_product && hint < Hint::Scratch;
    let is_all_there_is =
        !context.has_other_work && (subject.mention == Mention::AsProof || may_be_the_point);
    maybe(hint < Hint::Temporary && (is_named_after_request || is_all_there_is))
}

fn may_be_spoken_of(subject: &Subject, context: &Context) -> Wanted {
    let requests = context.turn.requests;
    if requests.are_unread() {
        return Maybe;
    }
    if subject.file.hint() == Hint::Temporary || subject.is_backup() || subject.new.was_litter {
        return No;
    }
    let is_the_only_script = context.has_one_program && !subject.file.is_named_for_the_task();
    let was_asked = context.asks(Ask::DoubtfulScript)
        || (requests.asked_last_turn_for(Ask::Script) && context.has_one_change())
        || (context.asks(Ask::PerhapsScript)
            && !context.has_product
            && (!context.has_other_work
                || (is_the_only_script && !subject.is_passed_over(context))));
    // Nobody asks for `debug_fix.py` beside a fix, in any language.
    let is_beside_work = !context.turn.edited.is_empty()
        && subject.new.ran
        && subject.is_passed_over(context)
        && !is_the_only_script;
    maybe(
        (context.is_in_unknown_language() && !is_beside_work)
            || (subject.is(Kind::Script) && (context.offers_an_unnamed_script || was_asked)),
    )
}
