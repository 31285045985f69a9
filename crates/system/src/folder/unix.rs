//! cap-std resolves each path from the folder's own descriptor.

use std::fs::File;
use std::io;

use camino::Utf8Path;
use cap_std::fs::OpenOptionsExt;
use cap_std::fs_utf8::{Dir, OpenOptions};
use rustix::fs::OFlags;

use super::Access;

#[derive(Debug)]
pub struct Folder(Dir);

impl Folder {
    pub fn open(root: &Utf8Path) -> io::Result<Self> {
        Dir::open_ambient_dir(root, cap_std::ambient_authority()).map(Self)
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.symlink_metadata(path).is_ok()
    }

    pub fn file(&self, path: &str, access: Access) -> io::Result<File> {
        let mut options = OpenOptions::new();
        options.read(access == Access::Read).write(access != Access::Read);
        // Opening a pipe would wait for its other end.
        options.custom_flags((OFlags::NONBLOCK | OFlags::NOCTTY).bits().cast_signed());
        Ok(self.0.open_with(path, options.create_new(access == Access::CreateNew))?.into_std())
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.0.rename(from, &self.0, to)
    }

    pub fn hard_link(&self, from: &str, to: &str) -> io::Result<()> {
        self.0.hard_link(from, &self.0, to)
    }

    #[cfg(any(target_os = "linux", target_vendor = "apple"))]
    pub fn exchange(&self, one: &str, other: &str) -> io::Result<()> {
        use rustix::fs::{RenameFlags, renameat_with};

        let [(folder, one), (_, other)] =
            [one, other].map(|path| path.rsplit_once('/').unwrap_or((".", path)));
        let folder = self.0.open_dir(folder)?;
        Ok(renameat_with(&folder, one, &folder, other, RenameFlags::EXCHANGE)?)
    }

    pub fn remove_file(&self, path: &str) -> io::Result<()> {
        self.0.remove_file(path)
    }

    pub fn make_folder(&self, path: &str) -> io::Result<()> {
        self.0.create_dir_all(path)
    }

    pub fn remove_folder(&self, path: &str) -> io::Result<()> {
        self.0.remove_dir(path)
    }

    pub fn remove_tree(&self, path: &str) -> io::Result<()> {
        self.0.remove_dir_all(path)
    }
}
