//! The time of one verdict, with the facts in memory.
//!
//! Each of a mix of absolute paths (real files, scratch of each rule, a guarded name) is judged
//! 2,000 times a round against a project of ten tracked root files. The figure is the mean over
//! the mix in the best of 50 rounds.

#![allow(clippy::print_stdout)]

use std::hint::black_box;
use std::time::Instant;

use scratch_vault_classify::{Classifier, Facts, PathStyle, Rules, Workspace};

const TARGET_NS: f64 = 1000.0;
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
