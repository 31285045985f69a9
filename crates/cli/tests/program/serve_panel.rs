//! The methods of `serve` that a panel uses.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn ask(sandbox: &Sandbox, method: &str, mut params: Value) -> Value {
    params["session"] =
        json!({ "id": "s1", "workspace": sandbox.workspace, "placement": "inPlace" });
    let request = json!({ "method": method, "params": params });
    let answer = sandbox.run_with_input(&["serve"], request.to_string()).json();
    answer.get("result").unwrap_or(&answer["error"]).clone()
}

/// A turn that fixes something, and writes these files on its way. Returns its notes.
fn turn(sandbox: &Sandbox, files: &[(&str, &[u8])]) -> Value {
    sandbox.write("shop/cart.py", "");
    ask(sandbox, "prompt", json!({ "text": "Fix the cart." }));
    for &(path, content) in files.iter().chain(&[("shop/cart.py", &b"fixed = 1"[..])]) {
        let call = json!({ "kind": "write", "path": path, "content": "" });
        ask(sandbox, "before", json!({ "callId": path, "call": call }));
        sandbox.write(path, content);
        ask(sandbox, "after", json!({ "callId": path }));
    }
    ask(sandbox, "turnEnd", json!({ "finalMessage": "Fixed." }))["notes"].clone()
}

/// For each turn, its files as `path state actions`.
fn history(sandbox: &Sandbox) -> Vec<Vec<String>> {
    let file = |file: &Value| {
        format!("{} {} {}", file["path"], file["state"], file["actions"]).replace('"', "")
    };
    let files = |turn: &Value| turn["files"].as_array().unwrap().iter().map(file).collect();
    ask(sandbox, "history", json!({}))["turns"].as_array().unwrap().iter().map(files).collect()
}

#[test]
fn the_history_follows_each_change() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("_one.py", b"1"), ("FIX_SUMMARY.md", b"# Done"), ("shop/tax.py", b"")]);
    turn(&sandbox, &[("_two.py", b"2")]);
    let first =
        ["FIX_SUMMARY.md named [putBack,setAside]", "_one.py set-aside [putBack,pin,remove]"];
    assert_eq!(history(&sandbox), [&["_two.py set-aside [putBack,pin,remove]"][..], &first]);

    let first_id = ask(&sandbox, "history", json!({}))["turns"][1]["id"].clone();
    ask(&sandbox, "undo", json!({ "turn": first_id }));
    ask(&sandbox, "pin", json!({ "names": ["_two.py"] }));
    let changes = ask(&sandbox, "setAside", json!({ "names": ["FIX_SUMMARY.md", "shop/tax.py"] }));
    let statuses = [0, 1].map(|at| changes["results"][at]["status"].clone());
    assert_eq!(statuses, ["set-aside", "refused"]);
    let expected = [
        ["FIX_SUMMARY.md set-aside [putBack,pin,remove]"],
        ["_two.py set-aside [putBack,unpin]"],
        ["_one.py kept [pin,remove]"],
    ];
    assert_eq!(history(&sandbox), expected);

    ask(&sandbox, "remove", json!({ "names": ["FIX_SUMMARY.md"] }));
    assert_eq!(history(&sandbox), expected[1..]);
}

#[test]
fn what_no_review_has_seen_is_listed_too() {
    let sandbox = Sandbox::new();
    sandbox.write("_old.py", "1");
    assert_eq!(sandbox.run(&["import", "_old.py"]).code, 0);
    let arguments = json!({ "language": "bash", "code": "true", "description": "a look" });
    ask(&sandbox, "prepareScript", json!({ "callId": "1", "arguments": arguments }));
    let mut files = history(&sandbox).concat();
    files.sort();
    assert_eq!(
        files,
        ["(inline bash) archived [pin,remove]", "_old.py set-aside [putBack,pin,remove]"]
    );
}

/// The files of the turn at this place in the history.
fn files(sandbox: &Sandbox, at: usize) -> Value {
    ask(sandbox, "history", json!({}))["turns"][at]["files"].clone()
}

#[test]
fn two_files_of_one_name_have_a_row_each() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("debug.py", b"older")]);
    turn(&sandbox, &[("debug.py", b"newer")]);
    let [newer, older] = [0, 1].map(|at| files(&sandbox, at)[0]["name"].clone());
    assert_eq!(ask(&sandbox, "readFile", json!({ "name": older }))["text"], "older");
    ask(&sandbox, "putBack", json!({ "names": [older] }));
    let rows = [["debug.py set-aside [putBack,pin,remove]"], ["debug.py kept [pin,remove]"]];
    assert_eq!(history(&sandbox), rows);

    let refusal = &ask(&sandbox, "putBack", json!({ "names": [newer] }))["results"][0];
    assert_eq!((&refusal["status"], &refusal["displaced"]), (&json!("refused"), &json!(true)));
    assert_eq!(history(&sandbox), rows);

    sandbox.write("debug-2.py", "mine");
    ask(&sandbox, "putBack", json!({ "names": [newer], "beside": true }));
    let read = |path| std::fs::read_to_string(sandbox.workspace.join(path)).unwrap();
    assert_eq!(["debug.py", "debug-2.py", "debug-3.py"].map(read), ["older", "mine", "newer"]);
    assert_eq!(history(&sandbox)[0], ["debug-3.py kept [pin,remove]"]);

    std::fs::remove_file(sandbox.workspace.join("debug.py")).unwrap();
    assert_eq!(history(&sandbox)[1], ["debug.py archived [putBack,pin,remove]"]);
}

#[test]
fn a_file_stays_with_its_turn_through_keep_undo_and_redo() {
    let sandbox = Sandbox::new();
    let parts = &turn(&sandbox, &[("_one.py", b"1"), ("FIX_SUMMARY.md", b"# Done")])["parts"];
    assert_eq!(
        (&parts[0]["paths"], &parts[1]["what"]),
        (&json!(["_one.py"]), &json!("pointed-out"))
    );
    let of_the_line = json!({ "turn": parts[0]["turns"][0] });
    let after = |method: &str, params: Value| {
        ask(&sandbox, method, params);
        let turns = ask(&sandbox, "history", json!({}))["turns"].clone();
        assert_eq!(turns.as_array().unwrap().len(), 1);
        let Value::Object(turn) = &turns[0] else { panic!() };
        let states = [0, 1].map(|at| &turn["files"][at]["state"]);
        json!([states, turn["canUndo"], turn["canRedo"]])
    };
    let at_first = json!([["named", "set-aside"], true, false]);
    for _ in 0..2 {
        assert_eq!(after("undo", of_the_line.clone()), json!([["named", "kept"], false, true]));
        assert_eq!(after("redo", json!({})), at_first);
    }
    let keep = json!({ "names": ["FIX_SUMMARY.md"] });
    assert_eq!(after("putBack", keep), json!([["kept", "set-aside"], true, true]));
    assert_eq!(after("redo", json!({})), at_first);
}

#[test]
fn a_folder_is_one_item_only_if_it_holds_nothing_else() {
    let sandbox = Sandbox::new();
    for path in ["all/_a.py", "all/deep/_b.py", "some/_c.py", "some/_d.py", "some/app.py"] {
        sandbox.write(path, path);
    }
    let import = ["import", "all/_a.py", "all/deep/_b.py", "some/_c.py", "some/_d.py"];
    assert_eq!(sandbox.run(&import).code, 0);
    let folders = [0, 1, 2, 3].map(|at| files(&sandbox, 0)[at]["folder"].clone());
    assert_eq!(json!(folders), json!(["all", "all", null, null]));
}

#[test]
fn a_file_that_is_only_pointed_out_has_its_purpose_too() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("FIX_SUMMARY.md", b"<!-- What was changed -->\n# Done")]);
    let file = &files(&sandbox, 0)[0];
    assert_eq!((&file["state"], &file["purpose"]), (&json!("named"), &json!("What was changed")));
}

#[test]
fn a_search_finds_the_files_that_have_every_word() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("_one.py", b"tax = rate"), ("_two.py", b"tax = 0")]);
    let found = |query| ask(&sandbox, "find", json!({ "query": query }))["identities"].clone();
    assert_eq!(found("tax").as_array().unwrap().len(), 2);
    assert_eq!(found("Rate, tax"), json!([files(&sandbox, 0)[0]["identity"]]));
    assert_eq!((found("zebra tax"), found("?")), (json!([]), json!([])));
}

#[test]
fn the_expiry_follows_the_settings() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("_one.py", b"1")]);
    let days_left = |values: Value| {
        ask(&sandbox, "saveSettings", json!({ "values": values }));
        let expires =
            ask(&sandbox, "history", json!({}))["turns"][0]["files"][0]["expires"].as_u64()?;
        let left = (UNIX_EPOCH + Duration::from_millis(expires)).duration_since(SystemTime::now());
        Some((left.unwrap().as_secs_f64() / 86_400.0).round())
    };
    assert_eq!(days_left(json!({ "retainDays": 30 })), Some(30.0));
    assert_eq!(
        days_left(json!({ "retainDays": 1 })),
        Some(7.0),
        "a last copy gets a week's notice"
    );
    assert_eq!(days_left(json!({ "retainDays": 0 })), None);
    assert_eq!(days_left(json!({ "retainDays": 30, "autoPurge": false })), None);
}

#[test]
fn a_file_is_read_as_text_or_as_an_image_or_not_at_all() {
    let sandbox = Sandbox::new();
    let long = "# long\n".repeat(50_000);
    let files: [(&str, &[u8]); 4] = [
        ("_marked.py", "\u{feff}é".as_bytes()),
        ("_long.py", long.as_bytes()),
        ("debug_screenshot.PNG", b"\x89PNG\0"),
        ("_binary.py", b"\0"),
    ];
    turn(&sandbox, &files);
    let read = |name: &str| ask(&sandbox, "readFile", json!({ "name": name }));
    assert_eq!(
        (&read("_marked.py")["text"], &read("_long.py")["truncated"]),
        (&json!("é"), &json!(true))
    );
    let image = json!({ "mediaType": "image/png", "base64": "iVBORwA=" });
    assert_eq!(read("debug_screenshot.PNG")["image"], image);
    assert_eq!(read("_binary.py").as_object().unwrap().keys().collect::<Vec<_>>(), ["revisions"]);
    assert_eq!(read("shop/cart.py")["code"], "failed");
}

#[cfg(unix)]
#[test]
fn a_named_file_is_not_read_through_a_link_that_leaves_the_workspace() {
    let sandbox = Sandbox::new();
    turn(&sandbox, &[("FIX_SUMMARY.md", b"# Done")]);
    let read = || ask(&sandbox, "readFile", json!({ "name": "FIX_SUMMARY.md" }));
    assert_eq!(read()["text"], "# Done");
    let (named, outside) = (sandbox.workspace.join("FIX_SUMMARY.md"), sandbox.root.join("private"));
    std::fs::rename(&named, &outside).unwrap();
    std::os::unix::fs::symlink(outside, named).unwrap();
    assert_eq!(read()["code"], "failed");
}
