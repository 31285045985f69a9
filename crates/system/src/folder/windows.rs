//! cap-std can change nothing on a share, and refuses names such as `nul`. So paths are used in
//! their long form, while a handle keeps the folder in which they end from being swapped.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use camino::Utf8Path;

use super::Access;

const SHARE_READ_AND_WRITE: u32 = 0x1 | 0x2;
/// `FILE_FLAG_BACKUP_SEMANTICS`, without which no folder opens.
const ALSO_FOLDERS: u32 = 0x0200_0000;
/// `ERROR_ACCESS_DENIED` and `ERROR_SHARING_VIOLATION`.
const IN_USE: [i32; 2] = [5, 32];
/// A virus scanner or an indexer looks at each new file for a moment.
const PATIENCE: Duration = Duration::from_millis(300);

/// Its real path, in the long form.
#[derive(Debug)]
pub struct Folder(PathBuf);

struct Place {
    path: PathBuf,
    _folder: File,
}

impl AsRef<Path> for Place {
    fn as_ref(&self) -> &Path {
        &self.path
    }
}

impl Folder {
    pub fn open(root: &Utf8Path) -> io::Result<Self> {
        root.canonicalize().map(Self)
    }

    /// The path itself, which may be a link.
    fn place(&self, path: &str) -> io::Result<Place> {
        let mut named = self.0.clone();
        for name in path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")) {
            // A colon would name a drive or a stream.
            if name == ".." || name.contains(':') {
                return Err(leads_out());
            }
            named.push(name);
        }
        let (Some(folder), Some(name)) = (named.parent(), named.file_name()) else {
            return Err(leads_out());
        };
        let mut options = OpenOptions::new();
        let held = options
            .read(true)
            .share_mode(SHARE_READ_AND_WRITE)
            .custom_flags(ALSO_FOLDERS)
            .open(folder)?;
        Ok(Place { path: self.inside(folder)?.join(name), _folder: held })
    }

    /// Where the path leads.
    fn target(&self, path: &str) -> io::Result<Place> {
        let mut place = self.place(path)?;
        if place.path.is_symlink() {
            place.path = self.inside(&place.path)?;
        }
        Ok(place)
    }

    fn inside(&self, path: &Path) -> io::Result<PathBuf> {
        Some(path.canonicalize()?).filter(|real| real.starts_with(&self.0)).ok_or_else(leads_out)
    }

    pub fn has(&self, path: &str) -> bool {
        self.place(path).and_then(fs::symlink_metadata).is_ok()
    }

    pub fn file(&self, path: &str, access: Access) -> io::Result<File> {
        let is_new = access == Access::CreateNew;
        let place = if is_new { self.place(path) } else { self.target(path) }?;
        let mut options = OpenOptions::new();
        options.read(access == Access::Read).write(access != Access::Read);
        options.create_new(is_new).open(&place)
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let (from, to) = (self.place(from)?, self.place(to)?);
        patiently(|| fs::rename(&from, &to))
    }

    pub fn hard_link(&self, from: &str, to: &str) -> io::Result<()> {
        fs::hard_link(self.place(from)?, self.place(to)?)
    }

    pub fn remove_file(&self, path: &str) -> io::Result<()> {
        let place = self.place(path)?;
        patiently(|| fs::remove_file(&place))
    }

    pub fn make_folder(&self, path: &str) -> io::Result<()> {
        let ends = path.match_indices(['/', '\\']).map(|(end, _)| end).chain([path.len()]);
        ends.filter(|end| *end > 0)
            .try_for_each(|end| fs::create_dir_all(self.target(&path[..end])?))
    }

    pub fn remove_folder(&self, path: &str) -> io::Result<()> {
        fs::remove_dir(self.place(path)?)
    }

    pub fn remove_tree(&self, path: &str) -> io::Result<()> {
        fs::remove_dir_all(self.place(path)?)
    }
}

fn leads_out() -> io::Error {
    io::Error::new(ErrorKind::PermissionDenied, "the path leads out of its folder")
}

fn patiently(change: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let began = Instant::now();
    loop {
        match change() {
            Err(error)
                if error.raw_os_error().is_some_and(|code| IN_USE.contains(&code))
                    && began.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}
