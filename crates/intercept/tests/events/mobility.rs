//! Which scripts run from the scratch folder, and which are lent.

use scratch_vault_intercept::Decision;

use crate::host::Host;

#[derive(Debug, PartialEq)]
enum Served {
    Rewritten,
    Lent,
}
use Served::{Lent, Rewritten};

const CASES: &[(&str, &str, Served)] = &[
    ("python _a.py", "import json, os.path\nprint(len(sys.argv), sys.argv[1:])", Rewritten),
    ("python _a.py", "\u{feff}import shop\r\n", Lent),
    ("python _a.py", "try: import numpy\nexcept: pass", Rewritten),
    ("python _a.py", "import django", Lent),
    ("python _a.py", "import traceback", Lent),
    ("python _a.py", "\"\"\"Usage: python _a.py\"\"\"\nprint('#'); from\tshop\timport a", Lent),
    ("python _a.py", "import pickle", Lent),
    ("python _a.py", "__import__('sh' + 'op')", Lent),
    ("python _a.py", "import sys\nsys.path.insert(0, 'src')\nimport shop", Lent),
    ("python _a.py", "print(__file__)", Lent),
    ("python _a.py", "import sys\nprint(sys.argv)", Lent),
    ("python _a.py", "from sys import path", Lent),
    ("python _a.py", "import os, inspect", Lent),
    ("python _a.py", "from dotenv import load_dotenv", Lent),
    ("python _a.py", "open('_a.py')", Lent),
    (
        "node _a.mjs",
        "import fs from 'node:fs/promises'\nconsole.log(Array.from('ab'), process.argv.slice(2))",
        Rewritten,
    ),
    ("node _a.cjs", "const { join } = require('path')", Rewritten),
    ("node _a.js", "console.log(1)", Rewritten),
    ("node _a.mjs", "import {\n a\n} from\n 'dep'", Lent),
    ("node _a.mjs", "import './setup.mjs'", Lent),
    ("node _a.mjs", "import { createRequire } from 'node:module'", Lent),
    ("node _a.cjs", "require('fs' + name)", Lent),
    ("node _a.cjs", "const load = require; load('dep')", Lent),
    ("node _a.cjs", "console.log(__dirname)", Lent),
    ("tsx _a.ts", "console.log(1)", Lent),
    ("bash _a.sh", "echo \"$1\"", Rewritten),
    ("bash _a.sh", "cd \"${0%/*}\"", Lent),
    ("bash _a.sh", "echo ${BASH_SOURCE[0]}", Lent),
    ("pwsh -File _a.ps1", "Get-Date", Rewritten),
    ("pwsh -File _a.ps1", "cd $psScriptRoot", Lent),
    ("pwsh -File _a.ps1", "c\0d\0", Lent),
    ("ruby _a.rb", "require_relative 'lib/a'", Lent),
];

fn serve(host: &Host, command: &str, content: &str) -> Served {
    host.write(command.rsplit(' ').next().unwrap(), content);
    match (host.begin_shell(command).1, host.litter().iter().any(|name| name.starts_with('_'))) {
        (Decision::Rewrite(_), false) => Rewritten,
        (Decision::Pass, true) => Lent,
        other => panic!("{command}: {other:?}"),
    }
}

#[test]
fn only_listed_kinds_are_rewritten() {
    for (command, content, served) in CASES {
        assert_eq!(serve(&Host::new(), command, content), *served, "{content}");
    }
}

#[test]
fn a_js_file_is_lent_where_package_json_sets_its_type() {
    let host = Host::new();
    host.put("package.json", r#"{"type": "module"}"#);
    assert_eq!(serve(&host, "node _a.js", "console.log(1)"), Lent);
}

#[cfg(unix)]
#[test]
fn a_script_run_by_its_scratch_path_still_gets_its_place() {
    for content in ["import shop", "print(__file__)"] {
        let host = Host::new();
        host.write("_a.py", content);
        let decision = host.begin_shell(&format!("python '{}'", host.scratch_copy("_a.py"))).1;
        assert!(
            matches!(&decision, Decision::Rewrite(command) if command.contains("project/_a.py")),
            "{decision:?}"
        );
        assert_eq!(host.litter(), ["_a.py"]);
    }
}
