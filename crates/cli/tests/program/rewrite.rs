//! `scratch-vault rewrite`. What is rewritten and what is lent is tested in the library.

use scratch_vault_shellrewrite::{Shell, quote};
use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn json_reports_the_plan_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let command = "cd tmp && python one.py > out.txt; cat ../_p.py";
    let held = ["--held", "tmp/one.py", "--held", "_p.py", "--held", "./_p.py"];
    let plan = sandbox.run(&[&["rewrite", "--json", command], &held[..]].concat()).json();

    let to = plan["rewrites"][0]["to"].as_str().unwrap();
    assert!(to.replace('\\', "/").ends_with("/tmp/one.py"), "{to}");
    assert!(!to.starts_with(sandbox.workspace.as_str()), "{to}");
    let wanted = json!({
        "command": command.replace("one.py", &quote(Shell::Bash, to)),
        "rewrites": [{ "from": "one.py", "to": to }],
        "lends": ["_p.py"],
        "creates": ["tmp/out.txt"],
        "folders": ["tmp"],
    });
    assert_eq!(plan, wanted);
    assert_eq!(sandbox.workspace.read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.root.join("tmp").read_dir().unwrap().count(), 0);
    assert!(!sandbox.vault.exists());
}

#[test]
fn paths_may_be_relative_or_absolute() {
    let sandbox = Sandbox::new();
    let [cwd, held] = ["src", "_p.py"].map(|path| sandbox.workspace.join(path));
    for (cwd, held) in [("src", "_p.py"), (cwd.as_str(), held.as_str())] {
        let ran = sandbox.run(&["rewrite", "--json", "--cwd", cwd, "--held", held, "cat ../_p.py"]);
        assert_eq!(ran.json()["lends"], json!(["_p.py"]));
    }
}

#[test]
fn a_cd_is_trusted_when_its_folder_exists() {
    let sandbox = Sandbox::new();
    let lends = || {
        sandbox.run(&["rewrite", "--json", "--held", "_p.py", "cd src; python ../_p.py"]).json()["lends"].take()
    };
    assert_eq!(lends(), json!(["_p.py"]));
    sandbox.write("src/a.py", "");
    assert_eq!(lends(), json!([]));
}

#[test]
fn powershell_is_read_from_standard_input() {
    let args = ["rewrite", "--json", "--shell", "pwsh", "--held", "_p.ps1", "-"];
    let plan =
        Sandbox::new().run_with_input(&args, "\u{feff}& '.\\_p.ps1' | Out-File a.txt\r\n").json();
    assert_eq!(plan["rewrites"][0]["from"], r"'.\_p.ps1'");
    assert_eq!(plan["creates"], json!(["a.txt"]));
}

#[test]
fn people_get_a_summary_without_control_characters() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&["rewrite", "--held", "_p.py", "cat _p.py > '\x1b[2J'"]);
    assert_eq!(ran.stdout, "cat _p.py > '\\u{1b}[2J'\n\nlends     _p.py\ncreates   \\u{1b}[2J\n");
    insta::assert_snapshot!(sandbox.run(&["rewrite", "--held", "_p.py", "python _p.py 'a"]), @r"
    exit 0
    python _p.py 'a

    lends     _p.py
    declined  the command's syntax is not understood at byte 13
    ");
}

#[test]
fn a_script_outside_the_workspace_is_refused() {
    insta::assert_snapshot!(Sandbox::new().run(&["rewrite", "--held", "../_p.py", "ls"]), @r"
    exit 1
    --- stderr
    error: ../_p.py is not a file in the workspace [ROOT]/project
    ");
}
