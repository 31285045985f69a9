//! Whether a new file may be what the person asked for.

use super::Kind;
use super::context::Context;
use super::file::Hint;
use super::message::asks::Ask;
use super::message::final_message::Mention;
use super::subject::Subject;

impl Subject<'_> {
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
