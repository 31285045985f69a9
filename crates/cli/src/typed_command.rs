//! What the person types to start this program.

use std::sync::OnceLock;

use scratch_vault_shellrewrite::{Shell, quote};

use crate::this_binary::{NAME, this_binary};

/// `scratch-vault` if that finds this very program on `PATH`, else its path as a shell takes it.
/// It searches `PATH`, so leave it out of events that show the person nothing.
pub fn typed_command() -> &'static str {
    static COMMAND: OnceLock<String> = OnceLock::new();
    COMMAND.get_or_init(|| {
        let Ok(binary) = this_binary() else { return NAME.into() };
        // npm puts such folders on the `PATH` of what it starts, and the person's shell lacks them.
        let is_private = binary.iter().any(|folder| folder == "node_modules");
        if !is_private && which::which_global(NAME).is_ok_and(|found| found == binary) {
            return NAME.into();
        }
        spell(if cfg!(windows) { Shell::PowerShell } else { Shell::Bash }, binary.as_str())
    })
}

fn spell(shell: Shell, path: &str) -> String {
    let word = quote(shell, path);
    if shell == Shell::PowerShell && word != path { format!("& {word}") } else { word.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_spelt_as_a_command() {
        assert_eq!(spell(Shell::Bash, "/my tools/sv"), "'/my tools/sv'");
        assert_eq!(spell(Shell::PowerShell, r"C:\bin\sv.exe"), r"C:\bin\sv.exe");
        assert_eq!(spell(Shell::PowerShell, r"C:\My Tools\sv.exe"), r"& 'C:\My Tools\sv.exe'");
    }
}
