//! The built-in name patterns, each with its reason and examples.

use super::words::{
    ATTEMPT, COMPONENT, GLANCE, LIBRARY, REPRODUCE, RESEARCH, SHOW_OR_APPLY, SUITE, TASK,
    TEMPORARY, TEST_SUPPORT, TRIAL, UPKEEP,
};
use crate::Rule;
use crate::name::Name;

/// Where a pattern applies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Anywhere,
    Root,
    ProjectRoot,
}

impl Reach {
    pub fn rule(self) -> Rule {
        match self {
            Self::Anywhere | Self::Root => Rule::ScratchName,
            Self::ProjectRoot => Rule::RootScratchName,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Pattern {
    /// How a verdict names it.
    pub spelling: &'static str,
    pub reach: Reach,
    pub reason: &'static str,
    pub matches: fn(&Name) -> bool,
    /// Further names that, once Git tracks them, show that the project keeps such files.
    kin: Option<fn(&Name) -> bool>,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    catches: &'static [&'static str],
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    spares: &'static [&'static str],
}

impl Pattern {
    pub fn is_peer(&self, name: &Name) -> bool {
        (self.matches)(name) || self.kin.is_some_and(|kin| kin(name))
    }
}

/// The first pattern of `rule` that matches.
pub(crate) fn find(rule: Rule, name: &Name, at_root: bool) -> Option<&'static Pattern> {
    if rule == Rule::RootScratchName && is_library(name) {
        return None;
    }
    ALL.iter()
        .filter(|p| p.reach.rule() == rule && (at_root || p.reach == Reach::Anywhere))
        .find(|pattern| (pattern.matches)(name))
}

pub(crate) static ALL: &[Pattern] = &[
    Pattern {
        spelling: "_*",
        reach: Reach::Root,
        reason: "a leading underscore marks a throwaway script",
        matches: |n| n.stem.starts_with('_'),
        kin: None,
        catches: &["_probe.py", "_gen.sh"],
        spares: &["my_probe.py"],
    },
    Pattern {
        spelling: "_probe*",
        reach: Reach::Anywhere,
        reason: "a leading underscore and a word for a quick look",
        matches: |n| {
            n.stem.starts_with('_')
                && (n.first_is(GLANCE) || n.first_is(TEMPORARY))
                && !n.last_is(COMPONENT)
        },
        kin: Some(|n| n.stem.starts_with('_')),
        catches: &["_peek.py", "_tmp_rows.js"],
        spares: &["_client.py", "_temp_dir.py"],
    },
    Pattern {
        spelling: ".probe*",
        reach: Reach::Anywhere,
        reason: "a hidden script with a word for a quick look",
        matches: |n| {
            n.stem.starts_with('.')
                && (n.first_is(TEMPORARY)
                    || n.first_is(GLANCE)
                    || n.last_is(GLANCE)
                    || (n.first_is(TRIAL) && !n.last_is(COMPONENT) && !n.last_is(TEST_SUPPORT)))
        },
        kin: None,
        catches: &[".check.mjs", ".port-ping.mjs"],
        spares: &[".pnp.cjs", ".test-setup.js"],
    },
    Pattern {
        spelling: "tmp_*",
        reach: Reach::Anywhere,
        reason: "the name says that it is temporary",
        matches: |n| {
            // `tmp117` is a sensor, and `tmp_orders.sql` a table.
            let plainly = n.opens_with(&["tmp", "throwaway"])
                && n.words.len() > 1
                && !n.last_is(COMPONENT)
                && n.extension != "sql";
            plainly || (n.opens_with(TEMPORARY) && (n.later_is(TRIAL) || n.later_is(TASK)))
        },
        kin: None,
        catches: &["tmp_convert.mjs", "temp_fix.py"],
        spares: &["tmp_dir.rb", "temp_convert.py", "tmpl.js", "tmp117.py"],
    },
    Pattern {
        spelling: "*.tmp.*",
        reach: Reach::Anywhere,
        reason: "the name says that it is a temporary copy",
        matches: |n| matches!(n.inner_extension(), "tmp" | "bak"),
        kin: None,
        catches: &["rows.tmp.js", "cart.bak.py"],
        spares: &["rows.tmpl.js"],
    },
    Pattern {
        spelling: "scratch*",
        reach: Reach::Root,
        reason: "the name says that it is temporary",
        matches: |n| {
            let tidies = || n.first_is(&["clean", "cleanup", "clear", "purge", "remove", "rm"]);
            (n.opens_with(TEMPORARY) && !n.last_is(COMPONENT))
                || (n.opens_with(&["tmp"]) && !n.last_is(LIBRARY))
                || n.words.starts_with(&["one", "off"])
                || (n.last_is(&["tmp", "throwaway"]) && !tidies())
        },
        kin: None,
        catches: &["scratch.py", "temp_rows.py", "tmp_server.py", "one-off.js", "run_tests_tmp.py"],
        spares: &["temp_sensor.py", "read_temp.py", "clean_tmp.sh", "template.py"],
    },
    Pattern {
        spelling: "probe*",
        reach: Reach::Root,
        reason: "named as a quick look at something",
        matches: |n| {
            n.opens_with(&["probe", "peek", "diag", "dbg", "recon"]) && !n.last_is(COMPONENT)
        },
        kin: None,
        catches: &["probe.py", "recon_api.py"],
        spares: &["linear_probe.py", "probe_manager.py"],
    },
    Pattern {
        spelling: "repro*",
        reach: Reach::ProjectRoot,
        reason: "named as the reproduction of a fault",
        matches: |n| {
            (n.first_is(REPRODUCE) || n.later_is(REPRODUCE))
                && (!n.later_is(RESEARCH) || n.later_is(TASK))
        },
        kin: None,
        catches: &[
            "reproduce_issue.py",
            "reproduceIssue.js",
            "reproduce_table_bug.py",
            "repro2.js",
            "run_reproduction.sh",
        ],
        spares: &["reproduce_figure3.py", "reproject.py"],
    },
    Pattern {
        spelling: "test_*",
        reach: Reach::ProjectRoot,
        reason: "a test at the root, where this project keeps none",
        matches: |n| {
            let suite = || {
                n.extension == "sh"
                    && n.stem.get("test-".len()..).is_some_and(|name| SUITE.contains(&name))
            };
            let support = (n.words.len() <= 2 && n.last_is(TEST_SUPPORT)) || suite();
            n.extends(&["test"]) && !support && !n.stem.starts_with("test.")
        },
        kin: Some(|n| n.stem == "test_all" || n.stem.ends_with("_test")),
        catches: &["test_fix.py", "test-select.js", "testFix.js", "test2.py"],
        spares: &[
            "test.js",
            "test_utils.py",
            "test-setup.ts",
            "testUtils.js",
            "test-e2e.sh",
            "testing.py",
        ],
    },
    Pattern {
        spelling: "debug*",
        reach: Reach::ProjectRoot,
        reason: "named as a step in debugging",
        matches: |n| {
            (n.opens_with(&["debug"])
                || n.extends(&["investigate", "diagnose", "inspect", "examine", "explore", "try"]))
                && (!n.last_is(COMPONENT) || n.last_is(&["path", "files", "dir"]))
        },
        kin: None,
        catches: &["debug_parser.js", "inspect_rows.py"],
        spares: &["debug_toolbar.py", "debugSidePanel.js", "debugger.js"],
    },
    Pattern {
        spelling: "verify_*",
        reach: Reach::ProjectRoot,
        reason: "named as a one-off check",
        matches: |n| {
            // Standing checks in JavaScript and shell projects are mostly spelt `check-…`.
            n.extends(&["check", "verify"])
                && !n.stem.starts_with("check-")
                && !n.later_is(UPKEEP)
                && (!is_page_or_migration(n) || n.later_is(&["fix", "bug", "issue"]))
        },
        kin: Some(|n| n.extends(&["check", "verify"])),
        catches: &["verify_fix.py", "check_rows.py", "verify_fix.php"],
        spares: &["check-types.js", "check_license.py", "verify_email.php", "verify.sh"],
    },
    Pattern {
        spelling: "fix*, patch*",
        reach: Reach::ProjectRoot,
        reason: "named as a one-off edit",
        matches: |n| {
            (n.opens_with(&["fix", "patch"]) || n.extends(&["edit", "modify", "replace"]))
                && !n.later_is(UPKEEP)
                && !n.last_is(LIBRARY)
                && !is_page_or_migration(n)
        },
        kin: None,
        catches: &["patch_3.py", "fix.py", "patch_config.py", "modify_fields.py"],
        spares: &["fix-permissions.sh", "patch_3.sql", "edit_user.php", "fixtures.py"],
    },
    Pattern {
        spelling: "*_fix, *_bug",
        reach: Reach::ProjectRoot,
        reason: "named after the task in hand",
        matches: |n| {
            let numbered = || n.stem.bytes().any(|b| b.is_ascii_digit());
            ((n.opens_with(SHOW_OR_APPLY) || n.opens_with(ATTEMPT)) && n.later_is(TASK))
                || (n.opens_with(&["issue", "bug"]) && (numbered() || n.later_is(TRIAL)))
                || matches!(
                    n.words[..],
                    ["run", "fix" | "debug" | "issue", ..]
                        | ["issue" | "bug" | "minimal", "example"]
                )
                || n.stem.starts_with("script_to_")
                || n.stem.starts_with("script_that_")
        },
        kin: None,
        catches: &["apply_fix.py", "demonstrate_bug.js", "issue_4312.py", "script_to_rename.py"],
        spares: &["create_issue.py", "lint-fix.sh", "issue_tracker.py", "demo.py"],
    },
    Pattern {
        spelling: "final_test*",
        reach: Reach::ProjectRoot,
        reason: "named as one more attempt at a check",
        matches: |n| {
            let suite = matches!(n.inner_extension(), "test" | "spec");
            !suite
                && (n.opens_with(ATTEMPT) && n.later_is(TRIAL)
                    || n.stem.starts_with("edge_case")
                    || matches!(
                        n.words[..],
                        ["run", "single" | "specific" | "one", "test" | "tests"]
                    ))
        },
        kin: Some(|n| n.stem.ends_with("_test")),
        catches: &["final_verification.py", "quick_test.js", "edge_cases.py", "run_single_test.py"],
        spares: &["cart_test.py", "basic.test.js", "quick_sort.py"],
    },
    Pattern {
        spelling: "run_test*.sh",
        reach: Reach::ProjectRoot,
        reason: "a wrapper for one test run, in a project with no shell scripts at its root",
        matches: |n| {
            n.extension == "sh"
                && matches!(n.words[..], ["run" | "build" | "compile", "test" | "tests", ..])
                && !n.stem.contains('-')
        },
        kin: Some(|n| n.extension == "sh"),
        catches: &["run_tests.sh", "compile_test.sh"],
        spares: &["run.sh", "run-tests.sh", "run_integration_tests.sh", "runtests.py"],
    },
];

/// A file for others to load: a Perl or PowerShell module, or a `Verb-Noun.ps1` command.
fn is_library(name: &Name) -> bool {
    let capitalised = |part: &str| part.starts_with(|c: char| c.is_ascii_uppercase());
    match name.extension {
        "pm" | "psm1" => true,
        "ps1" => name.written.contains('-') && name.written.split('-').all(capitalised),
        _ => false,
    }
}

/// PHP pages and SQL migrations are named for what they do, with the verbs that agents use too.
fn is_page_or_migration(name: &Name) -> bool {
    matches!(name.extension, "php" | "sql")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pattern_agrees_with_its_examples() {
        for pattern in ALL {
            let at_root = pattern.reach != Reach::Anywhere;
            let found = |example| {
                Name::with(example, |name| find(pattern.reach.rule(), name, at_root))
                    .map(|found| found.spelling)
            };
            for example in pattern.catches {
                assert_eq!(found(example), Some(pattern.spelling), "{example}");
            }
            for example in pattern.spares {
                assert_eq!(found(example), None, "{example}");
            }
        }
    }
}
