//! The kinds of script that run the same from any folder.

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

/// Modules that neither import others by name nor tell where their caller lies. Any other may be the project's own, or
/// go on to import it.
const CLOSED_MODULES: &str = "__future__ abc argparse array ast asyncio base64 binascii bisect bz2 calendar cmath codecs \
    collections configparser contextlib copy csv dataclasses datetime decimal difflib email enum errno filecmp fnmatch \
    fractions functools getpass glob gzip hashlib heapq hmac html http io ipaddress itertools json locale lzma math \
    mimetypes numbers operator os pathlib platform pprint queue random re secrets shlex shutil signal socket sqlite3 ssl \
    stat statistics string struct subprocess sys tarfile tempfile textwrap threading time tomllib types typing \
    unicodedata urllib uuid xml zipfile zlib zoneinfo \
    bs4 dateutil httpx lxml matplotlib numpy openpyxl pandas PIL pytz requests scipy tqdm";

/// Whether a script with this content would still work once moved.
pub fn can_be_served(facts: &Facts<'_>, path: &str, content: &[u8]) -> bool {
    facts.options.lend_scripts || (facts.may_rewrite() && runs_anywhere(facts, path, content))
}

/// Whether the script at `path` does the same when it is run from another folder.
pub fn runs_anywhere(facts: &Facts<'_>, path: &str, content: &[u8]) -> bool {
    let (_, extension) = split_extension(path);
    let (Some(text), Some((_, words))) = (
        str::from_utf8(content).ok().filter(|text| !text.contains('\0')),
        SELF_AWARE.iter().find(|(kinds, _)| kinds.contains(&&*extension)),
    ) else {
        return false;
    };
    let lower = text.to_ascii_lowercase();
    if words.iter().any(|word| lower.contains(word)) {
        return false;
    }
    match &*extension {
        "py" => is_closed_python(facts, path, text),
        "js" if has_module_type(facts, path) => false,
        "js" | "mjs" | "cjs" => {
            javascript::specifiers(text).all(|it| it.is_some_and(javascript::is_built_in))
                && only_takes(text, "require", &["("])
                && only_takes(text, "argv", &[".slice(2", ".length", "[2", "[3", "[4"])
        }
        _ => true,
    }
}

/// Python looks for modules beside the script, and names its path in every traceback.
fn is_closed_python(facts: &Facts<'_>, path: &str, text: &str) -> bool {
    let is_closed = |module: &String| {
        let top = module.split('.').next().unwrap_or(module);
        let is_absent = |folder: &&str| {
            let place = join(folder, top);
            facts.is_free(&place) && facts.is_free(&format!("{place}.py"))
        };
        module != "sys.path"
            && CLOSED_MODULES.split(' ').any(|closed| closed == top)
            && [folder_of(path), "", "src", "lib"].iter().all(is_absent)
    };
    let has = |word: &&str| after_word(text, word).next().is_some();
    !["__import__", "exec", "eval", "sys.path", "sys as"].iter().any(has)
        && only_takes(&text.replace("len(sys.argv)", ""), "argv", &["[1", "[2", "[3", "[4"])
        && python::imports(text).iter().all(is_closed)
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
