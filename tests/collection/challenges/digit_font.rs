//! The evidence for digit-font: every digit is a case, and the statement's picture agrees.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::challenges::support;

const STATEMENT: &str = include_str!("../../../solutions/digit-font/README.md");

#[apply(register!)]
fn all_10_inputs_agree_with_the_picture_in_the_statement() {
    let rows = Vec::from_iter(
        STATEMENT
            .lines()
            .filter(|line| line.starts_with("###") || line.starts_with("#.")),
    );
    let glyph = |digit: usize| Vec::from_iter(rows.iter().map(|row| &row[digit * 4..][..3]));
    let expected = (0..10_u8).map(|digit| ((digit,), glyph(digit.into()).join("\n")));
    support::assert_cases("digit-font", &BTreeMap::from_iter(expected));
}
