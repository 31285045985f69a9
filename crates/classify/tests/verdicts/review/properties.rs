//! What holds for any turn.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use scratch_vault_classify::review::{Maker, NewFile, Outcome, Requests, Turn};
use scratch_vault_classify::{Classifier, PathStyle};

use super::play::SHOP;
use crate::tree::{Tree, workspace};

fn path() -> impl Strategy<Value = String> {
    let folder = select(&["", "tmp/", "shop/", "web/", "scripts/", "tests/", "探/"][..]);
    let stem =
        select(&["_probe", "check_rows", "rows", "FIX_SUMMARY", "cart_old", "測試", "nul"][..]);
    let extension = select(&[".py", ".md", ".log", ".py.bak", ".png", ".rs"][..]);
    (folder, stem, extension)
        .prop_map(|(folder, stem, extension)| [folder, stem, extension].concat())
}

fn message() -> impl Strategy<Value = String> {
    let word = prop_oneof![
        select(&["write ", "a script ", "ran ", "`", "\n", ". ", "寫", "İ"][..])
            .prop_map(str::to_owned),
        path(),
        ".{0,3}"
    ];
    prop::collection::vec(word, 0..12).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_promises_hold(
        paths in prop::collection::btree_set(path(), 1..6),
        makers in prop::collection::vec(select(&[Maker::FileTool, Maker::Command, Maker::Unknown][..]), 6),
        ran in any::<bool>(),
        request in message(),
        answer in message(),
    ) {
        let paths = Vec::from_iter(paths);
        let mut requests = Requests::default();
        requests.hear(&format!("{request} {}", paths[0]));
        let mut turn = Turn::new(&requests);
        turn.final_message = Some(&answer);
        let mut files: Vec<_> = paths.iter().map(|path| NewFile::new(path)).collect();
        for (at, file) in files.iter_mut().enumerate() {
            (file.maker, file.ran) = (makers[at], ran);
            file.used_by.push(&paths[(at + 1) % paths.len()]);
        }
        let review = |files: &[NewFile]| Classifier::default().review(&workspace(PathStyle::Posix), &turn, files, &Tree::of(SHOP));

        // The person names the first, and the others are used in a ring.
        prop_assert!(review(&files).iter().all(|it| it.outcome() == Outcome::Keep));

        files.iter_mut().for_each(|file| file.used_by.clear());
        let found = review(&files);
        for (file, judgement) in files.iter().zip(&found) {
            let is_ours = matches!(file.maker, Maker::FileTool | Maker::Command);
            prop_assert!(is_ours || judgement.outcome() != Outcome::SetAside, "{file:?}");
        }
        files.reverse();
        prop_assert!(review(&files).iter().rev().eq(&found), "the order of the files matters");
    }
}
