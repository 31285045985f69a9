//! What holds for a whole turn.

use std::collections::{HashMap, HashSet};

use super::file::Hint;
use super::message::asks::{Ask, Asks};
use super::message::final_message::{FinalMessage, Mention};
use super::message::instructions::Instructions;
use super::subject::Subject;
use super::{Kind, Requests, Turn};
use crate::text::split;

/// So many files of one sort are a habit of the agent's, and no request's answer.
const MANY: usize = 3;

pub(super) struct Context<'a> {
    pub turn: &'a Turn<'a>,
    pub instructions: Instructions,
    pub message: &'a FinalMessage,
    /// The new programs that made a file which the request or the final message speaks of.
    pub producers: HashSet<&'a str>,
    /// Whether the request or the final message speaks of any new file.
    pub has_product: bool,
    /// Whether any new program is named for a look or a try.
    pub has_probes: bool,
    pub has_one_program: bool,
    /// Whether the turn changed a file or made code, so that a document is not its whole point.
    pub has_other_work: bool,
    /// Whether any new program is neither marked nor named as temporary.
    pub has_lasting_program: bool,
    /// Whether the final message hands over a script, and does not say which.
    pub offers_an_unnamed_script: bool,
    /// The sorts of thing of which the turn has plainly delivered one.
    delivered: Asks,
    /// For each word, how many of the loose scripts that nothing speaks of have it in their names.
    tries: HashMap<&'a str, usize>,
    documents_in_capitals: usize,
    new_files: usize,
}

impl<'a> Context<'a> {
    pub fn new(turn: &'a Turn<'a>, message: &'a FinalMessage, subjects: &'a [Subject]) -> Self {
        let requests = turn.requests;
        let mut delivered = Asks::default();
        for ask in subjects.iter().flat_map(|subject| answers(subject, requests)) {
            delivered.add(*ask);
        }
        if turn.edited.iter().any(|path| path.to_lowercase().contains("test")) {
            delivered.add(Ask::Test);
        }
        let is_product =
            |it: &&Subject| it.mention >= Mention::Listed || requests.names(it.new.path);
        let programs = || {
            let unmarked = subjects.iter().filter(|it| it.file.is_program() && !it.is_marked);
            unmarked.map(|it| it.file.hint())
        };
        let mut tries = HashMap::new();
        for subject in subjects.iter().filter(|it| is_a_try(it) && !is_product(it)) {
            for word in &subject.file.name.words {
                *tries.entry(&**word).or_default() += 1;
            }
        }
        Self {
            turn,
            instructions: Instructions::read(turn.instructions),
            message,
            producers: subjects
                .iter()
                .filter(is_product)
                .flat_map(|it| &it.new.made_by)
                .copied()
                .collect(),
            has_product: subjects.iter().any(|it| is_product(&it)),
            has_probes: programs().any(|hint| hint >= Hint::Inquiry),
            has_one_program: programs().count() == 1,
            has_other_work: !turn.edited.is_empty() || programs().any(|hint| hint <= Hint::Plain),
            has_lasting_program: programs().any(|hint| hint < Hint::Temporary),
            offers_an_unnamed_script: message.offers_a_script
                && !subjects
                    .iter()
                    .any(|it| it.is(Kind::Script) && it.mention == Mention::HandedOver),
            delivered,
            tries,
            documents_in_capitals: subjects.iter().filter(|it| is_in_capitals(it)).count(),
            new_files: subjects.len(),
        }
    }

    /// Whether neither the person nor the agent said anything.
    pub fn is_mute(&self) -> bool {
        !self.turn.requests.were_heard() && !self.message.is_given
    }

    pub fn has_one_change(&self) -> bool {
        self.new_files == 1 && self.turn.edited.is_empty()
    }

    pub fn is_in_unknown_language(&self) -> bool {
        self.turn.requests.are_in_unknown_language() || self.message.is_in_unknown_language
    }

    /// Whether it was asked for, and no file of the turn is plainly the answer.
    pub fn is_open(&self, ask: Ask) -> bool {
        self.asks(ask) && !self.delivered.has(ask)
    }

    /// The project's instructions ask for things of an agent's turn, and not of `tidy` or `check`.
    pub fn asks(&self, ask: Ask) -> bool {
        self.turn.requests.ask_for(ask) || (self.instructions.asks.has(ask) && !self.is_mute())
    }

    /// `solver.py`, `full_solver.py` and `final_solver.py`, none of which the agent presents.
    pub fn is_one_of_many_tries(&self, subject: &Subject) -> bool {
        let is_shared = |word: &String| self.tries.get(&**word).is_some_and(|it| *it >= MANY);
        is_a_try(subject)
            && subject.is_passed_over(self)
            && subject.file.name.words.iter().any(is_shared)
    }

    pub fn is_one_of_many_documents(&self, subject: &Subject) -> bool {
        self.has_other_work && self.documents_in_capitals >= MANY && is_in_capitals(subject)
    }
}

fn is_a_try(subject: &Subject) -> bool {
    subject.is_own() && subject.is(Kind::Script) && subject.file.is_at_root()
}

fn is_in_capitals(subject: &Subject) -> bool {
    let file = &subject.file;
    subject.is(Kind::Document) && file.name.is_in_capitals() && !file.has_standing_name()
}

impl Subject<'_> {
    /// Whether the agent has had its say, and left the file out.
    pub fn is_passed_over(&self, context: &Context) -> bool {
        context.turn.is_over && context.message.is_telling && self.mention == Mention::None
    }

    /// Whether its name, where a message has it, more likely means a tracked file: `index.js`, of `trial/index.js`.
    pub fn may_be_confused(&self, context: &Context) -> bool {
        let file = &self.file;
        let is_namesake = |other: &str| split(other).1 == file.name.written;
        !file.folder.is_empty()
            && !context.turn.requests.name_folder_of(file.path)
            && context.message.mention_of(file.folder) == Mention::None
            && file.layout.facts.any_tracked_below("", &is_namesake)
    }

    /// Whether every word of its name stands in the request.
    pub fn echoes_the_request(&self, context: &Context) -> bool {
        self.file
            .name
            .words
            .iter()
            .all(|word| word.len() < 3 || context.turn.requests.have_word(word))
    }
}

/// The requests that a file answers beyond doubt, so that they protect no other.
fn answers(subject: &Subject, requests: &Requests) -> &'static [Ask] {
    use Ask::{Anything, Data, Document, Reproduction, Script, Test};
    let file = &subject.file;
    let is_presented = subject.mention >= Mention::Listed
        || requests.names_now(file.path)
        || requests.name_stem_of(file.path);
    match file.kind {
        _ if subject.is_marked => &[],
        _ if file.is_in_a_suite() => &[Test],
        _ if file.is_program() && is_presented && file.has_test_name() => &[Test, Anything],
        _ if file.is_program() && is_presented => &[Script, Reproduction, Anything],
        _ if file.is_program() && file.hint() <= Hint::Plain => &[Anything],
        Kind::Document if !file.has_report_name() && is_presented => &[Document, Anything],
        Kind::Data if is_presented => &[Data, Anything],
        _ => &[],
    }
}
