//! Whose file a setting is from.

/// The file that a value came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Source {
    /// The user's settings.
    User,
    /// The project's `.scratch-vault.json`.
    Project,
    /// A list or a map to which both have added.
    Both,
}
