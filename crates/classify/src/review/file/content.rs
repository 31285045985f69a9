//! What a file's first bytes say.

use super::File;
use crate::review::message::terms::Terms;

/// How test frameworks declare a test.
const TEST_MARKS: &[&str] = &[
    "def test_",
    "unittest.TestCase",
    "describe(",
    "it(",
    "test(",
    "@Test",
    "#[test]",
    "func Test",
];
/// A test that prints is one that somebody reads, and not one that a runner judges.
const PRINT_MARKS: &[&str] = &["print(", "console.log(", "println", "fmt.Print", "puts ", "echo "];
/// A program that takes options is made to be run again.
const OPTION_MARKS: &[&str] = &[
    "argparse",
    "import click",
    "import typer",
    "getopts",
    "Usage:",
    "usage:",
    "yargs",
    "commander",
];

const REPORT_HEADINGS: Terms = Terms(
    "summary|complete|completed|fix|fixes|fixed|problem|root cause|changes made|status|solution|\
     what was done|files modified|files changed|总结|總結|修复|修復|问题|問題|完成",
);
const OPENING_BYTES: usize = 500;

impl File<'_> {
    fn text(&self) -> &str {
        self.text.get_or_init(|| encoding_rs::UTF_8.decode(self.head).0)
    }

    pub fn is_marked(&self) -> bool {
        !self.head.is_empty() && crate::purpose(self.path, self.head).is_some_and(|it| it.is_mark)
    }

    /// Whether it declares tests for a runner to find.
    pub fn reads_as_a_suite(&self) -> bool {
        let text = self.text();
        let declares = |line: &str| {
            TEST_MARKS
                .iter()
                .any(|mark| line.trim_start().trim_start_matches("async ").starts_with(mark))
        };
        text.lines().any(declares) && !PRINT_MARKS.iter().any(|mark| text.contains(mark))
    }

    pub fn takes_options(&self) -> bool {
        let text = self.text();
        OPTION_MARKS.iter().any(|mark| text.contains(mark))
    }

    pub fn has_report_heading(&self) -> bool {
        let opening = self.text()[..self.text().floor_char_boundary(OPENING_BYTES)].to_lowercase();
        opening.lines().any(|line| line.starts_with('#') && REPORT_HEADINGS.are_in(line))
    }
}
