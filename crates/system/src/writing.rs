//! Writing a file so that no reader sees a part of it, and making it last.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};

use camino::{Utf8Path, Utf8PathBuf};
use tempfile::NamedTempFile;

use crate::real_path;

/// Flushes a file or folder as far as its disk can. A disk that has no such operation is no error.
pub fn sync(file: &File) -> io::Result<()> {
    let flushed = file.sync_all();
    // That was `F_FULLFSYNC`, which shares refuse though they have `fsync`.
    #[cfg(target_vendor = "apple")]
    let flushed = flushed.or_else(|error| match is_not_offered(&error) {
        true => Ok(rustix::fs::fsync(file)?),
        false => Err(error),
    });
    flushed.or_else(|error| if is_not_offered(&error) { Ok(()) } else { Err(error) })
}

fn is_not_offered(error: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = [rustix::io::Errno::NOTSUP, rustix::io::Errno::NOTTY].map(|it| it.raw_os_error());
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(windows)]
    let codes = [1, 50];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

/// Replaces a file of our own in one step. Only its owner can read it, and it is not synced.
pub fn replace(path: &Utf8Path, bytes: &[u8]) -> io::Result<()> {
    let mut next = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    next.write_all(bytes)?;
    next.persist(path)?;
    Ok(())
}

/// The next content of a person's file, synced and waiting beside it. Dropping it changes nothing.
#[derive(Debug)]
pub struct Replacement {
    next: NamedTempFile,
    path: Utf8PathBuf,
}

impl Replacement {
    /// A link stays a link, the mode is kept, and a read-only file is refused. A new file is
    /// `private`, or else has the usual mode.
    pub fn prepare(path: &Utf8Path, bytes: &[u8], private: bool) -> io::Result<Self> {
        let path = real_path(path);
        if path.is_symlink() {
            return Err(io::Error::other("it is a link that leads nowhere"));
        }
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        if let Some(usual) = usual_permissions().filter(|_| !private) {
            builder.permissions(usual);
        }
        let mut next = builder.tempfile_in(folder)?;
        if let Ok(old) = path.metadata() {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            next.as_file().set_permissions(old.permissions())?;
        }
        next.write_all(bytes)?;
        sync(next.as_file())?;
        Ok(Self { next, path })
    }

    /// Puts it in the file's place, in one step.
    pub fn commit(self) -> io::Result<()> {
        self.next.persist(self.path)?;
        Ok(())
    }
}

/// What a new file gets before the umask applies, where there is such a thing.
fn usual_permissions() -> Option<fs::Permissions> {
    #[cfg(unix)]
    return Some(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    #[cfg(not(unix))]
    None
}
