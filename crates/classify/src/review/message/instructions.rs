//! What `AGENTS.md` and its like ask of every turn.

use std::collections::HashSet;

use super::asks::{Ask, Asks};
use super::terms::{Terms, normalise, prose};
use super::{asking, keeping, language, names};

/// A sentence with one of these does not speak for the files that it names.
const AGAINST: Terms = Terms("avoid|clean up|ignore*|temporary|throwaway|禁止|临时|臨時");
/// Nor does one that denies any of these.
const BRING_ABOUT: Terms =
    Terms("create|write|make|add|generate|commit|leave|keep|use|创建|創建|建立|生成|写|寫|提交|留");
/// What makes a rule of a sentence. The rest describes the project.
const EACH_TIME: Terms = Terms("always|every|each|after|before|when|whenever|must|每|必须|必須");
/// "Keep scripts in `tools/`" is about the project's scripts, and says where and not whether.
const OWN_FILES: Terms =
    Terms("you|your*|any*|debug*|temp*|scratch|working|probes|调试|調試|临时|臨時|保留");
/// Every project's rules speak of tests, documentation and data, so only these count.
const RECORDS: &[(Ask, Terms)] = &[
    (Ask::Document, Terms("summary|report|notes|handoff|hand-off|总结|總結|报告|報告")),
    (Ask::Reproduction, Terms("repro*|复现|復現|重現")),
    (Ask::Script, Terms("script|脚本|腳本")),
    (Ask::Image, Terms("screenshot*|截图|截圖")),
];

#[derive(Debug, Default)]
pub(crate) struct Instructions {
    names: HashSet<String>,
    pub asks: Asks,
}

impl Instructions {
    pub fn read(text: &str) -> Self {
        let (text, mut read) = (normalise(text), Self::default());
        for sentence in prose(&text) {
            if OWN_FILES.are_in(sentence) && keeping::asks_to_keep(sentence) {
                read.asks.add(Ask::WorkingFiles);
            } else if keeping::may_ask_to_keep(sentence) && !language::is_known(sentence) {
                read.asks.add(Ask::PerhapsWorkingFiles);
            }
            if AGAINST.are_in(sentence)
                || keeping::speaks_of_deleting(sentence)
                || BRING_ABOUT.find(sentence).any(|verb| asking::is_denied(sentence, verb.start))
            {
                continue;
            }
            read.names.extend(names::find(sentence).into_iter().map(|it| sentence[it].to_owned()));
            for (ask, things) in RECORDS {
                if things.are_in(sentence)
                    && EACH_TIME.are_in(sentence)
                    && asking::asks_to_make(sentence, *things)
                {
                    read.asks.add(*ask);
                }
            }
        }
        read
    }

    pub fn name(&self, path: &str) -> bool {
        !self.names.is_empty() && self.names.contains(&names::key(path))
    }
}
