//! `golf minify --for` keeps what the draft does on inputs that no case has.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_holds, assert_includes};

/// A challenge of these keys and examples alone, whose solution `plain` is the draft.
fn examples(keys: &str, signature: &str, inputs: &[&str], draft: &str) -> Sandbox {
    let examples = Vec::from_iter(
        inputs
            .iter()
            .map(|input| format!("{{ input = [{input}] }}")),
    );
    let manifest = format!(
        "title = 'T'\nsignature = {signature:?}\nreference = 'plain'\n{keys}\nexamples = [{}]",
        examples.join(", ")
    );
    Sandbox::with(&manifest, draft)
}

/// Saves the result as `a.rs`, and gives the JSON.
fn shorten(sandbox: &Sandbox, options: &[&str]) -> Value {
    let minify = "minify solutions/c/plain.rs --for c --json -o a.rs";
    let ran = sandbox.golf_line(&[&[minify], options].concat().join(" "));
    ran.assert_status(0);
    ran.json()
}

#[track_caller]
fn assert_agrees_on(sandbox: &Sandbox, input: &[&str]) {
    let [draft, result] = ["solutions/c/plain.rs", "a.rs"]
        .map(|file| sandbox.golf(&[&["run", "--for", "c", file, "--"], input].concat()));
    draft.assert_status(0);
    assert_eq!(result.stdout, draft.stdout);
}

#[rstest]
#[case::parentheses("fn(u32, u32) -> u32", &["2, 300", "5, 100"], "|a,b|a*(b/100)", &["3", "150"])]
#[case::negative("fn(i32) -> bool", &["0", "4"], "|n|n==0", &["-3"])]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::last_arm("fn(u8) -> &'static str", &["1", "2", "3"], r#"|n|match n%10{1=>"st",2=>"nd",3=>"rd",_=>"th"}"#, &["7"])]
#[case::not_ascii("fn(&str) -> usize", &["'ab'", "''"], "|s|s.chars().count()", &["naïve"])]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::own_order("fn(Vec<u8>) -> Vec<u8>", &["[2, 1]"], "|mut v|{v.sort_by(|a,b|(a%10).cmp(&(b%10)));v}", &["9,11"])]
fn examples_alone_do_not_let_a_wrong_saving_through(
    #[case] signature: &str,
    #[case] inputs: &[&str],
    #[case] draft: &str,
    #[case] other: &[&str],
) {
    let sandbox = examples("", signature, inputs, draft);
    shorten(&sandbox, &[]);
    assert_agrees_on(&sandbox, other);
}

#[test]
fn a_saving_that_is_turned_down_is_shown_with_its_input_and_cost() {
    let sandbox = examples("", "fn(i32) -> bool", &["0", "4"], "|n|n==0");
    let ran = sandbox.golf(&["minify", "solutions/c/plain.rs", "--for", "c"]);
    let why = "on -1 the draft gives false, and this gives true";
    assert_holds(
        &ran.stderr,
        &["turned down", "    -1  ", why, "--trust-cases"],
    );
    let first = &shorten(&sandbox, &[])["turned_down"][0];
    assert_includes(first, &json!({"saved": 1, "input": [-1]}));
}

#[rstest]
#[case::a_flag("", None, &["--trust-cases"])]
#[case::a_key("valid = '|n| n >= 0'", None, &[])]
#[case::a_domain("domain = [{ from = 0, to = 9 }]", None, &[])]
#[case::a_hook_that_panics("", Some("pub fn validate(n: i32) -> Result<(), String> { assert!(n >= 0); Ok(()) }"), &[])]
fn a_user_who_knows_the_inputs_gets_the_saving(
    #[case] keys: &str,
    #[case] validate: Option<&str>,
    #[case] options: &[&str],
) {
    let manifest = format!(
        "title = 'T'\nsignature = 'fn(i32) -> bool'\n{keys}\n\
         examples = [{{ input = [0], output = true }}, {{ input = [4], output = false }}]"
    );
    let sandbox = Sandbox::with(&manifest, "|n|n==0");
    if let Some(validate) = validate {
        sandbox.write("solutions/c/judge/validate.rs", validate);
    }
    assert_eq!(shorten(&sandbox, options)["text"], "|n|n<1");
}

#[rstest]
#[case::wrong_type("valid = '|n| n'", &["challenge.toml:4:", "`fn(i32) -> bool`"])]
#[case::not_a_closure("valid = 'n > 0'", &["challenge.toml:4:", "write a closure"])]
#[case::rules_out_an_example("valid = '|n| n > 4'", &["not a valid input", "`valid`"])]
fn a_faulty_validity_key_is_named(#[case] keys: &str, #[case] parts: &[&str]) {
    let sandbox = examples(keys, "fn(i32) -> bool", &["4"], "|n|n==0");
    sandbox
        .golf(&["check", "c", "solutions/c/plain.rs"])
        .assert_refused(parts);
}

fn generated(signature: &str, draft: &str) -> Sandbox {
    let manifest = format!(
        "title = 'T'\nsignature = '{signature}'\nreference = 'plain'\ngenerator = {{ seed = 1, count = 60 }}"
    );
    let sandbox = Sandbox::with(&manifest, draft);
    let numbers = "(0..count).map(|_| (rng.next_u64() % 50_000) as i32).collect()";
    sandbox.write_generator("i32", numbers);
    sandbox
}

#[rstest]
#[case::a_small_input("|n|n.max(2)%9", "1")]
#[case::a_branch_for_other_inputs("|n|if n<0{7}else{n%9}", "-5")]
#[case::a_branch_for_one_input("|n|if n==777777{7}else{n%9}", "777777")]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_generator_does_not_hide_what_it_seldom_makes(#[case] draft: &str, #[case] input: &str) {
    let sandbox = generated("fn(i32) -> i32", draft);
    shorten(&sandbox, &[]);
    assert_agrees_on(&sandbox, &[input]);
}

#[test]
fn a_generator_still_says_that_no_input_is_negative() {
    let sandbox = generated("fn(i32) -> bool", "|n|n%3==0");
    assert_eq!(shorten(&sandbox, &[])["text"], "|n|n%3<1");
}

#[test]
fn a_draft_that_loops_on_some_inputs_is_still_the_rule_for_the_others() {
    let sandbox = examples("", "fn(i32) -> i32", &["300"], "|n|{while n<1{}2*(n/100)}");
    shorten(&sandbox, &["--time", "10"]);
    assert_agrees_on(&sandbox, &["150"]);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_program_is_held_to_its_draft_too() {
    let manifest = "title = 'T'\nprogram = true\nexamples = [{ args = ['300'], output = '6' }]";
    let draft = r#"fn main(){let n:u32=std::env::args().nth(1).unwrap().parse().unwrap();print!("{}",2*(n/100))}"#;
    let sandbox = Sandbox::with(manifest, draft);
    shorten(&sandbox, &["--time", "20"]);
    assert_agrees_on(&sandbox, &["150"]);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn official_cases_are_searched_and_need_no_others() {
    let draft = "|n|match n{1=>8,2=>7,3=>6,_=>5}";
    let sandbox = examples(
        "official-cases = true",
        "fn(u8) -> u8",
        &["1", "2", "3", "4"],
        draft,
    );
    let result = shorten(&sandbox, &[]);
    assert_includes(&result, &json!({"text": "|n|9-n", "made_cases": 0}));
}
