//! What a regex would cost to compile, judged from its syntax alone.
//!
//! A unit is about one state of the automaton, or a microsecond. A few characters can ask for
//! millions: `(\w{100}){100}`.

use regex_syntax::ast::parse::Parser;
use regex_syntax::ast::{
    Ast, ClassPerl, ClassPerlKind, ClassSet, ClassSetItem, RepetitionKind, RepetitionRange,
};

use super::Source;

/// What any regex costs.
const BASE: u64 = 100;
/// `\w`, which covers all scripts.
const WORD: u64 = 400;
const SMALL_CLASS: u64 = 20;
/// A class so wide that ignoring case means visiting most of Unicode.
const WIDE_CLASS: u64 = 4000;

/// What one list of patterns may cost in all.
pub(super) fn budget(source: Source) -> u64 {
    if source == Source::User { 500 * WORD } else { 100 * WORD }
}

/// The error says why it is no regex.
pub(super) fn of(pattern: &str) -> Result<u64, String> {
    let ast = Parser::new().parse(pattern).map_err(|error| error.kind().to_string())?;
    Ok(of_syntax(&ast).saturating_add(BASE))
}

/// The parser limits nesting, and with it this recursion.
fn of_syntax(ast: &Ast) -> u64 {
    match ast {
        Ast::Empty(_) | Ast::Flags(_) | Ast::Literal(_) | Ast::Assertion(_) => 1,
        Ast::Dot(_) => SMALL_CLASS,
        Ast::ClassPerl(class) => of_perl_class(class),
        Ast::ClassUnicode(_) => WIDE_CLASS,
        Ast::ClassBracketed(class) => of_set(&class.kind).saturating_add(SMALL_CLASS),
        Ast::Group(group) => of_syntax(&group.ast).saturating_add(1),
        Ast::Alternation(alternation) => sum(alternation.asts.iter().map(of_syntax)),
        Ast::Concat(concat) => sum(concat.asts.iter().map(of_syntax)),
        Ast::Repetition(repetition) => {
            use RepetitionRange::{AtLeast, Bounded, Exactly};
            let copies = match repetition.op.kind {
                RepetitionKind::Range(Exactly(count) | AtLeast(count) | Bounded(_, count)) => count,
                _ => 1,
            };
            of_syntax(&repetition.ast).saturating_mul(copies.max(1).into())
        }
    }
}

fn of_perl_class(class: &ClassPerl) -> u64 {
    match class.kind {
        ClassPerlKind::Word => WORD,
        ClassPerlKind::Digit => WORD / 8,
        ClassPerlKind::Space => SMALL_CLASS,
    }
}

fn of_set(set: &ClassSet) -> u64 {
    match set {
        ClassSet::Item(item) => of_item(item),
        ClassSet::BinaryOp(op) => sum([of_set(&op.lhs), of_set(&op.rhs), WIDE_CLASS]),
    }
}

fn of_item(item: &ClassSetItem) -> u64 {
    match item {
        ClassSetItem::Empty(_) | ClassSetItem::Literal(_) => 1,
        ClassSetItem::Range(range) => {
            let width = u64::from(range.end.c).saturating_sub(range.start.c.into());
            1 + WIDE_CLASS * width / u64::from(char::MAX)
        }
        ClassSetItem::Ascii(class) if !class.negated => 1,
        ClassSetItem::Perl(class) if !class.negated => of_perl_class(class),
        ClassSetItem::Ascii(_) | ClassSetItem::Perl(_) | ClassSetItem::Unicode(_) => WIDE_CLASS,
        ClassSetItem::Bracketed(class) => of_set(&class.kind).saturating_add(WIDE_CLASS),
        ClassSetItem::Union(union) => sum(union.items.iter().map(of_item)),
    }
}

fn sum(costs: impl IntoIterator<Item = u64>) -> u64 {
    costs.into_iter().fold(0, u64::saturating_add)
}
