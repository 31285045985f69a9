//! Any bytes as the input of `hook` and `serve`, in a jail with one small project at `/ws`.
//!
//! Each line is `HOST EVENT` for a hook, `put PATH TEXT` for a file that a tool writes, or else a
//! request to `serve`.
#![no_main]

use std::fs;
use std::path::Path;

use scratch_vault::fuzzing::{hook, is_host, serve};
use serde_json::Value;

#[path = "support/jail.rs"]
mod jail;

const VARIABLES: [(&str, &str); 3] = [("HOME", "/home"), ("TMPDIR", "/tmp"), ("PATH", "/bin")];
/// One of them has a throwaway's name, but it was there first.
const PROJECT: [(&str, &str); 3] = [
    ("/ws/pyproject.toml", "[project]\n"),
    ("/ws/shop/cart.py", "total = sum\n"),
    ("/ws/debug_old.py", "print(0)\n"),
];

fn put(path: &str, content: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(Path::new(path).parent().unwrap_or(Path::new("/")))?;
    fs::write(path, content)
}

fn first_word(line: &[u8]) -> (&str, &[u8]) {
    let end = line.iter().position(|&byte| byte == b' ').unwrap_or(line.len());
    (str::from_utf8(&line[..end]).unwrap_or_default(), line.get(end + 1..).unwrap_or_default())
}

fn replies(output: &[u8]) -> Vec<Value> {
    let lines = str::from_utf8(output).expect("a reply is text").lines();
    lines.map(|line| serde_json::from_str(line).expect("a reply is one line of JSON")).collect()
}

fn play(input: &[u8]) {
    for (path, content) in PROJECT.into_iter().chain([("/home/.keep", ""), ("/tmp/.keep", "")]) {
        put(path, content.as_bytes()).expect("the jail is empty");
    }
    let mut untouched = Vec::from(PROJECT);
    for line in input.split(|&byte| byte == b'\n') {
        let output = match first_word(line) {
            ("put", rest) => {
                let (path, content) = first_word(rest);
                // Our own folders are not a tool's to write.
                if path.starts_with("/ws/") && !path.contains("..") || path.contains("/workspace/")
                {
                    drop(put(path, content));
                    untouched.retain(|(path, content)| is_intact(path, content));
                }
                continue;
            }
            (host, event) if is_host(host) => {
                let output = hook(host, event);
                let grants = |reply: &Value| {
                    let specific = &reply["hookSpecificOutput"];
                    [reply, specific].iter().any(|it| it["permissionDecision"] == "allow")
                        || !specific["updatedInput"].is_null()
                };
                assert!(!replies(&output).iter().any(grants), "a hook approved or changed a call");
                output
            }
            _ => {
                let output = serve(line);
                let is_blank =
                    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().is_empty();
                assert_eq!(replies(&output).len(), usize::from(!is_blank));
                output
            }
        };
        // Only a tool or a command that the person typed may move what was there first.
        if is_by_name(line) {
            untouched.retain(|(path, content)| is_intact(path, content));
        }
        for (path, content) in &untouched {
            assert!(
                is_intact(path, content),
                "{path} changed: {}",
                String::from_utf8_lossy(&output)
            );
        }
    }
}

fn is_intact(path: &str, content: &str) -> bool {
    fs::read(path).is_ok_and(|found| found == content.as_bytes())
}

fn is_by_name(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line);
    ["import", "promote", "tidy"].iter().any(|verb| line.contains(verb))
}

libfuzzer_sys::fuzz_target!(init: jail::start(&VARIABLES, play), |input: &[u8]| jail::run(input));
