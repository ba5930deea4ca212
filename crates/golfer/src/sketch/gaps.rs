//! Finds the gaps in a sketch's text, and writes fillings into them.

use std::fmt::Display;
use std::ops::Range;

use golf_source::integer::Integer;
use golf_source::operator::Precedence;
use golf_source::tokens::{self, Kind, Token};
use golf_source::{Error, Result, Source, text};

use super::splice::{Splice, Spliced};

/// An expression can start after these words.
const LEADING_WORDS: [&str; 7] = ["break", "if", "in", "match", "mut", "return", "while"];

/// Where a gap is written.
#[derive(Clone)]
pub(super) struct Place {
    /// With its name and the code that it is over, but without a suffix.
    pub(super) bytes: Range<usize>,
    /// Places with one name share this number.
    pub(super) gap: usize,
    pub(super) is_constant: bool,
    /// The code that it is over, with its parentheses.
    pub(super) existing: Option<Range<usize>>,
    /// The type that follows a constant, as in `#u64`.
    suffix: Range<usize>,
    /// It follows a `}`, so it may be Rust's own `?`.
    pub(super) is_doubtful: bool,
}

impl Place {
    /// It is a `?` that is over no code, so only its surroundings give it a type.
    pub(super) fn has_open_type(&self) -> bool {
        !self.is_constant && self.existing.is_none()
    }
}

/// `operators` are the offsets of those `?` after a `}` that are known to be Rust's own.
pub(super) fn find(source: &Source, operators: &[usize]) -> Result<Vec<Place>> {
    let tokens = tokens::lex(source.text()).map_err(|error| error.in_file(source.path()))?;
    let (mut places, mut names, mut index) = (Vec::<Place>::new(), Vec::new(), 0);
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    while let Some(token) = tokens.get(index) {
        let before = index.checked_sub(1).map(|before| tokens[before]);
        index += 1;
        let is_gap = match [token.text, text(index), text(index + 1)] {
            ["?", "Sized", _] | ["#", "[", _] | ["#", "!", "["] => false,
            ["?" | "#", ..] => before.is_none_or(can_lead) && !operators.contains(&token.offset),
            _ => false,
        };
        if !is_gap {
            continue;
        }
        let (is_constant, mut end) = (token.text == "#", token.end());
        let attached = tokens
            .get(index)
            .filter(|next| is_constant && next.offset == end && next.kind == Kind::Word);
        let name = attached
            .map(|word| word.text)
            .filter(|name| matches!(name.as_bytes(), [b'A'..=b'Z']));
        let suffix = attached.filter(|word| word.text.parse::<Integer>().is_ok());
        if name.is_some() {
            (end, index) = (end + 1, index + 1);
        }
        let mut existing = None;
        if let Some(open) = tokens
            .get(index)
            .filter(|next| next.text == "(" && next.offset == end)
        {
            index += 2 + tokens[index + 1..]
                .iter()
                .take_while(|inner| inner.depth > open.depth)
                .count();
            end = tokens[index - 1].end();
            existing = Some(open.offset..end);
        }
        let gap = names
            .iter()
            .position(|other| name.is_some() && *other == name)
            .unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            });
        places.push(Place {
            bytes: token.offset..end,
            gap,
            is_constant,
            existing,
            suffix: suffix.map_or(end..end, Token::bytes),
            is_doubtful: before.is_some_and(|before| before.text == "}") && !is_constant,
        });
    }
    Ok(places)
}

fn can_lead(token: Token) -> bool {
    match token.kind {
        Kind::Word => LEADING_WORDS.contains(&token.text),
        Kind::Close => token.text == "}",
        Kind::Literal => false,
        Kind::Punctuation => !matches!(token.text, "?" | "#"),
        Kind::Open | Kind::Doc => true,
    }
}

/// The sketch as Rust: each gap becomes the code that it is over, or else `(0)`. Edit `n` is place `n`.
pub(super) fn with_placeholders(text: &str, places: &[Place]) -> Spliced {
    let mut splice = Splice::default();
    for place in places {
        let placeholder = match &place.existing {
            Some(existing) => text[existing.clone()].to_owned(),
            None => format!("(0{})", &text[place.suffix.clone()]),
        };
        splice.replace(place.bytes.start..place.suffix.end, placeholder);
    }
    splice.apply(text)
}

/// Writes each text over its bytes, with the parentheses and spaces that it needs there. Each comes with
/// the loosest precedence that may stand bare.
pub(super) fn fill(
    text: &str,
    places: &[Place],
    fillings: &[(Range<usize>, Precedence, String)],
) -> String {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '\'';
    let mut splice = Splice::default();
    for (bytes, loosest, filling) in fillings {
        let (before, after) = (&text[..bytes.start], &text[bytes.end..]);
        let has_suffix = places
            .iter()
            .any(|place| place.bytes == *bytes && !place.suffix.is_empty());
        let expr = syn::parse_str::<syn::Expr>(filling).ok();
        // After a type, `<` would open generic arguments.
        let is_misread = expr.as_ref().is_some_and(ends_in_type)
            && after.trim_start().starts_with('<')
            && !after.trim_start().starts_with("<=");
        let is_loose = expr.is_none_or(|expr| Precedence::of(&expr) < *loosest);
        let mut filling = match (is_loose || is_misread) && !has_suffix {
            true => format!("({filling})"),
            false => filling.clone(),
        };
        if before.ends_with(is_word) && filling.starts_with(is_word)
            || before.ends_with('<') && !before.ends_with("<<") && filling.starts_with('-')
            || before.ends_with('/') && filling.starts_with('*')
        {
            filling.insert(0, ' ');
        }
        if filling.ends_with(is_word) && after.starts_with(is_word) && !has_suffix {
            filling.push(' ');
        }
        splice.replace(bytes.clone(), filling);
    }
    splice.apply(text).text
}

fn ends_in_type(expr: &syn::Expr) -> bool {
    match expr {
        syn::Expr::Binary(binary) => ends_in_type(&binary.right),
        _ => matches!(expr, syn::Expr::Cast(_)),
    }
}

/// An error at this byte of the user's own file.
pub(super) fn error_at(source: &Source, offset: usize, problem: impl Display) -> Error {
    let before = &source.text()[..text::character_start(source.text(), offset)];
    let column = before
        .rsplit('\n')
        .next()
        .map_or(0, |line| line.chars().count())
        + 1;
    let line = text::line_at(before, before.len());
    Error::Request(format!(
        "{}:{line}:{column}: {problem}",
        source.path().display()
    ))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("|x|?", "|x|(0)")]
    #[case("for i in#..#{if?{a=-?*#A}}", "for i in(0)..(0){if(0){a=-(0)*(0)}}")]
    #[case("f(x)?+v[0]?+a??-1?", "f(x)?+v[0]?+a??-1?")]
    #[case(
        "#![a]#[b]fn f<T:?Sized>(){r#in;\"?#\";'#'}",
        "#![a]#[b]fn f<T:?Sized>(){r#in;\"?#\";'#'}"
    )]
    #[case("?(a*(b+1))%#(7)+#A(2)", "(a*(b+1))%(7)+(2)")]
    #[case("#u64+#as u8!=#", "(0u64)+(0)as u8!=(0)")]
    fn a_gap_stands_only_where_an_expression_starts(#[case] sketch: &str, #[case] plain: &str) {
        let places = find(&Source::new("sketch", sketch), &[]).unwrap();
        assert_eq!(with_placeholders(sketch, &places).text, plain);
    }

    #[rstest]
    #[case("a*?", Precedence::Cast, "b+1", "a*(b+1)")]
    #[case("a<?", Precedence::BitOr, "-b", "a< -b")]
    #[case("if?<3{}", Precedence::BitOr, "b+c as u8", "if(b+c as u8)<3{}")]
    #[case("if?{}", Precedence::Jump, "'a'>c", "if 'a'>c{}")]
    #[case("#as u8", Precedence::Cast, "7", "7 as u8")]
    #[case("#u8", Precedence::Jump, "7", "7u8")]
    fn a_filling_keeps_its_meaning(
        #[case] sketch: &str,
        #[case] loosest: Precedence,
        #[case] filling: &str,
        #[case] filled: &str,
    ) {
        let places = find(&Source::new("sketch", sketch), &[]).unwrap();
        assert_eq!(
            fill(
                sketch,
                &places,
                &[(places[0].bytes.clone(), loosest, filling.into())]
            ),
            filled
        );
    }
}
