//! Whether a folder is thrown away at a restart, or with its container.

use camino::Utf8Path;

/// Whether the disk that `folder` is or would be on gets wiped while that of `other` stays: memory
/// before a container's own layer, and that before a real disk or a volume.
#[cfg(target_os = "linux")]
pub fn is_wiped_before(folder: &Utf8Path, other: &Utf8Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let device = |path: &Utf8Path| Some(path.metadata().ok()?.dev());
    let Some(folder) = folder.ancestors().find(|it| it.exists()) else { return false };
    if device(folder) == device(other) {
        return false;
    }
    let in_container =
        ["/.dockerenv", "/run/.containerenv"].iter().any(|it| Utf8Path::new(it).exists());
    let lifetime = |path: &Utf8Path| {
        let kind = rustix::fs::statfs(path.as_std_path()).ok()?.f_type;
        Some(Lifetime::of(kind as u32, in_container && device(path) == device("/".into())))
    };
    lifetime(folder).zip(lifetime(other)).is_some_and(|(own, others)| own < others)
}

/// Only Linux has such disks where a home folder may be.
#[cfg(not(target_os = "linux"))]
pub fn is_wiped_before(_: &Utf8Path, _: &Utf8Path) -> bool {
    false
}

#[cfg(target_os = "linux")]
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Lifetime {
    UntilRestart,
    UntilRebuild,
    Lasting,
}

#[cfg(target_os = "linux")]
impl Lifetime {
    /// `kind` is a magic number of `statfs(2)`.
    fn of(kind: u32, is_root_of_container: bool) -> Self {
        const TMPFS: u32 = 0x0102_1994;
        const RAMFS: u32 = 0x8584_58f6;
        const OVERLAY: u32 = 0x794c_7630;
        match kind {
            TMPFS | RAMFS => Self::UntilRestart,
            OVERLAY => Self::UntilRebuild,
            _ if is_root_of_container => Self::UntilRebuild,
            _ => Self::Lasting,
        }
    }
}
