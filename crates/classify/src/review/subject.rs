//! One new file with all the evidence about it, in the terms that the rules use.

use super::file::looks::{self, Look};
use super::file::{File, Hint};
use super::message::asks::{Ask, Asks};
use super::message::final_message::{FinalMessage, Mention};
use super::{Kind, NewFile, Requests, Turn};

pub(super) struct Subject<'a> {
    pub file: File<'a>,
    pub new: &'a NewFile<'a>,
    pub mention: Mention,
    pub look: Option<&'static Look>,
}

/// What holds for the whole turn.
pub(super) struct Context<'a> {
    pub turn: &'a Turn<'a>,
    pub requests: &'a Requests,
    pub message: &'a FinalMessage,
    /// The sorts of thing of which the turn has plainly delivered one.
    delivered: Asks,
    /// How many new programs are not named as temporary.
    lasting_programs: usize,
    new_files: usize,
}

impl<'a> Context<'a> {
    pub fn new(turn: &'a Turn<'a>, message: &'a FinalMessage, subjects: &[Subject]) -> Self {
        let mut delivered = Asks::default();
        for ask in subjects.iter().flat_map(Subject::plainly_delivers) {
            delivered.add(*ask);
        }
        let is_test = |path: &&str| path.to_lowercase().contains("test") || path.contains("spec");
        if turn.edited.iter().any(is_test) {
            delivered.add(Ask::Test);
        }
        let is_lasting = |it: &&Subject| it.file.is_program() && it.file.hint() < Hint::Temporary;
        let lasting_programs = subjects.iter().filter(is_lasting).count();
        Self {
            turn,
            requests: turn.requests,
            message,
            delivered,
            lasting_programs,
            new_files: subjects.len(),
        }
    }

    /// Whether neither the person nor the agent said anything.
    pub fn is_mute(&self) -> bool {
        !self.requests.were_heard() && !self.message.is_given
    }

    pub fn has_one_change(&self) -> bool {
        self.new_files == 1 && self.turn.edited.is_empty()
    }

    pub fn is_in_unknown_language(&self) -> bool {
        self.requests.are_in_unknown_language() || self.message.is_in_unknown_language
    }

    /// Whether it was asked for, and no file of the turn is plainly the answer.
    fn is_open(&self, ask: Ask) -> bool {
        self.requests.ask_for(ask) && !self.delivered.has(ask)
    }
}

impl<'a> Subject<'a> {
    pub fn new(file: File<'a>, new: &'a NewFile<'a>, message: &FinalMessage) -> Self {
        Self { mention: message.mention_of(new.path), look: looks::find(&file), file, new }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.file.kind == kind
    }

    pub fn is_backup(&self) -> bool {
        self.new.copy_of.is_some_and(|original| self.file.is_named_as_backup_of(original))
    }

    /// Whether the agent has had its say, and left the file out.
    pub fn is_passed_over(&self, context: &Context) -> bool {
        context.turn.is_over && context.message.is_telling && self.mention == Mention::None
    }

    /// Whether the person asked for a thing of its sort, and this may be it.
    pub fn is_requested(&self, context: &Context) -> bool {
        let asks = |ask| context.requests.ask_for(ask);
        if self.is_backup()
            || self.is(Kind::Backup)
            || self.look.is_some_and(|look| look.kind == Some(Kind::Backup))
        {
            return asks(Ask::Backup);
        }
        if self.file.has_draft_name() {
            return asks(Ask::Draft) && !self.new.consumed;
        }
        match self.file.kind {
            Kind::Script | Kind::Source => self.is_requested_program(context),
            Kind::Document
                if self.file.name.extension == "txt" && (asks(Ask::Log) || asks(Ask::Data)) =>
            {
                true
            }
            Kind::Document => {
                let has_its_words =
                    self.file.name.words.iter().all(|word| context.requests.have_word(word));
                asks(Ask::Document)
                    && (context.is_open(Ask::Document)
                        || !self.file.has_report_name()
                        || has_its_words
                        || self.mention >= Mention::Leading)
            }
            Kind::Image => asks(Ask::Image),
            Kind::Patch => asks(Ask::Patch),
            Kind::Log => {
                asks(Ask::Log)
                    || (self.file.name.extension == "txt"
                        && (context.is_open(Ask::Data) || context.is_open(Ask::Document)))
            }
            Kind::Data => {
                asks(Ask::Data) && self.look.is_none_or(|look| look.kind != Some(Kind::Junk))
            }
            _ => false,
        }
    }

    fn is_requested_program(&self, context: &Context) -> bool {
        let (file, requests) = (&self.file, context.requests);
        let fitting = [Ask::Script, Ask::Reproduction, Ask::Test].into_iter();
        let mut fitting = fitting.filter(|ask| {
            requests.ask_for(*ask)
                && (*ask != Ask::Test || file.has_test_name() || file.reads_as_a_suite())
        });
        if file.hint() == Hint::Temporary && self.mention < Mention::Listed {
            return context.lasting_programs == 0 && fitting.any(|ask| context.is_open(ask));
        }
        let shares_words =
            file.name.words.iter().all(|word| word.len() < 3 || requests.have_word(word));
        let is_the_product = requests.ask_for(Ask::Anything) && context.turn.edited.is_empty();
        fitting.any(|ask| {
            context.is_open(ask)
                || shares_words
                || self.mention > Mention::None
                || file.hint() <= Hint::Inquiry
        }) || (is_the_product
            && (shares_words || context.is_open(Ask::Anything) || file.hint() <= Hint::Plain))
    }

    /// The requests that this file answers beyond doubt, so that they protect no other.
    fn plainly_delivers(&self) -> &'static [Ask] {
        let file = &self.file;
        let is_presented = self.mention >= Mention::Listed;
        match file.kind {
            _ if file.is_in_a_suite() => &[Ask::Test, Ask::Anything],
            Kind::Script | Kind::Source if is_presented && file.has_test_name() => {
                &[Ask::Test, Ask::Script, Ask::Reproduction, Ask::Anything]
            }
            Kind::Script if is_presented => &[Ask::Script, Ask::Reproduction, Ask::Anything],
            Kind::Script | Kind::Source if is_presented || file.hint() <= Hint::Plain => {
                &[Ask::Anything]
            }
            Kind::Document if !file.has_report_name() && (is_presented || self.look.is_none()) => {
                &[Ask::Document]
            }
            Kind::Data if is_presented => &[Ask::Data, Ask::Anything],
            _ => &[],
        }
    }
}
