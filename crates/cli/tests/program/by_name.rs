//! `undo`, `keep`, `rm` and the bare command, after real turns.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

impl Sandbox {
    /// One request to `serve`, with these further fields of the session.
    fn ask(&self, session: Value, method: &str, mut params: Value) -> Value {
        params["session"] =
            json!({ "id": "s1", "workspace": self.workspace, "placement": "inPlace" });
        params["session"].as_object_mut().unwrap().extend(session.as_object().cloned().unwrap());
        let request = json!({ "method": method, "params": params });
        self.run_with_input(&["serve"], request.to_string()).json()["result"].take()
    }

    /// A turn that writes each file twice, and ends with this request.
    fn turn(&self, paths: &[&str], last: &str) {
        self.ask(json!({}), "prompt", json!({ "text": "Why is the total wrong?" }));
        for (path, content) in paths.iter().flat_map(|path| [(path, "one"), (path, "two")]) {
            let call = json!({ "kind": "write", "path": path, "content": content });
            self.ask(json!({}), "before", json!({ "callId": "c", "call": call }));
            self.write(path, content);
            self.ask(json!({}), "after", json!({ "callId": "c" }));
        }
        self.ask(json!({}), last, json!({}));
    }

    fn statuses(&self, line: &str) -> Vec<String> {
        let mut results =
            self.run(&[&line.split(' ').collect::<Vec<_>>()[..], &["--json"]].concat()).json();
        let describe = |it: &Value| {
            format!("{} {}", it["status"].as_str().unwrap(), it["path"].as_str().unwrap())
        };
        results["results"].take().as_array().unwrap().iter().map(describe).collect()
    }

    fn slash(&self, session: Value, line: &str) -> (bool, String) {
        let answer = self.ask(session, "command", json!({ "line": line }));
        (answer["ok"] == true, answer["text"].as_str().unwrap().to_owned())
    }

    fn ids(&self) -> Vec<String> {
        let entries = self.run(&["list", "--here", "--json"]).json()["entries"].take();
        entries.as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap().into()).collect()
    }
}

#[test]
fn undo_puts_back_the_last_turn_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&["undo"]).stdout.contains("nothing to undo"));
    sandbox.turn(&["_early.py"], "turnEnd");
    sandbox.turn(&["_a.py", "_b.py"], "turnEnd");
    sandbox.write("_b.py", "mine");

    assert_eq!(sandbox.statuses("undo"), ["put-back _a.py", "refused _b.py"]);
    let contents = ["_early.py", "_a.py", "_b.py"].map(|path| sandbox.read(path));
    assert_eq!(contents, [None, Some("two".into()), Some("mine".into())]);
    assert!(sandbox.run(&["list"]).stdout.contains("_a.py (put back)"));
    let lately = sandbox.run(&["--json"]).json();
    assert_eq!(
        (&lately["files"][0]["path"], &lately["files"][0]["outcome"]),
        (&json!("_a.py"), &json!("keep"))
    );
}

#[test]
fn keep_takes_paths_folders_ids_and_imports() {
    let sandbox = Sandbox::new();
    sandbox.turn(&["tmp/a.py", "tmp/b.py", "_taken.py", "_old.py"], "turnEnd");
    let first_of_old = sandbox.ids().remove(1);
    sandbox.write("notes.txt", "imported");
    sandbox.run(&["import", "notes.txt"]);
    sandbox.write("_taken.py", "mine");

    assert_eq!(
        sandbox.statuses(&format!(
            "keep tmp {first_of_old} notes.txt pyproject.toml _taken.py _none.py"
        )),
        [
            "put-back tmp/a.py",
            "put-back tmp/b.py",
            "put-back _old.py",
            "put-back notes.txt",
            "kept pyproject.toml",
            "refused _taken.py",
            "refused _none.py"
        ]
    );
    assert_eq!(["_old.py", "_taken.py"].map(|path| sandbox.read(path).unwrap()), ["one", "mine"]);
}

#[test]
fn rm_asks_first_and_leaves_no_copy() {
    let sandbox = Sandbox::new();
    sandbox.turn(&["_secret.py", "tmp/deep.py", "_pinned.py"], "turnEnd");
    sandbox.run(&["pin", "_pinned.py"]);
    let copy = sandbox.run(&["show", "--json", "_secret.py"]).json()["entry"]["scratchPath"].take();
    let copy = std::path::Path::new(copy.as_str().unwrap());

    assert_eq!(sandbox.run(&["rm", "_secret.py"]).code, 1);
    assert!(copy.exists() && sandbox.ids().len() == 6);
    assert_eq!(
        sandbox.statuses("rm --yes _secret.py deep.py _pinned.py"),
        ["removed _secret.py", "refused deep.py", "refused _pinned.py"]
    );
    assert!(!copy.exists() && sandbox.ids().len() == 4);
}

#[test]
fn rm_removes_an_inline_runs_saved_code() {
    let sandbox = Sandbox::new();
    let arguments = json!({ "language": "bash", "code": "echo hunter2", "description": "" });
    let saved =
        sandbox.ask(json!({}), "tool", json!({ "name": "run_script", "arguments": arguments }));
    assert_eq!(sandbox.run(&["rm", "--yes", saved["vaultId"].as_str().unwrap()]).code, 0);
    assert!(!std::path::Path::new(saved["scriptPath"].as_str().unwrap()).exists());
}

#[test]
fn a_line_that_nobody_saw_shows_in_the_list() {
    let sandbox = Sandbox::new();
    sandbox.turn(&["_a.py"], "end");
    assert!(sandbox.run(&["list"]).stdout.starts_with("1 file set aside"));
}

/// Linux and macOS tell a renamed folder by its inode and time of creation.
#[test]
#[cfg(unix)]
fn names_and_ids_follow_a_renamed_workspace() {
    let mut sandbox = Sandbox::new();
    if sandbox.workspace.metadata().unwrap().created().is_err() {
        return eprintln!("skipped: this file system has no time of creation");
    }
    sandbox.turn(&["_a.py"], "end");
    let renamed = sandbox.root.join("renamed");
    std::fs::rename(std::mem::replace(&mut sandbox.workspace, renamed.clone()), renamed).unwrap();

    assert_eq!(sandbox.run(&["show", "--raw", "_a.py"]).stdout, "two");
    assert_eq!(sandbox.run(&["promote", &sandbox.ids()[1]]).code, 0);
    assert_eq!(sandbox.read("_a.py").unwrap(), "one");
}

#[test]
fn in_a_host_the_commands_go_by_its_name_and_its_sandbox() {
    let sandbox = Sandbox::new();
    sandbox.turn(&["_a.py"], "turnEnd");
    let id = sandbox.ids().remove(0);
    sandbox.write("debug_old.py", "print(1)");
    for line in [
        "undo",
        "keep _a.py",
        "pin _a.py",
        "unpin _a.py",
        "rm -y _a.py",
        "verify --repair",
        "tidy --apply",
    ] {
        let (ok, text) = sandbox.slash(json!({ "readOnly": true }), line);
        assert!(!ok && text.contains("read-only"), "{line}: {text}");
    }
    assert!(
        sandbox.slash(json!({ "command": "scratch:" }), "keep").1.contains("scratch: keep <NAME>")
    );
    assert!(sandbox.slash(json!({}), "tidy --apply").1.ends_with("/scratch undo"));
    assert_eq!(sandbox.slash(json!({}), "undo"), (true, "Put back debug_old.py".into()));
    assert!(sandbox.slash(json!({}), &format!("promote {id} tools/a.py")).0);
    assert_eq!((sandbox.read("_a.py"), sandbox.read("tools/a.py")), (None, Some("two".into())));
}

#[test]
fn the_model_can_use_names_and_a_brief_list() {
    let sandbox = Sandbox::new();
    sandbox.turn(&["tmp/a.py"], "turnEnd");
    let tool = |name: &str, arguments: Value| {
        sandbox.ask(json!({}), "tool", json!({ "name": name, "arguments": arguments }))
    };
    let listed = tool("scratch_list", json!({ "brief": true }));
    assert_eq!(listed["entries"], json!([{ "id": sandbox.ids()[0], "path": "tmp/a.py" }]));
    assert_eq!(tool("scratch_show", json!({ "id": "tmp/a.py" }))["content"], "two");
    assert_eq!(tool("scratch_promote", json!({ "id": "tmp/a.py" }))["relativePath"], "tmp/a.py");
}
