//! `golf compare`, and the other views of data against logic and of the mark to beat.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::{DOUBLE, Sandbox, assert_holds, assert_includes};

fn with_table() -> Sandbox {
    let sandbox = Sandbox::with(DOUBLE, "|n|n*2");
    sandbox.write("solutions/c/table.rs", "|n|n*b\"\x02\"[0]");
    sandbox
}

#[test]
fn two_solutions_are_set_side_by_side() {
    let sandbox = with_table();
    let found = sandbox.golf_line("compare c/plain c/table --json").json();
    let solutions = json!([
        {"name": "c/plain", "bytes": 6, "data_bytes": 0, "logic_bytes": 6, "verdict": "pass"},
        {"name": "c/table", "bytes": 12, "data_bytes": 4, "logic_bytes": 8, "verdict": "pass"},
    ]);
    assert_includes(
        &found,
        &json!({"solutions": solutions, "differences": [["2", "b\"\x02\"[0]"]]}),
    );
    assert!(
        found["timed_calls"].is_u64() && found["solutions"][1]["microseconds_per_call"].is_f64()
    );

    sandbox.write("mine.rs", "\u{feff}|n|n*2\r\n");
    let ran = sandbox.golf_line("compare c/table mine.rs");
    ran.assert_status(0);
    assert_holds(
        &ran.stdout,
        &[
            "B is 6 bytes shorter: -4 in data, -2 in logic",
            "b\"␂\"[0]      2\n",
            "µs",
        ],
    );
}

#[test]
fn a_failure_is_explained_and_not_timed() {
    let sandbox = with_table();
    sandbox.write("a.rs", "|n|n*2");
    sandbox.write("old/b.rs", "|n|n*(2");
    let ran = sandbox.golf_line("compare a.rs old/b.rs --for c");
    ran.assert_status(1);
    assert_holds(&ran.stdout, &["compile-error  old/b.rs"]);
    assert!(!ran.stdout.contains("µs") && !ran.stdout.contains("B is"));
}

#[rstest]
#[case("a.rs b.rs", "add --for CHALLENGE")]
#[case("c/plain d/plain", "different challenges")]
#[case("c/plain c/tabel", "no solution `tabel`")]
#[case("c/plain gone.rs", "gone.rs")]
#[case("- - --for c", "only once")]
#[case("c/plain c/table --signature fn(u8)", "is for a file")]
fn a_request_that_cannot_be_met_is_refused(#[case] arguments: &str, #[case] problem: &str) {
    with_table()
        .golf_line(&format!("compare {arguments}"))
        .assert_refused(&[problem]);
}

#[test]
fn the_scoreboard_divides_each_score() {
    let sandbox = with_table();
    assert_holds(&sandbox.golf(&[]).stdout, &["data + logic", " 4 + 8 "]);
    let table = &sandbox.golf(&["--json"]).json()["challenges"][0]["solutions"][1];
    assert_includes(
        table,
        &json!({"bytes": 12, "data_bytes": 4, "logic_bytes": 8}),
    );
}

#[test]
fn a_check_names_the_shortest_record_in_rust() {
    let records = [("Pyth", 1), ("Rusty", 2), ("Rust", 9), ("rust 1.80", 5)];
    let records = records.map(|(language, bytes)| {
        format!("[[records]]\nlanguage = '{language}'\nbytes = {bytes}\n")
    });
    let sandbox = Sandbox::with(&(DOUBLE.to_owned() + &records.concat()), "|n|n+n");
    assert_holds(
        &sandbox.report("|n|n*2"),
        &["to beat   5 (published in rust 1.80); this is 1 byte longer"],
    );
    assert_eq!(
        sandbox.golf_line("check c a.rs --json").json()["record"]["bytes"],
        5
    );
}
