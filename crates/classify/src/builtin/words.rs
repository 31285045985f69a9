//! The vocabulary of the built-in patterns.

/// Words that say a file will not last.
pub const TEMPORARY: &[&str] = &["tmp", "temp", "scratch", "adhoc", "oneoff", "throwaway"];

/// Words for a quick look, which lasting files seldom have.
pub const GLANCE: &[&str] = &["probe", "peek", "poke", "ping", "diag", "dbg", "recon", "repro"];

/// Words for trying something out.
#[rustfmt::skip]
pub const TRIAL: &[&str] = &[
    "test", "tests", "testing", "check", "checks", "verify", "verification", "validate",
    "validation", "debug", "demo", "try",
];

/// Words for making a fault happen again.
pub const REPRODUCE: &[&str] = &["repro", "reproduce", "reproducer", "reproduction", "mre", "mwe"];

/// What research code reproduces, as opposed to a fault.
#[rustfmt::skip]
pub const RESEARCH: &[&str] = &[
    "all", "paper", "results", "fig", "figure", "figures", "table", "tables", "experiment",
    "experiments", "baseline", "baselines", "benchmark", "benchmarks",
];

/// Words for the task in hand.
#[rustfmt::skip]
pub const TASK: &[&str] = &[
    "fix", "fixes", "fixed", "bug", "issue", "problem", "patch", "change", "changes", "edit",
    "edits", "solution", "implementation", "behavior", "behaviour", "error", "failure", "crash",
];

/// Verbs that make a throwaway script only together with a word for the task in hand.
#[rustfmt::skip]
pub const SHOW_OR_APPLY: &[&str] = &[
    "demo", "demonstrate", "show", "confirm", "validate", "check", "replicate", "recreate",
    "simulate", "trigger", "isolate", "analyze", "analyse", "trace", "understand", "find", "apply",
    "do", "implement", "update",
];

/// Words that tell one attempt from the last.
#[rustfmt::skip]
pub const ATTEMPT: &[&str] = &[
    "final", "quick", "simple", "minimal", "comprehensive", "new", "another", "more", "extra",
    "additional", "manual", "direct", "standalone", "isolated", "focused", "detailed", "thorough",
    "basic", "my", "sanity", "edge", "real", "actual", "exact",
];

/// Nouns that end the name of an ordinary module: `debug_toolbar`, `temp_file`, `tmp_dir`.
#[rustfmt::skip]
pub const COMPONENT: &[&str] = &[
    "util", "utils", "utilities", "helper", "helpers", "tools", "lib", "common", "base", "config",
    "settings", "toolbar", "bar", "panel", "overlay", "menu", "console", "window", "ui", "mode",
    "log", "logger", "logging", "adapter", "manager", "middleware", "plugin", "provider", "server",
    "service", "storage", "store", "dir", "directory", "folder", "path", "files", "buffer", "pad",
    "sensor", "monitor", "notes",
];

/// The few of those that end a lasting module's name even after `tmp`, `fix` or `patch`.
#[rustfmt::skip]
pub const LIBRARY: &[&str] = &[
    "util", "utils", "utilities", "helper", "helpers", "tools", "lib", "common", "base", "manager",
    "adapter", "provider", "storage", "store", "dir", "directory", "folder", "files", "notes",
];

/// The suites that a project's own `test-*.sh` runs.
pub const SUITE: &[&str] = &["e2e", "integration", "smoke", "coverage", "release", "docker"];

/// What follows `test` in the name of a suite's own support file.
#[rustfmt::skip]
pub const TEST_SUPPORT: &[&str] = &[
    "all", "suite", "runner", "main", "setup", "teardown", "bootstrap", "util", "utils", "helper",
    "helpers", "common", "base", "support", "config", "settings", "env", "environment", "globals",
    "shim", "shims", "fixtures", "harness", "unit", "ci", "preload", "polyfills", "reporter",
    "mocks", "deps", "d",
];

/// What a project's standing checks look after.
#[rustfmt::skip]
pub const UPKEEP: &[&str] = &[
    "format", "formatting", "style", "lint", "license", "licenses", "copyright", "links",
    "spelling", "changelog", "release", "manifest", "coverage", "permissions", "updates",
];
