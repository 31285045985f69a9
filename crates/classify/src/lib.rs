//! Tells a coding agent's throwaway scripts from real work, and says why.
