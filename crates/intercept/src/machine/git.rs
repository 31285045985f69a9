//! Running `git`, without letting a repository run anything of its own.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is the seam")]

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use camino::Utf8Path;

/// Listings give paths from the folder that Git runs in, each ending in a NUL.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GitQuery<'a> {
    Tracked,
    /// Those that are not ignored. A nested repository is listed as its folder, with a `/`.
    Untracked,
    /// Both, each path after a letter and a space: `?` for an untracked one.
    All,
    /// Succeeds if this path is ignored.
    Ignores(&'a str),
    /// Those of these paths that it has a rule to ignore, one on each line, after `./`.
    IgnoredAmong(&'a [String]),
    /// The untracked files `below` these folders, or anywhere, with the folders named in `without` taken as ignored.
    /// Either those that are ignored, of which a whole folder ends in `/`, or the others.
    Others {
        below: &'a [String],
        ignored: bool,
        without: &'a [&'a str],
    },
    /// The paths that the index has and the last commit does not. It fails if there is no commit.
    OnlyStaged,
    /// The paths in the commits and the stashes that were made since this Unix time.
    CommittedSince(u64),
    /// Enters these paths in the index with no content, so that no commit has them.
    Intend(&'a [String]),
    /// Has `git add` pass over these paths of the index.
    Skip(&'a [String]),
    /// The index: each path after its mode, its object, its stage and a tab.
    Staged,
    /// Takes these paths out of the index.
    Unstage(&'a [String]),
    /// Puts these into the index, each as `mode,object,path`.
    Stage(&'a [String]),
    /// What the index has for this path.
    Blob(&'a str),
    /// These arguments, with Git's variables passed on: in a hook they name the index that is being committed.
    OfCommit(&'a [&'a str]),
    /// `hg status` with these options, which gives listings of the same form.
    Mercurial(&'static str),
}

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    #[error("`git ls-files` failed ({0}); run it in the workspace to see why")]
    Failed(String),
    #[error("`git ls-files` gave no answer in time")]
    Stalled,
}

pub fn run(folder: &Utf8Path, query: GitQuery, timeout: Duration) -> Result<Vec<u8>, GitError> {
    let mut child = command(folder, query).spawn()?;
    let mut stdout = child.stdout.take().ok_or_else(|| io::Error::other("no output"))?;
    let (sender, receiver) = mpsc::channel();
    let reader = thread::Builder::new().spawn(move || {
        let mut listing = Vec::new();
        let _ = sender.send(stdout.read_to_end(&mut listing).map(|_| listing));
    });
    let answer = reader.and_then(|_| receiver.recv_timeout(timeout).ok().transpose());
    if !matches!(answer, Ok(Some(_))) {
        let _ = child.kill();
    }
    let status = child.wait()?;
    let listing = answer?.ok_or(GitError::Stalled)?;
    if status.success() { Ok(listing) } else { Err(GitError::Failed(status.to_string())) }
}

fn command(folder: &Utf8Path, query: GitQuery) -> Command {
    let mut git =
        if let GitQuery::Mercurial(_) = query { mercurial(folder) } else { git(folder, query) };
    git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    match query {
        GitQuery::Tracked => git.args(["ls-files", "-z", "--cached"]),
        GitQuery::Untracked => git.args(["ls-files", "-z", "--others", "--exclude-standard"]),
        GitQuery::All => {
            git.args(["ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"])
        }
        GitQuery::Ignores(path) => git.args(["check-ignore", "--quiet", "--", path]),
        GitQuery::IgnoredAmong(paths) => git
            .args(["-c", "core.quotePath=false", "check-ignore", "--no-index", "--"])
            .args(paths.iter().map(|path| format!("./{path}"))),
        GitQuery::Others { below, ignored, without } => git
            .args(["--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard"])
            .args(without.iter().map(|name| format!("--exclude={name}/")))
            .args(["--ignored", "--directory"].iter().filter(|_| ignored))
            .arg("--")
            .args(below),
        GitQuery::OnlyStaged => git
            .args(["diff-index", "--cached", "--no-renames", "--diff-filter=A", "--name-only"])
            .args(["--relative", "-z", "HEAD", "--"]),
        GitQuery::CommittedSince(time) => git
            .args([
                "log",
                "--all",
                "--reflog",
                "--root",
                "--no-show-signature",
                "--no-renames",
                "--format=",
            ])
            .args(["--name-only", "--relative", "-z", &format!("--max-age={time}")]),
        GitQuery::Intend(paths) => {
            git.args(["--literal-pathspecs", "add", "--intent-to-add", "--force", "--"]).args(paths)
        }
        GitQuery::Skip(paths) => git.args(["update-index", "--skip-worktree", "--"]).args(paths),
        GitQuery::Blob(path) => git.args(["cat-file", "blob", &format!(":{path}")]),
        GitQuery::OfCommit(arguments) => git.args(arguments),
        GitQuery::Mercurial(options) => git.args(["status", "--print0", options, "."]),
        GitQuery::Staged => git.args(["ls-files", "-z", "--stage"]),
        GitQuery::Unstage(paths) => git.args(["update-index", "--force-remove", "--"]).args(paths),
        GitQuery::Stage(entries) => git
            .args(["update-index", "--add"])
            .args(entries.iter().flat_map(|it| ["--cacheinfo", it])),
    };
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
    }
    git
}

fn git(folder: &Utf8Path, query: GitQuery) -> Command {
    let mut git = Command::new("git");
    // Inside a Git hook, GIT_DIR, GIT_INDEX_FILE and their like name some other repository.
    for (name, _) in std::env::vars_os().filter(|_| !matches!(query, GitQuery::OfCommit(_))) {
        if name.to_str().is_some_and(|n| n.starts_with("GIT_") && !n.starts_with("GIT_CONFIG")) {
            git.env_remove(name);
        }
    }
    git.args(["--no-pager", "--no-optional-locks", "-C", folder.as_str()])
        .args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"])
        // A partial clone would fetch what it lacks, with a program that its settings name.
        .envs([("GIT_NO_LAZY_FETCH", "1"), ("GIT_ALLOW_PROTOCOL", "none")]);
    git
}

fn mercurial(folder: &Utf8Path) -> Command {
    let mut hg = Command::new("hg");
    // The repository's own settings could name hooks and extensions.
    hg.envs([("HGPLAIN", "1"), ("HGRCSKIPREPO", "1"), ("HGENCODING", "utf-8")]).args([
        "--cwd",
        folder.as_str(),
        "--config",
        "ui.slash=true",
    ]);
    hg
}
