//! How much the name of a script or a source file says that it will not last.

use super::File;
use super::vocabulary::{INQUIRY, THROWAWAY_CHINESE, THROWAWAY_FIRST, THROWAWAY_LAST};
use crate::Rule;
use crate::builtin::words::{COMPONENT, LIBRARY, TASK, TEST_SUPPORT, UPKEEP};
use crate::builtin::{conventions, patterns};
use crate::name::Name;

/// From least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hint {
    /// A language, a framework or a test runner gives the name a meaning.
    Conventional,
    Plain,
    /// Named for finding something out: `count_rows.py`.
    Inquiry,
    /// Named for a look or a try: `scripts/check_rows.py`.
    Throwaway,
    /// The name rules take it where it lies: `check_rows.py` at a project's root.
    Scratch,
    /// It, or its folder, is named as temporary: `_peek.py`, `tmp/rows.py`.
    Temporary,
}

impl File<'_> {
    pub fn hint(&self) -> Hint {
        *self.hint.get_or_init(|| if self.is_program() { self.find_hint() } else { Hint::Plain })
    }

    /// `main.py`, `install.sh` and their like.
    pub fn is_entry_point(&self) -> bool {
        Name::with(self.name.written, |name| conventions::entry_point(name).is_some())
    }

    /// `_probe.py`, `tmp_rows.test.ts` and `debug_cart.py` are named so in a package or a suite too.
    pub fn is_named_as_probe(&self) -> bool {
        let is_marked = |name: &Name| patterns::find(Rule::ScratchName, name, false).is_some();
        let is_for_one_fault = self.name.first_is(&["debug", "repro", "reproduce"])
            && self.name.words.len() > 1
            && !self.name.last_is(COMPONENT)
            && !self.has_test_name()
            && ((self.is_in_test_folder() && !self.is_at_root()) || self.name.extension == "html");
        self.classifier.rules.script_name_patterns.is_none()
            && (Name::with(self.name.written, is_marked) || is_for_one_fault)
    }

    pub fn has_test_name(&self) -> bool {
        self.name.first_is(&["test"]) || self.name.last_is(&["test", "tests", "spec"])
    }

    /// Where its test runner looks, or named as only suites are: `cart.test.js`, `cart_test.go`.
    pub fn is_in_a_suite(&self) -> bool {
        let name = &self.name;
        self.is_program()
            && (self.is_in_test_folder()
                || name.stem.ends_with(".test")
                || name.stem.ends_with(".spec")
                || (name.stem.ends_with("_test") && name.extension == "go"))
    }

    /// `test_fix.py` and `verify_issue.py` are about the task in hand, and no project's habit.
    pub fn is_named_for_the_task(&self) -> bool {
        self.name.has(TASK)
            || self.name.has(&["debug", "repro", "tmp", "temp", "final", "quick", "comprehensive"])
    }

    /// Whether a test or a check at the root is what this project would keep there: a real suite in
    /// a project with no folder for tests, or one more of several that Git tracks.
    pub fn follows_the_projects_habit(&self) -> bool {
        if self.hint() == Hint::Temporary || self.is_named_for_the_task() {
            return false;
        }
        let has_test_folder = || {
            ["tests", "test", "testing", "__tests__", "spec"]
                .iter()
                .any(|name| self.layout.has(self.root(), name))
        };
        match self.has_test_name() {
            true => self.reads_as_a_suite() && (!has_test_folder() || self.has_tracked_peers()),
            false => self.takes_options() && self.has_tracked_peers(),
        }
    }

    /// Whether Git tracks programs beside it whose names start with the same word.
    fn has_tracked_peers(&self) -> bool {
        let Some(first) = self.name.words.first() else { return false };
        self.layout.facts.any_tracked_in(self.folder, &|other| {
            other != self.name.written
                && other.get(..first.len()).is_some_and(|start| start.eq_ignore_ascii_case(first))
                && other.ends_with(&self.name.extension)
        })
    }

    fn find_hint(&self) -> Hint {
        let name = &self.name;
        let at_a_root =
            |rule| Name::with(name.written, |name| patterns::find(rule, name, true).is_some());
        match self.name_rule().rule {
            Rule::ScratchDir | Rule::ScratchName => return Hint::Temporary,
            Rule::RootScratchName => return Hint::Scratch,
            Rule::BareRootScript if at_a_root(Rule::RootScratchName) => return Hint::Scratch,
            _ if self.is_named_as_probe() && self.temporary_folder().is_none() => {
                return Hint::Throwaway;
            }
            Rule::ModuleTest | Rule::PackageModule => return Hint::Conventional,
            _ => {}
        }
        if Name::with(name.written, |name| conventions::find(self.folder, name).is_some()) {
            return Hint::Conventional;
        }
        if self.temporary_folder().is_some() {
            return Hint::Temporary;
        }
        if self.is_in_a_suite() || self.is_in_collection() {
            return Hint::Conventional;
        }
        let is_support = name.last_is(LIBRARY)
            || (name.first_is(&["check", "verify", "validate", "fix"]) && name.has(UPKEEP))
            || (name.first_is(&["test"]) && name.words.len() == 2 && name.last_is(TEST_SUPPORT));
        // A user who has replaced the patterns has said which names are throwaway.
        let is_replaced = self.classifier.rules.root_scratch_patterns.is_some();
        if is_support || is_replaced {
            Hint::Plain
        } else if name.first_is(THROWAWAY_FIRST)
            || name.last_is(THROWAWAY_LAST)
            || name.contains(THROWAWAY_CHINESE)
            || at_a_root(Rule::RootScratchName)
            || (self.is_at_root() || self.is_in_tool_folder()) && at_a_root(Rule::ScratchName)
        {
            Hint::Throwaway
        } else if name.first_is(INQUIRY) {
            Hint::Inquiry
        } else {
            Hint::Plain
        }
    }
}
