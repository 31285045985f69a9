//! The time of a search, and of a session's start that gives notice.
//!
//! Each figure is the best of five new processes, by the time that they measure themselves, with a
//! warm disk cache. **Search:** three words among that many scripts of 2 KB, all of one workspace.
//! **Start:** 100,000 files are all past their time, so the daily clean-up runs and the notice is
//! about every one. Memory is the process's peak resident size, on Linux.

use std::fs;
use std::process::Command;
use std::time::Instant;

use camino::Utf8Path;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::{Engine, Session};
use scratch_vault_store::sha256_hex;
use serde_json::json;

/// The first argument of a process that does one job.
pub const JOB: &str = "archive-job";

pub fn run() {
    let [few, many] = [2000, 20_000].map(|count| best("search", count).0);
    report("a search among 2,000 entries", few, 100.0, "ms");
    report("a search among 20,000 entries, against 2,000", many / few, 12.0, "times");
    let (time, megabytes) = best("start", 100_000);
    report("a start with a notice at 100,000 entries", time, 400.0, "ms");
    if megabytes > 0.0 {
        report("a start with a notice at 100,000 entries, peak memory", megabytes, 60.0, "MB");
    }
}

fn report(what: &str, figure: f64, target: f64, unit: &str) {
    let verdict = if figure <= target { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{figure:.1} {unit}\t{target} {unit}\t{verdict}");
}

/// Milliseconds and megabytes.
fn best(job: &str, count: usize) -> (f64, f64) {
    let temp = tempfile::tempdir().unwrap();
    let home = Utf8Path::from_path(temp.path()).unwrap();
    fill(home, count, job == "search");
    let run = |_| {
        for name in ["notice.txt", "notice.stamp", "clean-up.stamp", "over-cap.txt"] {
            let _ = fs::remove_file(home.join("scratch-vault").join(name));
        }
        let this = std::env::current_exe().unwrap();
        let output = Command::new(this).args([JOB, job, home.as_str()]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice::<(f64, f64)>(&output.stdout).unwrap()
    };
    (0..5).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

pub fn work(job: &str, home: &Utf8Path) {
    let start = Instant::now();
    let engine = Engine::load(
        &Environment::new(home).var("DSH_HOME", home.as_str()).var("TMPDIR", home.as_str()),
    );
    let session = Session::new("bench", home.join("project")).watched(true);
    if job == "search" {
        let here = engine.query_here(&session).unwrap();
        let found = engine.search(&session, &here, "rounding week 1234", 20).unwrap();
        assert_eq!(found.files[0].path, "_probe_1234.py");
    } else {
        assert!(engine.start(&session).person.unwrap().contains("and 99997 more"));
    }
    let time = start.elapsed().as_secs_f64() * 1000.0;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kilobytes = peak.map_or(0.0, |it| it.trim_end_matches("kB").trim().parse().unwrap());
    println!("{}", json!([time, kilobytes * 1024.0 / 1e6]));
}

/// Writes the records by hand, as syncing each would take minutes.
fn fill(home: &Utf8Path, count: usize, with_content: bool) {
    let (vault, project) = (home.join("scratch-vault"), home.join("project"));
    fs::create_dir(&project).unwrap();
    fs::create_dir_all(vault.join("entries")).unwrap();
    let code = "total = sum(item.price for item in cart.items)\n".repeat(42);
    let mut ledger = String::new();
    for number in 0..count {
        let (id, name) = (format!("20200101000000-{number:06}"), format!("_probe_{number}.py"));
        let content = format!("# scratch: check week {number}\n{code}");
        let record = json!({
            "id": id, "ts": "2020-01-01T00:00:00.000Z", "sessionId": format!("session-{}", number / 50),
            "workspaceRoot": project, "originalPath": project.join(&name),
            "scratchPath": format!("/tmp/dsh-scratch/session/workspace/{name}"),
            "reason": "its first comment marks it", "rule": "marked", "source": "write",
            "callId": format!("call_{number:024}"), "bytes": content.len(),
            "sha256": sha256_hex(content.as_bytes()), "stored": true, "mode": 420,
            "fileId": format!("file-{number:016}"), "purpose": format!("check week {number}"),
        });
        ledger += &format!("{record}\n");
        if with_content {
            fs::create_dir(vault.join("entries").join(&id)).unwrap();
            fs::write(vault.join("entries").join(&id).join("script"), content).unwrap();
        }
    }
    fs::write(vault.join("index.jsonl"), ledger).unwrap();
}
