//! Links the unwinder into the program. Loading it as a library is a tenth of an idle hook's time.

fn main() {
    let is = |key, value| std::env::var(key).is_ok_and(|it| it == value);
    println!("cargo::rerun-if-changed=build.rs");
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
