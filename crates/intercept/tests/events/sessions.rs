//! Several sessions in one workspace, at once and one after another.

use std::fs;
use std::time::{Duration, SystemTime};

use scratch_vault_intercept::Decision;

use crate::host::{DEAD, Host};

#[test]
fn each_session_has_its_own_script_even_while_the_other_is_lent() {
    let one = Host::new();
    let two = one.other("two");
    one.write("_probe.py", "1");
    one.shell("cat _probe.py", || {
        two.write("_probe.py", "2");
        assert!(matches!(two.begin_shell("python _probe.py").1, Decision::Rewrite(command) if command.contains("two")));
        assert_eq!(one.get("_probe.py").unwrap(), "1");
    });
    assert_eq!([one.read("_probe.py").unwrap(), two.read("_probe.py").unwrap()], ["1", "2"]);
}

#[test]
fn a_session_waits_for_a_path_that_comes_free() {
    let one = Host::new();
    let two = one.other("two");
    one.write("_probe.py", "1");
    two.write("_probe.py", "2");
    let (id, _) = one.begin_shell("cat _probe.py");
    let waiter = std::thread::spawn(move || {
        two.shell("cat _probe.py", || assert_eq!(two.get("_probe.py").unwrap(), "2"))
    });
    std::thread::sleep(Duration::from_millis(100));
    one.finish(&id);
    assert_eq!((waiter.join().unwrap(), one.litter()), (String::new(), vec![]));
}

#[test]
fn a_path_that_stays_taken_is_shared_and_a_change_to_it_is_left_in_place() {
    let one = Host::new();
    let two = one.other("two");
    one.write("_probe.py", "1");
    let (first, _) = one.begin_shell("cat _probe.py");
    let (second, _) = two.begin_shell("echo 2 > _probe.py");
    one.finish(&first);
    assert_eq!(one.get("_probe.py").unwrap(), "1", "it is still in use");
    two.put("_probe.py", "2");
    two.finish(&second);
    assert_eq!((one.get("_probe.py").unwrap(), one.archive()), ("2".into(), vec!["1".into()]));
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
    assert!(notes.contains("earlier session"), "{notes}");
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
    one.put("_main.py", "import _util");
    one.interceptor.promoted(&one.session.with_id("cli"), "_main.py").unwrap();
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
    fs::write(state.join("v2/state.json"), "{\"held\": ").unwrap();
    assert!(host.interceptor.start(&host.session).unwrap_err().to_string().contains("damaged"));
    assert_eq!(host.read("_one.py").unwrap(), "1");
}

#[test]
fn a_call_that_must_share_a_path_is_warned() {
    let one = Host::in_place();
    let two = one.other("two");
    two.write("_probe.py", "2");
    two.interceptor.turn_end(&two.session).unwrap();
    one.write("_probe.py", "1");
    let notes = two.shell("cat _probe.py", || assert_eq!(two.get("_probe.py").unwrap(), "1"));
    assert!(notes.contains("another session is using its own _probe.py"), "{notes}");
}

#[test]
fn state_of_a_later_format_is_left_as_it_is() {
    let host = Host::new();
    host.write("_one.py", "1");
    let state = host.root.join("vault/state").read_dir().unwrap().next().unwrap().unwrap().path();
    let later = r#"{"version":3,"data":[]}"#;
    fs::write(state.join("v2/state.json"), later).unwrap();
    assert!(host.interceptor.start(&host.session).unwrap_err().to_string().contains("upgrade"));
    assert_eq!(fs::read_to_string(state.join("v2/state.json")).unwrap(), later);
}
