//! What sort of thing a message asks for.

use std::ops::Range;

use super::terms::{Terms, first_bytes, last_bytes, lines, sentences};

/// A sort of thing that a person can ask for. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ask {
    /// Something is to be made, whatever it is.
    Anything = 0,
    Script = 1,
    Test = 2,
    Reproduction = 3,
    Document = 4,
    Image = 5,
    Data = 6,
    Log = 7,
    Patch = 8,
    Backup = 9,
    /// A commit message or a pull request's description.
    Draft = 10,
    /// The working files are to be left where they are.
    WorkingFiles = 11,
}

/// A set of [`Ask`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Asks(pub u32);

impl Asks {
    pub fn has(self, ask: Ask) -> bool {
        self.0 & (1 << ask as u32) != 0
    }

    pub fn add(&mut self, ask: Ask) {
        self.0 |= 1 << ask as u32;
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Verbs that ask for a new thing.
const MAKE: Terms = Terms(
    "write|writing|create|creating|make|build|generate|implement|develop|produce|draft|prepare|code|\
     set up|put together|whip up|come up with|design|scaffold|port|turn|convert|\
     写|寫|创建|創建|建立|新建|生成|產生|产生|做|实现|實現|實作|开发|開發|制作|製作|弄|搞|整理",
);

/// Other words that ask for the thing that follows them.
const WANT: Terms = Terms(
    "add|adding|give|need|needs|want|would like|d like|have a|get me|send|provide|include|leave|save|put|deliver|supply|\
     share|attach|store|record|capture|take|export|dump|can i have|can i get|could i have|along with|\
     plus|with a|as a|into a|to a|in a|\
     给|給|要|加|补|補|提供|保存|儲存|存|输出|輸出|导出|導出|匯出|留|附|来个|來個|来一|來一",
);

const NEGATION: Terms = Terms(
    "don't|dont|do not|never|without|no|no need to|no need for|not|stop|\
     不要|不用|不需要|不必|别|別|无需|無需|不",
);

/// How far after its verb the thing may stand: some ten words, or twenty Chinese characters.
const REACH_BYTES: usize = 64;

struct Wording {
    ask: Ask,
    /// These ask for it after a word of [`MAKE`] or [`WANT`].
    things: Terms,
    /// These ask for it wherever they stand.
    phrases: Terms,
    /// Its name in other languages, whose verbs are not known.
    foreign: Terms,
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    asks: &'static [&'static str],
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests check them"))]
    does_not_ask: &'static [&'static str],
}

const WORDINGS: &[Wording] = &[
    Wording {
        ask: Ask::Script,
        things: Terms(
            "script|scripts|tool|tools|program|cli|utility|helper|one-liner|snippet|checker|validator|\
             linter|benchmark|demo|an example|prototype|harness|health check|healthcheck|sanity check|\
             a check|a command|a way to|something that|something to|something i|something we|batch file|\
             python file|cron|codemod|diagnostic|probe|a query|\
             脚本|腳本|指令碼|工具|程序|程式|示例|范例|範例|批处理|批次檔",
        ),
        phrases: Terms(
            "a script that|a script to|a script for|a script which|script please|automate|script it|\
             script this|i can run|we can run|i can rerun|i can re-run|can run it|to rerun|\
             to re-run|reusable|run it myself|run myself|自动化|自動化|我自己运行|我自己執行|我自己跑",
        ),
        foreign: Terms(
            "script*|skript*|skrypt*|betik*|programa|programm|programme|скрипт|スクリプト|ツール|스크립트",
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
            "Fix it, but don't write any scripts.",
            "脚本报错了",
        ],
    },
    Wording {
        ask: Ask::Test,
        things: Terms(
            "a test|tests|test case|test cases|test file|test script|test suite|unit test|smoke test|\
             regression test|integration test|e2e test|failing test|quick test|load test|test for|specs|\
             test coverage|测试|測試|单测|單測",
        ),
        phrases: Terms(
            "tests first|test first|test-first|tdd|with tests|and tests|test-driven|cover it|cover this",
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
             write down|write it down|write that down|write this down|summarize|summarise|markdown|md file|\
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

const KEEP: Terms = Terms("keep|leave|save|retain|preserve|保留|留下|留着|留著");
const REMOVE: Terms = Terms("delete|remove|clean up|throw away|move|删|刪|清理");
const WORKING_FILES: Terms = Terms(
    "scripts|your script|your files|any files|all files|the files you|whatever you|everything you|\
     anything you|scratch|temp files|temporary files|working files|intermediate|probes|afterwards|\
     脚本|腳本|临时文件|臨時文件|暫存檔|中间文件",
);

/// After these, a verb asks for a state of affairs or for work on what exists, and for no new thing.
const NO_THING: Terms = Terms(
    "sure|certain|to|you to|the test|the tests|all tests|all the tests|these tests|the plan|this plan|\
     the following plan|the spec",
);
/// These end the thing that a verb asks for: in "add a flag that runs the script" it is no script.
const CLAUSE: Terms = Terms("that|which|because|when|if|by|using|so|where");
/// After these, a verb of [`MAKE`] asks for something new.
const NEW_THING: Terms = Terms("a|an|me|us|some|something|new|another|one|two|three|my own");

/// What the lower-case `text` asks for. Pasted code asks for nothing.
pub(super) fn read(text: &str, is_known_language: bool) -> Asks {
    let mut asks = Asks::default();
    let prose = lines(text).filter(|(_, fenced)| !fenced).flat_map(|(line, _)| sentences(line));
    for sentence in prose {
        read_sentence(sentence, is_known_language, &mut asks);
    }
    asks
}

/// What follows each of the `verbs` that is, or is not, `denied`.
fn objects(sentence: &str, verbs: Terms, denied: bool) -> Vec<Object<'_>> {
    let verbs = verbs.find(sentence).filter(|verb| is_denied(sentence, verb.start) == denied);
    let object = |verb: Range<usize>| {
        let rest = first_bytes(&sentence[verb.end..], REACH_BYTES);
        // "Put that in a report" has no clause.
        let clauses = CLAUSE.find(rest).filter(|clause| clause.start > 1);
        let end = verb.end + clauses.map(|clause| clause.end).min().unwrap_or(rest.len());
        let (phrase, rest) = (&sentence[verb.start..end], rest.trim_start());
        let is_new = NEW_THING.start(rest) || !sentence[verb].is_ascii();
        let is_a_thing = !NO_THING.start(rest) || rest.starts_with("to a ");
        is_a_thing.then_some(Object { phrase, is_new })
    };
    verbs.filter_map(object).collect()
}

struct Object<'a> {
    /// With its verb, which may end in the article that a thing's term starts with.
    phrase: &'a str,
    is_new: bool,
}

fn is_denied(sentence: &str, at: usize) -> bool {
    NEGATION.end(last_bytes(&sentence[..at], REACH_BYTES).trim_end())
}

fn read_sentence(sentence: &str, is_known_language: bool, asks: &mut Asks) {
    let (made, wanted) = (objects(sentence, MAKE, false), objects(sentence, WANT, false));
    if made.iter().any(|object| object.is_new) {
        asks.add(Ask::Anything);
    }
    let kept = [objects(sentence, KEEP, false), objects(sentence, REMOVE, true)];
    if kept.iter().flatten().any(|object| WORKING_FILES.are_in(object.phrase)) {
        asks.add(Ask::WorkingFiles);
    }
    for wording in WORDINGS {
        if !asks.has(wording.ask)
            && (made.iter().chain(&wanted).any(|object| wording.things.are_in(object.phrase))
                || wording.phrases.find(sentence).any(|phrase| !is_denied(sentence, phrase.start))
                || (!is_known_language && wording.foreign.are_in(sentence)))
        {
            asks.add(wording.ask);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{language, terms};
    use super::*;

    fn asks(message: &str, ask: Ask) -> bool {
        let text = terms::normalise(message);
        read(&text, language::is_known(&text)).has(ask)
    }

    #[test]
    fn each_wording_agrees_with_its_examples() {
        for wording in WORDINGS {
            for example in wording.asks {
                assert!(asks(example, wording.ask), "{example}");
            }
            for example in wording.does_not_ask {
                assert!(!asks(example, wording.ask), "{example}");
            }
        }
    }

    #[test]
    fn a_person_can_ask_for_the_working_files() {
        for message in [
            "Keep any scripts you write.",
            "Don’t delete your temp files",
            "调试脚本不要删，保留脚本",
        ] {
            assert!(asks(message, Ask::WorkingFiles), "{message}");
        }
        for message in
            ["Delete your scripts afterwards.", "Don't leave scripts behind.", "Keep going."]
        {
            assert!(!asks(message, Ask::WorkingFiles), "{message}");
        }
    }

    #[test]
    fn pasted_code_asks_for_nothing() {
        assert!(!asks("Why does this fail?\n```\n# create a script tag\n```", Ask::Script));
    }
}
