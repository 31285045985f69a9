//! What the review remembers of the person's messages.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hasher, RandomState};

use fnv::FnvHasher;

use super::asks::{Ask, Asks};
use super::terms::{Terms, both_ends, first_bytes, normalise, prose, shortened};
use super::{asking, keeping, language, names};
use crate::text::split;

/// Beyond these, the names of the oldest turns and the later words of this one are dropped.
const MAX_NAMES: usize = 4096;
const MAX_MESSAGE_BYTES: usize = 1 << 20;
const MAX_WORDS: usize = 512;
/// Words are compared by their first letters, so that `prices` finds `price`.
const WORD_STEM_BYTES: usize = 5;

/// A message of at most this size that agrees carries on the request before it.
const MAX_GO_AHEAD_BYTES: usize = 60;
const GO_AHEAD: Terms = Terms(
    "yes|yeah|yep|ok|okay|sure|continue|proceed|go on|go ahead|carry on|keep going|do it|do that|\
     try again|retry|sounds good|please do|继续|繼續|好|可以|是的|开始|開始|重试|重試",
);

const MAX_ORDERS: usize = 200;
const BRINGS_BACK: Terms = Terms(
    "keep|restore|recover|back|undelete|don't delete|do not delete|don't remove|do not remove|\
     保留|留着|留著|留下|恢复|恢復|还原|還原|放回|找回|拿回|别删|別刪|不要删|不要刪",
);
const NEEDS_IT: Terms = Terms("i need|i want|i wanted|still need");
const DOES_NOT_WANT_IT: Terms = Terms(
    "don't keep|do not keep|no need|don't need|do not need|don't want|do not want|to know|\
     不用保留|不要保留|不需要|不必",
);
/// These ask for what has just been set aside without naming it.
const WANTS_THE_LAST_BACK: Terms = Terms(
    "script back|scripts back|file back|files back|bring it back|bring them back|put it back|\
     put them back|want it back|want them back|keep that script|keep the script|keep those scripts|\
     keep the scripts|keep that file|keep those files|restore the script*|restore that|restore those|\
     保留脚本|保留腳本|保留那|脚本留|腳本留|脚本放回|腳本放回|恢复脚本|恢復腳本|脚本恢复|腳本恢復|脚本找回|腳本找回",
);

/// What the review needs of the person's messages in one session. It has a bounded size, and holds
/// hashes of words with a salt of the session's own, never the text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Requests {
    turn: u32,
    salt: u32,
    /// Whether the person has asked to keep the working files, and not taken that back.
    keeps_files: bool,
    /// Whether they may have, in another language.
    may_keep_files: bool,
    /// Each name, with the last turn that had it.
    names: BTreeMap<u32, u32>,
    now: Heard,
    before: Heard,
}

/// What the messages of one turn said.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Heard {
    any: bool,
    unknown_language: bool,
    wants_the_last_back: bool,
    /// Whether a command was given whose text is not known.
    unread: bool,
    /// Whether the agent only talked, so that what was asked for is yet to be made.
    is_open: bool,
    asks: Asks,
    /// Sorted.
    words: Vec<u32>,
    wanted_back: Vec<u32>,
    to_delete: Vec<u32>,
}

impl Requests {
    /// Takes in a message that the person typed. If it is a [command](Self::command_in), what that
    /// asks for is unknown, and no file moves for not having been asked for.
    pub fn hear(&mut self, message: &str) {
        self.hear_text(message);
        self.hear_wishes(message);
        self.now.unread |= Self::command_in(message).is_some();
    }

    /// Takes in a slash command or a skill, with the `text` that it stands for.
    pub fn hear_command(&mut self, message: &str, text: &str) {
        self.hear_text(&format!("{text}\n{message}"));
        self.hear_wishes(message);
    }

    /// Takes in a document that a message names, as in "do what TODO.md says". It may be the request, or only its
    /// subject, so a script that it asks for is at most pointed out.
    pub fn hear_document(&mut self, text: &str) {
        let asks = asking::read(&normalise(&shortened(text, MAX_MESSAGE_BYTES)), true);
        if asks.has(Ask::Script) || asks.has(Ask::Reproduction) {
            self.now.asks.add(Ask::DoubtfulScript);
        }
    }

    /// The agent has answered and changed no file, as when it asks back or shows a plan.
    pub fn leave_open(&mut self) {
        self.now.is_open = true;
    }

    /// The name of the slash command or skill that a message starts with: `/fix-issue 73`, `$review`.
    pub fn command_in(message: &str) -> Option<&str> {
        let name =
            message.trim_start().strip_prefix(['/', '$'])?.split(char::is_whitespace).next()?;
        let in_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | ':' | '.');
        // `$HOME` and `$5` are no skills.
        let opens = |c: char| {
            c.is_lowercase() || c.is_alphanumeric() && message.trim_start().starts_with('/')
        };
        (name.starts_with(opens) && name.chars().all(in_name)).then_some(name)
    }

    fn hear_text(&mut self, message: &str) {
        let text = normalise(&shortened(message, MAX_MESSAGE_BYTES));
        if text.trim().is_empty() {
            return;
        }
        if !self.were_heard() && self.names.is_empty() {
            self.salt = RandomState::new().hash_one(()) as u32;
        }
        let salt = self.salt;
        let is_known_language = language::is_known(&text);
        let asks = asking::read(&text, is_known_language);
        if !asks.has(Ask::Anything)
            && !asks.has(Ask::Answer)
            && text.len() <= MAX_GO_AHEAD_BYTES
            && GO_AHEAD.are_in(&text)
        {
            self.now.asks = self.now.asks.and(self.before.asks);
            self.now.unknown_language |= self.before.unknown_language;
            self.now.unread |= self.before.unread;
            add_all(&mut self.now.words, self.before.words.iter().copied());
        }
        let scripts = [Ask::Script, Ask::Reproduction, Ask::DoubtfulScript];
        if self.before.is_open
            && (self.before.unread || scripts.iter().any(|it| self.before.asks.has(*it)))
        {
            self.now.asks.add(Ask::DoubtfulScript);
        }
        let lasts = |wish, was_made| asks.has(wish) || (was_made && !asks.has(Ask::NoLeftovers));
        self.keeps_files = lasts(Ask::WorkingFiles, self.keeps_files);
        self.may_keep_files = lasts(Ask::PerhapsWorkingFiles, self.may_keep_files);
        self.now.any = true;
        self.now.unknown_language |= !is_known_language;
        self.now.asks = self.now.asks.and(asks);
        let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 2);
        add_all(&mut self.now.words, words.map(|word| word_hash(salt, word)));
        self.add_names(&text);
    }

    /// Which files the person's own words ask to have back, or to have deleted.
    fn hear_wishes(&mut self, message: &str) {
        let (text, salt) = (normalise(&shortened(message, MAX_MESSAGE_BYTES)), self.salt);
        let add_paths = |wished: &mut Vec<u32>, text: &str| {
            let paths = names::find(text).into_iter().map(|it| names::with_folder(text, it));
            add_all(wished, paths.map(|path| hash(salt, &path)));
        };
        if !language::is_known(&text) && !keeping::may_not_want(&text) {
            add_paths(&mut self.now.wanted_back, &text);
        }
        let orders = both_ends(keeping::orders_to_delete(&text), MAX_ORDERS);
        add_paths(&mut self.now.to_delete, &orders.join("\n"));
        for sentence in prose(&text) {
            let is_only_a_need =
                keeping::speaks_of_deleting(sentence) && !BRINGS_BACK.are_in(sentence);
            if (BRINGS_BACK.are_in(sentence) || NEEDS_IT.are_in(sentence))
                && !is_only_a_need
                && !DOES_NOT_WANT_IT.are_in(sentence)
            {
                self.now.wants_the_last_back |= WANTS_THE_LAST_BACK.are_in(sentence);
                add_paths(&mut self.now.wanted_back, sentence);
            }
        }
    }

    /// Starts the next turn.
    pub fn end_turn(&mut self) {
        if self.now.any {
            self.before = std::mem::take(&mut self.now);
            self.before.wanted_back.clear();
            self.before.to_delete.clear();
        }
        self.turn = self.turn.saturating_add(1);
    }

    /// Whether some message of the session names the file at the workspace-relative `path`.
    pub fn names(&self, path: &str) -> bool {
        !self.names.is_empty() && self.names.contains_key(&hash(self.salt, &names::key(path)))
    }

    /// Whether a message of this turn names it.
    pub fn names_now(&self, path: &str) -> bool {
        self.has_now(&names::key(path))
    }

    /// Whether a message of this turn asks to have the file back: "keep debug_cart.py", or for one
    /// that `was_just_set_aside`, "bring that script back".
    pub fn asks_back(&self, path: &str, was_just_set_aside: bool) -> bool {
        (was_just_set_aside && self.now.wants_the_last_back)
            || self.is_among(&self.now.wanted_back, path)
    }

    /// Whether a message of this turn asks, by its name and beyond doubt, to have the file deleted.
    pub fn asks_to_delete(&self, path: &str) -> bool {
        self.is_among(&self.now.to_delete, path) && !self.is_among(&self.now.wanted_back, path)
    }

    /// Whether it asks that of any file.
    pub fn asks_to_delete_any(&self) -> bool {
        !self.now.to_delete.is_empty()
    }

    /// One line of ASCII for [`from_stored`](Self::from_stored).
    pub fn to_stored(&self) -> String {
        let names = self.names.iter().flat_map(|(name, turn)| [*name, *turn]).collect();
        let own = [
            vec![self.turn, self.salt, self.keeps_files.into(), self.may_keep_files.into()],
            names,
        ];
        let lists = own.into_iter().chain(self.now.lists()).chain(self.before.lists());
        let lists = lists.chain([self.now.to_delete.clone()]);
        let written =
            |list: Vec<u32>| list.iter().map(|n| format!("{n:x}")).collect::<Vec<_>>().join(",");
        lists.map(written).collect::<Vec<_>>().join(";")
    }

    /// Reads what [`to_stored`](Self::to_stored) wrote. What cannot be read counts as never heard.
    pub fn from_stored(stored: &str) -> Self {
        let numbers =
            |list: &str| list.split(',').filter_map(|n| u32::from_str_radix(n, 16).ok()).collect();
        let mut lists = stored.split(';').map(numbers);
        let mut next = || -> Vec<u32> { lists.next().unwrap_or_default() };
        let own = next();
        let field = |at: usize| own.get(at).copied().unwrap_or_default();
        let names = next().chunks_exact(2).map(|pair| (pair[0], pair[1])).collect();
        let now = Heard::from_lists([next(), next(), next()]);
        let before = Heard::from_lists([next(), next(), next()]);
        let now = Heard { to_delete: next(), ..now };
        let (keeps_files, may_keep_files) = (field(2) != 0, field(3) != 0);
        Self { turn: field(0), salt: field(1), keeps_files, may_keep_files, names, now, before }
    }

    /// The requests of a session whose earlier turns named these files.
    pub fn from_names(names: impl IntoIterator<Item = String>) -> Self {
        let mut requests = Self::default();
        requests.add_names(&normalise(&names.into_iter().collect::<Vec<_>>().join("\n")));
        requests.end_turn();
        requests
    }

    /// A turn that a machine begins, as when a background job ends, carries on the last request.
    fn current(&self) -> &Heard {
        if self.now.any { &self.now } else { &self.before }
    }

    fn is_among(&self, sorted: &[u32], path: &str) -> bool {
        let is_there = |name: &String| sorted.binary_search(&hash(self.salt, name)).is_ok();
        !sorted.is_empty() && names::spellings(path).iter().any(is_there)
    }

    pub(crate) fn were_heard(&self) -> bool {
        self.current().any
    }

    pub(crate) fn are_in_unknown_language(&self) -> bool {
        self.current().unknown_language
    }

    pub(crate) fn are_unread(&self) -> bool {
        self.current().unread
    }

    pub(crate) fn ask_for(&self, ask: Ask) -> bool {
        match ask {
            Ask::WorkingFiles => self.keeps_files,
            Ask::PerhapsWorkingFiles => self.may_keep_files,
            _ => self.current().asks.has(ask),
        }
    }

    pub(crate) fn asked_last_turn_for(&self, ask: Ask) -> bool {
        self.before.asks.has(ask)
    }

    pub(crate) fn have_word(&self, word: &str) -> bool {
        self.current().words.binary_search(&word_hash(self.salt, word)).is_ok()
    }

    /// Whether this turn's messages name the file without its extension.
    pub(crate) fn name_stem_of(&self, path: &str) -> bool {
        !self.names.is_empty() && names::stems(path).any(|stem| self.has_now(&stem))
    }

    /// Whether this turn's messages name the folder itself, as in `tmp/`.
    pub(crate) fn name_folder(&self, folder: &str) -> bool {
        self.has_now(&split(folder).1.to_lowercase())
    }

    /// Whether some message of the session names the folder that the file lies in.
    pub(crate) fn name_folder_of(&self, path: &str) -> bool {
        self.names(split(path).0)
    }

    fn has_now(&self, name: &str) -> bool {
        self.names.get(&hash(self.salt, name)) == Some(&self.turn)
    }

    fn add_names(&mut self, text: &str) {
        let found = both_ends(names::find(text), MAX_NAMES);
        self.names.extend(found.into_iter().map(|span| (hash(self.salt, &text[span]), self.turn)));
        if self.names.len() > MAX_NAMES {
            let mut by_age: Vec<_> = std::mem::take(&mut self.names).into_iter().collect();
            by_age.sort_by_key(|(_, turn)| std::cmp::Reverse(*turn));
            self.names = by_age.into_iter().take(MAX_NAMES).collect();
        }
    }
}

impl Heard {
    fn lists(&self) -> [Vec<u32>; 3] {
        let flags =
            [self.any, self.unknown_language, self.wants_the_last_back, self.unread, self.is_open]
                .map(u32::from);
        [[&[self.asks.0][..], &flags].concat(), self.words.clone(), self.wanted_back.clone()]
    }

    fn from_lists([fields, words, wanted_back]: [Vec<u32>; 3]) -> Self {
        let field = |at: usize| fields.get(at).copied().unwrap_or_default();
        Self {
            asks: Asks(field(0)),
            any: field(1) != 0,
            unknown_language: field(2) != 0,
            wants_the_last_back: field(3) != 0,
            unread: field(4) != 0,
            is_open: field(5) != 0,
            words,
            wanted_back,
            to_delete: Vec::new(),
        }
    }
}

fn add_all(sorted: &mut Vec<u32>, hashes: impl Iterator<Item = u32>) {
    for hash in hashes {
        if sorted.len() >= MAX_WORDS {
            break;
        }
        if let Err(at) = sorted.binary_search(&hash) {
            sorted.insert(at, hash);
        }
    }
}

fn word_hash(salt: u32, word: &str) -> u32 {
    hash(salt, first_bytes(word.strip_suffix('s').unwrap_or(word), WORD_STEM_BYTES))
}

/// The hashes are stored, so the function must be the same in every release. A collision keeps a
/// file that could have gone.
fn hash(salt: u32, text: &str) -> u32 {
    let mut hasher = FnvHasher::with_key(FnvHasher::default().finish() ^ u64::from(salt));
    hasher.write(text.as_bytes());
    let wide = hasher.finish();
    (wide ^ (wide >> 32)) as u32
}
