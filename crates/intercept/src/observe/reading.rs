//! Reading a workspace's files from any thread.

use std::time::{Duration, SystemTime};

use super::Facts;
use crate::machine::{Kind, Machine, RootedDir, Stat};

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
