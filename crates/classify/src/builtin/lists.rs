//! The built-in extensions, folder names and manifests.

use crate::text::split_extension;

#[rustfmt::skip]
pub(crate) const SCRIPT_EXTENSIONS: &[&str] = &[
    ".py", ".pyw", ".mjs", ".cjs", ".js", ".mts", ".cts", ".ts", ".ps1", ".psm1", ".psd1", ".sh",
    ".bash", ".zsh", ".fish", ".bat", ".cmd", ".rb", ".pl", ".pm", ".lua", ".php", ".r", ".jl",
    ".vbs", ".wsf", ".sql",
];

#[rustfmt::skip]
pub(crate) const PROTECT_DIRS: &[&str] = &[
    ".git", "node_modules", "src", "lib", "app", "packages", "test", "tests", "spec", "docs",
    "vendor", "venv", ".venv", "dist", "build", "target", "__pycache__", "site-packages",
    "__tests__", "testdata", "fixtures", "third_party",
];

/// The protected folders in which a monorepo keeps whole projects.
pub(crate) const PROJECT_HOLDERS: &[&str] = &["packages", "app", "src", "lib"];

/// Folders named for scratch, which give up files of any type.
pub(crate) const SCRATCH_DIRS: &[&str] = &["_scratch", ".scratch", "scratch", "dsh-scratch"];

/// Folders that give up scripts only, since a program may open its data there.
pub(crate) const TEMPORARY_DIRS: &[&str] = &["_tmp", ".tmp", "tmp", "_work", ".work"];

#[rustfmt::skip]
pub(crate) const MANIFESTS: &[&str] = &[
    "package.json", "pyproject.toml", "Cargo.toml", "go.mod", "requirements.txt", "pom.xml",
    ".git", ".hg", ".svn", ".jj",
    "setup.py", "setup.cfg", "Pipfile", "environment.yml", "environment.yaml", "pixi.toml",
    "tox.ini", "uv.lock",
    "tsconfig.json", "jsconfig.json", "deno.json", "deno.jsonc", "bun.lock", "bun.lockb",
    "pnpm-workspace.yaml", "manifest.json", "index.html",
    "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "build.xml",
    "build.sbt", "deps.edn", "project.clj",
    "Makefile", "GNUmakefile", "CMakeLists.txt", "meson.build", "configure.ac", "MODULE.bazel",
    "WORKSPACE.bazel", "conanfile.py", "xmake.lua", "premake5.lua", "build.zig", "platformio.ini",
    "justfile", "Taskfile.yml", "flake.nix", "Dockerfile", "compose.yaml", "docker-compose.yml",
    "go.work", "composer.json", "Gemfile", "Rakefile", "mix.exs", "rebar.config", "gleam.toml",
    "Package.swift", "pubspec.yaml", "stack.yaml", "dune-project", "Project.toml", "DESCRIPTION",
    "renv.lock", "Makefile.PL", "Build.PL", "cpanfile", "dbt_project.yml", "project.godot",
];

/// The manifests that make a subfolder a project. A `Makefile` or an `index.html` may lie anywhere.
#[rustfmt::skip]
pub(crate) const NESTED_MANIFESTS: &[&str] = &[
    ".git", "package.json", "pyproject.toml", "setup.py", "requirements.txt", "Pipfile",
    "environment.yml", "Cargo.toml", "go.mod", "pom.xml", "build.gradle", "build.gradle.kts",
    "deno.json", "composer.json", "Gemfile", "mix.exs", "pubspec.yaml", "Package.swift",
];

#[rustfmt::skip]
const MANIFEST_EXTENSIONS: &[&str] = &[
    "csproj", "fsproj", "vbproj", "vcxproj", "sln", "slnx", "xcodeproj", "gemspec", "rockspec",
    "cabal", "nimble", "Rproj", "psd1",
];

pub(crate) fn is_manifest(file_name: &str) -> bool {
    let (stem, extension) = split_extension(file_name);
    MANIFESTS.iter().any(|name| name.eq_ignore_ascii_case(file_name))
        || MANIFEST_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
        || (matches!(extension, "txt" | "in") && stem.starts_with("requirements"))
}

/// Whether a file is there only to keep its folder in Git, or to explain it.
pub(crate) fn is_placeholder(file_name: &str) -> bool {
    let stem = split_extension(file_name).0;
    [".gitkeep", ".keep", ".gitignore", ".empty", ".placeholder", "readme"]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(stem))
}
