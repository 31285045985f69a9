//! The settings file's JSON Schema.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::keys::{KEYS, PROJECT_KEYS, Slot};
use super::{Environment, Settings};

/// The JSON Schema of the settings file, for editors. It is stricter than the loader, which reads
/// what was plainly meant.
pub fn schema() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Settings>();
    schema.remove("required");
    let mut schema = schema.to_value();
    let mut defaults = Settings::defaults(&Environment::new(""));
    for (key, slot) in KEYS {
        if let Value::Object(property) = &mut schema["properties"][key]
            && let Value::Object(facts) = default_and_range(slot(&mut defaults))
        {
            // Formats such as `uint64` are Rust's, and validators complain of them.
            property.shift_remove("format");
            property.extend(facts);
        }
    }
    schema["properties"]["$schema"] =
        json!({ "description": "Where an editor finds this schema.", "type": "string" });
    schema
}

/// The JSON Schema of a project's `.scratch-vault.json`.
pub fn project_schema() -> Value {
    let mut schema = schema();
    schema["title"] = "Scratch Vault project settings".into();
    schema["description"] =
        "Laid over each user's own settings. It cannot turn on what they turn off.".into();
    if let Value::Object(properties) = &mut schema["properties"] {
        properties.retain(|key, _| key == "$schema" || PROJECT_KEYS.contains(&key.as_str()));
    }
    schema
}

fn default_and_range(slot: Slot) -> Value {
    match &slot {
        Slot::Amount(_, bounds) | Slot::Count(_, bounds) | Slot::Days(_, bounds) => json!({
            "default": bounds.default,
            "minimum": bounds.range.start(),
            "maximum": bounds.range.end(),
        }),
        Slot::VaultDir(_) => json!({ "default": "" }),
        _ => json!({ "default": slot.to_json() }),
    }
}
