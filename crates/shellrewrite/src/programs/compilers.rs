//! Compilers: which sources they are given, and what they make of them.

use super::arguments;
use crate::facts::Handling;
use crate::path::{PathStyle, stem_and_extension};
use crate::walk::{Arg, Walker};
use crate::word_list::lists;

#[derive(Debug, Clone, Copy)]
pub(super) struct Compiler {
    /// The extensions of its sources.
    pub sources: &'static str,
    /// The options, with their dashes, under which its product is not where it is by default.
    pub diverting: &'static str,
    pub product: Product,
}

/// What a compiler makes when `-o` does not say.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Product {
    Nothing,
    /// `a.out`, or with `-c` and `-S` a file for each source.
    LikeCc,
    /// A program in the working directory, named after the first source.
    Program,
    /// A file with this extension beside each source.
    Beside(&'static str),
}

pub(super) fn run(walker: &mut Walker<'_>, compiler: &Compiler, args: &[Arg<'_>]) {
    arguments(walker, args);
    // Their long options have one dash, so short ones cannot be told apart in a group.
    let has = |options| args.iter().any(|arg| lists(options, option_name(&arg.text)));
    let named = args.iter().position(|arg| arg.text == "-o").and_then(|at| args.get(at + 1));
    let is_source = |arg: &&Arg<'_>| {
        !arg.text.starts_with('-') && lists(compiler.sources, stem_and_extension(&arg.text).1)
    };
    let sources: Vec<_> = args.iter().filter(is_source).collect();
    sources.iter().for_each(|source| walker.handle(Handling::Compiled, source));
    if let Some(file) = named {
        return walker.write(file, false);
    }
    let Some(first) = sources.first().filter(|_| !has(compiler.diverting)) else { return };
    let is_windows = walker.workspace.style == PathStyle::Windows;
    let here = |source: &Arg<'_>, suffix| {
        source.with(format!("{}{suffix}", stem_and_extension(&source.text).0))
    };
    let products = match compiler.product {
        Product::Nothing => Vec::new(),
        Product::LikeCc if has("-c -S") => {
            let suffix = if has("-S") { ".s" } else { ".o" };
            sources.iter().map(|source| here(source, suffix)).collect()
        }
        Product::LikeCc => vec![Arg::literal(if is_windows { "a.exe" } else { "a.out" })],
        Product::Program => vec![here(first, if is_windows { ".exe" } else { "" })],
        Product::Beside(extension) => {
            let beside = |source: &&Arg<'_>| {
                let kept = source.text.len() - stem_and_extension(&source.text).1.len();
                source.with(format!("{}{extension}", &source.text[..kept]))
            };
            sources.iter().map(beside).collect()
        }
    };
    products.iter().for_each(|product| walker.write(product, false));
}

fn option_name(option: &str) -> &str {
    option.split_once('=').map_or(option, |(name, _)| name)
}
