//! The sorts of thing that a person can ask for.

/// A sort of thing that a person can ask for. The numbers are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ask {
    /// Something is to be made, whatever it is.
    Anything = 0,
    Script = 1,
    Test = 2,
    Reproduction = 3,
    Document = 4,
    Image = 5,
    Data = 6,
    Log = 7,
    Patch = 8,
    Backup = 9,
    /// A commit message or a pull request's description.
    Draft = 10,
    /// The working files are to be left where they are.
    WorkingFiles = 11,
    /// A script is spoken of, in words that may or may not ask for one.
    PerhapsScript = 12,
    /// Something is to be found out or put right, so a script is only the means.
    Answer = 13,
    /// A script is asked for, but after a negation, in a file that a message names, or in a turn that did nothing.
    DoubtfulScript = 14,
    /// The working files are not to be left behind.
    NoLeftovers = 15,
    /// Another language speaks of keeping or removing scripts.
    PerhapsWorkingFiles = 16,
}

/// A set of [`Ask`]s.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Asks(pub u32);

impl Asks {
    pub fn has(self, ask: Ask) -> bool {
        self.0 & (1 << ask as u32) != 0
    }

    pub fn add(&mut self, ask: Ask) {
        self.0 |= 1 << ask as u32;
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
