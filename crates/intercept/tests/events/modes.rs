//! What the options change.

use std::collections::BTreeSet;

use scratch_vault_intercept::{Call, Decision, Mode};

use crate::host::Host;

#[test]
fn without_rewriting_a_script_is_lent() {
    let host = Host::with(|options| options.rewrite_shell = false);
    host.write("_one.py", "1");
    assert_eq!(
        (host.begin_shell("python _one.py").1, host.litter()),
        (Decision::Pass, vec!["_one.py".into()])
    );
}

#[test]
fn without_loans_only_what_can_be_rewritten_is_diverted() {
    let host = Host::with(|options| options.lend_scripts = false);
    host.write("_bound.py", "print(__file__)");
    host.shell("echo > _bound.sh", || host.put("_bound.sh", "echo $0"));
    ["_free.py", "_edited.py", "_read.py"]
        .iter()
        .for_each(|path| drop(host.write(path, "print(1)")));
    assert_eq!(host.litter(), ["_bound.py", "_bound.sh"]);

    host.edit("_edited.py", "print(__file__)");
    assert!(host.shell("cat _read.py; python _free.py", || {}).contains("lendScripts"));
    assert_eq!(host.litter(), ["_bound.py", "_bound.sh", "_edited.py", "_read.py"]);
}

#[test]
fn deny_and_report_move_nothing_and_keep_a_record() {
    for (mode, litter) in [(Mode::Deny, &["_two.py"][..]), (Mode::Report, &["_one.py", "_two.py"])]
    {
        let host = Host::with(|options| options.mode = mode);
        host.write("_one.py", "1");
        host.shell("echo > _two.py", || host.put("_two.py", "2"));
        host.interceptor.end(&host.session).unwrap();
        let seen = host.interceptor.view(host.session.workspace()).unwrap().sightings();
        let seen: BTreeSet<_> = seen.iter().map(|seen| seen.file.path()).collect();
        assert_eq!(seen, ["_one.py", "_two.py"].into());
        assert_eq!(host.litter(), litter);
        assert!(host.archive().is_empty());
    }
}

#[test]
fn a_scratch_root_inside_the_workspace_is_passed_over() {
    let host = Host::with(|options| {
        options.scratch_roots =
            vec![options.scratch_roots[0].with_file_name("project").join(".scratch")]
    });
    host.write("_one.py", "1");
    assert!(
        host.litter().is_empty()
            && host.scratch_copy("_one.py").starts_with(host.root.join("vault"))
    );
}

#[test]
fn the_scratch_variable_is_expanded_in_a_file_tools_path() {
    let host = Host::new();
    let scratch = host.interceptor.scratch_dir(&host.session);
    for path in [
        "$DSH_SCRATCH/a.py",
        "${DSH_SCRATCH}/a.py",
        "$env:DSH_SCRATCH/a.py",
        host.path("$DSH_SCRATCH/a.py").as_str(),
    ] {
        assert_eq!(
            host.begin(&Call::write(path, b"")).1,
            Decision::Redirect(format!("{}/a.py", scratch.path())),
            "{path}"
        );
    }
    assert_eq!(host.begin(&Call::write("$DSH_SCRATCHY/a.py", b"")).1, Decision::Pass);
}

#[cfg(unix)]
#[test]
fn a_name_cannot_add_a_line_or_an_escape_to_a_note() {
    let note = Host::new().write("_a\n\u{1b}[2J.py", "1");
    assert!(note.lines().count() == 1 && !note.contains('\u{1b}'), "{note}");
}
