//! The files that an `apply_patch` text touches.

/// What a patch does to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Update,
    Delete,
}

const HEADERS: [(&str, Operation); 4] = [
    ("*** Add File:", Operation::Add),
    ("*** Update File:", Operation::Update),
    ("*** Move to:", Operation::Update),
    ("*** Delete File:", Operation::Delete),
];

/// Each file's path, in order. Within an update, an indented header is a line of the file.
pub fn files(patch: &str) -> Vec<(Operation, &str)> {
    let mut files = Vec::new();
    for line in patch.lines() {
        let in_update = matches!(files.last(), Some((Operation::Update, _)));
        let line = if in_update { line } else { line.trim_start() };
        files.extend(
            HEADERS.iter().find_map(|&(header, operation)| {
                Some((operation, line.strip_prefix(header)?.trim()))
            }),
        );
    }
    files
}

#[cfg(test)]
mod tests {
    use super::Operation::{Add, Delete, Update};
    use super::*;

    #[test]
    fn finds_headers_but_not_content() {
        let patch = "*** Begin Patch\r\n  *** Add File: a b.py\r\n+*** Add File: added\r\n\
            *** Update File: old.py\n*** Move to: new.py\n@@\n *** Delete File: context\n\
            -*** Add File: removed\n*** Delete File: gone.py \n*** End Patch";
        let expected =
            [(Add, "a b.py"), (Update, "old.py"), (Update, "new.py"), (Delete, "gone.py")];
        assert_eq!(files(patch), expected);
    }
}
