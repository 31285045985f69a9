//! Reading whether the agent's working files are to be kept or removed, and what is to be deleted.

use super::asking::{is_denied, objects};
use super::names;
use super::terms::{Terms, lines, sentences};

const KEEP: Terms = Terms("keep|kept|leave|save|retain|preserve|保留|留下|留着|留著|留在");
const REMOVE: Terms = Terms(
    "delete|deleting|deleted|remove|removing|removed|clean up|throw away|discard|archive|move|moving|\
     删|刪|清理",
);

/// Files that can only be the agent's own.
const OWN_FILES: Terms = Terms(
    "your script*|your files|any scripts|debug script*|script you|scripts you|files you|whatever you|\
     everything you|anything you|after yourself|scratch|temp files|temporary files|working files|intermediate|\
     probes|调试脚本|調試腳本|写的脚本|寫的腳本|临时文件|臨時文件|暫存檔|中间文件",
);
/// Files that may as well be the project's.
const ANY_FILES: Terms =
    Terms("scripts|any files|all files|the files that|anything|afterwards|脚本|腳本");
/// "Keep them out of the repository" and "leave the build scripts alone" ask to keep nothing.
const OTHER_SENSE: Terms =
    Terms("out of|outside|free of|free from|away from|alone|to a minimum|scripts'");
const STANDS_FOR_THEM: Terms = Terms("them|those|these");
const LEFT_BEHIND: Terms = Terms("around|behind");
const AT_THE_END: Terms = Terms(
    "it afterwards|them afterwards|up afterwards|it when done|them when done|up when done|after use|用完",
);

/// In other languages, whose grammar is not known.
const FOREIGN_KEEP: Terms =
    Terms("behalt*|conserv*|gard*|guard*|mant*|bewaar*|säilyt*|сохран|остав|残し|保持|유지|남겨");
const FOREIGN_REMOVE: Terms = Terms(
    "lösch*|borr*|elimin*|supprim*|apag*|cancell*|verwijder*|poista*|удал|削除|消し|삭제|지워",
);
const FOREIGN_SCRIPT: Terms = Terms("script*|*skript*|skrypt*|скрипт|スクリプト|스크립트");

const DELETE: Terms = Terms(
    "delete|deleted|remove|removed|rm|erase|get rid of|gone|删除|刪除|删掉|刪掉|删了|刪了|删|刪|移除",
);
/// Without "I want", these tell what has happened.
const DONE: Terms = Terms("deleted|removed|gone");
const WISH: Terms = Terms("i want");
const POLITE: Terms = Terms("can you|could you|请|請|帮我|幫我");
/// All that an order to delete has besides its verb and its names.
const IN_AN_ORDER: Terms = Terms(
    "please|can you|could you|i want|go ahead|now|also|then|just|and|too|the|file|files|folder|directory|\
     -r|-f|-rf|请|請|帮我|幫我|把|和|吧",
);
/// With one of these anywhere in its sentence, an order has a condition or an exception.
const CONDITION: Terms = Terms(
    "if|when|once|after|before|unless|until|only|except|but|not|don't|never|later|\
     如果|之前|之后|之後|以后|以後|除了|不|别|別|吗|嗎",
);

/// Whether one of the `verbs`, `denied` or not, is about these `files`.
fn is_about(sentence: &str, verbs: Terms, denied: bool, files: Terms) -> bool {
    let follow = objects(sentence, verbs, denied).iter().any(|it| files.are_in(it.phrase));
    // They come first in the passive, before a pronoun, and mostly in Chinese.
    let come_first = || {
        verbs.find(sentence).filter(|verb| is_denied(sentence, verb.start) == denied).any(|verb| {
            let (before, after) = (&sentence[..verb.start], sentence[verb.end..].trim_start());
            let has_no_object = Terms("be").end(before.trim_end())
                || STANDS_FOR_THEM.start(after)
                || !sentence[verb].is_ascii()
                    && after.chars().take_while(|c| c.is_alphanumeric()).count() < 5;
            has_no_object && files.are_in(before)
        })
    };
    follow || come_first()
}

pub(super) fn asks_to_keep(sentence: &str) -> bool {
    let spares = |files| is_about(sentence, REMOVE, true, files);
    let keeps = |files| is_about(sentence, KEEP, false, files) && !OTHER_SENSE.are_in(sentence);
    [OWN_FILES, ANY_FILES].into_iter().any(|files| spares(files) || keeps(files))
}

/// A sentence in another language that speaks of keeping or removing scripts, and may deny either.
pub(super) fn may_ask_to_keep(sentence: &str) -> bool {
    FOREIGN_SCRIPT.are_in(sentence)
        && (FOREIGN_KEEP.are_in(sentence) || FOREIGN_REMOVE.are_in(sentence))
}

/// Whether a sentence in another language is a question, or speaks of removing.
pub(super) fn may_not_want(text: &str) -> bool {
    text.contains(['?', '？']) || FOREIGN_REMOVE.are_in(text)
}

pub(super) fn asks_to_leave_nothing(sentence: &str) -> bool {
    [OWN_FILES, LEFT_BEHIND].into_iter().any(|files| is_about(sentence, KEEP, true, files))
        || [OWN_FILES, AT_THE_END].into_iter().any(|files| is_about(sentence, REMOVE, false, files))
}

pub(super) fn speaks_of_deleting(sentence: &str) -> bool {
    DELETE.find(sentence).any(|verb| !is_denied(sentence, verb.start))
}

/// The clauses of a message that are a plain order to delete the files that they name. No copy is kept of those, so
/// any word that is not known to be harmless rules a clause out, and so does a line that may have been pasted.
pub(super) fn orders_to_delete(message: &str) -> Vec<&str> {
    let has_one_line = !message.trim().contains('\n');
    let is_an_order = |line: &&str| {
        (has_one_line || !(line.starts_with(char::is_whitespace) || Terms("rm").are_in(line)))
            && !line.trim_start().starts_with(['>', '#', '$', '+'])
            && (!line.contains(['?', '？']) || POLITE.are_in(line))
    };
    let own = lines(message).filter(|(_, fenced)| !fenced).map(|(line, _)| line);
    own.filter(is_an_order).flat_map(sentences).flat_map(orders_in).collect()
}

fn orders_in(sentence: &str) -> Vec<&str> {
    if !DELETE.are_in(sentence)
        || CONDITION.are_in(sentence)
        || (DONE.are_in(sentence) && !WISH.are_in(sentence))
    {
        return Vec::new();
    }
    let is_plain = |clause: &&str| {
        let mut is_known = vec![false; clause.len()];
        let names = names::find(clause).into_iter().filter(|it| clause[it.clone()].is_ascii());
        for span in names.chain(DELETE.find(clause)).chain(IN_AN_ORDER.find(clause)) {
            is_known[span].fill(true);
        }
        clause.char_indices().all(|(at, c)| is_known[at] || !c.is_alphanumeric())
    };
    let clauses = sentence.split([',', '，', '、']).skip_while(|clause| !DELETE.are_in(clause));
    clauses.take_while(is_plain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wish_to_keep_is_told_from_its_opposite_and_from_talk_about_code() {
        for sentence in [
            "keep any scripts you write",
            "don't delete your temp files",
            "if you write any debug scripts, keep them",
            "all scripts you write should be kept",
            "don't clean up after yourself",
            "never delete or move anything",
            "调试脚本不要删",
            "请把调试脚本都留着",
        ] {
            assert!(asks_to_keep(sentence), "{sentence}");
        }
        for sentence in [
            "delete your scripts afterwards",
            "don't leave scripts behind",
            "do not create or leave temporary files",
            "you don't need to keep your scripts any more",
        ] {
            assert!(!asks_to_keep(sentence) && asks_to_leave_nothing(sentence), "{sentence}");
        }
        for sentence in [
            "keep going",
            "keep temporary files out of the repository",
            "leave the build scripts alone",
            "remove the try/except around the total",
            "move the rounding behind a flag",
            "remove the old helper afterwards",
        ] {
            assert!(!asks_to_keep(sentence) && !asks_to_leave_nothing(sentence), "{sentence}");
        }
    }
}
