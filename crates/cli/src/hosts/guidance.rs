//! Tells the model how to treat throwaway scripts, and gives its shell the variables.

use std::{fs, io};

use camino::Utf8Path;
use scratch_vault_plugin::settings::InterceptMode;
use scratch_vault_plugin::{Engine, Offer, Session, Shell};
use scratch_vault_scratch::SCRATCH_VARIABLE;
use scratch_vault_shellrewrite::quote;

/// `has_scratch` is whether the shell gets `$DSH_SCRATCH` and can write there.
pub fn text(engine: &Engine, session: &Session, has_scratch: bool) -> Option<String> {
    // These hosts ask once for `run_script` and again for the command that it returns, which no
    // rule can match. So the model is led there only if it may not write the script itself.
    let run_script = engine.for_session(session).settings().intercept_mode == InterceptMode::Deny;
    let text =
        engine.guidance(session, Offer::default().run_script(run_script).variables(has_scratch))?;
    Some(match has_scratch {
        true => format!("{text} File tools do not expand `${SCRATCH_VARIABLE}`."),
        false => text,
    })
}

/// Puts the variables in a file that the host's shell reads. Says whether `$DSH_SCRATCH` is there.
pub fn export_variables(engine: &Engine, session: &Session, file: &Utf8Path) -> bool {
    let mut variables = engine.variables(session);
    // Each has to be one line, to be found again.
    variables.retain(|(_, value)| !value.contains('\n'));
    export(&variables, file).is_ok() && variables.iter().any(|(name, _)| *name == SCRATCH_VARIABLE)
}

/// The host never empties the file, and puts all of it before each command. So a line of ours is
/// replaced, never repeated.
fn export(variables: &[(&str, String)], file: &Utf8Path) -> io::Result<()> {
    let before = match fs::read_to_string(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
        text => text?,
    };
    let mut lines: Vec<_> = before.split_terminator('\n').map(String::from).collect();
    let mut changed = false;
    for (name, value) in variables {
        let start = format!("export {name}=");
        let wanted = format!("{start}{}", quote(Shell::Bash, value));
        if !lines.iter().filter(|line| line.starts_with(&start)).eq([&wanted]) {
            lines.retain(|line| !line.starts_with(&start));
            lines.push(wanted);
            changed = true;
        }
    }
    if changed { fs::write(file, lines.join("\n") + "\n") } else { Ok(()) }
}
