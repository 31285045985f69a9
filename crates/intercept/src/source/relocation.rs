//! The kinds of script that run the same from any folder.

use scratch_vault_shellrewrite::Mobility;

use super::words::{after_word, split_extension};
use super::{javascript, python};
use crate::observe::Facts;
use crate::paths::{folder_of, folders_of, join};

/// For each kind of script, the words by which it can learn where it lies, in lower case.
const SELF_AWARE: &[(&[&str], &[&str])] = &[
    (
        &["py"],
        &[
            "__file__",
            "__spec__",
            "__loader__",
            "__package__",
            "co_filename",
            "_getframe",
            "orig_argv",
            "pythonpath",
            "import inspect",
            "inspect.",
            "from inspect",
            "pkgutil",
            "extract_stack",
            "runpy",
            // These libraries look for their files beside the caller.
            "dotenv",
            "decouple",
            "dynaconf",
            "flask",
            "quart",
            "sanic",
            "hydra",
            "pytest",
        ],
    ),
    (
        &["sh", "bash", "zsh"],
        &["$0", "${0", "bash_source", "bash_argv0", "caller", "(%)", "funcsourcetrace"],
    ),
    (
        &["mjs", "cjs", "js"],
        &[
            "__dirname",
            "__filename",
            "import.meta",
            "module.path",
            "module.filename",
            "mainmodule",
            "argv[1]",
        ],
    ),
    (
        &["ps1"],
        &[
            "psscriptroot",
            "pscommandpath",
            "myinvocation",
            "using module",
            "#requires",
            "pscallstack",
        ],
    ),
    (
        &["rb"],
        &[
            "__file__",
            "__dir__",
            "require_relative",
            "$0",
            "$program_name",
            "caller",
            "source_location",
        ],
    ),
    (&["pl"], &["__file__", "findbin", "$0", "$program_name", "caller", "::relative"]),
    (&["php"], &["__file__", "__dir__", "include", "require", "argv[0]", "$_server"]),
    (&["lua"], &["arg[0]", "getinfo"]),
    (&["bat", "cmd"], &["%0", "%~"]),
];

/// Standard modules that never go on to import the project.
const CLOSED_MODULES: &[&str] = &[
    "__future__",
    "argparse",
    "ast",
    "base64",
    "collections",
    "csv",
    "dataclasses",
    "datetime",
    "decimal",
    "difflib",
    "functools",
    "glob",
    "hashlib",
    "io",
    "itertools",
    "json",
    "math",
    "os",
    "pathlib",
    "platform",
    "pprint",
    "random",
    "re",
    "shutil",
    "statistics",
    "string",
    "struct",
    "subprocess",
    "sys",
    "tempfile",
    "textwrap",
    "time",
    "traceback",
    "typing",
    "uuid",
];

/// Whether a script with this content would still work once moved.
pub fn can_be_served(facts: &Facts<'_>, path: &str, content: &[u8]) -> bool {
    facts.options.lend_scripts
        || (facts.may_rewrite() && relocation_needs(facts, path, content).is_some())
}

/// How the script at `path` can run from elsewhere, if it can.
pub fn relocation_needs(facts: &Facts<'_>, path: &str, content: &[u8]) -> Option<Mobility> {
    let text = str::from_utf8(content).ok().filter(|text| !text.contains('\0'))?;
    let (_, extension) = split_extension(path);
    let (_, words) = SELF_AWARE.iter().find(|(kinds, _)| kinds.contains(&&*extension))?;
    let lower = text.to_ascii_lowercase();
    if words.iter().any(|word| lower.contains(word)) {
        return None;
    }
    match &*extension {
        "py" => python_needs(facts, path, text),
        "js" if has_module_type(facts, path) => None,
        "js" | "mjs" | "cjs" => {
            let closed = javascript::specifiers(text)
                .all(|specifier| specifier.is_some_and(javascript::is_built_in));
            (closed
                && only_takes(text, "require", &["("])
                && only_takes(text, "argv", &[".slice(2", ".length", "[2", "[3", "[4"]))
            .then_some(Mobility::SelfContained)
        }
        _ => Some(Mobility::SelfContained),
    }
}

fn python_needs(facts: &Facts<'_>, path: &str, text: &str) -> Option<Mobility> {
    let imports = python::imports(text);
    let counted = text.replace("len(sys.argv)", "");
    if imports
        .iter()
        .any(|module| module.starts_with('.') || module == "inspect" || module == "sys.path")
        || !only_takes(&counted, "argv", &["[1", "[2", "[3", "[4"])
        || text.contains("sys as ")
        || !only_takes(text, "sys.path", &[".insert(", ".append("])
    {
        return None;
    }
    let is_closed = |module: &String| {
        let top = module.split('.').next().unwrap_or(module);
        let beside = join(folder_of(path), top);
        CLOSED_MODULES.contains(&top)
            && facts.is_free(&beside)
            && facts.is_free(&format!("{beside}.py"))
    };
    let computed =
        ["__import__", "exec", "eval"].iter().any(|word| after_word(text, word).next().is_some());
    Some(if !computed && imports.iter().all(is_closed) {
        Mobility::SelfContained
    } else {
        Mobility::PythonImports
    })
}

/// Whether every use of `name` goes on in one of these ways.
fn only_takes(text: &str, name: &str, harmless: &[&str]) -> bool {
    after_word(text, name).all(|rest| harmless.iter().any(|start| rest.starts_with(start)))
}

/// Whether a `package.json` decides how Node reads a `.js` file here.
fn has_module_type(facts: &Facts<'_>, path: &str) -> bool {
    let nearest = folders_of(path)
        .rev()
        .chain([""])
        .find_map(|folder| facts.text(&join(folder, "package.json")));
    nearest.is_some_and(|text| {
        let manifest =
            serde_json::from_str::<serde_json::Value>(text.trim_start_matches('\u{feff}'));
        manifest.map_or(true, |manifest| manifest.get("type").is_some())
    })
}
