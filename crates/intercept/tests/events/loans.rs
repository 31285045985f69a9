//! A script's life where calls are redirected.

use std::fs;

use scratch_vault_intercept::{Call, Change, Decision, Shell, ShellCall};

use crate::host::{Host, LIMIT};

#[test]
fn an_unchanged_loan_goes_with_its_bytecode_and_folders_and_adds_no_revision() {
    let host = Host::new();
    host.write("tmp/deep/one.py", "1");
    let untouched = || host.scratch_copy("tmp/deep/one.py").metadata().unwrap().modified().unwrap();
    let before = untouched();
    let notes = host.shell("cat tmp/deep/one.py", || {
        assert_eq!(host.get("tmp/deep/one.py").unwrap(), "1");
        host.put("tmp/deep/__pycache__/one.cpython-312.pyc", "");
    });
    assert_eq!(
        (notes, host.litter(), host.archive(), untouched()),
        (String::new(), vec![], vec!["1".into()], before)
    );
}

#[test]
fn the_projects_own_bytecode_stays() {
    let host = Host::new();
    host.write("_one.py", "1");
    host.shell("python -m _one", || {
        host.put("__pycache__/_one.cpython-312.pyc", "");
        host.put("__pycache__/_one_more.cpython-312.pyc", "");
    });
    assert_eq!(
        (
            host.get("__pycache__/_one.cpython-312.pyc"),
            host.get("__pycache__/_one_more.cpython-312.pyc")
        ),
        (None, Some(String::new()))
    );
}

#[test]
fn a_script_outside_the_workspace_is_lent_what_it_runs() {
    let host = Host::new();
    host.write("_one.py", "1");
    fs::write(host.root.join("run.sh"), "python _one.py").unwrap();
    host.shell("sh ../run.sh", || assert_eq!(host.litter(), ["_one.py"]));
    assert!(host.litter().is_empty());
}

#[test]
fn parallel_calls_share_one_loan() {
    let host = Host::new();
    host.write("_one.py", "1");
    let (first, _) = host.begin_shell("cat _one.py");
    let (second, decision) = host.begin_shell("python _one.py");
    assert_eq!(decision, Decision::Pass, "a script on loan runs where it lies");
    host.finish(&first);
    assert_eq!(host.litter(), ["_one.py"]);
    host.finish(&second);
    assert!(host.litter().is_empty());
}

#[test]
fn a_repeated_event_changes_nothing() {
    let host = Host::new();
    host.write("_one.py", "1");
    let call = Call::shell(ShellCall::new(Shell::Bash, "cat _one.py"));
    let (id, _) = host.begin(&call);
    host.interceptor.before(&host.session, &id, &call).unwrap();
    host.finish(&id);
    host.finish(&id);
    assert_eq!((host.litter(), host.read("_one.py")), (vec![], Some("1".into())));
}

#[test]
fn a_background_loan_outlasts_the_turn_and_follows_edits() {
    let host = Host::new();
    host.write("_one.py", "1");
    host.shell("cat _one.py &", || {});
    host.interceptor.turn_end(&host.session).unwrap();
    host.edit("_one.py", "edited");
    assert_eq!(host.get("_one.py").unwrap(), "edited");

    host.interceptor.end(&host.session).unwrap();
    assert_eq!((host.litter(), host.archive()), (vec![], vec!["1".into(), "edited".into()]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_job_never_finds_its_script_missing_while_it_is_edited() {
    let host = Host::new();
    host.write("_one.py", "0");
    host.shell("cat _one.py &", || {});
    let (path, is_over) = (host.path("_one.py"), std::sync::atomic::AtomicBool::new(false));
    std::thread::scope(|scope| {
        let job = scope.spawn(|| {
            std::iter::repeat_with(|| path.exists())
                .take_while(|_| !is_over.load(std::sync::atomic::Ordering::Relaxed))
                .all(|exists| exists)
        });
        (1..10).for_each(|number| drop(host.edit("_one.py", &number.to_string())));
        is_over.store(true, std::sync::atomic::Ordering::Relaxed);
        assert!(job.join().unwrap());
    });
    assert_eq!((host.litter(), host.get("_one.py")), (vec!["_one.py".into()], Some("9".into())));
}

#[test]
fn what_changes_while_no_call_runs_may_be_the_persons_and_stays() {
    let host = Host::new();
    host.write("_one.py", "1");
    host.shell("cat _one.py > _two.py &", || {});
    host.put("_two.py", "2");
    host.put("_one.py", "changed");
    host.interceptor.end(&host.session).unwrap();
    assert_eq!(host.litter(), ["_one.py", "_two.py"]);
}

#[test]
fn a_script_in_use_is_hidden_from_git_for_the_length_of_the_call() {
    let host = Host::new();
    if !host.git(&["init", "-q"]) {
        return;
    }
    host.put(".git/info/exclude", "*.log");
    host.write("tmp/[one].py", "print(__file__)");
    host.shell("python 'tmp/[one].py' &", || {});
    host.shell("git add -A", || assert!(host.git(&["add", "-A"])));
    assert!(host.git(&["rm", "-q", "--cached", "pyproject.toml"]));
    assert_eq!(host.get(".git/info/exclude").unwrap(), "*.log");
    host.interceptor.end(&host.session).unwrap();
    assert!(host.litter().is_empty(), "it would stay if Git tracked it");
}

#[test]
fn a_file_of_the_users_wins_and_is_never_taken() {
    let host = Host::new();
    host.write("_one.py", "ours");
    host.put("_one.py", "theirs");
    assert_eq!(host.begin_shell("python _one.py").1, Decision::Pass);
    host.shell("cat _one.py", || {});
    host.interceptor.end(&host.session).unwrap();
    assert_eq!(
        (host.get("_one.py").unwrap(), host.archive()),
        ("theirs".into(), vec!["ours".into()])
    );
}

#[test]
fn a_redirect_that_the_host_ignored_claims_nothing() {
    let host = Host::new();
    let (id, _) = host.begin(&Call::write("_one.py", b"1"));
    host.put("_one.py", "1");
    assert_eq!((host.finish(&id), host.archive()), (String::new(), vec![]));
    assert_eq!(host.begin_shell("python _one.py").1, Decision::Pass);
}

#[test]
fn a_write_whose_after_never_came_is_held_all_the_same() {
    let host = Host::new();
    let (_, Decision::Redirect(path)) = host.begin(&Call::write("_one.py", b"1")) else { panic!() };
    fs::write(path, "1").unwrap();
    assert!(matches!(host.begin_shell("python _one.py").1, Decision::Rewrite(_)));
    assert_eq!(host.archive(), ["1"]);
}

#[test]
fn what_is_too_large_stays() {
    let host = Host::new();
    let large = "#".repeat(LIMIT + 1);
    host.write("_written.py", &large);
    host.write("_edited.py", "1");
    host.write("_grown.py", "2");
    let notes = [
        host.edit("_edited.py", &large),
        host.shell("cat big >> _grown.py", || host.put("_grown.py", &large)),
    ];
    assert!(
        notes.iter().all(|note| note.contains("too large") && !note.contains("archived")),
        "{notes:?}"
    );
    assert_eq!(
        ["_written.py", "_edited.py", "_grown.py"].map(|path| host.get(path).unwrap()),
        [&*large; 3]
    );
}

#[test]
fn a_script_that_the_vault_cannot_take_goes_into_the_workspace() {
    let host = Host::new();
    host.interceptor.start(&host.session).unwrap();
    fs::write(host.root.join("vault/entries"), "in the way").unwrap();
    let notes =
        [host.write("_one.py", "1"), host.shell("echo 2 > _two.py", || host.put("_two.py", "2"))];
    assert!(
        notes.iter().all(|note| note.contains("could not take it") && !note.contains("archived")),
        "{notes:?}"
    );
    assert_eq!(host.litter(), ["_one.py", "_two.py"]);
}

#[test]
fn a_script_purged_while_on_loan_is_stored_again_before_it_goes() {
    let host = Host::new();
    host.write("_one.py", "1");
    host.shell("cat _one.py", || {
        fs::remove_dir_all(host.root.join("vault/entries")).unwrap();
        fs::remove_file(host.root.join("vault/index.jsonl")).unwrap();
        fs::remove_dir_all(host.root.join("scratch")).unwrap();
    });
    assert_eq!((host.litter(), host.archive()), (vec![], vec!["1".into()]));
}

#[test]
fn a_script_that_git_tracks_now_stays() {
    let host = Host::new();
    if host.git(&["init", "-q"]) {
        host.write("_one.py", "1");
        host.shell("git add _one.py", || assert!(host.git(&["add", "_one.py"])));
        assert_eq!(host.litter(), ["_one.py"]);
    }
}

#[test]
fn a_loan_ends_though_git_fails() {
    let host = Host::new();
    host.write("_one.py", "1");
    host.put(".git/index", "not an index");
    host.put(".git/HEAD", "nonsense");
    host.shell("cat _one.py", || assert_eq!(host.litter(), ["_one.py"]));
    assert!(host.litter().is_empty());
}

#[test]
fn a_patch_is_lent_and_collected() {
    let host = Host::new();
    host.write("_one.py", "1");
    let (id, decision) = host.begin(&Call::patch([
        Change::Update("_one.py"),
        Change::Add("_two.py"),
        Change::Add("real.py"),
    ]));
    assert_eq!((decision, host.get("_one.py")), (Decision::Pass, Some("1".into())));
    ["_one.py", "_two.py", "real.py"].iter().for_each(|path| host.put(path, "patched"));
    host.finish(&id);
    assert_eq!(
        (host.litter(), host.read("_one.py")),
        (vec!["real.py".into()], Some("patched".into()))
    );
}

#[cfg(unix)]
mod links {
    use std::os::unix::fs::symlink;

    use super::*;

    fn outside(host: &Host) -> camino::Utf8PathBuf {
        let folder = host.root.join("outside");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("one.py"), "secret").unwrap();
        folder
    }

    #[test]
    fn nothing_behind_a_link_is_diverted_lent_or_collected() {
        let host = Host::new();
        let outside = outside(&host);
        host.write("tmp/held.py", "1");
        host.shell("echo > tmp/one.py", || {
            let _ = fs::remove_dir_all(host.path("tmp"));
            symlink(&outside, host.path("tmp")).unwrap();
        });
        host.shell("cat tmp/held.py", || assert_eq!(host.get("tmp/held.py"), None));
        assert_eq!(host.begin(&Call::write("tmp/new.py", b"")).1, Decision::Pass);
        assert_eq!(
            (host.archive(), fs::read_to_string(outside.join("one.py")).unwrap()),
            (vec!["1".into()], "secret".into())
        );
    }

    #[test]
    fn a_loan_that_became_a_link_stays_unread() {
        let host = Host::new();
        let secret = outside(&host).join("one.py");
        host.write("_one.py", "1");
        let notes = host.shell("cat _one.py", || {
            fs::remove_file(host.path("_one.py")).unwrap();
            symlink(&secret, host.path("_one.py")).unwrap();
        });
        assert!(
            notes.contains("not a regular file") && host.path("_one.py").is_symlink(),
            "{notes}"
        );
        assert_eq!(host.archive(), ["1"]);
    }

    #[test]
    fn a_link_in_the_scratch_folder_is_replaced_not_followed() {
        let host = Host::new();
        let outside = outside(&host);
        host.write("tmp/one.py", "1");
        let folder = host.scratch_copy("tmp");
        host.shell("python $DSH_SCRATCH/workspace/tmp/one.py", || {
            fs::remove_dir_all(&folder).unwrap();
            symlink(&outside, &folder).unwrap();
        });
        host.edit("tmp/one.py", "2");
        assert_eq!(host.archive(), ["1", "2"]);
        assert_eq!(fs::read_to_string(outside.join("one.py")).unwrap(), "secret");
    }

    #[test]
    fn both_spellings_of_a_linked_workspace_name_one_script() {
        let real = Host::new();
        symlink(real.session.workspace(), real.root.join("link")).unwrap();
        let mut host = real.other("two");
        host.session = scratch_vault_intercept::Session::new("two", real.root.join("link"));
        host.write(real.path("_one.py").as_str(), "1");
        assert_eq!(host.read(host.path("_one.py").as_str()).unwrap(), "1");
        assert!(matches!(
            host.begin_shell(&format!("python {}", real.path("_one.py"))).1,
            Decision::Rewrite(_)
        ));
    }
}
