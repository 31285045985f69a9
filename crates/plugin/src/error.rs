/// Why a tool failed or refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No such tool is offered.
    #[error("there is no tool called {0:?}, or the settings turn it off")]
    UnknownTool(String),
    /// The arguments do not fit the tool's parameters.
    #[error("{0}")]
    Arguments(String),
    /// The tool changes files, and the session may not.
    #[error("this session is read-only, so nothing was changed")]
    ReadOnly,
    /// The settings cannot be read, so what the user wants is unknown.
    #[error(
        "nothing is moved or purged until the settings are mended; `status` says what is wrong with {0}"
    )]
    BrokenSettings(camino::Utf8PathBuf),
    /// The vault refused or failed.
    #[error(transparent)]
    Vault(#[from] scratch_vault_store::Error),
    /// The scratch folder cannot be used.
    #[error(transparent)]
    Scratch(#[from] scratch_vault_scratch::Error),
    /// A session's state cannot be used.
    #[error(transparent)]
    Intercept(#[from] scratch_vault_intercept::Error),
}
