//! Whether a new file is what the person asked for.

use super::Wanted;
use crate::review::Kind;
use crate::review::context::Context;
use crate::review::file::Hint;
use crate::review::message::asks::Ask;
use crate::review::message::final_message::Mention;
use crate::review::subject::Subject;

/// A request names a sort of thing, and seldom which file of that sort. So it is only a doubt about
/// a file that the agent passes over while it has something else to show.
pub(super) fn answers(subject: &Subject, context: &Context) -> Wanted {
    let file = &subject.file;
    let has_rival = || match file.kind {
        Kind::Script | Kind::Source => {
            let is_beside_edits = file.hint() >= Hint::Scratch
                && file.is_named_for_the_task()
                && !context.turn.edited.is_empty();
            let (is_a_script, is_a_repro) =
                (context.asks(Ask::Script), context.asks(Ask::Reproduction));
            let is_the_one = context.has_one_program && (is_a_script || is_a_repro);
            let is_beside_product =
                context.has_product && !(is_a_script && subject.echoes_the_request(context));
            !is_the_one
                && (is_beside_product || is_beside_edits || context.is_one_of_many_tries(subject))
        }
        Kind::Image | Kind::Patch => false,
        _ => subject.is_saved_output() && (context.has_product || context.has_other_work),
    };
    if !is_of_a_sort_asked_for(subject, context) {
        Wanted::No
    } else if subject.is_passed_over(context) && (context.asks(Ask::NoLeftovers) || has_rival()) {
        Wanted::Maybe
    } else {
        Wanted::Yes
    }
}

fn is_of_a_sort_asked_for(subject: &Subject, context: &Context) -> bool {
    let (file, asks) = (&subject.file, |ask| context.asks(ask));
    let is_document = || {
        context.is_open(Ask::Document)
            || (asks(Ask::Document)
                && (!file.has_report_name()
                    || subject.echoes_the_request(context)
                    || subject.mention == Mention::Leading))
    };
    match file.kind {
        _ if subject.is_backup() || subject.looks_like(Kind::Backup) => asks(Ask::Backup),
        _ if subject.is_named_as_backup() && asks(Ask::Backup) => true,
        _ if file.has_draft_name() => asks(Ask::Draft) && !subject.new.consumed,
        Kind::Script | Kind::Source => is_program_asked_for(subject, context),
        Kind::Document | Kind::Log if file.name.extension == "txt" && file.is_at_root() => {
            asks(Ask::Log) || context.is_open(Ask::Data) || is_document()
        }
        Kind::Document => is_document(),
        Kind::Image => asks(Ask::Image),
        Kind::Patch => asks(Ask::Patch),
        Kind::Log => asks(Ask::Log),
        Kind::Data => asks(Ask::Data),
        _ => false,
    }
}

fn is_program_asked_for(subject: &Subject, context: &Context) -> bool {
    let file = &subject.file;
    let fits = |ask: &Ask| match ask {
        Ask::Test => file.has_test_name() || file.reads_as_a_suite(),
        Ask::Anything => context.turn.edited.is_empty() && !file.has_test_name(),
        _ => true,
    };
    let asks = [Ask::Script, Ask::Reproduction, Ask::Test, Ask::Anything].into_iter();
    let mut asks = asks.filter(|ask| context.asks(*ask)).filter(fits);
    if subject.is_marked || (file.hint() == Hint::Temporary && subject.mention < Mention::Listed) {
        let may_be_anything = subject.is_marked && context.has_one_change();
        return !context.has_lasting_program
            && asks.any(|ask| (ask != Ask::Anything || may_be_anything) && context.is_open(ask));
    }
    asks.any(|ask| {
        context.is_open(ask)
            || subject.echoes_the_request(context)
            || (file.hint() <= Hint::Plain && !(subject.new.ran && subject.is_passed_over(context)))
            || (subject.mention > Mention::None && ask != Ask::Anything)
    })
}
