//! Finds the litter that is already in a workspace.
