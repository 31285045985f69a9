//! One new file with the evidence about it, in the terms that the rules use.

use super::file::File;
use super::file::vocabulary::BACKUP;
use super::looks::{self, Look};
use super::message::final_message::{FinalMessage, Mention};
use super::{Kind, Maker, NewFile};

pub(super) struct Subject<'a> {
    pub file: File<'a>,
    pub new: &'a NewFile<'a>,
    pub mention: Mention,
    /// How it looks like litter by itself, if it does.
    pub look: Option<&'static Look>,
}

impl<'a> Subject<'a> {
    pub fn new(file: File<'a>, new: &'a NewFile<'a>, message: &FinalMessage) -> Self {
        Self { mention: message.mention_of(new.path), look: looks::find(&file), file, new }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.file.kind == kind
    }

    pub fn looks_like(&self, kind: Kind) -> bool {
        self.look.is_some_and(|look| look.kind.unwrap_or(self.file.kind) == kind)
    }

    /// Whether it was seen to be copied from another file, under a name that marks it as a backup.
    pub fn is_backup(&self) -> bool {
        self.new.copy_of.is_some_and(|original| self.file.is_named_as_backup_of(original))
    }

    /// The same by its name alone, for what a command made: `cart_v1_backup.html`.
    pub fn is_named_as_backup(&self) -> bool {
        let is_marked = self.file.name.words.iter().skip(1).any(|word| BACKUP.contains(&&**word));
        is_marked
            && matches!(self.new.maker, Maker::Command | Maker::Program)
            && !self.is(Kind::Script)
    }
}
