//! `golf minify --for` with `--json`, `--any-signature`, several drafts and drafts as people name them.

use rstest::rstest;

use crate::sandbox::{Sandbox, assert_holds};

#[test]
fn json_holds_the_result_and_steps_that_add_up() {
    let (sandbox, draft) = (Sandbox::double(), "|number| (number + number)");
    sandbox.write("a.rs", draft);
    let refused = sandbox.golf(&["minify", "a.rs", "--json"]);
    refused.assert_status(2);
    assert_holds(&refused.stderr, &["--for"]);

    let arguments = ["minify", "a.rs", "--for", "c", "--json", "--in-place"];
    let json = sandbox.golf(&arguments).json();
    let saved = sandbox.read("a.rs");
    assert_eq!(json["text"], saved);
    assert_eq!(json["bytes"], "|a|a+a".len());
    assert_eq!(json["original_bytes"], draft.len());
    assert_eq!(json["evidence"], "all 100 inputs");
    let steps = json["steps"].as_array().unwrap().iter();
    let last = steps.fold(draft, |before, step| {
        let after = step["text"].as_str().unwrap();
        assert_eq!(step["saved"], before.len() as i64 - after.len() as i64);
        after
    });
    assert_eq!(last, saved);

    sandbox.write("a.rs", "|n| n");
    let failed = sandbox.golf(&arguments);
    failed.assert_status(1);
    assert_eq!(failed.json()["verdict"], "wrong-answer");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn any_signature_names_the_one_that_the_result_needs() {
    let manifest = r#"title = "Reverse"
signature = "fn(&str) -> String"
reference = "plain"
domain = [{ each = ["ab", "cd", "ef"] }]
"#;
    let sandbox = Sandbox::with(manifest, "|s|s.chars().rev().collect()");
    let (file, flag) = ("solutions/c/plain.rs", "--any-signature");
    let ran = sandbox.golf(&["minify", file, "--for", "c", flag, "-o", "a.rs"]);
    let signature = "fn(std::str::Chars) -> impl Iterator<Item = char>";
    let command = format!("golf check c a.rs --signature '{signature}'");
    assert_holds(&ran.stderr, &["8 bytes, from", &command]);
    let checked = sandbox.golf(&["check", "c", "a.rs", "--signature", signature]);
    checked.assert_status(0);
}

#[rstest]
#[case::a_comparison(
    "fn(i32, i32) -> bool",
    "[[1, 2, 3], [1, 2, 7]]",
    "|a,b|a==b",
    "i32::eq"
)]
#[case::in_place(
    "fn(Vec<u8>) -> Vec<u8>",
    "[[[2, 1], [1, 3, 2], [5]]]",
    "|mut v|{v.sort();v}",
    "|v|v.sort()"
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn any_signature_changes_how_a_closure_is_called(
    #[case] signature: &str,
    #[case] domain: &str,
    #[case] draft: &str,
    #[case] known: &str,
) {
    let manifest =
        format!("title = 'T'\nsignature = '{signature}'\nreference = 'plain'\ndomain = {domain}");
    let json = Sandbox::with(&manifest, draft)
        .golf_on("minify", draft, &["--any-signature", "--json"])
        .json();
    assert!(json["bytes"].as_u64() <= Some(known.len() as u64), "{json}");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn the_steps_keep_the_drafts_names_until_the_last() {
    let draft = "fn solve(number: u8) -> u8 { let twice = number + number; return twice; }";
    let json = Sandbox::double()
        .golf_on("minify", draft, &["--json"])
        .json();
    let (last, others) = json["steps"].as_array().unwrap().split_last().unwrap();
    assert_eq!(last["rule"], "short names");
    assert!(others.len() > 2, "{json}");
    for step in others {
        assert_holds(step["text"].as_str().unwrap(), &["number"]);
    }
}

#[test]
fn the_only_function_that_passes_is_the_entry() {
    let sandbox = Sandbox::double();
    let draft = "pub fn triple(n: u8) -> u8 { n * 3 }\npub fn max(n: u8) -> u8 { n.max(0) * 2 }\nfn main() { max(triple(1)); }";
    let json = sandbox.golf_on("minify", draft, &["--json"]).json();
    assert_eq!(
        (&json["bytes"], &json["original_bytes"]),
        (&6.into(), &draft.len().into())
    );
    assert_eq!(json["steps"][0]["change"], "max → solve");

    let both = "fn twice(n: u8) -> u8 { n * 2 } fn add(n: u8) -> u8 { n + n }";
    sandbox
        .golf_on("minify", both, &[])
        .assert_refused(&["both `twice` and `add` pass"]);
    sandbox
        .golf_on("minify", "fn same(n: u8) -> u8 { n }", &[])
        .assert_status(1);
}

#[test]
fn the_best_of_several_drafts_is_kept() {
    let sandbox = Sandbox::double();
    sandbox.write("long.rs", "|n| n.rotate_left(1)");
    sandbox.write("short.rs", "|n| n + n");
    let ran = sandbox.golf_line("minify long.rs short.rs --for c --time 0");
    assert_eq!(ran.stdout, "|n|n+n");
    assert_holds(&ran.stderr, &["The best came from short.rs", "from 9."]);
    sandbox
        .golf_line("minify long.rs short.rs --for c --in-place")
        .assert_status(2);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_program_is_replaced_by_what_it_does() {
    let draft = r#"fn main(){let mut v=vec![1];for _ in 1..60{let n=(0..5).map(|_|v[v.len()-1]).sum::<i32>();v.push(n%97)}for n in v{println!("{n}")}}"#;
    let sandbox = Sandbox::with(
        "title = 'T'\nprogram = true\nno-input = true\nreference = 'plain'",
        draft,
    );
    let json = sandbox
        .golf_on("minify", draft, &["--json", "--time", "120"])
        .json();
    assert!(json["bytes"].as_u64() <= Some(62), "{json}");
    assert!(json.get("not_searched").is_none());
}
