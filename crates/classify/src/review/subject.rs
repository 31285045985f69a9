//! One new file with the evidence about it, in the terms that the rules use.

use super::file::File;
use super::file::vocabulary::BACKUP;
use super::looks::{self, Look};
use super::message::final_message::{FinalMessage, Mention};
use super::{Kind, Maker, NewFile};
use crate::verdict::Finding;

pub(super) struct Subject<'a> {
    pub file: File<'a>,
    pub new: &'a NewFile<'a>,
    pub mention: Mention,
    /// How it looks like litter by itself, if it does.
    pub look: Option<&'static Look>,
    pub is_marked: bool,
    /// The pattern or the scratch folder in the settings that has it.
    pub listed: Option<Finding>,
}

impl<'a> Subject<'a> {
    pub fn new(file: File<'a>, new: &'a NewFile<'a>, message: &FinalMessage) -> Self {
        let look = new.link_to.map_or_else(|| looks::find(&file), looks::of_link);
        let (mention, is_marked) = (message.mention_of(new.path), file.is_marked());
        Self { mention, look, is_marked, listed: file.listing_in_settings(), file, new }
    }

    /// Whether the session was seen to make it.
    pub fn is_own(&self) -> bool {
        matches!(self.new.maker, Maker::FileTool | Maker::Command | Maker::Program)
    }

    /// Whether it is a program's input or output, and no part of a project's structure.
    pub fn is_data(&self) -> bool {
        let file = &self.file;
        (matches!(file.kind, Kind::Data | Kind::Image | Kind::Patch | Kind::Log)
            || file.name.extension == "txt")
            && !file.is_settings()
            && !file.is_in_protected_folder()
            && !file.is_in_test_folder()
    }

    /// Whether it is data that a command or a program made, and no copy.
    pub fn is_saved_output(&self) -> bool {
        self.is_data()
            && matches!(self.new.maker, Maker::Command | Maker::Program)
            && self.new.copy_of.is_none()
            && !self.new.is_typed_out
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
