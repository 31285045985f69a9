//! What the classifier asks its caller.

/// What is known about a workspace. Each question is asked only when the verdict depends on it,
/// and those about Git only after a name has matched.
///
/// Paths start from the workspace root and use `/`. The root itself is `""`.
#[allow(unused_variables)]
pub trait Facts {
    /// Whether the path being judged is on disk, as any kind of entry.
    fn exists(&self, relative: &str) -> bool {
        false
    }

    /// Whether another path is on disk, such as a manifest or a package's `__init__.py`.
    fn neighbour_exists(&self, relative: &str) -> bool {
        self.exists(relative)
    }

    /// Whether `test` accepts the name of any entry of `folder`; `None` if it cannot be listed.
    fn any_entry(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> Option<bool> {
        None
    }

    /// Whether the user's own message names the path being judged.
    fn named_by_user(&self, relative: &str) -> bool {
        false
    }

    /// Whether the path being judged was promoted from the vault.
    fn promoted(&self, relative: &str) -> bool {
        false
    }

    /// Whether Git tracks the path being judged.
    fn tracked(&self, relative: &str) -> bool {
        false
    }

    /// Whether `test` accepts the name of any file that Git tracks directly in `folder`.
    fn any_tracked_in(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        false
    }

    /// Whether `test` accepts any file that Git tracks at any depth below `folder`, given as a
    /// path from that folder.
    fn any_tracked_below(&self, folder: &str, test: &dyn Fn(&str) -> bool) -> bool {
        self.any_tracked_in(folder, test)
    }

    /// Whether the answers about Git so far were cautious guesses, because Git gave none.
    fn git_failed(&self) -> bool {
        false
    }
}
