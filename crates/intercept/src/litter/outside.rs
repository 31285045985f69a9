//! The places outside a project's files from which its scripts get called: services, shell profiles and Git.

use std::rc::Rc;

use camino::{Utf8Path, Utf8PathBuf};

use crate::observe::Facts;
use crate::paths::{absolute, file_name, relative_to};
use crate::source::mentions;

/// Files, and folders of files, in the home folder unless they start from the top.
#[rustfmt::skip]
const PLACES: &[&str] = &[
    ".profile", ".bashrc", ".bash_profile", ".bash_aliases", ".zshrc", ".zprofile", ".zshenv",
    ".config/fish", ".config/fish/conf.d", ".config/fish/functions", ".config/powershell",
    "Documents/PowerShell", "Documents/WindowsPowerShell", ".gitconfig", ".config/git",
    ".config/systemd/user", ".config/autostart", "Library/LaunchAgents", "/etc/systemd/system",
    "/etc/cron.d",
];

pub(super) struct Caller {
    pub name: String,
    /// Git runs its aliases and hooks in the workspace. Any other caller has to say where that is.
    runs_in_workspace: bool,
}

impl Caller {
    pub fn calls(&self, facts: &Facts<'_>, text: &str, script: &str) -> bool {
        let home = facts.options.home.as_deref();
        let has_root = |root: &Utf8Path| {
            let from_home = home.and_then(|home| relative_to(home, root.as_str()));
            text.contains(root.as_str())
                || from_home.is_some_and(|it| text.contains(&format!("/{it}")))
        };
        mentions(text, file_name(script))
            && (self.runs_in_workspace
                || has_root(facts.root())
                || has_root(facts.session.workspace()))
    }
}

/// Each with its text.
pub(super) fn callers(facts: &Facts<'_>) -> Vec<(Caller, Rc<str>)> {
    let of_home = facts.options.home.iter().flat_map(|home| {
        PLACES
            .iter()
            .map(|it| if it.starts_with('/') { Utf8PathBuf::from(it) } else { absolute(home, it) })
    });
    let git = facts.exclude_place(".gitignore").into_iter();
    let of_git =
        git.flat_map(|(folder, _)| ["config", "hooks"].map(|name| (folder.join(name), true)));
    let mut callers = Vec::new();
    for (place, runs_in_workspace) in of_home.map(|place| (place, false)).chain(of_git) {
        for file in facts.files_at(&place).into_iter().filter(|it| it.extension() != Some("sample"))
        {
            let text = facts.text_at(&file);
            callers
                .extend(text.map(|text| (Caller { name: file.into(), runs_in_workspace }, text)));
        }
    }
    callers
}
