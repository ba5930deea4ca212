//! The evidence for morse-letter: every letter is a case, and a second method agrees.

use std::collections::BTreeMap;

use macro_rules_attribute::apply;

use crate::challenges::support;

/// The tree by which Morse is taught, a level to a line. A dot leads left and a dash right.
const TREE: [&str; 4] = ["ET", "IANM", "SURWDKGO", "HVF L PJBXCYZQ"];

#[apply(register!)]
fn all_26_inputs_agree_with_the_tree_of_dots_and_dashes() {
    let mut expected = BTreeMap::new();
    for (level, signs) in TREE.into_iter().zip(1..) {
        for (place, letter) in level.bytes().enumerate().filter(|&(_, c)| c != b' ') {
            let code = format!("{place:0signs$b}")
                .replace('0', ".")
                .replace('1', "-");
            expected.insert((letter,), code);
        }
    }
    assert_eq!(expected.len(), 26);
    support::assert_cases("morse-letter", &expected);
}
