//! Any text as the person's messages, the agent's final message, and a new file's name and start.
//!
//! The input is one byte of evidence, and then these with a form feed between them: the file's
//! path, its start, the final message, and one message for each turn.
#![no_main]

use std::sync::LazyLock;

use scratch_vault_classify::review::{Maker, NewFile, NewFolder, Outcome, Requests, Turn};
use scratch_vault_classify::{Classifier, Facts, PathStyle, Workspace, purpose};

const MAKERS: [Maker; 4] = [Maker::FileTool, Maker::Command, Maker::Program, Maker::Unknown];
const PROBE: &str = "debug_cart.py";
const OTHERS: [&str; 3] = ["tmp/run.sh", "FIX_SUMMARY.md", "shop/cart.py.bak"];

static CLASSIFIER: LazyLock<Classifier> = LazyLock::new(Classifier::default);

struct Repository;

impl Facts for Repository {
    fn neighbour_exists(&self, relative: &str) -> bool {
        matches!(relative, ".git" | "pyproject.toml" | "shop/cart.py")
    }
}

fn hear<'m>(messages: impl Iterator<Item = &'m str>) -> Requests {
    let mut requests = Requests::default();
    for message in messages {
        requests.end_turn();
        requests.hear(message);
    }
    requests
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [evidence, text @ ..] = input else { return };
    let text = String::from_utf8_lossy(text);
    let mut fields = text.split('\x0c');
    let (path, head) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let final_message = fields.next();
    let is_set = |bit: u8| evidence & (1 << bit) != 0;

    // Whatever else a message says, it names a file that stands in it.
    let naming = fields.clone().last().filter(|_| is_set(2)).map(|last| format!("{last} {PROBE}"));
    let requests = hear(fields.chain(naming.as_deref()));
    assert!(naming.is_none() || requests.names_now(PROBE));
    assert!(requests.names(path) || !requests.names_now(path));

    let stored = requests.to_stored();
    assert!(stored.bytes().all(|byte| byte.is_ascii_graphic()));
    assert_eq!(Requests::from_stored(&stored), requests);
    // A damaged record must still serve.
    let mut damaged = Requests::from_stored(head);
    damaged.end_turn();
    damaged.asks_back(path, true);
    damaged.asks_to_delete(path);

    let new_file = |path| {
        let mut file = NewFile::new(path);
        file.maker = MAKERS[usize::from(evidence % 4)];
        file.head = head.as_bytes();
        (file.ran, file.read, file.consumed) = (is_set(3), is_set(4), is_set(5));
        file
    };
    let files: Vec<_> = [path, PROBE].into_iter().chain(OTHERS).map(new_file).collect();
    let mut turn = Turn::new(&requests);
    (turn.final_message, turn.is_over) = (final_message, !is_set(6));
    turn.edited.extend(is_set(7).then_some("shop/cart.py"));

    turn.instructions = head;
    turn.folders.extend(path.split_once('/').map(|(folder, _)| NewFolder::new(folder)));

    let workspace = Workspace::new("/shop", PathStyle::Posix);
    let judgements = CLASSIFIER.review(&workspace, &turn, &files, &Repository);
    assert_eq!(judgements.len(), files.len());
    for (file, judgement) in files.iter().zip(&judgements) {
        let (path, outcome) = (file.path, judgement.outcome());
        assert!(!judgement.reason().is_empty(), "{path}: {judgement:?}");
        assert!(outcome == Outcome::Keep || !requests.names(path), "{path}: {judgement:?}");
        assert!(
            outcome != Outcome::SetAside || file.maker != Maker::Unknown,
            "{path}: {judgement:?}"
        );
    }
    assert!(purpose(path, head.as_bytes()).is_none_or(|it| it.text.len() <= 200));
});
