//! Timing a process, and reporting a figure as `scripts/bench` reads it.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::Run;

/// From spawn to exit, with what it printed.
pub fn timed(command: &mut Command, input: &str) -> (Duration, String) {
    let began = Instant::now();
    let run = Run::of(command, input.as_bytes());
    (began.elapsed(), run.ok().stdout)
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn report_ratio(what: &str, time: Duration, against: Duration, target: f64) {
    let ratio = time.div_duration_f64(against);
    let verdict = if ratio <= target { "ok" } else { "MISS" };
    println!(
        "TARGET\t{what}\t{ratio:.2}x ({time:.2?} against {against:.2?})\t{target}x\t{verdict}"
    );
}
