//! The agent's mark.

use scratch_vault_classify::Rules;
use scratch_vault_classify::review::{Kind, Outcome};

use super::play::{SHOP, play, play_in};

#[test]
fn it_takes_any_name_kind_and_folder_in_any_language() {
    play(
        "
        > Korjaa summan pyöristys nyt heti.
        set-aside shop/compare.py | # scratch: why
        set-aside tests/fixtures/rows.csv | # scratch: why
        set-aside docs/ideas.md | <!-- scratch: why -->
        name older.py unknown | # scratch: why
        = Summa pyöristetään nyt.

        > Write a script that checks the prices.
        keep check_prices.py ran
        set-aside compare.py | # scratch: why
        = compare.py is my own, and check_prices.py is the check.
    ",
    );
}

#[test]
fn the_person_and_the_project_outweigh_it() {
    play(
        "
        > Fix the total, and leave me mine.py.
        keep mine.py | # scratch: why
        keep rates.py used-by:shop/cart.py | # scratch: why
        name remote.py | # scratch: why
        name tool.py command moved | # scratch: why
        = Please run `python remote.py` on the server.

        > Write a script that checks the prices.
        name prices.py | # scratch: why

        < Keep any scripts you write.
        > Fix the total.
        keep compare.py | # scratch: why
    ",
    );
    let rules = Rules::default().kind(Kind::Document, Outcome::Name).exclude_globs(["a.py"]);
    play_in(&rules, SHOP, "name a.md | <!-- scratch: why -->\nkeep a.py | # scratch: why");
}
