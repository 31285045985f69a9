//! The tools as the model sees them. Every request carries this text, so it is short.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::arguments;
use crate::Engine;
use crate::settings::InterceptMode;

/// The name of the one tool that needs a shell.
pub const RUN_SCRIPT: &str = "run_script";

/// Our hooks archive inline programs and find the litter, so beside them the model needs no more.
const BESIDE_HOOKS: [&str; 3] = ["scratch_list", "scratch_show", "scratch_promote"];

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
    schema: fn(&mut SchemaGenerator) -> Schema,
}

const DEFINITIONS: &[Definition] = &[
    Definition {
        name: RUN_SCRIPT,
        effect: Effect::Adds,
        about: "Run a throwaway program with no file in the workspace. It can import the project.",
        schema: arguments::RunScript::json_schema,
    },
    Definition {
        name: "scratch_import",
        effect: Effect::Destroys,
        about: "Move untracked throwaway files from the workspace to the vault. No globs or folders.",
        schema: arguments::Import::json_schema,
    },
    Definition {
        name: "scratch_list",
        effect: Effect::Reads,
        about: "List this repository's archived files, or search them by query. Use brief: true.",
        schema: arguments::List::json_schema,
    },
    Definition {
        name: "scratch_show",
        effect: Effect::Reads,
        about: "Show an archived file. id may be its path.",
        schema: arguments::Show::json_schema,
    },
    Definition {
        name: "scratch_promote",
        effect: Effect::Destroys,
        about: "Put an archived file back for good, as it is wanted.",
        schema: arguments::Promote::json_schema,
    },
    Definition {
        name: "scratch_purge",
        effect: Effect::Destroys,
        about: "Delete old revisions and inline runs for good. A dry run unless dryRun is false.",
        schema: arguments::Purge::json_schema,
    },
    Definition {
        name: "scratch_status",
        effect: Effect::Reads,
        about: "Show the vault's settings, size and scratch folder.",
        schema: arguments::Status::json_schema,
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

    /// The JSON Schema of its arguments. It has no bounds, formats or lists of types, since some hosts
    /// give up on those.
    pub fn input_schema(&self) -> Map<String, Value> {
        let mut whole = (self.definition.schema)(&mut SchemaGenerator::default()).to_value();
        let mut properties = Map::new();
        for (name, full) in whole["properties"].as_object().into_iter().flatten() {
            // An optional one is its type or `null`.
            let mut property = json!({ "type": full["type"].get(0).unwrap_or(&full["type"]) });
            for key in ["items", "description"].into_iter().filter(|key| !full[key].is_null()) {
                property[key] = full[key].clone();
            }
            if name == "language" {
                property["enum"] = json!(self.languages);
            }
            properties.insert(name.clone(), property);
        }
        let required = whole.get_mut("required").map_or(json!([]), Value::take);
        Map::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), properties.into()),
            ("required".into(), required),
            ("additionalProperties".into(), false.into()),
        ])
    }
}

impl Engine {
    /// The tools that the user's settings allow now.
    pub fn tools(&self) -> Vec<Tool> {
        self.current().offered_tools()
    }

    /// Those of them to offer in a host that sends us its events, but in which `run_script` could
    /// only hand back a command. It is among them only where a denied write points to it.
    pub fn tools_beside_hooks(&self) -> Vec<Tool> {
        let denies = self.settings().intercept_mode == InterceptMode::Deny;
        let mut tools = self.offered_tools();
        tools.retain(|it| BESIDE_HOOKS.contains(&it.name()) || (denies && it.name() == RUN_SCRIPT));
        tools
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
