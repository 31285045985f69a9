//! The held scripts that a command needs without naming them: those that the programs it starts may open.

use std::collections::BTreeSet;

use camino::Utf8Path;
use scratch_vault_shellrewrite::{Analysis, Context, Script, Shell, analyze};

use super::Desk;
use crate::ShellCall;
use crate::source::{LARGEST_SOURCE, Source, code_files_in, mentions};
use crate::tree::Tree;

/// The ways in which Python starts a test runner.
const RUNS_TESTS: &[&str] = &["pytest.main", "\"pytest", "'pytest", "-m pytest", "discover"];
/// Programs that run the tasks in a file of the project.
const TASK_FILES: &[(&[&str], &str)] =
    &[(&["make"], "Makefile"), (&["just"], "justfile"), (&["npm", "pnpm", "yarn"], "package.json")];
const TEST_RUNNERS: &[&str] = &["pytest", "unittest", "jest", "vitest", "mocha", "--test"];
/// A command that is lent every kind of test.
const ANY_TESTS: &str = "pytest; npm test";
const MOST_MENTIONED: usize = 200;

impl Desk<'_> {
    /// What the inline program, and the scripts, patches and tasks that are not held, may open.
    pub(super) fn needed_indirectly(
        &mut self,
        call: &ShellCall<'_>,
        analysis: &Analysis<'_>,
        scripts: &[Script],
    ) -> Vec<String> {
        self.watch_files_in(call.command);
        let mut needed = call
            .program
            .map(|(name, text)| self.needed_by(name, text, scripts))
            .unwrap_or_default();
        // These are guesses, and a wrong one would be committed.
        if analysis.stages_everything() {
            return needed;
        }
        let patches = analysis
            .named()
            .into_iter()
            .filter(|path| path.ends_with(".patch") || path.ends_with(".diff"));
        let patches = patches.map(|path| self.real_workspace.join(path).into());
        for file in BTreeSet::from_iter(analysis.runs().into_iter().chain(patches)) {
            let inside = self.relative(&file);
            let is_held =
                self.state.held.keys().any(|path| {
                    inside.as_ref() == Some(path) || self.scratch.path_for(path) == file
                });
            // Outside the workspace, a name with no extension is nearly always a compiled program.
            let path = Utf8Path::new(&file);
            if !is_held
                && (inside.is_some() || path.extension().is_some())
                && let Some(text) = text_of(path)
            {
                needed.extend(self.needed_by(
                    inside.as_deref().or(path.file_name()).unwrap_or_default(),
                    &text,
                    scripts,
                ));
            }
        }
        // A test runner must not pass by finding no tests.
        let tasks = TASK_FILES
            .iter()
            .filter(|(programs, _)| programs.iter().any(|program| starts(call.command, program)));
        let runs_tests = |text: String| TEST_RUNNERS.iter().any(|runner| mentions(&text, runner));
        if tasks.filter_map(|(_, file)| self.workspace.text(file, LARGEST_SOURCE)).any(runs_tests)
            || call.command.contains("pytest.main(")
        {
            needed.extend(self.lent_to(Shell::Bash, ANY_TESTS, scripts));
        }
        needed
    }

    /// The held scripts that the program at `path` may open when it runs.
    pub(super) fn needed_by(&mut self, path: &str, text: &str, scripts: &[Script]) -> Vec<String> {
        self.watch_files_in(text);
        let source = Source::new(path, text);
        let may_open = |other: &&String| {
            source.may_need(other) || self.own_folder(other).is_some_and(|own| source.may_list(own))
        };
        let mut needed: Vec<_> = self.state.held.keys().filter(may_open).cloned().collect();
        needed.extend(match source.extension() {
            "sh" | "bash" | "zsh" => self.lent_to(Shell::Bash, text, scripts),
            "ps1" => self.lent_to(Shell::PowerShell, text, scripts),
            "py" if RUNS_TESTS.iter().any(|way| text.contains(way)) => {
                self.lent_to(Shell::Bash, "pytest", scripts)
            }
            _ => Vec::new(),
        });
        needed
    }

    fn lent_to(&self, shell: Shell, commands: &str, scripts: &[Script]) -> Vec<String> {
        analyze(commands, &Context::new(shell, self.session.workspace.as_str())).plan(scripts).lends
    }

    /// Agents edit real code with programs too, so each source file that one mentions is looked at afterwards.
    fn watch_files_in(&mut self, text: &str) {
        let mentioned: BTreeSet<_> = code_files_in(text)
            .take(MOST_MENTIONED)
            .filter_map(|word| self.relative(word))
            .collect();
        let real = mentioned
            .into_iter()
            .filter(|path| !self.state.held.contains_key(path) && self.workspace.has(path));
        self.call.real_files.extend(real);
    }
}

fn text_of(file: &Utf8Path) -> Option<String> {
    Tree::open(file.parent()?).ok()?.text(file.file_name()?, LARGEST_SOURCE)
}

/// Whether `program` is the first word of one of the command's parts.
fn starts(command: &str, program: &str) -> bool {
    command
        .split([';', '&', '|', '(', '\n'])
        .any(|part| part.split_whitespace().next() == Some(program))
}
