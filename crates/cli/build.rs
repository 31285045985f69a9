//! Links the program so that it starts quickly on Linux, as a hook does for each tool call.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// The functions that an idle hook runs. Spread over the whole program, they make it a quarter slower.
const HOOK_CODE: &str = include_str!("hook-code.txt");

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if variable("CARGO_CFG_TARGET_OS") != "linux" {
        return Ok(());
    }
    // Loading the unwinder as a library is a tenth of an idle hook's time.
    if variable("CARGO_CFG_TARGET_ENV") == "gnu" {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
    if variable("PROFILE") == "release" {
        let argument = format!("-T{}", write("hook-code.ld", &linker_script())?.display());
        if linker_accepts(&argument)? {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}

fn linker_script() -> String {
    // One pattern for both sections, starting `.text*`, takes GNU's linker over ten minutes.
    let sections = |name| format!("*(.text.{name} .text.unlikely.{name})\n");
    let code: String = HOOK_CODE.lines().filter(|it| !it.starts_with('#')).map(sections).collect();
    format!("SECTIONS {{ .text.hook : {{ *crt*.o(.text)\n{code} }} }} INSERT AFTER .text;\n")
}

/// LLD and GNU's linker read such a script, but a user may have chosen one that does not, such as mold.
fn linker_accepts(argument: &str) -> io::Result<bool> {
    let linked = Command::new(variable("RUSTC"))
        .arg(write("empty.rs", "fn main() {}")?)
        .args(["--target", &variable("TARGET"), "--out-dir", &variable("OUT_DIR")])
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .args(variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()))
        .arg(format!("-Clink-arg={argument}"))
        .status()?;
    Ok(linked.success())
}

fn write(name: &str, text: &str) -> io::Result<PathBuf> {
    let path = PathBuf::from(variable("OUT_DIR")).join(name);
    fs::write(&path, text).map(|()| path)
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}
