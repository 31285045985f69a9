//! What commands and tools save while an agent works.

use crate::builtin::words::TEMPORARY;
use crate::review::Kind;
use crate::review::file::File;
use crate::review::file::vocabulary::{OUTPUT, SNAPSHOT};

/// What a project's own pictures show.
#[rustfmt::skip]
const ARTWORK: &[&str] = &[
    "logo", "icon", "favicon", "banner", "cover", "preview", "social", "og", "demo", "example",
    "screenshot", "screen", "diagram", "architecture", "overview", "badge", "hero", "header",
    "splash", "thumbnail", "avatar", "background", "photo", "mockup", "design", "android", "mstile",
    "chart", "plot", "figure", "qr", "my",
];

pub(super) fn is_captured_output(file: &File) -> bool {
    file.kind == Kind::Log
        && !file.name.first_is(&["change", "changes", "expected", "sample", "example"])
        && file.is_at_root()
}

/// `report-20260101-120000.json`: each run makes another.
pub(super) fn is_stamped_output(file: &File) -> bool {
    let name = &file.name;
    name.extension_is(&["txt", "log", "json", "html"])
        && name.has_time()
        && (name.has(OUTPUT) || name.has(&["report"]) || name.extension == "log")
        && !file.is_in_test_folder()
}

pub(super) fn is_saved_answer(file: &File) -> bool {
    let name = &file.name;
    let is_named_so = (name.first_is(&["issue", "pr", "run", "job"]) && name.has_digit())
        || name.last_is(&[
            "issues", "prs", "comments", "response", "output", "dump", "coverage", "results",
            "report",
        ])
        || (name.stem.starts_with('_')
            && !name.has(&["meta", "data", "locales", "routes", "category"]));
    name.extension_is(&["json", "jsonl", "txt"])
        && is_named_so
        && !file.is_settings()
        && file.is_at_root()
}

pub(super) fn is_trial_data(file: &File) -> bool {
    let name = &file.name;
    matches!(file.kind, Kind::Data | Kind::Document)
        && name.first_is(&["test", "debug", "repro"])
        && name.words.len() > 1
        && !name.extension_is(&["md", "rst", "in", "mk", "cmake", "bzl", "nix", "dockerfile"])
        && !name.has(&["requirements", "env", "setup", "constraints"])
        && !file.is_settings()
        && file.is_at_root_of_code()
}

pub(super) fn is_screenshot(file: &File) -> bool {
    let name = &file.name;
    let is_one_of_many =
        name.first_is(&["screenshot", "page"]) && name.stem.len() > "screenshot-1".len();
    // Agents name what a browser tool saves after what it shows, in lower case with hyphens.
    let is_a_view = name.extension == "png"
        && name.stem.contains('-')
        && name.written.starts_with(&name.stem)
        && !name.has(ARTWORK);
    file.kind == Kind::Image
        && (((name.has(SNAPSHOT) || is_one_of_many) && file.is_at_root())
            || (is_a_view && file.is_at_root_of_code()))
}

pub(super) fn is_stray_binary(file: &File) -> bool {
    let name = &file.name;
    let is_named_so = matches!(name.written, "a.out" | "a.exe" | "rust_out")
        || name.extension_is(&["class", "o"])
        || name.first_is(&["test", "debug", "repro", "tmp"]);
    file.kind == Kind::Binary && is_named_so && file.is_at_root()
}

pub(super) fn is_named_as_temporary(file: &File) -> bool {
    let name = &file.name;
    let is_named_so = name.extension == "tmp"
        || name.first_is(&["tmp"])
        || (name.last_is(&["tmp"]) && !file.is_program())
        || (name.has_only(TEMPORARY) && !file.is_program());
    (is_named_so && file.is_at_root())
        || ((file.kind != Kind::Document || name.extension == "txt")
            && !file.is_placeholder()
            && file.temporary_folder().is_some())
}
