//! The held scripts that a task or a program needs, from its text.

use super::mentions;
use crate::facts::Family;
use crate::path::stem_and_extension;
use crate::programs::{shell_of, tests_started_in_code, tests_started_in_tasks};
use crate::{Context, Script, analyze};

/// The held scripts that a program needs for the commands or the test runners that it starts.
///
/// `name` is its file name, which tells the language. What a program in a language other than a
/// shell's opens or imports is not looked for.
///
/// ```
/// use scratch_vault_shellrewrite::{Context, PathStyle, Script, Shell, started_by_program};
///
/// let context = Context::new(Shell::Bash, "/shop").style(PathStyle::Posix);
/// let held = [Script::new("_probe.py"), Script::new("test_fix.py")];
/// assert_eq!(started_by_program("run.py", "pytest.main([])", &context, &held), ["test_fix.py"]);
/// assert_eq!(started_by_program("run.sh", "cat _probe.py", &context, &held), ["_probe.py"]);
/// ```
pub fn started_by_program(
    name: &str,
    text: &str,
    context: &Context,
    scripts: &[Script],
) -> Vec<String> {
    let Some(shell) = shell_of(&stem_and_extension(name).1.to_ascii_lowercase()) else {
        return held_tests(&tests_started_in_code(text).collect::<Vec<_>>(), scripts);
    };
    let mut context = context.clone().rewrite(false).persistent(false).hides_loans(false);
    context.shell = shell;
    let plan = analyze(text, &context).plan(scripts);
    [plan.lends, plan.guards].concat()
}

pub(crate) fn tests_in_tasks(texts: &[&str], scripts: &[Script]) -> Vec<String> {
    let families: Vec<_> = texts.iter().flat_map(|text| tests_started_in_tasks(text)).collect();
    held_tests(&families, scripts)
}

fn held_tests(families: &[Family], scripts: &[Script]) -> Vec<String> {
    let is_found = |path: &&String| families.iter().any(|&family| mentions::is_test(path, family));
    let present = scripts.iter().filter(|script| !script.only_by_name);
    present.map(|script| &script.path).filter(is_found).cloned().collect()
}
