//! Finding the litter that is already in a workspace.

use std::fs;
use std::process::Command;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_plugin::settings::Environment;
use scratch_vault_plugin::tidy::{Report, Tidy};
use scratch_vault_plugin::{Engine, Session};

struct Project {
    root: Utf8PathBuf,
    _guard: tempfile::TempDir,
}

impl Project {
    fn with(files: &[(&str, &str)]) -> Self {
        let guard = tempfile::tempdir().expect("a temporary folder");
        let root = Utf8Path::from_path(guard.path()).expect("a UTF-8 path").join("shop");
        let project = Self { root, _guard: guard };
        project.write("pyproject.toml", "");
        files.iter().for_each(|(path, content)| project.write(path, content));
        project
    }

    fn write(&self, path: &str, content: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("a new folder");
        fs::write(path, content).expect("a new file");
    }

    fn scan(&self) -> Report {
        let home = self.root.with_file_name("home");
        let engine = Engine::load(&Environment::new(&home).var("DSH_HOME", home.as_str()));
        Tidy::new(&engine, &Session::new("s1", &self.root)).list().expect("a report")
    }
}

fn paths(report: &Report) -> Vec<&str> {
    report.files.iter().map(|litter| litter.path.as_str()).collect()
}

#[test]
fn lists_litter_with_its_reason_size_and_age() {
    let project = Project::with(&[
        ("test_fix.py", "1234"),
        ("tmp/a.sh", ""),
        (".check.js", ""),
        ("src/_b.py", ""),
    ]);
    let report = project.scan();
    assert_eq!(paths(&report), [".check.js", "test_fix.py", "tmp/a.sh"]);
    let litter = &report.files[1];
    assert_eq!((litter.bytes, &*litter.rule), (4, "scratch-script"));
    assert_eq!(
        litter.modified,
        project.root.join("test_fix.py").metadata().unwrap().modified().ok()
    );
    assert_eq!((report.examined, report.warnings), (5, vec![]));
}

#[test]
fn what_git_tracks_or_ignores_is_left_out() {
    let project = Project::with(&[("test_cart.py", ""), ("../.gitignore", "*\n")]);
    let git = |arguments: &[&str]| {
        Command::new("git").args(arguments).current_dir(&project.root).status()
    };
    if git(&["init", "-q"]).is_err() {
        assert!(std::env::var_os("CI").is_none(), "git is not installed");
        return eprintln!("skipped: git is not installed");
    }
    assert!(git(&["add", "-A"]).unwrap().success());
    project.write(".git/info/exclude", "_mine.py\n");
    for path in ["test_fix.py", "_mine.py", "_probe.py"] {
        project.write(path, "");
    }
    assert_eq!(paths(&project.scan()), ["_probe.py", "test_fix.py"]);
}

#[test]
fn ignored_and_foreign_folders_are_not_entered() {
    let project = Project::with(&[
        (".gitignore", "_work/\n_b.py\n"),
        ("_work/a.py", ""),
        ("_b.py", ""),
        ("tmp/env/pyvenv.cfg", ""),
        ("tmp/env/bin/activate.fish", ""),
        ("tmp/a.py", ""),
    ]);
    assert_eq!(paths(&project.scan()), ["tmp/a.py"]);
}

#[test]
fn what_the_project_uses_is_not_litter() {
    let project = Project::with(&[
        ("src/shop/fees.py", "from _rates import VAT\nfix = _lone + my_probe.py\n"),
        ("_rates.py", "import _tables\n"),
        ("_tables.py", ""),
        ("web/App.tsx", "import { a } from '../tmp_shim'\n"),
        ("tmp_shim.js", ""),
        ("Makefile", "all:\n\tpython -m verify_build && sh './_my job.sh'\n"),
        ("verify_build.py", ""),
        ("_my job.sh", ""),
        (".github/workflows/ci.yml", "run: python check_rows.py\n"),
        ("check_rows.py", ""),
        ("NOTES.md", "I ran _probe.py\n"),
        ("_probe.py", "import _lone\n"),
        ("_lone.py", ""),
        ("fix.py", ""),
    ]);
    let report = project.scan();
    assert_eq!(paths(&report), ["_lone.py", "_probe.py", "fix.py"]);
    let uses: Vec<_> =
        report.in_use.iter().map(|u| format!("{} < {}", u.path, u.used_by)).collect();
    let expected = [
        "_my job.sh < Makefile",
        "_rates.py < src/shop/fees.py",
        "_tables.py < _rates.py",
        "check_rows.py < .github/workflows/ci.yml",
        "tmp_shim.js < web/App.tsx",
        "verify_build.py < Makefile",
    ];
    assert_eq!(uses, expected);
}

#[test]
fn a_use_counts_however_deep_it_lies() {
    let late = format!("{}import _rates\n", "X = 1\n".repeat(20_000));
    let project = Project::with(&[("_rates.py", ""), ("src/a/b/c/fees.py", &late)]);
    assert_eq!(project.scan().in_use[0].used_by, "src/a/b/c/fees.py");
}

#[test]
fn when_git_fails_nothing_is_listed() {
    let report = Project::with(&[(".git/index", ""), ("_probe.py", "")]).scan();
    assert!(report.files.is_empty() && report.warnings[0].contains("git"), "{report:?}");
}

#[cfg(unix)]
#[test]
fn links_are_neither_listed_nor_followed() {
    let project = Project::with(&[("../elsewhere/a.py", "")]);
    std::os::unix::fs::symlink("../elsewhere", project.root.join("tmp")).unwrap();
    std::os::unix::fs::symlink("../elsewhere/a.py", project.root.join("_probe.py")).unwrap();
    assert!(project.scan().files.is_empty());
}

#[test]
fn every_mark_and_every_use_is_found_among_thousands_of_files() {
    let project = Project::with(&[("test_fix.py", "print(1)\n")]);
    let mut litter = vec!["test_fix.py".to_owned()];
    for n in 0..2501 {
        let (module, script) = (format!("shop/part{n:04}.py"), format!("debug_{n}.py"));
        let content = match n % 250 {
            0 => format!("import debug_{n}\n"),
            249 => "# scratch: a trial\n".to_owned(),
            _ => "total = 1\n".to_owned(),
        };
        project.write(&module, &content);
        if n % 250 == 0 {
            project.write(&script, "print(1)\n");
        }
        litter.extend((n % 250 == 249).then_some(module));
    }
    litter.sort();
    let report = project.scan();
    assert_eq!(paths(&report), litter);
    assert_eq!(report.in_use.len(), 11);
    for file in &report.in_use {
        let n: usize = file.path["debug_".len()..].trim_end_matches(".py").parse().unwrap();
        assert_eq!(file.used_by, format!("shop/part{n:04}.py"));
    }
}
