//! Python's import statements.

use super::words::is_quote;

/// The modules that the text may import, as dotted names that keep their leading dots.
///
/// `from a import b` gives `a` and `a.b`, since `b` may be a module.
pub fn imports(text: &str) -> Vec<String> {
    let mut modules = Vec::new();
    let mut lines = text.lines().map(|line| {
        line.split_once('#')
            .filter(|(code, _)| !code.contains(is_quote))
            .map_or(line, |(code, _)| code)
    });
    while let Some(line) = lines.next() {
        let mut line = line.replace('\t', " ");
        // A list of names goes on over the following lines.
        let mut open = line.contains("import (") && !line.contains(')');
        while open || line.ends_with('\\') {
            let Some(next) = lines.next() else { break };
            line.push(' ');
            line.push_str(next);
            open &= !next.contains(')');
        }
        line.split([';', ':']).for_each(|statement| read_statement(statement, &mut modules));
    }
    modules
}

fn read_statement(statement: &str, modules: &mut Vec<String>) {
    let statement = statement.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let keyword =
        |word: &str| statement.strip_prefix(word).filter(|rest| rest.starts_with([' ', '.']));
    if let Some(list) = keyword("import") {
        modules.extend(names(list).map(str::to_owned));
    } else if let Some((package, list)) =
        keyword("from").and_then(|rest| rest.split_once(" import"))
    {
        let package = package.trim();
        if package.len() <= super::LONGEST_PATH {
            let dot = if package.ends_with('.') { "" } else { "." };
            modules.extend(names(list).map(|name| format!("{package}{dot}{name}")));
            modules.push(package.to_owned());
        }
    }
}

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter_map(|item| {
        item.split(|c: char| c.is_whitespace() || "()\\".contains(c)).find(|word| !word.is_empty())
    })
}

/// The code cells of a Jupyter notebook, as one text.
pub fn notebook_code(notebook: &str) -> Option<String> {
    let notebook: serde_json::Value = serde_json::from_str(notebook).ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let source = &cell["source"];
        let lines = source.as_array().map_or(std::slice::from_ref(source), Vec::as_slice);
        code.extend(lines.iter().filter_map(serde_json::Value::as_str).chain(["\n"]));
    }
    Some(code)
}
