//! Scripts and other programs.

use super::Rule;
use crate::review::Kind;
use crate::review::Outcome::{Keep, Name, SetAside};
use crate::review::context::Context;
use crate::review::file::Hint;
use crate::review::message::final_message::Mention;
use crate::review::subject::Subject;

pub(super) static RULES: &[Rule] = &[
    Rule {
        id: "project-test",
        outcome: Keep,
        kind: None,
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
        kind: None,
        reason: "the final message calls it temporary",
        applies: |s, _| s.mention == Mention::AsDisposable && s.file.hint() < Hint::Temporary,
    },
    Rule {
        id: "listed-check",
        outcome: Name,
        kind: None,
        reason: "a check that the agent ran, and only mentions",
        applies: |s, _| s.mention >= Mention::Listed && s.file.hint() >= Hint::Throwaway,
    },
    Rule {
        id: "cited-as-proof",
        outcome: SetAside,
        kind: None,
        reason: "the final message cites it only as proof",
        applies: |s, _| s.mention == Mention::AsProof && s.file.hint() >= Hint::Scratch,
    },
    Rule {
        id: "scratch-name",
        outcome: SetAside,
        kind: None,
        reason: "named as a throwaway, and neither asked for nor handed over",
        applies: |s, _| s.file.hint() >= Hint::Scratch,
    },
    Rule {
        id: "probe",
        outcome: SetAside,
        kind: None,
        reason: "a check that the agent ran for itself, and did not mention",
        applies: |s, c| s.new.ran && s.file.hint() == Hint::Throwaway && s.is_passed_over(c),
    },
    Rule {
        id: "inquiry",
        outcome: SetAside,
        kind: None,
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
        kind: None,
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
        kind: None,
        reason: "the agent ran it for itself, and did not hand it over",
        applies: was_run_for_itself,
    },
    Rule {
        id: "trial-folder",
        outcome: Name,
        kind: None,
        reason: "in a new folder that was made for one try",
        applies: |s, _| s.file.is_in_trial_folder(),
    },
    Rule {
        id: "unused-probe",
        outcome: Name,
        kind: None,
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
];

/// The plainer its name, the more else must speak against it.
fn was_run_for_itself(subject: &Subject, context: &Context) -> bool {
    let file = &subject.file;
    let is_unsaid = subject.is_passed_over(context)
        || (subject.mention == Mention::AsProof && context.turn.is_over);
    let is_loose = || file.is_at_root() || file.is_in_tool_folder() || file.is_in_trial_folder();
    let is_beside_the_work = || {
        context.has_product
            || context.has_probes
            || !context.turn.edited.is_empty()
            || file.is_in_code_project()
    };
    subject.new.ran
        && file.is_program()
        && match file.hint() {
            Hint::Throwaway => true,
            Hint::Inquiry => is_unsaid && is_loose(),
            Hint::Plain => {
                is_unsaid && !file.is_entry_point() && is_loose() && is_beside_the_work()
            }
            _ => false,
        }
}
