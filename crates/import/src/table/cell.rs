//! What one cell of a table says.

use crate::tokens::Quoting;
use crate::{scalar, tokens};

/// An integer, or a character for its code.
pub(super) fn value(text: &str) -> Option<i128> {
    let character = || bare_character(text).or_else(|| quoted_character(text));
    integer(text).or_else(|| character().map(|c| u32::from(c).into()))
}

/// The code of a cell in a column of `char`s, where a digit too is a character.
pub(super) fn character(text: &str) -> Option<i128> {
    let character = text.parse().ok().or_else(|| quoted_character(text));
    character.map(|c: char| u32::from(c).into())
}

/// What to say of a cell that should be a character, as `option` says.
pub(super) fn not_a_character(text: &str, option: &str) -> String {
    format!("`{text}` is no char; write it like K, 7 or '\\n', or choose another {option}")
}

pub(super) fn is_value(text: &str) -> bool {
    value(text).is_some()
}

/// What to say of a cell that should be a value. `option` would make its column one of words.
pub(super) fn not_a_value(text: &str, option: &str) -> String {
    if text.is_empty() {
        return "a cell is empty; fill it in".into();
    }
    format!(
        "`{text}` is not a character or an integer within i128; \
        write it like 12, K or '0', or for words give {option} '&str'"
    )
}

/// In any case, as spreadsheets write `TRUE`.
pub(super) fn boolean(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok()
}

/// An inclusive range, and how it was written. It may be empty.
pub(super) type Alternative<'a> = (&'a str, (i128, i128));

/// How a cell, or the end of a range, is read: by [`value`] or by [`character`].
pub(super) type ValueReader = fn(&str) -> Option<i128>;

/// The parts of a set such as `1|5..9`.
pub(super) fn alternatives(text: &str, value: ValueReader) -> Option<Vec<Alternative<'_>>> {
    let parts = tokens::split(text, '|', Quoting::Table)
        .into_iter()
        .map(str::trim);
    parts
        .map(|part| Some((part, range(part, value)?)))
        .collect()
}

fn range(text: &str, value: ValueReader) -> Option<(i128, i128)> {
    let Some((low, high)) = text.split_once("..") else {
        return value(text).map(|n| (n, n));
    };
    // Beside the dots of a range, a bare `.` or `=` is more likely a slip than a character.
    let end = |text: &str| value(text.trim()).filter(|_| ![".", "="].contains(&text.trim()));
    let low = if low.is_empty() { i128::MIN } else { end(low)? };
    match high.strip_prefix('=') {
        Some(last) => Some((low, end(last)?)),
        None if high.is_empty() => Some((low, i128::MAX)),
        None => Some(end(high)?.checked_sub(1).map_or((1, 0), |last| (low, last))),
    }
}

/// Whether it is a `bool` or a set of values, which only an output can be.
pub(super) fn is_bool_or_set(text: &str) -> bool {
    boolean(text).is_some() || !is_value(text) && alternatives(text, value).is_some()
}

pub(super) fn integer(text: &str) -> Option<i128> {
    scalar::integer(text)?.to_i128()
}

/// A digit of another script is left out, as it could mean its value or its code.
pub(super) fn bare_character(text: &str) -> Option<char> {
    text.parse().ok().filter(|c: &char| !c.is_numeric())
}

/// A character literal as in Rust, or with the curly quotes that an editor puts in.
pub(super) fn quoted_character(text: &str) -> Option<char> {
    let text = text.replace(['‘', '’'], "'");
    let literal = text.strip_prefix('b').unwrap_or(&text);
    let string = literal
        .starts_with('\'')
        .then(|| scalar::quoted_string(literal));
    string??.ok()?.parse().ok()
}

/// Whether it is words, rather than a value or an attempt at one such as `1e3` or `NaN`.
pub(super) fn is_label(text: &str) -> bool {
    let first = text.chars().find(|c| c.is_alphanumeric());
    first.is_some_and(char::is_alphabetic)
        && !(is_value(text)
            || is_bool_or_set(text)
            || text.parse::<f64>().is_ok()
            || is_missing(text))
}

/// Whether it is what a program writes where it has no value, such as `N/A` or `#DIV/0!`.
pub(super) fn is_missing(text: &str) -> bool {
    let is_spreadsheet_error = text.starts_with('#') && text.ends_with(['!', '?']);
    is_spreadsheet_error || ["n/a", "#n/a", "null"].contains(&text.to_lowercase().as_str())
}

/// Whether it is a mark that people put where there is no value.
pub(super) fn is_placeholder(text: &str) -> bool {
    ["-", "−", "–", "—", "?"].contains(&text)
}
