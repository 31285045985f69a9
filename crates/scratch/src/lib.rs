//! An agent session's private scratch folder: path mapping, prompt text and script command lines.
