//! `docs/tricks.md` leads to real notes, under the techniques that they name, and to all of them.

use std::fs;

use rstest::rstest;

use crate::support::{self, OrFail, ROOT};

#[test]
fn every_link_leads_to_a_note_with_a_listing() {
    let catalogue = fs::read_to_string(format!("{ROOT}/docs/tricks.md")).unwrap();
    let links: Vec<_> = catalogue.split("](../solutions/").skip(1).collect();
    assert!(!links.is_empty());
    for link in links {
        let (path, _) = link.split_once(".md)").unwrap();
        let (challenge, name) = path.split_once('/').unwrap();
        let solution = support::judge(challenge)
            .challenge()
            .solution(name)
            .or_fail();
        let note = solution
            .note()
            .or_fail()
            .unwrap_or_else(|| panic!("{path} has no note"));
        assert!(
            note.listing().is_some(),
            "the note of {path} has no listing"
        );
        let technique = note.technique().unwrap().to_lowercase();
        assert!(
            catalogue.to_lowercase().contains(&technique),
            "add {technique:?} to docs/tricks.md"
        );
    }
}

#[rstest]
fn a_note_with_a_listing_is_in_the_catalogue(
    #[values("checkers-move", "descriptive-notation", "white-pixels")] challenge: &str,
) {
    let catalogue = fs::read_to_string(format!("{ROOT}/docs/tricks.md")).unwrap();
    for solution in support::judge(challenge).challenge().solutions() {
        let has_listing = solution
            .note()
            .or_fail()
            .is_some_and(|note| note.listing().is_some());
        let link = format!("(../solutions/{challenge}/{}.md)", solution.name());
        assert!(
            !has_listing || catalogue.contains(&link),
            "add {link} to docs/tricks.md"
        );
    }
}
