//! Running `git`, without letting a repository run anything of its own.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use camino::Utf8Path;

/// A tool call waits on the answer.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    #[error("`git ls-files` failed ({0}); run it in the workspace to see why")]
    Failed(ExitStatus),
    #[error("`git ls-files` gave no answer within {} s", PATIENCE.as_secs())]
    Stalled,
}

/// Whether `folder` lies in a repository that may track something, looking at most `levels`
/// folders up. This spares a process where the answer is plainly no.
pub(super) fn has_index(folder: &Utf8Path, levels: usize) -> bool {
    let Ok(real) = dunce::canonicalize(folder) else { return false };
    real.ancestors().take(levels).any(|top| {
        let git = top.join(".git");
        // In a linked worktree or a submodule, `.git` is a file that names the real folder.
        git.is_file() || git.join("index").try_exists().unwrap_or_else(|_| git.is_dir())
    })
}

/// The paths that Git tracks below `folder`, from that folder, each ending in a NUL.
pub(super) fn tracked_files(folder: &Utf8Path) -> Result<Vec<u8>, Error> {
    let mut child = ls_files(folder).spawn()?;
    let mut stdout = child.stdout.take().ok_or_else(|| io::Error::other("no output"))?;
    let (sender, receiver) = mpsc::channel();
    let reader = thread::Builder::new().spawn(move || {
        let mut listing = Vec::new();
        let _ = sender.send(stdout.read_to_end(&mut listing).map(|_| listing));
    });
    let answer = reader.and_then(|_| receiver.recv_timeout(PATIENCE).ok().transpose());
    if !matches!(answer, Ok(Some(_))) {
        let _ = child.kill();
    }
    let status = child.wait()?;
    let listing = answer?.ok_or(Error::Stalled)?;
    if status.success() { Ok(listing) } else { Err(Error::Failed(status)) }
}

fn ls_files(folder: &Utf8Path) -> Command {
    let mut git = Command::new("git");
    // Inside a Git hook, GIT_DIR, GIT_INDEX_FILE and their like name some other repository.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|n| n.starts_with("GIT_") && !n.starts_with("GIT_CONFIG")) {
            git.env_remove(name);
        }
    }
    git.args(["--no-pager", "--no-optional-locks", "-C", folder.as_str()])
        .args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"])
        .args(["ls-files", "--cached", "-z"])
        // A partial clone would fetch what it lacks, with a program that its settings name.
        .envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "none")])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
    }
    git
}
