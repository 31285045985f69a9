//! The path mapping, privacy and retention of scratch folders.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::time::{Duration, SystemTime};

use camino::{Utf8Component, Utf8Path, Utf8PathBuf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use scratch_vault_scratch::{ScratchDir, clean_segment, idle_folders};

fn temp() -> (tempfile::TempDir, Utf8PathBuf) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().to_owned().try_into().unwrap();
    (dir, path)
}

#[test]
fn unsafe_names_are_cleaned_as_the_original_plugin_does() {
    assert_eq!(clean_segment("con.py"), "_con.py-7f71d2");
    assert_eq!(clean_segment("_探测 1.py"), "_探测 1.py");
    assert_eq!(clean_segment("console.py"), "console.py");
    assert!(clean_segment("..").starts_with("_-"));
    assert_ne!(clean_segment("a:b"), clean_segment("a?b"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_path_or_session_leads_out_of_the_root(session in r"[a./\\: ]{0,6}", relative in r"[a./\\: \n]{0,12}") {
        let path = ScratchDir::new(Utf8Path::new("root"), &session).path_for(&relative);
        prop_assert!(path.components().all(|part| matches!(part, Utf8Component::Normal(_))));
        prop_assert_eq!(path.components().count(), 3 + relative.split('/').count());
    }
}

#[cfg(unix)]
#[test]
fn the_folder_is_private_and_never_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (_guard, temp) = temp();
    let mode = |path: &Utf8Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let root = temp.join("root");
    let scratch = ScratchDir::new(&root, "one");
    scratch.create().unwrap();
    assert_eq!((mode(&root), mode(scratch.path())), (0o700, 0o700));

    fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o777)).unwrap();
    scratch.create().unwrap();
    assert_eq!(mode(scratch.path()), 0o700);

    symlink(&temp, root.join("two")).unwrap();
    let refusal = ScratchDir::new(&root, "two").create().unwrap_err();
    assert!(matches!(refusal, scratch_vault_scratch::Error::NotPrivate { .. }), "{refusal}");
}

#[test]
fn only_session_folders_count_as_idle() {
    let (_guard, root) = temp();
    for session in ["idle", "busy"] {
        ScratchDir::new(&root, session).create().unwrap();
    }
    fs::create_dir(root.join("photos")).unwrap();
    let cutoff = SystemTime::now() + Duration::from_secs(100);
    fs::File::create(root.join("busy/new.py"))
        .unwrap()
        .set_modified(cutoff + Duration::from_secs(100))
        .unwrap();

    assert_eq!(idle_folders(&root, cutoff).unwrap(), [root.join("idle")]);
}
