//! The ways in which a file looks like litter by itself. The first that applies decides.

mod documents;
mod junk;
mod outputs;
mod programs;

use super::Kind;
use super::file::{File, Hint};

pub(crate) struct Look {
    pub id: &'static str,
    pub reason: &'static str,
    /// Whether hardly any project would keep such a file.
    pub is_sure: bool,
    /// The kind that it gives the file, in place of the one that its extension gives.
    pub kind: Option<Kind>,
    applies: fn(&File) -> bool,
    /// Paths in a Git repository, separated by `|`.
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    catches: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    spares: &'static str,
}

/// A link is never litter by its name, but one to its own folder is a scanner's.
pub(crate) fn of_link(target: &str) -> Option<&'static Look> {
    LOOKS.iter().find(|look| look.id == "side-file").filter(|_| matches!(target, "." | "./"))
}

/// Whether it is named as a report or as one run's result, wherever it lies.
pub(crate) fn is_report_or_result(file: &File) -> bool {
    !file.is_program() && (documents::has_name_of_report(file) || file.name.has_time())
}

pub(crate) fn find(file: &File) -> Option<&'static Look> {
    if file.has_standing_name() || file.is_in_unjudged_folder() {
        return None;
    }
    LOOKS.iter().find(|look| (look.applies)(file))
}

static LOOKS: &[Look] = &[
    Look {
        id: "null-device",
        reason: "made by sending output to Windows' null device from another shell",
        is_sure: true,
        kind: Some(Kind::Junk),
        applies: junk::is_null_device,
        catches: "nul|src/NUL|$null",
        spares: "null.py|nul.c",
    },
    Look {
        id: "redirect-accident",
        reason: "made by a stray `>` in a command",
        is_sure: true,
        kind: Some(Kind::Junk),
        applies: junk::is_redirect_accident,
        catches: "=1.0|2|&1|x)|{|t --oneline|EOF|5s",
        spares: "seeds/2|404|[id].js|_",
    },
    Look {
        id: "tool-leftover",
        reason: "a temporary file that a tool left behind",
        is_sure: true,
        kind: Some(Kind::Junk),
        applies: junk::is_tool_leftover,
        catches: "tmpclaude-4c1e-cwd|vite.config.js.timestamp-1767-0a1b.mjs|src/.cart.py.swp|core.4711|src/a.py.tmp.47.1767",
        spares: "core.py|core.1|timestamp.js",
    },
    Look {
        id: "sandbox-stub",
        reason: "a home folder's file, which a sandbox left in the project",
        is_sure: false,
        kind: None,
        applies: junk::is_sandbox_stub,
        catches: ".bashrc|.gitconfig|.codex",
        spares: "docker/.bashrc|.npmrc",
    },
    Look {
        id: "side-file",
        reason: "a tool's working file, which belongs to no project",
        is_sure: false,
        kind: None,
        applies: junk::is_side_file,
        catches: "data/shop.db-wal|a.sync-conflict-20260131-1-AB.json",
        spares: "data/shop.db|wal.py",
    },
    Look {
        id: "sentence",
        reason: "named with a line of text, which a command took for a path",
        is_sure: false,
        kind: None,
        applies: junk::is_sentence,
        catches: "2. Round the total|New file (left empty)",
        spares: "How to install.md|docs/Read me first",
    },
    Look {
        id: "tool-output",
        reason: "output of a tool that the agent drove",
        is_sure: false,
        kind: None,
        applies: |f| f.is_in_tool_output_folder(),
        catches: ".playwright-mcp/page-1.png|.agents/artifacts/run.json",
        spares: ".github/workflows/ci.yml|artifacts/abi.json",
    },
    Look {
        id: "backup-name",
        reason: "named as a backup copy",
        is_sure: true,
        kind: None,
        applies: |f| f.kind == Kind::Backup && !f.is_in_test_folder_without_original(),
        catches: "src/cart.py.bak|cart.py~|index.html.backup-20260101|main.py.orig.2",
        spares: "backup.py|tests/cases/merge.orig|bold.css",
    },
    Look {
        id: "older-copy",
        reason: "named as an older copy of the file beside it",
        is_sure: false,
        kind: Some(Kind::Backup),
        applies: |f| f.is_named_as_copy_of_neighbour(),
        catches: "shop/cart_old.py|shop/cart copy.py|shop/cart.py.new",
        spares: "shop/tax_old.py|shop/cart_backup.py",
    },
    Look {
        id: "message-draft",
        reason: "named as the draft of a commit message or a pull request",
        is_sure: true,
        kind: None,
        applies: |f| f.has_draft_name() && (f.is_at_root() || f.folder == ".github"),
        catches: "commit_msg.txt|.pr-body.md|PR_DESCRIPTION.md|.github/issue-body-1.md",
        spares: "commit-msg|.gitmessage|docs/commit-message.md|commit_message_template.txt",
    },
    Look {
        id: "scratch-script",
        reason: "a script named as agents name their throwaway ones",
        is_sure: true,
        kind: None,
        applies: |f| {
            f.kind == Kind::Script && f.hint() >= Hint::Scratch && !f.follows_the_projects_habit()
        },
        catches: "debug_cart.py|web/test-price.js|jobs/tmp_rows.py|scratchpad/rows.py|.tmp-look/rows.py",
        spares: "shop/debug.py|tests/test_fix.py|setup.py|src/tmp/rows.js",
    },
    Look {
        id: "one-off-script",
        reason: "named as a script for one edit or one look",
        is_sure: false,
        kind: None,
        applies: programs::is_one_off_script,
        catches: "replace.py|theme-fix.mjs|apply-theme.ps1|jpeg_probe.py|scripts/fix_quotes.py|scripts/debug_login.js|analyze_rows.py|remove_old_buttons.py|api/diagnose-login.ts",
        spares: "scripts/check_links.py|scripts/fix-permissions.sh|lint-fix.sh|src/replace.js|tools/apply_patches.py|update_version.py|examples/debug_hooks.js|shop/fix_up.py",
    },
    Look {
        id: "compiled-probe",
        reason: "named as a probe, and outside the project's sources",
        is_sure: false,
        kind: None,
        applies: programs::is_compiled_probe,
        catches: "test_format.rs|test_format.go|Repro.java|debug_cart.c|test-page.html",
        spares: "cart_test.go|test_cart.c|src/debug.rs|debug.go|test_helpers.go|build.rs",
    },
    Look {
        id: "stray-binary",
        reason: "a compiler's output at the project's root",
        is_sure: true,
        kind: None,
        applies: outputs::is_stray_binary,
        catches: "a.out|rust_out|Test.class|test_format.exe",
        spares: "tools/nuget.exe|setup.exe",
    },
    Look {
        id: "work-report",
        reason: "named as a report on an agent's own work",
        is_sure: true,
        kind: None,
        applies: documents::is_work_report,
        catches: "FIX_SUMMARY.md|docs/PHASE_2_COMPLETE.md|LOGIN-FIX.md|CI_SUMMARY.txt",
        spares: "docs/SUMMARY.md|CHANGELOG.md|.github/BUG_REPORT.md|plans/PHASE_2_COMPLETE.md|docs/ci_summary.md",
    },
    Look {
        id: "report-name",
        reason: "named like a report or a note on one task",
        is_sure: false,
        kind: None,
        applies: documents::is_report_like,
        catches: "DONE.md|scan_report.md|api/TEST_REPORT_1.md|cache-assessment.md|修复总结.md|CACHE_ANALYSIS.md|session-2026-01-31.md",
        spares: "STATUS.md|SUMMARY.md|BUG_REPORT.md|docs/report.md|my-notes.md|CHANGES.md|RELEASE_CHECKLIST.md|MIGRATION_GUIDE.md",
    },
    Look {
        id: "captured-output",
        reason: "a command's output at the project's root",
        is_sure: false,
        kind: None,
        applies: outputs::is_captured_output,
        catches: "test_output.txt|build.log|nohup.out|web/tsc-errors.txt",
        spares: "tests/expected_output.txt|change.log|requirements.txt|logs/app.log",
    },
    Look {
        id: "saved-answer",
        reason: "named as a saved answer of an API or a tool",
        is_sure: false,
        kind: None,
        applies: outputs::is_saved_answer,
        catches: "issue-73.json|pr12_comments.json|open-issues.json|response.json|_rows.json",
        spares: "app.json|_config.json|.eslintrc.json|data/response.json",
    },
    Look {
        id: "stamped-output",
        reason: "the output of one run, with its time in its name",
        is_sure: false,
        kind: None,
        applies: outputs::is_stamped_output,
        catches: "reports/import-report-20260131-120000.txt|logs/2026-01-31T12-00-00.log",
        spares: "migrations/20260131120000_add_log.sql|data/prices-20260131-120000.json",
    },
    Look {
        id: "trial-data",
        reason: "named as the input or output of one try",
        is_sure: false,
        kind: None,
        applies: outputs::is_trial_data,
        catches: "test_rows.csv|debug-page.xml",
        spares: "test-requirements.txt|test.env|test_config.json|data/test_rows.csv",
    },
    Look {
        id: "screenshot",
        reason: "named as a picture of work in progress",
        is_sure: false,
        kind: None,
        applies: outputs::is_screenshot,
        catches: "cart-after.png|debug.png|screenshot-1767000000.png|cart-with-coupon.png",
        spares: "logo.png|screenshot.png|docs/before.png|apple-touch-icon.png",
    },
    Look {
        id: "stray-patch",
        reason: "a patch at the project's root",
        is_sure: false,
        kind: None,
        applies: |f| f.kind == Kind::Patch && (f.name.extension == "rej" || f.is_at_root()),
        catches: "changes.diff|fix.patch|shop/cart.py.rej",
        spares: "patches/left-pad.patch",
    },
    Look {
        id: "temporary-name",
        reason: "it, or its folder, is named as temporary",
        is_sure: false,
        kind: None,
        applies: outputs::is_named_as_temporary,
        catches: "tmp.html|.tmp_rows.txt|Q1a2.tmp|temp.json|.tmp_backups/old.tar.gz",
        spares: "temp_readings.csv|.scratch/coupons/PRD.md|tmp/.gitkeep|src/tmp/a.json",
    },
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::layout::Layout;
    use crate::{Classifier, Facts, PathStyle};

    struct Project;

    impl Facts for Project {
        fn neighbour_exists(&self, relative: &str) -> bool {
            [".git", "pyproject.toml", "web/package.json", "shop/__init__.py", "shop/cart.py"]
                .contains(&relative)
        }
    }

    #[test]
    fn each_look_agrees_with_its_examples() {
        let classifier = Classifier::default();
        let layout = Layout::new(&classifier.rules, PathStyle::Posix, &Project);
        let found = |path| find(&File::new(&classifier, &layout, path, b"")).map(|look| look.id);
        for look in LOOKS {
            for path in look.catches.split('|') {
                assert_eq!(found(path), Some(look.id), "{path}");
            }
            for path in look.spares.split('|') {
                assert_eq!(found(path), None, "{path}");
            }
        }
    }
}
