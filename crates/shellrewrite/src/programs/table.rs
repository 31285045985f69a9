//! The table of runners, wrappers and tools.
//!
//! Lists are words with spaces between them, and options stand without their dashes. A program that
//! is not here gets a loan for every script that its arguments name, so an omission costs a loan.

use super::compilers::{Compiler, Product};
use super::files::Files;
use super::kinds::{Effect, Program, Runner, Wrapper};
use super::search::Search;
use super::tasks::Tasks;
use crate::Shell;
use crate::facts::Family;

pub(super) const SHELL_SCRIPTS: &str = "sh bash";
/// What may be run by its own path.
pub(super) const EXECUTABLES: &str = "sh bash zsh fish py js mjs cjs rb pl php lua ps1 bat cmd";
const JAVASCRIPT: &str = "js mjs cjs ts mts cts";

const RUNNER: Runner = Runner {
    extensions: "",
    valued: "",
    code: "",
    language: "",
    module: "",
    pinning: "",
    verb: "",
    is_shell: false,
};
const WRAPPER: Wrapper = Wrapper {
    valued: "",
    verbs: "",
    operands: 0,
    chdir: "",
    code: "",
    extensions: "",
    effect: Effect::None,
};

const PYTHON: Runner = Runner {
    language: "py",
    extensions: "py pyw",
    valued: "c m W X check-hash-based-pycs",
    code: "c",
    module: "m",
    ..RUNNER
};
const NODE: Runner = Runner {
    language: "js",
    extensions: JAVASCRIPT,
    valued: "e p r C eval print require import loader experimental-loader conditions env-file input-type title tsconfig",
    code: "e p eval print",
    pinning: "test watch run",
    ..RUNNER
};
const SHELL: Runner = Runner {
    language: "sh",
    extensions: SHELL_SCRIPTS,
    valued: "o O rcfile init-file",
    pinning: "s",
    is_shell: true,
    ..RUNNER
};

pub(super) const TASKS: Tasks = Tasks {
    family: Family::Any,
    files: "",
    valued: "",
    file: "",
    chdir: "",
    looks_up: true,
    always_tests: false,
};
pub(super) const NPM: Tasks = Tasks {
    family: Family::JavaScript,
    files: "package.json",
    valued: "C prefix cwd dir",
    chdir: "C prefix cwd dir",
    ..TASKS
};
pub(super) const TOX: Tasks = Tasks { family: Family::Python, always_tests: true, ..TASKS };

pub(super) const GO_BUILD: Compiler =
    Compiler { sources: "go", diverting: "", product: Product::Program };
pub(super) const GO_RUN: Compiler = Compiler { product: Product::Nothing, ..GO_BUILD };

/// What program text holds when it starts a test runner.
pub(super) const STARTED_IN_CODE: [(Family, &[&str]); 2] = [
    (
        Family::Python,
        &[
            "pytest.main",
            "\"pytest",
            "'pytest",
            "-m pytest",
            "-m unittest",
            ".discover(",
            "\"discover",
            "'discover",
        ],
    ),
    (Family::JavaScript, &["npx jest", "npx vitest", "npx mocha", "node --test", "npm test"]),
];

/// What program text holds when it deletes files.
pub(crate) const DELETES_IN_CODE: [&str; 10] = [
    "os.remove",
    "unlink",
    "rmtree",
    "rmSync",
    ".rm(",
    "FileUtils.rm",
    "File.delete",
    "Deno.remove",
    "\"rm\"",
    "'rm'",
];

/// The shell that runs a script with this extension.
pub(crate) fn shell_of(extension: &str) -> Option<Shell> {
    match extension {
        "sh" | "bash" | "zsh" => Some(Shell::Bash),
        "ps1" => Some(Shell::PowerShell),
        _ => None,
    }
}

pub(super) fn lookup(name: &str) -> Option<Program> {
    use Program::{Compiler as C, Files as F, Runner as R, Wrapper as W};
    Some(match name {
        "python" | "pythonw" | "pypy" | "py" => R(PYTHON),
        "ipython" => R(Runner { extensions: "", ..PYTHON }),
        "node" | "nodejs" => R(NODE),
        "tsx" => R(Runner { language: "ts", extensions: "js mjs cjs ts mts cts tsx jsx", ..NODE }),
        // It looks for tsconfig.json beside the script.
        "ts-node" => R(Runner {
            language: "ts",
            extensions: "",
            valued: "e p r P O project compiler-options",
            ..NODE
        }),
        "bun" => R(Runner { language: "ts", verb: "run", pinning: "watch hot cwd", ..NODE }),
        "deno" => R(Runner {
            language: "ts",
            extensions: JAVASCRIPT,
            valued: "c config import-map",
            verb: "run",
            pinning: "watch",
            ..RUNNER
        }),
        "bash" | "sh" | "dash" | "ksh" | "ash" => R(SHELL),
        "zsh" => R(Runner { language: "zsh", extensions: "sh zsh", ..SHELL }),
        "fish" => {
            R(Runner { language: "fish", extensions: "fish", valued: "c", code: "c", ..RUNNER })
        }
        "ruby" => R(Runner {
            language: "rb",
            extensions: "rb",
            valued: "e r I C E",
            code: "e",
            pinning: "C S x i",
            ..RUNNER
        }),
        "perl" => R(Runner {
            language: "pl",
            extensions: "pl",
            valued: "e E I M m",
            code: "e E",
            pinning: "S x i",
            ..RUNNER
        }),
        "php" => R(Runner {
            language: "php",
            extensions: "php",
            valued: "r d c S t",
            code: "r",
            pinning: "S l",
            ..RUNNER
        }),
        "lua" | "luajit" => {
            R(Runner { language: "lua", extensions: "lua", valued: "e l", code: "e", ..RUNNER })
        }
        "rscript" => R(Runner { language: "R", extensions: "r", valued: "e", code: "e", ..RUNNER }),
        "julia" => R(Runner {
            language: "jl",
            extensions: "jl",
            valued: "e E L t p",
            code: "e E",
            ..RUNNER
        }),
        "pwsh" => Program::PowerShell { runs_file: true },
        "powershell" => Program::PowerShell { runs_file: false },
        "cmd" => Program::Cmd,
        "source" | "." => Program::Source,

        "env" => W(Wrapper {
            valued: "u C S unset chdir split-string",
            chdir: "C chdir",
            code: "S split-string",
            ..WRAPPER
        }),
        "timeout" | "gtimeout" => {
            W(Wrapper { valued: "k s kill-after signal", operands: 1, ..WRAPPER })
        }
        "time" => W(Wrapper { valued: "f o format output", ..WRAPPER }),
        "nice" | "ionice" => W(Wrapper { valued: "n c adjustment", ..WRAPPER }),
        "stdbuf" => W(Wrapper { valued: "i o e", ..WRAPPER }),
        "taskset" => W(Wrapper { operands: 1, ..WRAPPER }),
        "flock" => W(Wrapper {
            valued: "w E c timeout command",
            operands: 1,
            code: "c command",
            ..WRAPPER
        }),
        "xvfb-run" => W(Wrapper { valued: "n s e f server-num server-args", ..WRAPPER }),
        "unbuffer" | "winpty" | "cross-env" => W(WRAPPER),
        "exec" => W(Wrapper { valued: "a", ..WRAPPER }),
        "command" | "builtin" => W(Wrapper { effect: Effect::SameShell, ..WRAPPER }),
        "nohup" | "setsid" => W(Wrapper { effect: Effect::Detaches, ..WRAPPER }),
        "sudo" | "doas" => W(Wrapper {
            valued: "u g D user group chdir",
            chdir: "D chdir",
            effect: Effect::OtherUser,
            ..WRAPPER
        }),
        "uv" => W(Wrapper {
            valued: "p w m python with with-editable with-requirements extra group package project directory env-file index module",
            verbs: "run",
            chdir: "directory",
            extensions: "py",
            ..WRAPPER
        }),
        "poetry" => W(Wrapper {
            valued: "C P directory project",
            verbs: "run",
            chdir: "C directory",
            ..WRAPPER
        }),
        "pipenv" | "pdm" | "hatch" | "rye" | "pixi" => {
            W(Wrapper { valued: "e p", verbs: "run", ..WRAPPER })
        }
        "conda" | "mamba" | "micromamba" => {
            W(Wrapper { valued: "n p name prefix cwd", verbs: "run", chdir: "cwd", ..WRAPPER })
        }
        "npx" | "bunx" | "pnpx" | "uvx" => {
            W(Wrapper { valued: "p c package call from with", code: "c call", ..WRAPPER })
        }
        "bundle" => W(Wrapper { verbs: "exec", ..WRAPPER }),
        "docker" | "podman" | "docker-compose" | "kubectl" | "ssh" | "su" | "wsl" | "chroot"
        | "bwrap" | "watch" | "parallel" => Program::Elsewhere { detaches: false },
        "tmux" | "screen" | "coproc" | "disown" | "at" | "batch" | "pm2" | "systemd-run"
        | "daemonize" | "crontab" => Program::Elsewhere { detaches: true },

        "pytest" | "py.test" | "unittest" | "nosetests" | "nose2" => Program::Tests(Family::Python),
        "jest" | "vitest" | "mocha" | "ava" | "tap" | "jasmine" => {
            Program::Tests(Family::JavaScript)
        }
        "rspec" | "phpunit" | "prove" | "bats" | "invoke-pester" => Program::Tests(Family::Any),
        "npm" | "pnpm" | "yarn" => Program::Tasks(NPM),
        "tox" | "nox" => Program::Tasks(TOX),
        "make" | "gmake" => Program::Tasks(Tasks {
            files: "GNUmakefile makefile Makefile",
            valued: "f C I o W file makefile directory",
            file: "f file makefile",
            chdir: "C directory",
            looks_up: false,
            ..TASKS
        }),
        "just" => Program::Tasks(Tasks {
            files: "justfile Justfile .justfile",
            valued: "f justfile",
            file: "f justfile",
            ..TASKS
        }),
        "task" => Program::Tasks(Tasks { files: "Taskfile.yml Taskfile.yaml", ..TASKS }),
        "rake" => Program::Tasks(Tasks { files: "Rakefile", ..TASKS }),
        "composer" => Program::Tasks(Tasks { files: "composer.json", ..TASKS }),

        "go" => Program::Go,
        "cc" | "gcc" | "c++" | "g++" | "clang" | "clang++" | "tcc" | "nvcc" | "gfortran" => {
            C(Compiler {
                sources: "c cc cpp cxx C m mm s S cu f f90",
                diverting: "-E -M -MM -fsyntax-only -run",
                product: Product::LikeCc,
            })
        }
        "rustc" => C(Compiler {
            sources: "rs",
            diverting: "--out-dir --emit --crate-type --crate-name",
            product: Product::Program,
        }),
        "swiftc" => {
            C(Compiler { sources: "swift", diverting: "-typecheck", product: Product::Program })
        }
        "javac" => {
            C(Compiler { sources: "java", diverting: "-d", product: Product::Beside("class") })
        }
        "tsc" => C(Compiler {
            sources: "ts",
            diverting: "--noEmit --outDir --outFile",
            product: Product::Beside("js"),
        }),
        "java" | "kotlinc" | "scalac" | "swift" | "zig" | "ghc" | "runghc" | "csc" | "mcs"
        | "cl" => C(Compiler {
            sources: "java kt scala swift zig hs cs c cpp",
            diverting: "",
            product: Product::Nothing,
        }),

        "eval" => Program::Eval,
        "trap" => Program::Trap,
        "alias" => Program::Alias,
        "cd" => Program::Cd,
        "pushd" => Program::Pushd,
        "popd" => Program::Popd,
        "export" | "declare" | "typeset" | "local" | "readonly" => Program::Declare,
        "read" | "mapfile" | "readarray" | "unset" => Program::ReadInput,
        "wait" => Program::Wait,
        "true" | "false" | ":" | "exit" | "return" | "break" | "continue" | "sleep" | "pwd"
        | "date" | "which" | "type" | "kill" | "pkill" | "pgrep" | "ps" | "seq" | "tr"
        | "shopt" | "uname" | "whoami" | "clear" | "set" | "shift" | "umask" | "ulimit"
        | "hash" | "id" | "hostname" | "nproc" | "printenv" | "mktemp" => Program::Inert,
        "echo" | "printf" | "basename" | "dirname" => Program::Prints,
        "gh" | "glab" => Program::Forge,
        "patch" => Program::Patch,
        "hg" | "sl" | "svn" => Program::Versions(Some("add addremove -A --addremove")),
        "jj" => Program::Versions(None),

        "cat" => F(Files::Print),
        "head" | "tail" | "nl" | "less" | "more" | "sort" | "uniq" | "cut" | "cmp" | "od"
        | "xxd" | "hexdump" | "base64" | "column" | "realpath" | "readlink" | "tac" | "rev"
        | "paste" | "comm" | "fold" | "md5sum" | "sha1sum" | "sha256sum" | "shasum" | "cksum" => {
            F(Files::Read)
        }
        "test" | "[" | "[[" => F(Files::Test),
        "pip" => F(Files::Install),
        "ls" | "dir" | "tree" | "du" => F(Files::List),
        "wc" | "stat" | "file" => F(Files::Inspect),
        "rm" | "unlink" | "shred" | "trash" | "trash-put" | "rimraf" | "del-cli" => {
            F(Files::Delete)
        }
        "rmdir" | "chmod" | "chown" | "chgrp" => F(Files::Tree { changes: true }),
        "diff" => F(Files::Tree { changes: false }),
        "tar" | "zip" | "unzip" | "rsync" | "scp" => F(Files::Archive),
        "mkdir" => F(Files::MakeFolder),
        "touch" => F(Files::Touch),
        "tee" | "sponge" => F(Files::Tee),
        "cp" | "install" => F(Files::Copy),
        "mv" | "ln" => F(Files::Move),
        "sed" | "gsed" => F(Files::Sed),
        "awk" | "gawk" | "jq" => F(Files::Awk),
        "dd" => F(Files::Dd),
        "curl" => F(Files::Download("o output")),
        "wget" => F(Files::Download("O output-document")),
        "grep" | "egrep" | "fgrep" => Program::Search(Search {
            valued: "e f A B C m d regexp file include exclude exclude-dir",
            implied: "e f regexp file",
            recursive: Some("r R recursive dereference-recursive"),
        }),
        "rg" | "ag" | "ack" => Program::Search(Search {
            valued: "e f A B C m g t T r regexp file glob type type-not replace",
            implied: "e f regexp file files",
            recursive: None,
        }),
        "find" => Program::Find,
        "fd" | "fdfind" => Program::Fd,
        "xargs" => Program::Xargs,
        "git" => Program::Git,
        _ => return None,
    })
}
