//! `docs/tricks.md` leads to real notes, under the techniques that they name.

use std::fs;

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
