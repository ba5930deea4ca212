//! Prints the scoreboard, and keeps its snapshot and the README's copy current.
//!
//! Cargo runs test files in the order of their names and stops at the first that
//! fails. This one is last, so a stale scoreboard holds up no other test, and a
//! good one is what stays on the screen.

use std::io::{self, Write};
use std::{env, fs, panic};

use golf::{Collection, Scoreboard};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const REFRESH: &str = "INSTA_UPDATE=always cargo test --test scoreboard";
const START: &str = "<!-- scoreboard -->\n```text\n";
const END: &str = "```\n<!-- /scoreboard -->";

#[test]
fn scoreboard() {
    golf::supervise_children();
    let challenges = Collection::find(ROOT).challenges();
    let scoreboard = challenges.and_then(|challenges| Scoreboard::judge(challenges, || {}));
    let scoreboard = scoreboard.unwrap_or_else(|error| panic!("{error}"));
    let text = scoreboard.to_string();
    // One direct write escapes the test runner's capture, and cannot be split.
    io::stdout()
        .write_all(format!("\n{text}\n").as_bytes())
        .unwrap();

    let refresh =
        env::var("INSTA_UPDATE").is_ok_and(|mode| ["always", "1", "force"].contains(&&*mode));
    if !scoreboard.all_pass() {
        // The solution's own test reports it.
        assert!(
            !refresh,
            "a scoreboard with a failing solution is not recorded; fix that first"
        );
        return;
    }
    let readme_is_current = readme_holds(&text, refresh);
    let snapshot = panic::catch_unwind(|| {
        insta::with_settings!({
            snapshot_path => format!("{ROOT}/snapshots"),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!("scoreboard", text);
        });
    });
    assert!(
        readme_is_current && snapshot.is_ok(),
        "the scoreboard has changed; refresh its snapshot and the README's copy with\n\n    {REFRESH}\n"
    );
}

fn readme_holds(scoreboard: &str, refresh: bool) -> bool {
    let path = format!("{ROOT}/README.md");
    let readme = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (before, rest) = readme
        .split_once(START)
        .expect("README.md has lost its scoreboard");
    let (copy, after) = rest
        .split_once(END)
        .expect("README.md has lost its scoreboard");
    if refresh && copy != scoreboard {
        fs::write(path, [before, START, scoreboard, END, after].concat()).unwrap();
    }
    refresh || copy == scoreboard
}
