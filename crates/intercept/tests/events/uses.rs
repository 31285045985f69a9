//! When real code counts as using a script.

use scratch_vault_intercept::file_uses_script;

const USES: &[(&str, &str, &str)] = &[
    ("shop/a.py", "import os, _rates as r", "_rates.py"),
    ("shop/a.py", "from jobs import (\n    b,\n    _rates,\n)", "jobs/_rates.py"),
    ("shop/a.py", "from . import _rates", "shop/_rates.py"),
    ("shop/api/a.py", "if x: from .._rates import N", "shop/_rates.py"),
    ("shop/a.py", "importlib.import_module('_rates')", "_rates.py"),
    ("shop/a.py", "subprocess.run([sys.executable, \"_gen.py\"])", "_gen.py"),
    ("shop/a.py", "os.system('python3 -u _gen.py --all')", "_gen.py"),
    ("src/a.ts", "import n from '../_util.js'", "_util.ts"),
    ("src/a.js", "const n = require('../tmp/util')", "tmp/util.js"),
    ("lib/a.rb", "require_relative '../_util'", "_util.rb"),
    ("package.json", "{\"scripts\": {\"gen\": \"node tmp_gen.mjs\"}}", "tmp_gen.mjs"),
    ("pyproject.toml", "gen = \"_gen:main\"", "_gen.py"),
    ("Makefile", "gen:\r\n\t$(PYTHON) $(ROOT)/_gen.py\r\n", "_gen.py"),
    ("Makefile", "gen:\n\tpython -m _gen", "_gen.py"),
    (".github/workflows/ci.yml", "- run: ./tmp_run.sh", "tmp_run.sh"),
    ("bin/gen", "#!/usr/bin/env python3\nimport _gen", "_gen.py"),
    ("shop/a.py", "code = '''if x:\n'''\nimport _gen", "_gen.py"),
    ("shop/a.py", "os.system(f'{sys.executable} _gen.py --all')", "_gen.py"),
    ("tests/conftest.py", "pytest_plugins = ['_gen']", "_gen.py"),
    ("bin/release", "#!/bin/sh\n. _env.sh", "_env.sh"),
];

const DOES_NOT_USE: &[(&str, &str, &str)] = &[
    ("README.md", "python _gen.py", "_gen.py"),
    (
        "shop/a.py",
        "def f():\n    \"\"\"Reproduce with:\n    python _gen.py\n    \"\"\"\n    x = 1  # see ./_gen.py",
        "_gen.py",
    ),
    ("Makefile", "clean:\n\t@rm -f _gen.py", "_gen.py"),
    ("pyproject.toml", "exclude = [\"_gen.py\"]", "_gen.py"),
    (".gitignore", "_gen.py", "_gen.py"),
    ("shop/a.py", "# python _gen.py\nx = 1  # import _gen", "_gen.py"),
    ("shop/a.py", "'''Found with _gen.py, which is gone.'''", "_gen.py"),
    ("shop/a.py", "from django.views import debug", "debug.py"),
    ("shop/a.py", "from . import debug", "debug.py"),
    ("src/a.js", "const debug = require('debug')", "debug.js"),
    ("src/a.js", "import debug from './debug.js'", "debug.js"),
    ("Makefile", "\tpython my_gen.py _gen.pyc tools/_gen.py", "_gen.py"),
];

#[test]
fn imports_and_runs_are_uses() {
    for (path, text, script) in USES {
        assert!(file_uses_script(path, text, script), "{path}: {text}");
    }
}

#[test]
fn mentions_and_namesakes_are_not() {
    for (path, text, script) in DOES_NOT_USE {
        assert!(!file_uses_script(path, text, script), "{path}: {text}");
    }
}
