/// What came of one file that was named to [`put_back`](crate::Interceptor::put_back),
/// [`undo`](crate::Interceptor::undo) or [`set_aside`](crate::Interceptor::set_aside).
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handled {
    /// Its path in the workspace, with `/`; as it was given if it lies outside.
    pub path: String,
    /// Its vault entry, where one is known.
    pub entry: Option<String>,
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
    /// No session holds it. The vault may still have an entry to promote.
    NotHeld,
    /// It was left as it is, for this reason.
    Refused(String),
}
