//! What the agents and the person do, step by step.

/// Two are scratch by their names, one only if the review says so, and one is the project's.
pub const PATHS: [&str; 4] = ["_a.py", "tmp/b.py", "shop/debug_c.py", "shop/tax.py"];
const MAX_STEPS: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Act {
    Write,
    Edit,
    WriteByCommand,
    Run,
    Read,
    Delete,
    /// Starts a job that keeps the file open.
    StartJob,
    /// Starts a job that only reads it.
    RunInBackground,
    AddAll,
    Prompt,
    EndTurn,
    Restart,
    Crash,
    PersonWrites,
    PersonCommits,
    Undo,
    Redo,
    Keep,
    Tidy,
    /// The person overwrites the path with the vault's first file.
    ForcePromote,
    /// A `rerun` begins, or the one that is under way ends.
    Rerun,
}

const ACTS: &[Act] = {
    use Act::*;
    &[
        Write,
        Write,
        Write,
        Edit,
        WriteByCommand,
        WriteByCommand,
        Run,
        Run,
        Read,
        Delete,
        StartJob,
        RunInBackground,
        AddAll,
        Prompt,
        EndTurn,
        EndTurn,
        Restart,
        Crash,
        PersonWrites,
        PersonWrites,
        PersonCommits,
        Undo,
        Redo,
        Keep,
        Tidy,
        ForcePromote,
        Rerun,
    ]
};

#[derive(Debug, Clone, Copy)]
pub struct Step {
    pub act: Act,
    pub agent: usize,
    pub path: &'static str,
    /// The host refuses the call, so it neither runs nor reports back.
    pub is_refused: bool,
}

#[derive(Debug)]
pub struct Script {
    pub in_place: [bool; 2],
    /// Whether it begins with the state that version 0.5 left.
    pub is_upgraded: bool,
    pub steps: Vec<Step>,
}

impl Script {
    pub fn decode(bytes: &[u8]) -> Self {
        let (placements, rest) = bytes.split_first().unwrap_or((&0, &[]));
        let step = |&[act, how]: &[u8; 2]| Step {
            act: ACTS[usize::from(act) % ACTS.len()],
            agent: usize::from(how % 4 == 0),
            path: PATHS[[0, 0, 0, 0, 1, 1, 2, 3][usize::from(how >> 2) % 8]],
            is_refused: how >> 5 == 0,
        };
        let steps = rest.as_chunks().0.iter().take(MAX_STEPS).map(step).collect();
        Self {
            in_place: [placements & 1 == 0, placements & 2 == 0],
            is_upgraded: placements & 12 == 12,
            steps,
        }
    }
}
