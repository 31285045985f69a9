//! The review at a turn's end, and what the person can do about it.

use scratch_vault_classify::review::{Kind, Outcome};
use scratch_vault_classify::{Classifier, Rules};
use scratch_vault_intercept::{
    Call, Handled, Handling, Interceptor, Judged, Options, Session, TurnEnd,
};
use scratch_vault_store::Query;

use crate::host::Host;

fn both() -> [Host; 2] {
    [Host::new(), Host::in_place()]
}

fn results(handled: Vec<Handled>) -> Vec<(String, Handling)> {
    handled.into_iter().map(|it| (it.path, it.result)).collect()
}

fn person(host: &Host) -> Session {
    Session::terminal(host.session.workspace())
}

#[test]
fn a_turn_keeps_what_was_asked_for_takes_the_probe_and_names_the_report() {
    for host in both() {
        host.prompt("Write a script that checks the prices.");
        host.write("check_prices.py", "print('ok')");
        host.write("_peek.py", "print(1)");
        host.shell("python _peek.py", || {});
        host.write("FIX_SUMMARY.md", "# Summary of the changes made");
        host.put("my-notes.md", "Call the bank.");
        let line = host.stop("I added `check_prices.py`. Run it with `python check_prices.py`.");

        assert_eq!(host.litter(), ["FIX_SUMMARY.md", "check_prices.py", "my-notes.md"]);
        assert_eq!(
            line.unwrap(),
            "1 file set aside (scratch-vault undo): _peek.py; \
             1 file looks like litter (scratch-vault tidy): FIX_SUMMARY.md"
        );
        let view = host.interceptor.view(host.session.workspace()).unwrap();
        assert_eq!(view.judgement("FIX_SUMMARY.md").unwrap().outcome(), Outcome::Name);
        assert!(view.is_wanted("check_prices.py") && !view.is_wanted("FIX_SUMMARY.md"));

        host.prompt("Thanks.");
        host.shell("python _peek.py", || {});
        assert_eq!(host.stop("Done."), None, "no file is told of twice");
    }
}

#[test]
fn a_script_that_is_set_aside_again_is_counted_but_not_named() {
    for host in both() {
        host.write("_peek.py", "1");
        host.stop("Done.");
        host.edit("_peek.py", "2");
        assert_eq!(host.stop("Done.").unwrap(), "1 file set aside again (scratch-vault undo)");
        host.write("_peek.py", "another file");
        assert_eq!(host.stop("Done.").unwrap(), "1 file set aside (scratch-vault undo): _peek.py");
    }
}

#[test]
fn a_later_final_message_can_hand_over_what_an_earlier_turn_took() {
    for host in both() {
        host.prompt("Why is the total wrong?");
        host.write("debug_cart.py", "print(1)");
        host.shell("python debug_cart.py", || {});
        host.stop("It is never rounded.");
        host.prompt("Give me a script that shows it.");
        host.stop("`debug_cart.py` shows it. Run it with `python debug_cart.py`.");
        assert_eq!(host.litter(), ["debug_cart.py"]);
    }
}

#[test]
fn a_file_that_a_program_only_renames_is_not_the_agents() {
    let host = Host::in_place();
    host.put("mine.py", "a week of work");
    let last_week = std::time::SystemTime::now() - std::time::Duration::from_secs(7 * 86_400);
    let file = std::fs::File::options().write(true).open(host.path("mine.py")).unwrap();
    file.set_modified(last_week).unwrap();
    drop(file);
    host.prompt("Why is the total wrong?");
    host.shell("python -c \"import os; os.rename('mine.py', '_old.py')\"; python _old.py", || {
        std::fs::rename(host.path("mine.py"), host.path("_old.py")).unwrap();
    });
    host.stop("Done.");
    assert_eq!(host.litter(), ["_old.py"]);
}

#[test]
fn with_the_review_off_names_decide_and_nothing_is_named() {
    let mut host = Host::in_place();
    let mut options = Options::default();
    options.scratch_roots = vec![host.root.join("scratch")];
    let classifier = Classifier::new(&Rules::default().review(false));
    host.interceptor = Interceptor::new(host.interceptor.vault().clone(), classifier, options);
    host.prompt("Write a script that checks the prices.");
    for path in ["check_prices.py", "scratch/notes.md", "FIX_SUMMARY.md"] {
        host.write(path, "text");
    }
    let line = host.stop("I added `check_prices.py`.").unwrap();
    assert_eq!(line, "2 files set aside (scratch-vault undo): check_prices.py, scratch/notes.md");
    assert_eq!(host.litter(), ["FIX_SUMMARY.md"]);
}

#[test]
fn a_line_that_nobody_saw_waits() {
    let host = Host::in_place();
    host.write("_one.py", "1");
    host.interceptor.turn_end(&host.session.clone().watched(false)).unwrap();
    host.write("_two.py", "2");
    host.interceptor.end(&host.session).unwrap();

    let later = host.other("two").session.command("/scratch");
    let line = Some("2 files set aside (/scratch undo): _one.py, _two.py".to_owned());
    assert_eq!(host.interceptor.view(later.workspace()).unwrap().waiting_line(&later), line);
    assert_eq!(host.interceptor.start(&later).unwrap().person, None);
    assert_eq!(host.interceptor.prompt(&later.clone().watched(true), "Hi.").unwrap().person, line);
    assert_eq!(host.interceptor.turn_end(&later).unwrap().person, None);
}

#[test]
fn lines_that_nobody_ever_sees_keep_their_count() {
    let host = Host::in_place();
    let paths: Vec<_> = (0..60).map(|number| format!("_probe_{number}.py")).collect();
    let command: String = paths.iter().map(|path| format!("echo > {path};")).collect();
    host.shell(&command, || paths.iter().for_each(|path| host.put(path, path)));
    host.interceptor.end(&host.session).unwrap();
    assert!(host.stop("Done.").unwrap().starts_with("60 files set aside"));
}

#[test]
fn a_command_that_is_still_running_keeps_its_script_for_one_more_turn() {
    let host = Host::in_place();
    host.write("_one.py", "1");
    let running = TurnEnd::default().still_running("make; cd somewhere; python ../_one.py");
    assert_eq!(host.interceptor.turn_end_with(&host.session, &running).unwrap().person, None);
    assert_eq!(host.litter(), ["_one.py"]);
    assert!(host.stop("Done.").unwrap().contains("_one.py") && host.litter().is_empty());
}

#[test]
fn undo_goes_back_a_turn_at_a_time_and_overwrites_nothing() {
    for host in both() {
        host.write("_early.py", "0");
        host.stop("Done.");
        ["_one.py", "_two.py"].iter().for_each(|path| drop(host.write(path, path)));
        host.stop("Done.");
        host.put("_two.py", "the person's");

        let undo = || results(host.interceptor.undo(&person(&host), None).unwrap());
        let refused = ("_two.py".into(), Handling::Displaced);
        assert_eq!(undo(), [("_one.py".into(), Handling::Done), refused.clone()]);
        assert_eq!(
            undo(),
            [("_early.py".into(), Handling::Done)],
            "a refusal does not bar the way back"
        );
        assert_eq!(undo(), [refused]);
        host.shell("python _one.py", || {});
        host.stop("Done.");
        assert_eq!(host.litter(), ["_early.py", "_one.py", "_two.py"]);
        assert_eq!(host.get("_two.py").unwrap(), "the person's");
    }
}

#[test]
fn a_file_that_is_handed_over_stays_with_what_it_uses() {
    for host in both() {
        host.write("_util.py", "N = 1");
        host.write("_main.py", "import _util");
        host.write("_other.py", "2");
        host.interceptor.keep(&host.session, &["_main.py"]).unwrap();
        assert_eq!(host.stop("Done.").unwrap(), "1 file set aside (scratch-vault undo): _other.py");
        assert_eq!(host.litter(), ["_main.py", "_util.py"]);
    }
}

#[test]
fn a_batch_leaves_with_its_empty_folders_and_comes_back_byte_for_byte() {
    let host = Host::new();
    std::fs::create_dir(host.path("shots")).unwrap();
    std::fs::write(host.path("shots/after.png"), b"\x89PNG\0\xff").unwrap();
    let files = ["shots/after.png", "missing.log", "../outside.log"];
    let files = files.map(|path| Judged::new(path, Kind::Image, "screenshot", "a screenshot"));
    let handled = host.interceptor.set_aside(&person(&host), &files).unwrap();
    let is_done: Vec<_> = handled.iter().map(|it| it.result == Handling::Done).collect();
    assert_eq!((is_done, host.litter()), (vec![true, false, false], vec![]));
    assert_eq!(host.stop("Done."), None, "the person did it themselves");

    host.interceptor.undo(&person(&host), None).unwrap();
    assert_eq!(std::fs::read(host.path("shots/after.png")).unwrap(), b"\x89PNG\0\xff");
}

#[test]
fn forgetting_leaves_no_copy_with_any_session() {
    let (one, path) = (Host::new(), "_secret.py");
    let two = one.other("two");
    one.write(path, "password");
    one.interceptor.end(&one.session).unwrap();
    two.read(path);
    two.begin_shell("cat _secret.py");

    let entries = one.interceptor.vault().list(&scratch_vault_store::Query::new()).unwrap().items;
    let entry = entries.iter().find(|it| it.entry.original_path().ends_with(path)).unwrap();
    one.interceptor.forget_files(&person(&one), &[entry.entry.file_id()]).unwrap();
    assert!(!one.scratch_copy(path).exists() && !two.scratch_copy(path).exists());
    assert_eq!((one.litter(), one.other("three").read(path)), (vec![], None));
}

#[test]
fn a_turn_that_goes_on_in_another_workspace_takes_the_request_along() {
    let host = Host::in_place();
    host.prompt("Put it in debug_order.py.");
    let mut moved = host.other("one");
    moved.session = Session::new("one", host.root.join("worktree"));
    moved.put("pyproject.toml", "");
    host.interceptor.follow(&host.session, &moved.session).unwrap();
    ["debug_order.py", "_peek.py"].iter().for_each(|path| drop(moved.write(path, "1")));
    moved.stop("Done.");
    assert_eq!(moved.litter(), ["debug_order.py"]);
}

#[test]
fn notes_give_paths_from_where_the_agent_is_and_explain_once() {
    let mut host = Host::new();
    host.put("tools/report.py", "");
    host.session = host.session.clone().cwd(host.path("tools"));
    let note = host.write("_b.py", "2");
    assert!(note.starts_with("[scratch-vault] ../_b.py is kept outside"), "{note}");
    assert!(note.contains(r#""targetPath":"_b.py""#), "{note}");
    assert_eq!(host.write("tools/tmp_a.py", "1"), "");
}

#[test]
fn an_entry_names_the_call_that_wrote_it() {
    for host in both() {
        let (id, decision) = host.begin(&Call::write("_one.py", b"1"));
        host.apply("_one.py", decision, "1");
        host.shell("true", || {});
        let listing = host.interceptor.vault().list(&Query::new()).unwrap();
        let entry = &listing.items[0].entry;
        assert_eq!((entry.source(), entry.call_id()), ("write", Some(&*id)));
    }
}
