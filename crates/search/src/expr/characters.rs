//! Spellings with `char`s, for expressions that the search sees as their codes.

use golf_source::integer::Integer;
use golf_source::quoted;

use super::print::print_match;
use super::{Expr, Scope};

/// The literal for the character with this code, if there is one.
pub(super) fn literal(code: i128, scope: &Scope) -> Option<String> {
    let character = quoted::character(from_code(code)?, '\'', scope.charset);
    Some(format!("'{character}'"))
}

pub(super) fn from_code(code: i128) -> Option<char> {
    char::from_u32(code.try_into().ok()?)
}

impl Expr {
    /// The name of a `char` variable, if this is its code in a type that holds it.
    pub(crate) fn char_name<'a>(&self, scope: &'a Scope) -> Option<&'a str> {
        match self {
            Self::Variable(index) => scope.variables[*index].character.as_deref(),
            _ => None,
        }
    }

    /// This as a `char` with no cast, if it is a `char` variable or a literal.
    pub(super) fn print_plain_char(&self, scope: &Scope) -> Option<String> {
        match self {
            Self::Literal(code) => literal((*code).try_into().ok()?, scope),
            _ => self.char_name(scope).map(String::from),
        }
    }

    /// The character whose code this is, where a `char` is expected. `ty` is `u8` or `u32`.
    pub(crate) fn print_char(&self, ty: Integer, scope: &Scope) -> Option<String> {
        let converted = || match self {
            Self::Array(codes, _, index) => {
                let items: Option<Vec<_>> = codes.iter().map(|&n| literal(n, scope)).collect();
                Some(format!("[{}][{}]", items?.join(","), index.print(scope)))
            }
            Self::Match(keys, arms, default) => {
                print_match(keys, arms, *default, &|n| literal(n, scope), scope)
            }
            _ if ty == Integer::U32 => {
                Some(format!("char::from_u32({}).unwrap()", self.print(scope)))
            }
            // Nothing tells rustc that what is cast must be a `u8`.
            _ => (self.own_type(scope) == Some(Integer::U8))
                .then(|| Self::Cast(self.clone().into(), None).print(scope)),
        };
        self.print_plain_char(scope).or_else(converted)
    }
}
