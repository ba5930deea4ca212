//! `golf search --challenge` and `golf pack --challenge` on challenges that have no reference.

use rstest::rstest;

use crate::sandbox::{Sandbox, assert_holds};
use crate::search::{reaches, search};

const SQUARES: &str = "signature = 'fn(u8) -> u8'\nexamples = [{ input = [1], output = 1 }, \
    { input = [2], output = 4 }, { input = [3], output = 9 }]";
const SWITCH: &str = "signature = 'fn(bool) -> u8'\n\
    examples = [{ input = [false], output = 0 }, { input = [true], output = 1 }]";

fn challenge(manifest: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "solutions/c/challenge.toml",
        format!("title = 'T'\n{manifest}"),
    );
    sandbox
}

#[rstest]
#[case::domain(SQUARES, "domain = [{ from = 1, to = 3 }]", "", "all 3 inputs")]
#[case::valid(SQUARES, "valid = '|x| x > 0 && x < 4'", "", "all 3 inputs")]
#[case::types(SWITCH, "", "", "all 2 inputs")]
#[case::official(SQUARES, "official-cases = true", "", "all 3 official cases")]
#[case::trusted(SQUARES, "", "--trust-cases", "3 examples only")]
fn examples_are_enough_if_they_are_all_the_inputs(
    #[case] examples: &str,
    #[case] key: &str,
    #[case] flag: &str,
    #[case] evidence: &str,
) {
    let sandbox = challenge(&format!("{key}\n{examples}"));
    let found = search(
        &sandbox,
        &format!("--challenge c --time 60 --stop-at 10 {flag}"),
    );
    assert!(found["results"][0]["bytes"].as_u64() <= Some(10));
    assert_eq!(found["evidence"], evidence);
}

#[rstest]
fn other_examples_are_refused(
    #[values("search", "pack")] command: &str,
    #[values("", "valid = '|x| x > 0 && x < 4 || x == 255'")] key: &str,
) {
    let ran =
        challenge(&format!("{key}\n{SQUARES}")).golf_line(&format!("{command} --challenge c"));
    ran.assert_refused(&[
        "3 examples only",
        "`domain`",
        "official-cases",
        "--trust-cases",
    ]);
}

#[test]
fn a_domain_with_one_more_input_is_not_covered() {
    let sandbox = challenge(&format!("domain = [{{ from = 1, to = 4 }}]\n{SQUARES}"));
    assert_eq!(sandbox.judge("|x|x*x")["evidence"], "3 examples only");
}

#[test]
fn the_packer_says_what_its_results_rest_on() {
    let ran = challenge(SQUARES).golf_line("pack --challenge c --trust-cases --encoding array");
    ran.assert_status(0);
    assert_holds(&ran.stdout, &["The results rest on 3 examples only."]);
}

/// A challenge on the inputs 1 to 20, whose checker takes a result `r` if `rule` holds.
fn with_checker(ty: &str, rule: &str) -> Sandbox {
    let sandbox = challenge(&format!(
        "signature = 'fn(i32) -> {ty}'\ndomain = [{{ from = 1, to = 20 }}]"
    ));
    let checker = format!(
        "pub fn check(x: i32, r: {ty}) -> Result<(), String> {{
            if {rule} {{ Ok(()) }} else {{ Err(\"no\".into()) }}
        }}"
    );
    sandbox.write("solutions/c/judge/check.rs", checker);
    sandbox
}

#[rstest]
#[case::that_panics_at_zero("i32", "x % r == 0 && r * 2 > x", "|x|x")]
#[case::negative_and_large("i32", "r == -x * x", "|x|-x*x")]
#[case::either_bool("bool", "x % 3 == 0 || r == (x > 9)", "|x|x>9")]
#[case::characters(
    "char",
    "r.to_ascii_uppercase() as i32 == x + 64",
    "|x|(x+64)as u8 as _"
)]
fn a_checker_alone_is_enough(#[case] ty: &str, #[case] rule: &str, #[case] answer: &str) {
    let best = reaches(&with_checker(ty, rule), "--challenge c", answer.len());
    assert_eq!(best["bytes"], answer.len(), "{best}");
}

#[test]
fn a_checker_that_takes_nothing_is_blamed() {
    let ran = with_checker("u8", "x != 7 && r > 0").golf_line("search --challenge c");
    ran.assert_refused(&[
        "the input 7",
        "none of the results from 0 to 255",
        "`reference`",
    ]);
}
