//! Turns written as text.
//!
//! A turn is a paragraph. `<` starts an earlier message of the person's, `>` this turn's, and `=`
//! the agent's final message. `edit PATH` changes an older file, `rule` starts a line of
//! `AGENTS.md`, and `folder PATH` is a new folder, which a command may have `made` and the files after
//! it name. Every other line is a new file:
//! its outcome, its path and the evidence about it. A file tool made it unless a word says otherwise.

use scratch_vault_classify::review::{
    Judgement, Maker, NewFile, NewFolder, Outcome, Requests, Turn,
};
use scratch_vault_classify::{Classifier, PathStyle, Rules};

use crate::tree::{Tree, workspace};

pub const SHOP: &str = ".git +pyproject.toml +shop/__init__.py +shop/cart.py tests +tests/test_cart.py +web/package.json";

#[track_caller]
pub fn play(turns: &str) {
    play_in(&Rules::default(), SHOP, turns);
}

#[track_caller]
pub fn play_in(rules: &Rules, tree: &'static str, turns: &str) {
    let mut faults = Vec::new();
    for turn in turns.split("\n\n").map(str::trim) {
        let results = review(rules, tree, turn);
        assert!(!results.is_empty(), "no file in:\n{turn}");
        for (path, expected, found) in
            results.iter().filter(|(_, expected, found)| found.outcome() != *expected)
        {
            faults.push(format!("{path}: not {expected:?}, but {found:?}\n        {turn}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Each file's path, the outcome that the text expects, and the judgement.
pub fn review<'t>(
    rules: &Rules,
    tree: &'static str,
    text: &'t str,
) -> Vec<(&'t str, Outcome, Judgement)> {
    let mut requests = Requests::default();
    let (mut said, mut edited, mut expected, mut files) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut folders, mut instructions) = (Vec::new(), String::new());
    for (word, rest) in
        text.lines().map(str::trim).map(|line| line.split_once(' ').unwrap_or((line, "")))
    {
        match word {
            "<" => {
                requests.hear(rest);
                requests.end_turn();
            }
            ">" => requests.hear(rest),
            "=" => said.push(rest),
            "edit" => edited.push(rest),
            "rule" => instructions += &format!("{rest}\n"),
            "folder" => {
                let mut words = rest.split(' ');
                let mut folder = NewFolder::new(words.next().expect("a path"));
                folder.named_by = words.filter(|word| *word != "made").collect();
                folder.is_made = rest.ends_with(" made");
                folders.push(folder);
            }
            "mid-turn" | "" => {}
            outcome => {
                expected.push(Outcome::from_id(outcome).expect("an outcome"));
                files.push(new_file(rest));
            }
        }
    }
    // Hosts store the requests between the prompt and the turn's end.
    let requests = Requests::from_stored(&requests.to_stored());
    let said = said.join("\n");
    let mut turn = Turn::new(&requests);
    turn.final_message = Some(&*said).filter(|it| !it.is_empty());
    (turn.edited, turn.is_over) = (edited, !text.contains("mid-turn"));
    (turn.folders, turn.instructions) = (folders, &instructions);
    let found =
        Classifier::new(rules).review(&workspace(PathStyle::Posix), &turn, &files, &Tree::of(tree));
    files
        .iter()
        .zip(expected)
        .zip(found)
        .map(|((file, expected), found)| (file.path, expected, found))
        .collect()
}

fn new_file(line: &str) -> NewFile<'_> {
    let (line, head) = line.split_once(" | ").unwrap_or((line, "text"));
    let mut words = line.split_whitespace();
    let mut file = NewFile::new(words.next().expect("a path"));
    (file.maker, file.head) = (Maker::FileTool, head.as_bytes());
    for (word, other) in words.map(|word| word.split_once(':').unwrap_or((word, ""))) {
        match word {
            "command" => file.maker = Maker::Command,
            "program" => file.maker = Maker::Program,
            "unknown" => file.maker = Maker::Unknown,
            "ran" => file.ran = true,
            "read" => file.read = true,
            "consumed" => file.consumed = true,
            "ignored" => file.ignored = true,
            "moved" => file.is_moved = true,
            "exact" => file.is_exact_copy = true,
            "copy-of" => (file.maker, file.copy_of) = (Maker::Command, Some(other)),
            "made-by" => file.made_by.push(other),
            "used-by" => file.used_by.push(other),
            "mentioned-by" => file.mentioned_by.push(other),
            _ => panic!("unknown evidence: {word}"),
        }
    }
    file
}
