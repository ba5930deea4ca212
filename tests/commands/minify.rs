//! `golf minify`

use std::fs;
use std::path::Path;
use std::time::Duration;

use rstest::rstest;
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{DOUBLE, GOLF, ROOT, Sandbox, assert_builds, assert_holds, eventually, files};

/// The copy has a target folder of its own, which outlives the test to spare the next a rebuild.
#[test]
#[ignore = "it builds golf again, so .ci/run runs it apart"]
fn golf_still_builds_and_works_once_minified() {
    let (sandbox, root) = (Sandbox::double(), Path::new(ROOT));
    let folders = ["src", "crates", "benches"].into_iter();
    let others = ["build.rs", "Cargo.toml", "Cargo.lock", "docs/tricks.md"];
    let paths = folders.flat_map(|folder| files(&root.join(folder)));
    for path in paths.chain(others.map(|file| root.join(file))) {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap();
        let source = fs::read_to_string(&path).unwrap();
        let copy = format!("copy/{name}");
        if !name.ends_with(".rs") || !name.contains("src/") {
            let without_tests = source
                .replace(r#", "tests/commands""#, "")
                .replace(r#", "tests""#, "");
            sandbox.write(&copy, without_tests);
            continue;
        }
        let short = sandbox.golf(&["minify", path.to_str().unwrap()]).stdout;
        let again = sandbox.pipe(&["minify", "-"], &short).stdout;
        assert_eq!(short, again, "{name}");

        let code = source
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let rival = rustminify::minify_tokens(Vec::from_iter(code).join("\n").parse().unwrap());
        assert!(
            // It joins `* =>` in a macro's pattern, which then no longer compiles.
            short.len() <= rival.len() + rival.matches("*=>").count(),
            "{name}: {} against {}",
            short.len(),
            rival.len()
        );
        sandbox.write(&copy, short);
    }
    for built_in in ["copy/solutions", "copy/exercises"] {
        fs::create_dir(sandbox.path(built_in)).unwrap();
    }

    let target = concat!(env!("CARGO_TARGET_TMPDIR"), "/minified");
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--target-dir", target]);
    cargo.args(["--config", "profile.dev.package.golf-search.opt-level=0"]);
    assert_builds(
        cargo
            .env("CARGO_INCREMENTAL", "0")
            .current_dir(sandbox.path("copy")),
    );
    let scored = sandbox.finish(
        &mut sandbox.command(&format!("{target}/debug/golf"), &[]),
        "",
    );
    assert_eq!(scored.stdout, sandbox.golf(&[]).stdout);
}

#[test]
fn the_input_is_touched_only_when_told() {
    let (sandbox, draft) = (
        Sandbox::empty(),
        "\u{feff}| n | /* twice */\r\n b\"\x1b\x02\" [ n ]\r\n",
    );
    sandbox.write("a.rs", draft);
    assert_eq!(
        sandbox.golf(&["minify", "a.rs"]).stdout,
        "|n|b\"\x1b\x02\"[n]"
    );
    assert_eq!(sandbox.golf(&["minify", "a.rs", "-o", "b.rs"]).stdout, "");
    assert_eq!(
        (sandbox.read("a.rs"), sandbox.read("b.rs")),
        (draft.into(), "|n|b\"\x1b\x02\"[n]".into())
    );
    sandbox.golf(&["minify", "a.rs", "--in-place"]);
    assert_eq!(sandbox.read("a.rs"), sandbox.read("b.rs"));
}

#[test]
fn source_that_does_not_lex_is_located_and_kept() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.rs", "|n|\n  n + \"open");
    sandbox
        .golf(&["minify", "a.rs", "--in-place"])
        .assert_refused(&["a.rs: line 2, column 7"]);
    assert_eq!(sandbox.read("a.rs").len(), 15);
}

fn shorten(sandbox: &Sandbox, draft: &str, options: &[&str]) -> crate::sandbox::Ran {
    sandbox.golf_on("minify", draft, &[&["--time", "600"], options].concat())
}

/// With examples alone there is no search inside the code, so each result is the work of the rules.
#[rstest]
#[case::syntax(
    "pub fn solve(number: u8) -> u8 { return (number * 0x2_u8); }",
    "|a|a*2"
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::inlining(
    "const TWO: u8 = 3 - 1; fn times(a: u8, b: u8) -> u8 { a * b } fn f(n: u8) -> u8 { let m = times(n, TWO); m }",
    "|n|n*2"
)]
#[ignore = "it is slow, so .ci/run runs it apart"]
#[case::a_struct(
    "struct Pair { a: u8, b: u8 } impl Pair { fn sum(&self) -> u8 { self.a + self.b } } fn f(n: u8) -> u8 { Pair { a: n, b: n }.sum() }",
    "|n|n+n"
)]
#[case::nothing_to_save("|n|n*2", "|n|n*2")]
fn savings_that_pass_are_kept(#[case] draft: &str, #[case] expected: &str) {
    let manifest = "title = 'T'\nsignature = 'fn(u8) -> u8'\nreference = 'plain'\nexamples = [{ input = [0] }, { input = [7] }, { input = [100] }]";
    let ran = shorten(&Sandbox::with(manifest, "|n|n*2"), draft, &[]);
    assert_eq!(ran.stdout, expected, "{}", ran.stderr);
    let changes = ran.stderr.lines().filter_map(|line| {
        let first = line.split_whitespace().next()?;
        first
            .parse::<isize>()
            .ok()
            .filter(|_| first.starts_with(['-', '+']))
    });
    assert_eq!(
        draft.len() as isize + changes.sum::<isize>(),
        expected.len() as isize,
        "{}",
        ran.stderr
    );
}

/// `a%3600/60` and `a/60%(3600/60)` are the same, and only the second can be folded.
#[test]
fn a_step_that_costs_bytes_is_taken_for_a_later_one() {
    let manifest = "title = 'T'\nsignature = 'fn(u32) -> u32'\nreference = 'plain'\nexamples = [{ input = [59] }, { input = [3599] }, { input = [7384] }]";
    let ran = shorten(
        &Sandbox::with(manifest, "|a|a%3600/60"),
        "|a|a%3600/60",
        &[],
    );
    assert_eq!(ran.stdout, "|a|a/60%60");
    assert_holds(
        &ran.stderr,
        &[
            "+5  rearrange the arithmetic",
            "-7  fold constants",
            "examples",
        ],
    );
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_table_is_searched_for_inside_the_code() {
    let ran = shorten(&Sandbox::double(), "|n|(0..n).fold(0,|s,_|s+2)", &[]);
    assert_eq!(ran.stdout.len(), "|n|n*2".len(), "{}", ran.stderr);
    assert_holds(&ran.stderr, &["search inside the code"]);
}

#[rstest]
#[case::raw(&[], "|n|b\"\x02A\n\"[n]")]
#[case::printable(&["--printable"], r#"|n|b"\x02A\n"[n]"#)]
fn escapes_become_raw_bytes_unless_printable(#[case] options: &[&str], #[case] expected: &str) {
    let manifest = "title = 'T'\nsignature = 'fn(usize) -> u8'\nreference = 'plain'\nexamples = [{ input = [0] }, { input = [1] }, { input = [2] }]";
    let draft = r#"|n| b"\x02\x41\x0a"[n]"#;
    assert_eq!(
        shorten(&Sandbox::with(manifest, draft), draft, options).stdout,
        expected
    );
}

#[test]
fn a_draft_that_fails_is_refused() {
    let ran = shorten(&Sandbox::double(), "|n| n * 3", &["--in-place"]);
    assert_eq!((ran.code, &*ran.stdout), (Some(1), ""));
    assert_holds(&ran.stderr, &["wrong-answer", "Only a draft that passes"]);
}

#[test]
fn fresh_cases_undo_a_saving_that_the_default_ones_allow() {
    let manifest = "title = 'T'\nsignature = 'fn(i8) -> bool'\nreference = 'plain'\ngenerator = { seed = 1, count = 2 }";
    let sandbox = Sandbox::with(manifest, "|n|n==0");
    // Only the default seed has no negative input, on which `n<1` is wrong.
    let numbers =
        "if rng.next_u64() == crate::Rng::new(1).next_u64() { vec![0, 1] } else { vec![0, 1, -1] }";
    sandbox.write_generator("i8", numbers);
    let ran = shorten(&sandbox, "|number| (number == 0)", &[]);
    assert_eq!(ran.stdout, "|a|a==0");
    assert_holds(&ran.stderr, &["on 1 fresh case"]);
}

#[test]
fn with_no_time_it_still_gives_a_passing_result() {
    let ran = Sandbox::double().golf_on("minify", "|number| number * 2", &["--time", "0"]);
    assert_eq!(ran.stdout, "|number|number*2");
    assert_holds(&ran.stderr, &["The time ran out"]);
}

#[rstest]
#[case::branches((1..600).map(|n| format!("if n=={n}{{{n}*2}}else ")).collect::<String>() + "{0}")]
#[case::terms(vec!["n/999"; 2000].join("+") + "+n*2")]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_huge_draft_ends_when_its_time_is_up(#[case] body: String) {
    let sandbox = Sandbox::with(&DOUBLE.replace("u8", "u32"), "|n|n+n");
    sandbox.write("a.rs", format!("|n|{body}"));
    let arguments = ["minify", "a.rs", "--for", "c", "--time", "2", "-o", "b.rs"];
    let mut golf = sandbox.command(&GOLF, &arguments).spawn().unwrap();
    eventually(|| golf.try_wait().unwrap().is_some());
    assert_eq!(golf.wait().unwrap().code(), Some(0));
    sandbox.assert_no_temporary_files();
    sandbox.golf(&["check", "c", "b.rs"]).assert_status(0);
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    let sandbox = Sandbox::double();
    let draft = "|number| (0..number).fold(0, |sum, _| sum + 2)";
    sandbox.write("a.rs", draft);
    let arguments = [
        "minify", "a.rs", "--for", "c", "--time", "6000", "-o", "b.rs",
    ];
    let mut golf = sandbox.command(&GOLF, &arguments).spawn().unwrap();
    // A batch is compiled only once the work on savings has begun.
    let has_batch = |folder: fs::DirEntry| folder.path().join("member.rs").exists();
    while !fs::read_dir(sandbox.temp())
        .unwrap()
        .flatten()
        .any(has_batch)
    {
        assert_eq!(golf.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    kill_process(Pid::from_child(&golf), Signal::INT).unwrap();
    let output = golf.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_holds(&String::from_utf8_lossy(&output.stderr), &["may save more"]);
    assert!(fs::read(sandbox.path("b.rs")).unwrap().len() < draft.len());
    sandbox.golf(&["check", "c", "b.rs"]).assert_status(0);
}
