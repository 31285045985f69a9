//! The settled paths of a workspace. Few events need them, so they are read on demand, and each parsed on its own.
//!
//! A line is a letter for the path's standing, the path as a JSON string, and its record, with tabs between them.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use camino::Utf8PathBuf;

use super::{StateDir, key};
use crate::error::{Error, Result};
use crate::machine::{Machine, Put};
use crate::model::{Grounds, Record, Settled, Standing, Verdict};

const FILE: &str = "v3/paths.tsv";
const LETTERS: [(&str, Standing); 3] =
    [("s", Standing::Stored), ("k", Standing::Kept), ("n", Standing::Named)];
/// Past this many verdicts, the oldest of those that nobody asked for are forgotten.
const MAX_VERDICTS: usize = 10_000;

type Rows = BTreeMap<String, (Standing, String)>;

#[derive(Debug)]
pub struct Catalog {
    machine: Arc<dyn Machine>,
    dir: Utf8PathBuf,
    /// With why the file could not be read, in which case it must not be replaced.
    rows: OnceLock<(Rows, Option<String>)>,
    is_changed: bool,
}

impl Catalog {
    pub fn of(machine: Arc<dyn Machine>, dir: &StateDir<'_>) -> Self {
        Self { machine, dir: dir.path().to_owned(), rows: OnceLock::new(), is_changed: false }
    }

    /// One that takes the place of whatever is on disk.
    pub fn empty(machine: Arc<dyn Machine>, dir: &StateDir<'_>) -> Self {
        Self { rows: OnceLock::from((Rows::new(), None)), ..Self::of(machine, dir) }
    }

    fn rows(&self) -> &Rows {
        let read = || match read(&StateDir::at(&*self.machine, &self.dir)) {
            Ok(rows) => (rows, None),
            Err(error) => (Rows::new(), Some(error.to_string())),
        };
        &self.rows.get_or_init(read).0
    }

    /// Fails if the file is there but cannot be read. Until then, such a catalog looks empty.
    pub fn check(&self) -> Result<()> {
        self.rows();
        let Some((_, Some(cause))) = self.rows.get() else { return Ok(()) };
        Err(Error::Io { path: self.dir.clone(), cause: std::io::Error::other(cause.clone()) })
    }

    pub fn standing(&self, path: &str) -> Option<Standing> {
        self.rows().get(path).map(|(standing, _)| *standing)
    }

    pub fn paths(&self, standing: Standing) -> impl Iterator<Item = &str> {
        self.rows().iter().filter(move |(_, row)| row.0 == standing).map(|(path, _)| &**path)
    }

    pub fn stored(&self, path: &str) -> Option<Box<Record>> {
        let (_, json) = self.rows().get(path).filter(|row| row.0 == Standing::Stored)?;
        serde_json::from_str(json).ok()
    }

    /// The stored files that lie below this folder.
    pub fn stored_below<'c>(&'c self, folder: &str) -> impl Iterator<Item = &'c str> + use<'c> {
        let below = self.rows().range(crate::paths::all_below(folder));
        below.filter(|(_, row)| row.0 == Standing::Stored).map(|(path, _)| &**path)
    }

    pub fn verdict(&self, path: &str) -> Option<Verdict> {
        let (_, json) = self.rows().get(path).filter(|row| row.0 != Standing::Stored)?;
        let verdict: Verdict = serde_json::from_str(json).ok()?;
        Some(Verdict { judged: verdict.judged.at(path.to_owned()), ..verdict })
    }

    pub fn verdicts(&self, standing: Standing) -> impl Iterator<Item = Verdict> {
        self.paths(standing).filter_map(|path| self.verdict(path))
    }

    pub fn is_promoted(&self, path: &str) -> bool {
        self.verdict(path).is_some_and(|it| it.grounds() == Some(Grounds::Promoted))
            || self.standing(&hashed(&key(path))).is_some()
    }

    /// Whether the catalog says just this of the path.
    pub fn has(&self, path: &str, settled: &Settled) -> bool {
        self.rows().get(path) == row_of(settled).as_ref()
    }

    pub fn set(&mut self, path: &str, settled: Option<&Settled>) {
        let row = settled.and_then(row_of);
        if self.rows().get(path) != row.as_ref()
            && let Some((rows, _)) = self.rows.get_mut()
        {
            match row {
                Some(row) => rows.insert(path.to_owned(), row),
                None => rows.remove(path),
            };
            self.is_changed = true;
        }
    }

    /// When it was last saved.
    pub fn saved_at(&self) -> Option<SystemTime> {
        self.machine.stat(&self.dir.join(FILE)).ok().map(|stat| stat.modified)
    }

    /// It is always synced: a power cut must not empty the only record of what is wanted.
    pub fn save(&mut self) -> Result<()> {
        if !self.is_changed {
            return Ok(());
        }
        self.check()?;
        self.forget_oldest();
        let mut text = String::new();
        for (path, (standing, json)) in self.rows() {
            let letter = LETTERS.iter().find(|it| it.1 == *standing).map_or("", |it| it.0);
            text.extend([letter, "\t", &serde_json::json!(path).to_string(), "\t", json, "\n"]);
        }
        let how = Put { replace: true, sync: true, ..Put::default() };
        StateDir::at(&*self.machine, &self.dir).dir.put(FILE, text.as_bytes(), how)?;
        self.is_changed = false;
        Ok(())
    }

    fn forget_oldest(&mut self) {
        if self.rows().values().filter(|row| row.0 != Standing::Stored).count() <= MAX_VERDICTS {
            return;
        }
        let all = self.verdicts(Standing::Kept).chain(self.verdicts(Standing::Named));
        let mut unasked: Vec<_> = all.filter(|it| it.grounds().is_none()).collect();
        unasked.sort_by_key(|it| std::cmp::Reverse((it.is_wanted(), it.time)));
        unasked.iter().skip(MAX_VERDICTS * 9 / 10).for_each(|it| self.set(&it.judged.path, None));
    }
}

/// Versions 0.4 and 0.5 kept only the hash of a promoted path. No file has the name that it is filed under here.
pub(super) fn hashed(key: &str) -> String {
    format!("\0{key}")
}

pub(super) fn stored_in(dir: &StateDir<'_>) -> Vec<Record> {
    let rows = read(dir).unwrap_or_default().into_values().filter(|row| row.0 == Standing::Stored);
    rows.filter_map(|(_, json)| serde_json::from_str(&json).ok()).collect()
}

fn row_of(settled: &Settled) -> Option<(Standing, String)> {
    let json = match settled {
        Settled::Stored(record) => serde_json::to_string(record),
        Settled::Judged(verdict) => serde_json::to_string(verdict),
    };
    Some((settled.standing(), json.ok()?))
}

/// A damaged line costs only its own path.
fn read(dir: &StateDir<'_>) -> Result<Rows> {
    let bytes = dir.dir.bytes(FILE, u64::MAX)?.unwrap_or_default();
    let row = |line: &str| {
        let (letter, rest) = line.split_once('\t')?;
        let (path, json) = rest.split_once('\t')?;
        let (_, standing) = LETTERS.iter().find(|it| it.0 == letter)?;
        Some((serde_json::from_str(path).ok()?, (*standing, json.to_owned())))
    };
    Ok(String::from_utf8_lossy(&bytes).lines().filter_map(row).collect())
}
