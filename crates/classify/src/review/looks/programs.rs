//! Programs that the name rules leave, and that are still named for one use.

use crate::builtin::words::{COMPONENT, TASK, UPKEEP};
use crate::review::Kind;
use crate::review::file::vocabulary::{INQUIRY, THROWAWAY_FIRST};
use crate::review::file::{File, Hint};

/// Verbs that mark a one-off script in any folder that is not source.
const MENDING_OR_DEBUGGING: &[&str] =
    &["fix", "debug", "investigate", "diagnose", "inspect", "repro", "reproduce"];
/// Verbs that do so at a project's root.
const LOOKING: &[&str] = &[
    "find", "analyze", "analyse", "print", "dump", "count", "search", "compare", "query", "measure",
];
const EDITING: &[&str] = &["replace", "refactor", "apply"];
/// Lasting tools have these verbs too, but shorter names: `update_version.py`.
const EDITING_WITH_DETAIL: &[&str] =
    &["update", "remove", "add", "rename", "clear", "cleanup", "insert", "rewrite"];
const CLOSING: &[&str] = &["fix", "fixes", "fixed", "probe", "debug", "analysis", "trial"];

/// What a project's standing tools look after, besides [`UPKEEP`].
const STANDING: &[&str] = &[
    "patches",
    "linear",
    "version",
    "versions",
    "deps",
    "dependencies",
    "docs",
    "readme",
    "translations",
];

pub(super) fn is_one_off_script(file: &File) -> bool {
    let name = &file.name;
    let count = name.words.len();
    let near_the_root = count > 1
        && (name.first_is(MENDING_OR_DEBUGGING)
            || (name.first_is(&["test", "verify", "check"])
                && name.last_is(&["fix", "fixes", "bug"]))
            || (name.stem.starts_with('_')
                && (name.first_is(INQUIRY) || name.first_is(THROWAWAY_FIRST))));
    let at_the_root = name.first_is(EDITING)
        || (count > 1 && (name.first_is(LOOKING) || name.last_is(CLOSING)))
        || (count > 2 && name.first_is(EDITING_WITH_DETAIL))
        || (name.first_is(&["run"])
            && name.stem.ends_with(|c: char| c.is_ascii_digit())
            && name.stem.contains('_'))
        || (name.first_is(&["validate", "demo"]) && name.has(TASK));
    file.kind == Kind::Script
        && (near_the_root || at_the_root)
        && !(count < 3 && name.has(UPKEEP))
        && !name.has(STANDING)
        && (!name.last_is(COMPONENT) || name.last_is(&["files", "tools"]))
        && !name.extension_is(&["php", "sql", "pm", "psm1", "lua", "r"])
        && file.classifier.rules.root_scratch_patterns.is_none()
        && file.hint() > Hint::Conventional
        && !file.takes_options()
        && ((at_the_root && file.is_at_root_of_code())
            || (near_the_root && is_just_below_the_root(file)))
        && !file.is_among_many_scripts()
}

fn is_just_below_the_root(file: &File) -> bool {
    let folder = file.folder_below_root();
    !folder.is_empty()
        && !folder.contains('/')
        && !file.is_in_protected_folder()
        && !file.is_in_package()
}

pub(super) fn is_compiled_probe(file: &File) -> bool {
    let name = &file.name;
    if file.kind == Kind::Source && file.is_named_as_probe() && file.is_at_root() {
        return true;
    }
    // Small C projects keep their tests at the root, and Go keeps its sources there.
    let is_test = name.first_is(&["test"])
        && !name.extension_is(&["c", "cc", "cpp", "cxx", "m", "f90", "cu"]);
    let is_probe = name.first_is(&["debug", "tmp", "scratch", "verify", "check", "print"])
        && name.extension != "go";
    file.kind == Kind::Source
        && (((is_test || is_probe) && name.words.len() > 1)
            || name.first_is(&["repro", "reproduce"]))
        && !name.extension_is(&["h", "hpp", "css"])
        && file.hint() >= Hint::Inquiry
        && file.is_at_root()
}
