//! The two locks, and who counts as alive.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use scratch_vault_store::{Error, FileLock, Purge, process_is_alive};

use crate::support::*;

fn short_lived_child() -> Child {
    let this = std::env::current_exe().unwrap();
    Command::new(this).arg("--list").stdout(Stdio::null()).spawn().unwrap()
}

fn dead_pid() -> u32 {
    let mut child = short_lived_child();
    child.wait().unwrap();
    child.id()
}

#[test]
fn only_running_processes_are_alive() {
    assert!(process_is_alive(std::process::id()));
    for pid in [dead_pid(), 0, u32::MAX, 1 << 31] {
        assert!(!process_is_alive(pid), "{pid}");
    }
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_process_that_nobody_has_waited_for_is_dead() {
    let mut child = short_lived_child();
    let died = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        !process_is_alive(child.id())
    });
    child.wait().unwrap();
    assert!(died);
}

#[test]
fn a_purge_yields_only_to_a_living_owner_of_ledger_lock() {
    let me = std::process::id();
    let cases = [
        (format!(r#"{{"pid":{me},"token":"t"}}"#), 3600, true),
        (format!(r#"{{"pid":{},"token":"t"}}"#, dead_pid()), 0, false),
        (r#"{"pid":-1}"#.into(), 0, false),
        // Ours, left by a crash, and now its pid is someone else's.
        (format!(r#"{{"pid":{me},"heldWith":"vault.lock"}}"#), 0, false),
        (String::new(), 5, true),
        ("null".into(), 60, false),
    ];
    for (claim, age, is_busy) in cases {
        let site = Site::new();
        site.record("_a.py", "1");
        site.backdate();
        let lock = site.in_vault("ledger.lock");
        fs::write(&lock, &claim).unwrap();
        let written = SystemTime::now() - Duration::from_secs(age);
        fs::File::options().write(true).open(&lock).unwrap().set_modified(written).unwrap();

        site.record("_b.py", "appending needs no ledger.lock");
        for dry_run in [true, false] {
            let report = site.vault.purge(&Purge::older_than_days(1.0).dry_run(dry_run)).unwrap();
            assert_eq!(report.busy, is_busy, "{claim}");
            assert_eq!(report.kept_count, if is_busy { 2 } else { 1 }, "{claim}");
        }
        assert_eq!(lock.exists(), is_busy, "{claim}");
    }
}

#[test]
fn a_record_outlives_a_rewrite_by_the_original_plugin() {
    // The vault waits one second for such a rewrite, so a round that was slower proves nothing.
    let was_in_time = (0..30).any(|_| {
        let site = Site::new();
        site.record("_a.py", "1");
        let stale = site.ledger();
        let start = Instant::now();
        write(&site.in_vault("ledger.lock"), format!(r#"{{"pid":{}}}"#, std::process::id()));
        write(&site.in_vault("theirs.tmp"), &stale);

        std::thread::scope(|scope| {
            let recording = scope.spawn(|| site.record("_b.py", "2"));
            while site.ledger() == stale && !recording.is_finished() {
                std::thread::yield_now();
            }
            let renamed = fs::rename(site.in_vault("theirs.tmp"), site.in_vault("index.jsonl"));
            fs::remove_file(site.in_vault("ledger.lock")).unwrap();
            let was_in_time = renamed.is_ok() && start.elapsed() < Duration::from_millis(900);
            let entry = recording.join().unwrap();
            if was_in_time {
                assert_eq!(site.ledger(), format!("{stale}{}\n", entry.to_json()));
            }
            was_in_time
        })
    });
    assert!(was_in_time);
}

#[test]
fn no_writer_waits_for_ever() {
    let site = Site::new();
    site.record("_a.py", "1");
    let path = site.in_vault("vault.lock");
    let held = FileLock::acquire(&path, Duration::ZERO).unwrap().unwrap();
    assert!(FileLock::acquire(&path, Duration::from_millis(5)).unwrap().is_none());

    let vault = site.vault.clone().lock_timeout(Duration::from_millis(20));
    assert!(matches!(vault.record(&site.draft("_b.py"), b"2"), Err(Error::Busy { .. })));
    assert!(vault.purge(&Purge::older_than_days(1.0)).unwrap().busy);
    assert_eq!(site.all_ids().len(), 1, "readers take no lock");
    drop(held);
    vault.record(&site.draft("_b.py"), b"2").unwrap();
}

#[test]
fn threads_that_record_the_same_script_share_one_entry() {
    let site = Site::new();
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| site.record("_a.py", "1"));
        }
    });
    assert_eq!(site.all_ids().len(), 1);
}
