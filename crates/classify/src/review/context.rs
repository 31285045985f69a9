//! What holds for a whole turn.

use std::collections::HashSet;

use super::file::Hint;
use super::message::asks::{Ask, Asks};
use super::message::final_message::{FinalMessage, Mention};
use super::subject::Subject;
use super::{Kind, Requests, Turn};
use crate::text::split;

pub(super) struct Context<'a> {
    pub turn: &'a Turn<'a>,
    pub requests: &'a Requests,
    pub message: &'a FinalMessage,
    /// The names of the older files that the turn changed.
    pub edited_names: HashSet<&'a str>,
    /// The new programs that made a file which the request or the final message speaks of.
    pub producers: HashSet<&'a str>,
    /// Whether the request or the final message speaks of any new file.
    pub has_product: bool,
    /// Whether any new program is named for a look or a try.
    pub has_probes: bool,
    /// Whether the turn changed a file or made code, so that a document is not its whole point.
    pub has_other_work: bool,
    /// Whether any new program is not named as temporary.
    pub has_lasting_program: bool,
    /// Whether the final message hands over a script, and does not say which.
    pub offers_an_unnamed_script: bool,
    /// The sorts of thing of which the turn has plainly delivered one.
    delivered: Asks,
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
        let programs =
            || subjects.iter().filter(|it| it.file.is_program()).map(|it| it.file.hint());
        Self {
            turn,
            requests,
            message,
            edited_names: turn.edited.iter().map(|path| split(path).1).collect(),
            producers: subjects
                .iter()
                .filter(is_product)
                .flat_map(|it| &it.new.made_by)
                .copied()
                .collect(),
            has_product: subjects.iter().any(|it| is_product(&it)),
            has_probes: programs().any(|hint| hint >= Hint::Inquiry),
            has_other_work: !turn.edited.is_empty() || programs().any(|hint| hint <= Hint::Plain),
            has_lasting_program: programs().any(|hint| hint < Hint::Temporary),
            offers_an_unnamed_script: message.offers_a_script
                && !subjects
                    .iter()
                    .any(|it| it.is(Kind::Script) && it.mention == Mention::HandedOver),
            delivered,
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
    pub fn is_open(&self, ask: Ask) -> bool {
        self.requests.ask_for(ask) && !self.delivered.has(ask)
    }
}

impl Subject<'_> {
    /// Whether the agent has had its say, and left the file out.
    pub fn is_passed_over(&self, context: &Context) -> bool {
        context.turn.is_over && context.message.is_telling && self.mention == Mention::None
    }

    /// Whether every word of its name stands in the request.
    pub fn echoes_the_request(&self, context: &Context) -> bool {
        self.file.name.words.iter().all(|word| word.len() < 3 || context.requests.have_word(word))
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
        _ if file.is_in_a_suite() => &[Test],
        _ if file.is_program() && is_presented && file.has_test_name() => &[Test, Anything],
        _ if file.is_program() && is_presented => &[Script, Reproduction, Anything],
        _ if file.is_program() && file.hint() <= Hint::Plain => &[Anything],
        Kind::Document if !file.has_report_name() && is_presented => &[Document, Anything],
        Kind::Data if is_presented => &[Data, Anything],
        _ => &[],
    }
}
