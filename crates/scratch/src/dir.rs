//! Where a session's scratch files live.

use std::fs;

use camino::{Utf8Path, Utf8PathBuf};

use crate::{Error, clean_segment};

/// The shell variable that names the session's scratch folder.
pub const SCRATCH_VARIABLE: &str = "DSH_SCRATCH";
/// The shell variable that names the vault.
pub const VAULT_VARIABLE: &str = "DSH_VAULT";

pub(crate) const ROOT_NAME: &str = "dsh-scratch";
/// Marks a session folder as ours, since a configured root may hold other things too.
pub(crate) const MARKER: &str = ".scratch-vault";
pub(crate) const INLINE: &str = "_inline";
const MIRROR: &str = "workspace";

/// The default scratch root below the system's temporary folder.
pub fn default_root() -> Utf8PathBuf {
    default_root_in(Utf8Path::new(&std::env::temp_dir().to_string_lossy()))
}

/// The default scratch root below `temp`. Each Unix user has their own, as `/tmp` is shared.
pub fn default_root_in(temp: &Utf8Path) -> Utf8PathBuf {
    #[cfg(unix)]
    return temp.join(format!("{ROOT_NAME}-{}", rustix::process::geteuid().as_raw()));
    // Hosts ask for approval of every path that holds a short name such as `ABCDEF~1`.
    #[cfg(not(unix))]
    return Utf8Path::new(
        &dunce::canonicalize(temp).unwrap_or_else(|_| temp.into()).to_string_lossy(),
    )
    .join(ROOT_NAME);
}

/// One session's scratch folder: `$DSH_SCRATCH`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScratchDir {
    path: Utf8PathBuf,
}

impl ScratchDir {
    /// Names the folder of `session` below `root`. Touches nothing on disk.
    pub fn new(root: &Utf8Path, session: &str) -> Self {
        Self { path: root.join(&*clean_segment(session)) }
    }

    /// The folder itself.
    pub fn path(&self) -> &Utf8Path {
        &self.path
    }

    /// Where the script at this workspace-relative path, written with `/`, is kept.
    pub fn path_for(&self, relative: &str) -> Utf8PathBuf {
        self.path.join(Self::place_of(relative))
    }

    /// [`path_for`](Self::path_for), relative to the folder.
    pub fn place_of(relative: &str) -> Utf8PathBuf {
        let mut place = Utf8PathBuf::from(MIRROR);
        relative.split('/').for_each(|segment| place.push(&*clean_segment(segment)));
        place
    }

    /// Whether a path relative to the folder is one that a [`Launch`](crate::Launch) saved.
    pub fn is_inline(place: &str) -> bool {
        Utf8Path::new(place).starts_with(INLINE)
    }

    /// Makes the folder if it is missing, and checks that it is private to this user.
    pub fn create(&self) -> Result<(), Error> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.path).map_err(Error::at(&self.path))?;
        self.check_private()?;
        let marker = self.path.join(MARKER);
        match fs::File::create_new(&marker) {
            Err(cause) if cause.kind() != std::io::ErrorKind::AlreadyExists => {
                Err(Error::at(&marker)(cause))
            }
            _ => Ok(()),
        }
    }

    #[cfg(unix)]
    fn check_private(&self) -> Result<(), Error> {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};

        let user = rustix::process::geteuid().as_raw();
        // Whoever owns the root can swap the folders in it.
        let root = self.path.parent().unwrap_or(&self.path);
        for found in [root.symlink_metadata(), root.metadata()] {
            if ![user, 0].contains(&found.map_err(Error::at(root))?.uid()) {
                return Err(Error::NotPrivate { path: root.to_owned() });
            }
        }
        let found = self.path.symlink_metadata().map_err(Error::at(&self.path))?;
        if !found.is_dir() || found.uid() != user {
            return Err(Error::NotPrivate { path: self.path.clone() });
        }
        if found.mode() & 0o777 != 0o700 {
            fs::set_permissions(&self.path, fs::Permissions::from_mode(0o700))
                .map_err(Error::at(&self.path))?;
        }
        Ok(())
    }

    #[cfg(not(unix))]
    fn check_private(&self) -> Result<(), Error> {
        let found = self.path.symlink_metadata().map_err(Error::at(&self.path))?;
        if found.is_dir() { Ok(()) } else { Err(Error::NotPrivate { path: self.path.clone() }) }
    }
}
