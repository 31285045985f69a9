//! The table of runners, wrappers and tools.
//!
//! Lists are words with spaces between them, and options stand without their dashes. A program that
//! is not here gets a loan for every script that its arguments name, so an omission costs a loan.

use super::files::Files;
use super::kinds::{Effect, Program, Runner, Wrapper};
use crate::facts::Family;

pub(super) const SHELL_SCRIPTS: &str = "sh bash";
/// What may be run by its own path.
pub(super) const EXECUTABLES: &str = "sh bash zsh fish py js mjs cjs rb pl php lua ps1 bat cmd";
const JAVASCRIPT: &str = "js mjs cjs ts mts cts";

const RUNNER: Runner = Runner {
    extensions: "",
    valued: "",
    code: "",
    module: "",
    pinning: "",
    isolating: "",
    verb: "",
    is_shell: false,
};
const WRAPPER: Wrapper = Wrapper {
    valued: "",
    verbs: "",
    operands: 0,
    chdir: "",
    clearing: "",
    code: "",
    extensions: "",
    effect: Effect::None,
};

const PYTHON: Runner = Runner {
    extensions: "py pyw",
    valued: "c m W X check-hash-based-pycs",
    code: "c",
    module: "m",
    isolating: "E I P",
    ..RUNNER
};
const NODE: Runner = Runner {
    extensions: JAVASCRIPT,
    valued: "e p r C eval print require import loader experimental-loader conditions env-file input-type title tsconfig",
    code: "e p eval print",
    pinning: "test watch run",
    ..RUNNER
};
const SHELL: Runner = Runner {
    extensions: SHELL_SCRIPTS,
    valued: "o O rcfile init-file",
    pinning: "s",
    is_shell: true,
    ..RUNNER
};

pub(super) fn lookup(name: &str) -> Option<Program> {
    use Program::{Files as F, Runner as R, Wrapper as W};
    Some(match name {
        "python" | "pythonw" | "pypy" | "py" => R(PYTHON),
        "ipython" => R(Runner { extensions: "", ..PYTHON }),
        "node" | "nodejs" => R(NODE),
        "tsx" => R(Runner { extensions: "js mjs cjs ts mts cts tsx jsx", ..NODE }),
        // It looks for tsconfig.json beside the script.
        "ts-node" => {
            R(Runner { extensions: "", valued: "e p r P O project compiler-options", ..NODE })
        }
        "bun" => R(Runner { verb: "run", pinning: "watch hot cwd", ..NODE }),
        "deno" => R(Runner {
            extensions: JAVASCRIPT,
            valued: "c config import-map",
            verb: "run",
            pinning: "watch",
            ..RUNNER
        }),
        "bash" | "sh" | "dash" | "ksh" | "ash" => R(SHELL),
        "zsh" => R(Runner { extensions: "sh zsh", ..SHELL }),
        "fish" => R(Runner { extensions: "fish", valued: "c", code: "c", ..RUNNER }),
        "ruby" => R(Runner {
            extensions: "rb",
            valued: "e r I C E",
            code: "e",
            pinning: "C S x i",
            ..RUNNER
        }),
        "perl" => R(Runner {
            extensions: "pl",
            valued: "e E I M m",
            code: "e E",
            pinning: "S x i",
            ..RUNNER
        }),
        "php" => R(Runner {
            extensions: "php",
            valued: "r d c S t",
            code: "r",
            pinning: "S l",
            ..RUNNER
        }),
        "lua" | "luajit" => R(Runner { extensions: "lua", valued: "e l", code: "e", ..RUNNER }),
        "rscript" => R(Runner { extensions: "r", valued: "e", code: "e", ..RUNNER }),
        "julia" => R(Runner { extensions: "jl", valued: "e E L t p", code: "e E", ..RUNNER }),
        "pwsh" => Program::PowerShell { runs_file: true },
        "powershell" => Program::PowerShell { runs_file: false },
        "cmd" => Program::Cmd,
        "source" | "." => Program::Source,

        "env" => W(Wrapper {
            valued: "u C S unset chdir split-string",
            chdir: "C chdir",
            clearing: "i ignore-environment",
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
        "exec" => W(Wrapper { valued: "a", clearing: "c", ..WRAPPER }),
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
            clearing: "env-file",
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
            W(Wrapper { valued: "e p", verbs: "run", effect: Effect::OwnEnvironment, ..WRAPPER })
        }
        "conda" | "mamba" | "micromamba" => W(Wrapper {
            valued: "n p name prefix cwd",
            verbs: "run",
            chdir: "cwd",
            effect: Effect::OwnEnvironment,
            ..WRAPPER
        }),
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
        "npm" | "pnpm" | "yarn" => Program::Tasks(Family::JavaScript),
        "tox" | "nox" => Program::Tasks(Family::Python),
        "make" | "just" | "task" | "rake" | "go" | "composer" => Program::Tasks(Family::Any),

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
        | "shopt" | "uname" | "whoami" | "clear" => Program::Inert,
        "echo" | "printf" | "basename" | "dirname" => Program::Prints,
        "gh" | "glab" => Program::Messages("t b m d title body message description notes"),
        "hg" | "sl" | "svn" => Program::Versions(Some("add addremove -A --addremove purge")),
        "jj" => Program::Versions(None),

        "cat" | "head" | "tail" | "nl" | "less" | "more" | "sort" | "uniq" | "cut" | "cmp"
        | "diff" | "od" | "xxd" | "base64" | "column" | "realpath" | "readlink" | "test" | "["
        | "[[" | "pip" => F(Files::Read),
        "ls" | "dir" | "tree" | "du" | "wc" | "stat" | "file" => F(Files::List),
        "rm" | "rmdir" | "unlink" | "chmod" | "chown" | "chgrp" | "shred" | "trash" => {
            F(Files::Tree)
        }
        "tar" | "zip" | "rsync" | "scp" => F(Files::Archive),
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
        "grep" | "egrep" | "fgrep" => Program::Search {
            valued: "e f A B C m d regexp file include exclude exclude-dir",
            implied: "e f regexp file",
        },
        "rg" | "ag" | "ack" => Program::Search {
            valued: "e f A B C m g t T r regexp file glob type type-not replace",
            implied: "e f regexp file files",
        },
        "find" => Program::Find,
        "xargs" => Program::Xargs,
        "git" => Program::Git,
        _ => return None,
    })
}
