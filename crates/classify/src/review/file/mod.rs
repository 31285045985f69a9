//! What a file's name, place and first bytes say, whatever happened in a turn.

mod content;
mod copies;
pub(super) mod folder;
mod kind;
mod name;
mod place;
mod program;
pub(super) mod vocabulary;

use std::borrow::Cow;
use std::cell::OnceCell;

use self::name::FileName;
pub(super) use self::program::Hint;
use self::vocabulary::{REPORT, REPORT_CHINESE, STANDING_DOCUMENTS};
use super::Kind;
use crate::Classifier;
use crate::guards::Peers;
use crate::layout::Layout;
use crate::text::split;
use crate::verdict::Finding;

const MAX_HEAD_BYTES: usize = 16 << 10;

pub(super) fn kind_by_name(classifier: &Classifier, path: &str) -> Kind {
    kind::of(&FileName::new(split(path).1), classifier.is_script(path), &[])
}

/// What needs the disk or Git is worked out when it is first asked for.
pub(crate) struct File<'a> {
    pub path: &'a str,
    pub folder: &'a str,
    pub name: FileName<'a>,
    pub kind: Kind,
    pub head: &'a [u8],
    /// The same as text.
    text: OnceCell<Cow<'a, str>>,
    pub classifier: &'a Classifier,
    pub layout: &'a Layout<'a>,
    root: OnceCell<&'a str>,
    name_rule: OnceCell<Finding>,
    hint: OnceCell<Hint>,
}

impl<'a> File<'a> {
    pub fn new(
        classifier: &'a Classifier,
        layout: &'a Layout<'a>,
        path: &'a str,
        head: &'a [u8],
    ) -> Self {
        let (folder, name) = split(path);
        let name = FileName::new(name);
        let head = &head[..head.len().min(MAX_HEAD_BYTES)];
        let kind = kind::of(&name, classifier.is_script(path), head);
        let (text, root, name_rule, hint) = Default::default();
        Self { path, folder, name, kind, head, text, classifier, layout, root, name_rule, hint }
    }

    /// What the name rules say, with no regard to litter that was once committed.
    pub fn name_rule(&self) -> &Finding {
        self.name_rule
            .get_or_init(|| self.classifier.judge_name(self.path, self.layout, Peers::Ignore))
    }

    /// What the settings' own lists make of it. A project's outrank the built-in protected folders.
    pub fn listing_in_settings(&self) -> Option<Finding> {
        let rules = &self.classifier.rules;
        let lists =
            [&rules.script_name_patterns, &rules.root_scratch_patterns, &rules.scratch_dir_names];
        if lists.iter().all(|list| list.is_none()) {
            return None;
        }
        let finding = Some(self.name_rule()).filter(|it| it.is_users_choice).cloned();
        finding.or_else(|| self.classifier.listed_by_project(self.path, self.layout.style))
    }

    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Script | Kind::Source)
    }

    /// A manifest, or a document that projects keep: `README.md`, `README.zh-CN.md`, `AGENTS.md`.
    pub fn has_standing_name(&self) -> bool {
        let base = self.name.stem.split('.').next().unwrap_or_default();
        (self.kind == Kind::Document && STANDING_DOCUMENTS.contains(&base))
            || self.classifier.is_manifest(self.name.written)
    }

    pub fn is_placeholder(&self) -> bool {
        crate::builtin::lists::is_placeholder(self.name.written)
    }

    /// What a tool may find by its name: a hidden file, a lock file, settings.
    pub fn is_settings(&self) -> bool {
        self.name.written.starts_with('.')
            || self
                .name
                .extension_is(&["toml", "yaml", "yml", "ini", "cfg", "lock", "sum", "env", "pem"])
            || self.name.has(&[
                "config", "settings", "lock", "schema", "openapi", "swagger", "logo", "icon",
                "favicon",
            ])
    }

    pub fn has_report_name(&self) -> bool {
        self.name.has(REPORT) || self.name.contains(REPORT_CHINESE)
    }

    /// `pr_body.md`, `commit_msg.txt`, `.pr-description`; not a template, nor the `commit-msg` hook.
    pub fn has_draft_name(&self) -> bool {
        let name = &self.name;
        let is_text = name.extension_is(&["md", "txt", "tmp"])
            || (name.extension.is_empty() && self.kind == Kind::Data);
        let subject = name.has(&["pr", "mr", "pull", "commit", "issue", "review"]);
        let part = name.has(&["body", "msg", "message", "description", "desc", "comment", "reply"]);
        is_text
            && name.written != "commit-msg"
            && !name.has(&[
                "template",
                "guidelines",
                "guide",
                "format",
                "convention",
                "conventions",
                "prepare",
            ])
            && ((subject && part) || name.has_only(&["msg", "body", "commitmsg", "pr"]))
    }
}
