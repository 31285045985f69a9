"""Random sessions, played with and without Scratch Vault and compared."""
