//! The scripts that are held outside the workspace.

/// What a script needs in order to run from another folder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mobility {
    /// Nothing: it behaves the same wherever it lies.
    SelfContained,
    /// It is Python that needs its original folder on the import path.
    PythonImports,
}

/// A script that belongs at a workspace path but is kept elsewhere.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Script {
    pub(crate) path: String,
    pub(crate) moved: Option<(String, Mobility)>,
    pub(crate) own_folder: Option<String>,
}

impl Script {
    /// A script that can only be lent. `path` is workspace-relative, with `/` between its parts.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), moved: None, own_folder: None }
    }

    /// Lets commands run the script from the absolute path where it is kept.
    #[must_use]
    pub fn moved_to(mut self, path: impl Into<String>, mobility: Mobility) -> Self {
        self.moved = Some((path.into(), mobility));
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
