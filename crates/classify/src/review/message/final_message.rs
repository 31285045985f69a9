//! How the agent's last message speaks of each file.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::terms::{Terms, first_bytes, last_bytes, lines, normalise, sentences, shortened};
use super::{language, names};

/// How a message speaks of a file. Where it does so more than once, the greatest counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mention {
    None,
    /// As what the agent checked its work with.
    AsProof,
    /// As temporary, or as safe to delete.
    AsDisposable,
    /// In passing, or in a list.
    Listed,
    /// In the opening lines, where an agent says what it delivers, or as a regression test.
    Leading,
    /// With how to run, open or use it.
    HandedOver,
}

/// Of a longer message only the two ends are read.
const MAX_BYTES: usize = 256 << 10;
const OPENING_BYTES: usize = 300;
/// How much of a sentence is read on each side of a name.
const CONTEXT_BYTES: usize = 120;
/// A shorter message, such as "Done.", says nothing by leaving a file out.
const MIN_TELLING_BYTES: usize = 16;

/// What the person is told to do with a file.
const INSTRUCTION: Terms = Terms(
    "you can|you may|you could|if you|in case you|can be run|run it|run this|run them|rerun it|\
     re-run it|to run|to rerun|to use|use it|usage|start it|open it|try it|just run|simply run|\
     then run|please run|double-click|for you|as requested|you asked|yourself|\
     即可|用法|使用方法|你可以|您可以|可以运行|可以執行|可以执行|可以用|可运行|可執行|请运行|請執行|请执行|請運行|直接运行|直接執行|双击|雙擊",
);
/// These are instructions at the start of a clause.
const IMPERATIVE: Terms = Terms(
    "run|rerun|re-run|execute|open|use|start|launch|try|call|apply|运行|運行|执行|執行|打开|打開",
);
/// After one of these, a word of [`IMPERATIVE`] is for the person to do, wherever it stands.
const ADDRESS: Terms = Terms("you|please|请|請|你可以|您可以|麻烦|麻煩");
/// What the agent did with it. "To verify" alone may well be for the person to do.
const PROOF: Terms = Terms(
    "verified|confirmed|checked|tested|validated|reproduced|ran|re-ran|reran|passes|passed|passing|\
     now prints|now shows|now succeeds|showed|i used",
);
/// After a command, these lead to what it gave.
const RESULT: Terms = Terms("→|->|=>|✅|✓");
/// These are proof only beside a word of [`DONE`].
const PURPOSE: Terms =
    Terms("to verify|to confirm|to reproduce|验证|驗證|确认|確認|复现|復現|重現|测试通过|測試通過");
/// Chinese marks the past with a word of its own.
const DONE: Terms = Terms("i wrote|i created|i made|已|了|过|過|成功");
/// Beside these, proof is a remark on something that is delivered.
const DELIVERY: Terms = Terms("added|kept|left|delivered|included|新增|添加|保留");
const REGRESSION_TEST: Terms = Terms("regression|回归|回歸|迴歸");
const DISPOSABLE: Terms = Terms(
    "temporary|throwaway|throw-away|can delete|can be deleted|safe to delete|can remove|\
     can be removed|safe to remove|free to delete|free to remove|no longer needed|\
     临时|臨時|可以删|可以刪|可删|可刪",
);
/// A message that says this has handed over a script, whether or not it gives a name.
const UNNAMED_SCRIPT: Terms = Terms(
    "run it with|run the script|run this script|the script is|the script will|the script takes|\
     this script|here is the script|here's the script|added a script|wrote a script|created a script|\
     written a script|脚本已|腳本已|运行脚本|執行腳本|该脚本|該腳本|这个脚本|這個腳本",
);
const UNNAMED_TESTS: Terms = Terms(
    "its tests|with tests|added tests|added a test|added a regression|a regression test|\
     regression tests|new tests|添加了测试|新增了测试|新增了測試|新增測試|新增测试",
);

/// The final message, read once for all the turn's files.
#[derive(Debug, Default)]
pub(crate) struct FinalMessage {
    mentions: HashMap<String, Mention>,
    /// The words that follow where it tells the person to run something.
    to_run: HashSet<String>,
    pub is_given: bool,
    /// Whether it was too long to read whole.
    pub is_cut: bool,
    /// Whether it is long enough for its silence about a file to count.
    pub is_telling: bool,
    pub is_in_unknown_language: bool,
    pub offers_a_script: bool,
    pub offers_tests: bool,
}

impl FinalMessage {
    /// Only what it says of the files at `paths` is kept. An answer has too few whole sentences to
    /// tell its language by words, unless the request `is_foreign` too.
    pub fn read<'a>(message: &str, is_foreign: bool, paths: impl Iterator<Item = &'a str>) -> Self {
        if message.trim().is_empty() {
            return Self::default();
        }
        let text = normalise(&shortened(message.trim(), MAX_BYTES));
        let spellings = paths.flat_map(|path| names::stems(path).chain([names::key(path)]));
        let mut mentions: HashMap<_, _> = spellings.map(|name| (name, Mention::None)).collect();
        let is_known_language = if is_foreign {
            language::is_known(&text)
        } else {
            !language::has_other_letters(&text)
        };
        let (mut offset, mut to_run) = (0, HashSet::new());
        for (line, fenced) in lines(&text) {
            for sentence in sentences(line) {
                let command = first_bytes(what_to_run(sentence).unwrap_or_default(), CONTEXT_BYTES);
                let words =
                    command.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-'));
                to_run.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
                for span in names::find(sentence) {
                    if let Some(best) = mentions.get_mut(&sentence[span.clone()]) {
                        let is_leading = offset + span.start < OPENING_BYTES;
                        let mention = match is_known_language {
                            true => judge(sentence, span, fenced, is_leading),
                            false
                                if is_command(
                                    last_bytes(&sentence[..span.start], CONTEXT_BYTES),
                                    fenced,
                                ) =>
                            {
                                Mention::HandedOver
                            }
                            false => Mention::Leading,
                        };
                        *best = mention.max(*best);
                    }
                }
                offset += sentence.len() + 1;
            }
        }
        Self {
            mentions,
            to_run,
            is_given: true,
            is_cut: message.len() > MAX_BYTES,
            is_telling: text.len() >= MIN_TELLING_BYTES,
            is_in_unknown_language: !is_known_language,
            offers_a_script: UNNAMED_SCRIPT.are_in(&text),
            offers_tests: UNNAMED_TESTS.are_in(&text),
        }
    }

    /// Whether the person is told to run something that has this word: a target, a package, "the script".
    pub fn tells_to_run(&self, word: &str) -> bool {
        self.to_run.contains(&word.to_lowercase())
    }

    pub fn mention_of(&self, path: &str) -> Mention {
        if !self.is_given {
            return Mention::None;
        }
        let spellings = names::stems(path).chain([names::key(path)]);
        spellings
            .filter_map(|name| self.mentions.get(&name).copied())
            .max()
            .unwrap_or(Mention::None)
    }
}

fn judge(sentence: &str, name: Range<usize>, fenced: bool, is_leading: bool) -> Mention {
    let before = last_bytes(&sentence[..name.start], CONTEXT_BYTES);
    let after = first_bytes(&sentence[name.end..], CONTEXT_BYTES);
    let says = |terms: Terms| terms.are_in(before) || terms.are_in(after);
    let own_clause = before.rsplit('，').next().unwrap_or_default();
    let is_done = DONE.are_in(own_clause) || DONE.are_in(after);
    let has_result = is_command(before, fenced) && RESULT.are_in(after);
    let is_proof = says(PROOF) || has_result || (says(PURPOSE) && is_done);
    let is_told = before.split([',', ';', '，']).any(|clause| {
        IMPERATIVE.start(clause.trim_start_matches(|c: char| !c.is_alphabetic()))
            && (clause.is_ascii() || !is_proof)
    }) || what_to_run(before).is_some();
    if says(DISPOSABLE) && !is_told {
        Mention::AsDisposable
    } else if says(INSTRUCTION) || is_told || (is_command(before, fenced) && (fenced || !is_proof))
    {
        Mention::HandedOver
    } else if says(REGRESSION_TEST) {
        Mention::Leading
    } else if is_proof && !says(DELIVERY) {
        Mention::AsProof
    } else if is_leading {
        Mention::Leading
    } else {
        Mention::Listed
    }
}

/// The rest of "could you run" or "请在服务器上运行".
fn what_to_run(sentence: &str) -> Option<&str> {
    let rest = &sentence[ADDRESS.find(sentence).map(|it| it.end).min()?..];
    let verb = IMPERATIVE.find(rest).min_by_key(|it| it.start)?;
    // "As you asked, I did run it."
    (!Terms("i|we|我").are_in(&rest[..verb.start])).then(|| &rest[verb.end..])
}

/// Whether the name that follows `before` is what a command runs: a quoted one, or a line of its own.
fn is_command(before: &str, fenced: bool) -> bool {
    const RUNNERS: Terms = Terms(
        "python*|py|node|bash|sh|zsh|pwsh|powershell|ruby|perl|php|lua|rscript|julia|deno|bun|tsx|\
         ts-node|npx|uv run|go run|pytest|psql|java|./|.\\",
    );
    match before.rsplit_once('`') {
        Some((_, code)) if before.matches('`').count() % 2 == 1 => RUNNERS.are_in(code),
        _ if fenced => RUNNERS.are_in(before) || before.ends_with(" < "),
        _ => RUNNERS
            .start(before.rsplit(':').next().unwrap_or_default().trim_start_matches([' ', '$'])),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mention_is_read_from_its_sentence() {
        let late = |text: &str| format!("{}\n{text}", "The total is now rounded. ".repeat(15));
        for (message, expected) in [
            ("Nothing was wrong with my_check_it.py.".to_owned(), Mention::None),
            ("I confirmed it with check_it.py, which prints 3.".to_owned(), Mention::AsProof),
            ("I ran `python check_it.py` and it passes.".to_owned(), Mention::AsProof),
            ("- `python3 check_it.py` → 0.3".to_owned(), Mention::AsProof),
            ("已修复，并用check_it.py验证过。".to_owned(), Mention::AsProof),
            ("check_it.py was temporary, and can be deleted.".to_owned(), Mention::AsDisposable),
            (late("- `tools/check_it.py`: prices"), Mention::Listed),
            ("I added `check_it.py`, and tested it.".to_owned(), Mention::Leading),
            ("Tarkistin hinnat skriptillä check_it.py eilen.".to_owned(), Mention::Leading),
            (late("2. Run `check_it.py` to verify the prices."), Mention::HandedOver),
            (late("```sh\npython3 -m tools.check_it\n```"), Mention::HandedOver),
            (late("I cannot reach it. Could you run check_it.py there?"), Mention::HandedOver),
            ("请在服务器上运行 check_it.py，把输出发给我。".to_owned(), Mention::HandedOver),
            (late("A temporary script that you can run: `check_it.py`."), Mention::HandedOver),
            ("執行 `python check_it.py` 即可驗證。".to_owned(), Mention::HandedOver),
        ] {
            let path = "tools/check_it.py";
            let read =
                FinalMessage::read(&message, message.starts_with("Tark"), [path].into_iter());
            assert_eq!(read.mention_of(path), expected, "{message}");
        }
    }
}
