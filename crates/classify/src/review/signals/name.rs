//! What a file's name, place and first lines say.

use std::borrow::Cow;

use super::Grade::{self, Faint, Hinted, Likely, Loose, Plain, Sure};
use super::{Use, Wanted};
use crate::guards::Peers;
use crate::review::context::Context;
use crate::review::file::Hint;
use crate::review::file::vocabulary::REPORT_OR_LASTING;
use crate::review::message::asks::Ask;
use crate::review::message::final_message::Mention;
use crate::review::subject::Subject;
use crate::review::{Kind, Maker, table};
use crate::text::segments;
use crate::verdict::Finding;

pub(in crate::review) struct Sign {
    pub grade: Grade,
    pub rule: &'static str,
    pub reason: Cow<'static, str>,
    /// The kind that it gives the file, in place of the one that its extension gives.
    pub kind: Option<Kind>,
}

impl Sign {
    fn new(grade: Grade, rule: &'static str, reason: &'static str) -> Self {
        Self { grade, rule, reason: reason.into(), kind: None }
    }

    fn of_finding(finding: &Finding) -> Self {
        let grade = if finding.takes() { Sure } else { Plain };
        Self { grade, rule: finding.rule.id(), reason: finding.reason().into(), kind: None }
    }

    fn of_kind(self, kind: Kind) -> Self {
        Self { kind: Some(kind), ..self }
    }
}

/// The sign that leads furthest with this use. Between equals, that which rests on the turn gives the better reason.
pub(in crate::review) fn of(subject: &Subject, context: &Context, used: Use) -> Sign {
    let file = &subject.file;
    if subject.is_marked {
        return Sign::new(Sure, "marked", "its first comment marks it as scratch");
    }
    if let Some(finding) = &subject.listed {
        return Sign::of_finding(finding);
    }
    if subject.is_own() && context.is_mute() && subject.is(Kind::Script) && !subject.is_backup() {
        return Sign::of_finding(&file.classifier.judge_name(file.path, file.layout, Peers::Count));
    }
    let by_itself = subject.look.map(|look| Sign {
        kind: look.kind,
        ..Sign::new(if look.is_sure { Sure } else { Likely }, look.id, look.reason)
    });
    let in_its_turn = match file.kind {
        _ if subject.looks_like(Kind::Junk) || !subject.is_own() => None,
        _ if subject.is_backup() || subject.is_named_as_backup() => Some(backup(subject)),
        Kind::Script | Kind::Source => program(subject, context),
        _ => used_message(subject)
            .or_else(|| document(subject, context))
            .or_else(|| output(subject, context)),
    };
    let as_before = (subject.new.was_litter)
        .then(|| Sign::new(Likely, "found-before", "an earlier review found it to be litter"));
    let signs = [as_before, by_itself, in_its_turn].into_iter().flatten();
    let plain = || Sign::new(Plain, "no-rule", "nothing marks it as litter");
    signs
        .max_by_key(|sign| (table::outcome(Wanted::No, sign.grade, used), sign.grade))
        .unwrap_or_else(plain)
}

fn backup(subject: &Subject) -> Sign {
    if !subject.is_backup() {
        Sign::new(Likely, "backup-name", "named as a backup copy").of_kind(Kind::Backup)
    } else if subject.new.is_exact_copy && subject.mention == Mention::None {
        Sign::new(Sure, "exact-backup", "an exact backup of what Git has").of_kind(Kind::Junk)
    } else {
        Sign::new(Sure, "backup", "a backup that was made before an edit").of_kind(Kind::Backup)
    }
}

fn program(subject: &Subject, context: &Context) -> Option<Sign> {
    let (file, hint) = (&subject.file, subject.file.hint());
    let is_loose = file.is_at_root() || file.is_in_tool_folder();
    let is_outside_sources =
        || subject.is(Kind::Script) && !file.is_in_protected_folder() && !file.is_in_package();
    let is_one_off = file.is_at_root() && !file.is_entry_point() && !file.takes_options();
    let is_beside_work = || {
        context.has_product
            || context.has_probes
            || context.asks(Ask::Answer)
            || !context.turn.edited.is_empty()
            || file.is_in_code_project()
    };
    Some(match hint {
        Hint::Conventional => return None,
        Hint::Scratch | Hint::Temporary => Sign::new(
            Sure,
            "scratch-name",
            "named as a throwaway, and neither asked for nor handed over",
        ),
        Hint::Throwaway => Sign::new(
            if is_loose || file.is_named_as_probe() { Hinted } else { Faint },
            "probe",
            "a check that the agent made for itself, and did not hand over",
        ),
        Hint::Inquiry if is_one_off => Sign::new(
            Faint,
            "inquiry",
            "the agent ran it to find something out, and did not hand it over",
        ),
        _ if context.is_one_of_many_tries(subject) => Sign::new(
            Likely,
            "attempt",
            "one of several tries at one job, which the final message leaves out",
        ),
        _ if (is_loose || is_outside_sources())
            && !file.is_entry_point()
            && (hint == Hint::Inquiry || is_beside_work()) =>
        {
            Sign::new(Loose, "ran-once", "the agent ran it for itself, and did not hand it over")
        }
        _ => return None,
    })
}

fn used_message(subject: &Subject) -> Option<Sign> {
    let file = &subject.file;
    let is_message =
        !subject.is(Kind::Patch) && (file.has_draft_name() || file.temporary_folder().is_some());
    let reason = "a commit message or a pull request's text that has been used";
    (subject.new.consumed && is_message && subject.mention == Mention::None)
        .then(|| Sign::new(Sure, "used-message", reason).of_kind(Kind::Junk))
}

fn document(subject: &Subject, context: &Context) -> Option<Sign> {
    let (file, name) = (&subject.file, &subject.file.name);
    if !subject.is(Kind::Document) {
        return None;
    }
    if file.has_report_name() && (name.is_in_capitals() || file.has_report_heading()) {
        let reason = "a report on the agent's own work, which nobody asked for";
        return Some(Sign::new(Sure, "unrequested-report", reason));
    }
    let signs = [name.is_in_capitals(), name.has(REPORT_OR_LASTING), file.has_report_heading()];
    let is_beside_work = name.is_in_capitals()
        && name.words.len() > 1
        && context.has_other_work
        && (file.is_at_root() || subject.mention == Mention::None);
    (signs.into_iter().filter(|sign| *sign).count() > 1 || is_beside_work).then(|| {
        Sign::new(Hinted, "unrequested-notes", "notes on the work, which nobody asked for")
    })
}

fn output(subject: &Subject, context: &Context) -> Option<Sign> {
    let (file, new) = (&subject.file, subject.new);
    let is_log = new.maker == Maker::Command || file.name.extension == "log";
    if subject.is(Kind::Log) && is_log && !file.is_in_test_folder() {
        let reason = "a command's output, which the agent captured for itself";
        return Some(Sign::new(Sure, "captured-output", reason));
    }
    // A table is more often the answer than the means.
    if !subject.is_saved_output() || file.name.extension_is(&["csv", "tsv", "xlsx"]) {
        return None;
    }
    // Commands also write a project's own `Procfile` and fetch its pictures.
    let is_stray = new.maker == Maker::Command
        && file.name.extension_is(&["json", "jsonl", "ndjson", "txt", "xml"])
        && subject.is_passed_over(context)
        && !file.is_in_collection()
        && !file.is_among_its_kind()
        && !segments(file.folder).any(|folder| context.turn.requests.name_folder(folder));
    let reason = "the agent saved it for its own use, and did not hand it over";
    Some(Sign::new(if is_stray { Hinted } else { Faint }, "saved-to-read", reason))
}
