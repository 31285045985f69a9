//! A real process is killed at arbitrary points of a script's life.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::host::Host;

const ROOT: &str = "SCRATCH_VAULT_TEST_VICTIM";
const SCRIPT: &str = "tmp/one.py";
const ROUNDS: u64 = 40;

fn version(number: u32) -> String {
    format!("{number}\n{}", "#".repeat(1000))
}

/// The process that is killed. It prints each version once that is acknowledged.
#[test]
#[ignore = "started by the test below"]
fn victim() {
    let Ok(root) = std::env::var(ROOT) else { return };
    let host = Host::at(root.as_str().into(), |_| {});
    // A tool's own write is atomic, so any cut-off file is the interceptor's.
    let swap_in = |number, target: camino::Utf8PathBuf| {
        fs::write(host.root.join("next"), version(number)).unwrap();
        fs::rename(host.root.join("next"), target).unwrap();
    };
    for number in (1..5000).step_by(2) {
        let (id, _) = host.begin(&scratch_vault_intercept::Call::write(SCRIPT, b""));
        swap_in(number, host.scratch_copy(SCRIPT));
        host.finish(&id);
        println!("acknowledged {number}");
        host.shell("cat tmp/one.py", || {});
        host.shell("sed -i s/a/b/ tmp/one.py", || swap_in(number + 1, host.path(SCRIPT)));
        println!("acknowledged {}", number + 1);
    }
}

#[test]
fn whenever_it_is_killed_the_latest_version_survives_and_no_copy_of_ours_is_left() {
    for round in 0..ROUNDS {
        let host = Host::new();
        let mut victim = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", "killed::victim", "--ignored", "--nocapture"])
            .env(ROOT, &host.root)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut acknowledged =
            lines.filter_map(|line| line.split_once("acknowledged ")?.1.parse::<u32>().ok());
        let first = acknowledged.next().unwrap();
        std::thread::sleep(Duration::from_micros(round * 997));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let last = acknowledged.last().unwrap_or(first);

        host.interceptor.start(&host.session).unwrap();
        let (archive, now) = (host.archive(), host.read(SCRIPT).unwrap());
        assert!(
            now == version(last) || now == version(last + 1),
            "round {round}: acknowledged {last}, found {:?}",
            now.lines().next()
        );
        assert!(archive.contains(&version(last)), "round {round}");
        // Only a change that nobody acknowledged may stay, since it could be the user's.
        assert!(
            host.litter().is_empty() || host.get(SCRIPT) == Some(version(last + 1)),
            "round {round}"
        );
    }
}
