//! Names that a language, tool or framework gives a meaning.

use super::lists;
use crate::Rule;
use crate::name::Name;
use crate::text::{pieces, segments};
use crate::verdict::Finding;

/// Stems that frameworks and build tools load by name.
#[rustfmt::skip]
const FRAMEWORK_STEMS: &[&str] = &[
    "_app", "_document", "_error", "_middleware", "_layout", "_index", "_meta", "_worker",
    "_routes", "_config", "_data", "_init", "_version", "_targets", "_common", "_ide_helper",
    "_ide_helper_models", "_build_backend", "_custom_build", "_compat", "_types", "_typing",
    "_constants", "_init_paths", "_bootstrap", "_dependencies", "_functions", "_header", "_footer",
    "_404", "conftest",
];

/// Folders in which the file name is the route.
const ROUTE_DIRS: &[&str] = &["pages", "routes", "layouts"];

/// What a program starts from, and the modules that small projects all have.
#[rustfmt::skip]
const ENTRY_POINTS: &[&str] = &[
    "main", "index", "app", "application", "server", "client", "cli", "api", "bot", "mod", "init",
    "manage", "wsgi", "asgi", "handler", "lambda_function", "function_app", "streamlit_app",
    "worker", "sw", "service-worker", "background", "content", "popup", "extension", "plugin",
    "run", "start", "build", "install", "uninstall", "setup", "bootstrap", "configure", "deploy",
    "entrypoint", "docker-entrypoint", "train", "config", "conf", "settings", "models", "schema",
    "noxfile", "fabfile", "tasks", "gulpfile", "gruntfile", "knexfile", "utils", "helpers", "common",
    "constants", "types", "db", "database", "routes", "views", "game",
];

/// Why a file of this name is real work wherever it lies.
pub(crate) fn find(folder: &str, name: &Name) -> Option<Finding> {
    let why = if name.stem.starts_with("__") && name.stem.ends_with("__") {
        "a name that Python reserves"
    } else if is_tool_settings(name) {
        "a tool's settings"
    } else if FRAMEWORK_STEMS.contains(&name.stem) || is_route(folder, name) {
        "a file that a framework loads by name"
    } else if name.inner_extension() == "d" {
        "type declarations"
    } else if lists::is_placeholder(name.written) {
        "it keeps or explains its folder"
    } else {
        return None;
    };
    Some(Finding::new(Rule::ConventionalName, why))
}

/// Why a script at the root of a workspace with no manifest is the start of a project.
pub(crate) fn entry_point(name: &Name) -> Option<Finding> {
    let why = if name.stem.starts_with('.') {
        "a tool's settings"
    } else if ENTRY_POINTS.contains(&name.stem) {
        "a conventional entry point or module of a new project"
    } else if matches!(name.inner_extension(), "test" | "spec" | "setup" | "user") {
        "a file that a tool finds by its suffix"
    } else {
        return None;
    };
    Some(Finding::new(Rule::ConventionalName, why))
}

fn is_tool_settings(name: &Name) -> bool {
    let is_rc = || name.words.first().is_some_and(|word| word.ends_with("rc"));
    (name.stem.starts_with('.') && (is_rc() || name.last_is(&["config", "conf"])))
        || pieces(name.stem, |byte| byte == b'.')
            .skip(1)
            .any(|part| matches!(part, "config" | "conf"))
}

fn is_route(folder: &str, name: &Name) -> bool {
    name.stem.starts_with('_')
        && matches!(name.extension, "js" | "ts")
        && segments(folder).any(|segment| ROUTE_DIRS.contains(&segment))
}
