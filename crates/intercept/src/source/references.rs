//! Whether one file needs another.

use std::cell::OnceCell;

use super::comments::without_comments;
use super::words::{is_quote, mentions, occurrences, resolve, split_extension};
use super::{LONGEST_PATH, javascript, python};
use crate::paths::{file_name, folder_of, is_below};

const SHORTEST_PREFIX: usize = 4;

const JAVASCRIPT: &[&str] =
    &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "vue", "svelte", "astro"];
const OTHER_PROGRAMS: &[&str] = &[
    "py", "pyw", "ipynb", "rb", "pl", "pm", "php", "lua", "r", "jl", "go", "rs", "java", "kt",
    "scala", "swift", "c", "cc", "cpp", "h", "cs", "ex", "exs", "html", "tf",
];
/// Files in which a bare name is a command or a setting.
const RECIPES: &[&str] = &[
    "sh", "bash", "zsh", "fish", "ps1", "psm1", "psd1", "bat", "cmd", "sql", "mk", "cmake",
    "gradle", "kts", "bzl", "bazel", "nix", "yml", "yaml", "toml", "ini", "cfg", "service",
    "csproj",
];
const BUILD_FILES: &[&str] = &[
    "makefile",
    "gnumakefile",
    "justfile",
    ".justfile",
    "dockerfile",
    "containerfile",
    "procfile",
    "jenkinsfile",
    "rakefile",
    "package.json",
    "deno.json",
    "deno.jsonc",
    "composer.json",
    "tasks.json",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "tox.ini",
    "noxfile.py",
    "cargo.toml",
    "pom.xml",
    "build.gradle",
    "build.gradle.kts",
    "cmakelists.txt",
    "meson.build",
];
const MODULE_LISTS: &[&str] = &["py-modules", "py_modules", "pytest_plugins"];
const RUNNERS: &[&str] = &[
    "python",
    "py",
    "node",
    "tsx",
    "deno",
    "bun",
    "bash",
    "sh",
    "pwsh",
    "powershell",
    "ruby",
    "perl",
    "php",
    "pytest",
    "source",
];

/// Whether this is a manifest, a Makefile or a CI file, by its name.
pub fn is_build_file(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let is_lock = name.contains("-lock.");
    BUILD_FILES.contains(&&*name)
        || name.starts_with("dockerfile.")
        || (!is_lock && matches!(&*split_extension(&name).1, "yml" | "yaml" | "mk"))
}

/// Whether a file of this name can import or run a script. Prose and data cannot.
pub fn is_code(path: &str) -> bool {
    let (_, extension) = split_extension(path);
    extension.is_empty()
        || is_build_file(path)
        || [JAVASCRIPT, OTHER_PROGRAMS, RECIPES].iter().any(|kinds| kinds.contains(&&*extension))
}

/// The paths, without an extension, by which a file is imported: its own, and that of a package whose front it is.
pub fn modules_of(path: &str) -> impl Iterator<Item = &str> {
    let own = Some(split_extension(path).0).filter(|it| !file_name(it).is_empty()).unwrap_or(path);
    let package = ["/__init__", "/index", "/mod"].iter().find_map(|it| own.strip_suffix(it));
    [own].into_iter().chain(package)
}

/// The functions and types that a compiled language's source defines at its top level.
pub fn defined_names(text: &str) -> Vec<String> {
    const KEYWORDS: &[&str] =
        &["func", "fun", "type", "class", "struct", "enum", "interface", "object"];
    let name_in = |line: &str| {
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_').take(4);
        words.skip_while(|word| !KEYWORDS.contains(word)).nth(1).map(str::to_owned)
    };
    let names =
        text.lines().filter(|line| line.starts_with(char::is_alphabetic)).filter_map(name_in);
    names.filter(|name| name.len() > "main".len()).collect()
}

/// A file's text, and where in the workspace it lies.
#[derive(Debug)]
pub struct Source<'a> {
    path: &'a str,
    /// Without comments.
    text: String,
    extension: String,
    python_imports: OnceCell<Vec<String>>,
}

impl<'a> Source<'a> {
    pub fn new(path: &'a str, text: &str) -> Self {
        let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        let extension = match split_extension(path).1 {
            none if none.is_empty() && shebang.contains("python") => "py".into(),
            none if none.is_empty() && shebang.contains("node") => "js".into(),
            none if none.is_empty() && shebang.contains("sh") => "sh".into(),
            extension => extension,
        };
        if extension == "ipynb"
            && let Some(code) = python::notebook_code(text)
        {
            let text = without_comments(&code, true);
            return Self { path, text, extension: "py".into(), python_imports: OnceCell::new() };
        }
        Self {
            path,
            text: without_comments(text, extension == "py"),
            extension,
            python_imports: OnceCell::new(),
        }
    }

    /// [`uses`](Self::uses), for a text that is asked only once. Most do not have the name, and need no more.
    pub fn uses_in(path: &str, text: &str, script: &str) -> bool {
        has_module_name(text, script) && Source::new(path, text).uses(script)
    }

    /// In lower case, without the dot. A `#!` line stands in for a missing one.
    pub fn extension(&self) -> &str {
        &self.extension
    }

    /// Whether running this might open `script`. A needless loan costs nothing, so a hint is enough.
    pub fn may_need(&self, script: &str) -> bool {
        let name = file_name(script);
        let stem = split_extension(name).0;
        let is_quoted = |(before, after): (&str, &str)| {
            before.ends_with(|c| is_quote(c) || c == '.' || c == '/') && after.starts_with(is_quote)
                || before.ends_with("-m ")
        };
        // As in `glob("_probe_*.py")` or `f"_probe_{n}.py"`.
        let starts_pattern = |(start, _): (usize, &str)| {
            let prefix = file_name(split_folders(&self.text[..start]).1);
            prefix.len() >= SHORTEST_PREFIX && name.starts_with(prefix)
        };
        mentions(&self.text, name)
            || self.text.match_indices(['*', '{']).any(starts_pattern)
            || self.imports(script)
            || occurrences(&self.text, stem).any(is_quoted)
    }

    /// Whether running this might open or import a path in `folder`, or list it as it names it or lies in it.
    pub fn may_enter(&self, folder: &str) -> bool {
        let lists = ["glob", "listdir", "scandir", "walk", "iterdir", "readdir", "ChildItem"]
            .iter()
            .any(|word| self.text.contains(word));
        let names = || {
            occurrences(&self.text, file_name(folder))
                .any(|(before, _)| before.ends_with(is_quote) || before.ends_with("./"))
        };
        let opens_path = |(before, after): (&str, &str)| {
            before.trim_end_matches("./").ends_with(is_quote) && after.starts_with('/')
        };
        let imports = || {
            let mut imports = self.python_imports().iter().map(|it| it.replace('.', "/"));
            imports.any(|path| path == folder || is_below(&path, folder))
        };
        occurrences(&self.text, folder).any(opens_path)
            || imports()
            || lists && (is_below(self.path, folder) || names())
    }

    /// Whether this imports or runs `script`. That makes it a file of the project, so a mention is not enough.
    pub fn uses(&self, script: &str) -> bool {
        if script == self.path || !has_module_name(&self.text, script) {
            return false;
        }
        self.imports(script)
            || self
                .text
                .lines()
                .filter(|line| !dismisses(line))
                .any(|line| self.line_runs(line, script))
    }

    fn imports(&self, script: &str) -> bool {
        modules_of(script).any(|module| self.imports_module(module, &split_extension(script).1))
    }

    fn python_imports(&self) -> &[String] {
        match &*self.extension {
            "py" | "pyw" => self.python_imports.get_or_init(|| python::imports(&self.text)),
            _ => &[],
        }
    }

    fn imports_module(&self, module: &str, kind: &str) -> bool {
        let folder = folder_of(self.path);
        if kind == "py" {
            return self.python_imports().iter().any(|import| {
                let dotted = import.trim_start_matches('.');
                let path = dotted.replace('.', "/");
                match import.len() - dotted.len() {
                    0 => ends_with_path(module, &path),
                    dots => resolve(folder, &format!("{}{path}", "../".repeat(dots - 1))) == module,
                }
            });
        }
        JAVASCRIPT.contains(&&*self.extension)
            && JAVASCRIPT.contains(&kind)
            && javascript::specifiers(&self.text).flatten().any(|specifier| {
                // TypeScript imports `x.ts` as `x`, or as `x.js`.
                [specifier, split_extension(specifier).0].into_iter().any(|specifier| {
                    match specifier.split_once('/') {
                        Some(("." | "..", _)) => resolve(folder, specifier) == module,
                        Some(("@" | "~", aliased)) => ends_with_path(module, aliased),
                        _ => false,
                    }
                })
            })
    }

    fn line_runs(&self, line: &str, script: &str) -> bool {
        let name = file_name(script);
        let is_recipe = is_build_file(self.path) || RECIPES.contains(&&*self.extension);
        let by_name = occurrences(line, name).any(|(before, after)| {
            let (before, folders) = split_folders(before);
            let used = is_recipe
                || folders.starts_with("./")
                || (before.ends_with(is_quote) && after.starts_with(is_quote));
            // An import starts from the importer's folder alone, and has been looked at already.
            let keyword = before.trim_end_matches(|c| is_quote(c) || c == '(' || c == ' ');
            let imported = JAVASCRIPT.contains(&&*self.extension)
                && ["from", "import", "require"].iter().any(|word| keyword.ends_with(word));
            let imported = imported && JAVASCRIPT.contains(&&*split_extension(name).1);
            !imported && (used || follows_runner(before)) && self.leads_to(folders, script)
        });
        let (stem, kind) = split_extension(name);
        by_name
            || occurrences(line, stem).any(|(before, after)| {
                let loader = before.trim_end_matches(|c| is_quote(c) || "(./ ".contains(c));
                let loaded = ["import_module", "__import__", "require_relative"]
                    .iter()
                    .any(|word| loader.ends_with(word))
                    || (!JAVASCRIPT.contains(&&*kind)
                        && kind == self.extension
                        && loader.ends_with("require"));
                let run = kind == "py"
                    && before.trim_end_matches(|c| is_quote(c) || ", ".contains(c)).ends_with("-m");
                let entry_point = kind == "py"
                    && is_recipe
                    && before.ends_with(|c| is_quote(c) || c == ' ')
                    && after.starts_with(':');
                let listed = kind == "py"
                    && before.ends_with(is_quote)
                    && after.starts_with(is_quote)
                    && MODULE_LISTS.iter().any(|key| line.starts_with(key));
                loaded
                    || run
                    || listed
                    || (entry_point && after[1..].starts_with(char::is_alphabetic))
            })
    }

    /// Whether the folders written before a name can be the script's. Those built from a variable can.
    fn leads_to(&self, folders: &str, script: &str) -> bool {
        let written = resolve("", folders);
        written.is_empty()
            || folders.starts_with(['/', '\\', '$'])
            || ends_with_path(folder_of(script), &written)
            || resolve(folder_of(self.path), folders) == folder_of(script)
    }
}

fn has_module_name(text: &str, script: &str) -> bool {
    modules_of(script).any(|module| text.contains(file_name(module)))
}

/// A line that only leaves a file out, or deletes it.
fn dismisses(line: &str) -> bool {
    line.trim_start_matches(['@', '-']).starts_with("rm ")
        || ["exclude", "ignore", "omit"].iter().any(|word| line.starts_with(word))
}

fn ends_with_path(path: &str, tail: &str) -> bool {
    path.strip_suffix(tail).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

/// Splits off the folders with which the text ends.
fn split_folders(text: &str) -> (&str, &str) {
    let is_path_char = |c: &char| c.is_alphanumeric() || "_-./\\$".contains(*c);
    let length: usize =
        text.chars().rev().take(LONGEST_PATH).take_while(is_path_char).map(char::len_utf8).sum();
    text.split_at(text.len() - length)
}

fn follows_runner(before: &str) -> bool {
    let before = &before[before.floor_char_boundary(before.len().saturating_sub(LONGEST_PATH))..];
    let mut words = before
        .rsplit(|c: char| c.is_whitespace() || is_quote(c) || c == '(')
        .filter(|word| !word.is_empty());
    let program = words.by_ref().take(8).find(|word| !word.starts_with('-'));
    program.is_some_and(|program| {
        // As in `f"{sys.executable} _gen.py"`.
        program.ends_with('}')
            || RUNNERS.contains(
                &file_name(program).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'),
            )
    })
}
