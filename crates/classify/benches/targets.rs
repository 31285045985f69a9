//! The time of one verdict and of one review, with the facts in memory.
//!
//! Each of a mix of absolute paths (real files, scratch of each rule, a guarded name) is judged
//! 2,000 times a round against a project of ten tracked root files. The figure is the mean over
//! the mix in the best of 50 rounds.

#![allow(clippy::print_stdout)]

use std::hint::black_box;
use std::time::{Duration, Instant};

use scratch_vault_classify::review::{Maker, NewFile, Requests, Turn};
use scratch_vault_classify::{Classifier, Facts, PathStyle, Rules, Workspace};

const TARGET_NS: f64 = 1000.0;
const REVIEWED_FILES: usize = 10_000;
const TARGET_GROWTH: f64 = 15.0;
const REPEATS: usize = 2000;

const PATHS: &[&str] = &[
    "src/shop/cart.py",
    "README.md",
    "shop/api/handlers.py",
    "vite.config.ts",
    "generate.py",
    "_probe_models.py",
    "tmp/convert.mjs",
    "reproduce_issue.py",
    "test_edge_cases.py",
    "verify_fix.js",
];

#[rustfmt::skip]
const ROOT: &[&str] = &[
    ".git", ".gitignore", "LICENSE", "CHANGELOG.md", "pyproject.toml", "package.json", "manage.py",
    "conftest.py", "verify_schema.py", "uv.lock",
];

struct Project;

impl Facts for Project {
    fn exists(&self, relative: &str) -> bool {
        black_box(ROOT).contains(&relative)
    }

    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        folder.is_empty() && black_box(ROOT).iter().any(|name| test(name))
    }
}

fn main() {
    measure("a verdict, POSIX paths", "/home/dev/shop", PathStyle::Posix);
    measure("a verdict, Windows paths", r"C:\Users\dev\shop", PathStyle::Windows);
    measure_review();
    measure_long_message();
}

/// Only the two ends of such a message are read.
fn measure_long_message() {
    const TARGET: Duration = Duration::from_millis(500);
    let sentence = "I checked it with debug_cart.py. ";
    let (answer, requests) = (sentence.repeat(30_000_000 / sentence.len()), Requests::default());
    let mut turn = Turn::new(&requests);
    turn.final_message = Some(&answer);
    let workspace = Workspace::new("/home/dev/shop", PathStyle::Posix);
    let start = Instant::now();
    black_box(Classifier::default().review(
        &workspace,
        &turn,
        &[NewFile::new("debug_cart.py")],
        &Project,
    ));
    let time = start.elapsed();
    let outcome = if time <= TARGET { "ok" } else { "MISS" };
    println!("TARGET\ta review with a 30 MB final message\t{time:.1?}\t{TARGET:?}\t{outcome}");
}

/// Ten times the files and the text must take about ten times as long.
fn measure_review() {
    let best = |files| (0..5).map(|_| review_time(files)).min().unwrap_or_default();
    let (small, large) = (best(REVIEWED_FILES / 10), best(REVIEWED_FILES));
    let ratio = large.div_duration_f64(small);
    let outcome = if ratio <= TARGET_GROWTH { "ok" } else { "MISS" };
    let what = "a review of 10,000 files against one of 1,000";
    println!(
        "TARGET\t{what}\t{ratio:.1}x ({large:.1?} against {small:.1?})\t{TARGET_GROWTH}x\t{outcome}"
    );
}

/// Each file uses the next, and both messages have a sentence for each.
fn review_time(count: usize) -> Duration {
    let path = |n: usize| {
        ["debug_#.py", "part#/STEP_#_SUMMARY.md", "src/m#.ts", "run#.log"][n % 4]
            .replace('#', &n.to_string())
    };
    let paths: Vec<_> = (0..=count).map(path).collect();
    let request = "Add a row to the table when it is empty. ".repeat(count);
    let answer: String = paths.iter().map(|path| format!("I checked it with {path}.\n")).collect();
    let mut files: Vec<_> = paths.iter().skip(1).map(|path| NewFile::new(path)).collect();
    for (file, user) in files.iter_mut().zip(&paths) {
        (file.maker, file.ran, file.used_by) = (Maker::FileTool, true, vec![&**user]);
    }
    let start = Instant::now();
    let mut requests = Requests::default();
    requests.hear(&request);
    let mut turn = Turn::new(&requests);
    turn.final_message = Some(&answer);
    let workspace = Workspace::new("/home/dev/shop", PathStyle::Posix);
    black_box(Classifier::default().review(&workspace, &turn, &files, &Project));
    start.elapsed()
}

fn measure(what: &str, root: &str, style: PathStyle) {
    let classifier = Classifier::new(&Rules::default());
    let workspace = Workspace::new(root, style);
    let paths: Vec<_> = PATHS.iter().map(|path| format!("{root}/{path}")).collect();
    let round = |_| {
        let start = Instant::now();
        for path in paths.iter().cycle().take(REPEATS * paths.len()) {
            black_box(classifier.classify(&workspace, black_box(path), &Project));
        }
        start.elapsed().as_secs_f64() * 1e9 / (REPEATS * paths.len()) as f64
    };
    let best = (0..50).map(round).fold(f64::INFINITY, f64::min);
    let outcome = if best <= TARGET_NS { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{best:.0} ns\t{TARGET_NS} ns\t{outcome}");
}
