//! The text, listings and files that reach a command through a pipe, a substitution or `<`.

use std::collections::BTreeSet;

use super::{Arg, Walker};
use crate::facts::{Handling, Role};

/// What has been printed and not yet acted on. Each stack holds indices of uses, in order.
#[derive(Debug, Default)]
pub(super) struct Pending {
    pub texts: Vec<usize>,
    pub listings: Vec<usize>,
    /// The workspace files that are printed whole.
    files: Vec<(usize, String)>,
    /// The files that a listing was written to, and those listings.
    list_files: BTreeSet<String>,
    saved_listings: BTreeSet<usize>,
    /// How often input was acted on.
    actions: usize,
    /// The uses before this one have been looked at for listings that are deleted.
    pub deleted_until: usize,
}

impl Walker<'_> {
    /// A name or a pattern is listed, or searched if it is `opened`.
    pub fn list(&mut self, arg: &Arg<'_>, opened: bool) {
        let is_expanded = arg.pattern && !arg.is_unknown();
        let role = match (is_expanded, opened) {
            (true, _) => Role::Matched { opened },
            (false, true) => Role::Searched,
            (false, false) => Role::Listed,
        };
        self.note(role, arg);
    }

    /// A file's whole content becomes input.
    pub fn input_file(&mut self, file: &Arg<'_>) {
        let index = self.facts.uses.len();
        self.note(Role::Read, file);
        self.pending.files.extend(self.in_workspace(file).map(|path| (index, path)));
    }

    /// The text and the listings that reach the current command are acted on.
    pub fn act_on_input(&mut self) {
        let input = self.frame.input();
        self.pending.actions += 1;
        self.raise_texts(Role::Code);
        while let Some(index) = self.pending.listings.pop_if(|index| *index >= input) {
            self.facts.uses[index].role = Role::Fed;
        }
        while let Some((_, path)) = self.pending.files.pop_if(|(index, _)| *index >= input) {
            if self.pending.list_files.contains(&path) {
                for index in std::mem::take(&mut self.pending.saved_listings) {
                    self.facts.uses[index].role = Role::Fed;
                }
            }
        }
    }

    /// Whether `walk` acts on its input.
    pub fn acts_on_input(&mut self, walk: impl FnOnce(&mut Self)) -> bool {
        let before = self.pending.actions;
        walk(self);
        self.pending.actions > before
    }

    /// The text that reaches the current command gets this role.
    pub fn raise_texts(&mut self, role: Role) {
        let input = self.frame.input();
        while let Some(index) = self.pending.texts.pop_if(|index| *index >= input) {
            self.facts.uses[index].role = role;
        }
    }

    /// The listings that reach the current command go no further, as when they are counted.
    pub fn end_listings(&mut self) {
        let input = self.frame.input();
        while self.pending.listings.pop_if(|index| *index >= input).is_some() {}
    }

    /// The listings that reach the current command are written to this workspace file.
    pub(super) fn save_listings(&mut self, path: &str) {
        let input = self.frame.input();
        let Pending { listings, list_files, saved_listings, .. } = &mut self.pending;
        let mut reaching = listings.iter().rev().take_while(|index| **index >= input).peekable();
        if reaching.peek().is_some() {
            list_files.insert(path.to_owned());
            while reaching.next().is_some_and(|index| saved_listings.insert(*index)) {}
        }
    }

    /// The files that reach the current command have served their purpose.
    pub(super) fn consume_input_files(&mut self) {
        let input = self.frame.input();
        let first = self.pending.files.partition_point(|(index, _)| *index < input);
        let files = self.pending.files.drain(first..);
        self.facts.handled.extend(files.map(|(_, path)| (Handling::Consumed, path)));
    }
}
