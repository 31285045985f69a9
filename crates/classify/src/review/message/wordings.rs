//! How people ask for each sort of thing.

use super::asks::Ask;
use super::terms::Terms;

pub(super) struct Wording {
    pub ask: Ask,
    /// These ask for it after a verb that makes or wants something.
    pub things: Terms,
    /// These ask for it wherever they stand.
    pub phrases: Terms,
    /// Its name in other languages, whose verbs are not known.
    pub foreign: Terms,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    pub asks: &'static [&'static str],
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    pub does_not_ask: &'static [&'static str],
}

pub(super) const WORDINGS: &[Wording] = &[
    Wording {
        ask: Ask::Script,
        things: Terms(
            "script|scripts|tool|tools|program|cli|utility|helper|one-liner|snippet|checker|validator|\
             linter|benchmark|demo|an example|prototype|harness|health check|healthcheck|sanity check|smoke check|some code|\
             a check|a command|a way to|something that|something to|something i|something we|batch file|\
             python file|cron|codemod|diagnostic|probe|a query|\
             脚本|腳本|指令碼|工具|程序|程式|示例|范例|範例|批处理|批次檔",
        ),
        phrases: Terms(
            "a script that|a script to|a script for|a script which|automate|show me how|benchmark the|benchmark it|weekly|nightly|script it|\
             script this|i can run|we can run|i can rerun|i can re-run|can run it|to rerun|\
             to re-run|reusable|able to run|able to check|able to verify|every morning|every night|every day|\
             every week|every month|each morning|each week|each month|regularly|每天|每周|每週|每月|定期|\
             run it myself|run myself|自动化|自動化|我自己运行|我自己執行|我自己跑",
        ),
        foreign: Terms(
            "script*|*skript*|skrypt*|betik*|programa|programm|programme|скрипт|スクリプト|ツール|스크립트",
        ),
        asks: &[
            "Write me a little script that checks the prices.",
            "I need something I can run before each release",
            "A script to verify the backups, please",
            "帮我写一个检查价格的脚本",
            "給我一個檢查價格的腳本",
            "Kirjoita skripti joka tarkistaa hinnat",
        ],
        does_not_ask: &[
            "The deploy script fails. Fix it.",
            "Our build script is slow.",
            "Fix it, but don't write any scripts.",
            "脚本报错了",
        ],
    },
    Wording {
        ask: Ask::PerhapsScript,
        things: Terms("script*"),
        phrases: Terms("script|scripts|scripted|脚本|腳本"),
        foreign: Terms("script*"),
        asks: &["A script would be handy here.", "這個用腳本比較方便"],
        does_not_ask: &["No script, just tell me.", "Fix the description."],
    },
    Wording {
        ask: Ask::Answer,
        things: Terms("answer|答案"),
        phrases: Terms(
            "why|what|which|where|how many|how much|is it|is the|is there|are there|are the|does|tell me|\
             find out|figure out|look into|investigate|debug|diagnose|check|fix|fail*|error*|wrong|broken|\
             bug|crash*|issue|problem|working|\
             为什么|為什麼|為何|什么|什麼|多少|哪|是不是|吗|嗎|看看|查|修|错|錯|失败|失敗|问题|問題|不对|不對",
        ),
        foreign: Terms("?|error*|bug"),
        asks: &["Why is the total wrong?", "How many orders came twice?", "總額不對"],
        does_not_ask: &["word counter in python", "Go on."],
    },
    Wording {
        ask: Ask::Test,
        things: Terms(
            "a test|tests|test case|test cases|test file|test script|test suite|unit test|smoke test|\
             regression test|integration test|e2e test|failing test|quick test|load test|test for|specs|\
             test coverage|测试|測試|单测|單測",
        ),
        phrases: Terms(
            "tests first|test first|test-first|tdd|with tests|with unit tests|no tests|untested|and tests|test-driven|cover it|cover this",
        ),
        foreign: Terms("test|tests|teste|testes|testi*|testy|prueba*|тест|テスト|테스트"),
        asks: &[
            "Add a slugify function, tests first.",
            "Fix it and add a regression test",
            "補上單元測試",
        ],
        does_not_ask: &[
            "The tests fail.",
            "Make sure the tests pass.",
            "Make the tests pass",
            "测试失败了",
        ],
    },
    Wording {
        ask: Ask::Reproduction,
        things: Terms(
            "repro|reproduction|reproducer|reproducible example|mre|mwe|proof of concept|poc|复现|復現|重现|重現",
        ),
        phrases: Terms("a minimal repro*|最小复现|最小復現|最小重現"),
        foreign: Terms("reprodu*|воспроизв|再現|재현"),
        asks: &["Give me a minimal reproduction for the ticket.", "给我一个最小复现"],
        does_not_ask: &["Steps to reproduce: add two mugs.", "I cannot reproduce it"],
    },
    Wording {
        ask: Ask::Document,
        things: Terms(
            "doc|docs|document*|report|reports|summary|notes|note|guide|plan|plans|readme|overview|\
             analysis|checklist|spec|specification|proposal|findings|instructions|tutorial|runbook|\
             roadmap|adr|prd|rfc|changelog|post-mortem|postmortem|memo|article|post|todo|tickets|review|\
             audit|comparison|explanation|status update|cheat sheet|\
             文档|文檔|报告|報告|总结|總結|说明|說明|方案|计划|計劃|計畫|笔记|筆記|指南|教程|教學|清单|清單|记录|記錄|紀錄",
        ),
        phrases: Terms(
            "document the|document this|document it|document what|document how|document your|\
             document all|document everything|and document|write up|write-up|writeup|write it up|\
             write down|write it down|write that down|write this down|summarize|summarise|markdown|in a file|as a file|progress log|progress file|keep notes|take notes|md file|\
             .md|a plan|plan the|plan out|plan how|plan for|hand-off|handoff|handover|hand-over|a report|\
             总结一下|總結一下|写下来|寫下來|记下|記下",
        ),
        foreign: Terms(
            "doc|docs|document*|dokument*|informe|reporte|rapport|bericht|relat*|resum*|résumé|\
             zusammenfass*|guía|guia|plan|plano|отчёт|отчет|документ|план|ドキュメント|レポート|まとめ|報告|문서|보고서|요약",
        ),
        asks: &[
            "Write a summary of what you changed.",
            "Plan the coupon feature.",
            "Leave your findings for whoever implements it",
            "把修改整理成一份報告",
            "Escribe un informe de los cambios",
        ],
        does_not_ask: &["The report page crashes.", "Fix it. No need to write a summary."],
    },
    Wording {
        ask: Ask::Image,
        things: Terms(
            "image|images|picture*|photo*|icon*|logo|gif|video|recording|figure*|graph|graphs|png|svg|图|圖",
        ),
        phrases: Terms(
            "screenshot*|screen shot*|plot|plots|chart|charts|diagram*|visuali*|draw|截图|截圖|截屏|画|畫|绘制|繪製",
        ),
        foreign: Terms(
            "captura*|capture*|bildschirm*|imagen*|gráfic*|скриншот|график|スクリーンショット|画像|스크린샷",
        ),
        asks: &["Take before and after screenshots.", "Plot the monthly totals", "截圖給我看"],
        does_not_ask: &["Prices overflow their column. Fix it and check in the browser."],
    },
    Wording {
        ask: Ask::Data,
        things: Terms(
            "csv|json|jsonl|xlsx|excel|spreadsheet|yaml|xml|parquet|dataset|data|fixture*|a file|a list|\
             results|response|dump|sample*|数据|數據|資料|表格|结果|結果|文件|檔案",
        ),
        phrases: Terms("export|download|extract|scrape|导出|導出|匯出|下载|下載|提取|爬取"),
        foreign: Terms("export*|csv|json|excel|descarg*|экспорт|выгруз|エクスポート|出力|내보내"),
        asks: &["Export last month's orders.", "Save the open issues as JSON", "把订单导出来"],
        does_not_ask: &["Fix issue 73.", "The JSON parser is slow."],
    },
    Wording {
        ask: Ask::Log,
        things: Terms(
            "the output|its output|their output|test output|the log|the logs|a log|log file|the results|a file|a trace|日志|日誌|输出|輸出|结果|結果",
        ),
        phrases: Terms("log it to|tee"),
        foreign: Terms("log|logs|salida|ausgabe|sortie|лог|вывод|ログ|로그"),
        asks: &["Run the tests and save the output for me.", "把輸出保存成日誌"],
        does_not_ask: &["The output is wrong.", "Look at the logs"],
    },
    Wording {
        ask: Ask::Patch,
        things: Terms("a patch|a diff|the patch|the diff|patches|补丁|補丁"),
        phrases: Terms("patch file|diff file|format-patch"),
        foreign: Terms("patch|diff|parche|патч|パッチ|패치"),
        asks: &["Give me the change as a patch.", "生成一个补丁"],
        does_not_ask: &["Patch the parser."],
    },
    Wording {
        ask: Ask::Backup,
        things: Terms("a copy|copies|副本"),
        phrases: Terms(
            "backup*|back up|back it up|back them up|back that up|keep the old|keep the original|keep a copy|备份|備份",
        ),
        foreign: Terms(
            "respaldo|copia|cópia|sicherung*|sauvegarde*|бэкап|резервн|バックアップ|백업",
        ),
        asks: &["Back up the config first.", "Keep the old version around", "改之前先備份"],
        does_not_ask: &["Go back to the first design.", "Change it, no backups."],
    },
    Wording {
        ask: Ask::Draft,
        things: Terms("description|commit message|pr body|release notes|描述|提交信息|提交訊息"),
        phrases: Terms("draft a|draft the"),
        foreign: Terms("descrip*|beschreibung|описание|説明|설명"),
        asks: &["Write the PR description for me to paste."],
        does_not_ask: &["Round the total and open a pull request."],
    },
];
