//! `scratch-vault classify`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::Value;

use crate::sandbox::Sandbox;

fn rule(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.run(&[&["classify", "--json"], args].concat()).json()["rule"].take()
}

#[test]
fn explains_each_verdict() {
    let sandbox = Sandbox::new();
    sandbox.settings(r#"{"excludeGlobs": ["tools/**"], "retainDay": 1}"#);
    let paths = ["test_fix.py", "_探测.py", "tools/_probe.py", "src/a.py", "../a.py"];
    assert_snapshot!(sandbox.run(&[&["classify"], &paths[..]].concat()), @r#"
    exit 0
    ACTION  PATH             RULE               REASON
    vault   test_fix.py      root-scratch-name  a test at the root, where this project keeps none (test_*); see rootScratchPatterns
    vault   _探测.py         scratch-name       a leading underscore marks a throwaway script (_*); see scriptNamePatterns
    keep    tools/_probe.py  excluded           listed in excludeGlobs (tools/**)
    keep    src/a.py         protected-dir      below a protected folder (src/); see protectDirs
    keep    ../a.py          outside-workspace  not inside the workspace
    --- stderr
    warning: [ROOT]/home/scratch-vault/scratch-vault.json:1: `retainDay` is not a setting; did you mean `retainDays`?
    "#);
}

#[test]
fn says_of_each_file_on_disk_whether_tidy_lists_it() {
    let sandbox = Sandbox::new();
    let paths = ["debug_cart.py", "main.py", "FIX_SUMMARY.md"];
    for path in paths {
        sandbox.write(path, "# a\n");
    }
    let ran = sandbox.run(&[&["why"], &paths[..]].concat());
    let is_listed = ran.stdout.lines().skip(1).map(|line| line.contains("`tidy` lists it"));
    assert_eq!(Vec::from_iter(is_listed), [true, false, true], "{ran}");
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let (sandbox, name) = (Sandbox::new(), "a\x1b[2J.md");
    for ran in
        [sandbox.run(&["classify", name]), sandbox.run_with_input(&["classify", "--stdin"], name)]
    {
        assert!(ran.stdout.contains(r"a\u{1b}[2J.md"), "{ran}");
    }
}

#[test]
fn reads_paths_as_people_save_them() {
    let sandbox = Sandbox::new();
    let input = "\u{feff}_probe.py\r\n\r\nshop/__init__.py\r\n_probe.py";
    assert_snapshot!(sandbox.run_with_input(&["classify", "--stdin", "--json"], input), @r#"
    exit 0
    {"path":"_probe.py","action":"vault","rule":"scratch-name","reason":"a leading underscore marks a throwaway script (_*)"}
    {"path":"shop/__init__.py","action":"keep","rule":"conventional-name","reason":"a name that Python reserves"}
    {"path":"_probe.py","action":"vault","rule":"scratch-name","reason":"a leading underscore marks a throwaway script (_*)"}
    "#);
    assert_snapshot!(sandbox.run_with_input(&["classify", "--stdin"], input), @r#"
    exit 0
    vault  scratch-name       _probe.py: a leading underscore marks a throwaway script (_*); see scriptNamePatterns
    keep   conventional-name  shop/__init__.py: a name that Python reserves
    vault  scratch-name       _probe.py: a leading underscore marks a throwaway script (_*); see scriptNamePatterns
    "#);
    let ran = sandbox.run_with_input(&["classify", "--stdin"], b"\xff\xfea\0");
    assert!(ran.code == 1 && ran.stderr.contains("UTF-8"), "{ran}");
}

#[test]
fn answers_each_line_before_the_next_comes() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["classify", "--stdin"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (path, action) in [("_probe.py", "vault"), ("main.py", "keep")] {
        writeln!(child.stdin.as_ref().unwrap(), "{path}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(action));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn as_new_overlooks_the_file_but_not_its_promotion() {
    let sandbox = Sandbox::new();
    sandbox.write("_probe.py", "print(1)");
    assert_eq!(rule(&sandbox, &["_probe.py"]), "existing-file");
    assert_eq!(rule(&sandbox, &["--as-new", "_probe.py"]), "scratch-name");
    let imported = sandbox.run(&["import", "--json", "_probe.py"]).json();
    assert_eq!(sandbox.run(&["promote", imported["results"][0]["id"].as_str().unwrap()]).code, 0);
    assert_eq!(rule(&sandbox, &["--as-new", "_probe.py"]), "promoted");
}

#[test]
fn a_relative_path_starts_from_the_current_folder_if_that_is_inside() {
    let sandbox = Sandbox::new();
    sandbox.write("src/a.py", "");
    let args = ["classify", "--json", "--workspace", sandbox.workspace.as_str(), "_probe.py"];
    for (cwd, expected) in [("project/src", "protected-dir"), ("tmp", "scratch-name")] {
        let output = sandbox.command(&args).current_dir(sandbox.root.join(cwd)).output().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["rule"], expected);
    }
}

#[cfg(unix)]
#[test]
fn the_workspace_may_be_reached_through_a_link() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(&sandbox.workspace, sandbox.root.join("link")).unwrap();
    assert_eq!(rule(&sandbox, &[sandbox.root.join("link/tmp/a.py").as_str()]), "scratch-dir");
}

#[test]
fn needs_paths_from_exactly_one_place() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["classify"]).code, 2);
    assert_eq!(sandbox.run(&["classify", "--stdin", "a.py"]).code, 2);
}
