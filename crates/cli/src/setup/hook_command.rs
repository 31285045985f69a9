//! The shell command that a host runs for each hook event.

use camino::{Utf8Path, Utf8PathBuf};

use super::binary::is_ours;

/// The shell to which a host gives its hook commands.
///
/// Where it can, the command replaces the shell, so that the hook's parent is the host itself.
#[derive(Debug, Clone, Copy)]
pub enum HookShell {
    /// `sh`, or the user's own shell.
    Posix,
    /// Bash, in a host that blocks the call on any exit status above 1, such as a missing
    /// program's 127.
    GuardedBash,
    /// Git Bash on Windows.
    GitBash,
    PowerShell,
}

const GUARD: (&str, &str) = ("shopt -s execfail; ", "; exit 1");

impl HookShell {
    pub fn command(self, binary: &Utf8Path, host: &str) -> String {
        let path = match self {
            Self::Posix | Self::GuardedBash => binary.to_string(),
            Self::GitBash | Self::PowerShell => binary.as_str().replace('\\', "/"),
        };
        let bare = path.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c));
        let word = match self {
            _ if bare => path,
            Self::PowerShell => format!("& '{}'", powershell_escaped(&path)),
            // The quotes close after each `$`, as a host may expand `$NAME` in its settings.
            _ => format!("'{}'", path.replace('\'', r"'\''").replace('$', "$''")),
        };
        match self {
            Self::Posix => format!("exec {word} hook {host}"),
            Self::GuardedBash => format!("{}exec {word} hook {host}{}", GUARD.0, GUARD.1),
            Self::GitBash | Self::PowerShell => format!("{word} hook {host}"),
        }
    }
}

/// The binary that a command starts, if it starts our hook and does nothing else.
pub fn binary_in(command: &str, host: &str) -> Option<Utf8PathBuf> {
    let command = command.trim();
    let unguarded = command.strip_prefix(GUARD.0).and_then(|rest| rest.strip_suffix(GUARD.1));
    let word = unguarded.unwrap_or(command).strip_suffix(host)?.strip_suffix(" hook ")?;
    let program = match word.strip_prefix("& '") {
        Some(quoted) => powershell_unescaped(quoted.strip_suffix('\'')?),
        None => {
            let words = shlex::split(word.strip_prefix("exec ").unwrap_or(word))?;
            let [program] = words.try_into().ok()?;
            program
        }
    };
    is_ours(&program).then(|| program.into())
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
    use super::HookShell::{GitBash, GuardedBash, Posix, PowerShell};
    use super::*;

    #[test]
    fn every_command_gives_its_binary_back() {
        for shell in [Posix, GuardedBash, GitBash, PowerShell] {
            for folder in ["/bin", "/a b", "/it's", "/it\u{2019}s", "/$HOME/`x`\"", "C:/工具", "/#"]
            {
                let binary = Utf8PathBuf::from(format!("{folder}/scratch-vault"));
                let command = shell.command(&binary, "claude");
                assert_eq!(binary_in(&command, "claude"), Some(binary), "{command}");
            }
        }
    }

    #[test]
    fn windows_paths_suit_their_shell() {
        let command = |shell: HookShell, path: &str| shell.command(path.into(), "codex");
        assert_eq!(command(PowerShell, r"C:\bin\sv.exe"), "C:/bin/sv.exe hook codex");
        assert_eq!(command(PowerShell, r"C:\O'Neil\sv.exe"), "& 'C:/O''Neil/sv.exe' hook codex");
        assert_eq!(command(GitBash, r"C:\My Tools\sv.exe"), "'C:/My Tools/sv.exe' hook codex");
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
            assert_eq!(binary_in(command, "claude"), None, "{command}");
        }
    }
}
