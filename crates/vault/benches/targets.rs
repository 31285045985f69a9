//! The vault's speed targets, measured on the disk that holds the build folder.
//!
//! **Recording.** A vault is filled to its cap with records and folders. Then a tenth of the cap
//! and one more are recorded, which is one whole cycle with its trim. Each of these is paired with
//! the same record into a vault that is emptied every 20 records, so that both meet the same load.
//! The figure is the ratio of the two totals. Every record is synced and uses a new `Vault`, so
//! nothing is cached between them.
//!
//! **Recording from a new process.** The same ratio for 40 pairs of processes that record once,
//! by the median of the times that they measure themselves.
//!
//! **Listing.** A new process lists the newest 50 of 20,000 records, one row a script, with the
//! revision counts and statistics. The figure is the best of 20 runs from spawn to exit, with the
//! ledger in the system's file cache. Memory is that process's peak resident size, on Linux. The
//! same is then done with one unknown member in every record.
#![allow(clippy::print_stdout, clippy::unwrap_used, reason = "a benchmark prints, and may panic")]

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_store::{Draft, Query, Vault};

const SCRIPT: &[u8] = &[b'#'; 1000];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["list", dir] => list_once(dir.as_ref()),
        ["record", dir, number] => {
            println!("{}", record(dir.as_ref(), usize::MAX, number.parse().unwrap()).as_nanos());
        }
        _ => measure(),
    }
}

fn measure() {
    for cap in [2000, 20_000] {
        let temp = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let root = Utf8Path::from_path(temp.path()).unwrap();
        let full = fill(root, cap);
        if cap == 20_000 {
            measure_listing(&full);
        }
        measure_recording(root, &full, cap);
        measure_cold_recording(root, &full, cap);
    }
}

fn report(what: &str, figure: f64, target: f64, unit: &str) {
    let verdict = if figure <= target { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{figure:.2} {unit}\t{target} {unit}\t{verdict}");
}

fn draft(number: usize) -> Draft {
    let (session, name) = (format!("session-{:08}", number / 50), format!("_probe_{number}.py"));
    Draft::new(&session, format!("/home/dev/project/{name}"), "write")
        .workspace("/home/dev/project")
        .scratch_path(format!("/tmp/dsh-scratch/{session}/workspace/{name}"))
        .rule("scratch-name")
        .reason(format!("the name {name:?} starts with an underscore"))
        .call_id(format!("call_{number:024}"))
        .mode(0o644)
}

fn record(dir: &Utf8Path, cap: usize, number: usize) -> Duration {
    let (vault, draft) = (Vault::new(dir).max_entries(cap), draft(number));
    let start = Instant::now();
    assert!(vault.record(&draft, SCRIPT).unwrap().is_new);
    start.elapsed()
}

/// Copies one real record by hand, two revisions to a script, as syncing each would take minutes.
fn fill(root: &Utf8Path, count: usize) -> Utf8PathBuf {
    let model = Vault::new(root.join("model")).record(&draft(0), SCRIPT).unwrap().entry.to_json();
    let dir = root.join("full");
    let mut ledger = String::new();
    for number in 0..count {
        let mut record = model.clone();
        let id = format!("20200101000000-{number:06}");
        record["id"] = id.as_str().into();
        record["ts"] =
            format!("2020-01-01T00:00:{:02}.{:03}Z", number / 1000, number % 1000).into();
        record["sessionId"] = format!("session-{:08}", number / 50).into();
        record["originalPath"] = format!("/home/dev/project/_old_{}.py", number / 2).into();
        record["fileId"] = format!("file-{}", number / 2).into();
        let folder = dir.join("entries").join(id);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("script"), SCRIPT).unwrap();
        fs::write(folder.join("meta.json"), format!("{record:#}\n")).unwrap();
        ledger += &format!("{record}\n");
    }
    fs::write(dir.join("index.jsonl"), ledger).unwrap();
    // Or the first records would pay for writing all that out.
    let _ = Command::new("sync").status();
    dir
}

fn measure_recording(root: &Utf8Path, full: &Utf8Path, cap: usize) {
    let (mut in_full, mut in_empty) = (Duration::ZERO, Duration::ZERO);
    for number in 0..=cap / 10 {
        let empty = root.join(format!("empty-{}", number / 20));
        if number % 20 == 0 {
            record(&empty, cap, usize::MAX);
        }
        in_full += record(full, cap, number);
        in_empty += record(&empty, cap, number);
    }
    assert_eq!(Vault::new(full).stats().unwrap().count, cap, "the cycle ends with a trim");
    let what = format!("vault: recording at a cap of {cap}, full against empty");
    report(&what, in_full.div_duration_f64(in_empty), 2.0, "times");
}

fn run_self(args: &[&str]) -> String {
    let output = Command::new(std::env::current_exe().unwrap()).args(args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn measure_cold_recording(root: &Utf8Path, full: &Utf8Path, cap: usize) {
    let empty = root.join("empty");
    let mut times = [Vec::new(), Vec::new()];
    for number in cap..cap + 40 {
        for (dir, times) in [full, &empty].into_iter().zip(&mut times) {
            let nanos = run_self(&["record", dir.as_str(), &number.to_string()]);
            times.push(nanos.parse::<u64>().unwrap());
        }
    }
    let [in_full, in_empty] = times.map(|mut times| {
        times.sort_unstable();
        times[times.len() / 2] as f64
    });
    let what = format!("vault: recording from a new process, {cap} records against none");
    report(&what, in_full / in_empty, 2.0, "times");
}

/// Prints the peak resident size in kB, where the system tells it.
fn list_once(dir: &Utf8Path) {
    let listing = Vault::new(dir).list(&Query::new().one_per_script(true).limit(50)).unwrap();
    assert_eq!((listing.items.len(), listing.items[0].revisions), (50, 2));
    assert_eq!((listing.stats.count, listing.stats.sessions), (20_000, 400));
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("{}", peak.trim_end_matches("kB"));
    }
}

/// The time and the peak memory of the quickest run.
fn best_listing(dir: &Utf8Path) -> (Duration, String) {
    let runs = (0..20).map(|_| {
        let start = Instant::now();
        let peak = run_self(&["list", dir.as_str()]);
        (start.elapsed(), peak)
    });
    runs.min().unwrap()
}

fn measure_listing(dir: &Utf8Path) {
    let (best, peak) = best_listing(dir);
    let what = "vault: listing the newest 50 of 20000 from a new process";
    report(what, best.as_secs_f64() * 1000.0, 25.0, "ms");
    if let Ok(kilobytes) = peak.parse::<f64>() {
        report(&format!("{what}, peak memory"), kilobytes * 1024.0 / 1e6, 40.0, "MB");
    }

    let extended = dir.with_file_name("extended");
    let ledger = fs::read_to_string(dir.join("index.jsonl")).unwrap();
    fs::create_dir(&extended).unwrap();
    fs::write(extended.join("index.jsonl"), ledger.replace("}\n", ",\"later\":\"x\"}\n")).unwrap();
    let what = "vault: listing 20000 records with an unknown member, against without";
    report(what, best_listing(&extended).0.div_duration_f64(best), 2.0, "times");
}
