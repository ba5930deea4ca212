use golf_source::OwnSignature;

use super::*;
use crate::judge::test_challenge::judge_of;

fn doubling(last: u32) -> Judge {
    let manifest = format!("signature = 'fn(u32) -> u32'\ndomain = [{{ from = 0, to = {last} }}]");
    judge_of(&manifest, "|n|n*2", None)
}

fn source(text: &str) -> Source {
    Source::new("a.rs", text)
}

fn passes(screen: &Screen, sources: &[Source], patience: Patience) -> Vec<bool> {
    let verdicts = screen.admit_all(sources, patience).unwrap();
    Vec::from_iter(
        verdicts
            .into_iter()
            .map(|verdict| verdict == Screened::Passed),
    )
}

fn assert_verdicts(judge: &Judge, expected: &[(Source, bool)]) {
    let sources = Vec::from_iter(expected.iter().map(|(source, _)| source.clone()));
    let verdicts = Screen::new(judge, &MadeCases::default())
        .unwrap()
        .admit_all(&sources, Patience::Usual)
        .unwrap();
    assert_eq!(verdicts.len(), expected.len());
    for ((source, expected), verdict) in expected.iter().zip(verdicts) {
        assert_eq!(verdict == Screened::Passed, *expected, "{}", source.text());
    }
}

#[test]
fn each_fault_of_a_function_rejects_only_its_own_version() {
    let plain = [
        ("|n|n*2", true),
        ("|n|n*2", true),
        ("fn f(n:u32)->u32{g(n)+n}fn g(n:u32)->u32{n}", true),
        ("const f:fn(u32)->u32=|n|n<<1;", true),
        (
            "#![allow(overflowing_literals)]fn f(n:u32)->u32{n*258u8 as u32}",
            true,
        ),
        ("", false),
        ("|n|(n*2", false),
        ("|n|n* *", false),
        ("|n|n*2;1", false),
        ("fn f(n:u32)->u32{n*2}fn", false),
        ("fn g(n:u32)->u32{n*2}", false),
        ("|n|m*2", false),
        ("|n|n*2.", false),
        ("|n|{let v=vec![n];drop(v);v[0]*2}", false),
        ("|n|n*258u8 as u32", false),
        ("|n|if n>99{[1][1]}else{n*2}", false),
        (
            "fn g<const N:u32>()->u32{const{2/N}}fn f(n:u32)->u32{g::<0>()*n}",
            false,
        ),
        ("|n|n*2+option_env!(\"NO_SUCH\").map_or(0,|_|1)", false),
        ("|n|n*2+n/9", false),
        ("|n|n-1+n+1", false),
        ("|n|{while n==5{}n*2}", false),
    ];
    let own = [
        ("|n|n*2", true),
        ("fn f(n:u8)->u8{n+n}", true),
        ("|n|n*2u32", false),
    ];
    let mut expected = Vec::from(plain.map(|(text, passes)| (source(text), passes)));
    let signature = || OwnSignature::new("fn(u8) -> u8", None);
    expected.extend(own.map(|(text, passes)| (source(text).with_signature(signature()), passes)));
    assert_verdicts(&doubling(9), &expected);
}

#[test]
#[ignore = "it is slow, so .ci/run runs it apart"]
fn a_version_that_never_finishes_compiling_is_rejected_whatever_the_limit() {
    let manifest = "signature = 'fn(u32) -> u32'\ndomain = [[1]]\nlimits.compile-seconds = 3600";
    let judge = judge_of(manifest, "|n|n*2", None);
    let screen = Screen::new(&judge, &MadeCases::default()).unwrap();
    assert_eq!(
        passes(&screen, &[source("|n|n*2")], Patience::Usual),
        [true]
    );
    let endless = "|n|{#[allow(long_running_const_eval)]const C:u32=loop{};n*C}";
    let verdicts = passes(
        &screen,
        &[source(endless), source("|n|n+n")],
        Patience::Usual,
    );
    assert_eq!(verdicts, [false, true]);
}

#[test]
fn a_program_in_a_batch_sees_only_its_own_input() {
    let manifest = "program = true\n[[examples]]\nargs = ['a', 'b']\nstdin = 'c'\noutput = '3c'";
    let print = r#"print!("{}{}",std::env::args().len(),std::io::read_to_string(std::io::stdin()).unwrap())"#;
    let plain = format!("fn main(){{{print}}}");
    let expected = [
        (plain.clone(), true),
        (format!("fn main()->Result<(),u8>{{Ok({print})}}"), true),
        (format!("fn g(){{{print}}}fn main(){{crate::g()}}"), true),
        (
            format!("fn main(){{std::env::var(\"GOLF_MEMBER\").unwrap_err();{print}}}"),
            true,
        ),
        (format!("const main:fn()=||{print};"), false),
        (format!("fn main()->u8{{{print};0}}"), false),
        (format!("fn main(){{{print};loop{{}}}}"), false),
        ("fn main(){print!(\"4c\")}".into(), false),
    ];
    let expected = expected.map(|(text, passes)| (source(&text), passes));
    assert_verdicts(&judge_of(manifest, &plain, None), &expected);
}

#[test]
fn a_case_outside_the_sample_joins_it_once_it_has_caught_a_version() {
    let judge = doubling(39_999);
    let screen = Screen::new(&judge, &MadeCases::default()).unwrap();
    let [_, sample] = screen.sample.stages();
    let sampled = Vec::from_iter(sample.cases().map(|case| case.expected));
    let cases = judge.cases.default_suite().unwrap().iter();
    let left_out = { cases }
        .find(|case| !sampled.contains(&case.expected))
        .unwrap();
    let input = &judge.manifest().decode_arguments(left_out.input)[0];
    let rare_fault = [source(&format!("|n|n*2+(n=={input})as u32"))];

    assert_eq!(passes(&screen, &rare_fault, Patience::Usual), [true]);
    assert!(!screen.check(&rare_fault[0]).unwrap());
    assert_eq!(passes(&screen, &rare_fault, Patience::Usual), [false]);
}

#[test]
fn a_version_that_does_not_compile_comes_back_with_its_own_errors() {
    let judge = doubling(9);
    let screen = Screen::new(&judge, &MadeCases::default()).unwrap();
    let sources = ["|n|{n*=2;n}", "|n|n*2"].map(source);
    let verdicts = screen.admit_all(&sources, Patience::Usual).unwrap();
    let [Screened::NotBuilt(errors), Screened::Passed] = &verdicts[..] else {
        panic!("{verdicts:?}");
    };
    assert_eq!(errors[0].suggestion(), [(1..1, "mut ".into())]);
}

#[test]
fn overflow_wraps_in_a_batch_as_it_does_under_the_challenge_s_optimising() {
    let manifest = "signature = 'fn(u8) -> u8'\noptimize = true\ndomain = [[1, 200]]";
    let judge = judge_of(manifest, "|n|n.wrapping_mul(2)", None);
    assert_verdicts(
        &judge,
        &[(source("|n|n*2"), true), (source("|n|n*3"), false)],
    );
}

#[test]
fn an_endless_version_fails_under_rules_that_excuse_a_crash() {
    let manifest = "program = true\nrules = 'code.golf'\nexamples = [{ output = '1' }]";
    let program = |end: &str| source(&format!("fn main(){{println!(\"1\");{end}}}"));
    let judge = judge_of(manifest, program("").text(), None);
    assert_verdicts(
        &judge,
        &[(program("panic!()"), true), (program("loop{}"), false)],
    );
}
