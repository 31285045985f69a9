//! Which paths a bash or PowerShell command runs, reads and creates, and span-exact rewriting of them.
