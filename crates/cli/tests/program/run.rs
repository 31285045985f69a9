//! `scratch-vault run`.

use serde_json::json;

use crate::sandbox::{Sandbox, has};

#[test]
fn python_imports_the_project_and_its_exit_code_is_ours() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("shop.py", "RATE = 7");
    let code = "import os, shop, sys\nprint(shop.RATE, sys.argv[1:], os.path.isdir(os.environ['DSH_SCRATCH']))\nsys.exit(3)";
    let ran = sandbox.run_with_input(
        &["run", "--language", "Python", "--description", "rate", "--", "a b", "--json"],
        code,
    );
    assert_eq!((ran.code, ran.stdout.trim()), (3, "7 ['a b', '--json'] True"), "{ran}");

    let listed = sandbox.run(&["list", "--json"]).json();
    let entry = &listed["entries"][0];
    assert_eq!(
        (&entry["originalPath"], &entry["reason"]),
        (&json!("(inline python)"), &json!("rate"))
    );
    assert_eq!(sandbox.run(&["show", entry["id"].as_str().unwrap(), "--raw"]).stdout, code);
}

#[test]
fn python_is_its_own_main_and_its_traceback_is_its_own() {
    if !has("python3") {
        return;
    }
    let code = "import multiprocessing as mp\ndef square(n): return n * n\nif __name__ == '__main__':\n    \
                print(mp.get_context('spawn').Pool(1).map(square, [7]))\n    1 / 0";
    let ran = Sandbox::new().run_with_input(&["run", "--language", "python"], code);
    assert_eq!(
        (ran.code, ran.stdout.trim(), ran.stderr.matches("File ").count()),
        (1, "[49]", 1),
        "{ran}"
    );
    assert!(ran.stderr.contains("line 5") && !ran.stderr.contains("launcher"), "{ran}");
}

#[test]
fn node_sees_itself_at_the_root_as_a_module_and_as_commonjs() {
    if !has("node") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("node_modules/dep/index.js", "module.exports = 5");
    sandbox.write("src/a.cjs", "module.exports = 2");
    sandbox.write("data.txt", "rows");
    let module = "import dep from 'dep'\nimport a from './src/a.cjs'\nimport fs from 'fs'\n\
                  console.log(dep, a, fs.readFileSync(new URL('data.txt', import.meta.url), 'utf8'))\nprocess.exitCode = 4";
    let ran = sandbox.run_with_input(&["run", "--language", "node"], module);
    assert_eq!((ran.code, ran.stdout.trim()), (4, "5 2 rows"), "{ran}");

    sandbox.settings(r#"{"extensions": {"node": ".cjs"}}"#);
    let ran = sandbox.run_with_input(
        &["run", "--language", "node"],
        "console.log(require('dep'), require('./src/a.cjs'))",
    );
    assert_eq!(ran.stdout.trim(), "5 2", "{ran}");
}

#[test]
fn json_gives_the_tools_result_and_a_script_can_time_out() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.settings(r#"{"runScriptTimeoutMs": 1000, "recordInlineRuns": false, "interpreters": {"python": "python3 -u"}}"#);
    sandbox.write("job.py", "import sys\nprint('out')\nprint('err', file=sys.stderr)");
    let result = sandbox
        .run(&["run", "--language", "python", "--json", "--timeout-ms", "60000", "job.py"])
        .json();
    assert_eq!(
        ["stdout", "stderr"].map(|stream| result[stream].as_str().unwrap().trim()),
        ["out", "err"]
    );
    assert_eq!(
        (&result["exitCode"], &result["vaultId"], &result["sandbox"]),
        (&json!(0), &json!(null), &json!(null))
    );

    let ran = sandbox
        .run_with_input(&["run", "--language", "python", "--json"], "import time; time.sleep(600)");
    assert_eq!((ran.code, &ran.json()["timedOut"]), (124, &json!(true)));
}

#[test]
fn a_fault_is_named() {
    let sandbox = Sandbox::new();
    sandbox.settings(r#"{"interpreters": {"lisp": "no-such-lisp"}}"#);
    for (args, cause) in [
        (&["run", "--language", "cobol"][..], "the languages are: lisp"),
        (&["run", "--language", "lisp"], "cannot start no-such-lisp"),
        (&["run", "--language", "lisp", "gone.lisp"], "cannot read gone.lisp"),
    ] {
        let ran = sandbox.run(args);
        assert!(ran.code == 1 && ran.stderr.contains(cause), "{ran}");
    }
    assert_eq!(sandbox.run(&["run"]).code, 2);
}
