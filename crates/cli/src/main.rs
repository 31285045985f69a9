//! The `scratch-vault` command.

fn main() -> std::process::ExitCode {
    scratch_vault::main()
}
