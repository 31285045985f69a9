//! What the disk and Git say about a workspace.
