//! What follows for a file from the files around it.

use super::play::play;

const TASK: &str = "> The total is wrong. Fix it.\nedit shop/cart.py\n= The total is rounded now.";

#[test]
fn a_new_folder_that_nothing_refers_to_is_named_whole() {
    for folder in [
        "folder test_bug\nname test_bug/conf.py mentioned-by:README.md\nname test_bug/_build/a.txt unknown",
        "folder site repro.py\nset-aside repro.py\nname site/__init__.py\nname site/models.py",
        "folder extracted made\nname extracted/css/cart.css unknown",
        "folder .pnpm-store\nname .pnpm-store/v11/index.db unknown\nname .pnpm-store/package.json unknown",
        "folder web/undefined\nname web/undefined/shop.db unknown",
        "folder qa\nname qa/TEST_REPORT.md unknown\nname qa/FINAL_VERDICT.md unknown\nname qa/FIXES.md unknown\nname qa/run.sh unknown",
    ] {
        play(&format!("{TASK}\n{folder}"));
    }
}

#[test]
fn a_folder_that_is_needed_presented_or_usual_stays() {
    for folder in [
        "folder rates shop/cart.py\nkeep rates/vat.py",
        "folder test_app\nkeep test_app/models.py\n= The new test_app/ has the models.",
        "folder migrations made\nkeep migrations/0001.sql",
        "folder shop/rates made\nkeep shop/rates/vat.py",
        "folder locale made\nkeep locale/de/messages.po",
        "folder photos\nkeep photos/a.jpg unknown",
    ] {
        play(&format!("{TASK}\n{folder}"));
    }
    play(
        "> Add coupons.\nfolder coupons _probe.py\nkeep coupons/codes.py\nset-aside _probe.py\n= Coupons work now, I think.",
    );
}

#[test]
fn what_only_litter_made_or_names_is_named() {
    play(&format!(
        "{TASK}
        set-aside debug_total.py ran
        name rows.csv program made-by:debug_total.py
        name input.json mentioned-by:debug_total.py
        keep rates.json mentioned-by:debug_total.py mentioned-by:shop/cart.py
        keep orders.csv unknown mentioned-by:debug_total.py
        keep shop/tax.py used-by:debug_total.py
        name _probe.c ran
        name _probe unknown | \x7fELF"
    ));
}

#[test]
fn what_litter_made_stays_if_it_was_asked_for() {
    play(
        "
        > Export the users, and fix the total.
        edit shop/cart.py
        set-aside _gen.py ran
        keep users.csv program made-by:_gen.py
        keep Procfile command
        = Both jobs are done now.
    ",
    );
}

#[test]
fn several_tries_at_one_job_are_named_and_none_moves() {
    play(
        "
        > Write a program that maps the maze.
        name explorer.py ran
        name deep_explorer.py
        name final_explorer.py ran
        = The maze has two exits.
    ",
    );
}
