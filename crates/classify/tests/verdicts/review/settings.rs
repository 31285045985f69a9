//! The user's rules, and the review's switches.

use scratch_vault_classify::review::{Kind, Maker, NewFile, Outcome, Requests, Turn};
use scratch_vault_classify::{Classifier, PathStyle, Rules};

use super::play::{SHOP, play_in, review};
use crate::tree::{Tree, check_with, workspace};

const TASK: &str = "> Fix the total.\nedit shop/cart.py\n= The total is rounded to cents now.";

#[test]
fn a_rule_to_keep_always_wins() {
    let rules = Rules::default()
        .exclude_globs(["*.md", "nul"])
        .protect_dirs(["scripts"])
        .script_name_patterns(["^try_"]);
    play_in(
        &rules,
        SHOP,
        &format!("{TASK}\nkeep FIX_SUMMARY.md\nkeep nul command\nkeep scripts/try_it.py ran"),
    );
    play_in(
        &Rules::default().enabled(false),
        SHOP,
        &format!("{TASK}\nkeep _probe.py\nkeep nul command"),
    );
}

#[test]
fn a_rule_to_take_yields_to_the_request() {
    let rules = Rules::default().script_name_patterns(["^try_"]).scratch_dir_names(["out"]);
    play_in(
        &rules,
        SHOP,
        &format!(
            "{TASK}\nset-aside jobs/try_it.py\nset-aside out/notes.md\nname try_mine.py unknown"
        ),
    );
    play_in(
        &rules,
        SHOP,
        "> Write a script that adds up the cart.\nkeep try_it.py\n\n> Fill in out/notes.md\nkeep out/notes.md",
    );
}

#[test]
fn a_list_that_replaces_the_built_in_one_is_not_second_guessed() {
    let none: [&str; 0] = [];
    let rules = Rules::default()
        .script_name_patterns(none)
        .root_scratch_patterns(none)
        .scratch_dir_names(none);
    play_in(
        &rules,
        SHOP,
        &format!("{TASK}\nname debug_total.py ran\nkeep _probe.py\nkeep tmp/rows.py"),
    );
}

#[test]
fn each_kind_has_a_setting() {
    let rules = Rules::default()
        .kind(Kind::Document, Outcome::SetAside)
        .kind(Kind::Script, Outcome::Name)
        .kind(Kind::Log, Outcome::Keep);
    play_in(
        &rules,
        SHOP,
        &format!(
            "{TASK}
        set-aside FIX_SUMMARY.md
        name ROUNDING_GUIDE.md
        name TAX_SUMMARY.md unknown
        name debug_total.py ran
        keep build.log command"
        ),
    );
    assert!(Kind::ALL.iter().all(|kind| Kind::from_id(kind.id()) == Some(*kind)));
}

#[test]
fn a_projects_settings_only_name() {
    let kinds = Rules::default()
        .kind(Kind::Source, Outcome::SetAside)
        .kind(Kind::Document, Outcome::SetAside);
    let rules = kinds.scratch_dir_names(["src", "drafts"]).laid_over(Rules::default());
    let turn =
        "name src/tax.rs\nname docs/drafts/plans/a.md\nset-aside FIX_SUMMARY.md\nname TAX_GUIDE.md";
    play_in(&rules, SHOP, &format!("{TASK}\n{turn}"));
    let (.., listed) = review(&rules, SHOP, &format!("{TASK}\nname drafts/a.py")).remove(0);
    assert!(listed.outcome() == Outcome::Name && !listed.is_sure() && !listed.is_own());
    check_with(&rules, SHOP, "drafts/a.py", "no-rule");
}

#[test]
fn with_the_review_off_names_alone_decide() {
    let off = Rules::default().review(false);
    play_in(
        &off,
        SHOP,
        "
        > Write a script that checks the prices.
        set-aside check_prices.py ran
        set-aside scratch/notes.md
        keep web/debug-price.js ran
        keep _probe.py program
        keep FIX_SUMMARY.md
        = Run it with `python check_prices.py`.
    ",
    );
    check_with(&off, SHOP, "web/debug-price.js", "no-rule");
    check_with(&Rules::default(), SHOP, "web/debug-price.js", "root-scratch-name");
}

#[test]
fn only_what_would_be_set_aside_is_held_at_once() {
    let holds_after = |request, rules: Rules, path, head: &str| {
        let (mut requests, mut file) = (Requests::default(), NewFile::new(path));
        requests.hear(request);
        (file.maker, file.head) = (Maker::FileTool, head.as_bytes());
        let (root, turn) = (workspace(PathStyle::Posix), Turn::new(&requests));
        Classifier::new(&rules).judge_write(&root, &turn, &file, &Tree::of(SHOP)).is_some()
    };
    let holds = |rules, path| holds_after("Why is it wrong?", rules, path, "");
    assert!(!holds_after("Write a script for it.", Rules::default(), "check_prices.py", ""));
    assert!(holds_after("", Rules::default(), "rows.py", "# scratch: why"));
    assert!(!holds_after("", Rules::default(), "shop/rows.py", "# scratch: why"));
    let rules = Rules::default;
    assert!(
        holds(rules(), "_probe.py")
            && !holds(rules(), "shop/tax.py")
            && !holds(rules(), "scratch/plan.md")
    );
    assert!(holds(rules().review(false), "scratch/plan.md"));
    assert!(holds(rules().scratch_dir_names(["scratch"]), "scratch/plan.md"));
    assert!(!holds(rules().kind(Kind::Script, Outcome::Name), "_probe.py"));
}

#[test]
fn litter_by_itself_honours_the_rules_and_the_content() {
    let is_litter = |rules: Rules, path, head: &str| {
        let tree = Tree::of(".git +pyproject.toml");
        let (requests, mut file) = (Requests::default(), NewFile::new(path));
        file.head = head.as_bytes();
        let (root, turn) = (workspace(PathStyle::Posix), Turn::new(&requests));
        Classifier::new(&rules).review(&root, &turn, &[file], &tree)[0].outcome() == Outcome::Name
    };
    let rules = Rules::default;
    assert!(
        is_litter(rules(), "FIX_SUMMARY.md", "")
            && is_litter(rules().scratch_dir_names(["out"]), "out/a.csv", "")
    );
    assert!(!is_litter(rules().exclude_globs(["*.md"]), "FIX_SUMMARY.md", ""));
    assert!(!is_litter(rules().kind(Kind::Document, Outcome::Keep), "FIX_SUMMARY.md", ""));
    assert!(!is_litter(rules(), "../FIX_SUMMARY.md", ""));
    assert!(is_litter(rules(), "test_slugs.py", "print(slug('A'))"));
    assert!(!is_litter(rules(), "test_slugs.py", "def test_slug():\n    assert slug('A') == 'a'"));
    assert!(is_litter(rules(), ".bashrc", "") && !is_litter(rules(), ".bashrc", "set -o vi"));
}
