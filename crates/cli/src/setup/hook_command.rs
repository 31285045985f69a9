//! The shell command by which a host starts this program.
//!
//! Settings travel between machines in dotfiles. So a path below the home folder is written with
//! `~`, and where nothing lies at the path, the program on `PATH` is started.

use camino::{Utf8Path, Utf8PathBuf};

use super::binary::{below_home, expand_home, is_ours};
use crate::this_binary::NAME;

/// The shell to which a host gives its hook commands.
///
/// Where it can, the command replaces the shell, so that the hook's parent is the host itself.
#[derive(Debug, Clone, Copy)]
pub enum HookShell {
    /// `sh`, or the user's own shell, which may be fish.
    Posix,
    /// Bash, in a host that blocks the call on any exit status above 1, such as the 126 of a
    /// program for another processor.
    GuardedBash,
    PowerShell,
    /// Git Bash if it is installed, and else PowerShell. No line suits both, so the host is given
    /// the program and its arguments apart.
    GitBashOrPowerShell,
}

/// What the command does if it finds no program.
#[derive(Debug, Clone, Copy)]
pub enum IfMissing {
    /// It succeeds, since Copilot CLI denies a call whose hook fails in any way.
    Pass,
    Complain,
}

impl IfMissing {
    fn ending(self) -> &'static str {
        match self {
            Self::Pass => "; exit 0",
            Self::Complain => "; echo 'scratch-vault is not installed here' >&2; exit 1",
        }
    }
}

const GUARD: &str = "shopt -s execfail; ";
/// How 0.4 ended a guarded command.
const OLD_ENDING: &str = "; exit 1";

impl HookShell {
    pub fn command(self, binary: &Utf8Path, arguments: &str, if_missing: IfMissing) -> String {
        let portable = || {
            let word = below_home(binary)
                .map_or_else(|| posix_word(binary.as_str()), |it| format!("~/{}", posix_word(&it)));
            format!("test -x {word} && exec {word} {arguments}{}", on_path(arguments))
        };
        match self {
            Self::Posix => portable() + if_missing.ending(),
            Self::GuardedBash => format!("{GUARD}{}{}", portable(), if_missing.ending()),
            Self::PowerShell | Self::GitBashOrPowerShell => {
                let path = binary.as_str().replace('\\', "/");
                let start = if is_bare(&path) {
                    path
                } else {
                    format!("& '{}'", powershell_escaped(&path))
                };
                // PowerShell complains by itself.
                let ending =
                    if let IfMissing::Pass = if_missing { if_missing.ending() } else { "" };
                format!("{start} {arguments}{ending}")
            }
        }
    }
}

/// A relative folder on `PATH` would be the workspace's to fill, so the path has to be absolute.
fn on_path(arguments: &str) -> String {
    format!("; command -v {NAME} | grep -q '^/' && exec {NAME} {arguments}")
}

fn is_bare(path: &str) -> bool {
    path.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c))
}

fn posix_word(path: &str) -> String {
    // The quotes close after each `$`, as a host may expand `$NAME` in its settings.
    let quoted = || format!("'{}'", path.replace('\'', r"'\''").replace('$', "$''"));
    if is_bare(path) { path.into() } else { quoted() }
}

/// The binary that a command starts, if it starts ours with these arguments and does nothing else.
/// It knows what any version has written, and the plain forms that people write.
pub fn binary_in(command: &str, arguments: &str) -> Option<Utf8PathBuf> {
    let mut rest = command.trim();
    rest = rest.strip_prefix(GUARD).unwrap_or(rest);
    let fallback = on_path(arguments);
    for ending in [IfMissing::Pass.ending(), IfMissing::Complain.ending(), OLD_ENDING, &fallback] {
        rest = rest.strip_suffix(ending).unwrap_or(rest);
    }
    let start = rest.strip_suffix(arguments)?.strip_suffix(' ')?;
    let program = match start.strip_prefix("& '") {
        Some(quoted) => powershell_unescaped(quoted.strip_suffix('\'')?),
        None => match Vec::from_iter(shlex::split(start)?.iter().map(String::as_str))[..] {
            [program] | ["exec", program] | ["test", "-x", _, "&&", "exec", program] => {
                program.into()
            }
            _ => return None,
        },
    };
    is_ours(&program).then(|| expand_home(&program))
}

/// PowerShell takes the typographic single quotes for the plain one.
const POWERSHELL_QUOTES: [&str; 5] = ["'", "\u{2018}", "\u{2019}", "\u{201a}", "\u{201b}"];

fn powershell_escaped(text: &str) -> String {
    POWERSHELL_QUOTES.iter().fold(text.into(), |text, quote| text.replace(quote, &quote.repeat(2)))
}

fn powershell_unescaped(text: &str) -> String {
    POWERSHELL_QUOTES.iter().fold(text.into(), |text, quote| text.replace(&quote.repeat(2), quote))
}

#[cfg(test)]
mod tests {
    use super::HookShell::{GuardedBash, Posix, PowerShell};
    use super::*;

    #[test]
    fn every_command_gives_its_binary_back() {
        for shell in [Posix, GuardedBash, PowerShell] {
            for folder in ["/bin", "/a b", "/it's", "/it\u{2019}s", "/$HOME/`x`\"", "C:/工具", "/#"]
            {
                let binary = Utf8PathBuf::from(format!("{folder}/scratch-vault"));
                for if_missing in [IfMissing::Pass, IfMissing::Complain] {
                    let command = shell.command(&binary, "hook claude", if_missing);
                    assert_eq!(
                        binary_in(&command, "hook claude"),
                        Some(binary.clone()),
                        "{command}"
                    );
                }
            }
        }
    }

    #[test]
    fn windows_paths_suit_their_shell() {
        let command =
            |shell: HookShell, path: &str| shell.command(path.into(), "x", IfMissing::Pass);
        assert_eq!(command(PowerShell, r"C:\bin\sv.exe"), "C:/bin/sv.exe x; exit 0");
        assert_eq!(command(PowerShell, r"C:\O'Neil\sv.exe"), "& 'C:/O''Neil/sv.exe' x; exit 0");
    }

    #[test]
    fn a_path_that_someone_made_portable_is_still_ours() {
        let expected = crate::setup::home().unwrap().join("bin/scratch-vault");
        for path in
            ["~/bin/scratch-vault", "\"$HOME/bin/scratch-vault\"", "${HOME}/bin/scratch-vault"]
        {
            assert_eq!(binary_in(&format!("exec {path} mcp"), "mcp"), Some(expected.clone()));
        }
    }

    #[test]
    fn other_commands_are_not_ours() {
        for command in [
            "rtk hook claude",
            "/opt/scratch-vault/audit hook claude",
            "echo scratch-vault hook claude",
            "lint && scratch-vault hook claude",
            "scratch-vault hook claude | tee log",
            "scratch-vault hook codex",
        ] {
            assert_eq!(binary_in(command, "hook claude"), None, "{command}");
        }
    }
}
