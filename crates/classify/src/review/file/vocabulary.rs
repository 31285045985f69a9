//! The words of file and folder names that the review knows. The rules that use them have the
//! examples.

/// Words that open the name of a script for one look or one try.
#[rustfmt::skip]
pub const THROWAWAY_FIRST: &[&str] = &[
    "test", "testing", "check", "verify", "validate", "debug", "dbg", "repro", "reproduce", "fix",
    "tmp", "temp", "scratch", "explore", "examine", "inspect", "investigate", "diagnose", "diag",
    "probe", "peek", "try", "final", "quick", "simple", "comprehensive", "minimal", "sanity",
];

/// Words that close one.
#[rustfmt::skip]
pub const THROWAWAY_LAST: &[&str] = &[
    "test", "check", "debug", "verification", "validation", "repro", "probe", "tmp", "fix", "fixed",
    "final", "simple", "investigation", "attempt", "trial",
];

pub const THROWAWAY_CHINESE: &[&str] =
    &["测试", "測試", "调试", "調試", "除錯", "验证", "驗證", "临时", "臨時", "排查"];

/// Words that open the name of a script that finds something out, or of a second attempt at one.
#[rustfmt::skip]
pub const INQUIRY: &[&str] = &[
    "analyze", "analyse", "find", "get", "search", "estimate", "count", "compare", "list", "show",
    "print", "dump", "read", "view", "look", "trace", "query", "measure", "understand", "confirm",
    "better", "improved", "refined", "fixed", "focused", "detailed", "another",
];

/// Words of a report on the agent's own work.
#[rustfmt::skip]
pub const REPORT: &[&str] = &[
    "summary", "complete", "completed", "completion", "report", "status", "fix", "fixes", "fixed",
    "applied", "results", "verification", "progress", "final", "success", "done", "ready",
    "findings", "resolved", "delivery", "walkthrough", "recap", "worklog",
];

/// Words that such reports share with lasting documents.
#[rustfmt::skip]
pub const REPORT_OR_LASTING: &[&str] = &[
    "implementation", "improvements", "enhancement", "enhancements", "changes", "checklist", "issue",
    "solution", "analysis", "assessment", "comparison", "investigation", "explanation", "validation",
    "audit", "handoff", "handover", "notes", "blocker", "attempt", "update", "updates", "refactoring",
];

#[rustfmt::skip]
pub const REPORT_CHINESE: &[&str] = &[
    "总结", "總結", "报告", "報告", "修复", "修復", "完成", "修改说明", "修改說明", "进度", "進度",
];

/// Documents that projects keep, and that agents and people look for by name.
#[rustfmt::skip]
pub const STANDING_DOCUMENTS: &[&str] = &[
    "readme", "changelog", "history", "news", "license", "licence", "copying", "notice", "authors",
    "contributing", "contributors", "maintainers", "code_of_conduct", "security", "support",
    "governance", "codeowners", "install", "upgrading", "upgrade", "release", "releasing", "releases",
    "release_notes", "release-notes", "roadmap", "architecture", "design", "faq", "todo", "index",
    "agents", "claude", "gemini", "qwen", "memory", "skill", "conventions", "cmakelists", "robots",
    "llms", "pull_request_template", "issue_template", "third_party_notices",
];

/// Words that mark a copy kept in case an edit goes wrong.
pub const BACKUP: &[&str] = &["bak", "backup", "bkp", "orig", "old"];

/// Words that do so only when the file is known to be a copy.
pub const COPY: &[&str] =
    &["original", "copy", "save", "saved", "prev", "previous", "before", "tmp", "temp"];

/// Words in the name of captured output.
#[rustfmt::skip]
pub const OUTPUT: &[&str] = &[
    "output", "out", "log", "logs", "stdout", "stderr", "err", "errors", "result", "results", "trace",
    "traceback", "debug", "dump", "failures", "warnings",
];

/// Words in the name of a picture that was taken to look at work in progress.
#[rustfmt::skip]
pub const SNAPSHOT: &[&str] = &[
    "before", "after", "debug", "test", "tmp", "temp", "verify", "verification", "fix", "fixed",
    "current", "repro", "final",
];

/// Folders of other people's code, of build output and of test data, where any name may be right.
#[rustfmt::skip]
pub const UNJUDGED_DIRS: &[&str] = &[
    ".git", "node_modules", "vendor", "vendored", "venv", ".venv", "site-packages", "third_party",
    "third-party", "dist", "build", "target", "__pycache__", "testdata", "test_data", "test-data",
    "fixtures", "fixture", "__fixtures__", "snapshots", "__snapshots__", "golden", "corpus",
];

pub const TEST_DIRS: &[&str] =
    &["test", "tests", "__tests__", "spec", "e2e", "t", "testing", "cypress"];

/// Folders of scripts that are run by hand.
pub const TOOL_DIRS: &[&str] = &["scripts", "script", "tools", "bin", "utils", "hack"];

/// Folders whose programs a framework finds, or a reader looks for, whatever their names.
#[rustfmt::skip]
pub const COLLECTION_DIRS: &[&str] = &[
    "migrations", "migrate", "seeds", "seeders", "example", "examples", "samples", "demo", "demos",
    "commands", "hooks", "plugins", "checks", "benchmarks", "benches", "ci", "cron",
];

/// What follows `test` in the name of a folder that belongs to a project's suite.
#[rustfmt::skip]
pub const SUITE_PARTS: &[&str] = &[
    "data", "reports", "results", "utils", "helpers", "support", "suite", "suites", "cases", "files",
    "assets", "resources", "scripts", "tools", "plans", "e", "integration", "unit", "harness",
];

/// Folders in which a project keeps its plans, decisions and hand-offs.
#[rustfmt::skip]
pub const PLAN_DIRS: &[&str] = &[
    "plan", "plans", "planning", "specs", "adr", "adrs", "decisions", "rfc", "rfcs", "proposals",
    "tasks", "todos", "tickets", "issues", "handoff", "handoffs", "memory", "memory-bank", "openspec",
    "skills", "prompts", "templates", "changelog", "changes", "blog", "_posts", "content",
];

/// Where browsers and other tools that agents drive leave their output.
pub const TOOL_OUTPUT_DIRS: &[&str] = &[".playwright-mcp", ".playwright-cli", ".puppeteer-mcp"];
