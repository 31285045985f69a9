//! Hosts in which no call is ever changed.

use scratch_vault_classify::{Classifier, Rules};
use scratch_vault_intercept::{Call, Decision, Interceptor, Options};

use crate::host::Host;

#[test]
fn a_script_lands_is_collected_at_the_turns_end_and_comes_back_when_needed() {
    let host = Host::in_place();
    assert_eq!(host.write("tmp/one.py", "1"), "", "the model has nothing to do about it");
    host.shell("echo 2 > _two.py", || host.put("_two.py", "2"));
    assert_eq!(host.litter(), ["_two.py", "tmp"]);

    let line = host.interceptor.turn_end(&host.session).unwrap().person.unwrap();
    assert_eq!(line, "2 files set aside (scratch-vault undo): tmp/one.py, _two.py");
    assert!(host.litter().is_empty());

    let notes = host.interceptor.prompt(&host.session, "run _two.py again").unwrap();
    assert!(
        notes.model[0].contains("Set aside: tmp/one.py") && !notes.model[0].contains("_two"),
        "{notes:?}"
    );
    assert_eq!(
        (host.begin_shell("python tmp/one.py").1, host.litter()),
        (Decision::Pass, vec!["_two.py".into(), "tmp".into()])
    );
    let line = host.interceptor.turn_end(&host.session).unwrap().person;
    assert_eq!(line, None, "the person has heard of both");
    assert!(host.litter().is_empty());
}

#[test]
fn scripts_leave_before_a_command_that_would_sweep_them_up() {
    let host = Host::in_place();
    host.write("_one.py", "1");
    host.write("_two.py", "2");
    let notes =
        host.shell("python _two.py && git add -A", || assert_eq!(host.litter(), ["_two.py"]));
    assert!(notes.contains("Set aside: _one.py"), "{notes}");
}

#[test]
fn after_a_missed_stop_the_next_start_finishes_unless_the_file_has_changed() {
    let host = Host::in_place();
    host.write("_same.py", "1");
    host.write("_changed.py", "2");
    host.begin(&Call::write("_unreported.py", b"3"));
    host.put("_unreported.py", "3");
    host.put("_changed.py", "the user's now");

    host.interceptor.start(&host.session).unwrap();
    assert_eq!(
        (host.litter(), host.archive()),
        (vec!["_changed.py".into()], ["1", "2", "3"].map(String::from).into())
    );
}

#[test]
fn after_a_missed_stop_a_file_changed_before_the_next_prompt_is_the_users() {
    let host = Host::in_place();
    host.write("_same.py", "1");
    host.write("_changed.py", "2");
    host.put("_changed.py", "the user's now");
    host.interceptor.prompt(&host.session, "go on").unwrap();
    host.interceptor.turn_end(&host.session).unwrap();
    assert_eq!(host.litter(), ["_changed.py"]);
}

#[test]
fn a_refused_call_gives_no_claim_on_what_the_user_then_writes() {
    let host = Host::in_place();
    host.begin(&Call::write("_one.py", b"ours"));
    host.begin_shell("echo > _two.py");
    host.put("_one.py", "theirs");
    host.put("_two.py", "theirs");
    host.interceptor.turn_end(&host.session).unwrap();
    assert_eq!((host.litter().len(), host.archive()), (2, vec![]));
}

#[test]
fn a_file_that_the_user_names_or_already_had_stays() {
    let host = Host::in_place();
    host.put("_old.py", "theirs");
    host.interceptor.prompt(&host.session, "write `_asked.py`").unwrap();
    host.write("_asked.py", "1");
    host.write("_old.py", "2");
    host.interceptor.end(&host.session).unwrap();
    assert_eq!(host.litter(), ["_asked.py", "_old.py"]);
}

#[test]
fn a_script_that_the_user_names_before_it_has_left_stays() {
    let host = Host::in_place();
    host.write("_one.py", "1");
    host.interceptor.prompt(&host.session, "keep _one.py").unwrap();
    host.interceptor.turn_end(&host.session).unwrap();
    assert_eq!(host.litter(), ["_one.py"]);
}

#[test]
fn the_settings_at_the_turns_end_decide_and_what_the_cap_evicts_stays() {
    let mut host = Host::in_place();
    let scripts = ["_a.py", "_b.py", "_c.py", "_d.py", "_excluded.py"];
    let mut options = Options::default();
    options.scratch_roots = vec![host.root.join("scratch")];
    let vault = host.interceptor.vault().clone().max_entries(2);
    host.interceptor = Interceptor::new(vault.clone(), Classifier::default(), options.clone());
    scripts.iter().for_each(|path| drop(host.write(path, path)));

    host.interceptor = Interceptor::new(
        vault,
        Classifier::new(&Rules::default().exclude_globs(["_ex*"])),
        options,
    );
    host.interceptor.turn_end(&host.session).unwrap();
    let (there, archived) = (host.litter(), host.archive());
    assert!(there.contains(&"_excluded.py".into()) && there.len() < scripts.len(), "{there:?}");
    assert!(
        scripts.iter().all(|path| there.iter().chain(&archived).any(|kept| kept == path)),
        "{there:?} {archived:?}"
    );
}
