//! The hosts that reach the engine through command hooks.
