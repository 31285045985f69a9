//! What a file's first comment says it is for, and whether that is the agent's mark.

use crate::text::{split, split_extension};

const MARK: &str = "scratch";
/// A first comment lies within this much of a file.
const MAX_HEAD_BYTES: usize = 4 << 10;
const MAX_PURPOSE_BYTES: usize = 200;

/// A file's first comment.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Purpose {
    /// Its first line, without the word `scratch:`. It is the file's own text, so escape it.
    pub text: String,
    /// Whether it starts with `scratch:`, by which an agent says that the file is for its own use.
    pub is_mark: bool,
}

/// The first comment or docstring of the file at `path`, which starts with `head`, if it stands
/// before any code. Lines for tools, such as `#!` and `# -*- coding`, are passed over.
///
/// ```
/// use scratch_vault_classify::purpose;
///
/// let found = purpose("rows.py", b"#!/usr/bin/env python3\n# Scratch: count the rows\n").unwrap();
/// assert!(found.is_mark && found.text == "count the rows");
/// assert!(!purpose("rows.js", b"// Counts the rows.\n").unwrap().is_mark);
/// assert_eq!(purpose("kids.md", b"# Scratch: a language for children\n"), None);
/// ```
pub fn purpose(path: &str, head: &[u8]) -> Option<Purpose> {
    let (text, ..) = encoding_rs::UTF_8.decode(&head[..head.len().min(MAX_HEAD_BYTES)]);
    let name = split(path).1;
    match syntax_of(name, &text) {
        Some(syntax) => purpose_in(&text, syntax, name),
        // In a kind of file that is not known, another language's opening may be data, but not before the mark.
        None => purpose_in(&text, HASH, name).or_else(|| {
            SYNTAXES.iter().find_map(|(_, it)| purpose_in(&text, it, name).filter(|it| it.is_mark))
        }),
    }
}

fn purpose_in(text: &str, syntax: Syntax, name: &str) -> Option<Purpose> {
    let comment = first_comment(text, syntax, name)?;
    let marked = comment
        .split_at_checked(MARK.len())
        .filter(|(word, _)| word.eq_ignore_ascii_case(MARK))
        .and_then(|(_, rest)| rest.strip_prefix([':', '：']));
    let text = marked.unwrap_or(comment).trim();
    let text = text[..text.floor_char_boundary(MAX_PURPOSE_BYTES)].to_owned();
    Some(Purpose { text, is_mark: marked.is_some() })
}

/// How comments open and close, in lower case. One that closes with a line break is a line's.
type Syntax = &'static [(&'static str, &'static str)];

const HASH: Syntax = &[("#", "\n")];
const SLASHES: Syntax = &[("//", "\n"), ("/*", "*/")];

#[rustfmt::skip]
const SYNTAXES: &[(&str, Syntax)] = &[
    ("py pyw pyi jl ex exs", &[
        ("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("r\"\"\"", "\"\"\""),
    ]),
    ("js mjs cjs jsx ts mts cts tsx json jsonc json5 c h cc cpp cxx hpp cu mm rs go java kt kts \
      scala groovy gradle cs csx fs fsx swift dart zig proto sol css scss less", SLASHES),
    ("txt yml yaml toml csv sh", HASH),
    ("rb", &[("#", "\n"), ("=begin", "=end")]),
    ("php tf hcl", &[("//", "\n"), ("/*", "*/"), ("#", "\n")]),
    ("ps1 psm1 psd1", &[("<#", "#>"), ("#", "\n")]),
    ("bat cmd", &[("rem ", "\n"), ("@rem ", "\n"), ("::", "\n")]),
    ("vb vbs bas", &[("'", "\n"), ("rem ", "\n")]),
    ("sql lua hs elm", &[("--[[", "]]"), ("--", "\n"), ("/*", "*/"), ("{-", "-}"), ("#", "\n")]),
    ("md markdown mdx html htm xml svg csproj", &[("<!--", "-->")]),
    ("vue svelte astro", &[("<!--", "-->"), ("//", "\n"), ("/*", "*/")]),
    ("j2 jinja", &[("{#", "#}")]),
    ("rst", &[(".. ", "\n")]),
    ("tex erl m", &[("%", "\n"), ("//", "\n"), ("/*", "*/")]),
    ("clj lisp el scm ini asm", &[(";", "\n"), ("#", "\n")]),
    ("ml", &[("(*", "*)")]),
    ("f90", &[("!", "\n")]),
];

/// What has to come first and is no comment, each with what ends it.
#[rustfmt::skip]
const OPENINGS: Syntax = &[
    ("#!", "\n"), ("<?php", ""), ("<?xml", ">"), ("<!doctype", ">"), ("<script", ">"), ("@echo off", "\n"),
    ("'use ", "\n"), ("\"use ", "\n"), ("---\n", ""), ("---\r\n", ""), ("{-#", "#-}"),
    // A Python script's list of dependencies.
    ("# /// script", "# ///"),
];

/// How comments start that are for a tool or a lawyer.
#[rustfmt::skip]
const DIRECTIVES: &[&str] = &[
    "-*-", "vim:", "frozen_string_literal", "shellcheck ",
    "eslint", "@ts-", "@vitest-", "@jest-", "ruff:", "flake8:", "pylint:", "mypy:", "type:", "noqa",
    "requires -", "go:build", "+build", "<reference ", "spdx-", "copyright", "pyright:", "syntax=",
    "biome-ignore", "prettier-ignore", "deno-lint", "fmt:", "yaml-language-server",
];

fn syntax_of(name: &str, text: &str) -> Option<Syntax> {
    let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
    let extension = match split_extension(name).1 {
        "" if shebang.contains("python") => "py",
        "" if ["node", "deno", "bun"].iter().any(|it| shebang.contains(it)) => "js",
        extension => extension,
    };
    let has_it = |list: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
    SYNTAXES.iter().find(|(list, _)| has_it(list)).map(|(_, syntax)| *syntax)
}

fn first_comment<'t>(mut rest: &'t str, syntax: Syntax, name: &str) -> Option<&'t str> {
    loop {
        rest = rest.trim_start();
        if let Some((inside, end)) = OPENINGS.iter().find_map(|it| Some((after(rest, it.0)?, it.1)))
        {
            rest = inside.split_once(end)?.1;
            continue;
        }
        let (inside, close) = syntax.iter().find_map(|it| Some((after(rest, it.0)?, it.1)))?;
        let comment;
        (comment, rest) = inside.split_once(close).unwrap_or((inside, ""));
        let is_rule = |c: char| c.is_whitespace() || "#/*!;-=".contains(c);
        let says_something = |line: &&str| {
            let words = line.trim_matches(is_rule);
            let is_directive =
                |it: &&str| after(line.trim_start(), it).or(after(words, it)).is_some();
            // Python takes any first comment with this for the file's encoding.
            let is_encoding = words.contains("coding:") || words.contains("coding=");
            let is_encoding = is_encoding && after(words, MARK).is_none();
            !words.is_empty()
                && !is_encoding
                && split(words).1 != name
                && !DIRECTIVES.iter().any(is_directive)
        };
        if let Some(line) = comment.lines().find(says_something) {
            return Some(line.trim_start_matches(is_rule));
        }
    }
}

/// What follows `start`, which `text` may have in any letter case.
fn after<'t>(text: &'t str, start: &str) -> Option<&'t str> {
    let (first, rest) = text.split_at_checked(start.len())?;
    first.eq_ignore_ascii_case(start).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(path: &str, head: &[u8]) -> Option<String> {
        purpose(path, head).filter(|it| it.is_mark).map(|it| it.text)
    }

    #[test]
    fn the_mark_is_read_in_the_files_own_syntax() {
        for (path, text) in [
            ("a.py", "#!/usr/bin/env python3\n# -*- coding: utf-8 -*-\n\n# Scratch: why\nx = 1"),
            ("a.py", "\"\"\"\n    SCRATCH: why\n\n    More.\n\"\"\""),
            ("a.py", "# /// script\n# dependencies = []\n# ///\n#scratch:why"),
            ("t/a.py", "# t/a.py\n# -----\n# scratch： why"),
            ("a.test.ts", "// @ts-nocheck\n/**\n * scratch: why\n */"),
            ("A.JAVA", "/* scratch: why */ class A {}"),
            ("a.rs", "//! scratch: why"),
            ("a.php", "<?php // scratch: why"),
            ("a.sql", "-- scratch: why"),
            ("a.html", "<!DOCTYPE html>\n<!-- scratch: why -->"),
            ("a.bat", "@ECHO OFF\r\nREM scratch: why\r\n"),
            ("a.ps1", "\u{feff}#Requires -Version 7\r\n<# scratch: why #>\r\n"),
            ("a.txt", "# scratch: why"),
            ("a.tsx", "\"use client\";\n// scratch: why"),
            ("a.yml", "---\n# scratch: why"),
            ("a.vue", "<script setup>\n// scratch: why"),
            ("a.xml", "<?xml version=\"1.0\"?><!-- scratch: why --><a/>"),
            ("a.py", "# This file's encoding: utf-8\n# scratch: why"),
            ("a.prisma", "// scratch: why"),
            ("a.cljs", ";; scratch: why"),
            ("a", "#!/usr/bin/env node\n// scratch: why"),
        ] {
            assert_eq!(mark(path, text.as_bytes()).as_deref(), Some("why"), "{text}");
        }
        let wide = "\u{feff}# scratch: 税率".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(mark("a.ps1", &Vec::from_iter(wide)).as_deref(), Some("税率"));
    }

    #[test]
    fn what_only_looks_like_it_is_no_mark() {
        for (path, text) in [
            ("a.md", "# Scratch: a language"),
            ("a.yml", "scratch: /mnt/fast"),
            ("a.yml", "# The volumes:\n#   scratch: fast and small"),
            ("a.py", "import os\n# scratch: reused"),
            ("a.py", "# scratch buffers: reused"),
            ("a.py", "# scratchpad: reused"),
            ("a.js", "# scratch: why"),
            ("a.py", ""),
        ] {
            assert_eq!(mark(path, text.as_bytes()), None, "{text}");
        }
    }
}
