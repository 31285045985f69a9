/// What came of one file that was to be put back or set aside.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handled {
    /// Its path in the workspace, with `/`; as it was given if it lies outside.
    pub path: String,
    /// Its vault entry, where one is known.
    pub entry: Option<String>,
    /// The entry of the file that it overwrote.
    pub replaced: Option<String>,
    /// Whether it was done.
    pub result: Handling,
}

/// Whether a file was put back or set aside.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handling {
    /// It was.
    Done,
    /// It is in the workspace already, and is now remembered as wanted.
    AlreadyThere,
    /// Neither the workspace nor the vault has it.
    Missing,
    /// Another file has its path, and stays.
    Displaced,
    /// It was left as it is, for this reason.
    Refused(String),
}

impl Handled {
    pub(crate) fn new(path: &str, entry: Option<&str>, result: Handling) -> Self {
        Self { path: path.to_owned(), entry: entry.map(str::to_owned), replaced: None, result }
    }
}
