//! `rerun`, and stopping what a script has started.

use crate::sandbox::{Sandbox, has};

fn archived(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in files {
        sandbox.write(path, text);
        assert_eq!(sandbox.run(&["import", path]).code, 0);
        let _ = std::fs::remove_dir(sandbox.workspace.join(path).parent().unwrap());
    }
    sandbox
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    let names = sandbox.workspace.read_dir_utf8().unwrap();
    names.map(|it| it.unwrap().file_name().to_owned()).filter(|it| it != "pyproject.toml").collect()
}

#[test]
fn a_script_finds_its_own_path_and_its_neighbours_and_leaves_nothing() {
    if !has("python3") {
        return;
    }
    let main = "import sys, os, _rates\nprint(os.path.relpath(__file__), _rates.VAT, sys.argv[1])\nsys.exit(3)\n";
    let sandbox = archived(&[
        ("tmp/_main.py", main),
        ("tmp/_rates.py", "VAT = open('tmp/vat.txt').read()\n"),
        ("tmp/vat.txt", "20"),
        ("_unrelated.py", ""),
    ]);
    let ran = sandbox.run(&["rerun", "_main.py", "--", "-x"]);
    assert_eq!(ran.to_string().replace('\r', ""), "exit 3\ntmp/_main.py 20 -x\n");
    assert!(names(&sandbox).is_empty());
}

#[test]
#[cfg(unix)]
fn no_file_is_overwritten_and_none_that_changed_is_removed() {
    let sandbox = archived(&[("_a.sh", "echo archived\n"), ("_b.sh", "echo '# more' >> \"$0\"\n")]);
    sandbox.write("_a.sh", "echo mine\n");
    assert_eq!(sandbox.run(&["rerun", "_a.sh"]).stdout, "archived\n");
    assert_eq!((names(&sandbox).len(), sandbox.read("_a.sh").unwrap()), (1, "echo mine\n".into()));

    assert_eq!(sandbox.run(&["rerun", "_b.sh", "--json"]).json()["leftInWorkspace"][0], "_b.sh");
    assert!(sandbox.read("_b.sh").unwrap().ends_with("# more\n"));
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_leaves_nothing() {
    let sandbox = archived(&[("_a.sh", "kill -TERM $PPID; sleep 600\n")]);
    assert_eq!(sandbox.run(&["rerun", "_a.sh"]).code, 130);
    assert!(names(&sandbox).is_empty());
}

#[test]
fn a_file_that_nothing_runs_is_refused() {
    let sandbox = archived(&[("_notes.md", "# Notes\n")]);
    let ran = sandbox.run(&["rerun", "_notes.md"]);
    assert!(ran.code == 1 && ran.stderr.contains("no program is known"), "{ran}");
    assert!(names(&sandbox).is_empty());
}

/// Each `sleep` holds the output open, so `run_with_input` returns only if all were stopped.
#[test]
#[cfg(target_os = "linux")]
fn a_timeout_stops_children_orphans_and_other_sessions() {
    let script = "sleep 600 &\n(sleep 600 &)\nsetsid sleep 600 &\nsleep 600\n";
    let started = std::time::Instant::now();
    let ran = Sandbox::new().run_with_input(&["run", "-l", "bash", "--timeout-ms", "1000"], script);
    assert!(ran.code == 124 && started.elapsed().as_secs() < 600, "{ran}");
}
