//! The tools as the model sees them. Every request carries this text, so a parameter whose name
//! says enough has no description.

use serde_json::{Map, Value, json};

use crate::Engine;

/// The name of the one tool that needs a shell.
pub const RUN_SCRIPT: &str = "run_script";

#[derive(Debug, Clone, Copy)]
pub enum Kind {
    Text,
    /// Text that may be empty.
    Prose,
    Texts,
    Flag,
    Number,
    /// A whole number, at least 1.
    Count,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Kind,
    pub required: bool,
    about: &'static str,
}

const fn required(name: &'static str, kind: Kind, about: &'static str) -> Parameter {
    Parameter { name, kind, required: true, about }
}

const fn optional(name: &'static str, kind: Kind, about: &'static str) -> Parameter {
    Parameter { name, kind, required: false, about }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Effect {
    Reads,
    Adds,
    Destroys,
}

#[derive(Debug)]
struct Definition {
    name: &'static str,
    effect: Effect,
    about: &'static str,
    parameters: &'static [Parameter],
}

const ID: Parameter = required("id", Kind::Text, "");

const DEFINITIONS: &[Definition] = &[
    Definition {
        name: RUN_SCRIPT,
        effect: Effect::Adds,
        about: "Run a throwaway program with no file in the workspace. It can import the project.",
        parameters: &[
            required("language", Kind::Text, ""),
            required("code", Kind::Text, ""),
            required("description", Kind::Prose, "Its purpose"),
            optional("args", Kind::Texts, ""),
            optional("cwd", Kind::Text, ""),
            optional("timeoutMs", Kind::Number, ""),
        ],
    },
    Definition {
        name: "scratch_import",
        effect: Effect::Destroys,
        about: "Move untracked throwaway files from the workspace to the vault. No globs or folders.",
        parameters: &[
            required("paths", Kind::Texts, ""),
            optional("keepOriginal", Kind::Flag, ""),
            optional("dryRun", Kind::Flag, ""),
        ],
    },
    Definition {
        name: "scratch_list",
        effect: Effect::Reads,
        about: "List this repository's archived files, or search them by query. Use brief: true.",
        parameters: &[
            optional("query", Kind::Text, ""),
            optional("brief", Kind::Flag, ""),
            optional("sessionId", Kind::Text, ""),
            optional("limit", Kind::Count, ""),
        ],
    },
    Definition {
        name: "scratch_show",
        effect: Effect::Reads,
        about: "Show an archived file. id may be its path.",
        parameters: &[ID, optional("includeContent", Kind::Flag, "")],
    },
    Definition {
        name: "scratch_promote",
        effect: Effect::Destroys,
        about: "Put an archived file back for good, as it is wanted.",
        parameters: &[
            ID,
            optional("targetPath", Kind::Text, "Default: its old path"),
            optional("force", Kind::Flag, "Overwrite"),
        ],
    },
    Definition {
        name: "scratch_purge",
        effect: Effect::Destroys,
        about: "Delete old revisions and inline runs for good. A dry run unless dryRun is false.",
        parameters: &[
            optional("olderThanDays", Kind::Number, ""),
            optional("dryRun", Kind::Flag, ""),
        ],
    },
    Definition {
        name: "scratch_status",
        effect: Effect::Reads,
        about: "Show the vault's settings, size and scratch folder.",
        parameters: &[],
    },
];

/// A tool to offer the model.
#[derive(Debug, Clone)]
pub struct Tool {
    definition: &'static Definition,
    languages: Vec<String>,
}

impl Tool {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.definition.name
    }

    /// What it does.
    pub fn description(&self) -> &'static str {
        self.definition.about
    }

    /// Whether it changes nothing.
    pub fn is_read_only(&self) -> bool {
        self.definition.effect == Effect::Reads
    }

    /// Whether it can delete or overwrite.
    pub fn is_destructive(&self) -> bool {
        self.definition.effect == Effect::Destroys
    }

    /// The JSON Schema of its arguments. It has no bounds or formats, since some hosts give up on those.
    pub fn input_schema(&self) -> Map<String, Value> {
        let describe = |parameter: &Parameter| {
            let mut schema = match parameter.kind {
                Kind::Text if parameter.name == "language" => {
                    json!({ "type": "string", "enum": self.languages })
                }
                Kind::Text | Kind::Prose => json!({ "type": "string" }),
                Kind::Texts => json!({ "type": "array", "items": { "type": "string" } }),
                Kind::Flag => json!({ "type": "boolean" }),
                Kind::Number => json!({ "type": "number" }),
                Kind::Count => json!({ "type": "integer" }),
            };
            if !parameter.about.is_empty() {
                schema["description"] = parameter.about.into();
            }
            (parameter.name.to_owned(), schema)
        };
        let required = self
            .parameters()
            .iter()
            .filter(|parameter| parameter.required)
            .map(|parameter| parameter.name);
        Map::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), Value::Object(self.parameters().iter().map(describe).collect())),
            ("required".into(), required.collect()),
            ("additionalProperties".into(), false.into()),
        ])
    }

    pub(super) fn parameters(&self) -> &'static [Parameter] {
        self.definition.parameters
    }
}

impl Engine {
    /// The tools that the user's settings allow now.
    pub fn tools(&self) -> Vec<Tool> {
        self.current().offered_tools()
    }

    pub(super) fn offered_tools(&self) -> Vec<Tool> {
        let settings = self.settings();
        let offered = DEFINITIONS.iter().filter(|definition| match definition.name {
            RUN_SCRIPT => settings.enabled && settings.register_run_script,
            "scratch_import" => settings.enabled,
            _ => true,
        });
        offered
            .map(|definition| Tool {
                definition,
                languages: settings.interpreters.keys().cloned().collect(),
            })
            .collect()
    }
}
