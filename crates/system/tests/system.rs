//! Each answer is held against what this machine's disk really does.

#![allow(clippy::unwrap_used, reason = "a test's helper may panic")]

use std::fs::{self, File};
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, Command, Stdio};

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_system::{
    Folder, Replacement, Writers, ignores_case, literal, path_below, path_of_url, process_is_alive,
    real_path, same_path, text,
};

fn folder() -> (tempfile::TempDir, Utf8PathBuf) {
    let temp = tempfile::tempdir().unwrap();
    let root = real_path(Utf8Path::from_path(temp.path()).unwrap()).join("王 小明");
    fs::create_dir(&root).unwrap();
    (temp, root)
}

#[test]
fn text_reads_alike_in_each_form_that_editors_save() {
    let written = ". .\\_helper.ps1 # 工具\r\n";
    let marked = format!("\u{feff}{written}");
    let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [written.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(text(bytes), written);
    }
}

#[test]
fn letter_case_counts_as_it_does_on_the_disk() {
    let (_temp, root) = folder();
    let (one, other) = (root.join("tools/Debug.py"), root.join("Tools/debug.py"));
    let before = (ignores_case(&root), same_path(&one, &other));
    fs::create_dir(root.join("tools")).unwrap();
    fs::write(&one, "").unwrap();
    let truth = other.exists();
    assert_eq!(before, (truth, truth));
    assert_eq!((ignores_case(&root), same_path(&one, &other)), (truth, truth));
    assert!(!same_path(&one, &root.join("tools/other.py")));
}

#[test]
fn accents_count_as_they_do_on_the_disk_once_it_can_be_asked() {
    let (_temp, root) = folder();
    let (composed, apart) = (root.join("caf\u{e9}.py"), root.join("cafe\u{301}.py"));
    assert!(same_path(&composed, &apart));
    fs::write(&composed, "").unwrap();
    assert_eq!(same_path(&composed, &apart), apart.exists());
}

#[test]
fn a_hard_link_is_another_path() {
    let (_temp, root) = folder();
    fs::write(root.join("a"), "").unwrap();
    fs::hard_link(root.join("a"), root.join("b")).unwrap();
    assert!(!same_path(&root.join("a"), &root.join("b")));
}

#[test]
fn a_path_below_is_strictly_inside() {
    let (_temp, root) = folder();
    let below = |path: &str| path_below(&root, path.into());
    assert_eq!(below("a/./b/../c.py").as_deref(), Some("a/c.py"));
    assert_eq!(below(literal(&root.join("a.py")).as_str()).as_deref(), Some("a.py"));
    assert_eq!([below("."), below("../a.py"), below(&format!("{root}x/a.py"))], [None, None, None]);
}

#[test]
fn a_url_is_decoded() {
    let (url, path) = match cfg!(windows) {
        true => ("file:///C:/my%20%E5%95%86/100%25", r"C:\my 商\100%"),
        false => ("file:///my%20%E5%95%86/100%25", "/my 商/100%"),
    };
    assert_eq!(path_of_url(url), Some(path.into()));
    assert_eq!(path_of_url("file://nas/code/a"), cfg!(windows).then(|| r"\\nas\code\a".into()));
    assert_eq!([path_of_url("https://a/b"), path_of_url("file:///%ff")], [None, None]);
}

#[test]
fn a_file_that_is_only_read_is_not_being_written() {
    let (_temp, root) = folder();
    fs::write(root.join("read"), "").unwrap();
    let _open = (File::open(root.join("read")), File::create(root.join("written")));
    let writers = Writers::below(&root);
    let answers = ["read", "written", "absent"].map(|name| writers.have_open(&root.join(name)));
    assert_eq!(answers, [Some(false), Some(true), Some(false)]);
}

#[test]
fn a_folder_takes_every_name_at_its_word() {
    let (_temp, root) = folder();
    let folder = Folder::open(&root).unwrap();
    folder.make_folder("a/b").unwrap();
    for name in ["nul", "a/b/aux.py", "plain"] {
        folder.create(name).unwrap().write_all(b"kept").unwrap();
        assert_eq!(literal(&root.join(name)).metadata().unwrap().len(), 4);
        folder.sync_file(name).unwrap();
        folder.create("taken").unwrap();
        assert_eq!(folder.rename_new(name, "taken").unwrap_err().kind(), ErrorKind::AlreadyExists);
        folder.rename(name, "taken").unwrap();
        folder.rename_new("taken", name).unwrap();
        let mut content = String::new();
        folder.read(name).unwrap().0.read_to_string(&mut content).unwrap();
        assert_eq!(content, "kept");
        folder.remove_file(name).unwrap();
    }
    assert!(folder.create("../out").is_err() && folder.remove_folder("a").is_err());
    folder.remove_tree("a").unwrap();
    assert_eq!(root.read_dir().unwrap().count(), 0);
}

#[test]
fn a_replacement_changes_nothing_until_it_is_committed() {
    let (_temp, root) = folder();
    let file = root.join("settings.json");
    fs::write(&file, "old").unwrap();
    drop(Replacement::prepare(&file, b"dropped", false).unwrap());
    assert_eq!((fs::read(&file).unwrap(), root.read_dir().unwrap().count()), (b"old".into(), 1));
    Replacement::prepare(&file, b"new", false).unwrap().commit().unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
}

#[test]
#[cfg(unix)]
fn links_lead_to_the_root_but_never_out_of_it() {
    use std::os::unix::fs::symlink;

    let (_temp, root) = folder();
    let (link, outside) = (root.with_file_name("link"), root.with_file_name("outside"));
    fs::create_dir(&outside).unwrap();
    symlink(&root, &link).unwrap();
    symlink(&outside, root.join("out")).unwrap();
    symlink(&root, root.join("loop")).unwrap();
    assert!(same_path(&link.join("new/a.py"), &root.join("new/a.py")));
    for path in ["a.py", "out/a.py", "loop/a.py"] {
        assert_eq!(path_below(&root, &link.join(path)).as_deref(), Some(path));
        assert_eq!(path_below(&link, &root.join(path)).as_deref(), Some(path));
    }
    assert!(Folder::open(&root).unwrap().create("out/a.py").is_err());
}

#[cfg(unix)]
#[test]
fn a_pipe_or_a_folder_is_not_read() {
    let (_temp, root) = folder();
    assert!(Command::new("mkfifo").arg(root.join("pipe")).status().unwrap().success());
    fs::create_dir(root.join("sub")).unwrap();
    for name in ["pipe", "sub"] {
        let error = Folder::open(&root).unwrap().read(name).unwrap_err();
        assert_eq!(error.to_string(), "not a regular file");
    }
}

fn short_lived_child() -> Child {
    let this = std::env::current_exe().unwrap();
    Command::new(this).arg("--list").stdout(Stdio::null()).spawn().unwrap()
}

fn dead_pid() -> u32 {
    let mut child = short_lived_child();
    child.wait().unwrap();
    child.id()
}

#[test]
fn only_running_processes_are_alive() {
    assert!(process_is_alive(std::process::id()));
    for pid in [dead_pid(), 0, u32::MAX, 1 << 31] {
        assert!(!process_is_alive(pid), "{pid}");
    }
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_process_that_nobody_has_waited_for_is_dead() {
    let mut child = short_lived_child();
    let died = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !process_is_alive(child.id())
    });
    child.wait().unwrap();
    assert!(died);
}
