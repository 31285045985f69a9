//! The tools as the model sees them.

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

const ID: Parameter = required("id", Kind::Text, "The entry's id, or a unique start of it.");

const DEFINITIONS: &[Definition] = &[
    Definition {
        name: RUN_SCRIPT,
        effect: Effect::Adds,
        about: "Run a throwaway program without putting a file in the workspace. Its code can import the project as a \
                script at the workspace root could. The code is archived in the scratch vault.",
        parameters: &[
            required("language", Kind::Text, "The language of the code."),
            required("code", Kind::Text, "The whole program."),
            required("description", Kind::Prose, "What it is for, in a few words."),
            optional("args", Kind::Texts, "Arguments for the program."),
            optional("cwd", Kind::Text, "The folder to run in. Default: the workspace root."),
            optional(
                "timeoutMs",
                Kind::Number,
                "How long it may run, from 1000 to 3600000 milliseconds.",
            ),
        ],
    },
    Definition {
        name: "scratch_import",
        effect: Effect::Destroys,
        about: "Move throwaway files that are already in the workspace into the scratch vault. Each is removed only \
                once its copy is verified. Source folders, manifests and files that Git tracks are refused.",
        parameters: &[
            required(
                "paths",
                Kind::Texts,
                "The files, absolute or relative to the workspace. No globs or folders.",
            ),
            optional(
                "keepOriginal",
                Kind::Flag,
                "Archive the files but leave them in place. Default: false.",
            ),
            optional("dryRun", Kind::Flag, "Only report what would happen. Default: false."),
        ],
    },
    Definition {
        name: "scratch_list",
        effect: Effect::Reads,
        about: "List the scripts in the scratch vault, newest first.",
        parameters: &[
            optional("sessionId", Kind::Text, "Only this session's entries. Default: all."),
            optional("limit", Kind::Count, "The most entries to return. Default: 50."),
        ],
    },
    Definition {
        name: "scratch_show",
        effect: Effect::Reads,
        about: "Show one entry of the scratch vault, with its source.",
        parameters: &[
            ID,
            optional("includeContent", Kind::Flag, "Whether to return the source. Default: true."),
        ],
    },
    Definition {
        name: "scratch_promote",
        effect: Effect::Destroys,
        about: "Copy a script from the scratch vault into the workspace for good, when it is a deliverable after all.",
        parameters: &[
            ID,
            required(
                "targetPath",
                Kind::Text,
                "The file to write, absolute or relative to the workspace.",
            ),
            optional(
                "force",
                Kind::Flag,
                "Overwrite a file that is already there. Default: false.",
            ),
        ],
    },
    Definition {
        name: "scratch_purge",
        effect: Effect::Destroys,
        about: "Delete old entries from the scratch vault, for good. It is a dry run unless dryRun is false.",
        parameters: &[
            optional(
                "olderThanDays",
                Kind::Number,
                "The age from which entries go; 0 removes nothing. Default: retainDays.",
            ),
            optional("dryRun", Kind::Flag, "Only report what would go. Default: true."),
        ],
    },
    Definition {
        name: "scratch_status",
        effect: Effect::Reads,
        about: "Show the scratch vault's settings and counts, this session's scratch folder, and what report mode has seen.",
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
            schema["description"] = parameter.about.into();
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
    /// The tools that the settings allow.
    pub fn tools(&self) -> Vec<Tool> {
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
