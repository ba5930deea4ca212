//! Whether two values are the same, within the manifest's rules for numbers, whitespace and case.

use super::numbers;
use crate::Value;
use crate::collection::manifest::{CompareRules, Strictness, Whitespace};

pub(super) fn same(rules: &CompareRules, expected: &Value, actual: &Value) -> bool {
    use Value::{Bytes, Char, Float, List, Option, Text, Tuple};
    let is_any_case = rules.case == Strictness::Any;
    match (expected, actual) {
        (Float(a), Float(b)) => {
            numbers::is_close(*a, *b, rules.tolerance) || numbers::rounds_to(*a, *b, rules.rounding)
        }
        (Text(a), Text(b)) => {
            let [a, b] = as_compared(rules, a.as_bytes(), b.as_bytes());
            a == b
        }
        (Char(a), Char(b)) if is_any_case => fold_case(*a) == fold_case(*b),
        (Bytes(a), Bytes(b)) if is_any_case => a.eq_ignore_ascii_case(b),
        (List(a), List(b)) | (Tuple(a), Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(rules, a, b))
        }
        (Option(Some(a)), Option(Some(b))) => same(rules, a, b),
        _ => expected == actual,
    }
}

/// The two texts, without the differences that the rules ignore. Where two spellings count as
/// the same, both texts get the actual one.
pub(super) fn as_compared(rules: &CompareRules, expected: &[u8], actual: &[u8]) -> [Vec<u8>; 2] {
    let [mut expected, actual] = [expected, actual].map(|text| trimmed(rules.whitespace, text));
    if let Some(tolerance) = rules.printed_tolerance {
        expected = numbers::respell(&expected, &actual, tolerance);
    }
    if rules.case == Strictness::Any
        && let Ok(text) = str::from_utf8(&expected)
    {
        expected = recase(text, &String::from_utf8_lossy(&actual)).into_bytes();
    }
    [expected, actual]
}

pub(in crate::judge) fn trimmed(whitespace: Whitespace, text: &[u8]) -> Vec<u8> {
    match whitespace {
        Whitespace::Exact => text.to_vec(),
        Whitespace::TrimEnds => {
            let lines = trim_end(text).split(|&byte| byte == b'\n');
            Vec::from_iter(lines.map(trim_end)).join(&b'\n')
        }
    }
}

/// Unlike `trim_ascii_end`, this counts a vertical tab as whitespace.
fn trim_end(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b' ' | b'\t'..=b'\r'] = text {
        text = rest;
    }
    text
}

/// `expected`, with each letter in the case that `actual` has at the same position.
fn recase(expected: &str, actual: &str) -> String {
    let mut actual = actual.chars();
    let recased = |wanted: char| {
        let given = actual
            .next()
            .filter(|&given| fold_case(given) == fold_case(wanted));
        given.unwrap_or(wanted)
    };
    expected.chars().map(recased).collect()
}

/// Unicode's simple case folding, as in Go's `EqualFold`: `ς` matches `Σ`, and `ß` does not match `SS`.
pub(super) fn fold_case(c: char) -> char {
    fn single(mut chars: impl ExactSizeIterator<Item = char>) -> Option<char> {
        (chars.len() == 1).then(|| chars.next())?
    }
    // The dotless i has an upper case, and yet folds only to itself.
    let upper = single(c.to_uppercase()).filter(|_| c != 'ı').unwrap_or(c);
    single(upper.to_lowercase()).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::collection::manifest::Tolerance;

    #[rstest]
    #[case(0.0, -0.009, true)]
    #[case(0.0, 0.011, false)]
    #[case(1000.0, 1009.0, true)]
    #[case(1000.0, 1011.0, false)]
    #[case(1.0, f64::NAN, false)]
    #[case(f64::NAN, -f64::NAN, true)]
    #[case(f64::INFINITY, f64::INFINITY, true)]
    #[case(f64::INFINITY, f64::MAX, false)]
    fn floats(#[case] expected: f64, #[case] actual: f64, #[case] accepted: bool) {
        let rules = CompareRules {
            tolerance: Tolerance::Stated(0.01),
            ..CompareRules::default()
        };
        let nested = |x| Value::List(vec![Value::Option(Some(Value::Float(x).into()))]);
        assert_eq!(same(&rules, &nested(expected), &nested(actual)), accepted);
    }

    #[rstest]
    #[case("a \t\r\nb\n\n", true)]
    #[case("a\x0b\x0c\nb\n\x0b", true)]
    #[case("a\u{a0}\nb", false)]
    #[case(" a\nb", false)]
    #[case("a\n\nb", false)]
    #[case("A\nb", false)]
    fn only_whitespace_at_the_ends_is_ignored(#[case] actual: &str, #[case] accepted: bool) {
        let rules = CompareRules {
            whitespace: Whitespace::TrimEnds,
            ..CompareRules::default()
        };
        let [expected, actual] = ["a\nb", actual].map(|text| Value::Text(text.into()));
        assert_eq!(same(&rules, &expected, &actual), accepted);
    }

    #[rstest]
    #[case("Élan 0xFF", "éLAN 0Xff", true)]
    #[case("σας", "ΣΑΣ", true)]
    #[case("ß", "SS", false)]
    #[case("ı", "I", false)]
    #[case("a", "ab", false)]
    #[case("[", "{", false)]
    fn any_case_folds_letters_alone(
        #[case] expected: &str,
        #[case] actual: &str,
        #[case] accepted: bool,
    ) {
        let rules = CompareRules {
            case: Strictness::Any,
            ..CompareRules::default()
        };
        let [expected, actual] = [expected, actual].map(|text| Value::Text(text.into()));
        assert_eq!(same(&rules, &expected, &actual), accepted);
    }
}
