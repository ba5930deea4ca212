//! `golf search --sketch`, and the searches for a sequence.

use std::io::{BufRead, BufReader};

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::sandbox::{GOLF, Ran, Sandbox, assert_holds};

const PROGRAM: &str = "title = 'T'\nprogram = true\nno-input = true\nreference = 'plain'\n";
const SQUARES: &str = r#"fn main(){for i in 1..30{println!("{}",i*i)}}"#;
const PERCENT: &str = "title = 'T'\nsignature = 'fn(u8, u8) -> u8'\n\
    examples = [{ input = [2, 30], output = 6 }, { input = [5, 10], output = 5 }]\n";

fn fill(sandbox: &Sandbox, sketch: &str, options: &[&str]) -> Ran {
    sandbox.write("sketch.txt", sketch);
    let command = [
        "search",
        "--challenge",
        "c",
        "--sketch",
        "sketch.txt",
        "--time",
        "60",
    ];
    sandbox.golf(&[&command, options].concat())
}

/// Searches to the length of `known`, and checks the result apart from the search.
#[track_caller]
fn reaches(sandbox: &Sandbox, sketch: &str, known: &str) -> Value {
    let found = fill(
        sandbox,
        sketch,
        &["--json", "--stop-at", &known.len().to_string()],
    )
    .json();
    let solution = found["results"][0]["expr"].as_str().unwrap();
    assert!(solution.len() <= known.len(), "{solution}");
    sandbox.assert_verdict(solution, "pass");
    found
}

/// `«…»` marks an expression that becomes a gap, and `‹…›` a constant.
fn planted(marked: &str) -> (String, String) {
    let parts = marked.split_inclusive(['«', '»', '‹', '›']);
    let sketch = parts.filter(|part| !part.ends_with(['»', '›']));
    let sketch = String::from_iter(sketch)
        .replace('«', "?")
        .replace('‹', "#");
    (sketch, marked.replace(['«', '»', '‹', '›'], ""))
}

#[rstest]
#[case::state(r#"fn main(){let mut a=7;for i in 1..41{a=«a/2+i»;println!("{}",a%10)}}"#)]
#[case::two_updates(
    r#"fn main(){let(mut a,mut b)=(3,5);for i in 1..20{a+=«b%7»;b=«a^i»;println!("{a}")}}"#
)]
#[case::counted(r#"fn main(){for n in 2..30{println!("{}",(1..n).filter(|d|«n%d<2»).count())}}"#)]
#[case::start_and_bound(
    r#"fn main(){let mut a=‹2›;for _ in 0..‹120›{a=a*‹5›%23;println!("{a}")}}"#
)]
#[case::endless_loops(
    r#"fn main(){for i in 2..40{let mut d=2;while «i%d>0»{d+=1}println!("{d}")}}"#
)]
#[case::ends_in_a_panic(r#"fn main(){for i in 1..{println!("{i}");let _=1/(«i^7»);}}"#)]
#[case::open_types(r#"fn main(){for i in 0..9{print!("{}",b"abcdefg"[«i*3%7»]as char)}}"#)]
#[case::characters(r#"fn main(){for c in "golfing".chars(){if «c>'h'»{print!("{c}")}}}"#)]
#[case::a_reference(r#"fn main(){for c in[3,8,5].iter(){if «*c>4»{println!("{c}")}}}"#)]
#[case::a_moved_variable(
    r#"fn main(){let v=vec![4,7,9];let w=v;for i in 0..9{println!("{}",«w[1]*i»)}}"#
)]
#[case::an_imported_print(r#"use std::println as p;fn main(){for i in 0..9{p!("{}",«i*i»)}}"#)]
#[case::solved_constants(
    r#"fn main(){let mut a=7u64;for _ in 0..30{a=(a*‹16807›+‹1234›)%‹65537›;println!("{a}")}}"#
)]
#[case::a_method(r#"fn main(){for i in 0..40{println!("{}",«i32::min(i,27)»)}}"#)]
#[case::a_lookup(r#"fn main(){for i in 0..9{println!("{}",«b"Wp3eQ9}Gz"[i]»)}}"#)]
#[case::a_forced_table(r#"fn main(){for i in 0..12{println!("{}",«98765432%(i+7)»)}}"#)]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_program_is_filled(#[case] marked: &str) {
    let (sketch, known) = planted(marked);
    // The reference may not end in a panic.
    let reference = known.replace("1..{", "1..8{").replace("let _=1/(i^7);", "");
    reaches(&Sandbox::with(PROGRAM, &reference), &sketch, &known);
}

#[rstest]
#[case::wrapping(
    "optimize = true",
    r#"fn main(){let mut a=3u8;for i in 0..30{a=«a*a+i»;println!("{}",a/9)}}"#
)]
#[case::any_order(
    "compare.order = 'any'",
    r#"fn main(){for i in 0..9{println!("{}",«i*i»)}}"#
)]
#[case::code_golf(
    "rules = 'code.golf'",
    r#"fn main(){for i in 0..9{println!("{} ",«i*i»)}}"#
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn the_challenges_rules_hold(#[case] key: &str, #[case] marked: &str) {
    let (sketch, known) = planted(marked);
    reaches(
        &Sandbox::with(&format!("{PROGRAM}{key}"), &known),
        &sketch,
        &known,
    );
}

#[test]
fn a_program_reads_its_arguments_and_stdin() {
    let (sketch, known) = planted(
        r#"use std::*;fn main(){let k=io::stdin().lines().count();for a in env::args().skip(1){let n=a.len();println!("{}",«n*n+k»)}}"#,
    );
    let manifest = "title = 'T'\nprogram = true\nreference = 'plain'\nofficial-cases = true\n\
        examples = [{ args = ['abc', 'a'], stdin = \"\\n\\n\" }, { args = ['abcde'], stdin = 'x' }]";
    reaches(&Sandbox::with(manifest, &known), &sketch, &known);
}

#[test]
fn a_finished_search_says_what_it_tried() {
    let sandbox = Sandbox::double();
    let found = fill(&sandbox, "|n|n*#A/#B+n%#A*0", &["--json", "-o", "best.rs"]).json();
    assert_eq!(found["results"][0]["gaps"], json!(["2", "1", "2"]));
    assert_eq!(sandbox.read("best.rs"), "|n|n*2/1+n%2*0");
    let ran = fill(&sandbox, "|n|?(n*2)", &[]);
    ran.assert_status(1);
    assert_holds(
        &ran.stdout,
        &[
            "Nothing shorter than its 6 bytes",
            "complete up to 2 bytes",
            "n: u8",
        ],
    );
}

#[test]
fn rusts_own_question_mark_and_attributes_stay() {
    let sketch = "#[inline]fn g(n:u8)->Option<u8>{Some(match n{_=>n.checked_mul(1)}?*#)}fn f(n:u8)->u8{g(n).unwrap()}";
    reaches(&Sandbox::double(), sketch, sketch);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_sketch_can_have_its_own_signature() {
    let options = ["--json", "--signature", "fn(u8)"];
    let found = fill(&Sandbox::double(), r#"|n|print!("{}",?)"#, &options).json();
    assert_eq!(found["results"][0]["bytes"], 19);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_checker_decides() {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "solutions/c/challenge.toml",
        "title = 'T'\nsignature = 'fn(u8) -> u8'\ndomain = [{ from = 2, to = 60 }]",
    );
    let check = r#"pub fn check(n: u8, r: u8) -> Result<(), String> { if r > n && r % n == 1 { Ok(()) } else { Err("no".into()) } }"#;
    sandbox.write("solutions/c/judge/check.rs", check);
    reaches(&sandbox, "|n|?", "|n|n+1");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn examples_are_not_fitted() {
    let sandbox = Sandbox::empty();
    sandbox.write("solutions/c/challenge.toml", PERCENT);
    fill(&sandbox, "|a,b|?", &[]).assert_refused(&["may fail on other inputs", "--trust-cases"]);
    let trusted = fill(&sandbox, "|a,b|?", &["--trust-cases", "--json"]).json();
    assert_eq!(trusted["results"][0]["bytes"], 8);
    let found = reaches(&sandbox, "|a,b|?(a*(b/10))", "|a,b|b/10*a");
    assert_eq!(found["results"][0]["expr"], "|a,b|b/10*a");
}

#[rstest]
#[case::a_type("fn main(){\n  let x:String=?;}", "sketch.txt:2:16: mismatched types")]
#[case::over_a_float(
    "fn main(){let é=?(1.5);}",
    "sketch.txt:1:17: a `?` is an integer or a bool"
)]
#[case::a_name("fn main(){let x=?+#A+y;}", "sketch.txt:1:22: cannot find value `y`")]
#[case::syntax("fn main(){let x=?+;}", "sketch.txt:1:19: expected expression")]
#[case::a_length("fn main(){let v=[0;#];}", "sketch.txt:1:20: a gap cannot stand")]
#[case::a_static(
    "static mut A:u8=0;fn main(){unsafe{A=?}}",
    "sketch.txt:1:1: golf runs a sketch many times"
)]
#[case::no_gap("fn main(){}", "this has no gap")]
fn a_bad_sketch_is_refused_at_its_place(#[case] sketch: &str, #[case] message: &str) {
    fill(&Sandbox::with(PROGRAM, SQUARES), sketch, &[]).assert_refused(&[message]);
}

#[test]
fn wrong_code_before_the_gaps_is_reported() {
    let ran = fill(
        &Sandbox::with(PROGRAM, SQUARES),
        r#"fn main(){print!("x");print!("{}",?)}"#,
        &[],
    );
    ran.assert_status(1);
    assert_holds(&ran.stdout, &["fails before it reaches a gap"]);
}

#[test]
fn a_sketch_runs_confined_and_is_never_overwritten() {
    let sandbox = Sandbox::with(PROGRAM, SQUARES);
    let harm = format!("let _=std::fs::write({:?},[]);", sandbox.path("notes"));
    sandbox.write("notes", "mine");
    let (sketch, known) = planted(
        &SQUARES
            .replace("for ", &format!("{harm}for "))
            .replace("i*i", "«i*i»"),
    );
    reaches(&sandbox, &sketch, &known);
    assert_eq!(sandbox.read("notes"), "mine");
    fill(&sandbox, &sketch, &["-o", "sketch.txt"]).assert_status(2);
    assert_eq!(sandbox.read("sketch.txt"), sketch);
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    let numbers = r#"fn main(){for i in 0..12{println!("{}",[8,1,40,6,77,3,90,5,12,64,2,31][i])}}"#;
    let sandbox = Sandbox::with(PROGRAM, numbers);
    sandbox.write(
        "sketch.txt",
        r#"fn main(){for i in 0..12{println!("{}",?)}}"#,
    );
    let arguments = [
        "search",
        "--challenge",
        "c",
        "--sketch",
        "sketch.txt",
        "--time",
        "40",
    ];
    let mut golf = sandbox.command(&GOLF, &arguments).spawn().unwrap();
    let mut stderr = BufReader::new(golf.stderr.take().unwrap());
    stderr.read_line(&mut String::new()).unwrap();
    kill_process(Pid::from_child(&golf), Signal::INT).unwrap();
    let output = golf.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_holds(
        &String::from_utf8_lossy(&output.stdout),
        &["It passes on its one run"],
    );
    sandbox.assert_no_temporary_files();
}

#[rstest]
#[case("formula", (1..40).map(|i| i * i).collect(), 44)]
#[case("filter", (0..400).filter(|i| i & 37 == 4).collect(), 55)]
#[case("recurrence", std::iter::successors(Some(1), |a| Some(a * 5 % 97)).take(60).collect(), 63)]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_sequence_gets_the_shortest_kind_of_program(
    #[case] family: &str,
    #[case] numbers: Vec<i32>,
    #[case] bytes: usize,
) {
    let list = format!("{numbers:?}");
    let arguments = [
        "search",
        "--sequence",
        &list,
        "--json",
        "--time",
        "30",
        "--stop-at",
        &bytes.to_string(),
    ];
    let best = Sandbox::empty().golf(&arguments).json()["results"][0].take();
    assert_eq!(best["family"], family, "{best}");
    assert!(best["bytes"].as_u64() <= Some(bytes as u64), "{best}");
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_program_with_no_input_is_searched_for_whole() {
    let sandbox = Sandbox::with(PROGRAM, SQUARES);
    let found = sandbox
        .golf_line("search --challenge c --json --time 30 --stop-at 44")
        .json();
    assert_eq!(
        found["results"][0]["expr"],
        "fn main(){for i in 1..30{print!(\"{}\n\",i*i)}}"
    );
    let sandbox = Sandbox::with(PROGRAM, r#"fn main(){println!("Hello")}"#);
    let found = sandbox.golf_line("search --challenge c --json").json();
    assert_eq!(found["results"][0]["expr"], r#"fn main(){print!("Hello")}"#);
}

#[rstest]
#[case("1,2", "from 3 to 4096 numbers")]
#[case("1,000, 2,000", "`000` is not a plain integer")]
#[case("1 2.5 3", "`2.5` is not a plain integer")]
#[case("0 1\n1 1\n2 2\n3 6", "seems to start with an index")]
fn a_doubtful_sequence_is_refused(#[case] list: &str, #[case] message: &str) {
    Sandbox::empty()
        .golf(&["search", "--sequence", list])
        .assert_refused(&[message]);
}
