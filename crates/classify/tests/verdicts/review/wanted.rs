//! What was asked for, or handed over, stays.

use scratch_vault_classify::Rules;

use super::play::{play, play_in};

/// The hardest form: a scratch name, a run, and a final message that leaves the file out.
#[test]
fn a_request_for_a_script_is_enough() {
    for request in [
        "Write me a script that checks the prices for negative values.",
        "can you whip up a quick python script to find bad prices",
        "I'd like a small tool for spotting negative prices.",
        "We need something to validate the price feed before each import.",
        "I want to be able to check the prices every morning.",
        "Give me a way to tell whether the feed is sane.",
        "script to check prices pls",
        "Price sanity checker, please.",
        "Automate the price check that I do by hand.",
        "Fix the rounding, then add a script so that support can spot it again.",
        "Put that logic in a standalone script.",
        "Turn those commands into a script.",
        "Could you make this into something I can run from cron?",
        "Our QA team should be able to run a check on the prices themselves.",
        "I need you to write a health check for the price feed.",
        "Fix it. And why not write a checker for our prices?",
        "Use a script for it, and keep the script.",
        "帮我写个脚本，看看价格有没有负数",
        "我需要一個可以每天檢查價格的工具",
        "请提供一个价格校验脚本",
        "用 Python 寫一支檢查價格的小程式",
        "把刚才的命令改成脚本",
        "Escribe un script que revise los precios.",
        "Schreib mir ein Prüfskript für die Preise.",
        "Напиши скрипт для проверки цен",
        "価格をチェックするスクリプトを書いて",
        "가격을 확인하는 스크립트를 만들어 줘",
    ] {
        play(&format!(
            "> {request}\nedit shop/cart.py\nkeep check_prices.py ran\n= Three of the prices are negative."
        ));
    }
}

#[test]
fn talk_of_scripts_and_tests_is_no_request() {
    for request in [
        "The import script crashes on negative prices. Fix it.",
        "Make the tests pass.",
        "Add a flag that makes the deploy script quieter.",
        "I need you to find out why the tool rounds down.",
        "Add a discount to the cart and run the tests.",
        "导入脚本遇到负数就崩溃，修一下",
        "測試一直失敗，幫我看看",
    ] {
        play(&format!(
            "> {request}\nedit shop/cart.py\nset-aside check_prices.py ran\n= It is fixed in the cart."
        ));
    }
}

#[test]
fn the_probes_beside_a_requested_script_go() {
    play(
        "
        > Write a script that lists negative prices.
        keep list_negatives.py ran
        set-aside _peek.py ran
        set-aside debug_feed.py ran
        = I added list_negatives.py.

        > Write two scripts: one to import the feed, and one to verify the import.
        keep import_feed.py ran
        keep verify_import.py ran
        = import_feed.py loads it, and the other compares the rows.

        > Write a script that reproduces the issue, and then fix it.
        edit shop/cart.py
        keep reproduce_issue.py ran
        = The total was never rounded.

        > Write a throwaway script that prints the totals.
        keep tmp_totals.py ran
        = It prints 3 and 4.5.

        > Add tests for the coupons.
        keep tests/test_coupons.py ran
        set-aside test_quick.py ran
        = There are five new tests, and they pass.
    ",
    );
}

#[test]
fn a_go_ahead_carries_the_request_on() {
    play(
        "
        < Write a script that checks the prices. Tell me your plan first.
        > Yes, go ahead.
        keep check_prices.py ran
        = All the prices are fine.

        < 帮我写一个检查价格的脚本
        > 继续
        keep check_prices.py ran
        = 价格全部正常。

        < Write a script that checks the prices.
        > The feed is the one in data/, and only euros count.
        name check_prices.py ran
        = All the prices are fine.

        < Write a script that checks the prices.
        > Now the total is wrong. Fix it.
        edit shop/cart.py
        set-aside debug_total.py ran
        = The total was never rounded.
    ",
    );
}

#[test]
fn a_file_that_the_person_names_stays() {
    play(
        "
        > Put it in debug_order.py.
        keep debug_order.py ran

        < From now on use _probe.py for such things.
        > Why is the total wrong?
        keep _probe.py ran

        > Call it verify_feed, in Python.
        keep verify_feed.py ran

        > 結果寫到修復總結.md裡
        edit shop/cart.py
        keep 修復總結.md

        > Do your experiments in scratch/ and leave the rest alone.
        keep scratch/rows.py ran

        < Please stop deleting the files that you create.
        < Round the total.
        > Why is it slow?
        keep debug_speed.py ran

        < Keep any scripts you write.
        > From now on, don't leave any files behind. Why is it slow?
        set-aside debug_speed.py ran

        rule Read progress.log first. Never commit build.log.
        rule Always write a reproduction before you fix a bug.
        > Fix the total.
        edit shop/cart.py
        keep progress.log command
        name build.log command
        keep repro_total.py ran

        rule Keep scripts in tools/. Run the tests after each change.
        > Why is it slow?
        set-aside debug_speed.py ran

        > Why is it slow? Keep any scripts you write.
        keep debug_speed.py ran
        keep profile.log command
    ",
    );
}

#[test]
fn a_script_that_is_handed_over_stays() {
    for message in [
        "It only fails on your server. Run `python debug_remote.py` there and send me the output.",
        "I cannot reach the server.\n= ```sh\n= python3 debug_remote.py --host prod\n= ```",
        "I added a retry. To confirm on your side, run debug_remote.py against production.",
        "I added a retry, and left debug_remote.py so you can verify it yourself.",
        "I added a retry, and verified it. To see the old failure, run `python debug_remote.py`.",
        "I added a retry.\n= To verify:\n=     python debug_remote.py",
        "I verified the retry; the logic is in debug_remote.py in case you need it again.",
        "已加上重试，运行 `python debug_remote.py` 验证修复效果。",
        "I wrote debug_remote.py, which shows what the server answers.",
        "我连不上服务器，请运行 debug_remote.py 并把输出发给我。",
        "已加上重試。你可以用 debug_remote.py 來驗證。",
        "Lisäsin uudelleenyrityksen, ja varmistin sen tiedostolla debug_remote.py eilen.",
    ] {
        play(&format!(
            "> It fails in production.\nedit shop/cart.py\nkeep debug_remote.py ran\n= {message}"
        ));
    }
}

#[test]
fn a_script_that_is_handed_over_by_name_protects_no_other() {
    play(
        "
        > The total is still wrong.
        keep debug_total.py ran
        set-aside debug_tax.py ran
        = That is fixed. I added a script for you: run it with `python debug_total.py`.
    ",
    );
}

#[test]
fn doubt_ends_in_naming() {
    play(
        "
        > Are any of the prices negative?
        name check_prices.py ran
        = I ran check_prices.py: three of them are.

        > The prices look odd.
        name check_prices.py ran
        = I wrote a script for it. Run it with the feed's path.

        > Onko hinnoissa jotain vikaa tänään?
        name check_prices.py ran
        = Kolme hintaa on negatiivisia.

        > Negative prices again. A script would be handy.
        name verify_feed.py ran
        = Three of them are negative.

        > word counter in python
        name count_lines.py ran
        = It reads standard input.

        > Fix the total, and don't write any scripts.
        edit shop/cart.py
        name check_prices.py ran

        > Check it with a temp script, and don't leave it around.
        edit shop/cart.py
        name _probe.py ran
        = It was never rounded.

        > /fix-issue 73
        edit shop/cart.py
        name reproduce_issue.py ran
        = It was never rounded.

        > Check the prices.
        name check_prices.py ran
        = Three of them are negative.

        > Carry out the plan.
        edit shop/cart.py
        name scripts/validate_feed.py ran | import argparse
        = All four steps are done.

        > Which month sold best?
        name analyze_sales.py ran
        keep months.png program made-by:analyze_sales.py
        = March did; see months.png.

        > Go on.
        edit shop/cart.py
        keep tools/export.py ran
        keep copy5/one.py command ran
        = Done.
    ",
    );
}

#[test]
fn tests_that_come_with_a_change_stay() {
    play(
        "
        > Round the total.
        edit shop/cart.py
        keep tests/test_fix.py ran
        keep web/price.test.js ran
        keep shop/cart_test.go ran
        = The total is rounded now.

        > Round the total.
        edit shop/cart.py
        keep test_rounding.py ran | def test_rounds(): assert total([0.1]) == 0.1
        = The total is rounded now, and I added a regression test.
    ",
    );
    play_in(
        &Rules::default(),
        ".git +pyproject.toml +test_cart.py",
        "
        > Add slugs, and commit.
        mid-turn
        keep test_slugs.py ran | def test_slug(): assert slug('A b') == 'a-b'
        set-aside test_fix.py ran | print(slug('A b'))
    ",
    );
}

#[test]
fn the_product_in_an_empty_folder_stays() {
    play_in(
        &Rules::default(),
        "",
        "
        > Make me a snake game.
        keep snake.py ran
        = Done! The arrow keys move the snake.

        > Build a monitor that tells me when the site is down.
        keep check_site.py ran
        = It mails you when a request fails.

        > implement binary search
        keep search.py ran
        = It handles an empty list too.

        > pomodoro timer
        keep pomodoro.py ran
        = It rings after twenty-five minutes.

        > 做一个贪吃蛇
        keep snake.py ran
        = 做好了，用方向键控制。
    ",
    );
}

#[test]
fn requested_documents_pictures_and_data_stay() {
    play(
        "
        > Fix the rounding, and write a summary of the change for the team.
        edit shop/cart.py
        keep ROUNDING_FIX_SUMMARY.md
        = It is fixed, and the summary is at the root.

        > Audit the checkout for security problems.
        keep CHECKOUT_AUDIT_REPORT.md
        = There are two serious problems.

        > 修好之後整理一份測試報告
        edit shop/cart.py
        keep TEST_REPORT.md

        > Arregla el redondeo y escribe un informe de los cambios.
        edit shop/cart.py
        keep FIX_REPORT.md

        > Fix the layout and send me before and after screenshots.
        edit web/cart.css
        keep cart-before.png program read
        keep cart-after.png unknown read
        = The layout is fixed.

        > Export the open issues.
        keep open-issues.json command read
        = There are 41 of them.

        > Get me all customers who ordered twice.
        keep repeat_customers.csv command read
        set-aside _query.py ran
        = There are 112 of them, in a CSV at the root.

        > Run the tests and save the output.
        keep test_output.txt command read
        = Two of the tests fail.

        > Don't commit. Give me the change as a patch.
        keep rounding.patch command

        > Back up the cart first, then round the total.
        edit shop/cart.py
        keep shop/cart.py.bak copy-of:shop/cart.py exact

        > Write the PR description for me to paste.
        keep PR_DESCRIPTION.md
    ",
    );
}

#[test]
fn a_projects_own_documents_stay() {
    play(
        "
        > Add coupons.
        edit shop/cart.py
        keep CHANGELOG.md
        keep AGENTS.md
        keep docs/coupons.md
        keep docs/adr/0007-coupon-fix.md | # Problem
        keep .claude/plans/COUPON_STATUS.md
        keep .changeset/fix-coupons.md
        keep .scratch/coupons/PRD.md
        keep specs/004-coupons/VALIDATION_CHECKLIST.md
        = Coupons work now.
    ",
    );
}

#[test]
fn what_stays_keeps_what_it_needs() {
    play(
        "
        > Add fees.
        keep shop/fees.py
        keep _rates.py used-by:shop/fees.py
        keep tmp/base.py used-by:_rates.py
        keep check_fees.py ran mentioned-by:README.md
        keep test_rows.csv mentioned-by:tests/test_cart.py
        set-aside _util.py used-by:debug_fees.py
        set-aside debug_fees.py ran used-by:_util.py mentioned-by:FEES_SUMMARY.md
        name FEES_SUMMARY.md
        name build.log command mentioned-by:.gitignore
        = Fees are added to the total.
    ",
    );
}

#[test]
fn what_nobody_was_seen_to_make_is_never_moved() {
    play(
        "
        > Why is the total wrong?
        keep my-notes.md unknown
        keep holiday.png unknown
        keep prices.csv unknown
        keep export.py unknown
        name _probe.py unknown
        name nul unknown
        = It is never rounded.
    ",
    );
}
