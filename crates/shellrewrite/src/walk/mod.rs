//! Follows the lexers' items as a shell would, and records what happens to which path.

mod command;
mod expand;
mod flow;
mod inline;
mod input;
mod outputs;
mod place;
mod record;
mod redirect;
mod removals;

use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;

use crate::facts::{Facts, Role, Trust};
use crate::path::Workspace;
use crate::syntax::{Declined, Document, Item, Lexed, MAX_BYTES, Scope};
use crate::{Context, Shell, bash, powershell};

pub(crate) use expand::Arg;
use flow::Frame;
use input::Pending;
pub(crate) use outputs::Printed;
use place::Place;
pub(crate) use record::Launch;
pub(crate) use redirect::Reader;

/// How deep commands given as text (`bash -c`, `eval`) are followed. Deeper ones lend by name.
const MAX_PAYLOAD_DEPTH: usize = 8;

pub(crate) struct Walker<'c> {
    command: &'c str,
    context: &'c Context,
    pub workspace: &'c Workspace,
    pub facts: Facts,
    /// The language of the text being walked, which a payload may change.
    pub shell: Shell,
    /// Where that text lies in the command, if it does so byte for byte.
    offset: Option<usize>,
    payload_depth: usize,
    frame: Frame,
    outer_frames: Vec<Frame>,
    place: Place,
    /// The places that `pushd` saved.
    pushed: Vec<Place>,
    /// A function or an alias may change the folder, or the meaning of a command, at any time.
    pub restless: bool,
    /// The uses in loops that change the folder.
    doubted: Vec<Range<usize>>,
    pending: Pending,
    inline: inline::Texts,
    pub reader: Reader,
    /// The current command uses its input up, as a message or a patch.
    pub consumes_input: bool,
    /// The file that the current command prints, and nothing else.
    pub prints: Option<Printed>,
    /// The outputs that keep their earlier content.
    amended: Vec<usize>,
    /// Something is moved to a path that is not known.
    moves_unseen: bool,
    /// The values that each variable may have.
    variables: BTreeMap<String, Vec<Arg<'static>>>,
    /// A background job was started that a later `wait` would end.
    pub has_jobs: bool,
    /// The bytes that expansions may still produce, or none once they have run out.
    budget: Option<usize>,
}

/// The facts of a command. A declined one is taken as program text in an unknown language.
pub(crate) fn walk(
    text: &str,
    context: &Context,
    workspace: &Workspace,
) -> (Facts, Option<Declined>) {
    let mut walker = Walker::new(text, context, workspace);
    let lexed = if text.len() > MAX_BYTES {
        Err(Declined::TooLong)
    } else if let Some(at) = text.find('\0') {
        Err(Declined::Syntax { at })
    } else {
        walker.lex(text)
    };
    match lexed {
        Ok(()) => (walker.finish(), None),
        Err(reason) => {
            let facts = Facts {
                leaves_running: walker.facts.leaves_running || walker.has_jobs,
                stages_everything: text.contains("git add") || text.contains("git commit"),
                adds_unnamed: text.contains("git add"),
                opens_unnamed: true,
                ..Facts::default()
            };
            (facts, Some(reason))
        }
    }
}

impl<'c> Walker<'c> {
    fn new(command: &'c str, context: &'c Context, workspace: &'c Workspace) -> Self {
        let mut facts = Facts::default();

        facts.uses.reserve(8);
        facts.folders.extend(context.cwd.as_ref().and_then(|cwd| workspace.resolve(None, cwd)));
        let place = Place::new(facts.folders.first().map(|_| 0));
        let mut walker = Self {
            command,
            context,
            workspace,
            facts,
            shell: context.shell,
            offset: Some(0),
            payload_depth: 0,
            frame: Frame::root(place),
            outer_frames: Vec::new(),
            place,
            pushed: Vec::new(),
            restless: false,
            doubted: Vec::new(),
            pending: Pending::default(),
            inline: inline::Texts::default(),
            reader: Reader::Filter,
            consumes_input: false,
            prints: None,
            amended: Vec::new(),
            moves_unseen: false,
            variables: BTreeMap::new(),
            has_jobs: false,
            budget: Some(command.len().saturating_mul(16).saturating_add(256 << 10)),
        };
        walker.note(Role::Enter, &Arg::literal("."));
        walker
    }

    fn finish(mut self) -> Facts {
        for range in take(&mut self.doubted) {
            self.facts.uses[range].iter_mut().for_each(|used| used.trust = Trust::Guess);
        }
        self.facts.leaves_running |= self.has_jobs;
        self.facts.final_folder = self.place.folder.filter(|_| self.trust() < Trust::Guess);
        self.settle_outputs();
        self.facts
    }

    fn lex(&mut self, text: &str) -> Lexed {
        match self.shell {
            Shell::Bash => bash::lex(text, &mut |item, documents| self.item(item, documents)),
            Shell::PowerShell => powershell::lex(text, &mut |item, _| self.item(item, &[])),
        }
    }

    fn item(&mut self, item: &Item<'_>, documents: &[Document<'_>]) -> Lexed {
        match item {
            Item::Command(command) => self.command(command, documents),
            Item::Values(name, words) => self.values(*name, words),
            Item::Define(name) => self.restless |= crate::programs::is_known(name),
            Item::Backticks(text, at) => {
                let command = bash::unescape_backticks(text);
                let verbatim = command.len() == text.len() && self.payload_depth == 0;
                let offset = self.offset.filter(|_| verbatim).map(|offset| offset + at);
                self.nested(Shell::Bash, Scope::Subshell, offset, &command, Self::lex);
            }
            Item::Open(scope) => self.open(*scope),
            Item::Close => self.close(),
            _ => self.join(item),
        }
        self.budget.map(drop).ok_or(Declined::TooComplex)
    }

    /// Takes `bytes` from the budget, and says whether they were there.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.and_then(|left| left.checked_sub(bytes));
        self.budget.is_some()
    }

    /// Follows a command that is given as text to a shell.
    pub fn payload(&mut self, shell: Shell, scope: Scope, text: &str) {
        self.nested(shell, scope, None, text, Self::lex);
    }

    /// Follows the substitutions in an unquoted here-document.
    fn template(&mut self, body: &str) {
        if memchr::memchr(b'`', body.as_bytes()).is_some() || body.contains("$(") {
            self.nested(Shell::Bash, Scope::Subshell, None, body, |walker, body| {
                bash::lex_template(body, &mut |item, documents| walker.item(item, documents))
            });
        }
    }

    fn nested(
        &mut self,
        shell: Shell,
        scope: Scope,
        offset: Option<usize>,
        text: &str,
        lex: fn(&mut Self, &str) -> Lexed,
    ) {
        let outer = (self.shell, self.offset, self.outer_frames.len());
        (self.shell, self.offset) = (shell, offset);
        let command = (take(&mut self.reader), take(&mut self.consumes_input), self.prints.take());
        let destination = self.inline.destination.take();
        self.payload_depth += 1;
        self.open(scope);
        let followed = self.payload_depth <= MAX_PAYLOAD_DEPTH && self.spend(text.len());
        if !followed || lex(self, text).is_err() {
            self.note(Role::Code, &Arg::literal(text));
            self.doubt_place();
        }
        while self.outer_frames.len() > outer.2 {
            self.close();
        }
        self.payload_depth -= 1;
        self.inline.destination = destination;
        (self.reader, self.consumes_input, self.prints) = command;
        (self.shell, self.offset) = (outer.0, outer.1);
    }
}
