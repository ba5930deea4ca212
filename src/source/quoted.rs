//! The shortest spelling of a character or a byte between quotes.

use super::escape::is_invisible;

/// Rustc takes anything raw but a backslash, the quote, CR, a change of text direction,
/// and in a character, LF and tab.
pub(crate) fn character(c: char, quote: char, printable: bool) -> String {
    let must = c == '\\' || c == quote || c == '\r' || quote == '\'' && matches!(c, '\n' | '\t');
    let hidden = is_invisible(c)
        && (printable || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'));
    match c {
        _ if !must && !hidden => c.into(),
        '\0' => r"\0".into(),
        _ if c.is_ascii() => (c as u8).escape_ascii().to_string(),
        _ => c.escape_unicode().to_string(),
    }
}

pub(crate) fn byte(byte: u8, quote: char, printable: bool) -> String {
    match byte.is_ascii() {
        true => character(byte.into(), quote, printable),
        false => byte.escape_ascii().to_string(),
    }
}
