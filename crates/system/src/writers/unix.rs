//! Linux lists open files in `/proc`. macOS comes with `lsof`.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use camino::Utf8Path;

/// It is not looked for on `PATH`, which a project can fill.
const LSOF: [&str; 3] = ["/usr/sbin/lsof", "/usr/bin/lsof", "/usr/local/sbin/lsof"];
const LSOF_TIMEOUT: Duration = Duration::from_secs(3);

/// The files' inodes, which are the same under every spelling and need no unescaping. A file that
/// has the number of one on another disk is taken to be open, which only makes it stay.
#[derive(Debug)]
pub struct Writers(Option<HashSet<u64>>);

impl Writers {
    pub fn below(root: &Utf8Path) -> Self {
        Self(from_proc(root).or_else(|| LSOF.into_iter().find_map(from_lsof)))
    }

    pub fn have_open(&self, file: &Utf8Path) -> Option<bool> {
        match file.symlink_metadata() {
            Ok(found) => Some(self.0.as_ref()?.contains(&found.ino())),
            Err(error) => (error.kind() == ErrorKind::NotFound).then_some(false),
        }
    }
}

fn from_proc(root: &Utf8Path) -> Option<HashSet<u64>> {
    // An empty `/proc` would say that nothing is open.
    fs::metadata("/proc/self/fd").ok()?;
    let descriptors = (fs::read_dir("/proc").ok()?.flatten())
        .filter(|process| process.file_name().to_str().is_some_and(|it| it.parse::<u32>().is_ok()))
        .filter_map(|process| fs::read_dir(process.path().join("fd")).ok())
        .flat_map(Iterator::flatten);
    let written = descriptors.filter_map(|descriptor| {
        // Asking about a file elsewhere could wait for a share that is down.
        fs::read_link(descriptor.path()).ok().filter(|file| file.starts_with(root))?;
        // The link's own permissions say how the file was opened.
        descriptor.metadata().ok().filter(|link| !link.permissions().readonly())?;
        Some(fs::metadata(descriptor.path()).ok()?.ino())
    });
    Some(written.collect())
}

fn from_lsof(program: &str) -> Option<HashSet<u64>> {
    let mut command = Command::new(program);
    // No names are looked up. Each line is one field: a process, a file, its access or its inode.
    command.args(["-l", "-n", "-P", "-w", "-F", "pfai"]);
    let mut lsof =
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let (output, (sender, receiver)) = (lsof.stdout.take()?, mpsc::channel());
    thread::spawn(move || sender.send(io::read_to_string(output)));
    let listing = receiver.recv_timeout(LSOF_TIMEOUT);
    let _ = (lsof.kill(), lsof.wait());
    let listing = listing.ok()?.ok()?;

    let (mut written, mut is_written) = (HashSet::new(), false);
    for (field, value) in listing.lines().filter_map(|line| line.split_at_checked(1)) {
        match field {
            "f" | "a" => is_written = matches!(value, "w" | "u"),
            "i" if is_written => written.extend(value.parse::<u64>()),
            _ => {}
        }
    }
    // A sandbox may let it run, and show it nothing.
    let this = format!("p{}", std::process::id());
    listing.lines().any(|line| line == this).then_some(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lsof_tells_writers_from_readers() {
        if Command::new("lsof").arg("-v").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "lsof is missing");
            return;
        }
        let temp = tempfile::tempdir().unwrap();
        let root = Utf8Path::from_path(temp.path()).unwrap();
        let (read, written) = (root.join("read"), root.join("寫 入\n"));
        fs::write(&read, "").unwrap();
        let _open = (fs::File::open(&read), fs::File::create(&written));
        // It gives up on a machine that is very busy.
        let writers = Writers((0..5).find_map(|_| from_lsof("lsof")));
        assert_eq!([&read, &written].map(|it| writers.have_open(it)), [Some(false), Some(true)]);
    }

    #[test]
    fn a_listing_without_this_process_tells_nothing() {
        assert_eq!(from_lsof("true"), None);
        assert_eq!(Writers(None).have_open("/".into()), None);
    }
}
