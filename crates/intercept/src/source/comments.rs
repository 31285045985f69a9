//! A file's text without what is written for people.

const COMMENT_MARKS: &[&str] = &["#", "//", "/*", "* ", "-- ", "<!--", "REM ", "::"];

/// Leaves out comments and, in Python, docstrings. When unsure it keeps the text.
pub fn without_comments(text: &str, is_python: bool) -> String {
    let mut code = String::with_capacity(text.len());
    let mut docstring: Option<&str> = None;
    let mut in_string = false;
    for line in text.lines().map(|line| line.trim_start_matches('\u{feff}').trim()) {
        if let Some(quotes) = docstring {
            docstring = docstring.filter(|_| !line.contains(quotes));
            continue;
        }
        // Only a string that opens a module or a block is surely one.
        let opens_block = is_python && !in_string && (code.is_empty() || code.ends_with(":\n"));
        if let Some(quotes) =
            ["\"\"\"", "'''"].into_iter().find(|quotes| opens_block && line.starts_with(quotes))
        {
            docstring = Some(quotes).filter(|_| !line[quotes.len()..].contains(quotes));
            continue;
        }
        in_string ^= (line.matches("\"\"\"").count() + line.matches("'''").count()) % 2 == 1;
        if !line.is_empty() && !COMMENT_MARKS.iter().any(|mark| line.starts_with(mark)) {
            code.push_str(before_comment(line, is_python));
            code.push('\n');
        }
    }
    code
}

fn before_comment(line: &str, is_python: bool) -> &str {
    let start = line.find(" # ").or_else(|| line.find(" // ").filter(|_| !is_python));
    let is_outside_strings =
        |code: &&str| ['"', '\'', '`'].iter().all(|quote| code.matches(*quote).count() % 2 == 0);
    start.map(|start| line[..start].trim_end()).filter(is_outside_strings).unwrap_or(line)
}
