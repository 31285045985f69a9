//! What released versions left on disk carries on.
//!
//! `fixtures/version-0.4` is the work of 0.4's `serve`, for hosts that have died since. Each session stopped in another
//! state, and two were killed while moving their script.

use std::fs;

use camino::Utf8Path;
use scratch_vault_store::sha256_hex;

use crate::host::Host;

fn copy(from: &Utf8Path, to: &Utf8Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir_utf8().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn left_by_0_4() -> (Host, camino::Utf8PathBuf) {
    let host = Host::new();
    copy(&Utf8Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/version-0.4"), &host.root);
    let workspace = host.session.workspace().as_str();
    let workspace = if cfg!(windows) { workspace.to_lowercase() } else { workspace.into() };
    let state = host.root.join("vault/state").join(&sha256_hex(workspace.as_bytes())[..24]);
    fs::rename(host.root.join("vault/state/workspace"), &state).unwrap();
    (host, state)
}

fn script(path: &str) -> String {
    format!("print('{path}')\n")
}

#[test]
fn open_loans_are_finished_and_the_person_is_told() {
    let (host, state) = left_by_0_4();
    host.put("_edited.py", "the person's now");
    let line = host.interceptor.start(&host.session.clone().watched(true)).unwrap().person.unwrap();

    assert_eq!(host.litter(), ["_edited.py"]);
    assert!(line.starts_with("6 files set aside"), "{line}");
    for path in
        ["_arriving.py", "_draft.py", "_expected.py", "_job.py", "_leaving.py", "tmp/lent.py"]
    {
        assert_eq!(host.read(path), Some(script(path)), "{path}");
    }
    assert!(!state.join("loans.json").exists());
}

#[test]
fn a_session_goes_on_where_it_was() {
    let (host, _) = left_by_0_4();
    let (stored, draft) = (host.other("stored"), host.other("draft"));
    stored
        .shell("wc -l _st*.py", || assert_eq!(host.get("_stored.py"), Some(script("_stored.py"))));
    assert_eq!(draft.read("_draft.py"), Some(script("_draft.py")));
    assert!(host.archive().contains(&script("_draft.py")));

    for path in ["_asked.py", "_promoted.py"] {
        stored.write(path, "again");
    }
    stored.interceptor.turn_end(&stored.session).unwrap();
    assert_eq!(["_asked.py", "_promoted.py"].map(|path| host.get(path).unwrap()), ["again"; 2]);
}
