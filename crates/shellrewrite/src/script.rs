//! The scripts that are held outside the workspace.

/// A script that belongs at a workspace path but is kept elsewhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    pub(crate) path: String,
    pub(crate) moved: Option<String>,
    pub(crate) own_folder: Option<String>,
    pub(crate) scratch_folder: Option<String>,
    pub(crate) only_by_name: bool,
}

impl Script {
    /// A script that can only be lent. `path` is workspace-relative, with `/` between its parts.
    pub fn new(path: impl Into<String>) -> Self {
        let path = path.into();
        Self { path, moved: None, own_folder: None, scratch_folder: None, only_by_name: false }
    }

    /// With `true`, the script counts as gone, and only a command that names it gets it: by its
    /// path, by a pattern with part of its name, or by its [own](Self::own_folder) or
    /// [scratch](Self::scratch_folder) folder. A command that starts by replacing it whole does not.
    #[must_use]
    pub fn only_by_name(mut self, only_by_name: bool) -> Self {
        self.only_by_name = only_by_name;
        self
    }

    /// Names a workspace-relative folder above the script that is meant for throwaway files, though
    /// it may hold others too. To name it, or a folder between the two, is to name the script.
    #[must_use]
    pub fn scratch_folder(mut self, folder: impl Into<String>) -> Self {
        self.scratch_folder = Some(folder.into());
        self
    }

    /// Lets commands run the script from the absolute path where it is kept. It must behave the same
    /// wherever it lies.
    #[must_use]
    pub fn moved_to(mut self, path: impl Into<String>) -> Self {
        self.moved = Some(path.into());
        self
    }

    /// Names a workspace-relative folder above the script that exists only for held scripts, and so
    /// may be absent from disk. The folders between it and the script count as such too.
    #[must_use]
    pub fn own_folder(mut self, folder: impl Into<String>) -> Self {
        let folder = folder.into();
        if self.own_folder.as_ref().is_none_or(|known| folder.len() < known.len()) {
            self.own_folder = Some(folder);
        }
        self
    }
}
