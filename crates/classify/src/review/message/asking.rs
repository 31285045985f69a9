//! Reading what a message asks for.

use std::ops::Range;

use super::asks::{Ask, Asks};
use super::keeping;
use super::terms::{Terms, first_bytes, last_bytes, prose};
use super::wordings::WORDINGS;

/// Verbs that ask for a new thing.
const MAKE: Terms = Terms(
    "write|writing|create|creating|make|build|generate|implement|develop|produce|draft|prepare|code|\
     set up|put together|whip up|come up with|design|scaffold|solve|port|turn|convert|\
     写|寫|创建|創建|建立|新建|生成|產生|产生|做|实现|實現|實作|开发|開發|制作|製作|弄|搞|整理|\
     改成|变成|變成|转成|轉成|封装|封裝|包装|包裝",
);

/// Other words that ask for the thing that follows them.
const WANT: Terms = Terms(
    "add|adding|give|need|needs|want|would like|d like|to have a|get me|send|provide|include|leave|save|put|deliver|supply|\
     share|attach|store|record|capture|take|export|dump|can i have|can i get|could i have|along with|\
     plus|with a|as a|into a|to a|in a|\
     给|給|要|加|补|補|提供|保存|儲存|存|输出|輸出|导出|導出|匯出|留|附|来个|來個|来一|來一",
);

const NEGATION: Terms = Terms(
    "don't|dont|do not|never|without|no|no need to|no need for|not|stop|don't need to|\
     do not need to|\
     不要|不用|不需要|不必|别|別|无需|無需|不",
);

/// How far after its verb the thing may stand: some ten words, or twenty Chinese characters.
const REACH_BYTES: usize = 64;

/// After these, a verb asks for a state of affairs or for work on what exists, and for no new thing.
const NO_THING: Terms = Terms(
    "sure|certain|to|you to|the test|the tests|all tests|all the tests|these tests|the plan|this plan|\
     the following plan|the spec",
);
/// After these a word is no verb: "the build script".
const DETERMINER: Terms = Terms("the|our|my|your|its|their");
/// These end the thing that a verb asks for: in "add a flag that runs the script" it is no script.
const CLAUSE: Terms = Terms("that|which|because|when|if|by|using|so|where");
/// After these, a verb of [`MAKE`] asks for something new.
const NEW_THING: Terms = Terms("a|an|me|us|some|something|new|another|one|two|three|my own");

/// These need no such word: "implement binary search".
const ALWAYS_NEW: Terms = Terms("implement|develop|solve");

/// What the lower-case `text` asks for. Pasted code asks for nothing.
pub(super) fn read(text: &str, is_known_language: bool) -> Asks {
    let mut asks = Asks::default();
    for sentence in prose(text) {
        read_sentence(sentence, is_known_language, &mut asks);
    }
    asks
}

/// What follows each of the `verbs` that is, or is not, `denied`.
pub(super) fn objects(sentence: &str, verbs: Terms, denied: bool) -> Vec<Object<'_>> {
    let verbs = verbs.find(sentence).filter(|verb| is_denied(sentence, verb.start) == denied);
    let is_a_noun = |verb: &Range<usize>| {
        DETERMINER.end(last_bytes(&sentence[..verb.start], REACH_BYTES).trim_end())
    };
    let object = |verb: Range<usize>| {
        let rest = first_bytes(&sentence[verb.end..], REACH_BYTES);
        // "Put that in a report" has no clause.
        let clauses = CLAUSE.find(rest).filter(|clause| clause.start > 1);
        let end = verb.end + clauses.map(|clause| clause.end).min().unwrap_or(rest.len());
        let (phrase, rest) = (&sentence[verb.start..end], rest.trim_start());
        let is_new = NEW_THING.start(rest)
            || ALWAYS_NEW.are_in(&sentence[verb.clone()])
            || !sentence[verb].is_ascii();
        let is_a_thing = (!NO_THING.start(rest) || rest.starts_with("to a "))
            && !(phrase.starts_with("leave") && Terms("alone").are_in(phrase));
        is_a_thing.then_some(Object { phrase, is_new })
    };
    verbs.filter(|verb| !is_a_noun(verb)).filter_map(object).collect()
}

pub(super) struct Object<'a> {
    /// With its verb, which may end in the article that a thing's term starts with.
    pub phrase: &'a str,
    is_new: bool,
}

/// A negation reaches across one "or": "do not create or leave".
pub(super) fn is_denied(sentence: &str, at: usize) -> bool {
    let before = last_bytes(&sentence[..at], REACH_BYTES).trim_end();
    let first_verb = before.strip_suffix(" or").and_then(|it| it.rsplit_once(' '));
    let before = first_verb.map_or(before, |(before, _)| before);
    let before = before.strip_suffix(" be").unwrap_or(before);
    NEGATION.end(before) && !Terms("why not|何不").end(before)
}

pub(super) fn asks_to_make(sentence: &str, things: Terms) -> bool {
    let made =
        [objects(sentence, MAKE, false), objects(sentence, Terms("add|leave|save|take"), false)];
    made.iter().flatten().any(|object| things.are_in(object.phrase))
}

/// "Script to check prices", or "Price checker, please".
fn is_asked_without_a_verb(sentence: &str, things: Terms) -> bool {
    let sentence = sentence.trim().trim_end_matches(['.', '!']);
    let (first, rest) = sentence.split_once(' ').unwrap_or_default();
    let is_polite = sentence.len() <= REACH_BYTES
        && Terms("please|pls").end(sentence)
        && !Terms("the").are_in(sentence);
    (Terms("to|that").start(rest) && things.are_in(first)) || (is_polite && things.are_in(sentence))
}

fn read_sentence(sentence: &str, is_known_language: bool, asks: &mut Asks) {
    let (made, wanted) = (objects(sentence, MAKE, false), objects(sentence, WANT, false));
    if made.iter().any(|object| object.is_new) {
        asks.add(Ask::Anything);
    }
    if keeping::asks_to_keep(sentence) {
        asks.add(Ask::WorkingFiles);
    } else if keeping::asks_to_leave_nothing(sentence) {
        asks.add(Ask::NoLeftovers);
    } else if !is_known_language && keeping::may_ask_to_keep(sentence) {
        asks.add(Ask::PerhapsWorkingFiles);
    }
    let denied = objects(sentence, MAKE, true);
    let mut scripts = WORDINGS.iter().filter(|wording| wording.ask == Ask::Script);
    if scripts.any(|it| denied.iter().any(|object| it.things.are_in(object.phrase))) {
        asks.add(Ask::DoubtfulScript);
    }
    for wording in WORDINGS {
        if !asks.has(wording.ask)
            && (made.iter().chain(&wanted).any(|object| wording.things.are_in(object.phrase))
                || is_asked_without_a_verb(sentence, wording.things)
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
    fn pasted_code_asks_for_nothing() {
        assert!(!asks("Why does this fail?\n```\n# create a script tag\n```", Ask::Script));
    }
}
