//! What the person asks for through files: a project's instructions, slash commands and skills.

use std::collections::BTreeSet;

use camino::{Utf8Path, Utf8PathBuf};
use scratch_vault_classify::review::Requests;

use crate::observe::Facts;
use crate::paths::{absolute, folders_of};

/// The files, and folders of files, in which hosts look for rules: in a project's folders, and in the home folder.
#[rustfmt::skip]
const IN_A_PROJECT: &[&str] = &[
    "AGENTS.md", "AGENTS.override.md", "CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".claude/rules",
    "GEMINI.md", ".github/copilot-instructions.md", ".github/instructions", ".cursorrules", ".cursor/rules",
];
#[rustfmt::skip]
const AT_HOME: &[&str] = &[
    ".claude/CLAUDE.md", ".claude/rules", ".codex/AGENTS.md", ".gemini/GEMINI.md", ".dsh/AGENTS.md",
    ".config/opencode/AGENTS.md", ".pi/agent/AGENTS.md", ".copilot/copilot-instructions.md",
];
/// The most folders that are looked in, and the most files that are read from one list.
const MAX_READ: usize = 32;
/// How much of a message is searched for commands and documents, and how many of each are looked up.
const MAX_OPENING_BYTES: usize = 1000;
const MAX_NAMED: usize = 4;

/// Where hosts keep the command or skill `*`, in a project or the home folder.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    ".claude/commands/*.md", ".claude/skills/*/SKILL.md", ".agents/skills/*/SKILL.md",
    ".codex/prompts/*.md", ".codex/skills/*/SKILL.md", ".gemini/commands/*.toml",
    ".github/prompts/*.prompt.md", ".github/skills/*/SKILL.md", ".opencode/commands/*.md",
    ".opencode/command/*.md", ".config/opencode/commands/*.md", ".pi/prompts/*.md",
    ".pi/agent/prompts/*.md",
];

/// The rules that hold for these files: those of each folder above them, up to the repository's top. The person's own
/// count only in their turns, so that `check` gives everyone one answer.
pub fn above<'p>(
    facts: &Facts<'_>,
    paths: impl Iterator<Item = &'p str>,
    is_a_turn: bool,
) -> String {
    let top = facts.in_repository("_").map_or_else(|| facts.root().to_owned(), |(top, _)| top);
    let outer =
        facts.root().ancestors().take_while(|it| it.starts_with(&top) || *it == facts.root());
    let inner = BTreeSet::from_iter(paths.flat_map(folders_of));
    let inner = inner.into_iter().map(|folder| absolute(facts.root(), folder));
    let folders = outer.map(Utf8Path::to_owned).chain(inner).take(MAX_READ);
    let mut places: Vec<_> = folders.flat_map(|it| places_in(&it, IN_A_PROJECT)).collect();
    places.extend(
        facts.options.home.iter().filter(|_| is_a_turn).flat_map(|it| places_in(it, AT_HOME)),
    );
    let read = |place: &Utf8Path| {
        let files = facts.files_at(place).into_iter().take(MAX_READ);
        Vec::from_iter(files.filter_map(|file| with_imports(facts, &file))).join("\n")
    };
    let texts = places.iter().map(|place| facts.instructions_at(place, || read(place)));
    Vec::from_iter(texts.filter(|text| !text.is_empty())).join("\n")
}

fn places_in(folder: &Utf8Path, places: &[&str]) -> Vec<Utf8PathBuf> {
    places.iter().map(|place| absolute(folder, place)).collect()
}

/// A file's text, and that of each document that it brings in with `@`.
fn with_imports(facts: &Facts<'_>, file: &Utf8Path) -> Option<String> {
    let text = facts.text_at(file)?;
    let imports = documents_in(&text).filter_map(|it| it.strip_prefix('@')).take(MAX_READ);
    let read =
        |path| [file.parent()?, facts.root()].iter().find_map(|it| facts.text_at(&it.join(path)));
    Some(Vec::from_iter([text.clone()].into_iter().chain(imports.filter_map(read))).join("\n"))
}

fn documents_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"@/._-".contains(c));
    words
        .map(|word| word.trim_end_matches('.'))
        .filter(|it| it.ends_with(".md") || it.ends_with(".txt"))
}

/// Takes in a message, with the text of the commands that it gives and of the documents that it names.
pub fn hear(facts: &Facts<'_>, requests: &mut Requests, message: &str) {
    // What is longer has something pasted in it.
    let opening = &message[..message.floor_char_boundary(MAX_OPENING_BYTES)];
    let words =
        Vec::from_iter(opening.split_whitespace().map(|it| it.trim_end_matches([',', '.'])));
    let by_sign =
        words.iter().filter(|it| it.starts_with('$')).filter_map(|it| Requests::command_in(it));
    let by_name =
        words.windows(2).filter(|pair| pair[1] == "skill").map(|pair| pair[0].trim_matches('`'));
    let names = Requests::command_in(message).into_iter().chain(by_sign).chain(by_name);
    match names.take(MAX_NAMED).find_map(|name| command_text(facts, name)) {
        Some(text) => requests.hear_command(message, &text),
        None => requests.hear(message),
    }
    let documents =
        documents_in(opening).filter_map(|it| facts.relative(it.trim_start_matches('@')));
    for text in documents.take(MAX_NAMED).filter_map(|path| facts.text(&path)) {
        requests.hear_document(&text);
    }
}

fn command_text(facts: &Facts<'_>, name: &str) -> Option<String> {
    if name.contains("..") {
        return None;
    }
    let name = name.trim_start_matches("prompts:").trim_start_matches("skill:").replace(':', "/");
    let bases = [facts.root()].into_iter().chain(facts.options.home.as_deref());
    let mut files = bases.flat_map(|base| COMMANDS.iter().map(move |place| (base, place)));
    files.find_map(|(base, place)| with_imports(facts, &absolute(base, &place.replace('*', &name))))
}
