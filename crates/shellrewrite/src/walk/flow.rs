//! Control flow: what lists, pipelines, subshells, branches and loops do to the working directory,
//! and whose output is whose input.

use super::Walker;
use super::place::Place;
use crate::Shell;
use crate::facts::Trust;
use crate::syntax::{Item, Scope};

/// An open scope, and the statement in it that is being walked.
#[derive(Debug)]
pub(super) struct Frame {
    scope: Scope,
    entry: Place,
    first_use: usize,
    in_subshell: bool,
    /// The first use whose text may reach this scope's standard input.
    inherited_input: Option<usize>,
    /// How often the folder was changed in this scope.
    pub moves: usize,
    /// An earlier arm of this branch left the folder changed.
    arms_differ: bool,
    /// A scope was opened in this one.
    has_children: bool,
    statement: Statement,
}

/// Pipelines joined by `&&` and `||`.
#[derive(Debug)]
struct Statement {
    start: Place,
    pipeline_start: Place,
    pipeline_first_use: usize,
    piped: bool,
    /// An earlier pipeline decides whether this one runs.
    conditional: bool,
    /// After `||` or `!`, being reached no longer means that everything before succeeded.
    inverted: bool,
    /// `||` was the last item, so an `exit` would make it a guard.
    after_or: bool,
    /// How far the folder can be trusted once the statement has ended.
    afterwards: Trust,
}

impl Statement {
    fn new(start: Place, first_use: usize) -> Self {
        Self {
            start,
            pipeline_start: start,
            pipeline_first_use: first_use,
            piped: false,
            conditional: false,
            inverted: false,
            after_or: false,
            afterwards: Trust::Sure,
        }
    }
}

impl Frame {
    pub fn root(place: Place) -> Self {
        Self {
            scope: Scope::Group,
            entry: place,
            first_use: 0,
            in_subshell: false,
            inherited_input: None,
            moves: 0,
            arms_differ: false,
            has_children: false,
            statement: Statement::new(place, 0),
        }
    }

    /// The first use whose text may reach the current command.
    pub fn input(&self) -> usize {
        self.inherited_input.unwrap_or(self.statement.pipeline_first_use)
    }

    pub fn is_fed(&self) -> bool {
        self.statement.piped || self.inherited_input.is_some()
    }

    /// Whether this is a subshell with no loop or group in it so far, as `$(< file)` is.
    pub fn is_flat_subshell(&self) -> bool {
        self.scope == Scope::Subshell && !self.has_children
    }
}

impl Walker<'_> {
    /// Whether the current command always runs, once, in the shell itself.
    pub fn is_unconditional(&self) -> bool {
        self.outer_frames.is_empty() && !self.frame.statement.conditional && !self.frame.is_fed()
    }

    /// Whether something is piped to the current command.
    pub fn is_fed(&self) -> bool {
        self.frame.is_fed()
    }

    pub fn open(&mut self, scope: Scope) {
        self.settle_or(false);
        self.frame.has_children = true;
        let entry = self.place;
        if scope == Scope::Deferred {
            self.place = Place::new(None);
        }
        let first_use = self.facts.uses.len();
        let frame = Frame {
            scope,
            first_use,
            in_subshell: self.frame.in_subshell || scope == Scope::Subshell,
            inherited_input: self.frame.is_fed().then(|| self.frame.input()),
            statement: Statement::new(self.place, first_use),
            ..Frame::root(entry)
        };
        self.outer_frames.push(std::mem::replace(&mut self.frame, frame));
    }

    pub fn close(&mut self) {
        self.end_statement();
        let Some(outer) = self.outer_frames.pop() else { return };
        let frame = std::mem::replace(&mut self.frame, outer);
        let moved = frame.arms_differ || !self.is_still_at(frame.entry);
        match frame.scope {
            Scope::Subshell => self.place = frame.entry,
            Scope::Deferred => {
                self.restless |= frame.moves > 0;
                self.place = frame.entry;
            }
            Scope::Group if moved => self.moved_from(frame.entry, false),
            Scope::Branch | Scope::Loop if moved => self.doubt_place(),
            _ => self.place.weaken(frame.entry.trust),
        }
        // A move counts even where it cannot be seen, from one unknown folder to another.
        if frame.moves > 0 && !matches!(frame.scope, Scope::Subshell | Scope::Deferred) {
            self.frame.moves += frame.moves;
            self.place.previous.take_if(|_| frame.scope != Scope::Group);
        }
        if moved && frame.scope == Scope::Loop {
            // The next round starts elsewhere. Ranges of inner loops lie within this one.
            while self.doubted.pop_if(|inner| inner.start >= frame.first_use).is_some() {}
            self.doubted.push(frame.first_use..self.facts.uses.len());
        }
    }

    pub(super) fn join(&mut self, item: &Item<'_>) {
        match item {
            Item::Not => self.frame.statement.inverted = true,
            Item::Pipe => {
                self.frame.statement.piped = true;
                self.end_stage();
            }
            Item::And | Item::Or => {
                self.end_stage();
                let statement = &mut self.frame.statement;
                statement.pipeline_start = self.place;
                statement.pipeline_first_use = self.facts.uses.len();
                statement.piped = false;
                statement.conditional = true;
                statement.after_or = matches!(item, Item::Or);
            }
            Item::Background => {
                // `wait` only reaches the jobs of its own shell.
                self.facts.leaves_running |= self.frame.in_subshell;
                self.has_jobs = true;
                self.place = self.frame.statement.start;
                self.begin_statement();
            }
            Item::Arm => {
                self.end_statement();
                if !self.is_still_at(self.frame.entry) {
                    self.frame.arms_differ = true;
                    self.doubt_place();
                }
            }
            _ => self.end_statement(),
        }
    }

    /// Decides what a `||` meant, now that the command after it is known.
    pub(super) fn settle_or(&mut self, exits: bool) {
        let statement = &mut self.frame.statement;
        if !std::mem::take(&mut statement.after_or) {
            return;
        }
        if exits && !statement.inverted {
            statement.afterwards = Trust::Sure;
        } else {
            statement.inverted = true;
            if statement.afterwards > Trust::Sure {
                self.doubt_place();
            }
        }
    }

    pub(super) fn moved_from(&mut self, before: Place, may_fail: bool) {
        self.frame.moves += 1;
        let stayed = self.is_still_at(before) && before.trust <= self.place.trust;
        let statement = &mut self.frame.statement;
        self.place.previous.take_if(|_| stayed && statement.conditional);
        if !stayed {
            let trust = match (statement.conditional, may_fail) {
                (true, _) => Trust::Guess,
                (false, true) => Trust::Unchecked,
                (false, false) => Trust::Sure,
            };
            statement.afterwards = statement.afterwards.max(trust);
            if statement.inverted {
                self.doubt_place();
            }
        }
    }

    /// In bash, each stage of a pipeline is a subshell.
    fn end_stage(&mut self) {
        let statement = &mut self.frame.statement;
        if statement.piped && self.shell == Shell::Bash {
            self.place = statement.pipeline_start;
            if !statement.conditional {
                statement.afterwards = Trust::Sure;
            }
        }
    }

    fn end_statement(&mut self) {
        self.end_stage();
        self.place.weaken(self.frame.statement.afterwards);
        self.begin_statement();
    }

    fn begin_statement(&mut self) {
        self.frame.statement = Statement::new(self.place, self.facts.uses.len());
    }
}
