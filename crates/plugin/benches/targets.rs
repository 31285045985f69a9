//! The time of a scan.
//!
//! The workspace is a Git repository that tracks 100,000 Python modules of 2 KB in 2,000 folders,
//! none protected or ignored, with 100 untracked scripts at its root. The figure is the best of
//! five scans with a warm disk cache, Git's answer and the search for uses included.

#![allow(clippy::print_stdout)]

use std::error::Error;
use std::fs;
use std::process::Command;
use std::time::Instant;

use camino::Utf8Path;
use scratch_vault_classify::Classifier;
use scratch_vault_plugin::scan::Scan;

const FILES: usize = 100_000;
const FILES_PER_FOLDER: usize = 50;
const LITTER: usize = 100;
const TARGET_MS: u128 = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let root = Utf8Path::from_path(folder.path()).ok_or("the temporary folder is not UTF-8")?;
    populate(root)?;
    let classifier = Classifier::default();
    let mut best = u128::MAX;
    for _ in 0..5 {
        let start = Instant::now();
        let report = Scan::new(root, &classifier).run();
        best = best.min(start.elapsed().as_millis());
        assert_eq!((report.litter.len(), report.examined), (LITTER, FILES + LITTER));
    }
    let outcome = if best < TARGET_MS { "ok" } else { "MISS" };
    println!("TARGET\ta scan of 100,000 files\t{best} ms\t{TARGET_MS} ms\t{outcome}");
    Ok(())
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
    }
    Ok(())
}
