//! The files that a command deletes.

use super::{Arg, Walker};
use crate::facts::{Removal, Role};

impl Walker<'_> {
    /// A file is deleted, or a folder with all that it holds.
    pub fn delete(&mut self, path: &Arg<'_>, removal: Removal) {
        let is_from_listing = path.text == "\0" && self.delete_listed();
        let used = self.noted(Role::Tree { changes: true }, path).filter(|_| !is_from_listing);
        self.facts.removals.extend(used.map(|used| (used, removal)));
    }

    /// What the listings that reach the current command name is deleted. Says whether there are
    /// some, and nothing else that could bring names.
    pub fn delete_listed(&mut self) -> bool {
        let start = self.frame.input().max(self.pending.deleted_until);
        self.pending.deleted_until = self.facts.uses.len();
        let (mut has_listings, mut has_others) = (false, false);
        for index in start..self.facts.uses.len() {
            let used = &self.facts.uses[index];
            // An unknown word here is a name from the same listing.
            if self.facts.text(self.command, &used.text) == "\0" {
                continue;
            }
            if used.role.is_listing() || used.role == Role::Fed {
                self.facts.removals.push((index, Removal::Deleted));
                has_listings = true;
            } else {
                has_others |= !matches!(used.role, Role::Enter | Role::Pathspec { .. });
            }
        }
        has_listings && !has_others
    }
}
