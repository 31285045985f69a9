//! Copying an entry back into a workspace.

use std::io::{self, Write};

use camino::{Utf8Path, Utf8PathBuf};
use cap_std::fs_utf8::{Metadata, OpenOptions};

use super::{Location, Workspace, mode_of, temporary_sibling, with_metadata};
use crate::entry::REPLACED;
use crate::error::IoResultExt;
use crate::{Draft, Entry, Error, Guard, Protection, Result, Vault};

/// How to [promote](Vault::promote).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Promote {
    target: Option<Utf8PathBuf>,
    force: bool,
    session_id: Option<String>,
}

impl Promote {
    /// To the entry's original path, and never over another file.
    pub fn new() -> Self {
        Self::default()
    }

    /// The file to write: absolute, or relative to the workspace.
    pub fn target(self, path: impl Into<Utf8PathBuf>) -> Self {
        Self { target: Some(path.into()), ..self }
    }

    /// Overwrite a regular file that holds other bytes, after archiving it.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// The session under which an overwritten file is archived. The default is the entry's.
    pub fn session(self, session_id: impl Into<String>) -> Self {
        Self { session_id: Some(session_id.into()), ..self }
    }
}

/// The answer of [`Vault::promote`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Promoted {
    /// The file's absolute path.
    pub path: Utf8PathBuf,
    /// Its path in the workspace, with `/` separators.
    pub relative_path: String,
    /// Its size.
    pub bytes: u64,
    /// What was there before.
    pub outcome: PromoteOutcome,
    /// The script's latest revision, if that is not the one promoted.
    pub newer_revision: Option<Entry>,
    /// The entry that holds the file which was overwritten.
    pub replaced: Option<Entry>,
}

/// What a promotion found at its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PromoteOutcome {
    /// Nothing.
    Created,
    /// The same bytes, which were left alone.
    AlreadyThere,
    /// Other bytes, which were replaced as asked.
    Overwritten,
}

impl Vault {
    /// Writes the entry's content, checked against its hash, to a file in `workspace`, with its
    /// recorded mode. The entry stays in the vault.
    ///
    /// The target may be in a protected folder that is named outright. It is never outside the
    /// workspace, in `.git`, a link, or in a protected folder that a link leads to.
    pub fn promote(
        &self,
        workspace: &Utf8Path,
        entry: &Entry,
        options: &Promote,
        guard: &dyn Guard,
    ) -> Result<Promoted> {
        let content = self.content(entry)?;
        let workspace = Workspace::open(workspace, self)?;
        let location = match &options.target {
            Some(target) if target.as_str().ends_with(std::path::is_separator) => {
                return Err(Error::NotAFile { path: target.clone() });
            }
            Some(target) => workspace.locate(target)?,
            None => workspace.original_location(entry)?,
        };
        if location.through_link
            && guard.judge(&location.real).protection == Some(Protection::ProtectedFolder)
        {
            let Location { named, real, .. } = location;
            return Err(Error::LinkIntoProtected { path: named.into(), real });
        }
        let newer_revision = self.newer_revision(entry)?.filter(|newer| !newer.was_replaced());

        let (path, relative) = (workspace.absolute(&location), location.real);
        let found = workspace.dir.symlink_metadata(&relative).if_present().at("examine", &path)?;
        let mut replaced = None;
        let outcome = match found {
            None => {
                workspace.create(&relative, &content, entry.mode()).at("write", &path)?;
                PromoteOutcome::Created
            }
            Some(found) if !found.is_file() => return Err(Error::NotAFile { path }),
            Some(found) if workspace.holds(&relative, &content).at("read", &path)? => {
                if entry.is_executable() {
                    workspace.make_executable(&relative, &found).at("set the mode of", &path)?;
                }
                PromoteOutcome::AlreadyThere
            }
            Some(found) if options.force => {
                let session = options.session_id.as_deref().unwrap_or(entry.session_id());
                let draft = Draft::new(session, path.as_str(), REPLACED)
                    .workspace(&workspace.root)
                    .reason(format!("overwritten when {} was promoted", entry.id()));
                let old = workspace.read(&relative, self.entry_limit().saturating_add(1));
                let old = old.at("read", &path)?;
                if old.len() as u64 > self.entry_limit() {
                    return Err(Error::TooLargeToReplace { path, limit: self.entry_limit() });
                }
                replaced = Some(self.record(&with_metadata(draft, &found), &old)?.entry);
                let mode = entry.mode().or(mode_of(&found));
                workspace.replace(&relative, &old, &content, mode).at("replace", &path)?;
                PromoteOutcome::Overwritten
            }
            Some(_) => return Err(Error::TargetExists { path }),
        };
        let bytes = content.len() as u64;
        Ok(Promoted { path, relative_path: relative, bytes, outcome, newer_revision, replaced })
    }
}

impl Workspace {
    fn original_location(&self, entry: &Entry) -> Result<Location> {
        let needs_target = || Error::NeedsTarget {
            id: entry.id().to_owned(),
            original_path: entry.original_path().to_owned(),
        };
        let path = Utf8Path::new(entry.original_path());
        if entry.is_inline() || !path.is_absolute() || self.below_root(path).is_none() {
            return Err(needs_target());
        }
        self.locate(path)
    }

    /// Fails if the name is taken, and leaves no partial file.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
    fn create(&self, relative: &str, content: &[u8], mode: Option<u32>) -> io::Result<()> {
        if let Some((folder, _)) = relative.rsplit_once('/') {
            self.dir.create_dir_all(folder)?;
        }
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        cap_std::fs::OpenOptionsExt::mode(&mut options, mode.unwrap_or(0o666) & 0o777 | 0o400);
        let mut file = self.dir.open_with(relative, options.write(true).create_new(true))?;
        let written = file.write_all(content).and_then(|()| file.sync_all());
        drop(file);
        written.inspect_err(|_| drop(self.dir.remove_file(relative)))
    }

    /// By rename, so that a failure leaves the old file, and its other hard links keep it.
    fn replace(&self, relative: &str, old: &[u8], new: &[u8], mode: Option<u32>) -> io::Result<()> {
        let next = temporary_sibling(relative);
        self.create(&next, new, mode)?;
        let replaced = match self.holds(relative, old) {
            Ok(true) => self.dir.rename(&next, &self.dir, relative),
            Ok(false) => Err(io::Error::other("it changed while it was being archived")),
            Err(error) => Err(error),
        };
        replaced.inspect_err(|_| drop(self.dir.remove_file(next)))
    }

    /// Lets whoever may read the file run it.
    #[cfg(unix)]
    fn make_executable(&self, relative: &str, found: &Metadata) -> io::Result<()> {
        use cap_std::fs::{Permissions, PermissionsExt};

        let Some(mode) = mode_of(found).filter(|mode| mode & 0o111 == 0) else { return Ok(()) };
        self.dir.set_permissions(relative, Permissions::from_mode(mode | (mode & 0o444) >> 2))
    }

    #[cfg(not(unix))]
    fn make_executable(&self, _: &str, _: &Metadata) -> io::Result<()> {
        Ok(())
    }
}
