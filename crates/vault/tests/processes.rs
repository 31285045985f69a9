//! Real processes on one vault: writers beside a purger, and writers that are killed.
//!
//! The children are this program again, running the test `child` in the role that they are given.
#![allow(clippy::unwrap_used, reason = "test helpers may panic too")]

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use camino::Utf8Path;
use scratch_vault_store::{Draft, ProblemKind, Purge, Vault};

const ROLE: &str = "SCRATCH_VAULT_TEST_ROLE";
const DIR: &str = "SCRATCH_VAULT_TEST_DIR";
/// Starts each line that a child reports, among the test harness's own.
const REPORT: &str = "done: ";

fn content_of(name: &str) -> Vec<u8> {
    format!("print({name:?})\n").repeat(50).into_bytes()
}

fn report(what: &str) {
    // One write, so that a kill cannot cut it in two.
    std::io::stdout().write_all(format!("\n{REPORT}{what}\n").as_bytes()).unwrap();
}

fn record(vault: &Vault, name: &str) {
    let entry = vault.record(&Draft::new("s", name, "write"), &content_of(name)).unwrap().entry;
    report(entry.id());
}

/// Adds an expired record by hand, without the lock, so that the purge has to rewrite the ledger.
fn purge(vault: &Vault, id: &str) {
    std::fs::create_dir_all(vault.dir()).unwrap();
    let line =
        format!("\n{{\"id\":\"{id}\",\"ts\":\"2020-01-01T00:00:00.000Z\",\"stored\":false}}\n");
    let ledger =
        std::fs::File::options().create(true).append(true).open(vault.dir().join("index.jsonl"));
    ledger.unwrap().write_all(line.as_bytes()).unwrap();
    assert!(!vault.purge(&Purge::older_than_days(1.0)).unwrap().busy);
}

#[test]
#[ignore = "the other tests run it as a child process"]
fn child() {
    let (Ok(role), Ok(dir)) = (std::env::var(ROLE), std::env::var(DIR)) else { return };
    let vault = Vault::new(&dir).lock_timeout(Duration::from_secs(120));
    // Bounded, so that no child outlives a parent that failed.
    let names = (0..20_000).map(|number| format!("p{}-{number}", std::process::id()));
    match role.as_str() {
        "write-100" => names.take(100).for_each(|name| record(&vault, &name)),
        "write" => names.for_each(|name| record(&vault, &name)),
        "write-at-cap" => names.for_each(|name| record(&vault.clone().max_entries(5), &name)),
        "purge" => names.for_each(|name| {
            purge(&vault, &name);
            report(&name);
        }),
        other => panic!("no role {other}"),
    }
}

struct Worker {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(role: &str, vault: &Vault) -> Self {
        let mut process = Command::new(std::env::current_exe().unwrap())
            .args(["child", "--exact", "--ignored", "--nocapture"])
            .envs([(ROLE, role), (DIR, vault.dir().as_str())])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// `SIGKILL` on Unix.
    fn kill(&mut self) {
        assert_eq!(self.process.try_wait().unwrap(), None, "it ended by itself");
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

/// Its reports, until it ends.
impl Iterator for Worker {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.output.find_map(|line| Some(line.unwrap().strip_prefix(REPORT)?.to_owned()))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn new_vault() -> (tempfile::TempDir, Vault) {
    let temp = tempfile::tempdir().unwrap();
    let vault = Vault::new(Utf8Path::from_path(temp.path()).unwrap().join("vault"));
    (temp, vault)
}

fn lost<'a>(vault: &Vault, ids: &'a [String]) -> Vec<&'a String> {
    let is_intact = |id: &str| {
        vault.find(id).is_ok_and(|entry| {
            vault.content(&entry).is_ok_and(|bytes| bytes == content_of(entry.original_path()))
        })
    };
    ids.iter().filter(|id| !is_intact(id)).collect()
}

/// A kill may leave a folder that was never acknowledged, or half a line, and nothing worse.
fn assert_only_debris(vault: &Vault) {
    for problem in vault.verify(false).unwrap().problems {
        assert!(
            matches!(problem.kind, ProblemKind::OrphanFolder | ProblemKind::BadLine),
            "{problem}"
        );
    }
}

#[test]
fn eight_writers_beside_a_purger_lose_nothing() {
    let (_temp, vault) = new_vault();
    let mut purger = Worker::start("purge", &vault);
    purger.next().unwrap();
    let writers: Vec<_> = (0..8).map(|_| Worker::start("write-100", &vault)).collect();
    let ids: Vec<String> = writers.into_iter().flatten().collect();
    purger.kill();

    let (rewrites, lost) = (purger.count(), lost(&vault, &ids));
    println!("{} records written beside {rewrites} purges, {} lost", ids.len(), lost.len());
    assert_eq!((ids.len(), lost), (800, vec![]));
    assert!(rewrites > 10, "the purger was starved");
    assert_eq!(vault.verify(false).unwrap().problems, []);
}

#[test]
fn killed_writers_and_purgers_lose_nothing() {
    let (_temp, vault) = new_vault();
    let mut rng = fastrand::Rng::with_seed(9);
    let (mut ids, mut kills) = (Vec::new(), 0);
    for _ in 0..40 {
        let [mut first, mut second, mut purger] =
            ["write", "write", "purge"].map(|role| Worker::start(role, &vault));
        ids.push(first.next().unwrap());
        for worker in [&mut first, &mut purger, &mut second] {
            std::thread::sleep(Duration::from_micros(rng.u64(..15_000)));
            worker.kill();
            kills += 1;
        }
        ids.extend(first.chain(second));
    }

    let lost_ids = lost(&vault, &ids);
    println!("{kills} kills, {} records written, {} lost", ids.len(), lost_ids.len());
    assert!(lost_ids.is_empty(), "lost {lost_ids:?}");
    assert_only_debris(&vault);
    assert!(vault.verify(true).unwrap().is_sound());
    assert!(lost(&vault, &ids).is_empty());
}

#[test]
fn a_kill_during_a_trim_loses_nothing_within_the_cap() {
    let (_temp, vault) = new_vault();
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..40 {
        let mut writer = Worker::start("write-at-cap", &vault);
        let mut ids: Vec<String> = writer.by_ref().take(2).collect();
        std::thread::sleep(Duration::from_micros(rng.u64(..15_000)));
        writer.kill();
        ids.extend(writer);

        // One more may have got in without being acknowledged.
        let newest = &ids[ids.len().saturating_sub(4)..];
        assert_eq!(lost(&vault, newest), [""; 0]);
        assert_only_debris(&vault);
    }
}
