//! The files that an `apply_patch` text touches.

use scratch_vault_plugin::Change;

/// What a patch does to a file.
#[derive(Debug, PartialEq, Eq)]
pub enum Operation {
    Add(String),
    Update(String),
    Delete(String),
    Move { from: String, to: String },
}

impl Operation {
    pub fn change(&self) -> Change<'_> {
        match self {
            Self::Add(path) => Change::Add(path),
            Self::Update(path) => Change::Update(path),
            Self::Delete(path) => Change::Delete(path),
            Self::Move { from, to } => Change::Move { from, to },
        }
    }
}

/// In order, with each path as `resolve` gives it. Within an update, an indented header is a line
/// of the file.
pub fn operations(patch: &str, resolve: impl Fn(&str) -> String) -> Vec<Operation> {
    let mut operations = Vec::new();
    for line in patch.lines() {
        let last = operations.last();
        let in_update = matches!(last, Some(Operation::Update(_) | Operation::Move { .. }));
        let line = if in_update { line } else { line.trim_start() };
        let Some((header, path)) = line.strip_prefix("*** ").and_then(|it| it.split_once(':'))
        else {
            continue;
        };
        let path = resolve(path.trim());
        let operation = match (header, last) {
            ("Add File", _) => Operation::Add(path),
            ("Update File", _) => Operation::Update(path),
            ("Delete File", _) => Operation::Delete(path),
            ("Move to", Some(Operation::Update(from))) => {
                let from = from.clone();
                operations.pop();
                Operation::Move { from, to: path }
            }
            _ => continue,
        };
        operations.push(operation);
    }
    operations
}

#[cfg(test)]
mod tests {
    use super::Operation::{Add, Delete, Move, Update};
    use super::*;

    #[test]
    fn finds_headers_but_not_content() {
        let patch = "*** Begin Patch\r\n  *** Add File: a b.py\r\n+*** Add File: added\r\n\
            *** Update File: old.py\n*** Move to: new.py\n@@\n *** Delete File: context\n\
            -*** Add File: removed\n*** Delete File: gone.py \n*** Update File: C:/x\n*** End Patch";
        let expected = [
            Add("a b.py".into()),
            Move { from: "old.py".into(), to: "new.py".into() },
            Delete("gone.py".into()),
            Update("C:/x".into()),
        ];
        assert_eq!(operations(patch, str::to_owned), expected);
    }
}
