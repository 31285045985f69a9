//! The review's rules, in their order. The first that applies decides.

use super::Outcome::{self, Keep, Name, SetAside};
use super::context::Context;
use super::file::Hint;
use super::file::vocabulary::{BACKUP, REPORT_OR_LASTING};
use super::message::asks::Ask;
use super::message::final_message::Mention;
use super::subject::Subject;
use super::{Judgement, Kind, Maker};
use crate::guards::Peers;
use crate::verdict::Finding;

struct Rule {
    id: &'static str,
    /// What the evidence allows. The kind's setting may allow less.
    outcome: Outcome,
    reason: &'static str,
    applies: fn(&Subject, &Context) -> bool,
}

/// What the person, the agent or the project says is wanted.
static WANTED: &[Rule] = &[
    Rule {
        id: "promoted",
        outcome: Keep,
        reason: "it was put back or kept before",
        applies: |s, _| s.file.layout.facts.promoted(s.file.path),
    },
    Rule {
        id: "named-by-user",
        outcome: Keep,
        reason: "your message names it",
        applies: |s, c| {
            let path = s.file.path;
            c.requests.names(path)
                || (!s.is(Kind::Backup) && c.requests.name_stem_of(path))
                || s.file.temporary_folder().is_some_and(|folder| c.requests.name_folder(folder))
                || s.file.layout.facts.named_by_user(path)
        },
    },
    Rule {
        id: "asked-to-keep",
        outcome: Keep,
        reason: "you asked to keep the working files",
        applies: |s, c| c.requests.ask_for(Ask::WorkingFiles) && !s.looks_like(Kind::Junk),
    },
    Rule {
        id: "requested",
        outcome: Keep,
        reason: "you asked for a thing of its kind",
        applies: |s, c| s.is_requested(c),
    },
    Rule {
        id: "handed-over",
        outcome: Keep,
        reason: "the final message tells you how to use it",
        applies: |s, _| {
            s.mention == Mention::HandedOver
                && !(s.is(Kind::Document) && s.look.is_some())
                && !s.is_backup()
        },
    },
];

/// Where nobody saw who made a file, only its looks can name it.
static OF_THE_SESSION: &[Rule] = &[
    Rule {
        id: "standing-name",
        outcome: Keep,
        reason: "projects keep a file of this name",
        applies: |s, _| s.file.has_standing_name() || s.file.is_placeholder(),
    },
    // Copies, and files that a command has used up.
    Rule {
        id: "exact-backup",
        outcome: SetAside,
        reason: "an exact backup of a file that Git tracks",
        applies: |s, _| s.is_backup() && s.new.is_exact_copy && s.mention == Mention::None,
    },
    Rule {
        id: "backup",
        outcome: SetAside,
        reason: "a backup that was made before an edit",
        applies: |s, _| s.is_backup(),
    },
    Rule {
        id: "used-message",
        outcome: SetAside,
        reason: "a commit message or a pull request's text that has been used",
        applies: |s, _| {
            s.new.consumed
                && !s.is(Kind::Patch)
                && s.mention == Mention::None
                && (s.file.has_draft_name() || s.file.temporary_folder().is_some())
        },
    },
    Rule {
        id: "used-up",
        outcome: SetAside,
        reason: "written for one command, which has used it",
        applies: |s, _| {
            s.new.consumed
                && !s.file.is_program()
                && s.mention < Mention::Leading
                && s.file.is_at_root()
        },
    },
    // Scripts and other programs.
    Rule {
        id: "presented",
        outcome: Keep,
        reason: "the final message presents it as part of the work",
        applies: |s, c| match s.file.kind {
            Kind::Document if s.file.has_report_name() => {
                s.mention >= Mention::Leading && !c.has_other_work
            }
            Kind::Document => s.mention >= Mention::Leading,
            Kind::Backup => false,
            _ if s.file.hint() >= Hint::Throwaway && s.new.ran => s.mention >= Mention::Leading,
            _ => s.mention >= Mention::Listed && !s.looks_like(Kind::Junk),
        },
    },
    Rule {
        id: "project-test",
        outcome: Keep,
        reason: "a test or a check like those that this project keeps",
        applies: |s, c| {
            let is_offered =
                c.message.offers_tests && s.file.has_test_name() && s.file.reads_as_a_suite();
            s.file.is_program()
                && s.file.hint() < Hint::Temporary
                && (s.file.is_in_a_suite() || is_offered || s.file.follows_the_projects_habit())
        },
    },
    Rule {
        id: "disposable",
        outcome: Name,
        reason: "the final message calls it temporary",
        applies: |s, _| s.mention == Mention::AsDisposable && s.file.hint() < Hint::Temporary,
    },
    Rule {
        id: "listed-check",
        outcome: Name,
        reason: "a check that the agent ran, and mentions only in passing",
        applies: |s, _| s.mention == Mention::Listed && s.file.hint() >= Hint::Throwaway,
    },
    Rule {
        id: "cited-as-proof",
        outcome: SetAside,
        reason: "the final message cites it only as proof",
        applies: |s, _| s.mention == Mention::AsProof && s.file.hint() >= Hint::Scratch,
    },
    Rule {
        id: "scratch-name",
        outcome: SetAside,
        reason: "named as a throwaway, and neither asked for nor handed over",
        applies: |s, _| s.file.hint() >= Hint::Scratch,
    },
    Rule {
        id: "probe",
        outcome: SetAside,
        reason: "a check that the agent ran for itself, and did not mention",
        applies: |s, c| s.new.ran && s.file.hint() == Hint::Throwaway && s.is_passed_over(c),
    },
    Rule {
        id: "inquiry",
        outcome: SetAside,
        reason: "the agent ran it to find something out, and did not mention it",
        applies: |s, c| {
            s.new.ran
                && s.file.hint() == Hint::Inquiry
                && s.is_passed_over(c)
                && s.file.is_at_root()
                && !s.file.takes_options()
        },
    },
    Rule {
        id: "edit-script",
        outcome: SetAside,
        reason: "the agent ran it to make an edit, and did not mention it",
        applies: |s, c| {
            let is_loose =
                || s.file.is_at_root() && !s.file.is_entry_point() && !s.file.takes_options();
            s.new.ran
                && s.is(Kind::Script)
                && s.is_passed_over(c)
                && is_loose()
                && s.file.rewrites_one_of(&c.edited_names)
        },
    },
    Rule {
        id: "ran-once",
        outcome: Name,
        reason: "the agent ran it for itself, and did not hand it over",
        applies: |s, c| {
            let is_loose =
                || s.file.is_at_root() || s.file.is_in_tool_folder() || s.file.is_in_trial_folder();
            let is_unsaid =
                s.is_passed_over(c) || (s.mention == Mention::AsProof && c.turn.is_over);
            s.new.ran
                && match s.file.hint() {
                    Hint::Throwaway => true,
                    Hint::Inquiry => is_unsaid && is_loose(),
                    Hint::Plain => {
                        is_unsaid && s.file.is_program() && !s.file.is_entry_point() && is_loose()
                    }
                    _ => false,
                }
        },
    },
    Rule {
        id: "trial-folder",
        outcome: Name,
        reason: "in a new folder that was made for one try",
        applies: |s, _| s.file.is_in_trial_folder(),
    },
    Rule {
        id: "unused-probe",
        outcome: Name,
        reason: "named as a probe, and nothing uses it",
        applies: |s, c| {
            let is_loose = || {
                s.file.is_at_root()
                    || s.file.is_in_tool_folder()
                    || (s.file.name.extension == "html" && s.file.name.first_is(&["debug"]))
            };
            s.file.hint() == Hint::Throwaway && s.is_passed_over(c) && is_loose()
        },
    },
    // Documents.
    Rule {
        id: "plan-folder",
        outcome: Keep,
        reason: "a document in a folder for plans or notes",
        applies: |s, _| {
            s.is(Kind::Document)
                && !s.file.is_in_tool_output_folder()
                && !s.file.has_draft_name()
                && (s.file.is_in_plan_folder() || s.file.temporary_folder().is_some())
        },
    },
    Rule {
        id: "only-change",
        outcome: Keep,
        reason: "the turn made nothing else",
        applies: |s, c| {
            let is_product =
                matches!(s.file.kind, Kind::Document | Kind::Image | Kind::Patch | Kind::Data);
            is_product
                && c.has_one_change()
                && s.look.is_none_or(|look| !look.is_sure && s.is(Kind::Document))
        },
    },
    Rule {
        id: "unrequested-report",
        outcome: SetAside,
        reason: "a report on the agent's own work, which nobody asked for",
        applies: |s, _| {
            s.is(Kind::Document)
                && s.file.has_report_name()
                && (s.file.name.is_in_capitals() || s.file.has_report_heading())
        },
    },
    Rule {
        id: "unrequested-notes",
        outcome: Name,
        reason: "notes on the work, which nobody asked for",
        applies: |s, c| {
            let name = &s.file.name;
            let signs =
                [name.is_in_capitals(), name.has(REPORT_OR_LASTING), s.file.has_report_heading()];
            let is_beside_work = name.is_in_capitals()
                && name.words.len() > 1
                && c.has_other_work
                && (s.file.is_at_root() || s.mention == Mention::None);
            s.is(Kind::Document)
                && (signs.into_iter().filter(|sign| *sign).count() > 1 || is_beside_work)
        },
    },
    // What commands leave.
    Rule {
        id: "captured-output",
        outcome: SetAside,
        reason: "a command's output, which the agent captured for itself",
        applies: |s, _| {
            s.is(Kind::Log)
                && (s.new.maker == Maker::Command || s.file.name.extension == "log")
                && !s.file.is_in_test_folder()
        },
    },
    Rule {
        id: "saved-to-read",
        outcome: Name,
        reason: "the agent saved it only to look at it",
        applies: |s, c| {
            let is_saved = matches!(s.file.kind, Kind::Data | Kind::Image | Kind::Patch)
                || s.file.name.extension_is(&["txt", "html"]);
            is_saved
                && (s.new.read || (s.new.maker == Maker::Command && !s.new.mentioned_by.is_empty()))
                && s.new.maker != Maker::FileTool
                && s.new.copy_of.is_none()
                && s.is_passed_over(c)
                && s.file.is_at_root()
                && !s.file.is_settings()
        },
    },
    Rule {
        id: "backup-name",
        outcome: Name,
        reason: "named as a backup copy",
        applies: |s, _| {
            !s.is(Kind::Script)
                && s.file.name.words.len() > 1
                && s.file.name.last_is(BACKUP)
                && s.new.maker == Maker::Command
        },
    },
];

/// The rules whose evidence makes junk of a file, whatever its extension.
const JUNK_RULES: &[&str] = &["exact-backup", "used-message"];

pub(super) fn judge(subject: &Subject, context: &Context) -> Judgement {
    let file = &subject.file;
    let first = |rules: &'static [Rule]| {
        let rule = rules.iter().find(|rule| (rule.applies)(subject, context))?;
        let kind = match rule.id {
            id if JUNK_RULES.contains(&id) => Kind::Junk,
            "backup" | "backup-name" => Kind::Backup,
            _ => file.kind,
        };
        Some(Judgement::new(rule.outcome, kind, rule.id, rule.reason))
    };
    let is_ours = subject.new.maker.is_the_session();
    first(WANTED)
        .or_else(|| {
            file.name_rule().is_users_choice.then(|| from_finding(file.name_rule(), file.kind))
        })
        .or_else(|| {
            subject
                .look
                .filter(|look| look.kind == Some(Kind::Junk))
                .map(|look| look.judgement(file))
        })
        .or_else(|| {
            let name_decides =
                context.is_mute() && is_ours && subject.is(Kind::Script) && !subject.is_backup();
            name_decides.then(|| {
                from_finding(
                    &file.classifier.judge_name(file.path, file.layout, Peers::Count),
                    file.kind,
                )
            })
        })
        .or_else(|| is_ours.then(|| first(OF_THE_SESSION)).flatten())
        .or_else(|| subject.look.map(|look| look.judgement(file)))
        .unwrap_or_else(|| Judgement::new(Keep, file.kind, "no-rule", "nothing marks it as litter"))
}

pub(super) fn from_finding(finding: &Finding, kind: Kind) -> Judgement {
    let outcome = if finding.takes() { SetAside } else { Keep };
    Judgement::new(outcome, kind, finding.rule.id(), finding.reason())
}
