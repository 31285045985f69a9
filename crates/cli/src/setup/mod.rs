//! Registers the binary with a host, and removes it again.
