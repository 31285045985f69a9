//! A thread whose whole file system is one empty temporary folder in memory.
//!
//! Events name any path that they like, so no check of the input could confine them. libFuzzer's
//! own thread stays outside, where its corpus is. This takes Linux's namespaces, but not root.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::{env, fs, io, panic, thread};

use rustix::mount::{MountFlags, mount};
use rustix::process::{chroot, getgid, getuid};
use rustix::thread::{UnshareFlags, unshare_unsafe};

/// An input, and where to say that it has been played.
type Job = (Vec<u8>, Sender<()>);

static JOBS: OnceLock<Sender<Job>> = OnceLock::new();
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// Starts the thread, in which `play` gets each input. No other thread may have been started.
pub fn start(variables: &[(&str, &str)], play: fn(&[u8])) {
    let folder = env::temp_dir();
    enter_user_namespace().expect("this user may create namespaces");
    // SAFETY: there is no other thread yet.
    unsafe {
        env::vars_os().for_each(|(name, _)| env::remove_var(name));
        variables.iter().for_each(|(name, value)| env::set_var(name, value));
    }

    // libFuzzer saves a failing input from the thread that aborts, which must be outside.
    let (abort, outside) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() == outside {
            abort(info);
        }
        eprintln!("{info}");
        HAS_PANICKED.store(true, Ordering::SeqCst);
    }));

    let (jobs, queue) = channel::<Job>();
    JOBS.get_or_init(|| jobs);
    thread::spawn(move || {
        // SAFETY: the table of open files stays shared.
        unsafe { unshare_unsafe(UnshareFlags::NEWNS) }.expect("the thread gets its own mounts");
        mount("tmpfs", &folder, "tmpfs", MountFlags::NOEXEC, c"size=64m").expect("it can mount");
        chroot(&folder).expect("it can change its root");
        env::set_current_dir("/").expect("the root is there");
        assert!(fs::read_dir("/").is_ok_and(|mut names| names.next().is_none()), "it is no jail");
        for (input, done) in queue {
            play(&input);
            empty_root().expect("the jail can be emptied");
            done.send(()).expect("the fuzzer is waiting");
        }
    });
}

/// Plays one input. Panics if anything in the jail did, even if that was caught.
pub fn run(input: &[u8]) {
    let (done, finished) = channel();
    let jobs = JOBS.get().expect("the jail was started");
    let has_finished = jobs.send((input.to_vec(), done)).is_ok() && finished.recv().is_ok();
    assert!(has_finished && !HAS_PANICKED.load(Ordering::SeqCst), "the jail panicked");
}

fn enter_user_namespace() -> io::Result<()> {
    let (user, group) = (getuid().as_raw(), getgid().as_raw());
    // SAFETY: the table of open files stays shared.
    unsafe { unshare_unsafe(UnshareFlags::NEWUSER) }?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{group} {group} 1"))
}

fn empty_root() -> io::Result<()> {
    for entry in fs::read_dir("/")? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => fs::remove_dir_all(entry.path())?,
            false => fs::remove_file(entry.path())?,
        }
    }
    Ok(())
}
