use camino::Utf8PathBuf;

/// What is done about a new throwaway script. Scripts that are already held are served in every mode.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Mode {
    /// Move it out of the workspace.
    #[default]
    Redirect,
    /// Refuse a file tool's write, and keep a record.
    Deny,
    /// Only keep a record.
    Report,
    /// Nothing.
    Off,
}

/// How an [`Interceptor`](crate::Interceptor) behaves. Start from `Options::default()`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// What is done about a new throwaway script.
    pub mode: Mode,
    /// Whether commands may be rewritten. If not, scripts are lent.
    pub rewrite_shell: bool,
    /// Whether scripts may be lent. If not, one that is needed in place goes back for good.
    pub lend_scripts: bool,
    /// Where scratch folders go. The first that lies outside the workspace is used, else one inside the vault.
    pub scratch_roots: Vec<Utf8PathBuf>,
    /// Whether the first of those may lie inside the workspace after all, in a folder that Git ignores.
    pub scratch_root_may_be_inside: bool,
    /// The folders in which what a session writes is archived too. The first is what `$TMPDIR` stands for.
    pub temporary_folders: Vec<Utf8PathBuf>,
    /// Whether the programs that commands run inline are archived.
    pub record_inline_runs: bool,
    /// The user's home folder, which `~` and `$HOME` stand for in commands.
    pub home: Option<Utf8PathBuf>,
    /// How many unfinished calls a session remembers.
    pub max_pending_calls: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            rewrite_shell: true,
            lend_scripts: true,
            scratch_roots: vec![scratch_vault_scratch::default_root()],
            scratch_root_may_be_inside: false,
            temporary_folders: Vec::new(),
            record_inline_runs: true,
            home: None,
            max_pending_calls: 512,
        }
    }
}
