//! Whether a source is an expression, items or a program, and which of its items is called.

use std::fmt::Display;
use std::ops::Range;

use super::tokens::{self, Kind, Token};

/// What an entry may be called, the preferred name first.
const NAMES: [&str; 2] = [USUAL_NAME, SHORTEST_NAME];
pub const USUAL_NAME: &str = "solve";
pub const SHORTEST_NAME: &str = "f";
/// The function at which a program starts.
pub const MAIN: &str = "main";
/// The item through which code outside a solution's module reaches its entry.
pub const EXPORT: &str = "THE_SOLUTION";

#[derive(Clone, Debug)]
pub enum Form {
    Expression,
    /// Items, one of which is called. If they also define `main`, they can serve as a program too.
    Items(EntryPoint),
    /// Items that define `main`, and nothing else that the judge could call.
    Program,
}

/// The item that is called, in a solution that is made of items.
#[derive(Clone, Debug)]
pub struct EntryPoint {
    pub name: &'static str,
    /// `None` if no item has either name, so that the solution cannot compile.
    pub item: Option<Item>,
    /// The bytes of its name, or else of the first function's. `None` if the text does not lex.
    pub place: Option<Range<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Function,
    /// A `const` or a `static`, which holds a closure or a function.
    Constant,
}

impl Form {
    pub fn of(text: &str) -> Self {
        match EntryPoint::find(text) {
            None => Self::Expression,
            Some(entry) if entry.item.is_none() && defines_main(text) => Self::Program,
            Some(entry) => Self::Items(entry),
        }
    }
}

impl EntryPoint {
    /// The entry of `text`, taken as a solution to a function challenge. `None` for an expression.
    pub fn find(text: &str) -> Option<Self> {
        let Ok(tokens) = tokens::lex(text) else {
            // It cannot compile, but rustc explains why more clearly if it is wrapped in the form that was meant.
            let is_defined = |name: &&str| text.contains(&format!("fn {name}("));
            return Some(Self {
                name: NAMES.into_iter().find(is_defined)?,
                item: Some(Item::Function),
                place: None,
            });
        };
        let items = top_level_items(&tokens);
        // Beside `fn f`, a constant called `solve` is only a helper.
        for item in [Item::Function, Item::Constant] {
            for name in NAMES {
                if let Some((_, token)) = items.iter().find(|(i, t)| (*i, t.name()) == (item, name))
                {
                    return Some(Self {
                        name,
                        item: Some(item),
                        place: Some(token.offset..token.end()),
                    });
                }
            }
        }
        let (_, first) = items.iter().find(|(item, _)| *item == Item::Function)?;
        Some(Self {
            name: NAMES[0],
            item: None,
            place: Some(first.offset..first.end()),
        })
    }

    /// Whether one of the items of `text` is a `const` or a `static` called `name`.
    pub fn has_constant(text: &str, name: &str) -> bool {
        let items = top_level_items(&tokens::lex(text).unwrap_or_default());
        (items.iter()).any(|(item, token)| (*item, token.name()) == (Item::Constant, name))
    }

    /// The item that, placed after the solution's own, defines [`EXPORT`].
    pub fn export(&self, signature: &impl Display) -> String {
        format!("pub(crate) const {EXPORT}: {signature}\n = {};", self.name)
    }

    /// For a type that no constant can have: defines [`EXPORT`] as a function that gives the
    /// entry to `receiver`.
    pub fn hand_to(&self, receiver: &str) -> String {
        format!(
            "pub(crate) fn {EXPORT}() {{ {receiver}(|| {}) }}",
            self.name
        )
    }
}

fn defines_main(text: &str) -> bool {
    let items = top_level_items(&tokens::lex(text).unwrap_or_default());
    items.iter().any(|(_, token)| token.name() == MAIN)
}

/// The functions, constants and statics that are outside all brackets, each with its name.
fn top_level_items<'a>(tokens: &[Token<'a>]) -> Vec<(Item, Token<'a>)> {
    let outer = Vec::from_iter(tokens.iter().filter(|token| token.depth == 0));
    let mut items = Vec::new();
    for run in outer.windows(3) {
        // The colon tells these from the types `*const f` and `&'static f`.
        let item = match (run[0].text, run[1].kind, run[2].text) {
            ("fn", Kind::Word, _) => Item::Function,
            ("const" | "static", Kind::Word, ":") => Item::Constant,
            _ => continue,
        };
        items.push((item, *run[1]));
    }
    items
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::Item::{Constant, Function};
    use super::*;

    #[rstest]
    #[case("fn f(){}fn r#solve(){}", "solve", Some(Function))]
    #[case("const fn r#f(){}", "f", Some(Function))]
    #[case("const solve:u8=2;fn f(){}", "f", Some(Function))]
    #[case("fn g(){}static f:fn()=g;", "f", Some(Constant))]
    #[case("const r#solve:fn()=||();", "solve", Some(Constant))]
    #[case("fn g(){fn f(){}}", "solve", None)]
    fn items_have_an_entry(#[case] text: &str, #[case] name: &str, #[case] item: Option<Item>) {
        let entry = EntryPoint::find(text).unwrap();
        assert_eq!((entry.name, entry.item), (name, item));
    }

    #[test]
    fn a_program_has_a_main_and_no_entry() {
        assert!(matches!(Form::of("fn g(){}fn main(){}"), Form::Program));
        assert!(matches!(Form::of("fn f(){}fn main(){}"), Form::Items(_)));
        assert!(matches!(Form::of("fn g(){fn main(){}}"), Form::Items(_)));
    }

    #[rstest]
    #[case("{fn f(){}f}")]
    #[case("|g:fn(u8),p:*const f,s:&'static f|const{1}")]
    fn an_expression_has_none(#[case] text: &str) {
        assert!(EntryPoint::find(text).is_none());
    }
}
