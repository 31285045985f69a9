//! Several sessions in one workspace, at once and one after another.

use std::fs;
use std::time::{Duration, SystemTime};

use scratch_vault_intercept::{Call, Decision, PutBack, Session};
use scratch_vault_store::Query;

use crate::host::{DEAD, Host};

#[test]
fn two_sessions_share_a_path_as_in_a_real_folder_and_the_vault_has_two_files() {
    for one in [Host::new(), Host::in_place()] {
        let two = one.other("two");
        one.write("_probe.py", "1");
        two.write("_probe.py", "2");
        assert_eq!([one.read("_probe.py").unwrap(), two.read("_probe.py").unwrap()], ["2", "2"]);
        let listing = one.interceptor.vault().list(&Query::new().one_per_script(true)).unwrap();
        assert_eq!((listing.items.len(), one.archive()), (2, vec!["1".into(), "2".into()]));
    }
}

#[test]
fn a_copy_that_one_sessions_call_runs_is_not_moved_for_another() {
    let one = Host::new();
    let two = one.other("two");
    one.write("_probe.py", "print(1)");
    assert!(matches!(one.begin_shell("python _probe.py").1, Decision::Rewrite(_)));
    two.shell("python _probe.py", || assert_eq!(two.get("_probe.py").unwrap(), "print(1)"));
    assert!(one.scratch_copy("_probe.py").exists());
}

#[test]
fn a_refused_write_leaves_the_file_that_was_set_aside() {
    for host in [Host::new(), Host::in_place()] {
        host.write("_probe.py", "1");
        host.stop("Done.");
        host.begin(&Call::write("_probe.py", b"2"));
        assert_eq!(host.litter(), [""; 0], "a write needs no loan");
        assert_eq!(host.read("_probe.py").unwrap(), "1");
    }
}

#[test]
fn the_state_that_every_call_reads_has_no_file_that_was_set_aside() {
    let host = Host::new();
    host.write("_probe.py", "1");
    host.stop("Done.");
    host.read("_probe.py");
    let state = host.root.join("vault/state").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(state.join("v3/state.json")).unwrap().contains(r#""files":{}"#));
}

#[test]
fn a_dead_hosts_loan_gives_way_and_a_live_ones_does_not() {
    let one = Host::new();
    let mut two = one.other("two");
    two.session = two.session.owner(DEAD + 1);
    one.write("_live.py", "1");
    one.begin_shell("cat _live.py");
    let mut dead = one.other("three");
    dead.session = dead.session.owner(DEAD);
    dead.write("tmp/dead.py", "2");
    dead.begin_shell("cat tmp/dead.py");

    two.interceptor.start(&two.session).unwrap();
    assert_eq!(one.litter(), ["_live.py"]);
}

#[test]
fn a_later_session_adopts_a_script_with_those_it_needs_but_not_a_released_one() {
    let one = Host::new();
    one.write("_util.py", "N = 1");
    one.write("_main.py", "import _util");
    one.write("_gone.py", "3");
    one.shell("rm _gone.py", || fs::remove_file(one.path("_gone.py")).unwrap());
    fs::remove_dir_all(one.root.join("scratch")).unwrap();

    let two = one.other("two");
    let notes = two.shell("python _main.py; python _gone.py", || {
        assert_eq!(two.litter(), ["_main.py", "_util.py"])
    });
    assert_eq!(notes, "");
    assert_eq!((two.litter(), two.read("_gone.py")), (vec![], None));
}

#[test]
fn a_copy_lent_to_another_session_follows_the_authors_edit() {
    let one = Host::new();
    one.write("_a.py", "print(1)");
    one.other("two").shell("cat _a.py &", || ());
    one.edit("_a.py", "print(2)");
    one.shell("cat _a.py", || assert_eq!(fs::read(one.path("_a.py")).unwrap(), b"print(2)"));
}

#[test]
fn a_promoted_file_stays_promoted_and_brings_what_it_uses() {
    let one = Host::new();
    one.write("_util.py", "N = 1");
    one.write("_main.py", "import _util");
    let person = Session::terminal(one.session.workspace());
    one.interceptor.promote(&person, PutBack::name("_main.py", None)).unwrap();
    assert_eq!(one.litter(), ["_main.py", "_util.py"]);

    fs::remove_file(one.path("_main.py")).unwrap();
    one.other("two").write("_main.py", "again");
    assert_eq!(one.get("_main.py").unwrap(), "again");
}

#[test]
fn retention_forgets_idle_sessions_but_not_one_with_a_loan_out() {
    let idle = Host::new();
    let busy = idle.other("two");
    idle.write("_one.py", "1");
    busy.write("_two.py", "2");
    busy.shell("cat _two.py &", || {});
    assert!(
        idle.interceptor
            .clear_idle(SystemTime::now() - Duration::from_secs(60))
            .unwrap()
            .is_empty()
    );

    let removed = idle.interceptor.clear_idle(SystemTime::now() + Duration::from_secs(60)).unwrap();
    assert_eq!(removed, [idle.root.join("scratch").join("one")]);
    assert_eq!(idle.read("_one.py").unwrap(), "1", "what the vault still has can be adopted");
}

#[test]
fn damaged_state_is_reported_once_and_the_script_comes_back() {
    let host = Host::new();
    host.write("_one.py", "1");
    let state = host.root.join("vault/state").read_dir().unwrap().next().unwrap().unwrap().path();
    fs::write(state.join("v3/state.json"), "{\"held\": ").unwrap();
    assert!(host.interceptor.start(&host.session).unwrap_err().to_string().contains("damaged"));
    assert_eq!(host.read("_one.py").unwrap(), "1");
}

#[test]
fn state_of_a_later_format_is_left_as_it_is() {
    let host = Host::new();
    host.write("_one.py", "1");
    let state = host.root.join("vault/state").read_dir().unwrap().next().unwrap().unwrap().path();
    let later = r#"{"version":4,"data":[]}"#;
    fs::write(state.join("v3/state.json"), later).unwrap();
    assert!(host.interceptor.start(&host.session).unwrap_err().to_string().contains("upgrade"));
    assert_eq!(fs::read_to_string(state.join("v3/state.json")).unwrap(), later);
}
