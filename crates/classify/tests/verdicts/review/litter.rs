//! Every kind of litter is set aside or named.

use scratch_vault_classify::Rules;
use scratch_vault_classify::review::Kind;

use super::play::{SHOP, play, play_in, review};

const TASK: &str = "> The total is off by a cent. Fix it.\nedit shop/cart.py\n= The total is rounded to cents now.";

#[test]
fn each_kind_has_its_rule() {
    for (file, kind, rule) in [
        ("set-aside debug_total.py", Kind::Script, "scratch-name"),
        ("set-aside web/test-price.js", Kind::Script, "scratch-name"),
        ("set-aside scratchpad/rows.py", Kind::Script, "scratch-name"),
        ("set-aside scripts/check_rows.py ran", Kind::Script, "probe"),
        ("set-aside 测试价格.py ran", Kind::Script, "probe"),
        ("set-aside count_rows.py ran", Kind::Script, "inquiry"),
        ("name scripts/backfill.py ran", Kind::Script, "ran-once"),
        ("name shop/debug_total.py ran", Kind::Script, "probe"),
        ("name scripts/verify_rows.py", Kind::Script, "probe"),
        ("name shop/_probe.py", Kind::Script, "probe"),
        ("name tests/_probe.test.ts ran", Kind::Script, "probe"),
        ("name TestRounding.java ran", Kind::Source, "probe"),
        ("name main2.go ran", Kind::Source, "ran-once"),
        ("name a.out unknown", Kind::Binary, "stray-binary"),
        ("name ROUNDING_FIX.md", Kind::Document, "unrequested-report"),
        ("name docs/rounding-fix.md | # Root cause", Kind::Document, "unrequested-report"),
        ("name 修复总结.md | # 问题", Kind::Document, "unrequested-report"),
        ("name ROUNDING_GUIDE.md", Kind::Document, "unrequested-notes"),
        ("name test_output.txt command", Kind::Log, "captured-output"),
        ("name web/logs/dev.log command", Kind::Log, "captured-output"),
        ("name rows.json command read", Kind::Data, "saved-to-read"),
        ("name checkout.png program read", Kind::Image, "saved-to-read"),
        ("name .playwright-mcp/page.png unknown", Kind::Image, "tool-output"),
        ("name cents.diff consumed", Kind::Patch, "stray-patch"),
        ("name shop/cart_old.py copy-of:shop/cart.py", Kind::Backup, "backup"),
        ("name web/cart_v1_backup.html program", Kind::Backup, "backup-name"),
        ("set-aside shop/cart.py.bak copy-of:shop/cart.py exact", Kind::Junk, "exact-backup"),
        ("set-aside commit_msg.txt consumed", Kind::Junk, "used-message"),
        ("set-aside nul command", Kind::Junk, "null-device"),
        ("name 1", Kind::Junk, "redirect-accident"),
        ("set-aside =1.0 command", Kind::Junk, "redirect-accident"),
        ("name tmpclaude-4c1e-cwd unknown", Kind::Junk, "tool-leftover"),
    ] {
        let turn = format!("{TASK}\n{file}");
        let (_, outcome, found) = review(&Rules::default(), SHOP, &turn).remove(0);
        assert_eq!((found.outcome(), found.kind(), found.rule()), (outcome, kind, rule), "{file}");
    }
}

#[test]
fn their_lasting_namesakes_stay() {
    play(&format!(
        "{TASK}
        keep shop/validate.py
        keep shop/debug.py
        keep web/src/checkOut.ts
        keep .claude/hooks/check_style.sh ran
        keep examples/simple_cart.py ran
        keep adhoc/churn.sql
        keep scripts/release.sh
        keep migrations/0007_fix_totals.sql
        keep migrations/fix_totals.sql ran
        keep shop/cart_v2.py copy-of:shop/cart.py exact
        keep .env copy-of:.env.example exact
        keep requirements.txt command read
        keep openapi.json command read
        keep tests/fixtures/expected_output.txt command
        keep patches/left-pad.patch command
        keep CHANGELOG.md consumed"
    ));
}

#[test]
fn a_mention_alone_does_not_save_litter() {
    play(
        "
        > Round the total.
        edit shop/cart.py
        set-aside reproduce_issue.py ran
        name IMPLEMENTATION_SUMMARY.md
        = Fixed. I confirmed it with reproduce_issue.py. See IMPLEMENTATION_SUMMARY.md for more.

        > 修正總額的四捨五入
        edit shop/cart.py
        set-aside test_fix.py ran
        = 已修正，並用 test_fix.py 驗證過。

        > Round the total.
        edit shop/cart.py
        name check_total.py ran
        name shop/cart.py.bak copy-of:shop/cart.py exact
        = It is fixed. check_total.py was temporary. The old version is shop/cart.py.bak.
    ",
    );
}

#[test]
fn a_binary_follows_its_source() {
    play(&format!("{TASK}\nname probe.c ran\nname probe command made-by:probe.c | \x7fELF"));
    play(
        "> Write a tool in C that adds up the cart.\nkeep add.c ran\nkeep a.out program made-by:add.c",
    );
}

#[test]
fn rules_apply_at_the_nearest_project_root() {
    let tree = ".git +packages/api/package.json +tests/sample/package.json clone/.git";
    play_in(
        &Rules::default(),
        tree,
        "
        > Why is the total wrong?
        set-aside packages/api/debug-total.js
        set-aside packages/api/tmp/rows.js
        set-aside clone/test_fix.py
        keep packages/api/src/debug-total.js
        keep tests/sample/debug-total.js
    ",
    );
}

#[test]
fn litter_that_was_once_committed_switches_no_rule_off() {
    let tree = ".git +patch_cart.py +test_fix.py +FIX_SUMMARY.md";
    play_in(
        &Rules::default(),
        tree,
        &format!(
            "{TASK}\nset-aside patch_cart2.py ran\nset-aside test_rows.py ran\nname TAX_SUMMARY.md"
        ),
    );
}

#[test]
fn ignored_paths_are_taken_more_slowly() {
    play(&format!(
        "{TASK}
        keep tmp/rows.py ran ignored
        keep debug_later.py ignored
        keep build.log command ignored
        set-aside debug_total.py ran ignored"
    ));
}

#[test]
fn where_nothing_was_said_a_scripts_name_decides() {
    play("set-aside debug_total.py\nkeep scripts/check_rows.py ran\nkeep count_rows.py ran");
    play_in(&Rules::default(), "", "set-aside convert.py\nkeep main.py");
    play_in(&Rules::default(), ".git +check_rows.py", "keep check_totals.py ran");
}

#[test]
fn before_a_commit_silence_counts_for_nothing() {
    play(
        "
        > Round the total and commit.
        mid-turn
        edit shop/cart.py
        set-aside test_fix.py ran
        name scripts/check_rows.py ran
        name count_rows.py ran
    ",
    );
}
