//! The time of `tidy`.
//!
//! The workspace is a Git repository that tracks 100,000 Python modules of 2 KB in 2,000 folders,
//! none protected or ignored, with 100 untracked scripts and 100 reports at its root. The figure
//! is the best of five runs with a warm disk cache, Git's answer and the search for uses included.

#![allow(clippy::print_stdout)]

use std::error::Error;
use std::fs;
use std::process::Command;
use std::time::Instant;

use camino::Utf8Path;
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::tidy::Tidy;
use scratch_vault_plugin::{Engine, Session};

const FILES: usize = 100_000;
const FILES_PER_FOLDER: usize = 50;
const LITTER: usize = 100;
const TIDY_TARGET_MS: u128 = 2000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let root = Utf8Path::from_path(folder.path()).ok_or("the temporary folder is not UTF-8")?;
    populate(root)?;
    let home = tempfile::tempdir()?;
    let home = Utf8Path::from_path(home.path()).ok_or("the temporary folder is not UTF-8")?;
    let engine = Engine::load(&Environment::new(home).var("DSH_HOME", home.as_str()));
    let session = Session::new("bench", root);
    let tidy = || {
        let found = Tidy::new(&engine, &session).list().map(|report| report.files.len());
        assert_eq!(found.ok(), Some(2 * LITTER));
    };
    measure("tidy in 100,000 tracked files", TIDY_TARGET_MS, tidy);
    fs::remove_dir_all(root.join(".git"))?;
    measure("tidy in 100,000 files without Git", TIDY_TARGET_MS, tidy);
    Ok(())
}

fn measure(what: &str, target_ms: u128, work: impl Fn()) {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_millis()
    };
    let best = (0..5).map(time).min().unwrap_or_default();
    let outcome = if best < target_ms { "ok" } else { "MISS" };
    println!("TARGET\t{what}\t{best} ms\t{target_ms} ms\t{outcome}");
}

fn populate(root: &Utf8Path) -> Result<(), Box<dyn Error>> {
    let module =
        "from shop import cart\ntotal = sum(item.price for item in cart.items)\n".repeat(30);
    for n in 0..FILES / FILES_PER_FOLDER {
        let folder = root.join(format!("area{}/part{n}", n % 40));
        fs::create_dir_all(&folder)?;
        for m in 0..FILES_PER_FOLDER {
            fs::write(folder.join(format!("module{m}.py")), &module)?;
        }
    }
    for arguments in [["init", "-q"], ["add", "-A"]] {
        if !Command::new("git").args(arguments).current_dir(root).status()?.success() {
            return Err("git failed".into());
        }
    }
    for n in 0..LITTER {
        fs::write(root.join(format!("test_fix_{n}.py")), "print(1)\n")?;
        fs::write(root.join(format!("STEP_{n}_SUMMARY.md")), "# Done\n")?;
    }
    Ok(())
}
