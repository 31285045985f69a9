//! What the person asks for through files: a project's instructions, slash commands and skills.

use scratch_vault_classify::review::Requests;

use crate::observe::Facts;
use crate::paths::absolute;

const INSTRUCTIONS: &[&str] = &[
    "AGENTS.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    ".claude/CLAUDE.md",
    "GEMINI.md",
    ".github/copilot-instructions.md",
    ".cursorrules",
];

/// Where hosts keep the command or skill `*`, in a project or the home folder.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    ".claude/commands/*.md", ".claude/skills/*/SKILL.md", ".agents/skills/*/SKILL.md",
    ".codex/prompts/*.md", ".codex/skills/*/SKILL.md", ".gemini/commands/*.toml",
    ".github/prompts/*.prompt.md", ".github/skills/*/SKILL.md", ".opencode/commands/*.md",
    ".opencode/command/*.md", ".config/opencode/commands/*.md", ".pi/prompts/*.md",
    ".pi/agent/prompts/*.md",
];

/// The text of `AGENTS.md` and its like.
pub fn of_project(facts: &Facts<'_>) -> String {
    let texts: Vec<_> = INSTRUCTIONS.iter().filter_map(|path| facts.text(path)).collect();
    texts.join("\n")
}

/// Takes in a message, and the text of the command that it gives.
pub fn hear(facts: &Facts<'_>, requests: &mut Requests, message: &str) {
    let text = Requests::command_in(message).filter(|name| !name.contains("..")).and_then(|name| {
        let name =
            name.trim_start_matches("prompts:").trim_start_matches("skill:").replace(':', "/");
        let bases = [facts.root()].into_iter().chain(facts.options.home.as_deref());
        let mut files = bases.flat_map(|base| COMMANDS.iter().map(move |place| (base, place)));
        files.find_map(|(base, place)| facts.text_at(&absolute(base, &place.replace('*', &name))))
    });
    match text {
        Some(text) => requests.hear_command(message, &text),
        None => requests.hear(message),
    }
}
