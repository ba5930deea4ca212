//! Each search or packing in a note or in the catalogue runs, and does as well as the page says.
//!
//! The comment after it gives the result: an expression, or a number of bytes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::sandbox::{ROOT, Sandbox, files, is_catalogued};

const CATALOGUE: &str = include_str!("../../docs/tricks.md");

/// A search that needs a `--time` of its own is too long for a test.
fn searches(page: &str) -> impl Iterator<Item = &str> {
    let is_search = |line: &str| line.starts_with("golf search ") || line.starts_with("golf pack ");
    page.lines()
        .filter(move |line| is_search(line) && !line.contains("--time"))
}

#[test]
fn every_trick_names_a_command() {
    for trick in CATALOGUE.split("\n### ").skip(1) {
        let (_, advice) = trick.split_once("**Find it**").unwrap_or_default();
        assert!(
            advice.contains("\ngolf "),
            "say which command finds {trick}"
        );
    }
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn every_search_in_a_note_finds_its_result() {
    let solutions = Path::new(ROOT).join("solutions");
    let notes = files(&solutions).into_iter().filter(|path| {
        let file = path.strip_prefix(&solutions).unwrap().to_string_lossy();
        path.ends_with("README.md") || file.strip_suffix(".md").is_some_and(is_catalogued)
    });
    let notes: String = notes
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let notes = searches(&notes).filter(|line| line.starts_with("golf search "));
    let tricks = CATALOGUE.split_once("\n### ").unwrap().1;
    let lines = BTreeSet::from_iter(notes.chain(searches(tricks)));
    assert!(lines.len() > 5);
    for line in lines {
        let (command, result) = line
            .split_once("  # ")
            .unwrap_or_else(|| panic!("add `  # RESULT` to `{line}`"));
        let bytes = match result.strip_suffix(" bytes") {
            Some(number) => number.parse().unwrap(),
            None => result.len() as u64,
        };
        let words = shlex::split(command).unwrap();
        let mut arguments = vec![&*words[1], "--json", "--no-verify"];
        // A packing ends by itself, but its searches take a share of the time.
        arguments.extend(["--time", if words[1] == "pack" { "10" } else { "60" }]);
        arguments.extend(words[2..].iter().map(String::as_str));
        let found = Sandbox::empty().golf(&arguments).json()["results"][0].take();
        assert!(found["bytes"].as_u64().unwrap() <= bytes, "{line}: {found}");
    }
}
