//! `scratch-vault tidy`.

use insta::assert_snapshot;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Call, Engine, Placement, Session};

use crate::sandbox::Sandbox;

const LITTER: [(&str, &[u8]); 3] = [
    ("FIX_SUMMARY.md", b"# Done\r\n"),
    ("cart-after.png", b"\x89PNG\0\xff"),
    ("shop/cart.py.bak", b"old\n"),
];

fn littered() -> Sandbox {
    let sandbox = Sandbox::new();
    LITTER.iter().for_each(|(path, content)| sandbox.write(path, content));
    sandbox.write("README.md", "![The cart](debug-view.png)\n");
    sandbox.write("debug-view.png", "picture");
    sandbox
}

fn in_place(sandbox: &Sandbox) -> Vec<&'static str> {
    let is_whole = |(path, content): &&(&str, &[u8])| {
        std::fs::read(sandbox.workspace.join(path)).is_ok_and(|it| it == *content)
    };
    LITTER.iter().filter(is_whole).map(|(path, _)| *path).collect()
}

fn listed(sandbox: &Sandbox, args: &[&str]) -> Vec<String> {
    let json = sandbox.run(&[&["tidy", "--json"], args].concat()).json();
    let files = json["files"].as_array().expect("a list");
    files.iter().filter_map(|file| Some(file["path"].as_str()?.to_owned())).collect()
}

#[test]
fn without_a_terminal_it_lists_and_changes_nothing() {
    let sandbox = littered();
    assert_snapshot!(sandbox.run(&["tidy"]), @r"
    exit 0
    PATH              CHANGED   SIZE  REASON
    FIX_SUMMARY.md    just now   8 B  named as a report on an agent's own work
    cart-after.png    just now   6 B  named as a picture of work in progress
    shop/cart.py.bak  just now   4 B  named as a backup copy

    Left out debug-view.png, which README.md uses.
    Litter: 3 files, 18 B. To set the 2 sure aside: scratch-vault tidy --apply
    To stop a file being listed: scratch-vault keep PATH
    Not sure of cart-after.png. To take all: scratch-vault tidy --apply --all
    ");
    let first = &sandbox.run(&["tidy", "--json"]).json()["files"][0];
    assert_eq!(
        (&first["kind"], &first["rule"], &first["sure"]),
        (&"document".into(), &"work-report".into(), &true.into())
    );
    assert_eq!(in_place(&sandbox).len(), 3);
    assert!(!sandbox.vault.exists());
}

#[test]
fn undo_reverses_apply_byte_for_byte_and_for_good() {
    let sandbox = littered();
    let applied = sandbox.run(&["tidy", "--apply", "--all"]);
    assert!(applied.code == 0 && applied.stdout.contains("Set aside 3 files"), "{applied}");
    assert!(in_place(&sandbox).is_empty() && sandbox.read("debug-view.png").is_some());
    assert_eq!(sandbox.run(&["undo"]).code, 0);
    assert_eq!(in_place(&sandbox).len(), 3);
    assert!(listed(&sandbox, &[]).is_empty());
}

#[test]
fn paths_limit_it() {
    let sandbox = littered();
    assert_eq!(listed(&sandbox, &["."]).len(), 3);
    let applied = sandbox.run(&["tidy", "--json", "--apply", "shop", "./FIX_SUMMARY.md"]).json();
    assert_eq!(applied["results"][1]["setAside"], true, "{applied}");
    assert_eq!(in_place(&sandbox), ["cart-after.png"]);
    for (path, why) in [("nowhere", "cannot open nowhere"), ("..", "is not in the workspace")] {
        let ran = sandbox.run(&["tidy", "--apply", path]);
        assert!(ran.code == 1 && ran.stderr.contains(why), "{ran}");
    }
}

#[test]
fn what_git_tracks_or_ignores_is_left_out_in_nested_repositories_too() {
    let sandbox = littered();
    sandbox.write(".gitignore", "*.png\n");
    sandbox.write("clone/OLD_SUMMARY.md", "");
    sandbox.write("clone/debug_rows.py", "");
    for (folder, tracked) in [(".", "FIX_SUMMARY.md"), ("clone", "OLD_SUMMARY.md")] {
        sandbox.git(&["-C", folder, "init"]);
        sandbox.git(&["-C", folder, "add", tracked]);
    }
    assert_eq!(listed(&sandbox, &[]), ["clone/debug_rows.py", "shop/cart.py.bak"]);
}

#[test]
fn a_review_adds_what_it_named_and_takes_away_what_was_wanted() {
    let sandbox = Sandbox::new();
    let home = sandbox.root.join("home");
    let engine = Engine::load(
        &Environment::new(&home)
            .var("DSH_HOME", home.as_str())
            .var("TMPDIR", sandbox.root.join("tmp")),
    );
    let session = Session::new("s1", &sandbox.workspace).placement(Placement::InPlace);
    engine.prompt(&session, "Add coupons, with a script that checks them.");
    for path in ["check_coupons.py", "coupons.py", "COUPON_GUIDE.md"] {
        engine.before(&session, path, &Call::write(path, b"text"));
        sandbox.write(path, "text");
        engine.after(&session, path);
    }
    assert!(listed(&sandbox, &[]).is_empty(), "the turn is still going");
    engine.turn_end(&session);

    assert_eq!(listed(&sandbox, &[]), ["COUPON_GUIDE.md"]);
    assert_snapshot!(sandbox.run(&["classify", "check_coupons.py", "COUPON_GUIDE.md"]), @r"
    exit 0
    ACTION       PATH              RULE               REASON
    stays        check_coupons.py  requested          reviewed: you asked for a thing of its kind
    pointed out  COUPON_GUIDE.md   unrequested-notes  reviewed: notes on the work, which nobody asked for
    ");
    let json = sandbox.run(&["classify", "--json", "COUPON_GUIDE.md"]).json();
    assert_eq!((&json["action"], &json["outcome"]), (&"keep".into(), &"name".into()));
    for settings in [r#"{"excludeGlobs": ["*_GUIDE.md"]}"#, r#"{"kinds": {"document": "keep"}}"#] {
        sandbox.write(".scratch-vault.json", settings);
        assert!(listed(&sandbox, &[]).is_empty(), "{settings}");
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;

    /// Presses the keys in a pseudo-terminal once the checklist is up, and waits for `last_words`.
    fn press(
        sandbox: &Sandbox,
        keys: &str,
        last_words: &str,
    ) -> Result<String, rexpect::error::Error> {
        let mut terminal =
            rexpect::session::spawn_command(sandbox.command(&["tidy"]), Some(60_000))?;
        let shown = terminal.exp_string("esc leaves all")?;
        terminal.send(keys)?;
        terminal.flush()?;
        terminal.exp_string(last_words)?;
        terminal.exp_eof()?;
        Ok(shown)
    }

    #[test]
    fn only_sure_litter_starts_ticked() {
        let sandbox = littered();
        let shown = press(&sandbox, "\r", "Set aside 2 files").unwrap();
        assert!(
            shown.contains("cart-after.png          6 B  just now        named as a picture"),
            "{shown}"
        );
        assert_eq!(in_place(&sandbox), ["cart-after.png"]);
    }

    #[test]
    fn space_changes_a_tick() {
        let sandbox = littered();
        press(&sandbox, " \x1b[B \r", "Set aside 2 files").unwrap();
        assert_eq!(in_place(&sandbox), ["FIX_SUMMARY.md"]);
    }

    #[test]
    fn escape_and_ctrl_c_leave_everything() {
        let sandbox = littered();
        for key in ["\x1b", "\x03"] {
            press(&sandbox, key, "Nothing was set aside").unwrap();
        }
        assert_eq!(in_place(&sandbox).len(), 3);
    }
}
