//! One new file with the evidence about it, in the terms that the rules use.

use super::context::Context;
use super::file::vocabulary::BACKUP;
use super::file::{File, Hint};
use super::looks::{self, Look};
use super::message::asks::Ask;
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

    /// Whether the agent has had its say, and left the file out.
    pub fn is_passed_over(&self, context: &Context) -> bool {
        context.turn.is_over && context.message.is_telling && self.mention == Mention::None
    }

    /// Whether every word of its name stands in the request.
    pub fn echoes_the_request(&self, context: &Context) -> bool {
        self.file.name.words.iter().all(|word| word.len() < 3 || context.requests.have_word(word))
    }

    /// Whether the person asked for a thing of its sort, and this may be it.
    pub fn is_requested(&self, context: &Context) -> bool {
        let asks = |ask| context.requests.ask_for(ask);
        let is_plain_text = self.file.name.extension == "txt";
        match self.file.kind {
            _ if self.looks_like(Kind::Junk) => false,
            _ if self.is_backup() || self.looks_like(Kind::Backup) => asks(Ask::Backup),
            _ if self.is_named_as_backup() && asks(Ask::Backup) => true,
            _ if self.file.has_draft_name() => asks(Ask::Draft) && !self.new.consumed,
            Kind::Script | Kind::Source => self.is_requested_program(context),
            Kind::Document | Kind::Log if is_plain_text && self.file.is_at_root() => {
                asks(Ask::Log) || context.is_open(Ask::Data) || self.is_requested_document(context)
            }
            Kind::Document => self.is_requested_document(context),
            Kind::Image => asks(Ask::Image),
            Kind::Patch => asks(Ask::Patch),
            Kind::Log => asks(Ask::Log),
            Kind::Data => asks(Ask::Data),
            _ => false,
        }
    }

    fn is_requested_document(&self, context: &Context) -> bool {
        context.is_open(Ask::Document)
            || (context.requests.ask_for(Ask::Document)
                && (!self.file.has_report_name()
                    || self.echoes_the_request(context)
                    || self.mention == Mention::Leading))
    }

    fn is_requested_program(&self, context: &Context) -> bool {
        let (file, requests) = (&self.file, context.requests);
        let fits = |ask: &Ask| match ask {
            Ask::Test => file.has_test_name() || file.reads_as_a_suite(),
            Ask::Anything => context.turn.edited.is_empty() && !file.has_test_name(),
            _ => true,
        };
        let asks = [Ask::Script, Ask::Reproduction, Ask::Test, Ask::Anything].into_iter();
        let mut asks = asks.filter(|ask| requests.ask_for(*ask)).filter(fits);
        if file.hint() == Hint::Temporary && self.mention < Mention::Listed {
            return !context.has_lasting_program
                && asks.any(|ask| ask != Ask::Anything && context.is_open(ask));
        }
        asks.any(|ask| {
            context.is_open(ask)
                || self.echoes_the_request(context)
                || (file.hint() <= Hint::Plain && !(self.new.ran && self.is_passed_over(context)))
                || (self.mention > Mention::None && ask != Ask::Anything)
        })
    }
}
