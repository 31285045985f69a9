//! Reading many of a workspace's files, on several cores.

use std::num::NonZero;
use std::time::{Duration, SystemTime};
use std::{panic, thread};

use super::Facts;
use crate::machine::{Kind, Machine, RootedDir, Stat};

/// A thread is not worth starting for fewer.
const MIN_FILES_PER_THREAD: usize = 256;
/// The agent's own work needs the machine too.
const MAX_THREADS: usize = 4;

/// The share of [`Facts`] that threads can have, as it remembers nothing.
#[derive(Debug, Clone, Copy)]
pub struct Reader<'a> {
    machine: &'a dyn Machine,
    workspace: &'a RootedDir<'a>,
    began: SystemTime,
    time_limit: Duration,
}

impl Facts<'_> {
    pub fn reader(&self) -> Reader<'_> {
        let (machine, workspace) = (self.machine, &self.workspace);
        Reader { machine, workspace, began: self.now, time_limit: self.session.time_limit }
    }
}

impl Reader<'_> {
    /// What is at the path itself.
    pub fn entry(self, path: &str) -> Option<Stat> {
        self.workspace.stat(path).ok()?
    }

    /// Up to `limit` bytes of the [`entry`](Self::entry) at this path, if it is a file that can be read.
    pub fn head(self, path: &str, entry: &Stat, limit: u64) -> Vec<u8> {
        let read = || self.machine.head(&self.workspace.root().join(path), entry.len.min(limit));
        (entry.kind == Kind::File).then(|| read().ok()).flatten().unwrap_or_default()
    }

    /// How much longer the event may wait.
    pub fn time_left(self) -> Duration {
        let spent = self.machine.now().duration_since(self.began).unwrap_or_default();
        self.time_limit.saturating_sub(spent)
    }
}

/// What `read` makes of each of the `files`, in their order.
pub fn read_each<F: Sync, T: Send>(files: &[F], read: impl Fn(&F) -> T + Sync) -> Vec<T> {
    let read_all = |share: &[F]| share.iter().map(&read).collect::<Vec<_>>();
    let wanted = (files.len() / MIN_FILES_PER_THREAD).min(MAX_THREADS);
    if wanted < 2 {
        return read_all(files);
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(wanted);
    let (own, others) = files.split_at(files.len() / threads);
    thread::scope(|scope| {
        let start = |share| {
            thread::Builder::new().spawn_scoped(scope, move || read_all(share)).or(Err(share))
        };
        let started: Vec<_> = others.chunks(files.len().div_ceil(threads)).map(start).collect();
        let mut results = read_all(own);
        for thread in started {
            results.extend(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|it| panic::resume_unwind(it)),
                // A sandbox may allow no more threads.
                Err(share) => read_all(share),
            });
        }
        results
    })
}
