//! Where in the workspace a path that the person gave really leads.

use camino::{Utf8Path, Utf8PathBuf};

use crate::Interceptor;
use crate::machine::Kind;
use crate::paths::{absolute, file_name, folder_of, folders_of, relative_to};

/// A place in the workspace. Its paths start from the root, and are written with `/`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// As it was given.
    pub named: String,
    /// With the links among its folders resolved. Its last part is never followed.
    pub real: String,
    /// Whether there were any such links.
    pub is_through_link: bool,
}

/// Why no file is read or written at a path.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Unreachable {
    /// By its text or through a link, the first path leaves the second.
    #[error("{0} leads outside the workspace {1}")]
    Outside(Utf8PathBuf, Utf8PathBuf),
    /// A file there could run at Git's next command.
    #[error("{0} leads into .git, which belongs to Git")]
    InsideGit(Utf8PathBuf),
    /// The vault lies in the workspace, and the path in the vault.
    #[error("{0} is inside the vault itself")]
    InsideVault(Utf8PathBuf),
    /// It is the workspace itself.
    #[error("{0} is not a regular file")]
    NotAFile(Utf8PathBuf),
}

impl Interceptor {
    /// `given` is absolute or starts from the workspace, and need not exist.
    pub fn locate(&self, workspace: &Utf8Path, given: &str) -> Result<Place, Unreachable> {
        let machine = &*self.machine;
        let (root, whole) = (machine.real_path(workspace), workspace.join(given));
        let outside = || Unreachable::Outside(given.into(), workspace.into());
        let named = relative_to(workspace, given).or_else(|| {
            let spelling = machine.spelling_of(&root, &whole)?;
            relative_to(spelling, whole.as_str())
        });
        let named = named.ok_or_else(|| match machine.real_path(&whole) == root {
            true => Unreachable::NotAFile(whole.clone()),
            false => outside(),
        })?;
        let is_link = |path: &Utf8Path| machine.stat(path).is_ok_and(|it| it.kind == Kind::Link);
        let mut real =
            machine.real_path(&absolute(&root, folder_of(&named))).join(file_name(&named));
        if !is_link(&real) {
            // Where letter case is ignored, the rules need the name as the disk spells it.
            real = machine.real_path(&real);
        }
        let inside = relative_to(&root, real.as_str()).ok_or_else(outside)?;
        if named.split('/').chain(inside.split('/')).any(is_git_folder) {
            return Err(Unreachable::InsideGit(given.into()));
        }
        if [self.vault.dir(), &self.vault.private_dir()]
            .iter()
            .any(|it| real.starts_with(machine.real_path(it)))
        {
            return Err(Unreachable::InsideVault(given.into()));
        }
        let is_through_link = folders_of(&named).any(|folder| is_link(&absolute(&root, folder)));
        Ok(Place { named, real: inside, is_through_link })
    }
}

/// Windows also reaches `.git` as `.git.`, as `.git::$INDEX_ALLOCATION` and by its short name.
fn is_git_folder(name: &str) -> bool {
    let name = name.split(':').next().unwrap_or(name).trim_end_matches(['.', ' ']);
    name.eq_ignore_ascii_case(".git") || name.eq_ignore_ascii_case("git~1")
}
